-- Queries on open ground that can make a search go through the whole map, beside the last release.
local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")
local wf = require("wayfare")

local COST = { plain = 1, road = 1, wall = false }
local grid = "square" ---@type "square"|"hex" That of the trials in hand.

---@param library wayfare
---@param side integer
---@param steps? table[]
---@return wayfare.Mover
---@return wayfare.Map
local function open_ground(library, side, steps)
  local map = library.map { grid = grid, width = side, height = side, fill = "plain" }
  return map:mover { cost = COST, diagonal = grid == "square" and "octile" or nil, steps = steps },
    map
end

---@param map wayfare.Map
---@param row integer
local function wall_across(map, row)
  for col = 0, map.width - 1 do
    map:set_terrain(map:cell(col, row), "wall")
  end
end

---@param path wayfare.Path?
---@return number
local function cost_of(path)
  return path and path.cost or -1
end

---@alias Trial fun(library: wayfare): fun(): number Gives the work to time, which gives its answer.

---@param options? table
---@param steps? table[]
---@param two_goals? boolean
---@return Trial
local function across(options, steps, two_goals)
  return function(library)
    local mover, map = open_ground(library, 512, steps)
    local goals = { map:cell(505, 300), two_goals and map:cell(300, 505) or nil }
    return function()
      return cost_of(mover:path(map:cell(5, 5), goals, options))
    end
  end
end

---@param options? table
---@param over_frames? boolean
---@return Trial
local function behind_moat(options, over_frames)
  return function(library)
    local mover, map = open_ground(library, 512)
    local from, to = map:cell(256, 241), map:cell(256, 271)
    wall_across(map, 256)
    return function()
      if over_frames then
        return cost_of(mover:search(from, to):advance(math.huge))
      end
      return cost_of(mover:path(from, to, options))
    end
  end
end

---@type Trial
local function unit_in_door(library)
  local mover, map = open_ground(library, 256)
  local from, to, door = map:cell(98, 113), map:cell(98, 143), map:cell(128, 128)
  wall_across(map, 128)
  map:set_terrain(door, "plain")
  return function()
    return cost_of(mover:path(from, to, { partial = true, enemies = door }))
  end
end

---@type Trial
local function nearest_of_many(library)
  local mover, map = open_ground(library, 512)
  for i = 0, 49999 do
    map:set_terrain(map:cell(i % 250 * 2, math.floor(i / 250) * 2), "road")
  end
  local goals = map:find("road")
  return function()
    return cost_of(mover:path(map:cell(101, 100), goals))
  end
end

---@type Trial
local function flee(library)
  local mover, map = open_ground(library, 512)
  return function()
    return mover:flee(map:cell(200, 300)):cost(map:cell(9, 9))
  end
end

---@type Trial
local function next_cells(library)
  local mover, map = open_ground(library, 512)
  local field, cells = mover:field(map:cell(200, 300)), {}
  for i = 1, 1000 do
    cells[i] = map:cell(i * 37 % 512, i * 101 % 512)
  end
  return function()
    local count = 0
    for i = 1, #cells do
      count = count + (field:next(cells[i]) and 1 or 0)
    end
    return count
  end
end

---@type Trial
local function first_each(library)
  local mover, map = open_ground(library, 512)
  return function()
    local sum = 0
    collectgarbage() -- or the last call's cells would be found alive
    for _, cost in mover:field(map:cell(200, 300)):each() do
      sum = sum + cost
    end
    return sum
  end
end

---@type [string, Trial, number][] with the speed-up that is the target
local TRIALS = {
  { "across, in turns", across { per_turn = 6 }, 20 },
  { "across, to two goals", across(nil, nil, true), 20 },
  { "across, an idle rule", across(nil, { { from = "road", to = "road", cost = 1 / 3 } }), 20 },
  { "a moat, partial", behind_moat { partial = true }, 20 },
  { "a moat, in turns", behind_moat { per_turn = 6 }, 20 },
  { "a moat, near", behind_moat { near = 1 }, 20 },
  { "a moat, over frames", behind_moat(nil, true), 20 },
  { "a unit in the door", unit_in_door, 20 },
  { "nearest of 50,000", nearest_of_many, 20 },
  { "flee", flee, 3 },
  { "1,000 of field:next", next_cells, 3 },
  { "a field and its each", first_each, 3 },
}

---@param name string
---@param trial Trial
---@param target number
local function run(name, trial, target)
  local ours, theirs = trial(wf), baseline and trial(baseline) or nil
  local first, answer = measure.once(ours)
  assert(not theirs or theirs() == answer, name)
  local later, old = measure.race(ours, theirs)
  old = old or 0 / 0
  local verdict = old / later < target and (" MISSED: %d"):format(target) or ""
  local times = ("%9.3f %9.3f %9.3f"):format(first * 1e3, later * 1e3, old * 1e3)
  measure.row("%-22s %s %9.1f%s", name, times, old / later, verdict)
end

for _, name in ipairs { "hex", "square" } do
  grid = name
  measure.section(("Hard queries on open %s ground, never prepared: milliseconds"):format(grid))
  measure.row("%-22s %9s %9s %9s %9s", "", "first", "later", "0.1.0", "speed-up")
  for _, trial in ipairs(TRIALS) do
    run(trial[1], trial[2], trial[3])
  end
end

---@param side integer
---@return fun()
local function walled_in(side)
  local mover, map = open_ground(wf, side)
  local from, to = map:cell(side / 2 - 25, side / 2), map:cell(side / 2 + 25, side / 2)
  for _, cell in ipairs(to:neighbors(8)) do
    map:set_terrain(cell, "wall")
  end
  return function()
    assert(not mover:path(from, to))
  end
end

measure.section("A walled-in goal 50 cells away: microseconds")
local small, huge = measure.race(walled_in(64), walled_in(4096))
measure.row("64 x 64: %.1f; 4096 x 4096: %.1f", small * 1e6, huge * 1e6)
measure.target("the huge map over the small", huge / small, "at most", 3)
