-- The shape of routes under `ties`. agreement_spec.lua checks that they are legal and best.
local check = require("spec.support.check")
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local internal = require("wayfare.core").internal
local S = wf.square
local COST = { ["."] = 1, ["#"] = false }

-- The center of a cell, with neighbors 1 apart.
local function center(cell)
  local a, b = cell:unpack()
  if cell.grid == "hex" then
    return a + b / 2, b * math.sqrt(3) / 2
  end
  return a, b
end

-- The cells of a path, carried on across any seam.
local function unwrapped(map, path)
  local cells = { path[1] }
  for i = 2, #path do
    for _, next_cell in ipairs(cells[i - 1]:neighbors(map.grid == "square" and 8 or nil)) do
      cells[i] = map:wrap(next_cell) == path[i] and next_cell or cells[i]
    end
  end
  return cells
end

-- The farthest that a cell between two positions lies from the line through them.
local function deviation(cells, first, last)
  local x, y = center(cells[last] - cells[first])
  local most = 0
  for i = first + 1, last - 1 do
    local u, v = center(cells[i] - cells[first])
    most = math.max(most, math.abs(x * v - y * u) / math.sqrt(x * x + y * y))
  end
  return most
end

local function bends(path)
  local count = 0
  for i = 3, #path do
    count = count + (path[i] - path[i - 1] == path[i - 1] - path[i - 2] and 0 or 1)
  end
  return count
end

local function open(grid)
  return wf.map { grid = grid, width = 21, height = 21, fill = "." }
end

describe('ties = "straight"', function()
  it("keeps within one cell of the line on open ground, under every kind of step", function()
    for seed = 1, 100 do
      local random = new_random(seed)
      local map = worlds.map(random, { terrains = { "." }, least = 8, most = 30 })
      local cells, rules = worlds.cells(map), { cost = COST, ties = "straight" }
      if map.grid == "square" then
        rules.diagonal = random:pick { false, 0.75, 1, "octile", "alternating", 2, 3 }
        rules.corners = "always" -- a staggered border is no open ground otherwise
      end
      local mover, from = map:mover(rules), random:pick(cells)
      local reach = mover:reach(from, 100)
      for _ = 1, 10 do
        local to = random:pick(cells)
        local in_turns = not rules.diagonal and { per_turn = random:int(1, 5) } or nil
        local paths = { mover:path(from, to), reach:path(to), mover:path(from, to, in_turns) }
        for _, path in ipairs(paths) do
          assert(deviation(unwrapped(map, path), 1, #path) < 1.000001, seed)
        end
      end
    end
  end)

  it("keeps near the lines between the waypoints of smooth, round a building", function()
    for seed = 1, 60 do
      local random = new_random(seed)
      local map = open(random:pick { "square", "hex" })
      map:fill(map:cell(random:int(8, 12), random:int(8, 12)):range(random:int(1, 5)), "#")
      local diagonal = map.grid == "square" and random:pick { false, "octile" }
      local mover = map:mover { cost = COST, diagonal = diagonal, ties = "straight" }
      local path = mover:path(map:cell(1, random:int(1, 19)), map:cell(19, random:int(1, 19)))
      local first, cells = 1, path:cells()
      for _, waypoint in ipairs(mover:smooth(path)) do
        local last = first
        while cells[last] ~= waypoint do
          last = last + 1
        end
        assert(deviation(cells, first, last) < 1.5, seed)
        first = last
      end
    end
  end)

  it("gives the same route by jump points as by A*", function()
    local random, map =
      new_random(1), wf.map { grid = "square", width = 90, height = 90, fill = "." }
    local cells, blocked = worlds.cells(map), {}
    for i = 1, 60 do
      map:fill(random:pick(cells):range(random:int(0, 4)), "#")
      blocked[i] = random:pick(cells)
    end
    local mover = map:mover { cost = COST, diagonal = "octile", ties = "straight" }
    mover:prepare()
    assert.is_true(internal.counters(mover).jump_points)
    for i = 1, 60 do
      local from, to, around =
        random:pick(cells), random:pick(cells), { blocked = i > 30 and blocked or nil }
      local path, slow =
        mover:path(from, to, around), mover:search(from, to, around):advance(math.huge)
      assert.same(slow and { slow.cost, slow:cells() }, path and { path.cost, path:cells() })
    end
  end)

  it("is kept by a reach through edits, and into a rule script", function()
    local map = open("square")
    local reach = map:mover({ cost = COST }):reach(S(0, 0), 40, { ties = "straight" })
    map:fill(S(10, 10):range(3), "#")
    assert.equal(S(10, 10), reach:path(S(20, 20))[21])
    assert.equal(S(10, 10), scripts.func("return (...):path(wf.square(20, 20))[21]")(reach))
  end)
end)

describe('ties = "bends"', function()
  it("goes round a staircase with one bend, where the order of ties takes seven", function()
    local map = wf.map { grid = "square", rows = { ".....", ".....", "#....", "##...", "###.." } }
    local mover, from, to = map:mover { cost = COST, ties = "bends" }, S(0, 0), S(4, 4)
    assert.equal(1, bends(mover:path(from, to)))
    assert.equal(1, bends(mover:path(from, to, { per_turn = 3, allies = S(2, 0) })))
    assert.equal(1, bends(mover:reach(from, 8):path(to)))
    assert.is_true(bends(mover:path(from, to, { ties = "order" })) > 4)
    check.fails("ties: expected", mover.path, mover, from, to, { ties = "fewest" })
  end)

  it("works in a rule script, with the other rules of this kind", function()
    local plan = scripts.func [[
      local map, S = ..., wf.square
      local rules = { default = 1, ties = "bends", walls = "wall", zoc_cost = 3, no_stop = "~" }
      local around = { solid = S(0, 2), enemies = S(5, 0), no_zoc = S(4, 0) }
      return map:mover(rules):path(S(0, 0), S(4, 4), around)]]
    local map = open("square")
    assert.equal(S(4, 0), plan(map)[5])
    map:set_edge("wall", S(4, 1), S(4, 2), true)
    assert.equal(2, bends(plan(map)))
  end)
end)
