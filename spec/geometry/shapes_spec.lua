local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local wf = require("wayfare")

local text, set_text, filter = geometry.text, geometry.set_text, geometry.filter
local RADII = { 0, 0.5, 1, math.sqrt(2), math.sqrt(3), 2, 2.5, 1 + math.sqrt(2), 3, 5, 7, 9.9 }

for _, grid in ipairs(geometry.GRIDS) do
  local center, block = grid.new(1, -2), geometry.block(grid.new, 14)

  local function band(beyond, within, metric)
    return filter(block, function(cell)
      return center:within(cell, within, metric) and center:distance(cell, metric) > beyond
    end)
  end

  local function clockwise(cells)
    table.sort(cells, function(a, b)
      return geometry.angle(a - center) < geometry.angle(b - center)
    end)
    return cells
  end

  for _, metric in ipairs(grid.metrics) do
    describe(("%s shapes in %s"):format(grid.name, metric), function()
      it("range holds what is within, by rows", function()
        for _, radius in ipairs(RADII) do
          assert.equal(text(band(-1, radius, metric)), text(center:range(radius, metric)))
        end
      end)

      it("ring holds the last step of it, clockwise", function()
        for _, radius in ipairs(RADII) do
          local ring = clockwise(band(radius - 1, radius, metric))
          assert.equal(text(ring), text(center:ring(radius, metric)))
        end
      end)

      it("spiral is the range ring by ring", function()
        for _, radius in ipairs(RADII) do
          local rings = {}
          for n = 0, math.ceil(radius) do
            for _, cell in ipairs(clockwise(band(n - 1, math.min(n, radius), metric))) do
              rings[#rings + 1] = cell
            end
          end
          assert.equal(text(rings), text(center:spiral(radius, metric)))
        end
      end)

      it("cone is the spiral within an angle, its sides included", function()
        for _, toward in ipairs(center:ring(2, metric)) do
          for _, angle in ipairs({ 1, 30, 53, 60, 90, 120, 180, 270, 360 }) do
            local inside = filter(center:spiral(4, metric), function(cell)
              local off = geometry.angle_between(cell - center, toward - center)
              return cell ~= center and off <= angle / 2 + 1e-9
            end)
            assert.equal(text(inside), text(center:cone(toward, 4, angle, metric)))
          end
        end
      end)

      it("a wide ring is exact", function()
        local ring = center:ring(700, metric)
        local members = {}
        for _, cell in ipairs(ring) do
          assert(not members[cell] and math.ceil(center:distance(cell, metric)) == 700)
          members[cell] = true
        end
        for i = 1, #ring, 7 do
          for _, cell in ipairs(ring[i]:neighbors()) do
            assert(members[cell] or math.ceil(center:distance(cell, metric)) ~= 700)
          end
        end
      end)

      it("a radius past the limit is refused", function()
        for _, radius in ipairs({ 1500, 1e6, 1e18, math.huge }) do
          check.fails("radius: too many cells", center.range, center, radius, metric)
          check.fails("radius: too many cells", center.spiral, center, radius, metric)
          check.fails("radius: too many cells", center.cone, center, -center, radius, 90, metric)
        end
        check.fails("(the limit is 4194304)", center.ring, center, 1048577, metric)
      end)
    end)
  end

  describe(grid.name .. " shapes", function()
    it("have the usual metric and angle by default", function()
      local angle = grid.name == "hex" and 60 or 90
      assert.equal(grid.name == "hex" and 91 or 61, #center:range(5))
      assert.equal(text(center:neighbors()), text(center:ring(1)))
      assert.equal(text(center:cone(-center, 5, angle)), text(center:cone(-center, 5)))
    end)

    it("name a bad argument", function()
      check.fails("radius: expected a number that is 0 or more", center.range, center, -1)
      check.fails("radius: expected", center.ring, center, "2")
      check.fails("toward: expected a cell other than", center.cone, center, center, 2)
      check.fails("arc: expected degrees from 1 to 360", center.cone, center, -center, 2, 0.5)
      check.fails("out of range", center.range, grid.new(2 ^ 24, 0), 1)
    end)
  end)

  describe(grid.name .. " lines", function()
    local ends, far = geometry.block(grid.new, 7), grid.new(16000000, -9000001)
    local layout =
      wf.layout { kind = grid.name == "hex" and "pointy" or "orthogonal", width = 4, height = 4 }
    local diagonal = grid.name == "square" and "chebyshev" or nil

    local function assert_steps(cells, a, b, metric)
      assert(cells[1] == a and cells[#cells] == b and #cells == a:distance(b, metric) + 1)
      for i = 2, #cells do
        assert(cells[i]:distance(cells[i - 1], metric) == 1)
      end
    end

    it("take the fewest steps, each nearest to the segment", function()
      for _, b in ipairs(ends) do
        local line = center:line(b)
        assert_steps(line, center, b, diagonal)
        for i, cell in ipairs(line) do
          local steps = #line - 1
          local exact = center * (steps + 1 - i) + b * (i - 1)
          for _, other in ipairs(cell:neighbors()) do
            assert(
              exact:distance(cell * steps, "euclidean")
                <= exact:distance(other * steps, "euclidean")
            )
          end
        end
      end
    end)

    it("supercover is every cell that the segment touches, in order", function()
      local x, y = layout:center(center)
      for _, b in ipairs(ends) do
        local segment = { x, y, layout:center(b) }
        local touched = filter(center:range(center:distance(b) + 1), function(cell)
          return geometry.meet({ layout:corners(cell) }, segment, true)
        end)
        local cover, reached = center:supercover(b), -math.huge
        assert.equal(set_text(touched), set_text(cover))
        local dx, dy = geometry.point(b - center)
        for _, cell in ipairs(cover) do
          local px, py = geometry.point(cell)
          assert(px * dx + py * dy >= reached - 1e-9)
          reached = px * dx + py * dy
        end
      end
    end)

    it("are reversed on the way back, and move with their ends", function()
      for _, name in ipairs({ "line", "supercover" }) do
        for _, b in ipairs(ends) do
          local line = center[name](center, b)
          assert.equal(text(line), text(geometry.reversed(b[name](b, center))))
          local moved = geometry.map(center[name](center + far, b + far), function(cell)
            return cell - far
          end)
          assert.equal(text(line), text(moved))
        end
      end
    end)

    it("walks are shortest, and close the largest gaps first", function()
      for _, b in ipairs(ends) do
        local walk = center:walk(b)
        assert_steps(walk, center, b)
        for i = 2, #walk do
          local gap, step = b - walk[i - 1], walk[i] - walk[i - 1]
          local axes, smallest = grid.name == "hex" and { "q", "r", "s" } or { "x", "y" }, nil
          for _, axis in ipairs(axes) do
            smallest = smallest and math.abs(gap[smallest]) < math.abs(gap[axis]) and smallest
              or axis
          end
          assert(step[smallest] == 0)
        end
      end
    end)

    it("are refused past the limit, or between grids", function()
      for _, name in ipairs({ "line", "supercover", "walk" }) do
        check.fails("(the limit is 4194304)", center[name], center, center + grid.new(2 ^ 22, 0))
        check.fails("other: expected a " .. grid.name, center[name], center, { 1, 2 })
      end
    end)
  end)
end

describe("the line from square(0, 0) to square(2, 1)", function()
  it("has the same cells both ways", function()
    local a, b = wf.square(0, 0), wf.square(2, 1)
    assert.equal("square(0, 0) square(1, 1) square(2, 1)", text(a:line(b)))
    assert.equal("square(2, 1) square(1, 1) square(0, 0)", text(b:line(a)))
  end)
end)
