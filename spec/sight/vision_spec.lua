local check = require("spec.support.check")
local seeded = require("spec.support.random")
local sight = require("spec.support.sight")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square, hex = wf.square, wf.hex
local WALLS = { opaque = { "#" } }

-- What is seen from a tile of a square map, as rows.
local function seen(rows, rules, col, row, radius, options)
  local map = sight.map("square", rows)
  return sight.picture(map, map:vision(rules):view(square(col, row), radius, options))
end

local function open(grid, side, offset)
  local origin = { -math.floor(side / 2), -math.floor(side / 2) }
  return wf.map {
    grid = grid,
    offset = offset,
    origin = origin,
    width = side,
    height = side,
    fill = ".",
  }
end

describe("a view", function()
  it("is never one-way at the mouth of a corridor", function()
    local map = sight.map("square", "####.####/####.####/........./#########")
    local vision, a, b = map:vision(WALLS), square(4, 1), square(0, 2)
    assert.same({ false, false }, { vision:sees(a, b), vision:sees(b, a) })
    assert.same({ false, false }, { vision:view(a):has(b), vision:view(b):has(a) })
  end)

  it("with no limit equals one of radius 100 on 60 x 40", function()
    for _, grid in ipairs({ "square", "hex" }) do
      local map, random = wf.map { grid = grid, width = 60, height = 40, fill = "." }, seeded(1)
      for _ = 1, 40 do
        map:set_terrain(map:cell(random:int(0, 59), random:int(0, 39)), "#")
      end
      local vision, from = map:vision(WALLS), map:cell(30, 20)
      assert.is_true(#vision:view(from, math.huge) > 1000)
      assert.are.equal(vision:view(from, 100), vision:view(from, math.huge))
      assert.are.equal(vision:view(from, 1e300), vision:view(from))
    end
  end)

  it("takes no limit on 4096 x 4096", function()
    local map = wf.map { grid = "square", width = 4096, height = 4096, fill = "." }
    local vision = map:vision(WALLS)
    assert.are.equal(4096 * 4096, #vision:view(square(2000, 2000), math.huge))
    for x = 2, 4094, 2 do
      map:set_terrain(square(x, x / 2), "#")
    end
    assert.is_true(vision:view(square(0, 0), math.huge):has(square(4095, 4095)))
    assert.is_true(vision:sees(square(0, 0), square(4095, 4095)))
    assert.is_false(vision:sees(square(0, 0), square(4094, 2047)))
  end)

  it("goes the whole length of a long corridor of hexes", function()
    local map = wf.map { grid = "hex", width = 100000, height = 1, fill = "." }
    assert.are.equal(100000, #map:vision():view(hex(0, 0)))
  end)

  it("holds all of a closed room's walls, and nothing outside", function()
    for seed = 1, 24 do
      local random = seeded(seed)
      local grid = seed % 2 == 0 and "hex" or "square"
      local map = open(grid, 41, seed % 3 == 0 and random:pick({ "odd-q", "even-r" }) or nil)
      local center, size = wf[grid](0, 0), random:int(1, 7)
      local metric = grid == "square" and "chebyshev" or nil
      for _, cell in ipairs(center:ring(size, metric)) do
        map:set_terrain(cell, "#")
      end
      local vision, room = map:vision(WALLS), map:region(center:range(size, metric))
      for _, from in ipairs(center:range(size - 1, metric)) do
        assert.are.equal(room, vision:view(from))
      end
    end
  end)

  it("holds nothing outside a room closed by edges", function()
    for seed = 1, 40 do
      local random = seeded(seed)
      local map = worlds.map(random, { terrains = { ".", ".", ".", "." }, least = 8, most = 12 })
      local room = map:region(random:pick(worlds.cells(map)):range(random:int(0, 3)))
      for cell in room:each() do
        for _, neighbor in ipairs(map:neighbors(cell)) do
          map:set_edge("wall", cell, neighbor, not room:has(neighbor))
        end
      end
      for from in room:each() do
        assert.are.equal(0, #(map:vision({ edges = "wall" }):view(from) - room))
      end
    end
  end)

  it("has no slit between a door on an edge and the wall cells beside it", function()
    local map = sight.map("square", "........./........./####.####/........./.........")
    map:set_edge("door", square(4, 2), square(4, 3), true)
    local vision = map:vision { opaque = "#", edges = "door" }
    for x = 0, 8 do
      local picture = sight.picture(map, vision:view(square(x, 1)))
      assert.are.equal("/?????????/?????????", picture:sub(-20))
    end
    map:set_edge("door", square(4, 2), square(4, 3), false)
    assert.is_true(vision:sees(square(4, 0), square(4, 4)))
  end)

  it("runs along the side of one opaque hex, but not between two", function()
    local map = open("hex", 9)
    local vision = map:vision(WALLS)
    map:set_terrain(hex(1, 0), "#")
    assert.is_true(vision:sees(hex(0, 0), hex(1, 1)))
    map:set_terrain(hex(0, 1), "#")
    assert.is_false(vision:sees(hex(0, 0), hex(1, 1)))
  end)

  it("is blocked by holes, which it never holds, and not by the viewer's cell", function()
    assert.are.equal("..???", seen(".. ..", {}, 0, 0))
    assert.are.equal("..#..", seen("..#..", WALLS, 2, 0))
    assert.are.equal("..?..", seen(".. ..", WALLS, 2, 0))
  end)

  it("is empty from off the map", function()
    local vision = open("square", 3):vision()
    assert.are.equal(0, #vision:view(square(9, 9), 20))
    assert.is_false(vision:sees(square(9, 9), square(0, 0)))
    assert.is_false(vision:sees(square(0, 0), square(9, 9)))
  end)

  it("measures the radius in the metric of the options, the rules or the grid", function()
    local map, from = open("square", 15), square(0, 0)
    assert.are.equal(81, #map:vision():view(from, 5))
    local vision = map:vision { metric = "manhattan" }
    assert.are.equal(61, #vision:view(from, 5))
    assert.are.equal(121, #vision:view(from, 5, { metric = "chebyshev" }))
    assert.are.equal(91, #open("hex", 15):vision():view(hex(0, 0), 5))
  end)

  it("takes the short way across a seam, and either way when they are equal", function()
    local map = sight.map("square", "..#.....", "x")
    assert.are.equal("..#?....", sight.picture(map, map:vision(WALLS):view(square(8, 0))))
    map:set_terrain(square(7, 0), "#")
    assert.are.equal("..#????#", sight.picture(map, map:vision(WALLS):view(square(0, 0))))
  end)

  it("follows terrains, edges and layers that come after the vision", function()
    local map = sight.map("square", ".....")
    local vision = map:vision { opaque = "#", edges = "door", height = { layer = "z" } }
    local first = vision:view(square(0, 0))
    map:set_terrain(square(3, 0), "#")
    assert.are.equal(4, #vision:view(square(0, 0)))
    map:layer("z"):set(square(2, 0), 1)
    map:set_terrain(square(3, 0), ".")
    assert.are.equal(3, #vision:view(square(0, 0)))
    map:set_edge("door", square(1, 0), square(2, 0), true)
    assert.are.equal(2, #vision:view(square(0, 0)))
    assert.are.equal(5, #first)
  end)

  it("follows a terrain that takes the number of one that has left", function()
    local map = sight.map("square", "...")
    local vision = map:vision(WALLS)
    for i = 1, 65534 do
      map:set_terrain(square(1, 0), "t" .. i)
    end
    assert.are.equal(3, #vision:view(square(0, 0)))
    map:set_terrain(square(1, 0), "#")
    assert.are.equal(2, #vision:view(square(0, 0)))
  end)
end)

describe("the options of a view", function()
  it("narrow it to a cone, borders included", function()
    local rows = "...../...../...../...../....."
    local east = { facing = square(1, 0) }
    assert.are.equal("????./???../??.../???../????.", seen(rows, {}, 2, 2, nil, east))
    local back = { facing = square(-3, -3), arc = 180 }
    assert.are.equal("...../....?/...??/..???/.????", seen(rows, {}, 2, 2, nil, back))
    east.arc = 0
    assert.are.equal("?????/?????/??.../?????/?????", seen(rows, {}, 2, 2, nil, east))
    east.arc = 360
    assert.are.equal(rows, seen(rows, {}, 2, 2, nil, east))
  end)

  it("give each cone the cells that the angles say", function()
    local atan = math.atan2 or math.atan -- luacheck: ignore
    local function angle(cell)
      local x, y = cell:unpack()
      return math.deg(cell.grid == "hex" and atan(y * math.sqrt(3), 2 * x + y) or atan(y, x))
    end
    for _, grid in ipairs({ "square", "hex" }) do
      local vision, from = open(grid, 21):vision(), wf[grid](0, 0)
      for arc = 0, 360, 15 do
        local facing = seeded(arc):pick(from:ring(2))
        local cone = vision:view(from, 6, { facing = facing, arc = arc })
        local expected = { from }
        for cell in vision:view(from, 6):each() do
          local apart = math.abs((angle(cell) - angle(facing) + 180) % 360 - 180)
          expected[#expected + 1] = apart <= arc / 2 + 1e-9 and cell or nil
        end
        assert.are.equal(open(grid, 21):region(expected), cone)
      end
    end
  end)

  it("see half way round the world only by the way that they face", function()
    local vision = sight.map("square", "..#.....", "x"):vision(WALLS)
    for x, expected in pairs({ [1] = false, [-1] = true }) do
      local options = { facing = square(x, 0) }
      assert.are.equal(expected, vision:view(square(0, 0), nil, options):has(square(4, 0)))
      assert.are.equal(expected, vision:sees(square(0, 0), square(4, 0), nil, options))
    end
  end)

  it("let units block for one query", function()
    local vision = sight.map("square", "....."):vision()
    local units = { [square(0, 0)] = "viewer", [square(1, 0)] = false, [square(2, 0)] = "ogre" }
    assert.are.equal(3, #vision:view(square(0, 0), nil, { blocked = units }))
    assert.are.equal(5, #vision:view(square(0, 0), nil, { blocked = {} }))
    assert.are.equal(5, #vision:view(square(0, 0)))
  end)
end)

describe("the models", function()
  it("see past everything by radius alone", function()
    assert.are.equal(".#?..?", seen(".# ...", { model = "radius" }, 0, 0, 4))
  end)

  it("see into cover only from close by", function()
    assert.are.equal(".f?.", seen(".ff.", { model = "radius", cover = { f = 1 } }, 0, 0))
    assert.are.equal(".ff.", seen(".ff.", { cover = { f = false } }, 0, 0))
  end)

  it("see over lower ground, and higher ground behind it", function()
    local rules = { height = { ground = { h = 1, M = 2 }, above = { f = 1 } } }
    assert.are.equal("..h??M?", seen("..h.fM.", rules, 0, 0))
    assert.are.equal("..h.fM?", seen("..h.fM.", rules, 2, 0))
    assert.are.equal("??h.fM?", seen("..h.fM.", rules, 3, 0))
    assert.are.equal(".ff?", seen(".ff.", rules, 1, 0))
    rules.height.eye = 1
    assert.are.equal("..h.fM?", seen("..h.fM.", rules, 0, 0))
  end)

  it("flood around corners, and see one step more", function()
    local rules = { model = "flood", cost = { ["."] = 1, f = 3, ["#"] = false } }
    assert.are.equal(".#.?/..../f..?", seen(".#../..../f...", rules, 0, 0, 3))
    rules.fringe = false
    assert.are.equal(".???/...?/?.??", seen(".#../..../f...", rules, 0, 0, 3))
  end)

  it("flood as far as a mover reaches", function()
    for seed = 1, 30 do
      local random = seeded(seed)
      local map = worlds.map(random, { terrains = { ".", ".", ".", "f", "#", false } })
      local cost, cells = { ["."] = 1, f = 2.5, ["#"] = false }, worlds.cells(map)
      local diagonal = map.grid == "square" and random:chance(0.5) and 1.5 or nil
      local vision = map:vision { model = "flood", cost = cost, diagonal = diagonal }
      local from, radius, expected = random:pick(cells), random:int(0, 5), {}
      for cell in map:mover({ cost = cost, diagonal = diagonal }):reach(from, radius):each() do
        expected[cell] = true
        for _, neighbor in ipairs(cell:neighbors(diagonal and 8)) do
          expected[neighbor] = true
        end
      end
      local view = vision:view(from, radius)
      assert.are.equal(map:region(expected), view)
      for _, to in ipairs(cells) do
        assert.are.equal(view:has(to), vision:sees(from, to, radius))
      end
    end
  end)
end)

describe("misuse of sight", function()
  local map = sight.map("square", "..#")

  it("names the key of the rules first", function()
    local cases = {
      ['opaqe: unknown key (did you mean "opaque"?)'] = { opaqe = {} },
      ["opaque[2]: expected a string"] = { opaque = { "#", 3 } },
      ["opaque: expected a list of names"] = { opaque = true },
      ["opaque: expected a list"] = { opaque = { "#", wall = true } },
      ["opaque.a: expected true or false"] = { opaque = { z = 1, a = 1, m = 1 } },
      ["edges[1]: expected a string"] = { edges = { {} } },
      ["model: expected"] = { model = "ray" },
      ["metric: expected"] = { metric = "steps" },
      ["cover.f: expected a number that is 0 or more"] = { cover = { f = -1 } },
      ["cover: expected a table keyed by names"] = { cover = { "f" } },
      ["height.layr: unknown key"] = { height = { layr = "z" } },
      ["height.eye: expected a height"] = { height = { eye = 0 / 0 } },
      ["height.above.f: expected a height"] = { height = { above = { f = math.huge } } },
      ['cost: needs model = "flood"'] = { cost = {} },
      ['opaque: needs model = "line"'] = { model = "radius", opaque = "#" },
      ["fringe: expected true or false"] = { model = "flood", default = 1, fringe = 1 },
      ["cost: no cost for"] = { model = "flood", cost = { ["."] = 1 } },
      ["rules: expected a table"] = "#",
    }
    for start, rules in pairs(cases) do
      local ok, message = pcall(map.vision, map, rules)
      assert.is_false(ok, start)
      assert.are.equal(start, message:sub(1, #start))
    end
  end)

  it("takes names as one, a list or a set", function()
    for _, opaque in ipairs({ "#", { "#", "#" }, { ["#"] = true, ["."] = false } }) do
      assert.are.equal("..#?", seen("..#.", { opaque = opaque }, 0, 0))
    end
  end)

  it("names the argument or option", function()
    local vision, a = map:vision(WALLS), square(0, 0)
    for _, radius in ipairs({ -1, 0 / 0, "3", false }) do
      check.fails("radius: expected a number that is 0 or more", vision.view, vision, a, radius)
      check.fails("radius: expected a number that is 0 or more", vision.sees, vision, a, a, radius)
    end
    check.fails("from: expected", vision.view, vision, hex(0, 0), 1)
    check.fails("to: expected", vision.sees, vision, a)
    local cases = {
      ["facng: unknown key"] = { facng = a },
      ["facing: expected a direction"] = { facing = a },
      ["arc: needs the option facing"] = { arc = 90 },
      ["arc: expected 0 to 360 degrees"] = { facing = square(1, 0), arc = 361 },
      ["blocked: expected cells"] = { blocked = 1 },
      ["metric: expected"] = { metric = "steps" },
    }
    for text, options in pairs(cases) do
      check.fails(text, vision.view, vision, a, 1, options)
    end
    local plain = map:vision { model = "radius" }
    check.fails("blocked: needs a vision", plain.view, plain, a, 1, { blocked = a })
    assert.are.equal(3, #vision:view(a))
  end)
end)
