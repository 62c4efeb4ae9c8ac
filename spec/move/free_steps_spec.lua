-- Steps that cost 0.
local agreement = require("spec.support.agreement")
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square
local RAIL = { cost = { r = 0 }, default = 1 }

local function map_of(...)
  return wf.map { grid = "square", rows = { ... } }
end

describe("free steps agree with the naive search", function()
  it("alone", function()
    agreement.each_scene(1, 15, { plain = true, free = 1, most = 8 }, agreement.all)
  end)

  it("mixed with every other rule", function()
    agreement.each_scene(101, 140, { free = 1, leaps = 0.2, pivot = 0.15 }, agreement.all)
  end)

  it("with landmarks", function()
    local options = { free = 1, least = 18, most = 20 }
    assert.is_true(agreement.count_with_landmarks(301, 302, options) >= 1)
  end)
end)

describe("a free step", function()
  it("leads a prepared mover across a map where every step is free", function()
    local map = wf.map { grid = "square", width = 17, height = 17, fill = "r" }
    map:set_terrain(S(8, 8), "#")
    local mover = map:mover { cost = { r = 0, ["#"] = false, forest = 2 } }
    mover:prepare()
    for _, options in ipairs { { per_turn = 2 }, {} } do
      assert.equal("Path(17 cells, cost 0)", tostring(mover:path(S(16, 5), S(2, 7), options)))
    end
  end)

  it("takes a train to the end of its line in one turn", function()
    local path = map_of("rrrrrrrrrr."):mover(RAIL):path(S(0, 0), S(10, 0), { per_turn = 1 })
    assert.same({ 1, 1 }, { path.turns, path.cost })
  end)

  it("needs some points left", function()
    local mover = map_of("..rr"):mover(RAIL)
    assert.same({ 2, 4 }, { #mover:reach(S(0, 0), 1), #mover:reach(S(0, 0), 1.001) })
    assert.equal(2, mover:path(S(0, 0), S(3, 0), { per_turn = 1 }).turns)
    assert.equal("budget", select(2, mover:follow({ S(1, 0), S(2, 0) }, 0)))
  end)

  it("is taken as seldom as the cost allows", function()
    local mover = map_of("rrrr", "rrrr", "rrrr"):mover(RAIL)
    local from, to = S(0, 1), S(3, 1)
    for _, path in ipairs {
      mover:path(from, to),
      mover:path(from, to, { per_turn = 1 }),
      mover:reach(from, 1):path(to),
      mover:field(to):path(from),
      mover:field(to, { live = true }):path(from),
    } do
      assert.same({ 0, from:line(to) }, { path.cost, path:cells() })
    end
  end)

  it("may come from any source of costs", function()
    local map = map_of("..")
    map:link("gate", S(0, 0), S(1, 0), 0)
    local function zero()
      return 0
    end
    for i, rules in ipairs {
      { default = 0 },
      { cost = zero },
      { default = 1, steps = { { cost = 0 } } },
      { default = 1, steps = { { add = -1 } } },
      { default = 1, links = { "gate" } },
      { default = 1, leaps = { { by = S(1, 0), cost = 0 } } },
      { default = 1, step = zero },
    } do
      assert.equal(0, map:mover(rules):path(S(0, 0), S(1, 0)).cost, i)
    end
    assert.equal("costs 0 (cost.r)", map_of("rr"):mover(RAIL):explain({ S(0, 0), S(1, 0) })[1].text)
    check.fails("default", map.mover, map, { default = 0.0005 })
    check.fails("default", map.mover, map, { default = -1 })
  end)

  it("is found when an edit brings the first, also by a waiting search and a live field", function()
    local map = map_of(("."):rep(40), ("."):rep(40))
    local mover = map:mover { cost = { r = 0 }, default = 1, links = { "gate" } }
    local gated = map:mover { default = 1, links = { "gate" } }
    local from, to = S(0, 0), S(39, 0)
    mover:prepare()
    gated:prepare()
    local search, flow = gated:search(from, to), gated:field(to, { live = true })
    search:advance(5)
    map:fill(S(0, 1):line(S(39, 1)), "r")
    assert.equal(1, mover:path(from, to).cost)
    map:link("gate", S(1, 0), S(38, 0), 0)
    assert.same(
      { 2, 2, 2 },
      { gated:path(from, to).cost, search:advance(1000).cost, flow:cost(from) }
    )
  end)

  it("takes a march no time, and is smoothed", function()
    local mover = map_of("r.rr.", "rrrrr"):mover(RAIL)
    local march = wf.march { path = mover:follow(S(0, 0):line(S(4, 0)), 9), speed = 1, depart = 0 }
    for _, each in ipairs { march, wf.march(march:dump()) } do
      assert.same({ 2, S(3, 0), S(4, 0) }, { each.duration, each:cell(1.25), each:cell(2) })
    end
    local line = mover:path(S(0, 1), S(4, 1))
    assert.equal(S(4, 1), wf.march({ path = line, speed = 1, depart = 0 }):cell(0))
    assert.same({ S(0, 1), S(4, 1) }, mover:smooth(line))
  end)

  it("is kept by a dump of the map, and works in a rule script", function()
    local map = map_of("...")
    map:link("gate", S(0, 0), S(2, 0), 0)
    local cost = scripts.func [[
      local mover = (...):mover { default = 1, links = { "gate" } }
      return mover:path(wf.square(0, 0), wf.square(2, 0)).cost]]
    assert.equal(0, cost(wf.map(map:dump())))
  end)
end)

describe("at the limits, free steps", function()
  it("count for nothing in landmarks", function()
    local mover = map_of("rrrrr"):mover(RAIL)
    mover:prepare()
    assert.equal(1, mover:path(S(0, 0), S(4, 0), { per_turn = 3 }).turns)
    assert.equal(0, mover:path(S(0, 0), S(4, 0), { limit = 0 }).cost)
  end)

  it("go with endless turns that traps cut short", function()
    local options = { per_turn = math.huge, drain_on = { S(2, 0), S(3, 0) } }
    local path = map_of(".r...."):mover(RAIL):path(S(0, 0), S(5, 0), options)
    assert.same({ 4, 3 }, { path.cost, path.turns })
  end)

  it("are refused once there are too many to count", function()
    local map = wf.map { grid = "square", width = 32768, height = 5, fill = "r" }
    map:fill(map:rectangle(0, 1, 32767, 1), "#")
    map:fill(map:rectangle(1, 3, 32767, 1), "#")
    local mover = map:mover { cost = { r = 0, ["#"] = false } }
    check.fails("65534 free steps", mover.path, mover, S(0, 0), S(0, 4))
    check.fails("65534 free steps", mover.field, mover, S(0, 0))
  end)

  it("limit a live field's start costs only while they are on the map", function()
    local map = map_of("...")
    local mover = map:mover(RAIL)
    local live = mover:field(S(0, 0), { live = true, start_cost = { [S(0, 0)] = -1e6 } })
    map:set_terrain(S(1, 0), "r")
    check.fails("too dear", live.cost, live, S(2, 0))
    map:set_terrain(S(1, 0), ".")
    assert.equal(2 - 1e6, live:cost(S(2, 0)))
  end)

  it("do not come of a cost that is only nearly 0", function()
    local map = map_of("..")
    check.fails("default: expected a cost", map.mover, map, { default = 1e-9 })
    check.fails("a diagonal step", map.mover, map, { default = 1, diagonal = 1e-9 })
  end)
end)
