local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local json = require("dkjson")
local new_random = require("spec.support.random")
local wf = require("wayfare")

local hex, square, text = wf.hex, wf.square, geometry.text

local LAYOUTS = {
  { kind = "orthogonal", width = 12, height = 7, origin = { -3, 5 } },
  { kind = "isometric", width = 16, height = 8 },
  { kind = "isometric", width = 13, height = 7, origin = { 2.5, -4 } },
  { kind = "oblique", width = 10, height = 8, skew = { 4, 0 } },
  { kind = "oblique", width = 10, height = 8, skew = { -3, 2 }, origin = { 1, 1 } },
  { kind = "oblique", width = 10, height = 8, skew = { -5, -3 } },
  { kind = "pointy", width = 14, height = 12, side = 6 },
  { kind = "pointy", width = 21, height = 7, side = 2, origin = { 3, -8 } },
  { kind = "pointy", width = 12, height = 10, side = 0 },
  { kind = "pointy", width = 9, height = 8, side = 8 },
  { kind = "flat", width = 16, height = 14 },
  { kind = "flat", width = 11, height = 23, side = 3, origin = { -1, 2 } },
  { kind = "flat", width = 10, height = 8, side = 10 },
  { kind = "isometric", width = 13, height = 7, origin = { 2.5, -4 }, rotate = 1 },
  { kind = "oblique", width = 10, height = 8, skew = { -5, -3 }, rotate = 3 },
  { kind = "flat", width = 16, height = 14, rotate = 2 },
}

