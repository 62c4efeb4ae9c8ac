// The playground: the size of its site, and the time from an edit to the frame that shows it.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { drawn, site, startBrowser } from "../spec/playground/browser.mjs";

const EDITS = 21;

function target(what, value, most) {
  const verdict = value <= most ? "met" : "MISSED";
  console.log(`  ${what}: ${value.toFixed(0)} (target: at most ${most}, ${verdict})`);
}

/** Runs in the page. It times the next key or press, until the frame after the drawing is done. */
function timeNextEdit() {
  const pane = document.getElementById("map-pane");
  globalThis.edited = new Promise((resolve) => {
    let began;
    for (const type of ["keydown", "pointerdown"]) {
      addEventListener(
        type,
        (event) => {
          began ??= event.timeStamp;
        },
        { capture: true, once: true },
      );
    }
    const observer = new MutationObserver(() => {
      if (pane.ariaBusy === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(pane, { attributeFilter: ["aria-busy"] });
  });
}

const { browser, address, stop } = await startBrowser();
const session = await browser.newBrowserCDPSession();

/** The processor time so far of all of the browser's processes, in milliseconds. */
async function processorTime() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

/** The median and the longest of some edits, and their mean processor time, in milliseconds. */
async function timeEdits(page, edit) {
  const times = [];
  const before = await processorTime();
  for (let i = 0; i < EDITS; i++) {
    await page.evaluate(timeNextEdit);
    await edit(i);
    times.push(await page.evaluate(() => globalThis.edited));
  }
  times.sort((a, b) => a - b);
  return [times[(EDITS - 1) / 2], times[EDITS - 1], ((await processorTime()) - before) / EDITS];
}

console.log(`\nThe playground (Chromium ${browser.version()})`);

let total = 0;
for (const name of readdirSync(site)) {
  const size = gzipSync(readFileSync(`${site}/${name}`)).length / 1000;
  console.log(`  ${name.padEnd(14)} ${size.toFixed(0).padStart(4)} KB gzipped`);
  total += size;
}
target("KB in all", total, 1000);

const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.goto(address);
await drawn(page);
const examples = await page
  .locator('optgroup[label="Examples"] option')
  .evaluateAll((options) => options.map((option) => option.value));

console.log("  median / longest / processor time:");
const all = [];
for (const example of examples) {
  await page.goto("about:blank");
  await page.goto(address + example);
  await drawn(page);
  // Any key in a script has the rules loaded and checked, and the whole picture drawn, again.
  await page.locator(".cm-content").focus();
  const typing = await timeEdits(page, () => page.keyboard.press("Space"));
  await page.getByLabel("Paint").check();
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const painting = await timeEdits(page, (i) =>
    page.mouse.click(x + width / 2 + 8 * (i - EDITS / 2), y + height / 2),
  );
  const [key, paint] = [typing, painting].map((times) =>
    times.map((ms) => ms.toFixed(0).padStart(3)).join(" / "),
  );
  console.log(`  ${example.split("=")[1].padEnd(14)} a key ${key} ms   paint ${paint} ms`);
  all.push(typing, painting);
}
target("ms for the slowest median", Math.max(...all.map(([median]) => median)), 100);
target("ms for the longest edit", Math.max(...all.map(([, longest]) => longest)), 100);
await stop();
