local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local wf = require("wayfare")

local hex, square, text = wf.hex, wf.square, geometry.text
local LIMIT = 16777216

describe("a coordinate", function()
  it("has its components and grid", function()
    local s, h = square(3, -4), hex(1, -3)
    assert.same({ 3, -4, "square" }, { s.x, s.y, s.grid })
    assert.same({ 1, -3, 2, "hex" }, { h.q, h.r, h.s, h.grid })
    assert.same({ 1, -3 }, { h:unpack() })
    assert.same({}, { s.q, h.x, h.qr, h[1] })
    assert.equal("square(3, -4) hex(1, -3)", text({ s, h }))
  end)

  it("is one table key, across collections", function()
    local units = {}
    units[hex(1, 2)] = 1
    collectgarbage()
    units[hex(1.0, 2, -3)] = 2
    assert.same({ hex(1, 2), 2 }, { next(units) })
    assert.is_nil(next(units, hex(1, 2)))
    assert.is_nil(units[square(1, 2)])
  end)

  it("differs from every other, up to the limits", function()
    local seen, numbers = {}, { -LIMIT, 1 - LIMIT, -65536, -1, 0, 1, 65536, LIMIT - 1, LIMIT }
    for _, x in ipairs(numbers) do
      for _, y in ipairs(numbers) do
        local cell = square(x, y)
        assert.is_nil(seen[cell])
        assert.same({ x, y }, { cell:unpack() })
        seen[cell] = true
      end
    end
  end)

  it("is collected once it is dropped", function()
    local weak = setmetatable({ square(123456, 654321) }, { __mode = "v" })
    collectgarbage()
    collectgarbage()
    assert.is_nil(weak[1])
  end)

  it("cannot be changed", function()
    check.fails("read-only", function()
      hex(0, 0).q = 1
    end)
  end)

  it("adds, subtracts, negates and scales", function()
    for _, grid in ipairs(geometry.GRIDS) do
      local a, b = grid.new(2, -5), grid.new(-1, 3)
      assert.equal(grid.new(1, -2), a + b)
      assert.equal(grid.new(3, -8), a - b)
      assert.equal(grid.new(-2, 5), -a)
      assert.equal(grid.new(6, -15), a * 3)
      assert.equal(grid.new(-4, 10), -2 * a)
    end
  end)

  it("refuses what is no whole number within the limit", function()
    for _, bad in ipairs({ 3.5, "3", 0 / 0, math.huge, LIMIT + 1, -LIMIT - 1, true }) do
      check.fails("x: expected a whole number", square, bad, 0)
      check.fails("r: expected a whole number", hex, 0, bad)
    end
    check.fails("y: expected a whole number", square, 1)
    check.fails("s: expected -3", hex, 1, 2, 3)
    check.fails("out of range", hex, LIMIT, 1)
    assert.equal(-LIMIT, hex(LIMIT, 0).s)
  end)

  it("refuses arithmetic that mixes grids or leaves the limit", function()
    check.fails("right of +: expected a hex, got square(0, 0)", function()
      return hex(0, 0) + square(0, 0)
    end)
    check.fails("factor: expected a whole number", function()
      return hex(1, 0) * 0.5
    end)
    check.fails("out of range", function()
      return square(LIMIT, 0) + square(1, 0)
    end)
    check.fails("out of range", function()
      return square(65536, 0) * 65536
    end)
  end)
end)

