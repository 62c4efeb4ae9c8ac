-- A unit's movement range among 30 others, with zones of control, beside the same in pure Lua.
local measure = require("bench.support.measure")
local random_from = require("spec.support.random")
local wf = require("wayfare")

local SIDE, SCENES, UNITS = 64, 32, 30
local COSTS = { plain = 1, forest = 2, hill = 3, wall = false }
local MIX = { "plain", "plain", "plain", "plain", "plain", "plain", "plain", "forest", "forest" }
MIX[#MIX + 1], MIX[#MIX + 2] = "hill", "wall"

-- The pure Lua version is written for speed: cells are numbers in a flat array with a wall around
-- it, and the heap is two arrays that are used again. Like wayfare it takes any costs, and gives a
-- new result with costs and routes.
local STRIDE = 2 * SIDE

local function number_of(cell)
  local x, y = cell:unpack()
  return math.floor((y + 1) * STRIDE + x + SIDE / 2 + 1)
end

local keys, items, halves = {}, {}, {}
for at = 1, SIDE * SIDE do
  halves[at] = math.floor(at / 2) -- not every Lua has //
end

local function push(size, key, item)
  local at = size + 1
  while at > 1 do
    local parent = halves[at]
    if keys[parent] <= key then
      break
    end
    keys[at], items[at], at = keys[parent], items[parent], parent
  end
  keys[at], items[at] = key, item
end

local function drop_first(size)
  local key, item, at, child = keys[size], items[size], 1, 2
  while child < size do
    if child + 1 < size and keys[child + 1] < keys[child] then
      child = child + 1
    end
    if keys[child] >= key then
      break
    end
    keys[at], items[at], at, child = keys[child], items[child], child, 2 * child
  end
  keys[at], items[at] = key, item
end

local function lua_reach(prices, strides, from, budget, enemies, allies)
  local costs, parents, barred, zone, shared = { [from] = 0 }, {}, {}, {}, {}
  for i = 1, #enemies do
    barred[enemies[i]] = true
    for direction = 1, #strides do
      zone[enemies[i] + strides[direction]] = true
    end
  end
  for i = 1, #allies do
    shared[allies[i]] = true
  end
  local size = 1
  keys[1], items[1] = 0, from
  while size > 0 do
    local cost, cell = keys[1], items[1]
    drop_first(size)
    size = size - 1
    if cost == costs[cell] then
      for direction = 1, #strides do
        local to = cell + strides[direction]
        local price = prices[to]
        if price then
          local total, known = cost + price, costs[to]
          if total <= budget and (not known or total < known) and not barred[to] then
            costs[to], parents[to] = total, cell
            if total < budget and not zone[to] then
              push(size, total, to)
              size = size + 1
            end
          end
        end
      end
    end
  end
  return costs, parents, shared
end

local function new_world(grid, random)
  local map = wf.map { grid = grid, width = SIDE, height = SIDE, fill = "plain" }
  local prices, strides = {}, {}
  for i = 1, (SIDE + 2) * STRIDE do
    prices[i] = false
  end
  for cell in map:find():each() do
    map:set_terrain(cell, random:pick(MIX))
    prices[number_of(cell)] = COSTS[map:terrain(cell)]
  end
  local origin = map:cell(0, 0)
  for i, near in ipairs(origin:neighbors()) do
    strides[i] = number_of(near) - number_of(origin)
  end
  return map, prices, strides
end

local function new_scene(map, random)
  local col, row = random:int(20, SIDE - 21), random:int(20, SIDE - 21)
  local from = map:cell(col, row)
  local scene = { from = from, around = { enemies = {}, allies = {} }, enemies = {}, allies = {} }
  for i = 1, UNITS do
    local side, cell = i % 2 == 0 and "enemies" or "allies", from
    while cell == from do
      cell = map:cell(col + random:int(-12, 12), row + random:int(-12, 12))
    end
    table.insert(scene.around[side], cell)
    table.insert(scene[side], number_of(cell))
  end
  scene.start = number_of(from)
  return scene
end

local function compare(grid, budget)
  local random = random_from(1)
  local map, prices, strides = new_world(grid, random)
  local mover, scenes, cells = map:mover { cost = COSTS, zoc = "stop" }, {}, 0
  local function native(scene)
    return mover:reach(scene.from, budget, scene.around)
  end
  local function pure(scene)
    return lua_reach(prices, strides, scene.start, budget, scene.enemies, scene.allies)
  end
  for i = 1, SCENES do
    scenes[i] = new_scene(map, random)
    local reach, costs = native(scenes[i]), pure(scenes[i])
    for cell, cost in reach:each() do
      assert(costs[number_of(cell)] == cost, "the two versions disagree")
      costs[number_of(cell)] = nil
    end
    assert(next(costs) == nil, "the two versions disagree")
    cells = cells + #reach
  end
  local function over_scenes(action)
    return function()
      for i = 1, SCENES do
        action(scenes[i])
      end
    end
  end
  local fast, slow = measure.race(over_scenes(native), over_scenes(pure))
  local row = "%-6s %3.0f cells: wayfare %.1f us, pure Lua %.1f us, %.1f times"
  measure.row(row, grid, cells / SCENES, fast / SCENES * 1e6, slow / SCENES * 1e6, slow / fast)
  return slow / fast
end

measure.section("A reach with zones of control and 30 units")
local ratio = measure.geometric_mean { compare("square", 15), compare("hex", 11) }
measure.target("times pure Lua", ratio, "at least", rawget(_G, "jit") and 5 or 30)
