-- The scenes of dumps and rule scripts.
local wf = require("wayfare")

local files = {}

-- Numbers that printers disagree on: exponents of each length, and ties in the last digit.
local AWKWARD = { 0.1, 1 / 3, 1e21, -1e-7, 1e300, 5e-324, 2 ^ 53, 2 ^ -21, 2 ^ -25, 1e14 + 0.5 }

local function reading(texts)
  return {
    read = function(path)
      return texts[path]
    end,
  }
end

function files.dumps(world, random, digest)
  digest:add(world.map:dump(), world.map:terrains(), world.map:edges(), world.map:links())
  local copy = wf.map(world.map:dump())
  for i, number in ipairs(AWKWARD) do
    copy:layer("awkward"):set(world.cells[i], number)
  end
  copy.properties.numbers, copy.properties["é\n\0001"] = AWKWARD, random:int(1, 1e9) / 1024
  copy.objects[1] = { name = "start", cell = world:cell(random) }
  local text = copy:serialize()
  digest:add(text, assert(wf.load("save.lua", reading { ["save.lua"] = text })):dump())
end

local SCRIPTS = {
  ["base.lua"] = [[
    return {
      walker = { cost = { plain = 1, forest = 5 / 3, water = false }, default = 2 },
      blast = function(center, power) return center:ring(2), power / 3 end,
    }]],
  ["mod.lua"] = [[
    local wf = require "wayfare"
    return { walker = { cost = { water = 0.7, forest = wf.remove } } }]],
  ["winter.lua"] = [[
    return function(rules) rules.walker.cost.water = rules.walker.default * 1.1 end]],
}

function files.scripts(world, random, digest)
  local rules = assert(wf.ruleset({ "base.lua", "mod.lua", "winter.lua" }, reading(SCRIPTS)))
  digest:add(rules.walker, wf.rule_conflicts(rules), rules.blast(world:cell(random), 0.1))
  digest:path(world.map:mover(rules.walker):path(world:open_cell(random), world:open_cell(random)))
end

return files
