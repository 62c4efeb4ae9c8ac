// Makes docs/pictures/playground.png: a new mod with a slip in it, and a step that is pointed at.
import { drawn, root, startBrowser } from "../spec/playground/browser.mjs";

const MOD = `-- Rangers are at home in the woods.
return {
  movement = {
    infantry = { cost = { forest = 1 } },
    cavalry = { cost = { forrest = 2 } },
  },
}
`;

const { browser, address, stop } = await startBrowser();
const page = await browser.newPage({ viewport: { width: 1340, height: 720 } });
await page.goto(`${address}#example=realm`);
await page.getByRole("button", { name: "New mod" }).click();
await page.locator(".cm-content").fill(MOD);
await drawn(page);
await page.locator("#board").press("ArrowUp");
await page.locator("#board").press("ArrowLeft");
await page.getByText("forest at 2,2").waitFor();
await page.locator("#board").blur();
await page.screenshot({ path: `${root}docs/pictures/playground.png` });
await stop();
