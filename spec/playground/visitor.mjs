// Tests that use the page as a visitor does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { drawn, root, startBrowser } from "./browser.mjs";

const { browser, address, stop } = await startBrowser();
after(stop);

const EMPTY = '<link rel="icon" href="data:,">';

export const read = (path) => readFileSync(root + path, "utf8");

/** Seven squares by three, and a wall with a gap at the bottom. */
export const MAP = `return {
  grid = "square",
  legend = { ["."] = "plain", ["#"] = "wall", T = "forest" },
  rows = { "...#...", ".T.#...", "......." },
}`;

export const RULES = `return {
  movement = {
    scout = {
      cost = { plain = 1, forest = 3, wall = false },
      zoc = "stop",
    },
  },
  vision = { scout = { opaque = { "wall" } } },
  points = { scout = 2 },
}`;

class Visitor {
  constructor(page) {
    this.page = page;
  }

  /** Goes to an empty page of the same origin, which spares the browser a new process. */
  leave() {
    return this.page.goto(`${address}empty`);
  }

  /** Loads the page afresh. */
  async go(url = "") {
    // A change of only what follows the # would not load the page again.
    await this.leave();
    await this.page.goto(new URL(url, address).href);
    await this.drawn();
  }

  drawn() {
    return drawn(this.page);
  }

  /** Does something that changes the project, and waits for its picture. */
  async change(action) {
    const before = await this.page.evaluateHandle(() => document.querySelector("#findings li"));
    await action();
    await this.page.waitForFunction((item) => !item.isConnected, before);
    await this.drawn();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** Waits until an element holds this text. */
  async sees(selector, text) {
    try {
      await this.page.locator(selector, { hasText: text }).waitFor();
    } catch {
      assert.fail(`${selector} lacks ${text}, and has: ${await this.text(selector)}`);
    }
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  show(file) {
    return this.page.locator("#tabs").getByText(file, { exact: true }).click();
  }

  press(name) {
    return this.change(() => this.button(name).click());
  }

  choose(label, value) {
    return this.change(() => this.page.getByLabel(label, { exact: true }).selectOption(value));
  }

  /** Chooses files, given as their contents by name, and does not wait. */
  offer(files) {
    const chosen = Object.entries(files).map(([name, content]) => {
      return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    });
    return this.page.locator("#files").setInputFiles(chosen);
  }

  open(files) {
    return this.change(() => this.offer(files));
  }

  /** Opens MAP and RULES, with the unit in the top left corner. */
  async openSmallGame() {
    await this.open({ "rules.lua": RULES, "map.lua": MAP });
    await this.click(0, 0, "Unit");
  }

  /** Replaces the text in the editor. */
  write(text) {
    return this.change(async () => {
      await this.page.locator(".cm-content").press("ControlOrMeta+a");
      await this.page.keyboard.insertText(text);
    });
  }

  async script() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  tabs() {
    return this.page.locator("#tabs button").allTextContents();
  }

  findings() {
    return this.page.locator("#findings li").allTextContents();
  }

  picture() {
    return this.page.locator("#board").innerHTML();
  }

  /** Where a tile of MAP is on the screen, by the first shape in the picture: all of its ground. */
  async at(col, row) {
    await this.page.locator("#board").scrollIntoViewIfNeeded();
    const { x, y, width, height } = await this.page.locator("#board path").first().boundingBox();
    return [x + ((col + 0.5) * width) / 7, y + ((row + 0.5) * height) / 3];
  }

  tool(name) {
    return this.page.getByRole("radio", { name }).check();
  }

  async click(col, row, tool) {
    await this.tool(tool);
    await this.change(async () => this.page.mouse.click(...(await this.at(col, row))));
  }

  async pointAt(col, row, explanation) {
    await this.page.mouse.move(...(await this.at(col, row)));
    await this.sees("#explanation", explanation);
  }

  async link() {
    await this.button("Share").click();
    await this.page.locator("#link").waitFor();
    const link = await this.page.locator("#link").inputValue();
    await this.button("Close").click();
    return link;
  }

  async download(button) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** The names in the list of the visitor's own projects. */
  async work() {
    const labels = await this.page.locator('optgroup[label="Your work"] option').allTextContents();
    return labels.map((label) => label.split(" · ")[0]);
  }

  async newTab() {
    return new Visitor(await this.page.context().newPage());
  }
}

/** A browser with nothing stored. It notes what the page throws, and what it asks other servers. */
async function newVisitor(options) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const problems = [];
  context.setDefaultTimeout(60_000);
  context.on("weberror", (event) => problems.push(event.error().stack));
  context.on("console", (line) => line.type() === "error" && problems.push(line.text()));
  context.on("request", (request) => {
    if (!request.url().startsWith(address)) problems.push(request.url());
  });
  await context.route(`${address}empty`, (route) =>
    route.fulfill({ contentType: "text/html", body: EMPTY }),
  );
  return { visitor: new Visitor(await context.newPage()), context, problems };
}

// Starting a browser takes longer than most tests, so those that pass hand theirs on.
let spare;

/**
 * A test that starts on the first example, with nothing stored. One that leaves more behind than
 * localStorage gives `options`, and so gets a browser of its own.
 */
export function visit(name, body, options) {
  test(name, async () => {
    const own = (!options && spare) || (await newVisitor(options));
    const { visitor, context, problems } = own;
    if (own === spare) spare = undefined;
    try {
      await visitor.go();
      await body(visitor, visitor.page);
      assert.deepEqual(problems, []);
      if (options) return;
      await visitor.leave();
      await visitor.page.evaluate(() => localStorage.clear());
      spare = own;
    } finally {
      if (own !== spare) await context.close();
    }
  });
}
