local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local wf = require("wayfare")

local hex, square, from = wf.hex, wf.square, wf.hex_from
local LIMIT = 16777216

local function addresses(cells, system)
  local list = geometry.map(cells, function(cell)
    return "(" .. table.concat({ cell:to(system) }, ",") .. ")"
  end)
  return list
end

local function sorted(list)
  table.sort(list)
  return table.concat(list, " ")
end

describe("coordinate systems", function()
  local numbers_of_3_minus_5 = {
    axial = { 3, -5 },
    cube = { 3, -5, 2 },
    ["odd-r"] = { 0, -5 },
    ["even-r"] = { 1, -5 },
    ["odd-q"] = { 3, -4 },
    ["even-q"] = { 3, -3 },
    ["doubled-width"] = { 1, -5 },
    ["doubled-height"] = { 3, -7 },
    ["x+y-z"] = { 3, -5, -2 },
    ["x-y+z"] = { 3, 5, 2 },
    ["x-y-z"] = { -2, 3, -5 },
    ijk = { -2, -5, 0 },
  }

  for system, numbers in pairs(numbers_of_3_minus_5) do
    it("take hexes to " .. system .. " and back", function()
      assert.same(numbers, { hex(3, -5):to(system) })
      local cells = geometry.block(hex, 6)
      for _, corner in ipairs(hex(0, 0):neighbors()) do
        cells[#cells + 1] = corner * LIMIT
      end
      for _, cell in ipairs(cells) do
        assert.equal(cell, from(system, cell:to(system)))
      end
    end)
  end

  for _, offset in ipairs(geometry.OFFSETS) do
    it("number both grids like the tiles of an " .. offset .. " map", function()
      for _, grid in ipairs(geometry.GRIDS) do
        local map = wf.map {
          grid = grid.name,
          offset = offset,
          origin = { -4, -4 },
          width = 9,
          height = 9,
          fill = ".",
        }
        for _, tile in ipairs(geometry.block(square, 4)) do
          local cell = wf[grid.name .. "_from"](offset, tile:unpack())
          assert.equal(map:cell(tile:unpack()), cell)
          assert.equal(tile, square(cell:to(offset)))
        end
      end
    end)
  end

  it("stagger squares with +x down-right and +y down-left", function()
    assert.equal(square(1, 0), wf.square_from("odd-r", 0, 1))
    assert.equal(square(1, -1), wf.square_from("odd-r", 1, 0))
    assert.equal(square(LIMIT, LIMIT), wf.square_from("odd-r", 0, 2 * LIMIT))
  end)

  it("give odd-r neighbors on even, and on negative odd, rows", function()
    local even = from("odd-r", 4, 4):neighbors()
    assert.equal("(3,3) (3,4) (3,5) (4,3) (4,5) (5,4)", sorted(addresses(even, "odd-r")))
    local odd = from("odd-r", 0, -1):neighbors()
    assert.equal("(-1,-1) (0,-2) (0,0) (1,-1) (1,-2) (1,0)", sorted(addresses(odd, "odd-r")))
  end)

  it("do not read offsets as axial, or hexes as squares", function()
    assert.equal(1, from("odd-r", 3, 1):distance(from("odd-r", 4, 2)))
    assert.equal(2, from("even-r", 3, 1):distance(from("even-r", 4, 2)))
    assert.equal(2, from("odd-r", 0, 0):distance(from("odd-r", 1, 1)))
  end)

  it("put an ijk triple max - min from the origin", function()
    for _, cell in ipairs(geometry.block(square, 3)) do
      for c = -3, 3 do
        local a, b = cell:unpack()
        assert.equal(
          math.max(a, b, c) - math.min(a, b, c),
          from("ijk", a, b, c):distance(hex(0, 0))
        )
        assert.equal(from("ijk", a, b, c), from("ijk", a + 9, b + 9, c + 9))
      end
    end
  end)

  it("give the founding walk in x-y+z", function()
    local a, b = from("x-y+z", 1, 1, 0), from("x-y+z", -1, 3, 4)
    assert.equal(4, a:distance(b))
    assert.same(
      { "(1,1,0)", "(0,1,1)", "(0,2,2)", "(-1,2,3)", "(-1,3,4)" },
      addresses(a:walk(b), "x-y+z")
    )
  end)

  it("cover both sides of an edge in odd-q", function()
    local cover = from("odd-q", 0, 0):supercover(from("odd-q", 2, 3))
    assert.equal("(0,0) (0,1) (1,0) (1,1) (1,2) (2,2) (2,3)", sorted(addresses(cover, "odd-q")))
  end)

  it("refuse numbers that name no cell", function()
    check.fails(
      'q, r, s: (1, 1, 1) is no hex in "cube": q + r + s must be 0',
      from,
      "cube",
      1,
      1,
      1
    )
    for _, system in ipairs({ "x+y-z", "x-y+z", "x-y-z" }) do
      check.fails(system .. " must be 0", from, system, 1, 1, 1)
    end
    check.fails("col + row must be even", from, "doubled-width", -1, 0)
    check.fails("col + row must be even", from, "doubled-height", 0, 1)
    check.fails("z: expected a whole number", from, "x-y+z", 1, 1)
    check.fails('"odd-r" takes 2 numbers', from, "odd-r", 1, 1, -2)
    check.fails("out of range", from, "odd-r", 2 * LIMIT, 0)
    check.fails('"x-y-z", got "oddr"', from, "oddr", 0, 0)
    check.fails("system: expected", wf.square_from, "cube", 0, 0, 0)
  end)
end)

describe("a database window", function()
  local function between(value, bounds)
    return value >= bounds.min and value <= bounds.max
  end

  it("selects exactly a range of hexes, in each three-axis system", function()
    for _, system in ipairs({ "cube", "x+y-z", "x-y+z", "x-y-z" }) do
      for radius = 0, 4, 0.5 do
        local window = hex(2, -3):window(radius, system ~= "cube" and system or nil)
        local selected = geometry.filter(geometry.block(hex, 8), function(cell)
          local a, b, c = cell:to(system)
          return between(a, window.q or window.x)
            and between(b, window.r or window.y)
            and between(c, window.s or window.z)
        end)
        assert.equal(geometry.text(hex(2, -3):range(radius)), geometry.text(selected))
      end
    end
  end)

  it("selects exactly a range of squares", function()
    for _, metric in ipairs({ "manhattan", "chebyshev" }) do
      local window = square(2, -3):window(4, metric)
      local selected = geometry.filter(geometry.block(square, 8), function(cell)
        return between(cell.x, window.x)
          and between(cell.y, window.y)
          and between(cell.x + cell.y, window.sum)
          and between(cell.x - cell.y, window.difference)
      end)
      assert.equal(geometry.text(square(2, -3):range(4, metric)), geometry.text(selected))
    end
  end)

  it("works in SQL", function()
    local environment = require("luasql.sqlite3").sqlite3()
    local database = environment:connect(":memory:")
    assert(database:execute("CREATE TABLE tiles (q, r, s)"))
    for _, cell in ipairs(geometry.block(hex, 6)) do
      assert(database:execute(("INSERT INTO tiles VALUES (%d, %d, %d)"):format(cell:to("cube"))))
    end
    local tests, selected = {}, {}
    for axis, bounds in pairs(hex(-1, 2):window(3)) do
      tests[#tests + 1] = ("%s BETWEEN %d AND %d"):format(axis, bounds.min, bounds.max)
    end
    local query = "SELECT q, r FROM tiles WHERE "
      .. table.concat(tests, " AND ")
      .. " ORDER BY r, q"
    local rows = assert(database:execute(query))
    for q, r in rows.fetch, rows do
      selected[#selected + 1] = hex(q, r)
    end
    database:close()
    environment:close()
    assert.equal(geometry.text(hex(-1, 2):range(3)), geometry.text(selected))
  end)

  it("is refused where none is exact", function()
    local s, h = square(0, 0), hex(0, 0)
    check.fails("metric: no bounds select exactly the euclidean range", s.window, s, 3, "euclidean")
    check.fails("system: expected", h.window, h, 3, "odd-r")
    check.fails("radius: expected at most", h.window, h, math.huge)
  end)
end)
