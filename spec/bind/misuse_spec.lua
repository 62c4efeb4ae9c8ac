-- Calls that a newcomer is likely to get wrong must say so, and not give a plausible answer.
local check = require("spec.support.check")
local wf = require("wayfare")

describe("a likely slip", function()
  local map = wf.map { grid = "square", rows = { "..", ".." } }
  local layer, rng = map:scratch_layer(), wf.random(1)
  local a, b, all = wf.square(0, 0), wf.square(1, 1), map:find()

  it("of one argument too many is refused, though a nil is not", function()
    for usage, call in pairs {
      ["rng:float()"] = { rng, "float", 10 },
      ["layer:scale(factor)"] = { layer, "scale", 0.5, all },
      ["layer:diffuse(rate, within)"] = { layer, "diffuse", 0.5, all, 8 },
      ["map:scratch_layer()"] = { map, "scratch_layer", 5 },
      ["map:line(a, b)"] = { map, "line", a, b, "supercover" },
      ["map:tiles()"] = { map, "tiles", { floor = 0 } },
    } do
      local object, method = call[1], call[1][call[2]]
      local message = usage .. ": expected no more arguments"
      check.fails(message, method, object, call[3], call[4], call[5])
      call[#call] = nil
      method(object, call[3], call[4], call[5])
    end
  end)

  it("is answered with the remedy", function()
    check.fails("as in map:fill(cells, terrain)", map.fill, map, "wall", all)
    check.fails("as in layer:fill(1, cells)", layer.fill, layer, all, 1)
    check.fails("int needs both min and max", rng.int, rng, 6)
    check.fails("seed: expected a whole number, such as os.time()", wf.random)
    check.fails("got a list of rows", layer.set_values, layer, { { 1, 2 }, { 3, 4 } })
    check.fails("use the key tiles", wf.map, { grid = "square", rows = { { 0, 1 } } })
    check.fails("got one rule", wf.load, "town.tmx", { paint = { terrain = "wall" } })
    local _, problem = wf.ruleset("dice.lua", {
      read = function()
        return "return { roll = math.random(6) }"
      end,
    })
    assert.matches("use wf.random(seed)", problem, 1, true)
    local hexes = wf.map { grid = "hex", rows = { ".." } }
    check.fails("got Region(4 cells) of the square grid", hexes.region, hexes, all)
  end)

  it("of a legend with text keys for numbered tiles, as JSON has them, still loads", function()
    local legend = { ["0"] = "floor", ["1"] = "ignored", [1] = "wall", ["2"] = false }
    local level = wf.map { grid = "square", tiles = { { 0, 1, 2 } }, legend = legend }
    assert.same({ { "floor", "wall", false } }, level:tiles())
    check.fails("0.5 is not in the legend", wf.map, {
      grid = "square",
      tiles = { { 0.5 } },
      legend = legend,
    })
  end)
end)