for _, options in ipairs(LAYOUTS) do
  local layout = wf.layout(options)
  local new = wf[layout.grid]

  describe(tostring(layout) .. " turned " .. layout.rotate, function()
    it("puts the box around the corners, and the center in its middle", function()
      assert.same(layout.origin, { layout:box(new(0, 0)), (select(2, layout:box(new(0, 0)))) })
      for _, cell in ipairs(geometry.block(new, 2)) do
        local corners, xs, ys = { layout:corners(cell) }, {}, {}
        for i = 1, #corners / 2 do
          xs[i], ys[i] = corners[2 * i - 1], corners[2 * i]
        end
        table.sort(xs)
        table.sort(ys)
        assert.same({ xs[1], ys[1], xs[#xs] - xs[1], ys[#ys] - ys[1] }, { layout:box(cell) })
        assert.same({ (xs[1] + xs[#xs]) / 2, (ys[1] + ys[#ys]) / 2 }, { layout:center(cell) })
      end
    end)

    it("gives neighbors a common side", function()
      local cell = new(-1, 2)
      local corners = { layout:corners(cell) }
      for i, neighbor in ipairs(cell:neighbors()) do
        local x1, y1, x2, y2 = layout:edge(cell, neighbor)
        assert.same({ x2, y2, x1, y1 }, { layout:edge(neighbor, cell) })
        assert.same({ corners[2 * i % #corners + 1], corners[2 * i % #corners + 2] }, { x1, y1 })
      end
    end)

    it("picks a cell whose outline holds the point, the same way in every cell", function()
      local far = new(-3000001, 2000000)
      local dx, dy = layout:box(far)
      dx, dy = dx - layout.origin[1], dy - layout.origin[2]
      for y = -20, 20, 0.5 do
        for x = -20, 20, 0.5 do
          local cell = layout:pick(x, y)
          assert(geometry.holds({ layout:corners(cell) }, x, y))
          assert(layout:pick(x + dx, y + dy) == cell + far)
        end
      end
    end)

    it("lists the cells that overlap a rectangle, back to front", function()
      local random, cells = new_random(options.width), geometry.block(new, 11)
      local function depth(cell)
        local x, y = layout:center(cell)
        return layout.kind == "oblique" and cell:rotate(layout.rotate).y * 1e6 + y * 1e3 + x
          or y * 1e3 + x
      end
      table.sort(cells, function(a, b)
        return depth(a) < depth(b)
      end)
      local outlines = {}
      for _, cell in ipairs(cells) do
        outlines[cell] = { layout:corners(cell) }
      end
      for _ = 1, 40 do
        local x, y = random:int(-40, 10) / 2, random:int(-40, 10) / 2
        local width, height = random:int(1, 48) / 2, random:int(1, 48) / 2
        local view = geometry.rectangle(x, y, width, height)
        local expected = geometry.filter(cells, function(cell)
          return geometry.meet(view, outlines[cell])
        end)
        assert.equal(text(expected), text(geometry.collect(layout:visible(x, y, width, height))))
      end
    end)

    it("gives a depth that rises with each line of the view, and then with the level", function()
      local last, lines = nil, 0
      for cell in layout:visible(-30, -30, 60, 60) do
        local x, y = cell:unpack()
        local depth, top = layout:depth(x, y), select(2, layout:center(cell))
        if last then
          assert(depth == last.depth or depth == last.depth + 1)
          assert(layout.kind == "oblique" or (depth == last.depth) == (top == last.top))
          lines = lines + depth - last.depth
        end
        assert(layout:depth(x, y, -1) < depth and depth < layout:depth(x, y, 0.5))
        assert(layout:depth(x, y, 0.5) < layout:depth(x, y, 1e300))
        assert.near(depth, layout:depth(x, y, 1e300), 1e-6)
        last = { depth = depth, top = top }
      end
      assert(lines > 3)
      assert.equal((layout:depth(1, 2) + layout:depth(-2, 3)) / 2, layout:depth(-0.5, 2.5))
    end)

    it("turns as its cells would", function()
      for turns = -1, 6 do
        local dump = layout:dump()
        dump.rotate = layout.rotate + turns
        local turned = wf.layout(dump)
        assert.equal(turns % #new(0, 0):neighbors() == 0, turned == layout)
        for cell in turned:visible(-12, -12, 24, 24) do
          local x, y, width, height = layout:box(cell:rotate(turns))
          assert.same({ x, y, width, height }, { turned:box(cell) })
          for part = 0, 1, 0.25 do
            local px, py = x + width * part, y + height * (part + 0.5)
            assert(turned:pick(px, py):rotate(turns) == layout:pick(px, py))
          end
        end
      end
    end)

    it("projects fractional coordinates, and back", function()
      local x1, y1 = layout:center(new(1, 2))
      local x2, y2 = layout:center(new(-2, 3))
      local x, y = layout:project(-0.5, 2.5)
      assert.same({ (x1 + x2) / 2, (y1 + y2) / 2 }, { x, y })
      assert.same({ -0.5, 2.5 }, { layout:unproject(x, y) })
    end)

    it("bounds any map", function()
      for _, offset in ipairs(geometry.OFFSETS) do
        for size = 1, 6 do
          local map = wf.map {
            grid = layout.grid,
            offset = offset,
            origin = { -1, 2 },
            width = size,
            height = 7 - size,
            fill = ".",
          }
          local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
          for cell in map:find():each() do
            local x, y, width, height = layout:box(cell)
            left, top = math.min(left, x), math.min(top, y)
            right, bottom = math.max(right, x + width), math.max(bottom, y + height)
          end
          assert.same({ left, top, right - left, bottom - top }, { layout:bounds(map) })
        end
      end
    end)

    it("survives JSON", function()
      local dump = json.decode(json.encode(layout:dump()))
      for key, value in pairs(options) do
        assert.same(value, dump[key])
      end
      assert.equal(layout, wf.layout(dump))
      assert.equal(layout, wf.map({ grid = layout.grid, rows = { "." }, layout = dump }).layout)
      dump.rise = dump.rise + 1
      assert.not_equal(layout, wf.layout(dump))
    end)
  end)
end

describe("a layout", function()
  local isometric = wf.layout { kind = "isometric", width = 64, height = 32 }

  it("puts isometric boxes at ((x - y) 32, (x + y) 16)", function()
    for _, cell in ipairs(geometry.block(square, 3)) do
      assert.same(
        { (cell.x - cell.y) * 32, (cell.x + cell.y) * 16, 64, 32 },
        { isometric:box(cell) }
      )
    end
  end)

  it("puts x-y-z boxes of flat 40 x 35 hexes at (30y, 17.5 (x + z))", function()
    local layout = wf.layout { kind = "flat", width = 40, height = 35 }
    for _, cell in ipairs(geometry.block(hex, 3)) do
      local x, y, z = cell:to("x-y-z")
      assert.same({ 30 * y, 17.5 * (x + z), 40, 35 }, { layout:box(cell) })
    end
  end)

  it("spaces hex rows by the side", function()
    local layout = wf.layout { kind = "pointy", width = 14, height = 12, side = 6 }
    assert.same({ 21, 9, 14, 12 }, { layout:box(wf.hex_from("odd-r", 1, 1)) })
    assert.same({ 28, 18, 14, 12 }, { layout:box(wf.hex_from("odd-r", 2, 2)) })
  end)

  it("skews oblique cells", function()
    local layout = wf.layout { kind = "oblique", width = 32, height = 16, skew = { 8, 2 } }
    assert.same({ 88, 52, 120, 54, 128, 70, 96, 68 }, { layout:corners(square(2, 3)) })
  end)

  it("picks staggered tiles, also left of and above the map", function()
    local cases = {
      { 32, 16, 0, 0 },
      { 64, 32, 0, 1 },
      { 192, 96, 2, 5 },
      { 2, 2, -1, -1 },
      { 62, 2, 0, -1 },
      { 2, 30, -1, 1 },
      { 62, 30, 0, 1 },
    }
    for _, case in ipairs(cases) do
      assert.same({ case[3], case[4] }, { isometric:pick(case[1], case[2]):to("odd-r") })
    end
  end)

  it("gives a cell its top corner", function()
    assert.equal(square(0, 0), isometric:pick(32, 0))
    assert.equal(hex(0, 0), wf.layout({ kind = "pointy", width = 8, height = 8 }):pick(4, 0))
  end)

  it("centers a view on a cell", function()
    assert.same({ -336, -236 }, { isometric:focus(square(2, 1), 800, 600) })
  end)

  it("is given to a map that has none, with its tiles from pixel (0, 0)", function()
    local kinds =
      { square = { r = "isometric", q = "isometric" }, hex = { r = "pointy", q = "flat" } }
    for grid, kind in pairs(kinds) do
      for _, offset in ipairs(geometry.OFFSETS) do
        local map = wf.map { grid = grid, offset = offset, rows = { "..", ".." } }
        local x, y = map.layout:bounds(map)
        assert.same({ kind[offset:sub(-1)], 0, 0 }, { map.layout.kind, x, y })
      end
    end
    assert.equal("orthogonal", wf.map({ grid = "square", rows = { "." } }).layout.kind)
  end)

  it("finds a side across a seam, given the map", function()
    local map = wf.map { grid = "square", rows = { "...." }, wrap = "x" }
    assert.same({ 128, 0, 128, 32 }, { map.layout:edge(square(3, 0), square(0, 0), map) })
    check.fails(
      "neighbor: square(0, 0) shares no side",
      map.layout.edge,
      map.layout,
      square(3, 0),
      square(0, 0)
    )
  end)

  it("names a bad option", function()
    local cases = {
      ["kind: expected"] = { kind = "hex" },
      ["width: expected a number from 0.001 to 1000000, got 0"] = { width = 0 },
      ['height: expected a number from 0.001 to 1000000, got "8"'] = { height = "8" },
      ["side: expected a number from 0 to 8"] = { side = 9 },
      ["side: only a pointy or flat"] = { kind = "isometric", side = 2 },
      ["skew: only an oblique"] = { skew = { 1, 1 } },
      ["skew: it folds"] = { kind = "oblique", skew = { 8, 8 } },
      ["origin: expected { x, y }"] = { origin = { 1 } },
      ["origin[2]: expected a number"] = { origin = { 1, 0 / 0 } },
      ["rotate: expected a whole number"] = { rotate = 0.5 },
      ["rise: expected"] = { rise = -1 },
      ['orign: unknown key (did you mean "origin"?)'] = { orign = {} },
    }
    for message, options in pairs(cases) do
      options.kind = options.kind or "pointy"
      options.width, options.height = options.width or 8, options.height or 8
      check.fails(message, wf.layout, options)
    end
    check.fails("layout.kind: expected", wf.map, { grid = "hex", rows = { "." }, layout = {} })
    check.fails(
      "layout: the isometric layout cannot draw a hex map",
      wf.map,
      { grid = "hex", rows = { "." }, layout = isometric }
    )
  end)

  it("names a bad argument", function()
    check.fails("cell: expected a square", isometric.box, isometric, hex(0, 0))
    check.fails("y: expected a finite number", isometric.pick, isometric, 0, math.huge)
    check.fails("past the limit on coordinates", isometric.pick, isometric, 1e300, 0)
    check.fails("width: expected", isometric.focus, isometric, square(0, 0), -1, 1)
  end)
end)

describe("layout:along", function()
  local map = wf.map { grid = "square", rows = { "....." }, wrap = "x" }
  local layout, mover = map.layout, map:mover { default = 1 }
  local path = mover:path(square(0, 0), square(2, 0))

  it("goes from center to center, and stops at the ends", function()
    local xs = { [-math.huge] = 16, [0] = 16, [0.25] = 24, [1.75] = 72, [2] = 80, [9] = 80 }
    for t, x in pairs(xs) do
      assert.same({ x, 16 }, { layout:along(path, t) })
      assert.same({ x, 16 }, { layout:along(path:cells(), t) })
    end
    assert.same({ 48, 80 }, { layout:along({ square(0, 0), square(4, 8) }, 0.25) })
    assert.same({ 16, 16 }, { layout:along({ square(0, 0) }, 0.5) })
  end)

  it("climbs evenly", function()
    local heights = map:scratch_layer()
    heights:set(square(1, 0), 2)
    assert.same({ 24, 8 }, { layout:along(path, 0.25, heights) })
    assert.same({ 48, -16 }, { layout:along(path, 1, heights) })
    assert.same({ 72, 8 }, { layout:along(path:cells(), 1.75, heights) })
  end)

  it("crosses a seam the short way", function()
    local across = mover:path(square(0, 0), square(4, 0))
    assert.same({ 8, 152 }, { layout:along(across, 0.25), (layout:along(across, 0.75)) })
    assert.equal(8, (layout:along(across:cells(), 0.25, map)))
  end)

  it("makes no garbage", function()
    local cells, heights = path:cells(), map:layer("height")
    assert.equal(
      0,
      check.garbage(function()
        layout:along(path, 0.5)
        layout:along(cells, 1.5, heights)
      end)
    )
  end)

  it("names a bad argument", function()
    local flat = wf.layout { kind = "flat", width = 8, height = 8 }
    check.fails("path: expected a Path, or a list of at least one", layout.along, layout, {}, 0)
    check.fails("path[2]: expected a square", layout.along, layout, { square(0, 0), 7 }, 0.5)
    check.fails("path: the flat layout cannot draw a square map", flat.along, flat, path, 0)
    check.fails("t: expected a number", layout.along, layout, path, 0 / 0)
    check.fails("heights: expected a Map or a Layer", layout.along, layout, path, 0, 1)
  end)
end)

describe("layout:visible", function()
  local layout = wf.layout { kind = "flat", width = 32, height = 28 }

  it("is empty for an empty view", function()
    assert.is_nil(layout:visible(5, 5, 0, 100)())
    assert.is_nil(layout:visible(5, 5, 100, 0)())
  end)

  it("refuses a view past the limits before the loop starts", function()
    for _, size in ipairs({
      { 1e5, 1e5 },
      { 1, 1e12 },
      { 1e12, 1 },
      { 1e308, 1e308 },
      { math.huge, 1 },
    }) do
      check.fails("view: too many cells", layout.visible, layout, 0, 0, size[1], size[2])
    end
    check.fails("view: reaches past the limit", layout.visible, layout, 1e12, 0, 9, 9)
    local pixels = wf.layout { kind = "orthogonal", width = 1, height = 1 }
    assert.equal(square(0, 0), pixels:visible(0, 0, 2048, 2048)())
    check.fails("(the limit is 4194304)", pixels.visible, pixels, 0, 0, 2048, 2048.5)
  end)

  it("can be nested, left early and called past its end", function()
    local outer = text(geometry.collect(layout:visible(0, 0, 90, 90)))
    local inner = text(geometry.collect(layout:visible(500, 0, 300, 60)))
    local iterator, seen = layout:visible(0, 0, 90, 90), {}
    for cell in iterator do
      seen[#seen + 1] = cell
      assert.equal(inner, text(geometry.collect(layout:visible(500, 0, 300, 60))))
      layout:visible(-500, 0, 90, 90)()
    end
    assert.equal(outer, text(seen))
    assert.is_nil(iterator())
    assert.not_equal(layout:visible(0, 0, 9, 9), layout:visible(0, 0, 9, 9))
  end)

  it("makes no garbage once warm, though the view shakes and loops nest", function()
    local shake = 0
    local function frame()
      for _ = 1, 2 do
        shake = 7 - shake
        for cell in layout:visible(shake, shake, 300, 200) do
          layout:corners(cell)
        end
      end
    end
    assert.equal(0, check.garbage(frame))
    local function nested()
      for _ in layout:visible(0, 0, 40, 40) do
        for cell in layout:visible(0, 0, 60, 60) do
          layout:box(cell)
        end
      end
    end
    assert.equal(0, check.garbage(nested))
  end)

  it("keeps its cells through a collection, but not those that scrolled far away", function()
    local fresh = wf.layout(layout:dump())
    local weak = setmetatable(geometry.collect(fresh:visible(9e6, 9e6, 200, 200)), { __mode = "v" })
    local count = #weak
    collectgarbage()
    assert.equal(count, #geometry.filter(weak, tostring))
    for step = 1, 40 do
      geometry.collect(fresh:visible(step * 50, step * 30, 200, 200))
    end
    collectgarbage()
    assert.is_nil(next(weak))
  end)
end)
