-- Walls, lists of edges and layer values. agreement_spec.lua mixes them with the other rules.
local check = require("spec.support.check")
local wf = require("wayfare")

local internal = require("wayfare.core").internal
local S = wf.square

local function open(width, height)
  return wf.map { grid = "square", width = width, height = height, fill = "plain" }
end

describe("a wall", function()
  it("bars a diagonal past its end only with corners = never", function()
    local map = open(2, 2)
    local function cost(corners)
      local mover =
        map:mover { default = 1, diagonal = 1.5, corners = corners, walls = { "wall", "door" } }
      local path = mover:path(S(0, 0), S(1, 1))
      return path and path.cost or mover:explain({ S(0, 0), S(1, 1) })[1].text
    end
    map:set_edge("wall", S(1, 0), S(1, 1), true)
    assert.same({ 2, 1.5, 1.5 }, { cost("never"), cost("one"), cost("always") })
    map:set_edge("door", S(0, 0), S(0, 1), true)
    assert.equal("forbidden (walls)", cost("always"))
  end)

  it("stops smoothing and danger", function()
    local map = open(4, 2)
    map:set_edge("wall", S(1, 0), S(2, 0), true)
    local mover = map:mover { default = 1, walls = "wall" }
    assert.is_true(#mover:smooth(mover:path(S(0, 0), S(3, 0))) > 2)
    local danger = map:danger { { mover = mover, from = S(1, 0), budget = 1 } }
    assert.equal(0, danger:count(S(3, 0)))
  end)

  it("keeps a zone out, also when it is built while a search waits", function()
    local map = wf.map { grid = "square", rows = { ".....", "#####" } }
    local mover = map:mover { cost = { ["."] = 1, ["#"] = false }, walls = "wall", zoc = "stop" }
    local search = mover:search(S(0, 0), S(4, 0), { enemies = S(2, 1), per_turn = 9 })
    assert.equal(2, search:advance(100).turns)
    map:set_edge("wall", S(2, 0), S(2, 1), true)
    assert.equal(1, search:advance(100).turns)
  end)

  it("turns jump points off only while it stands", function()
    local map = open(60, 60)
    local mover = map:mover { default = 1, diagonal = "octile", walls = "wall" }
    for _, present in ipairs { false, true, false } do
      map:set_edge("wall", S(30, 30), S(31, 30), present)
      mover:prepare()
      assert.equal(not present, internal.counters(mover).jump_points)
      assert.equal(present, mover:path(S(0, 30), S(59, 30)).cost > 59)
    end
  end)

  it("cannot also be crossed by a rule", function()
    local map, rules =
      open(2, 2), { default = 1, walls = "door", steps = { { edge = "door", add = 1 } } }
    check.fails('steps[1].edge: "door" is also in `walls`', map.mover, map, rules)
  end)
end)

describe("movers", function()
  it("share no graph if their walls, edges or layer values differ", function()
    local map, movers = open(2, 2), {}
    for i, rules in ipairs {
      { walls = "a" },
      { walls = { "a", "b" } },
      { walls = "a", steps = { { edge = "b", forbid = true } } },
      { walls = "a", steps = { { edge = { "b", "a" }, forbid = true } } },
      { walls = { "a", "b" }, steps = { { edge = "a", forbid = true } } },
      { walls = { "a", "b" }, steps = { { edge = "b", forbid = true } } },
      { steps = { { to = { layer = "a" } } } },
      { steps = { { to = { layer = "a", is = {} } } } },
      { steps = { { to = { layer = "a", is = 1 } } } },
      { steps = { { to = { layer = "a", is = 2 } } } },
      { steps = { { to = { layer = "a", min = 1 } } } },
      { steps = { { to = { layer = "a", min = 2 } } } },
      { steps = { { to = { layer = "a", min = 2, max = 3 } } } },
    } do
      rules.default = 1
      movers[i] = map:mover(rules)
      assert.equal(1, internal.counters(movers[i]).movers, i)
      assert.equal(2, internal.counters(map:mover(rules)).movers, i)
    end
    assert.equal(13, #movers)
  end)
end)
