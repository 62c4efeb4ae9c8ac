local check = require("spec.support.check")
local wf = require("wayfare")

local S = wf.square

describe("the results of queries", function()
  local map = wf.map { grid = "square", width = 9, height = 9, fill = "plain", wrap = "x" }
  local mover, middle = map:mover { default = 1 }, S(4, 4)
  local reach, path = mover:reach(middle, 0), mover:path(S(0, 0), S(2, 0))

  local function danger(range)
    return map:danger { { mover = mover, from = middle, budget = 0, range = range } }
  end

  local function index(result, key)
    return result[key]
  end

  it("take a lone range for 1 to that, or ask for both ends", function()
    local region = map:region(middle)
    assert.equal(region:spread(1, 2), reach:attack(2))
    assert.equal(region:spread(1, 2), danger(2):region())
    assert.equal(region:spread(1, 2, "chebyshev"), reach:attack(2, nil, "chebyshev"))
    assert.equal(region:spread(2, 2), reach:attack(2, 2))
    check.fails("range: expected a number that is 1 or more", reach.attack, reach, 0)
    check.fails("max: spread needs both min and max", region.spread, region, 2)
  end)

  it("include paths in having `has`", function()
    for cell in map:find():each() do
      assert.equal(cell.y == 0 and cell.x <= 2, path:has(cell))
    end
    assert.same({ true, false }, { path:has(S(10, 0)), path:has(S(0, -1)) })
    check.fails("cell: expected", path.has, path, wf.hex(0, 0))
  end)

  it("keep the stops of a reach, for drawing without garbage", function()
    assert.is_true(rawequal(reach:stops(), reach:stops()))
    assert.same({ middle }, reach:stops():cells())
  end)

  it("refuse to be indexed like tables", function()
    local advice = ": use :each(), :cells() or :has(cell)"
    local sets =
      { Reach = reach, Field = mover:field(middle), Danger = danger(1), Region = map:find() }
    for name, set in pairs(sets) do
      check.fails("cannot index a " .. name .. " with 1" .. advice, index, set, 1)
      check.fails("cannot index a " .. name .. " with square(4, 4)" .. advice, index, set, middle)
      assert.is_nil(set.other)
    end
    check.fails("cannot index a Path with square(4, 4)" .. advice, index, path, middle)
    assert.is_nil(path[4])
  end)
end)
