-- Crowds on the multi-agent scenarios of Moving AI, beside lacam0 if it is given.
local argparse = require("argparse")
local mapf = require("spec.support.mapf")
local measure = require("bench.support.measure")
local outsiders = require("bench.support.outsiders")
local wall_clock = require("native.clock")
local wf = require("wayfare")

local held = require("wayfare.core").internal.held

local parser = argparse("./dev bench crowd")
parser:option("--lacam", "The built `main` program of Kei18/lacam0.")
local args = parser:parse()

local FOLDER = (os.getenv("WAYFARE_DATA") or "../shared/data") .. "/mapf"

-- The seconds from a new mover to the last arrival and to the end of the first tick, by the wall
-- clock, as lacam0 times itself; and the most bytes of core memory.
local function time_crowd(name, count)
  local best, first, peak = math.huge, math.huge, 0
  for _ = 1, 3 do
    local mover, starts, goals = mapf.read(FOLDER, name, count)
    collectgarbage()
    local before, started = held(), wall_clock()
    local crowd = mapf.crowd(mover, starts, goals)
    local underway = crowd:step()
    first = math.min(first, wall_clock() - started)
    while underway > 0 do
      peak, underway = math.max(peak, held() - before), crowd:step()
    end
    best = math.min(best, wall_clock() - started)
  end
  return best, first, peak
end

measure.section("Crowds: each unit has a goal of its own")
for _, case in ipairs(mapf.CASES) do
  local name, count = case[1], case[2]
  local mover, starts, goals = mapf.read(FOLDER, name, count)
  local sum, ticks = assert(mapf.play(mapf.crowd(mover, starts, goals), goals, 5000))
  local seconds, first, bytes = time_crowd(name, count)
  measure.row(
    "%s, %d units: %d ticks, arrivals sum to %d; %.1f ms, the first tick %.1f; %.1f MB",
    name,
    count,
    ticks,
    sum,
    seconds * 1e3,
    first * 1e3,
    bytes / 1e6
  )
  if args.lacam then
    local their_seconds, their_sum = outsiders.lacam(args.lacam, FOLDER .. "/" .. name, count)
    measure.row("  lacam0: %d; %.1f ms", their_sum, their_seconds * 1e3)
    measure.target("  sum of arrivals over lacam0's", sum / their_sum, "at most", 1.1)
    if count == 1000 then
      measure.target("  times as fast as lacam0", their_seconds / seconds, "at least", 2)
    end
  end
end

-- As in a strategy game: armies change places, while a wall goes up somewhere in each tick.
measure.section("Crowds: four armies of 250 on den520d, each with one set of goals")
local mover = mapf.read(FOLDER, "den520d", 0)
local ground, random, camps, crowd = mover.map:find("ground"), wf.random(1), {}, mover:crowd()
for army = 1, 4 do
  local field = mover:field(ground:at(math.floor(#ground * (army - 0.5) / 4)))
  local cells = field:cells()
  table.sort(cells, function(a, b)
    return field:cost(a) * 1e6 + a.y * 1e3 + a.x < field:cost(b) * 1e6 + b.y * 1e3 + b.x
  end)
  camps[army] = { (rawget(table, "unpack") or rawget(_G, "unpack"))(cells, 1, 250) }
  ground = ground - mover.map:region(camps[army])
end
for army, camp in ipairs(camps) do
  for i, cell in ipairs(camp) do
    assert(crowd:set(army * 1000 + i, cell, camps[5 - army]))
  end
end
local times, underway = {}, 1
while underway > 0 and #times < 5000 do
  mover.map:set_terrain(ground:at(random:int(1, #ground)), "wall")
  times[#times + 1], underway = measure.once(function()
    return crowd:step()
  end)
end
table.sort(times)
measure.row(
  "%d ticks, and %d still underway; the median tick takes %.2f ms, the worst %.2f",
  #times,
  underway,
  times[math.ceil(#times / 2)] * 1e3,
  times[#times] * 1e3
)
