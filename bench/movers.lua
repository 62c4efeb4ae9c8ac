-- A mover's life on the Moving AI maps: warming up, memory, unreachable goals and whole fields.
local Scene = require("bench.support.scene")
local measure = require("bench.support.measure")
local wf = require("wayfare")
local held = require("wayfare.core").internal.held

---@param action fun()
---@return number milliseconds
local function time_once(action)
  return measure.once(action) * 1e3
end

---@return integer bytes
local function native_memory()
  collectgarbage()
  collectgarbage()
  return held()
end

---Queries a new mover in a mixed order, never calling `prepare`.
---@param scene Scene
---@return number bytes a cell, scratch included
local function warm_up(scene)
  local mover, starts, goals = scene:mover()
  local before, times, worst = native_memory(), {}, 0
  for i = 1, 10 * #starts do
    local n = (100 + i * 77) % #starts + 1
    times[i] = time_once(function()
      mover:path(starts[n], goals[n])
    end)
    worst = math.max(worst, times[i])
  end
  local function mean(round)
    local sum = 0
    for i = (round - 1) * #starts + 1, round * #starts do
      sum = sum + times[i]
    end
    return sum / #starts
  end
  mover:path(starts[1], goals[1], { enemies = goals[#goals] }) -- units take scratch memory too
  local bytes = (native_memory() - before) / #scene.costs
  local cold = scene:mover()
  local prepare = time_once(function()
    cold:prepare()
  end)
  local format = "%-16s %7.2f %7.2f %7.3f %7.3f %7.3f %8.0f %7.1f"
  measure.row(format, scene.name, times[1], worst, mean(1), mean(2), mean(10), prepare, bytes)
  return bytes
end

for _, weighted in ipairs({ false, true }) do
  measure.section(("Warming up, %s costs: milliseconds"):format(weighted and "weighted" or "equal"))
  local titles = "%-16s %7s %7s %7s %7s %7s %8s %7s"
  measure.row(titles, "map", "first", "worst", "to 200", "to 400", "to 2000", "prepare", "B/cell")
  local most = 0
  for _, name in ipairs(Scene.FOUR) do
    most =
      math.max(most, warm_up(Scene.new(name, { ways = 8, weighted = weighted, queries = 200 })))
  end
  measure.target("most bytes a cell", most, "at most", 56)
end

measure.section("50 movers with equal rules on Aftershock, each prepared")
local army = { (Scene.new("Aftershock", { ways = 8, queries = 1 }):mover()) }
local empty, rules = native_memory(), Scene.rules { ways = 8 }
for _, count in ipairs({ 1, 50 }) do
  local milliseconds = time_once(function()
    for i = 1, count do
      army[i] = army[i] or army[1].map:mover(rules)
      army[i]:prepare()
    end
  end)
  measure.row(
    "with %2d: %.1f MB, after %.1f ms more",
    count,
    (native_memory() - empty) / 1e6,
    milliseconds
  )
end

measure.section("An unreachable goal, behind a new wall across the map: microseconds")
local worst = 0
for _, name in ipairs(Scene.FOUR) do
  local scene = Scene.new(name, { ways = 8, queries = 200 })
  local mover, starts, goals = scene:mover()
  mover:prepare()
  local function all()
    for i = 1, #starts do
      mover:path(starts[i], goals[i])
    end
  end
  local average = measure.race(all) / #starts
  local wall, kept = math.floor(scene.width / 2), 0
  for y = 0, scene.height - 1 do
    mover.map:set_terrain(wf.square(wall, y), "wall")
  end
  for i = #starts, 1, -1 do
    if (starts[i].x - wall) * (goals[i].x - wall) < 0 then
      assert(not mover:path(starts[i], goals[i]))
      kept = kept + 1
    else
      table.remove(starts, i)
      table.remove(goals, i)
    end
  end
  local unreachable = measure.race(all) / kept
  measure.row("%-16s %7.2f, an average path %.1f", name, unreachable * 1e6, average * 1e6)
  worst = math.max(worst, unreachable / average)
end
measure.target("most, as a share of an average path", worst, "at most", 1)

measure.section("A field over the whole map: milliseconds")
local ratios = {}
for i, name in ipairs(Scene.FOUR) do
  local scene = Scene.new(name, { ways = 8, queries = 20 })
  local mover, starts, goals = scene:mover()
  local peer, goal, field = scene:peer(), goals[10], nil
  local theirs, ours = measure.race(function()
    peer:flood(goal.x, goal.y)
  end, function()
    field = mover:field(goal)
  end)
  for _, start in ipairs(starts) do
    local expected = peer:flooded(start.x, start.y) -- its diagonals are 1.41
    scene:check(field:cost(start), expected >= 0 and expected or nil, 0.004 * expected + 0.01)
  end
  ratios[i] = theirs / ours
  measure.row(
    "%-16s libtcod %7.2f, wayfare %6.2f: %5.1f",
    name,
    theirs * 1e3,
    ours * 1e3,
    ratios[i]
  )
end
measure.target("times as fast as libtcod", measure.geometric_mean(ratios), "at least", 5)
