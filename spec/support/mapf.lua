-- The multi-agent scenarios of Moving AI (Stern et al., 2019), played by a crowd.
local read_scenarios = require("spec.support.scenarios")
local wf = require("wayfare")

local mapf = {}

-- Each is a map, and how many of the units of its first random scenario take part.
mapf.CASES = {
  { "random-32-32-10", 100 },
  { "random-32-32-10", 400 },
  { "room-32-32-4", 100 },
  { "den520d", 100 },
  { "den520d", 1000 },
}

-- A new mover without diagonals, and the units' starts and goals.
function mapf.read(folder, name, count)
  local map = assert(wf.load(("%s/%s.map"):format(folder, name)))
  local trips, starts, goals = read_scenarios(("%s/%s-random-1.scen"):format(folder, name)), {}, {}
  for i = 1, count do
    starts[i], goals[i] = wf.square(trips[i].x, trips[i].y), wf.square(trips[i].to_x, trips[i].to_y)
  end
  return map:mover { cost = { ground = 1 }, default = false }, starts, goals
end

function mapf.crowd(mover, starts, goals)
  local crowd = mover:crowd()
  for i, start in ipairs(starts) do
    assert(crowd:set(i, start, goals[i]))
  end
  return crowd
end

-- Plays until all are on their goals at once. Gives the sum of the ticks at which each came to its
-- goal for good, and the last of them; or nil if that takes more than `most` ticks.
function mapf.play(crowd, goals, most)
  local arrivals = {}
  for tick = 1, most do
    for i, goal in ipairs(goals) do
      arrivals[i] = crowd:at(i) ~= goal and tick or arrivals[i] or 0
    end
    if crowd:step() == 0 then
      local sum = 0
      for _, arrival in ipairs(arrivals) do
        sum = sum + arrival
      end
      return sum, tick
    end
  end
end

return mapf
