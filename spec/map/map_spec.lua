local check = require("spec.support.check")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square, fails = wf.square, check.fails

local function open(width, height, more)
  local description = { grid = "square", width = width, height = height, fill = "plain" }
  for key, value in pairs(more or {}) do
    description[key] = value
  end
  return wf.map(description)
end

describe("a map", function()
  it("is built from rows and a legend", function()
    local legend = { ["."] = "plain", ["♣"] = "forest", [" "] = false }
    local map = wf.map { grid = "square", rows = { "..♣", ". ." }, legend = legend }
    assert.same({ "square", 3, 2 }, { map.grid, map.width, map.height, map.offset, map.wraps })
    assert.equal("forest", map:terrain(square(2, 0)))
    assert.is_false(map:terrain(square(1, 1)))
    assert.is_nil(map:terrain(square(3, 0)))
    assert.same({ plain = 4, forest = 1 }, map:terrains())
  end)

  it("takes a character as its own terrain without a legend", function()
    local map = wf.map { grid = "hex", rows = { "ab", "c#" } }
    assert.equal("odd-r", map.offset)
    assert.equal("#", map:terrain(map:cell(1, 1)))
  end)

  it("follows edits, and counts its terrains", function()
    local map = open(2, 1)
    map:set_terrain(square(0, 0), "wall")
    map:set_terrain(square(1, 0), false)
    assert.same({ wall = 1 }, map:terrains())
    fails(
      "terrain: expected a name, or false for a hole, got nil",
      map.set_terrain,
      map,
      square(0, 0)
    )
    fails("cell: square(2, 0) is off the map", map.set_terrain, map, square(2, 0), "wall")
    fails("cell: expected a square, got hex(0, 0)", map.terrain, map, wf.hex(0, 0))
    fails("call methods with a colon", map.terrain, square(0, 0))
  end)

  it("holds 65,535 terrains at once, whatever came before", function()
    local map = open(256, 256, { fill = false })
    local cells = worlds.cells(map)
    for i = 1, 65535 do
      map:set_terrain(cells[i], "t" .. i)
    end
    fails("the limit is 65535", map.set_terrain, map, cells[65536], "one more")
    assert.is_false(map:terrain(cells[65536]))
    map:set_terrain(cells[7], "in its place")
    map:set_terrain(cells[8], false)
    map:set_terrain(cells[65536], "one more")
    assert.equal("in its place", map:terrain(cells[7]))
    assert.equal("one more", map:terrain(cells[65536]))
    assert.is_nil(map:terrains().t7)
  end)

  it("goes from tile to cell and back, from any origin and alias", function()
    for seed = 1, 60 do
      local map = worlds.map(new_random(seed), { terrains = { "plain" } })
      local first, wraps = map.origin, map.wraps or ""
      for i, cell in ipairs(worlds.cells(map)) do
        local col, row = first[1] + (i - 1) % map.width, first[2] + math.floor((i - 1) / map.width)
        assert.same({ col, row }, { map:tile(cell) })
        assert.equal(wraps:find("x") and cell or nil, map:cell(col - map.width, row))
        assert.equal(wraps:find("y") and cell or nil, map:cell(col, row + map.height))
      end
    end
  end)

  it("measures a torus in the steps that a flood takes", function()
    for seed = 1, 40 do
      local random = new_random(seed)
      local map = worlds.map(random, { terrains = { "plain" }, wrap = "xy", least = 1 })
      local from, eight = random:pick(worlds.cells(map)), map.grid == "square" and seed % 2 == 0
      local steps, queue = { [from] = 0 }, { from }
      for _, cell in ipairs(queue) do
        for _, step in ipairs(cell:neighbors(eight and 8 or nil)) do
          local neighbor = map:wrap(step)
          if not steps[neighbor] then
            steps[neighbor], queue[#queue + 1] = steps[cell] + 1, neighbor
          end
        end
        assert.equal(steps[cell], map:distance(from, cell, eight and "chebyshev" or nil))
      end
    end
  end)

  it("lists neighbors across the seam, once each and without holes", function()
    local map = open(50, 2, { wrap = "x" })
    map:set_terrain(square(49, 1), false)
    assert.same({ square(0, 0), square(48, 0) }, map:neighbors(square(49, 0)))
    assert.equal(1, map:distance(square(49, 0), square(0, 0)))
    assert.same({ square(1, 0) }, open(2, 1, { wrap = "xy" }):neighbors(square(0, 0), 8))
  end)

  it("names what is wrong with a description", function()
    local cases = {
      ['grid: expected "square" or "hex", got nil'] = { rows = { "." } },
      ['widht: unknown key (did you mean "width"?)'] = { grid = "hex", widht = 3 },
      ["rows[2]: 1 cells, but the first row has 2"] = { grid = "hex", rows = { "..", "." } },
      ["rows[2]: expected a string, got 7"] = { grid = "hex", rows = { ".", 7 } },
      ['"x" at tile 0,0 is not in the legend'] = { grid = "hex", rows = { "x" }, legend = {} },
      ["a map needs at least one cell"] = { grid = "hex", rows = {} },
      ["width: expected a whole number"] = { grid = "hex", width = 2.5, height = 2, fill = "a" },
      ["the limit is 67108864 cells"] = { grid = "hex", width = 1e6, height = 1e6, fill = "a" },
      ["fill: expected"] = { grid = "hex", width = 2, height = 2 },
      ["needs an even height"] = { grid = "hex", width = 4, height = 5, fill = "a", wrap = "y" },
      ["past the limit on coordinates"] = {
        grid = "square",
        rows = { ".." },
        origin = { 2 ^ 24, 0 },
      },
    }
    for message, description in pairs(cases) do
      fails(message, wf.map, description)
    end
  end)

  it("refuses to be used once a finalizer has brought it back", function()
    local kept
    local function abandon()
      local map, newproxy = open(2, 2), rawget(_G, "newproxy")
      local function keep()
        kept = map
      end
      local holder = newproxy and newproxy(true) or setmetatable({}, { __gc = keep })
      getmetatable(holder).__gc = keep
    end
    abandon()
    collectgarbage()
    collectgarbage()
    fails("this Map has been collected", kept.terrain, kept, square(0, 0))
  end)
end)

describe("layers, edges and links", function()
  it("hold a finite number for each cell", function()
    local map = open(2, 2)
    local height = map:layer("height")
    assert.equal(0, height:get(square(1, 1)))
    height:fill(2)
    height:set(square(0, 1), -0.5)
    assert.equal("2", tostring(map:layer("height"):get(square(1, 1))))
    assert.equal(-0.5, height:get(square(0, 1)))
    assert.is_nil(height:get(square(2, 0)))
    fails("value: expected a finite number, got NaN", height.set, height, square(0, 0), 0 / 0)
  end)

  it("mark the side that two cells share, both ways and across the seam", function()
    local map = open(4, 2, { wrap = "x" })
    map:set_edge("river", square(3, 0), square(4, 0), true)
    assert.is_true(map:edge("river", square(0, 0), square(3, 0)))
    assert.is_false(map:edge("wall", square(0, 0), square(3, 0)))
    map:set_edge("river", square(0, 0), square(3, 0), false)
    assert.is_false(map:edge("river", square(3, 0), square(0, 0)))
    fails("is no neighbor", map.set_edge, map, "river", square(0, 0), square(1, 1), true)
  end)

  it("keep links as a plain table would, under random edits", function()
    local random, map, expected = new_random(1), open(600, 1), {}
    local function draw()
      return square(random:pick({ 0, 1, 255, 256, 257, 599 }), 0)
    end
    for _ = 1, 1000 do
      local a, b, cost = draw(), draw(), random:pick({ false, 1, 2.5 })
      local key = tostring(a) .. tostring(b)
      assert.equal(expected[key] or nil, map:link_cost("stairs", a, b))
      if a ~= b then
        map:link("stairs", a, b, cost)
        expected[key] = cost
      end
    end
    fails(
      "cost: expected a cost from 0.001",
      map.link,
      map,
      "stairs",
      square(0, 0),
      square(1, 0),
      0.0009
    )
  end)

  it("stop at 256 names", function()
    local map = open(1, 1)
    for i = 1, 256 do
      map:layer("layer " .. i):fill(i)
    end
    fails("the limit is 256", map:layer("more").fill, map:layer("more"), 1)
    assert.equal(256, map:layer("layer 256"):get(square(0, 0)))
  end)
end)

describe("a method that reads a map", function()
  it("refuses a value, and names the method that writes it", function()
    local map, a, b = wf.map { grid = "hex", rows = { ".." } }, wf.hex(0, 0), wf.hex(1, 0)
    fails('takes no "water" (did you mean set_terrain?)', map.terrain, map, a, "water")
    fails("takes no false (did you mean set_edge?)", map.edge, map, "river", a, b, false)
    fails("takes no 2 (did you mean link?)", map.link_cost, map, "stairs", a, b, 2)
  end)
end)
