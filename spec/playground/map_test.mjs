import assert from "node:assert/strict";
import { MAP, RULES, visit } from "./visitor.mjs";

visit(
  "every example opens without a finding, and its unit can be pointed at",
  async (you, page) => {
    const options = page.locator('optgroup[label="Examples"] option');
    const examples = await options.evaluateAll((all) => all.map((option) => option.value));
    assert.equal(examples.length, 14);
    for (const example of examples.reverse()) {
      await you.choose("Project", example);
      assert.deepEqual(await you.findings(), ["No problems found."], example);
      assert.match(await you.text("#summary"), /(can stop on|sees) (9|\d\d+) cells/, example);

      // In every layout, the cell under the unit's disc is the one whose outline lies around it.
      await page.locator("#board text", { hasText: "@" }).hover({ force: true });
      await you.sees("#explanation", /^[a-z]+ at \d+,\d+(;|$)/);
      const middles = await page
        .locator('#board polygon, #board circle:has(+ text:text-is("@"))')
        .evaluateAll((shapes) =>
          shapes
            .map((shape) => shape.getBoundingClientRect())
            .map((box) => [box.x + box.width / 2, box.y + box.height / 2]),
        );
      assert.ok(
        Math.hypot(middles[0][0] - middles[1][0], middles[0][1] - middles[1][1]) < 1,
        example,
      );
      await page.mouse.move(0, 0);
    }
    assert.deepEqual(await you.work(), []);
  },
);

visit("reach, route and view follow each edit", async (you, page) => {
  await you.openSmallGame();
  await you.click(4, 0, "Goal");
  await you.sees(
    "#summary",
    "scout can stop on 5 cells and sees 13 cells. The route costs 8 and takes 4 turns.",
  );
  const turns = await page.locator('#board text[font-weight="bold"]').allTextContents();
  assert.deepEqual(turns, ["1", "2", "3", "4", "@"]);

  await you.write(
    RULES.replace("wall = false", "wall = 1").replace('{ "wall" }', "{}").replace("= 2", "= 4"),
  );
  await you.sees(
    "#summary",
    "can stop on 12 cells and sees 19 cells. The route costs 4 and takes 1 turn.",
  );
  await you.change(() => page.getByLabel("points").fill("1"));
  await you.change(() => page.getByLabel("radius").fill("1"));
  await you.sees("#summary", "can stop on 3 cells and sees 3 cells.");

  await you.change(() => page.getByLabel("Reach").uncheck());
  assert.doesNotMatch(await you.text("#legend"), /reach/);
});

visit("pointing at a cell explains the step into it", async (you, page) => {
  await you.openSmallGame();
  await you.change(() => page.getByLabel("points").fill("9"));
  await you.pointAt(1, 1, "forest at 1,1: costs 3 (cost.forest)");
  await you.pointAt(3, 0, "wall at 3,0: forbidden (cost.wall)");
  await you.click(2, 0, "Goal");
  await page.getByText("Steps of the route").click();
  assert.equal(await page.locator("#steps li").count(), 2);
  await page.locator("#steps li").first().hover();
  await you.sees("#explanation", "plain at 1,0: costs 1 (cost.plain)");
});

visit("enemies and allies change the move, and a second click takes them away", async (you) => {
  await you.openSmallGame();
  await you.click(1, 0, "Ally");
  await you.sees("#summary", "can stop on 4 cells");
  await you.click(3, 2, "Enemy");
  await you.sees("#legend", "danger");
  await you.pointAt(
    2,
    2,
    /^plain at 2,2: costs 1 \(cost.plain\), ends the move \(zoc\); open to 1 attacker$/,
  );
  await you.click(6, 0, "Goal");
  await you.sees("#summary", "There is no route to the goal.");
  await you.click(3, 2, "Enemy");
  await you.sees("#summary", "The route costs 10");
});

