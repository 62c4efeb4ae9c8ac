-- Units with a facing.
local agreement = require("spec.support.agreement")
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square
local EAST, SOUTH, WEST, NORTH = S(1, 0), S(0, 1), S(-1, 0), S(0, -1)

local function open(side, grid)
  return wf.map { grid = grid or "square", width = side, height = side, fill = "plain" }
end

local function tank(pivot, map)
  return (map or open(5)):mover { default = 1, zoc = "stop", pivot = pivot }
end

describe("pivoting agrees with the naive search", function()
  it("alone", function()
    agreement.each_scene(1, 15, { plain = true, pivot = 1 }, agreement.all)
  end)

  it("mixed with every other rule", function()
    agreement.each_scene(101, 150, { pivot = 1, most = 5 }, agreement.all)
  end)

  it("with landmarks", function()
    local options = { pivot = 1, least = 18, most = 18 }
    assert.is_true(agreement.count_with_landmarks(301, 301, options) >= 1)
  end)
end)

describe("a unit that pivots on hexes", function()
  -- The costs of the neighbors, clockwise from ahead; the hexes and facings that 3 points reach.
  local function survey(pivot)
    local map, facings = open(11, "hex"), wf.hex(0, 0):neighbors()
    local mover, from, options = tank(pivot, map), map:cell(5, 5), { facing = facings[1] }
    local reach, costs, poses = mover:reach(from, 3, options), {}, 0
    for i, facing in ipairs(facings) do
      costs[i] = mover:path(from, from + facing, options).cost
      for cell in reach:each() do
        poses = poses + (reach:cost(cell, facing) and 1 or 0)
      end
    end
    return { costs, #reach, poses }
  end

  it("pays for each sixth of a turn", function()
    assert.same({ { 1, 2, 3, 4, 3, 2 }, 12, 27 }, survey { cost = 1 })
  end)

  it("steps backward with `back`", function()
    assert.same({ { 1, 2, 2, 1, 2, 2 }, 19, 52 }, survey { cost = 1, back = 1 })
  end)
end)

describe("a path with facings", function()
  it("lists a cell once however the unit turns there, with the turn of its entry", function()
    local path = tank({}):path(S(0, 0), S(1, 1), { facing = EAST, arrive = WEST, per_turn = 2 })
    local entries = {}
    for i, cell, turn, left in path:each() do
      entries[i] = { cell, path:facing(i), turn, left }
    end
    assert.same(
      { { S(0, 0), EAST, 1, 2 }, { S(1, 0), EAST, 1, 1 }, { S(1, 1), SOUTH, 2, 0 } },
      entries
    )
    assert.same({ WEST, 4 }, { path:facing(), path.cost })
  end)

  it("may only turn", function()
    local path = tank({ cost = 0.5 }):path(S(2, 2), S(2, 2), { facing = EAST, arrive = WEST })
    assert.same({ 1, 1, EAST, WEST }, { #path, path.cost, path:facing(1), path:facing() })
  end)

  it("drives a loop to turn round if it cannot in place", function()
    local path =
      tank({ in_place = false }):path(S(2, 2), S(2, 2), { facing = EAST, arrive = NORTH })
    assert.same({ S(2, 2), S(3, 2), S(3, 3), S(2, 3), S(2, 2) }, path:cells())
    assert.equal(7, path.cost)
  end)

  it("enters no zone or trap by turning", function()
    local options = { facing = EAST, enemies = S(3, 2), extra_cost = { [S(2, 2)] = 5 } }
    assert.equal(2, tank({}):reach(S(2, 2), 4, options):left(S(2, 2), WEST))
  end)

  it("crosses into a rule script and back, as a reach does", function()
    local plan = scripts.func [[
      local map, reach = ...
      local S = wf.square
      local mover = map:mover { default = 1, pivot = { back = 2 } }
      local path = mover:path(S(1, 0), S(0, 0), { facing = S(1, 0) })
      return path, reach:path(S(0, 0), S(0, 1)):facing(), reach]]
    local path, facing, reach = plan(open(5), tank({}):reach(S(0, 0), 3, { facing = EAST }))
    assert.same({ 2, EAST, SOUTH }, { path.cost, path:facing(), facing })
    assert.equal(2, reach:cost(S(0, 0), WEST))
  end)
end)

describe("a drawn route", function()
  local route = { S(1, 1), S(2, 1), S(2, 2), S(2, 1) }

  it("is explained with its cheapest turning", function()
    local texts = {}
    for i, step in ipairs(tank({ back = 2 }):explain(route, { facing = EAST })) do
      texts[i] = step.text
    end
    assert.same(
      { "costs 1 (default)", "costs 2 (default, pivot.cost)", "costs 2 (default, pivot.back)" },
      texts
    )
  end)

  it("is followed as far as it can be, and says why no farther", function()
    local function follow(pivot, budget, options)
      options = options or {}
      options.facing = EAST
      local path, why = tank(pivot):follow(route, budget, options)
      return { #path, path.cost, path:facing(), why }
    end
    assert.same({ 4, 6, NORTH }, follow({}, 6))
    assert.same({ 2, 1, EAST, "budget" }, follow({}, 2))
    assert.same({ 2, 1, EAST, "stopped" }, follow({}, 6, { drain_on = S(2, 1) }))
    assert.same({ 3, 3, SOUTH, "blocked" }, follow({ in_place = false }, 9))
  end)
end)

describe("misuse of pivot", function()
  it("names the keys of the rules", function()
    local map = open(2)
    check.fails("pivot: expected", tank, true)
    check.fails("pivot.cost", tank, { cost = -1 })
    check.fails("pivot.back", tank, { back = 0.5 })
    check.fails("pivot.in_place", tank, { in_place = 0 })
    check.fails("pivot.speed", tank, { speed = 1 })
    for key, value in pairs { walk = false, leaps = { { by = S(2, 0) } } } do
      local rules = { default = 1, pivot = {}, [key] = value }
      check.fails(key, map.mover, map, rules)
      check.fails("pivot", map.mover, map, rules)
    end
  end)

  it("names a facing that is missing, wrong or not wanted", function()
    local map, a, b = open(5), S(0, 0), S(1, 0)
    local pivoting, plain = tank({}, map), tank(nil, map)
    local cases = { { pivoting }, { pivoting, S(1, 1) }, { pivoting, 1 }, { plain, EAST } }
    for _, case in ipairs(cases) do
      local mover, options = case[1], { facing = case[2] }
      check.fails("facing", mover.reach, mover, a, 1, options)
      check.fails("facing", mover.path, mover, a, b, options)
      check.fails("facing", mover.search, mover, a, b, options)
      check.fails("facing", mover.follow, mover, { a, b }, 1, options)
      check.fails("facing", mover.explain, mover, { a, b }, options)
      check.fails(
        "facing",
        map.danger,
        map,
        { { mover = mover, from = a, budget = 1, facing = case[2] } }
      )
    end
    check.fails("arrive", plain.path, plain, a, b, { arrive = EAST })
    check.fails("arrive", pivoting.path, pivoting, a, b, { facing = EAST, arrive = S(2, 0) })
  end)

  it("is any field, crowd or smoothing", function()
    local mover = tank {}
    check.fails("pivot", mover.field, mover, S(0, 0))
    check.fails("pivot", mover.field, mover, S(0, 0), { live = true })
    check.fails("pivot", mover.flee, mover, S(0, 0))
    check.fails("pivot", mover.crowd, mover)
    check.fails("pivot", mover.smooth, mover, { S(0, 0), S(1, 0) })
  end)
end)
