import assert from "node:assert/strict";
import { MAP, RULES, visit } from "./visitor.mjs";

const markedLines = (page) => page.locator(".cm-lintRange").allTextContents();

visit("a mistake is shown at its line, and the last good rules stay in use", async (you, page) => {
  await you.openSmallGame();
  const picture = await you.picture();
  await you.write(RULES.replace('"stop",', '"stop" x,'));
  assert.match((await you.findings()).join(), /^rules.lua:5 error: '}' expected/);
  assert.equal((await markedLines(page)).join(""), 'zoc = "stop" x,');
  assert.equal(await you.picture(), picture);
  assert.ok(await page.locator("#stale").isVisible());

  await you.write(RULES.replace("zoc", "zco"));
  assert.deepEqual(await you.findings(), [
    'rules.lua:5 error: movement.scout.zco: unknown key (did you mean "zoc"?)',
  ]);
  assert.equal(await you.picture(), picture);
  await you.click(2, 0, "Goal");
  await you.sees("#summary", "The route costs 2");

  await you.write(RULES);
  assert.deepEqual(await markedLines(page), []);
  assert.ok(await page.locator("#stale").isHidden());
});

visit("a broken map is named at its line, and the last good one stays", async (you) => {
  await you.openSmallGame();
  const picture = await you.picture();
  await you.show("map.lua");
  await you.write(MAP.replace(".T.", ".?."));
  assert.match((await you.findings()).join(), /^map.lua:4 error: .*"\?"/);
  assert.equal(await you.picture(), picture);
});

visit("a finding's key is traced to its line, however the script is written", async (you, page) => {
  await you.press("+ New mod");
  const cases = [
    [
      4,
      "-- movement = { cavalry = { zco } }\nreturn { movement = {\ninfantry = { zoc = 'stop' },\ncavalry = { zco = 'stop' } } }",
    ],
    [
      3,
      "return function(rules)\nrules.movement.infantry.zoc = false\nrules.movement.cavalry.zoc = 7\nend",
    ],
    [2, "return { movement = { cavalry = { cost = {\n['a--b'] = 'x' } } } }"],
    [1, "local COST = { forrest = 1 }\nreturn { movement = {\ncavalry = { cost = COST } } }"],
    [
      3,
      "return { movement = { cavalry = { steps = {\n{ to = 'road', cost = 1 },\n{ to = 'keep', cost = 'x' } } } } }",
    ],
    [3, "return { movement = { cavalry = { cost = {\nroad = 1,\n['forêt (1)'] = 'x' } } } }"],
  ];
  for (const [line, mod] of cases) {
    await you.write(mod);
    assert.match((await you.findings())[0], new RegExp(`^mod1/mod.lua:${line} `), mod);
  }
  await you.show("base.lua");
  await page.locator("#findings button").first().click();
  assert.equal(await page.locator(".cm-activeLine").innerText(), "['forêt (1)'] = 'x' } } } }");
});

visit("mods are laid over the base in their order, and can be switched off", async (you, page) => {
  const points = () => page.getByLabel("points").getAttribute("placeholder");
  await you.choose("Kind of unit", "cavalry");
  assert.equal(await points(), "4");
  await you.show("siege/mod.lua");
  await you.change(() => page.getByLabel("Use as").selectOption("rules"));
  assert.equal(await points(), "5");
  assert.deepEqual(await you.findings(), [
    "siege/mod.lua:6 warning: points.cavalry: sets 5, overruling winter/mod.lua, which sets 4",
  ]);
  await you.press("Load earlier");
  assert.equal(await points(), "4");
  await you.show("winter/mod.lua");
  await you.change(() => page.getByLabel("Use as").selectOption("other"));
  assert.equal(await points(), "5");
});

visit("what a script prints is listed once, and not without end", async (you) => {
  await you.openSmallGame();
  await you.write(`print("hello", 1)\n${RULES}`);
  assert.deepEqual(await you.findings(), ["No problems found.", "rules.lua: hello\t1"]);
  await you.write(`for i = 1, 5000 do print(i) end\n${RULES}`);
  assert.equal((await you.findings()).length, 201);
});

visit("a runaway script is stopped by wayfare's limits", async (you) => {
  await you.openSmallGame();
  const picture = await you.picture();
  const cases = [
    ["while true do end", /instructions/],
    ["local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end", /memory/],
    ["local function f() return ('x'):gsub('x', f) end f()", /stack overflow|too deep/],
    [`return ${"{".repeat(5000)}`, /nested too deeply/],
    [RULES.replace("zoc", "step = function() while true do end end, zoc"), /instructions/],
  ];
  for (const [script, message] of cases) {
    await you.write(script);
    assert.match((await you.findings()).join(), message);
    assert.match((await you.findings())[0], /^rules.lua:\d/);
    assert.equal(await you.picture(), picture);
  }
});

visit(
  "a check that takes too long is ended, and the page answers meanwhile",
  async (you, page) => {
    await page.clock.install();
    await you.go();
    await you.openSmallGame();
    const picture = await you.picture();
    await page.locator(".cm-content").fill(`local units = {}
for i = 1, 5000 do units["u" .. i] = { cost = function() while true do end end } end
return { movement = units }`);
    await you.show("map.lua");
    assert.equal(await you.script(), MAP);
    await page.clock.fastForward(21_000);
    await you.sees("#findings", "stopped after 20 seconds");
    assert.equal(await you.picture(), picture);

    await you.show("rules.lua");
    await you.write(RULES.replace("= 2", "= 1"));
    await you.sees("#summary", "scout can stop on 3 cells");
  },
  {},
);

visit("names from scripts, maps and files stay text", async (you, page) => {
  const name = `<img src=x>"'&amp;</text>]]>`;
  const lua = JSON.stringify(name);
  await you.open({
    "<b>.lua": `print(${lua}) return { movement = { [${lua}] = { default = 1 }, __proto__ = { [${lua}] = 1 } } }`,
    "<i>.lua": MAP.replace('"forest"', lua),
  });
  await you.click(0, 0, "Unit");
  await you.click(1, 1, "Goal");
  for (const selector of [
    "#legend",
    "#summary",
    "#explanation",
    "#steps",
    "#findings",
    "#unit",
    "#terrain",
  ]) {
    assert.ok((await page.locator(selector).textContent()).includes(name), selector);
  }
  assert.deepEqual(await you.tabs(), ["<b>.lua", "<i>.lua"]);
  assert.equal(await page.locator("b, i, img[src]").count(), 0);
});
