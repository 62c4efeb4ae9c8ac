-- Loads the rule files, and loads them again when they change. A mistake in them is reported, and
-- the last good rules stay in force.
local wf = require("wayfare")

local rulebook = { modded = false }

local BASE, MOD = "rules/base.lua", "mods/winter.lua"
local KINDS = { "spearman", "archer", "knight", "scout" }
local STATS = { "moves", "sight", "range", "health", "damage" }

local function expect(holds, ...)
  if not holds then
    error(string.format(...), 0)
  end
end

local function is_count(value, least)
  return type(value) == "number" and value % 1 == 0 and value >= least and value <= 20
end

-- wayfare checks the rules of movement and sight. The rest are this game's own to check.
local function compile(rules, map)
  for _, key in ipairs { "movement", "units", "shelter" } do
    expect(type(rules[key]) == "table", "%s: expected a table", key)
  end
  for terrain, shelter in pairs(rules.shelter) do
    expect(is_count(shelter, 0), "shelter.%s: expected a whole number from 0 to 20", terrain)
  end
  for _, kind in ipairs(KINDS) do
    local stats = rules.units[kind]
    expect(type(stats) == "table", "units.%s: expected a table", kind)
    for _, key in ipairs(STATS) do
      expect(
        is_count(stats[key], 1),
        "units.%s.%s: expected a whole number from 1 to 20",
        kind,
        key
      )
    end
    expect(rules.movement[stats.movement], "units.%s.movement: expected a key of movement", kind)
    local compiled, mover = pcall(map.mover, map, rules.movement[stats.movement])
    expect(compiled, "movement.%s: %s", stats.movement, mover)
    stats.mover = mover
  end
  local compiled, eye = pcall(map.vision, map, type(rules.vision) == "table" and rules.vision.all)
  expect(compiled, "vision.all: %s", eye)
  rules.eye = eye
  return rules
end

local function sources()
  return (love.filesystem.read(BASE) or "") .. (love.filesystem.read(MOD) or "")
end

-- The rules for a map, or nil after setting `rulebook.problem`.
function rulebook.load(map)
  rulebook.loaded = sources()
  local rules, problem = wf.ruleset { BASE, rulebook.modded and MOD or nil }
  if rules then
    local compiled, cause = pcall(compile, rules, map)
    problem = not compiled and cause or nil
  end
  rulebook.problem = problem
  return not problem and rules or nil
end

function rulebook.changed()
  return sources() ~= rulebook.loaded
end

return rulebook