describe("distance", function()
  local function breadth_first(start, count, depth)
    local steps, queue = { [start] = 0 }, { start }
    for _, cell in ipairs(queue) do
      for _, neighbor in ipairs(steps[cell] < depth and cell:neighbors(count) or {}) do
        if not steps[neighbor] then
          steps[neighbor], queue[#queue + 1] = steps[cell] + 1, neighbor
        end
      end
    end
    return steps
  end

  it("equals breadth-first steps", function()
    local cases = { { hex(-2, 1), 6 }, { square(-2, 1), 4 }, { square(-2, 1), 8, "chebyshev" } }
    for _, case in ipairs(cases) do
      for cell, steps in pairs(breadth_first(case[1], case[2], 7)) do
        assert.equal(steps, case[1]:distance(cell, case[3]))
        assert.equal(steps, cell:distance(case[1], case[3]))
      end
    end
  end)

  it("is Euclidean with neighbors 1 apart", function()
    for _, grid in ipairs(geometry.GRIDS) do
      for _, cell in ipairs(geometry.block(grid.new, 4)) do
        local x, y = geometry.point(cell)
        assert.near(math.sqrt(x * x + y * y), cell:distance(grid.new(0, 0), "euclidean"), 1e-12)
      end
    end
  end)

  it("counts a diagonal as the square root of 2 when octile", function()
    assert.equal(3 + 2 * math.sqrt(2), square(1, 1):distance(square(-4, 3), "octile"))
  end)

  it("is whole where it can be, and right across the whole plane", function()
    assert.equal("5", tostring(square(0, 0):distance(square(3, 4), "euclidean")))
    assert.equal(4 * LIMIT, square(-LIMIT, -LIMIT):distance(square(LIMIT, LIMIT)))
    assert.equal(2 * LIMIT, hex(-LIMIT, LIMIT):distance(hex(LIMIT, -LIMIT), "euclidean"))
  end)

  it("decides `within`, the bound included", function()
    assert.is_true(square(0, 0):within(square(3, 4), 5, "euclidean"))
    assert.is_false(square(0, 0):within(square(3, 4), 5))
    assert.is_true(hex(0, 0):within(hex(99, 4), math.huge))
    check.fails(
      "range: expected a number that is 0 or more",
      hex(0, 0).within,
      hex(0, 0),
      hex(0, 0),
      -1
    )
  end)

  it("refuses the other grid and its metrics", function()
    local h = hex(0, 0)
    check.fails("other: expected a hex", h.distance, h, square(0, 0))
    check.fails('metric: expected "euclidean" or "steps"', h.distance, h, h, "manhattan")
  end)
end)

describe("directions", function()
  local kinds = { { hex, 6 }, { square, 4 }, { square, 8 } }

  it("run clockwise from +x or +q", function()
    for _, kind in ipairs(kinds) do
      local center, count = kind[1](3, -2), kind[2]
      local neighbors = center:neighbors(count)
      assert.equal(count, #neighbors)
      for i, neighbor in ipairs(neighbors) do
        assert.near((i - 1) * 360 / count, geometry.angle(neighbor - center), 1e-9)
        assert.equal(neighbor, center:neighbor(i, count))
      end
    end
    check.fails("count: expected 4 or 8", square(0, 0).neighbors, square(0, 0), 6)
    check.fails("direction: expected a whole number from 1 to 6", hex(0, 0).neighbor, hex(0, 0), 7)
  end)

  it("point most nearly at a cell, clockwise on a tie", function()
    for _, kind in ipairs(kinds) do
      local center, count = kind[1](1, -2), kind[2]
      for _, cell in ipairs(geometry.block(kind[1], 13)) do
        local nearest = math.floor(geometry.angle(cell - center) * count / 360 + 0.5 + 1e-9)
        assert.equal(cell ~= center and nearest % count + 1 or nil, (center:direction(cell, count)))
      end
      assert.same({ nil, "same cell" }, { center:direction(center) })
    end
  end)

  it("have diagonals between them", function()
    for _, grid in ipairs(geometry.GRIDS) do
      local center = grid.new(4, -7)
      local neighbors, expected = center:neighbors(), {}
      for i, neighbor in ipairs(neighbors) do
        expected[i] = neighbor + neighbors[i % #neighbors + 1] - center
      end
      assert.equal(text(expected), text(center:diagonals()))
    end
  end)
end)

describe("rotate", function()
  it("turns clockwise about the center", function()
    for _, grid in ipairs(geometry.GRIDS) do
      local center = grid.new(5, 4)
      local degrees = 360 / #center:neighbors()
      for _, cell in ipairs(geometry.block(grid.new, 2)) do
        for turns = -7, 7 do
          local turned = cell:rotate(turns, center)
          local angle = geometry.angle(turned - center) - geometry.angle(cell - center)
          assert.near(180, (angle - turns * degrees + 180) % 360, 1e-9)
          assert.equal(cell:distance(center, "euclidean"), turned:distance(center, "euclidean"))
        end
      end
      assert.equal(grid.new(0, 1), grid.new(1, 0):rotate(1))
    end
  end)
end)

describe("reflect", function()
  it("mirrors across each axis, about the center", function()
    local cases = {
      [square(2, 5)] = {
        x = square(2, -5),
        y = square(-2, 5),
        diagonal = square(5, 2),
        antidiagonal = square(-5, -2),
      },
      [hex(2, 5, -7)] = {
        q = hex(2, -7, 5),
        r = hex(-7, 5, 2),
        s = hex(5, 2, -7),
        ["-q"] = hex(-2, 7, -5),
        ["-r"] = hex(7, -5, -2),
        ["-s"] = hex(-5, -2, 7),
      },
    }
    for cell, images in pairs(cases) do
      local center = cell * 3
      for axis, image in pairs(images) do
        assert.equal(image, cell:reflect(axis))
        assert.equal(image + center, (cell + center):reflect(axis, center))
      end
      check.fails("axis: expected", cell.reflect, cell, "z")
    end
  end)
end)

describe("fractional coordinates", function()
  it("round to the nearest center", function()
    for _, grid in ipairs(geometry.GRIDS) do
      local round = wf[grid.name .. "_round"]
      for _, twelfths in ipairs(geometry.block(grid.new, 20)) do
        local x, y = twelfths:unpack()
        local cell = round(x / 12, y / 12)
        local distance = twelfths:distance(cell * 12, "euclidean")
        for _, other in ipairs(cell:neighbors()) do
          assert(distance <= twelfths:distance(other * 12, "euclidean"))
        end
      end
    end
  end)

  it("break ties the same way everywhere", function()
    assert.equal(square(1, 0), wf.square_round(0.5, -0.5))
    assert.equal(square(0, 0), wf.square_round(0.49999999999999994, 0))
    assert.equal(hex(1, 0), wf.hex_round(0.5, 0))
    assert.equal(hex(-1000000, 7), wf.hex_round(-1000000.5, 7))
  end)

  it("come from lerp", function()
    assert.same({ 2, -0.5 }, { hex(1, 0):lerp(hex(5, -2), 0.25) })
    assert.same({ 9, -4 }, { square(1, 0):lerp(square(5, -2), 2) })
    check.fails("t: expected a finite number", hex(0, 0).lerp, hex(0, 0), hex(0, 0), 0 / 0)
  end)

  it("are refused past the limit", function()
    check.fails("q: expected a number from", wf.hex_round, 1e300, 0)
    check.fails("y: expected a number", wf.square_round, 0, 0 / 0)
  end)
end)
