-- Cases that the seeded worlds of the other specs do not come across.
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square

local function plain(width, height)
  return wf.map { grid = "square", width = width, height = height, fill = "plain" }
end

describe("a march on a path over even ground", function()
  it("takes longer over the diagonal steps", function()
    local mover = plain(40, 40):mover { default = 2, diagonal = 1.5 }
    mover:prepare()
    local march = wf.march { path = mover:path(S(0, 0), S(39, 20)), speed = 1, depart = 0 }
    local cells, times = march:timetable()
    local function half_step(i)
      return cells[i]:distance(cells[i - 1]) == 2 and 1.5 or 1
    end
    assert.same({ 40, 98 }, { #cells, march.duration })
    for i = 3, #cells do
      assert.near(half_step(i - 1) + half_step(i), times[i] - times[i - 1], 1e-9)
    end
  end)
end)

describe("a layer as extra cost", function()
  it("is refused where it is below 0", function()
    local map = plain(3, 1)
    local mover, toll = map:mover { default = 5 }, map:layer("toll")
    toll:set(S(1, 0), -1)
    local message = "extra_cost: expected 0 or more on square(1, 0), got -1"
    check.fails(message, mover.path, mover, S(0, 0), S(2, 0), { extra_cost = toll })
  end)
end)

describe("a pattern in a script", function()
  it("matches a zero byte with %z on every runtime", function()
    assert.same({ "a-b", 1 }, { scripts.func("return ('a\\0b'):gsub('%z', '-')")() })
  end)

  it("has up to 32 captures", function()
    local captures = scripts.func("return select('#', ('a'):match(('()'):rep(...)))")
    assert.equal(32, captures(32))
    check.fails("too many captures", captures, 33)
  end)
end)