visit("a unit that pivots is turned to the right, and so are such enemies", async (you, page) => {
  /** Which way the arrowhead before a disc points, as the signs of x and y. */
  function facing(label) {
    const head = page.locator(`#board path:has(+ circle + text:text-is("${label}"))`);
    return head.evaluate((shape) => {
      const [box, disc] = [shape.getBBox(), shape.nextElementSibling.getBBox()];
      const x = box.x + box.width / 2 - (disc.x + disc.width / 2);
      const y = box.y + box.height / 2 - (disc.y + disc.height / 2);
      return [x, y].map((offset) => Math.sign(Math.round(offset))).join();
    });
  }
  await you.openSmallGame();
  assert.ok(await you.button("Turn right").isHidden());
  await you.write(RULES.replace("scout = {", "walker = { default = 1 }, scout = { pivot = {},"));
  await you.click(5, 1, "Enemy");
  await you.click(2, 0, "Goal");
  await you.sees("#summary", "The route costs 2");
  assert.deepEqual([await facing("@"), await facing("E")], ["1,0", "1,0"]);

  await you.press("Turn right");
  assert.deepEqual([await facing("@"), await facing("E")], ["0,1", "0,1"]);
  await you.pointAt(1, 0, "plain at 1,0: costs 2 (cost.plain, pivot.cost)");

  await you.choose("Kind of unit", "walker");
  await you.press("Turn right");
  assert.equal(await facing("E"), "-1,0");
});

visit("a knight's leaps are dashed, and explained", async (you, page) => {
  await you.choose("Project", "#example=chess");
  await you.sees("#summary", "knight can stop on 9 cells. The route costs 4 and takes 4 turns.");
  assert.match(await page.locator("#steps li").first().textContent(), /costs 1 \(leaps\[1\]/);
  assert.ok((await page.locator("#board path[stroke-dasharray]").count()) > 0);
});

visit("a drag paints every cell that it passes, and is undone as one", async (you, page) => {
  await you.openSmallGame();
  await you.tool("Paint");
  await page.getByLabel("Terrain").selectOption("wall");
  await page.mouse.move(...(await you.at(1, 0)));
  await page.mouse.down();
  await page.mouse.move(...(await you.at(1, 2)));
  await page.mouse.up();
  await you.sees("#summary", "can stop on 3 cells and sees 6 cells");
  await you.pointAt(1, 1, "wall at 1,1");
  await you.press("Undo");
  await you.sees("#summary", "can stop on 5 cells");
  await you.pointAt(1, 1, "forest at 1,1");
});

visit("the keyboard alone can aim and paint", async (you, page) => {
  await you.openSmallGame();
  await you.tool("Goal");
  await page.locator("#board").focus();
  for (const key of ["ArrowUp", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  await you.sees("#summary", "The route costs 2");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowLeft");
  await page.locator("#board").press("ArrowLeft");
  await page.keyboard.press("Space");
  await you.sees("#explanation", "forest at 1,0");
});

visit(
  "a phone shows the whole width, and takes taps",
  async (you, page) => {
    await you.openSmallGame();
    await you.tool("Goal");
    await page.touchscreen.tap(...(await you.at(2, 0)));
    await you.sees("#summary", "The route costs 2");
    await you.sees("#explanation", "plain at 2,0: costs 1");
    await you.tool("Paint");
    await page.touchscreen.tap(...(await you.at(1, 0)));
    await you.sees("#explanation", "forest at 1,0");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

visit("a seed makes another map, and the same one again", async (you, page) => {
  await you.go("#example=caves");
  const first = await you.picture();
  await you.change(() => page.getByLabel("Seed").fill("2"));
  assert.notEqual(await you.picture(), first);
  await you.change(() => page.getByLabel("Seed").fill("1"));
  assert.equal(await you.picture(), first);
});

visit("a large map is shown a part at a time", async (you, page) => {
  const map = MAP.replace(/legend.*\n.*/, 'width = 1000, height = 1000, fill = "plain",');
  await you.open({ "rules.lua": RULES, "map.lua": map });
  async function middle() {
    await page.mouse.move(0, 0);
    const { x, y, width, height } = await page.locator("#board").boundingBox();
    await you.change(() => page.mouse.click(x + width / 2 + 2, y + height / 2 + 2));
    return (await you.text("#explanation"))
      .match(/(\d+),(\d+)/)
      .slice(1)
      .map(Number);
  }
  const [col, row] = await middle();
  await you.press("Pan right");
  assert.deepEqual(await middle(), [col + 32, row]);
  await you.press("Zoom in");
  await you.press("Pan down");
  assert.deepEqual(await middle(), [col + 32, row + 16]);
});
