-- Movers that know only terrain: beside the last release, and beside themselves with a rule that
-- matches nothing or on a wrapped map.
local Scene = require("bench.support.scene")
local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")

local IDLE_RULES = {
  steps = { { edge = "river", add = 2 }, { from = "brush", to = { layer = "road" }, cost = 0.5 } },
}

---@type [string, fun(mover: wayfare.Mover, starts: wayfare.Cell[], goals: wayfare.Cell[]): fun()][]
local QUERIES = {}

QUERIES[1] = {
  "paths",
  function(mover, starts, goals)
    return function()
      for i = 1, #starts do
        mover:path(starts[i], goals[i])
      end
    end
  end,
}

QUERIES[2] = {
  "short",
  function(mover, starts, goals)
    local near = {}
    for i = 1, #starts do
      local path = mover:path(starts[i], goals[i])
      near[i] = path and path[math.min(#path, 4 + i % 12)] or starts[i]
    end
    return QUERIES[1][2](mover, starts, near)
  end,
}

QUERIES[3] = {
  "reaches",
  function(mover, starts)
    return function()
      for i = 1, #starts do
        mover:reach(starts[i], 4 + i % 9)
      end
    end
  end,
}

QUERIES[4] = {
  "fields",
  function(mover, _, goals)
    return function()
      mover:field(goals[50])
    end
  end,
}

---@param scene Scene
---@param library? wayfare
---@param rules? table
---@param wrap? "xy"
---@return fun(query: integer): fun()
local function prepared(scene, library, rules, wrap)
  scene.wrap = wrap
  local map, starts, goals = scene:map(library)
  local mover = map:mover(scene:rules(rules))
  mover:prepare()
  return function(query)
    return QUERIES[query][2](mover, starts, goals)
  end
end

---@param ways 4|6|8
---@param weighted boolean
---@return number[] by column
local function time_kind(ways, weighted)
  local ratios = { {}, {}, {}, {}, {}, {} }
  for _, name in ipairs(Scene.FOUR) do
    local scene = Scene.new(name, { ways = ways, weighted = weighted, queries = 100 })
    local ours, theirs = prepared(scene), baseline and prepared(scene, baseline)
    for query = 1, theirs and #QUERIES or 0 do
      local new, old = measure.race(ours(query), theirs(query))
      table.insert(ratios[query], new / old)
    end
    local plain, idle = measure.race(ours(1), prepared(scene, nil, IDLE_RULES)(1))
    table.insert(ratios[5], idle / plain)
    if scene.height % 2 == 0 then -- else hexes cannot wrap
      local open, wrapped = measure.race(ours(1), prepared(scene, nil, nil, "xy")(1))
      table.insert(ratios[6], wrapped / open)
    end
  end
  for column, values in ipairs(ratios) do
    ratios[column] = measure.geometric_mean(values)
  end
  return ratios
end

measure.section("Time over 0.1.0's, then that of paths over plain ones (every target: 1)")
measure.row(
  "%-12s %8s %8s %8s %8s %10s %8s",
  "",
  "paths",
  "short",
  "reaches",
  "fields",
  "idle rule",
  "wrapped"
)
for _, ways in ipairs { 8, 6, 4 } do
  for _, weighted in ipairs { false, true } do
    local r = time_kind(ways, weighted)
    measure.row(
      "%d %-10s %8.2f %8.2f %8.2f %8.2f %10.2f %8.2f",
      ways,
      weighted and "weighted" or "equal",
      r[1],
      r[2],
      r[3],
      r[4],
      r[5],
      r[6]
    )
  end
end
