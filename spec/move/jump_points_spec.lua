local wf = require("wayfare")

local counters = require("wayfare.core").internal.counters

describe("A path by jump points", function()
  it("is A*'s along diagonals longer than a jump, between rows of pillars", function()
    local S, side = wf.square, 300
    local map = wf.map { grid = "square", width = side, height = side, fill = "." }
    for n = 0, side - 21 do
      map:set_terrain(S(n + 20, n), n % 2 == 0 and "#" or ".")
      map:set_terrain(S(n, n + 20), n % 2 == 0 and "#" or ".")
    end
    local mover = map:mover { cost = { ["."] = 1, ["#"] = false }, diagonal = "octile" }
    mover:prepare()
    assert.is_true(counters(mover).jump_points)
    for n = 60, side - 30 do
      local ends = { S(0, 0), S(n + n % 7 * 3, n) }
      local from, to = ends[1 + n % 2], ends[2 - n % 2]
      assert.same(mover:search(from, to):advance(math.huge):cells(), mover:path(from, to):cells())
    end
  end)

  it("goes on from a seam only in the directions that it came by", function()
    local S = wf.square
    local map = wf.map { grid = "square", width = 128, height = 128, fill = ".", wrap = "xy" }
    local mover = map:mover { cost = { ["."] = 1 }, diagonal = "octile" }
    mover:prepare()
    assert.equal(41, #mover:path(S(108, 118), S(20, 10)))
    assert.is_true(counters(mover).expanded < 200)
  end)
end)
