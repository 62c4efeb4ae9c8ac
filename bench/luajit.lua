-- The reads that a game makes for each unit or cell, beside 0.1.0: with LuaJIT's compiler on, where
-- they go through the FFI, and then with it off.
local jit = rawget(_G, "jit")
if not jit then
  print("\nThe benchmark of LuaJIT needs WAYFARE_LUA=jit.")
  return
end

local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local COUNT, SIDE = 1000, 128

-- Each is compiled into a loop of its own, over cells scattered on the map.
local READS = {
  "cell.q + cell.r",
  "select(2, cell:unpack())",
  "cell:distance(goal)",
  "map:distance(cell, goal)",
  "#map:terrain(cell)",
  "heights:get(cell)",
  "forest:has(cell) and 1 or 0",
  "reach:has(cell) and 1 or 0",
  "reach:cost(cell) or 0",
  "field:cost(cell) or 0",
  "live:cost(cell) or 0",
  "layout:center(cell)",
  "layout:center(cell, heights)",
  "layout:box(cell)",
}

local OTHERS =
  { "map.width", "map:tile(cell)", "(cell + goal).q", "layout:pick(i, i):distance(goal)" }

local LOOP = [[
  local cells, goal, map, heights, forest, reach, field, live, layout = unpack(...)
  return function()
    local sum = 0
    for i = 1, #cells do
      local cell = cells[i]
      sum = sum + (%s)
    end
    return sum
  end]]

-- A view of about COUNT cells.
local DRAW = [[
  local _, _, map, heights, _, _, _, _, layout = unpack(...)
  return function()
    local sum = 0
    for cell in layout:visible(500, 500, 1090, 580, map) do
      sum = sum + #map:terrain(cell) + layout:box(cell, heights)
    end
    return sum
  end]]

---@param module wayfare
---@return any[]
local function scene_in(module)
  local random, cells = seeded(1), {}
  local map = module.map { grid = "hex", width = SIDE, height = SIDE, fill = "plain" }
  local heights = map:layer("height")
  for i = 1, 4 * COUNT do
    local cell = map:cell(random:int(0, SIDE - 1), random:int(0, SIDE - 1))
    map:set_terrain(cell, random:pick({ "plain", "forest", "hill" }))
    heights:set(cell, random:int(0, 3))
    cells[i % COUNT + 1] = cell
  end
  local mover, goal = map:mover { cost = { plain = 1, forest = 2, hill = 3 } }, map:cell(64, 64)
  local field = mover:field(goal)
  local live = module == wf and mover:field(goal, { live = true }) or field
  local forest, reach = map:find("forest"), mover:reach(goal, 50)
  return { cells, goal, map, heights, forest, reach, field, live, map.layout }
end

local compiling = jit.status()
local ours, theirs = scene_in(wf), baseline and scene_in(baseline)

local function compare(what, code, target)
  local function loop_in(scene)
    return assert(rawget(_G, "loadstring")(code))(scene)
  end
  local new, old = loop_in(ours), loop_in(theirs or ours)
  assert(new() == old(), "answers differ")
  local new_time, old_time = measure.race(new, old)
  local row = ("%-34s %5.1f ns"):format(what, new_time / COUNT * 1e9)
  if theirs then
    measure.target(row .. ", times 0.1.0", old_time / new_time, "at least", target)
  else
    measure.row("%s", row)
  end
end

measure.section("Reads with the compiler " .. (compiling and "on" or "off"))
for _, read in ipairs(READS) do
  compare(read, LOOP:format(read), compiling and 4 or 1)
end

if compiling then
  measure.section("Beside calls that cannot be compiled")
  for _, read in ipairs(OTHERS) do
    compare(read, LOOP:format(read), 1)
  end
  compare("terrain and box in a visible loop", DRAW, 1)
  io.stdout:flush()
  os.execute(("%q -joff %q"):format(arg[-1], arg[0]))
end
