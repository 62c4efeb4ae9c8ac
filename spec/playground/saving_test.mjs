import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { RULES, visit } from "./visitor.mjs";

const EDITED = RULES.replace("= 2", "= 3");

/** Leaves a project with an edit, paint and units, and gives what it shows. */
async function work(you) {
  await you.openSmallGame();
  await you.write(EDITED);
  await you.click(1, 0, "Paint");
  await you.click(6, 0, "Enemy");
  await you.click(4, 2, "Goal");
  return shown(you);
}

async function shown(you) {
  const picture = (await you.picture()).replace(/ points="[^"]*"/, "");
  return [picture, await you.text("#summary"), await you.script()];
}

const linkTo = (text) => `#link=${deflateSync(text).toString("base64url")}`;

visit("work survives a reload, and is what a later visit opens", async (you, page) => {
  const before = await work(you);
  await page.reload();
  await you.drawn();
  assert.deepEqual(await shown(you), before);
  await you.go();
  assert.deepEqual(await shown(you), before);
});

visit("a link opens the project in a browser that never had it", async (you, page) => {
  const before = await work(you);
  const link = await you.link();
  await page.evaluate(() => localStorage.clear());
  await you.go(link);
  assert.deepEqual(await shown(you), before);
});

visit(
  "opening a link or an example, and editing it, leaves earlier work alone",
  async (you, page) => {
    const link = await you.link();
    const before = await work(you);
    const address = page.url();
    await you.change(() => page.goto(link));
    await you.write("return {}");
    await you.choose("Project", "#example=valley");
    await you.write("return {}");
    assert.deepEqual(await you.work(), ["Valley", "Realm, with mods", "map"]);
    await you.choose("Project", new URL(address).hash);
    assert.deepEqual(await shown(you), before);
  },
);

visit("a bad link is explained, and the open project stays", async (you, page) => {
  const before = await work(you);
  const file = { name: "../x.lua", text: "", use: "rules" };
  const cases = [
    [(await you.link()).replace(/.*#/, "#").slice(0, -9), "it is damaged or cut off"],
    [linkTo('{ "name": "x", "files": 3 }'), "files: Invalid type: Expected Array but received 3"],
    [linkTo(" ".repeat(17e6)), "it holds more than 16 MB"],
    [linkTo(JSON.stringify({ name: "x", files: [file] })), "files.0.name: a name must not hold .."],
    ["#work=elsewhere", "this browser does not have it. To send a project, use Share"],
    ["#example=constructor", "the address names no project"],
  ];
  for (const [hash, cause] of cases) {
    await page.evaluate((hash) => location.assign(hash), hash);
    await you.sees("#notice", cause);
    assert.deepEqual(await shown(you), before);
  }
  await you.go("#link=!");
  await you.sees("#notice", "The link cannot be opened");
  await you.sees("#summary", "infantry can stop");
});

visit(
  "two tabs on one project both keep their work",
  async (you, page) => {
    await you.openSmallGame();
    const other = await you.newTab();
    await other.go(page.url());
    await other.write(`${RULES} -- there`);
    await you.write(`${RULES} -- here`);
    await you.sees("#notice", "this is now a copy");
    for (const [tab, end] of [
      [you, "-- here"],
      [other, "-- there"],
    ]) {
      await tab.go(tab.page.url());
      assert.equal(await tab.script(), `${RULES} ${end}`);
    }
  },
  {},
);

visit(
  "when storage is full the page says so, and keeps the work until there is room",
  async (you, page) => {
    await you.openSmallGame();
    const { hash } = new URL(page.url());
    await page.evaluate(() => {
      for (let size = 2 ** 23, i = 0; size >= 1; i++) {
        try {
          localStorage.setItem(`filler${i}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    const longer = `${RULES} -- ${"more ".repeat(20)}`;
    await you.write(longer);
    await you.sees("#unsaved", "This browser could not save your work.");
    await you.choose("Project", "#example=valley");
    await you.choose("Project", hash);
    assert.equal(await you.script(), longer);
    const warned = page.waitForEvent("dialog");
    await page.close({ runBeforeUnload: true });
    await (await warned).dismiss();

    await page.evaluate(() => {
      for (const key of Object.keys(localStorage))
        if (key.startsWith("filler")) localStorage.removeItem(key);
    });
    await you.click(2, 0, "Goal");
    assert.ok(await page.locator("#unsaved").isHidden());
    await you.go();
    assert.equal(await you.script(), longer);
  },
  {},
);

visit(
  "a damaged project is listed with what is left of it, and the others open",
  async (you, page) => {
    await you.openSmallGame();
    await page.evaluate(() => {
      localStorage.setItem("wayfare-playground:cut", '{"name":');
      localStorage.setItem("wayfare-playground:late", '{"name":"x","files":[],"changed":1e300}');
    });
    await you.go();
    assert.equal(await you.script(), RULES);
    assert.deepEqual(await you.work(), ["map", "A damaged project", "A damaged project"]);
    await you.choose("Project", "#work=cut");
    assert.equal(await you.script(), '{"name":');
  },
);

visit(
  "the page works where storage is forbidden",
  async (you, page) => {
    await page.addInitScript(() => {
      Object.defineProperty(globalThis, "localStorage", {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    });
    await you.go();
    await you.openSmallGame();
    await you.sees("#unsaved", "Access is denied");
    await you.sees("#summary", "scout can stop on 5 cells");
  },
  {},
);

visit("deleting a project asks first, and takes only that one", async (you, page) => {
  await you.write("return {}");
  await you.openSmallGame();
  page.once("dialog", (dialog) => dialog.dismiss());
  await you.button("Delete").click();
  assert.deepEqual(await you.work(), ["map", "Realm, with mods"]);
  page.once("dialog", (dialog) => dialog.accept());
  await you.press("Delete");
  assert.deepEqual(await you.work(), ["Realm, with mods"]);
});
