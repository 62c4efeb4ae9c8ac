-- The generators in examples/, as mods under the default limits and from the command.
local command = require("spec.support.command")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local function generator(name)
  return assert(wf.ruleset("examples/generators/" .. name .. ".lua")).generate
end

describe("the generator", function()
  for _, name in ipairs({ "caves", "rooms" }) do
    it(name .. " digs one connected level of 256 x 256, inside a wall", function()
      local generate = generator(name)
      for seed = 1, 3 do
        local map = generate(seed, 256, 256)
        local open = map:find() - map:find("wall")
        assert.same({ 1, 0 }, { #open:components(), #(open - map:rectangle(1, 1, 254, 254)) })
        assert.is_true(#open > 256 * 256 / 4 and #open < 256 * 256 * 3 / 4)
      end
      assert.equal(generate(1):serialize(), generator(name)(1):serialize())
      assert.is_not.equal(generate(1):serialize(), generate(2):serialize())
    end)
  end

  it("world has rivers that reach the coast, and towns far apart, on 256 x 256", function()
    local generate = generator("world")
    for seed = 1, 3 do
      local map = generate(seed, 256, 256)
      local towns, rivers = map:find("town"):cells(), map:find("river"):components()
      assert.same({ "hex", "x", 4, true }, { map.grid, map.wraps, #towns, #rivers > 10 })
      for _, river in ipairs(rivers) do
        assert.is_true(#(river:spread(1, 1) * map:find("coast")) > 0)
      end
      for _, town in ipairs(towns) do
        assert.equal(1, #(map:region(town):spread(0, 40) * towns))
      end
    end
  end)
end)

describe("--seed", function()
  it("gives the command a generator's map", function()
    local shown = command.json("show examples/generators/caves.lua --seed=-5")
    local counts = generator("caves")(-5):terrains()
    assert.same({ name = "floor", count = counts.floor }, shown.terrains[1])
  end)

  it("is asked for, and refused with what is no generator", function()
    local here = {
      folder = shell.folder({
        ["none.lua"] = "return { generate = function() end }",
        ["map.lua"] = 'return { grid = "square", rows = { "." } }',
        ["bad/mod.lua"] = 'return { generate = function() error("no room") end }',
      }),
    }
    finally(function()
      shell.remove(here.folder)
    end)
    command.refuses("give it a seed, as in --seed 1", "show none.lua", here)
    command.refuses(
      "generate: expected it to return a Map, got nil",
      "show none.lua --seed 1",
      here
    )
    command.refuses("returns { generate = function }", "show map.lua --seed 1", here)
    command.refuses("bad/mod.lua:1: no room", "show bad --seed 1", here)
    command.refuses("--seed: expected a whole number", "show none.lua --seed 1.5", here)
    command.refuses("--seed: this needs a script", "march --seed 1 --from 0,0 --to 1,1 --speed 1")
    command.refuses("--wrap: the option is for reading", "show none.lua --seed 1 --wrap x", here)
  end)
end)
