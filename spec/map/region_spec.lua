local check = require("spec.support.check")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square = wf.square

describe("a region", function()
  local map = wf.map { grid = "square", rows = { "aab", "b a" }, wrap = "x" }
  map:set_terrain(square(1, 1), false)

  it("is made of cells in any form, less holes and what is off the map", function()
    local expected = { square(2, 0), square(0, 1) }
    local list = { square(0, 1), square(-1, 0), square(2, 0), square(1, 1), square(0, 9) }
    local keyed = { [square(0, 1)] = 1, [square(2, 0)] = {}, [square(0, 0)] = false }
    assert.same(expected, map:region(list):cells())
    assert.same(expected, map:region(keyed):cells())
    assert.same(expected, map:region(map:find("b")):cells())
    assert.equal(1, #map:region(square(0, 0)))
    assert.equal(5, #map:find())
    assert.equal(0, #map:find("lava"))
    assert.is_true(map:find("b"):has(square(5, 0)))
  end)

  it("names what is no cell", function()
    check.fails("cells[2]: expected a square, got 5", map.region, map, { square(0, 0), 5 })
    check.fails('got the key "x"', map.region, map, { x = 1, [square(0, 0)] = true })
    check.fails("cells: expected cells of the square grid", map.region, map, wf.hex(0, 0))
    check.fails("maps of different shapes", function()
      return map:find() + wf.map({ grid = "square", rows = { "a" } }):find()
    end)
  end)

  it("unites, subtracts and intersects as sets do", function()
    for seed = 1, 100 do
      local random = new_random(seed)
      local world = worlds.map(random, { terrains = { "plain" } })
      local a, b, union, difference, intersection = {}, {}, {}, {}, {}
      for _, cell in ipairs(worlds.cells(world)) do
        a[cell], b[cell] = random:chance(0.6), random:chance(seed / 100)
        union[#union + 1] = (a[cell] or b[cell]) and cell or nil
        difference[#difference + 1] = a[cell] and not b[cell] and cell or nil
        intersection[#intersection + 1] = a[cell] and b[cell] and cell or nil
      end
      assert.same(union, (world:region(a) + world:region(b)):cells())
      assert.same(difference, (a - world:region(b)):cells())
      assert.is_true(world:region(intersection) == world:region(a) * b)
      assert.equal(#intersection, #(world:region(a) * b))
    end
  end)

  it("is walked in order, with no garbage", function()
    local region, cells = map:find(), {}
    for cell in region:each() do
      cells[#cells + 1] = cell
    end
    assert.same(region:cells(), cells)
    cells = 0
    local function walk()
      for _ in region:each() do
        cells = cells + 1
      end
    end
    assert.equal(0, check.garbage(walk))
  end)
end)
