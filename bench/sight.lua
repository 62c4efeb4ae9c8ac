-- Views beside libtcod's symmetric shadowcasting, beside the last release, whose views they must
-- equal, the other kinds of sight, sight for combat, and fog.
local Scene = require("bench.support.scene")
local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")
local new_peer = require("native.sight")
local new_random = require("spec.support.random")
local wf = require("wayfare")

local VIEWERS = 200
local RULES = { opaque = { "wall" } }

---@param cells wayfare.Cell[]
---@param action fun(cell: wayfare.Cell, i: integer)
---@return fun()
local function for_each(cells, action)
  return function()
    for i = 1, #cells do
      action(cells[i], i)
    end
  end
end

---@param vision wayfare.Vision
---@param cells wayfare.Cell[]
---@param radius number
---@param options? wayfare.SightOptions
---@return fun()
local function views(vision, cells, radius, options)
  return function()
    for i = 1, #cells do
      vision:view(cells[i], radius, options)
    end
  end
end

---@param seconds number For all viewers.
---@return number microseconds For one.
local function each(seconds)
  return seconds * 1e6 / VIEWERS
end

---@param scene Scene
---@param radius integer
---@return number ratio
local function race_libtcod(scene, radius)
  local mover, cells = scene:mover()
  local vision = mover.map:vision(RULES)
  local peer = new_peer(scene:bytes(), scene.width, radius, scene.queries, VIEWERS)
  local ours, theirs = measure.race(views(vision, cells, radius), function()
    peer()
  end)
  local seen = 0
  for _, cell in ipairs(cells) do
    seen = seen + #vision:view(cell, radius)
  end
  -- The two differ in a few cells, such as those at exactly the radius.
  assert(math.abs(seen / #peer - 1) < 0.08, "wayfare and libtcod see different things")
  local line = "%-16s wayfare %6.2f  libtcod %6.2f  ratio %5.2f  cells %4.0f and %4.0f"
  local ratio = theirs / ours
  measure.row(line, scene.name, each(ours), each(theirs), ratio, seen / VIEWERS, #peer / VIEWERS)
  return ratio
end

local scenes = {}
for i, name in ipairs(Scene.FOUR) do
  scenes[i] = Scene.new(name, { ways = 8, queries = VIEWERS })
end
for _, goal in ipairs({ { radius = 10, ratio = 1 }, { radius = 30, ratio = 3 } }) do
  measure.section(("Views of radius %d: microseconds"):format(goal.radius))
  local ratios = {}
  for i, scene in ipairs(scenes) do
    ratios[i] = race_libtcod(scene, goal.radius)
  end
  measure.target("times libtcod", measure.geometric_mean(ratios), "at least", goal.ratio)
end

---@param scene Scene
---@param radius integer
---@return number ratio
local function race_baseline(scene, radius)
  local map, cells = scene:map()
  local old_map, old_cells = scene:map(baseline)
  local vision, old = map:vision(RULES), old_map:vision(RULES)
  for i = 1, VIEWERS, 5 do
    local view, expected = vision:view(cells[i], radius), old:view(old_cells[i], radius)
    assert(#view == #expected, "a view has changed")
    for cell in expected:each() do
      assert(view:has(wf[map.grid](cell:unpack())), "a view has changed")
    end
  end
  local ours, theirs = measure.race(views(vision, cells, radius), views(old, old_cells, radius))
  measure.row("%-16s now %6.2f  0.1.0 %6.2f", scene.name, each(ours), each(theirs))
  return theirs / ours
end

for _, goal in ipairs(baseline and { { "square", 8, 1 }, { "hex", 6, 3 } } or {}) do
  for _, radius in ipairs({ 10, 30 }) do
    measure.section(("%s views of radius %d: microseconds"):format(goal[1], radius))
    local ratios = {}
    for i, scene in ipairs(scenes) do
      scene.ways = goal[2]
      ratios[i] = race_baseline(scene, radius)
    end
    measure.target("times 0.1.0", measure.geometric_mean(ratios), "at least", goal[3])
  end
end

---Rolling hills, from 0 to 6 levels high.
---@param map wayfare.Map
local function add_hills(map)
  local layer = map:layer("h")
  for cell in map:find():each() do
    local col, row = map:tile(cell)
    layer:set(cell, math.floor(3.5 + 1.5 * math.sin(col / 5) + 1.5 * math.sin(row / 7 + col / 11)))
  end
end

for _, ways in ipairs({ 8, 6 }) do
  local scene = Scene.new("den520d", { ways = ways, weighted = true, queries = VIEWERS })
  local mover, cells = scene:mover()
  local map = mover.map
  measure.section(("Combat on den520d, %s grid: microseconds, with and without"):format(map.grid))
  add_hills(map)
  local function compare(what, target, with, without)
    local more, less = measure.race(with, without)
    measure.row("%-32s %7.2f %7.2f", what, more * 1e6, less * 1e6)
    if target then
      measure.target("  ratio", more / less, "at most", target)
    end
  end
  local eye = map:vision(RULES)
  local function compare_views(what, target, rules)
    rules.opaque = RULES.opaque
    local with = views(map:vision(rules), cells, 15)
    compare(("%d views of 15, %s"):format(VIEWERS, what), target, with, views(eye, cells, 15))
  end
  compare_views("ray", 10, { height = { layer = "h", ray = true, eye = 1, target = 1 } })
  compare_views("hinder", nil, { hinder = { brush = 1, marsh = 2 }, hinder_limit = 4 })
  compare_views("corners", nil, { corners = "never" })

  local lamps, armed, blind, light = {}, {}, {}, map:layer("light")
  for i = 1, 30 do
    lamps[i] = cells[i * 6]
    armed[i] = { mover = mover, from = lamps[i], budget = 4, range = 5, vision = eye }
    blind[i] = { mover = mover, from = lamps[i], budget = 4, range = 5 }
  end
  local shine = for_each(lamps, function(lamp)
    eye:light(light, lamp, 8, 1)
  end)
  compare("30 lights of 8, their views", 3, shine, views(eye, lamps, 8))
  local function danger(units)
    return function()
      map:danger(units)
    end
  end
  compare("danger of 30, move 4, range 5", 5, danger(armed), danger(blind))
end

measure.section("A height view with no radius, ringed by forest at 3: microseconds")
local ringed = {}
for i, side in ipairs({ 128, 1620 }) do
  local map = wf.map { grid = "square", width = side, height = side, fill = "plain" }
  local from = wf.square(side / 2, side / 2)
  for _, cell in ipairs(from:ring(3, "chebyshev")) do
    map:set_terrain(cell, "forest")
  end
  ringed[i] = views(map:vision { height = { above = { forest = 1 } } }, { from }, math.huge)
end
local on_128, on_1620 = measure.race(ringed[1], ringed[2])
measure.row("128 x 128 %5.2f  1620 x 1620 %5.2f", on_128 * 1e6, on_1620 * 1e6)
measure.target("ratio", on_1620 / on_128, "at most", 1.5)

measure.section("Other sight on den520d: microseconds at radius 10 and 30")
for _, ways in ipairs({ 8, 6 }) do
  local mover, cells = Scene.new("den520d", { ways = ways, queries = VIEWERS }):mover()
  local map = mover.map
  local vision, step = map:vision(RULES), wf[map.grid](1, 0)
  local function report(what, make)
    local near, far = measure.race(make(10), make(30))
    measure.row("%-6s %-14s %6.2f %7.2f", map.grid, what, each(near), each(far))
  end
  local function report_views(what, eye, options)
    report(what, function(radius)
      return views(eye, cells, radius, options)
    end)
  end
  report_views("view", vision)
  report_views("with a cone", vision, { facing = step })
  report_views("with units", vision, { blocked = { cells[1], cells[2], cells[3] } })
  report_views("radius model", map:vision { model = "radius" })
  report_views("flood model", map:vision { model = "flood", cost = { wall = false }, default = 1 })
  report("sees", function(radius)
    local offset = step * radius
    return for_each(cells, function(cell)
      vision:sees(cell, cell + offset)
    end)
  end)
end

---Viewers all over a map with the same walls in every 64 x 64 square.
---@param side integer
---@return fun()[] actions Views, views after edits, and updates of a fog.
local function world(side)
  local random, rows, cells = new_random(1), {}, {}
  for y = 1, side do
    local row = {}
    for x = 1, y <= 64 and 64 or 0 do
      row[x] = random:chance(0.1) and "#" or "."
    end
    rows[y] = rows[y - 64] or table.concat(row):rep(side / 64)
  end
  local map = wf.map { grid = "square", rows = rows, legend = { ["#"] = "wall", ["."] = "floor" } }
  local vision, fog, seen, turn = map:vision(RULES), map:fog(), {}, 0
  for i = 1, VIEWERS do
    cells[i] = wf.square(random:int(8, side - 9), random:int(8, side - 9))
    seen[i] = { vision:view(cells[i], 8), vision:view(cells[i] + wf.square(1, 0), 8) }
  end
  local function edit_and_view(cell)
    local terrain = map:terrain(cell)
    map:set_terrain(cell, "door")
    map:set_terrain(cell, terrain)
    vision:view(cell, 8)
  end
  local function update(_, i)
    turn = i == 1 and 1 - turn or turn
    fog:update(i, seen[i][turn + 1])
  end
  return { views(vision, cells, 8), for_each(cells, edit_and_view), for_each(cells, update) }
end

measure.section("Radius 8, all over 64 x 64 and 4096 x 4096: microseconds")
local small, huge, worst = world(64), world(4096), 0
for i, what in ipairs({ "view", "edit and view", "fog update" }) do
  local on_small, on_huge = measure.race(small[i], huge[i])
  measure.row("%-14s %5.2f %5.2f", what, each(on_small), each(on_huge))
  worst = math.max(worst, on_huge / on_small)
end
measure.target("worst ratio", worst, "at most", 2)
