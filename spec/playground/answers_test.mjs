import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { root } from "./browser.mjs";
import { read, visit } from "./visitor.mjs";

// It runs the scenes' own comparison, and gives what that prints.
const COMPARE = `local lines = {}
arg, os.exit, print = {}, function() end, function(line) lines[#lines + 1] = line end
require("spec.scenes.run")
return table.concat(lines, "\\n")`;

visit("the site's WebAssembly gives the pinned answers after every history", async (_, page) => {
  const modules = {};
  for (const folder of ["scenes", "support"]) {
    for (const file of readdirSync(`${root}spec/${folder}`).filter((name) =>
      name.endsWith(".lua"),
    )) {
      modules[`spec.${folder}.${file.slice(0, -4)}`] = read(`spec/${folder}/${file}`);
    }
  }
  const printed = await page.evaluate(
    async ([modules, chunk]) => (await (await import("./lua.js")).startLua(modules))(chunk),
    [modules, COMPARE],
  );
  const [, pinned] = read("spec/scenes/pinned.lua").match(/\ball = "(\w+)"/);
  assert.equal(printed, `${pinned}  Lua 5.4`);
});
