-- Cases with known answers, many of them faults of other libraries.
local wf = require("wayfare")

local S, H = wf.square, wf.hex
local COST = { ["."] = 1, ["3"] = 3, X = 10, ["#"] = false }

local function squares(...)
  return wf.map { grid = "square", rows = { ... } }
end

local function open(options)
  options.fill = "."
  return wf.map(options):mover { cost = COST }
end

describe("movement", function()
  it("reaches 61 cells with 5 points from the middle, and 21 from a corner", function()
    local mover = open { grid = "square", width = 20, height = 20 }
    assert.equal(61, #mover:reach(S(10, 10), 5))
    assert.equal(21, #mover:reach(S(0, 0), 5))
  end)

  it("finds routes that go out and come back", function()
    local mover = open { grid = "hex", width = 11, height = 11, origin = { -5, -5 } }
    for _, wall in ipairs { H(1, 0), H(1, -1), H(0, 1) } do
      mover.map:set_terrain(wall, "#")
    end
    assert.equal(5, mover:reach(H(0, 0), 5):cost(H(2, 0)))
    assert.is_nil(mover:reach(H(0, 0), 4):cost(H(2, 0)))
  end)

  it("does not slip through a corner where forbidden edges of two names meet", function()
    local map = squares("..", "..")
    map:set_edge("wall", S(0, 0), S(1, 0), true)
    map:set_edge("door", S(0, 1), S(1, 1), true)
    local steps =
      { { edge = "open" }, { edge = "wall", forbid = true }, { edge = "door", forbid = true } }
    local mover = map:mover { cost = COST, diagonal = 1.5, steps = steps }
    assert.is_nil(mover:path(S(0, 0), S(1, 1)))
    assert.equal("steps[3]", mover:explain({ S(0, 0), S(1, 1) })[1].forbidden_by)
    map:set_edge("open", S(0, 1), S(1, 1), true)
    assert.equal(1.5, mover:path(S(0, 0), S(1, 1)).cost)
  end)

  it("keeps a large unit from standing astride a forbidden edge", function()
    local map = wf.map { grid = "square", width = 6, height = 6, fill = "." }
    for y = 0, 5 do
      map:set_edge("wall", S(2, y), S(3, y), y ~= 2)
    end
    map:link("jump", S(0, 0), S(2, 0), 1)
    local giant = map:mover {
      cost = COST,
      diagonal = 1.5,
      steps = { { edge = "wall", forbid = true } },
      links = { "jump" },
      footprint = { S(1, 0), S(0, 1), S(1, 1) },
    }
    assert.is_nil(giant:path(S(0, 0), S(4, 4)))
    assert.equal(10, #giant:reach(S(0, 0), 20))
    map:set_edge("wall", S(2, 3), S(3, 3), false)
    assert.equal(6, giant:path(S(0, 0), S(4, 4)).cost)
  end)

  it("takes the cheaper of two routes in turns that arrive together", function()
    local map = squares("....", ".22.", "..23")
    local mover = map:mover { cost = { ["."] = 1, ["2"] = 2, ["3"] = 3 }, shortfall = "any_left" }
    local path = mover:path(S(0, 0), S(3, 2), { per_turn = 3 })
    assert.same({ 2, 7 }, { path.turns, path.cost })
  end)

  it("refuses one move of more than 20 billion points, but not such a path", function()
    local mover = wf.map({ grid = "square", width = 2.1e6, height = 1, fill = "." })
      :mover { default = 1e4 }
    local ok, message = pcall(mover.reach, mover, S(0, 0), math.huge)
    assert.is_truthy(not ok and message:find("the limit is about 2e10 points", 1, true))
    assert.equal(2e10, mover:path(S(0, 0), S(2e6, 0)).cost)
  end)

  it("goes on from a wall that only a step from a hole leads onto", function()
    local map = squares(".#..")
    map:layer("ramp"):set(S(0, 0), 1)
    map:set_terrain(S(0, 0), false)
    local mover = map:mover { cost = COST, steps = { { from = { layer = "ramp" }, cost = 2 } } }
    assert.equal(4, mover:path(S(0, 0), S(3, 0)).cost)
    assert.equal(4, mover:path(S(0, 0), S(3, 0), { per_turn = 3 }).cost)
    assert.equal(4, mover:reach(S(0, 0), 4):cost(S(3, 0)))
  end)

  it("searches hexes as hexes", function()
    local mover = open { grid = "hex", offset = "odd-r", width = 3, height = 3 }
    assert.equal(2, mover:path(mover.map:cell(0, 0), mover.map:cell(1, 1)).cost)
  end)

  it("cuts no corner unless asked", function()
    local map = squares(".#", "..")
    assert.equal(2, map:mover({ cost = COST, diagonal = 1 }):path(S(0, 0), S(1, 1)).cost)
    local cutter = map:mover { cost = COST, diagonal = 1, corners = "one" }
    assert.equal(1, cutter:path(S(0, 0), S(1, 1)).cost)
  end)

  it("takes units for no corners", function()
    local mover = squares("..", ".."):mover { cost = COST, diagonal = 1 }
    assert.equal(1, mover:path(S(0, 0), S(1, 1), { enemies = { S(1, 0), S(0, 1) } }).cost)
  end)

  it("minds weights", function()
    local path = squares(".X.", "..."):mover({ cost = COST }):path(S(0, 0), S(2, 0))
    assert.same({ S(0, 0), S(0, 1), S(1, 1), S(2, 1), S(2, 0) }, path:cells())
    assert.equal(4, path.cost)
  end)

  it("pays for slopes only on the way up, in fields too", function()
    local map = squares("..")
    map:layer("height"):set(S(1, 0), 2)
    local mover = map:mover { cost = COST, climb = { layer = "height", cost = 1 } }
    assert.equal(3, mover:path(S(0, 0), S(1, 0)).cost)
    assert.equal(1, mover:path(S(1, 0), S(0, 0)).cost)
    assert.equal(3, mover:field(S(1, 0)):cost(S(0, 0)))
  end)

  it("compares fractional heights without floating-point slips", function()
    local map = squares("..")
    map:layer("height"):set(S(0, 0), 0.1)
    map:layer("height"):set(S(1, 0), 0.4)
    local mover = map:mover { cost = COST, climb = { layer = "height", up = 0.3 } }
    assert.is_truthy(mover:path(S(0, 0), S(1, 0)))
  end)

  it("crosses an ally but does not stop there", function()
    local mover = squares("...."):mover { cost = COST }
    assert.same({ S(0, 0), S(2, 0) }, mover:reach(S(0, 0), 2, { allies = S(1, 0) }):stops():cells())
    assert.same({ nil, "unreachable" }, { mover:path(S(0, 0), S(1, 0), { allies = S(1, 0) }) })
  end)

  it("loses the points left at the end of a turn", function()
    local function turns(row)
      local path =
        squares(row):mover({ cost = COST }):path(S(0, 0), S(#row - 1, 0), { per_turn = 5 })
      return path.turns
    end
    assert.equal(4, turns("." .. ("."):rep(20)))
    assert.equal(5, turns(".33333"))
  end)

  it("waits a turn where arriving early would end the turn on an ally", function()
    local mover = squares("......"):mover { cost = COST }
    local options = { per_turn = 3, left = 2, allies = { S(2, 0), S(3, 0) } }
    local turns = {}
    for i, _, turn in mover:path(S(0, 0), S(4, 0), options):each() do
      turns[i] = turn
    end
    assert.same({ 1, 1, 2, 2, 2 }, turns)
  end)

  it("crosses the seam", function()
    local mover = open { grid = "square", width = 50, height = 3, wrap = "x" }
    assert.same({ S(49, 0), S(0, 0) }, mover:path(S(49, 0), S(0, 0)):cells())
    assert.same({ S(49, 0), S(0, 0) }, mover:path(S(-1, 0), S(100, 0)):cells())
    assert.equal(1, mover:reach(S(49, 0), 1):cost(S(50, 0)))
  end)

  it("breaks a tie the same way whatever ran before", function()
    local mover = open { grid = "square", width = 2, height = 2 }
    for _ = 1, 3 do
      assert.same({ S(0, 0), S(0, 1), S(1, 1) }, mover:path(S(0, 0), S(1, 1)):cells())
      mover:field(S(1, 0))
      mover:prepare()
    end
  end)

  it("makes three thirds exactly one", function()
    local mover = squares("....."):mover { default = 1 / 3 }
    assert.equal(4, #mover:reach(S(0, 0), 1))
    assert.equal("1", tostring(mover:path(S(0, 0), S(3, 0)).cost))
  end)

  it("alternates diagonals, and starts anew each turn", function()
    local map = wf.map { grid = "square", width = 7, height = 7, fill = "." }
    local mover = map:mover { cost = COST, diagonal = "alternating" }
    local reach = mover:reach(S(0, 0), 6)
    for n, cost in ipairs { 1, 3, 4, 6 } do
      assert.equal(cost, reach:cost(S(n, n)))
    end
    local path = mover:path(S(0, 0), S(6, 6), { per_turn = 4 })
    assert.same({ 2, 8 }, { path.turns, path.cost })
  end)

  it("goes on from a cell whose own best route ends the move", function()
    local map = squares("ab", "cd", "#e")
    local mover = map:mover {
      cost = { a = 1, b = 0.25, c = 0.75, d = 0.25, e = 0.25, ["#"] = false },
      diagonal = "alternating",
      steps = { { from = "b", to = "d", drain = true }, { from = "a", to = "d", forbid = true } },
    }
    local reach = mover:reach(S(0, 0), 1)
    assert.same({ S(0, 0), S(1, 0), S(1, 1) }, reach:path(S(1, 1)):cells())
    assert.same({ S(0, 0), S(0, 1), S(1, 1), S(1, 2) }, reach:path(S(1, 2)):cells())
  end)

  it("says when an end is off the map", function()
    local mover = squares(".."):mover { cost = COST }
    local off = { nil, "off map" }
    assert.same(off, { mover:path(S(0, 0), S(2, 0), { partial = true }) })
    assert.same(off, { mover:path(S(-1, 0), S(1, 0)) })
    assert.same(off, { mover:search(S(0, 0), S(2, 0)):advance(1) })
    assert.same(off, { mover:reach(S(0, 1), 3) })
    assert.same(off, { mover:follow({ S(0, 1) }, 3) })
    assert.same({ nil, "unreachable" }, { mover:path(S(0, 0), {}) })
    assert.equal(0, #mover:field(S(5, 5)))
  end)
end)
