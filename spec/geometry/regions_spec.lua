local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local text, filter, square = geometry.text, geometry.filter, wf.square

local function random_region(seed)
  local random = new_random(seed)
  local terrains = random:pick({ { "." }, { ".", ".", ".", ".", false } })
  local map = worlds.map(random, {
    terrains = terrains,
    least = 1,
    most = random:pick({ 3, 8, 8, 22 }),
    wrap = random:pick({ false, false, "x", "y", "xy" }),
  })
  local share = random:pick({ 0.02, 0.1, 0.4, 0.97 })
  local members = filter(worlds.cells(map), function()
    return random:chance(share)
  end)
  return map:region(members), map, random
end

describe("region:spread", function()
  it("is every map cell that is min to max from some member", function()
    for seed = 1, 900 do
      local region, map, random = random_region(seed)
      local metric = random:pick(geometry.GRIDS[map.grid == "hex" and 2 or 1].metrics)
      local min = random:pick({ 0, 0, 1, 1, 1.5, 2, 3, 5, 9 })
      local max = min + random:pick({ 0, 0, 0.5, 1, 2, 6, math.huge })
      local members = region:cells()
      local expected = filter(map:find():cells(), function(cell)
        for _, member in ipairs(members) do
          local distance = map:distance(member, cell, metric)
          if distance >= min and distance <= max then
            return true
          end
        end
      end)
      assert.equal(map:region(expected), region:spread(min, max, metric), "seed " .. seed)
    end
  end)

  it("is the union of its members' rings on wide, crowded maps", function()
    for seed = 1, 24 do
      local random = new_random(seed)
      local wrap = random:pick({ false, "x", "xy" })
      local map = worlds.map(random, { terrains = { "." }, least = 50, most = 70, wrap = wrap })
      local members = filter(worlds.cells(map), function()
        return random:chance(0.06)
      end)
      local radius, expected = random:int(2, 12), map:region({})
      for _, member in ipairs(members) do
        expected = expected + member:ring(radius, "euclidean")
      end
      local spread = map:region(members):spread(radius - 0.9999, radius, "euclidean")
      assert.equal(expected, spread, "seed " .. seed)
    end
  end)

  it("gives 61 cells in the open and 21 in a corner", function()
    local map = wf.map { grid = "square", width = 20, height = 20, fill = "." }
    assert.equal(61, #map:region(square(10, 10)):spread(0, 5))
    assert.equal(21, #map:region(square(0, 0)):spread(0, 5))
  end)

  it("crosses the seam", function()
    local map = wf.map { grid = "square", width = 50, height = 1, fill = ".", wrap = "x" }
    assert.equal(1, map:distance(square(49, 0), square(0, 0)))
    assert.equal("square(0, 0) square(48, 0)", text(map:region(square(49, 0)):spread(1, 1):cells()))
  end)

  it("takes any radius, on a map too large for a list", function()
    for _, offset in ipairs({ "odd-r", "odd-q" }) do
      local map = wf.map { grid = "hex", offset = offset, width = 2100, height = 2100, fill = "." }
      local middle = map:region(map:cell(1050, 1050))
      assert.equal(2100 * 2100, #middle:spread(0, math.huge))
      assert.equal(6000, #middle:spread(1000, 1000))
      assert.equal(0, #middle:spread(math.huge, math.huge))
    end
  end)

  it("names a bad argument", function()
    local region = wf.map({ grid = "hex", rows = { "." } }):find()
    check.fails("min: expected a number that is 0 or more", region.spread, region, -1, 1)
    check.fails("max: expected a number", region.spread, region, 1, "2")
    check.fails("max: expected at least min (2), got 1", region.spread, region, 2, 1)
    check.fails("metric: expected", region.spread, region, 0, 1, "octile")
  end)
end)

describe("region:outline", function()
  it("is every side with no member beyond it", function()
    for seed = 1, 300 do
      local region, map = random_region(seed)
      local expected = {}
      for inside in region:each() do
        for _, outside in ipairs(inside:neighbors()) do
          if not region:has(outside) then
            expected[#expected + 1] = text({ inside, map:wrap(outside) or outside })
          end
        end
      end
      local found = geometry.map(region:outline(), text)
      assert.equal(table.concat(expected, "\n"), table.concat(found, "\n"), "seed " .. seed)
    end
  end)

  it("is empty for a whole torus, and short for a large rectangle", function()
    local options = { grid = "square", width = 3000, height = 2000, fill = "." }
    assert.equal(10000, #wf.map(options):find():outline())
    options.wrap = "xy"
    assert.same({}, wf.map(options):find():outline())
  end)
end)

describe("map shapes", function()
  local function assert_shape(options, holds)
    for _, offset in ipairs(geometry.OFFSETS) do
      options.offset, options.fill = offset, "."
      local map = wf.map(options)
      local cells = filter(geometry.block(wf[options.grid], 7), function(cell)
        return holds(cell:unpack())
      end)
      assert.equal(geometry.set_text(cells), geometry.set_text(map:find():cells()))
      local cols, rows = {}, {}
      for _, cell in ipairs(cells) do
        local col, row = map:tile(cell)
        cols[col - map.origin[1] + 1], rows[row - map.origin[2] + 1] = true, true
      end
      assert.is_true(cols[1] and rows[1] and cols[map.width] and rows[map.height])
    end
  end

  it("hexagon is a range around hex(0, 0)", function()
    for radius = 0, 5 do
      assert_shape({ grid = "hex", shape = "hexagon", radius = radius }, function(q, r)
        return wf.hex(q, r):within(wf.hex(0, 0), radius)
      end)
    end
  end)

  for _, grid in ipairs({ "square", "hex" }) do
    it("triangle and parallelogram start at " .. grid .. "(0, 0)", function()
      for size = 1, 6 do
        assert_shape({ grid = grid, shape = "triangle", size = size }, function(x, y)
          return x >= 0 and y >= 0 and x + y < size
        end)
        local options = { grid = grid, shape = "parallelogram", width = size, height = 7 - size }
        assert_shape(options, function(x, y)
          return x >= 0 and y >= 0 and x < size and y < 7 - size
        end)
      end
    end)
  end

  it("refuse what does not fit them", function()
    local cases = {
      ["shape: expected"] = { shape = "circle" },
      ["shape: a hexagon needs the hex grid"] = { grid = "square", shape = "hexagon", radius = 1 },
      ["radius: expected a whole number"] = { shape = "hexagon" },
      ["radius: only shape"] = { radius = 3, width = 2, height = 2 },
      ["size: only shape"] = { shape = "hexagon", size = 3 },
      ["width: a triangle takes a size"] = { shape = "triangle", width = 3 },
      ["wrap: only a rectangle"] = { shape = "triangle", size = 4, wrap = "x" },
      ["origin: only a rectangle"] = { shape = "triangle", size = 4, origin = { 1, 1 } },
      ["rows: only a rectangle"] = { shape = "triangle", rows = { "." } },
      ["is too large"] = { shape = "hexagon", radius = 2 ^ 24 },
      ["needs an even height"] = { width = 4, height = 5, wrap = "y" },
    }
    for message, options in pairs(cases) do
      options.grid, options.fill = options.grid or "hex", "."
      check.fails(message, wf.map, options)
    end
  end)
end)

describe("map:edges and map:links", function()
  it("list each edge once, in tile order", function()
    for seed = 1, 60 do
      local random = new_random(seed)
      local map, expected = worlds.map(random, { terrains = { "." }, least = 1, most = 5 }), {}
      local passed = {}
      for _, a in ipairs(worlds.cells(map)) do
        passed[a] = true
        for _, b in ipairs(map:neighbors(a)) do
          if not passed[b] and random:chance(0.3) then
            map:set_edge("river", b, a, true)
            expected[#expected + 1] = text({ a, b })
          end
        end
      end
      assert.same(expected, geometry.map(map:edges().river or {}, text))
    end
  end)

  it("list links in tile order, and forget names that are gone", function()
    local map = wf.map { grid = "square", width = 40, height = 40, fill = "." }
    local a, b, c = square(0, 0), square(1, 0), square(5, 30)
    map:link("stairs", c, a, 2)
    map:link("stairs", a, c, 1.5)
    map:link("portal", a, b, 1)
    map:link("portal", a, b, false)
    map:set_edge("wall", a, b, true)
    map:set_edge("wall", a, b, false)
    local stairs = { { from = a, to = c, cost = 1.5 }, { from = c, to = a, cost = 2 } }
    assert.same({ stairs = stairs }, map:links())
    assert.same({}, map:edges())
  end)
end)
