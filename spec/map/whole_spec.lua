-- Maps and regions as wholes, against the same work done cell by cell.
local check = require("spec.support.check")
local filter = require("spec.support.geometry").filter
local new_random = require("spec.support.random")
local wf = require("wayfare")
local naive_map = require("spec.support.naive_map")

local S, fails, same = wf.square, check.fails, naive_map.same

local function open(width, height)
  return wf.map { grid = "square", width = width, height = height, fill = "plain" }
end

describe("a map's tiles", function()
  it("go out and come back in, on every frame", function()
    naive_map.each_frame(function(map, _, cells)
      local tiles = map:tiles()
      local frame = { grid = map.grid, offset = map.offset, wrap = map.wraps, origin = map.origin }
      frame.tiles = tiles
      local again = wf.map(frame)
      assert(#tiles == map.height and #tiles[#tiles] == map.width)
      for _, cell in ipairs(cells) do
        local col, row = map:tile(cell)
        assert(tiles[row - map.origin[2] + 1][col - map.origin[1] + 1] == map:terrain(cell))
        assert(again:terrain(cell) == map:terrain(cell))
      end
      assert.same(map:terrains(), again:terrains())
    end)
  end)

  it("are named by a legend, or else by themselves", function()
    local function names(row, legend)
      return wf.map({ grid = "square", tiles = { row }, legend = legend }):tiles()[1]
    end
    assert.same(
      { "7", "7", "0", "-3", "70000", "x", false },
      names({ 7, 7.0, -1 / math.huge, -3, 70000, "x", false })
    )
    local legend = { [0] = "floor", [1.5] = "ramp", [300] = false, door = "wall" }
    assert.same(
      { "floor", "ramp", false, "wall", false },
      names({ 0, 1.5, 300, "door", false }, legend)
    )
    assert.same({ "a", "b" }, names({ true, false }, { [true] = "a", [false] = "b" }))
  end)

  it("are refused with the place of the fault", function()
    for message, description in pairs({
      ["tiles[2]: 1 cells, but the first row has 2"] = { tiles = { { 1, 2 }, { 1 } } },
      ["tiles[2]: 3 cells, but the first row has 2"] = { tiles = { { 1, 2 }, { 1, 2, 3 } } },
      ["tiles[1][2]: 2 is not in the legend"] = { tiles = { { 1, 2 } }, legend = { "a" } },
      ["tiles[1][1]: expected a tile, or false for a hole, got NaN"] = { tiles = { { 0 / 0 } } },
      ["tiles[1]: expected a list, got a table with a gap"] = { tiles = { { 1, nil, 1 } } },
      ["tiles[1][1]: expected a name, a whole number or false"] = { tiles = { { 0.5 } } },
      ["tiles[1]: expected a list: one row of tiles, got 1"] = { tiles = { 1, 2 } },
      ["use the key rows"] = { tiles = { "..#" } },
      ["tiles[1]: expected a list, got a table with the key 0"] = { tiles = { { [0] = 1, 1 } } },
      ["tiles: expected a list, got a table with the key 0"] = { tiles = { [0] = { 1 }, { 1 } } },
      ["legend[1]: expected a terrain's name"] = { tiles = { { 1 } }, legend = { 5 } },
      ["tiles: a map made from rows takes none"] = { tiles = { { 1 } }, rows = { "." } },
      ["fill: a map made from tiles takes none"] = { tiles = { { 1 } }, fill = "a" },
      ["width: expected 1"] = { tiles = { { 1 } }, width = 2 },
    }) do
      description.grid = "square"
      fails(message, wf.map, description)
    end
    assert.is_false(pcall(wf.map, { grid = "square", tiles = { {} } }))
  end)
end)

describe("a copy of a map", function()
  it("has all that the map has, and shares nothing, on every frame", function()
    naive_map.each_frame(function(map, random, cells)
      local a, b = random:pick(cells), random:pick(cells)
      local beside = map:neighbors(a)[1]
      map:layer("height"):set(a, 3)
      if beside then
        map:set_edge("river", a, beside, true)
        map:link("stairs", a, beside, 2)
      end
      map.objects[1], map.properties.rules = { cell = b }, { deep = { 1 } }
      local saved, copy = map:serialize(), map:copy()
      assert(copy:serialize() == saved)
      copy:fill(cells, "new")
      copy:layer("height"):add(1)
      if beside then
        copy:set_edge("river", a, beside, false)
        copy:link("stairs", a, beside, false)
      end
      copy.objects[1].cell, copy.properties.rules.deep[1] = nil, 2
      assert(map:serialize() == saved and copy:terrains().new == #cells)
    end)
  end)

  it("keeps the layout, and the cycles, metatables and functions of its tables", function()
    local layout = wf.layout { kind = "isometric", width = 8, height = 4, rise = 4 }
    local map = wf.map { grid = "square", rows = { "....", "....", "...." }, layout = layout }
    local class, deep = {}, {}
    local unit = setmetatable({ act = print }, class)
    unit.self, map.objects[1], map.properties[unit], map.properties.deep = unit, unit, true, deep
    for _ = 1, 20000 do
      deep[1] = {}
      deep = deep[1]
    end
    map:layer("height"):set(S(3, 2), 9)
    local copy = map:copy()
    local twin = copy.objects[1]
    assert.is_true(twin ~= unit and twin.self == twin and copy.properties[twin])
    assert.is_true(getmetatable(twin) == class and twin.act == print)
    local x, y = layout:center(S(3, 2), 9)
    assert.equal(S(3, 2), (copy.layout:pick(x, y, copy:layer("height"))))
  end)
end)

describe("filling cells", function()
  it("equals setting each, on every frame", function()
    naive_map.each_frame(function(map, random, tiles)
      local cells, set = naive_map.some(map, random, tiles)
      local terrain, slow = random:pick({ "a", "new", false }), map:copy()
      map:fill(cells, terrain)
      for cell in pairs(set) do
        slow:set_terrain(cell, terrain)
      end
      assert(map:serialize() == slow:serialize())
      assert.same(slow:terrains(), map:terrains())
    end)
  end)

  it("ignores what is off the map, and changes nothing after a bad argument", function()
    local map = open(2, 1)
    map:fill(S(-1, 0):range(1), "wall")
    fails("cells[2]: expected a square", map.fill, map, { S(1, 0), 5 }, "wall")
    fails("terrain: expected a terrain's name", map.fill, map, S(1, 0))
    assert.same({ { "wall", "plain" } }, map:tiles())
  end)

  it("is followed by movers and visions, however many cells it changes", function()
    local random, map = new_random(1), open(256, 256)
    local rules = { cost = { plain = 1, mud = 3, wall = false }, diagonal = "octile" }
    rules.climb = { layer = "height", cost = 1 }
    local mover, eye = map:mover(rules), map:vision { opaque = "wall" }
    local from = S(128, 128)
    for _, side in ipairs({ 3, 20, 36, 44, 80, 20, 36 }) do
      mover:field(from, { limit = 45 })
      eye:view(from, 60)
      map:set_terrain(from + S(random:int(1, 4), random:int(-4, 4)), "wall")
      local block = map:rectangle(random:int(130, 134), random:int(110, 128), side, side)
      map:fill(block, random:pick({ "mud", "wall", "plain" }))
      map:layer("height"):add(map:rectangle(126 - side, 120, side, side), 0.5)
      local fresh, difference = map:copy(), map:scratch_layer()
      local expected = fresh:scratch_layer()
      expected:add(fresh:mover(rules):field(from, { limit = 45 }))
      difference:add(mover:field(from, { limit = 45 }))
      same(expected:values(), difference:values())
      assert(fresh:vision({ opaque = "wall" }):view(from, 60) == eye:view(from, 60))
    end
  end)

  it("costs a mover no more than the cells that it changes", function()
    local counters = require("wayfare.core").internal.counters
    local map = open(512, 512)
    local mover =
      map:mover { cost = { plain = 1, mud = 2 }, climb = { layer = "height", cost = 1 } }
    local block, height = map:rectangle(100, 100, 70, 70), map:layer("height")
    map:set_terrain(S(0, 0), "mud")
    height:set(S(0, 0), 1)
    local function judged_after(edit)
      local before = counters(mover).judged
      edit()
      mover:field(S(0, 0))
      return counters(mover).judged - before
    end
    assert.equal(512 * 512, judged_after(function() end))
    local beside = #block + 4 * 70
    assert.equal(
      beside,
      judged_after(function()
        map:fill(block, "mud")
      end)
    )
    assert.equal(
      beside,
      judged_after(function()
        height:add(block)
      end)
    )
    assert.equal(
      0,
      judged_after(function()
        map:fill(map:find("plain"), "plain")
        height:set_values(height:values())
      end)
    )
  end)
end)

describe("a region", function()
  it("is found by a list of terrains, on every frame", function()
    naive_map.each_frame(function(map, _, tiles)
      local function has(cell)
        return map:terrain(cell) == "b" or map:terrain(cell) == "c"
      end
      same(filter(tiles, has), map:find({ "c", "absent", "b" }):cells())
      assert(#map:find({}) == 0)
    end)
    local map = open(1, 1)
    fails("terrain[2]: expected a string, got false", map.find, map, { "a", false })
  end)

  it("is cut as a rectangle of tiles, on every frame", function()
    naive_map.each_frame(function(map, random)
      for _ = 1, 3 do
        local col, row = random:int(-8, 8), random:int(-8, 8)
        local width, height, cells = random:int(0, 9), random:int(0, 9), {}
        for n = 0, width * height - 1 do
          cells[#cells + 1] = map:cell(col + n % width, row + math.floor(n / width))
        end
        assert(map:rectangle(col, row, width, height) == map:region(cells))
      end
    end)
    local map = open(3, 2)
    assert.equal(6, #map:rectangle(-5, -5, 2 ^ 26, 2 ^ 26))
    fails("width: expected a whole number from 0", map.rectangle, map, 0, 0, -1, 1)
  end)

  it("gives its members by number", function()
    naive_map.each_frame(function(map)
      local region = map:find("a")
      local cells = region:cells()
      for i = -1, #region + 1 do
        assert(region:at(i) == cells[i])
      end
    end)
    local region = open(1, 1):find()
    fails("i: expected a whole number", region.at, region, 1.5)
  end)

  it("splits into the components that a flood fill finds, on every frame", function()
    naive_map.each_frame(function(map)
      for _, region in ipairs({ map:find("a"), map:find("b"), map:find() }) do
        for _, count in ipairs(map.grid == "hex" and { 6 } or { 4, 8 }) do
          local expected, parts = naive_map.components(map, region, count), region:components(count)
          assert(#parts == #expected)
          for i, part in ipairs(parts) do
            assert(part == map:region(expected[i]))
          end
        end
      end
    end)
    local region = wf.map({ grid = "square", rows = { "#.", ".#" } }):find("#")
    assert.same({ 2, 1 }, { #region:components(), #region:components(8) })
    fails("count: expected 4 or 8", region.components, region, 6)
  end)
end)
