local check = require("spec.support.check")
local collector = require("spec.support.collector")
local held = require("wayfare.core").internal.held
local wf = require("wayfare")

local S = wf.square

local function new_mover(side, rules)
  local map = wf.map { grid = "square", width = side, height = side, fill = "plain" }
  rules = rules or {}
  rules.cost = { plain = 1, forest = 3, wall = false }
  return map:mover(rules), map
end

local function listed(result)
  local list = {}
  for a, b in result:each() do
    list[#list + 1] = tostring(a) .. " " .. tostring(b)
  end
  return table.concat(list, ", ")
end

local function results(mover)
  local unit = { mover = mover, from = S(1, 1), budget = 1 }
  return {
    mover:reach(S(1, 1), 2),
    mover:field(S(1, 1)),
    mover.map:danger { unit },
    mover:path(S(0, 0), S(3, 3)),
  }
end

describe("a result", function()
  it("is a snapshot", function()
    local mover, map = new_mover(8)
    local all, before = results(mover), {}
    for i, result in ipairs(all) do
      before[i] = listed(result)
    end
    local next_step, route = all[2]:next(S(3, 3)), all[1]:path(S(2, 2)):cells()
    for cell in map:find():each() do
      map:set_terrain(cell, cell.x == 2 and "wall" or "forest")
    end
    results(mover)
    collectgarbage()
    for i, result in ipairs(all) do
      assert.equal(before[i], listed(result))
    end
    assert.equal(next_step, all[2]:next(S(3, 3)))
    assert.same(route, all[1]:path(S(2, 2)):cells())
  end)

  it("is cells, listed in tile order", function()
    local mover, map = new_mover(70)
    for i, result in ipairs(results(mover)) do
      local cells = result:cells()
      assert.equal(#cells, #result)
      assert.is_true(map:region(result) == map:region(cells))
      for n, cell in ipairs(i < 4 and map:region(cells):cells() or {}) do
        assert(cell == cells[n] and result:has(cell))
      end
    end
  end)

  it("gives the cells that exist in a loop, and makes the rest", function()
    local mover = new_mover(30)
    local field, held_cells = mover:field(S(1, 1)), {}
    for n = 0, 899, 7 do
      held_cells[n] = S(n % 30, math.floor(n / 30))
    end
    field:next(S(20, 20))
    local n = 0
    for cell, cost in field:each() do
      assert(rawequal(cell, held_cells[n] or S(n % 30, math.floor(n / 30))))
      assert.equal(math.abs(cell.x - 1) + math.abs(cell.y - 1), cost)
      n = n + 1
    end
    assert.equal(900, n)
  end)

  it("gives the cells that a finalizer makes in the middle of a loop", function()
    local mover, given, made = new_mover(100), {}, {}
    local function make_ahead()
      for n = #given, math.min(#given + 99, 9999) do
        made[n + 1] = S(n % 100, math.floor(n / 100))
      end
    end
    local pause = collector.set_pause(100)
    repeat
      given = {}
      for cell in mover:field(S(1, 1)):each() do
        given[#given + 1] = cell
        if #given % 64 == 0 then
          collector.finalizer(make_ahead)
        end
      end
    until next(made)
    collector.set_pause(pause)
    assert.equal(10000, #given)
    for n, cell in pairs(made) do
      assert(rawequal(cell, given[n]))
    end
  end)

  it("takes little memory for a loop that stops at once", function()
    local mover = new_mover(200)
    local step, field = mover:field(S(1, 1)):each()
    local cells = mover:field(S(1, 1)):cells() -- so that the table of all cells need not grow
    collectgarbage("stop")
    local before = collectgarbage("count")
    local first = step(field)
    local kilobytes = collectgarbage("count") - before
    collectgarbage("restart")
    assert.equal(cells[1], first)
    assert.is_true(kilobytes < 20, kilobytes .. " KB")
  end)

  it("goes on with a loop from any cell of the map", function()
    local mover = new_mover(30)
    local step, reach = mover:reach(S(9, 9), 2):each()
    assert.same({ S(10, 10), 2 }, { step(reach, S(9, 10)) })
    assert.same({ S(7, 9), 2 }, { step(reach, S(29, 8)) })
    assert.same({ S(9, 7), 2 }, { step(reach) })
    assert.is_nil(step(reach, S(9, 11)))
    assert.is_nil(step(reach, S(0, 12)))
    assert.error_matches(function()
      step(reach, S(30, 0))
    end, "off the map")
    assert.error_matches(function()
      step(reach, wf.hex(9, 9))
    end, "expected a square")
    assert.error_matches(function()
      step(mover:field(S(9, 9)))
    end, "expected a Reach")
  end)

  it("makes no garbage when it is drawn again", function()
    local all = results((new_mover(6)))
    local occupied = { [S(2, 3)] = true }
    local made = check.garbage(function()
      for i = 1, #all do
        for _ in all[i]:each() do
          all[2]:next(all[4][3], occupied)
        end
      end
    end)
    assert.equal(0, made)
  end)
end)

describe("a path", function()
  it("has cells at whole positions from 1 only", function()
    local path = new_mover(3):path(S(0, 0), S(2, 0))
    assert.same({ S(0, 0), S(2, 0) }, { path[1], path[3] })
    assert.same({}, { path[0], path[4], path[1.5], path[-1], path.length })
    assert.same({ 2, 1, true }, { path.cost, path.turns, path.complete })
  end)

  it("to its own start is one cell, whatever is there", function()
    local mover, map = new_mover(3)
    map:set_terrain(S(1, 1), "wall")
    local path = mover:path(S(1, 1), S(1, 1), { enemies = S(1, 1), allies = S(1, 1) })
    assert.same({ 1, 0 }, { #path, path.cost })
  end)

  it("counts only drains as turns when a turn has no limit", function()
    local options = { per_turn = math.huge, drain_on = { S(1, 0), S(1, 1), S(1, 2) } }
    assert.equal(2, new_mover(3):path(S(0, 0), S(2, 0), options).turns)
  end)
end)

describe("field:next", function()
  it("takes the occupied cells in any form", function()
    local mover, map = new_mover(3)
    local field, taken = mover:field(S(2, 2)), S(1, 0)
    for _, occupied in ipairs { taken, { taken }, { [taken] = {} }, map:region(taken) } do
      assert.equal(S(0, 1), field:next(S(0, 0), occupied))
    end
    assert.equal(taken, field:next(S(0, 0), { [taken] = false }))
    assert.is_nil(field:next(S(0, 0), { taken, S(0, 1) }))
  end)

  it("knows aliases", function()
    local map = wf.map { grid = "square", rows = { "....." }, wrap = "x" }
    assert.is_nil(map:mover({ default = 1 }):field(S(1, 0)):next(S(0, 0), { [S(11, 0)] = true }))
  end)

  it("minds all that a large unit would cover, but not the unit itself", function()
    local field = new_mover(5, { footprint = { S(1, 0) } }):field(S(3, 0))
    assert.equal(S(1, 0), field:next(S(0, 0), { S(0, 0), S(1, 0) }))
    assert.is_nil(field:next(S(0, 0), { S(2, 0) }))
  end)
end)

describe("a search over frames", function()
  it("does a bounded share each time, beside other searches and queries", function()
    local mover = new_mover(20)
    local one, other = mover:search(S(0, 0), S(19, 0)), mover:search(S(0, 5), S(0, 9))
    for _ = 1, 19 do
      assert.same({ nil, "pending" }, { one:advance(1) })
      other:advance(1)
      mover:field(S(3, 3))
    end
    assert.equal(19, one:advance(1).cost)
    assert.equal(4, other:advance(1).cost)
  end)

  it("answers for the map as it is at the end", function()
    local mover, map = new_mover(5)
    local search = mover:search(S(0, 0), S(4, 0), { extra_cost = map:layer("crowd") })
    search:advance(3)
    map:set_terrain(S(1, 0), "wall")
    collectgarbage()
    assert.equal(6, search:advance(100).cost)
    map:layer("crowd"):set(S(4, 0), 2)
    assert.equal(8, search:advance(100).cost)
  end)

  it("starts over when a new terrain parts its mover from one that it was like", function()
    local map = wf.map { grid = "square", width = 20, height = 3, fill = "plain" }
    local function mover_paying(for_lava)
      return map:mover {
        cost = function(terrain)
          return terrain == "plain" and 1 or for_lava
        end,
      }
    end
    local imp, knight = mover_paying(1), mover_paying(false)
    local search = knight:search(S(0, 1), S(19, 1))
    search:advance(10)
    map:set_terrain(S(3, 1), "lava")
    assert.equal(19, imp:path(S(0, 1), S(19, 1)).cost)
    assert.equal(21, search:advance(100).cost)
  end)
end)

describe("scratch", function()
  local function taken_by(action)
    collectgarbage()
    collectgarbage()
    local before = held()
    local kept = action()
    collectgarbage()
    collectgarbage()
    return held() - before, kept
  end

  it("stays small for small queries on a large map", function()
    local mover, map = new_mover(2048, { zoc = "stop", diagonal = 1 })
    local from, wall = S(1000, 1000), S(1004, 1000)
    map:set_terrain(wall, "wall")
    local taken = taken_by(function()
      mover:reach(from, 5, { enemies = S(3, 3) })
      mover:field(from, { limit = 5 })
      local search = mover:search(from, wall, { partial = true, per_turn = 2 })
      assert.equal(3, search:advance(100).cost)
      return search
    end)
    assert.is_true(taken < 200e3, taken)
  end)

  it("is given back after large queries, but for the graph and one array of costs", function()
    local mover = new_mover(400)
    local taken = taken_by(function()
      mover:flee(S(0, 0))
      mover:reach(S(0, 0), math.huge)
      mover:path(S(0, 0), S(399, 399), { per_turn = 5 })
    end)
    assert.is_true(taken < (10 + 8 + 3) * 400 * 400, taken)
  end)
end)
