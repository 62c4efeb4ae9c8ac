-- A small query must cost the same on a huge map as on a small one.
local measure = require("bench.support.measure")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local held = require("wayfare.core").internal.held

---The same 64 x 64 patch of walls and forests, in the middle of a map of any size.
---@param side integer
---@return table<string, fun()> queries
---@return fun() edit
local function world(side)
  local before = held()
  local map = wf.map { grid = "square", width = side, height = side, fill = "plain" }
  measure.row("%d x %d takes %.2f bytes a cell", side, side, (held() - before) / side ^ 2)
  local random, corner = new_random(1), wf.square(side / 2 - 32, side / 2 - 32)
  for i = 0, 64 * 64 - 1 do
    local terrain = random:pick({ "wall", "forest", "plain", "plain", "plain", "plain", "plain" })
    map:set_terrain(corner + wf.square(i % 64, math.floor(i / 64)), terrain)
  end
  local from, to, door =
    corner + wf.square(28, 30), corner + wf.square(38, 35), corner + wf.square(31, 28)
  map:set_terrain(from, "plain")
  map:set_terrain(to, "plain")
  local mover = map:mover { cost = { plain = 1, forest = 2, wall = false }, diagonal = "octile" }
  local eye, shut = map:vision { opaque = { "wall" } }, false
  local queries = {
    reach = function()
      assert(mover:reach(from, 6))
    end,
    path = function()
      assert(mover:path(from, to))
    end,
    view = function()
      assert(eye:view(from, 8))
    end,
  }
  return queries,
    function()
      shut = not shut
      map:set_terrain(door, shut and "wall" or "plain")
    end
end

---@param edit fun()
---@param query fun()
---@return fun()
local function both(edit, query)
  return function()
    edit()
    query()
  end
end

measure.section("Small queries on 64 x 64 and on 4096 x 4096: microseconds")
local small, edit_small = world(64)
local huge, edit_huge = world(4096)
local worst = 0
for _, name in ipairs({ "reach", "path", "view" }) do
  local a, b, c, d = measure.race(
    small[name],
    huge[name],
    both(edit_small, small[name]),
    both(edit_huge, huge[name])
  )
  measure.row(
    "%-6s %6.2f and %6.2f; after an edit %6.2f and %6.2f",
    name,
    a * 1e6,
    b * 1e6,
    c * 1e6,
    d * 1e6
  )
  worst = math.max(worst, b / a, d / c)
end
measure.target("most, huge over small", worst, "at most", 2)

-- On the small map this query is hard enough to earn landmarks; on the huge one it never is.
---@param side integer
---@return fun()
local function detour(side)
  local map, middle =
    wf.map { grid = "square", width = side, height = side, fill = "plain" }, side / 2
  for y = middle - 8, middle + 8 do
    map:set_terrain(wf.square(middle, y), "wall")
  end
  local mover = map:mover { cost = { plain = 1, wall = false }, diagonal = "octile" }
  local from, to = wf.square(middle - 5, middle), wf.square(middle + 5, middle)
  return function()
    assert(mover:path(from, to))
  end
end

local near, far = measure.race(detour(64), detour(4096))
measure.row("round a wall of 17 cells, equal costs: %.2f and %.2f", near * 1e6, far * 1e6)
measure.target("huge over small", far / near, "at most", 2)
