import assert from "node:assert/strict";
import { require, root } from "./browser.mjs";
import { MAP, RULES, read, visit } from "./visitor.mjs";

const { strFromU8, unzipSync } = require("fflate");

const WALKER = "return { movement = { walker = { default = 1 } }, points = { walker = 99 } }";

const TILED = JSON.stringify({
  type: "map",
  orientation: "orthogonal",
  width: 3,
  height: 2,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, source: "../tiles/ground.tsj" }],
  layers: [{ type: "tilelayer", name: "ground", width: 3, height: 2, data: [1, 1, 2, 1, 2, 2] }],
});

const TILESET = JSON.stringify({
  type: "tileset",
  name: "ground",
  tilecount: 2,
  tiles: [
    { id: 0, type: "sand" },
    { id: 1, type: "lava" },
  ],
});

const LDTK = JSON.stringify({
  jsonVersion: "1.5.3",
  defs: {
    layers: [
      {
        uid: 1,
        identifier: "Ground",
        intGridValues: [
          { value: 1, identifier: "moss" },
          { value: 2, identifier: "rock" },
        ],
      },
    ],
  },
  levels: [
    {
      identifier: "Cave",
      pxWid: 32,
      pxHei: 32,
      layerInstances: [
        {
          __identifier: "Ground",
          __type: "IntGrid",
          __cWid: 2,
          __cHei: 2,
          __gridSize: 16,
          layerDefUid: 1,
          intGridCsv: [1, 1, 2, 1],
        },
      ],
    },
  ],
});

const legend = (page) => page.locator("#legend li").allTextContents();

visit("Tiled JSON, LDtk and text maps open, and replace only the map", async (you, page) => {
  await you.open({ "rules.lua": WALKER, "map.lua": MAP });
  const cases = [
    [{ "Ground.TSJ": TILESET, "LEVEL.TMJ": TILED }, ["lava", "sand"], 6],
    [{ "cave.ldtk": LDTK }, ["moss", "rock"], 4],
    [{ "plain.txt": "..#\n.#.\n..." }, ["#", "."], 9],
    [
      {
        "isle.csv": "sea,sea\nsea,hill",
        "options.lua": 'return { grid = "hex", legend = { sea = "water", hill = "hills" } }',
      },
      ["hills", "water"],
      4,
    ],
  ];
  for (const [files, terrains, cells] of cases) {
    await you.open(files);
    assert.deepEqual(await you.findings(), ["No problems found."]);
    assert.deepEqual(await legend(page), [...terrains, "reach", "walker"]);
    await you.sees("#summary", `walker can stop on ${cells} cells`);
  }
  assert.ok((await you.tabs()).includes("map.lua"));
});

visit("a byte order mark, UTF-16 and CRLF change nothing", async (you) => {
  const saved = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  await you.open({
    "RULES.LUA": Buffer.from(
      saved(RULES.replace("} },\n  points", "}, zco = 1 },\n  points")),
      "utf16le",
    ),
    "Map.Lua": saved(MAP),
  });
  await you.sees("#legend", "forest");
  assert.match((await you.findings()).join(), /^RULES.LUA:8 error: vision.zco/);
});

visit("an edit keeps CRLF, and a file that is not UTF-8 is named", async (you, page) => {
  const rules = RULES.replaceAll("\n", "\r\n");
  await you.open({ "rules.lua": rules, "map.lua": Buffer.from(`${MAP} -- forêt`, "latin1") });
  await you.sees("#notice", "Some characters of map.lua were lost.");
  await you.change(() => page.locator(".cm-content").press("Enter"));
  assert.equal(String((await you.download("Download file")).bytes), `\r\n${rules}`);
});

visit("a game's folder opens with its mods, their modules and their order", async (you, page) => {
  await you.change(() => page.locator("#folder").setInputFiles(`${root}examples/realm`));
  assert.deepEqual(await you.work(), ["realm"]);
  assert.deepEqual(await page.locator("#unit option").allTextContents(), [
    "catapult",
    "cavalry",
    "infantry",
  ]);
  assert.match(
    (await you.findings()).join(),
    /^realm\/mods\/\w+\/mod.lua:\d+ warning: points.cavalry[^\n]*sets \d$/,
  );
  await you.show("realm/mods/fire/about.lua");
  await you.write('return { needs = { "wintre" } }');
  await you.sees(
    "#findings",
    'needs "wintre", which is not among the mods (did you mean "winter"?)',
  );
});

