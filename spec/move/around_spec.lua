-- zoc_cost, no_stop, no_zoc and solid. agreement_spec.lua mixes them with the other rules.
local check = require("spec.support.check")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local internal = require("wayfare.core").internal
local S = wf.square
local COST = { ["."] = 1, ["~"] = 1, ["#"] = false }

local function squares(...)
  return wf.map { grid = "square", rows = { ... } }
end

local function prepared_octile(rules)
  local map = wf.map { grid = "square", width = 80, height = 80, fill = "." }
  map:set_terrain(S(79, 79), "~")
  rules.cost, rules.diagonal = COST, "octile"
  local mover = map:mover(rules)
  mover:prepare()
  assert.is_true(internal.counters(mover).jump_points)
  return mover
end

describe("zoc_cost", function()
  local map = squares("...", "...")

  it("is added last, and not where no_zoc lifts the zone", function()
    local mover, route =
      map:mover { cost = COST, diagonal = 1.5, zoc_cost = 2 }, { S(0, 1), S(1, 0) }
    local around = { enemies = S(2, 0), extra_cost = { [S(1, 0)] = 1 } }
    local text = 'costs 4.5 (cost["."], diagonal, extra_cost, zoc_cost)'
    assert.equal(text, mover:explain(route, around)[1].text)
    around.no_zoc = S(1, 0)
    assert.equal(2.5, mover:explain(route, around)[1].cost)
  end)

  it("is named when it makes a step too dear", function()
    local mover = map:mover { cost = COST, zoc_cost = 10000 }
    check.fails("zoc_cost: the step", mover.path, mover, S(0, 0), S(1, 0), { enemies = S(2, 0) })
  end)

  it("is paid by a mover that has jump points", function()
    local path = prepared_octile({ zoc_cost = 5 }):path(S(0, 0), S(70, 0), { enemies = S(71, 0) })
    assert.equal(75, path.cost)
  end)
end)

describe("no_stop", function()
  it("lets a unit cross what one turn can, and leave where it starts", function()
    local mover = squares("..~~.~~~."):mover { cost = COST, no_stop = "~" }
    assert.equal(2, mover:path(S(0, 0), S(4, 0), { per_turn = 3 }).turns)
    assert.is_nil(mover:path(S(0, 0), S(8, 0), { per_turn = 3 }))
    assert.equal(2, mover:path(S(5, 0), S(8, 0), { per_turn = 3, left = 0 }).turns)
    assert.same({ S(0, 0), S(1, 0) }, mover:reach(S(0, 0), 3):stops():cells())
    assert.equal(
      0,
      mover.map:danger({ { mover = mover, from = S(0, 0), budget = 3 } }):count(S(3, 0))
    )
    assert.is_nil(mover:field(S(6, 0), { near = 1 }):cost(S(0, 0)))
  end)

  it("holds near a field's goal for terrains that are new to the map", function()
    local map = wf.map { grid = "square", width = 9, height = 1, fill = "." }
    local mover = map:mover { default = 1, no_stop = "~" }
    for n = 1, 40 do
      local terrain = n % 2 == 0 and "~" or "floor " .. n
      map:set_terrain(S(7, 0), terrain)
      assert.equal(terrain == "~" and 8 or 7, mover:field(S(8, 0), { near = 1 }):cost(S(0, 0)))
    end
  end)

  it("holds for a mover that has jump points, and for a search through edits", function()
    local mover = prepared_octile { no_stop = "~" }
    assert.is_nil(mover:path(S(0, 0), S(79, 79)))
    local search = mover:search(S(0, 0), S(9, 0))
    assert.equal(9, search:advance(1000).cost)
    mover.map:set_terrain(S(9, 0), "~")
    assert.is_nil(search:advance(math.huge))
  end)
end)

describe("solid", function()
  it("closes corners, as blocked does not", function()
    local mover = squares(".#", ".."):mover { cost = COST, diagonal = "octile", corners = "one" }
    assert.equal(2, #mover:path(S(0, 0), S(1, 1), { blocked = S(0, 1) }))
    assert.is_nil(mover:path(S(0, 0), S(1, 1), { solid = S(0, 1) }))
    local steps = mover:explain({ S(0, 0), S(1, 1), S(0, 1) }, { solid = S(0, 1) })
    assert.same({ "corners", "solid" }, { steps[1].forbidden_by, steps[2].forbidden_by })
  end)

  it("gives the answers of a map on which those cells were built", function()
    for seed = 1, 30 do
      local random = new_random(seed)
      local terrains = { ".", ".", ".", ".", ".", ".", ".", ".", ".", "#" }
      local map = worlds.map(random, { terrains = terrains, least = 30, most = 50 })
      local cells, built, solid = worlds.cells(map), map:copy(), {}
      for i = 1, 120 do
        solid[i] = random:pick(cells)
        built:set_terrain(solid[i], "#")
      end
      local rules = { cost = COST, diagonal = map.grid == "square" and "octile" }
      rules.corners = random:pick { "never", "one", "always" }
      rules.footprint = seed % 5 == 0 and { (cells[1] - cells[1]):neighbor(1) } or nil
      local ours, theirs = map:mover(rules), built:mover(rules)
      ours:prepare()
      local function answers(mover, options)
        local picks, all = new_random(seed), {}
        local field = mover:field({ solid[1], picks:pick(cells), picks:pick(cells) }, options)
        for i = 1, 8 do
          local from = i == 1 and solid[2] or picks:pick(cells)
          local path, down = mover:path(from, picks:pick(cells), options), field:path(from)
          all[i] = { #field, #mover:reach(from, 9, options), down and down:cells() or false }
          all[i].path = path and { path:cells(), mover:smooth(path, options) }
        end
        return all
      end
      assert.same(answers(theirs), answers(ours, { solid = solid }), seed)
    end
  end)
end)