visit("two files named mod.lua are two mods, and each is drawn once", async (you, page) => {
  await you.openSmallGame();
  const requests = await page.evaluateHandle(() => {
    const names = [];
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (request) {
      names.push(request[0]);
      postMessage.call(this, request);
    };
    return names;
  });
  await you.open({ "mod.lua": "return { points = { scout = 1 } }" });
  await you.open({ "mod.lua": "return { vision = { scout = { opaque = {} } } }" });
  assert.equal((await requests.jsonValue()).filter((name) => name === "draw").length, 2);
  assert.deepEqual(await you.tabs(), ["rules.lua", "map.lua", "mod1/mod.lua", "mod2/mod.lua"]);
  await you.sees("#summary", "can stop on 3 cells and sees 19 cells");
});

visit("a file that is dropped on the editor is opened, not pasted", async (you, page) => {
  await you.openSmallGame();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["return { points = { scout = 1 } }"], "slow.lua"));
    return transfer;
  });
  await you.change(() => page.locator(".cm-content").dispatchEvent("drop", { dataTransfer }));
  await you.sees("#summary", "can stop on 3 cells");
  await you.show("rules.lua");
  assert.equal(await you.script(), RULES);
});

visit("a file is replaced or removed only after a yes", async (you, page) => {
  await you.openSmallGame();
  const answered = (answer) => page.waitForEvent("dialog").then((dialog) => dialog[answer]());
  await Promise.all([answered("dismiss"), you.offer({ "extra.lua": WALKER, "rules.lua": WALKER })]);
  await Promise.all([answered("dismiss"), you.button("Remove").click()]);
  assert.deepEqual(await you.tabs(), ["rules.lua", "map.lua"]);
  assert.equal(await you.script(), RULES);

  await Promise.all([answered("accept"), you.open({ "rules.lua": WALKER })]);
  assert.equal(await you.script(), WALKER);
  await you.show("map.lua");
  await Promise.all([answered("accept"), you.press("Remove")]);
  assert.deepEqual(await you.findings(), ["error: no file is used as the map"]);
});

visit("a file that cannot be used is named, and nothing of its batch is opened", async (you) => {
  const tabs = await you.tabs();
  await you.offer({ "fine.lua": WALKER, "tiles.png": "\x89PNG\0\0" });
  await you.sees("#notice", "Nothing was opened: tiles.png: not a text file.");
  await you.offer({ "fine.lua": WALKER, "huge.txt": ".".repeat(17e6) });
  await you.sees("#notice", "huge.txt: a project holds at most 16 MB");
  assert.deepEqual(await you.tabs(), tabs);

  await you.open({ "town.tmx": read("examples/town/town.tmx") });
  await you.sees("#findings", "town.tmx:1 error: the playground does not read XML: export the map");
  await you.open({ "level.tmj": TILED });
  await you.sees("#findings", "ground.tsj: it is not among the open files");
});

visit(
  "a file too long for the editor is used whole, and cannot be cut short",
  async (you, page) => {
    const long = `${"\n".repeat(2e6)}${WALKER}`;
    await you.open({ "rules.lua": long, "map.lua": MAP });
    await you.sees("#cut", "too long to edit");
    await you.sees("#summary", "walker can stop on 21 cells");
    await page.locator(".cm-content").press("x");
    assert.ok(String((await you.download("Download file")).bytes) === long);
  },
);

visit("a download holds the edits, and a painted map that opens again", async (you, page) => {
  await you.openSmallGame();
  const edited = `${RULES} -- é`;
  await you.write(edited);
  await you.tool("Paint");
  await page.getByLabel("Terrain").selectOption("wall");
  await you.click(1, 0, "Paint");

  const file = await you.download("Download file");
  assert.deepEqual([file.name, String(file.bytes)], ["rules.lua", edited]);
  const zip = unzipSync((await you.download("Download")).bytes);
  const { "playground/map-painted.lua": painted, ...others } = zip;
  assert.deepEqual(
    Object.entries(others).map(([name, bytes]) => [name, strFromU8(bytes)]),
    [
      ["playground/rules.lua", edited],
      ["playground/map.lua", MAP],
    ],
  );
  await you.press("Undo");
  await you.open({ "map-painted.lua": painted });
  await you.pointAt(1, 0, "wall at 1,0");
});
