-- Runs inside LÖVE. What is drawn is read back, and compared with what `pick` says is there.
local SIZE = 256
local graphics = love and love.graphics

local LAYOUTS = {
  { kind = "orthogonal", width = 24, height = 20 },
  { kind = "isometric", width = 44, height = 26 },
  { kind = "oblique", width = 24, height = 20, skew = { 7, 3 } },
  { kind = "pointy", width = 26, height = 28 },
  { kind = "flat", width = 30, height = 24 },
  { kind = "pointy", width = 36, height = 30, side = 0 },
  { kind = "pointy", width = 24, height = 20, side = 20 },
  { kind = "isometric", width = 44, height = 26, rotate = 1 },
  { kind = "flat", width = 30, height = 24, rotate = 4 },
}

local function new_painter(layout_options, size, wrap)
  local wf, helpers = require("wayfare"), require("wayfare.love")
  local layout = wf.layout(layout_options)
  local map =
    wf.map { grid = layout.grid, width = size, height = size, fill = "plain", wrap = wrap }
  local x, y = layout:center(map:cell(4, 4))
  local camera = helpers.camera { x = x + 0.3, y = y, viewport = { 0, 0, SIZE, SIZE } }
  return helpers.painter(map, { camera = camera, layout = layout }), map
end

local function scatter(map, seed)
  local random, cells = love.math.newRandomGenerator(seed), {}
  for cell in map:find():each() do
    cells[#cells + 1] = random:random() < 0.6 and cell or nil
  end
  return cells
end

-- Draws in half-transparent white, so that overlaps show. Returns a pixel's alpha, by position.
local function paint(painter, method, ...)
  local canvas = graphics.newCanvas(SIZE, SIZE)
  graphics.setCanvas(canvas)
  painter.camera:attach()
  graphics.setColor(1, 1, 1, 0.5)
  graphics.setLineWidth(4)
  painter[method](painter, ...)
  painter.camera:detach()
  graphics.setCanvas()
  local image = canvas:newImageData()
  return function(x, y)
    return math.floor(select(4, image:getPixel(x, y)) * 8 + 0.5) / 8
  end
end

local function alpha_at(painter, picture, cell)
  return picture(painter.camera:to_screen(painter.layout:center(cell)))
end

-- How many of sixteen points around a pixel, and the pixel itself, lie in the region.
local function inside(painter, region, x, y, radius)
  local count = 0
  for i = 0, 16 do
    local far, angle = i == 0 and 0 or radius, i * math.pi / 8
    local cell = painter:pick(x + 0.5 + far * math.cos(angle), y + 0.5 + far * math.sin(angle))
    count = count + (cell and region:has(cell) and 1 or 0)
  end
  return count
end

-- Calls `expected` for a lattice of pixels. It returns the alpha, or nil if it is too close to say.
local function compare(t, picture, expected)
  local seen = {}
  for x = 0, SIZE - 1, 5 do
    for y = x % 7, SIZE - 1, 7 do
      local alpha = expected(x, y)
      if alpha then
        t.equal(alpha, picture(x, y), ("alpha at %d, %d"):format(x, y))
        seen[alpha] = true
      end
    end
  end
  assert(seen[0] and seen[0.5], "the picture shows nothing")
end

local function compare_fill(t, painter, picture, region)
  compare(t, picture, function(x, y)
    local count = inside(painter, region, x, y, 0.6)
    return count == 17 and 0.5 or count == 0 and 0 or nil
  end)
end

local function kilobytes_made(action)
  jit.off() -- compiled traces count as memory
  jit.flush()
  action()
  collectgarbage()
  collectgarbage("stop")
  pcall(math.max, unpack({}, 1, 200)) -- regrows the stack that the collector shrank
  local before = collectgarbage("count")
  for _ = 1, 20 do
    action()
  end
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  jit.on()
  return made
end

return function(it)
  for i, layout in ipairs(LAYOUTS) do
    local name = layout.kind .. (layout.side and " with side " .. layout.side or "")
    name = name .. (layout.rotate and ", rotated" or "")

    it("fills each pixel of a region once: " .. name, function(t)
      for size, wrap in pairs { [8] = false, [6] = "xy", [40] = false } do
        local painter, map = new_painter(layout, size, wrap or nil)
        local region = map:region(scatter(map, i))
        compare_fill(t, painter, paint(painter, "fill", region), region)
      end
    end)

    it("outlines a region just inside its border: " .. name, function(t)
      for size, wrap in pairs { [8] = false, [6] = "xy" } do
        local painter, map = new_painter(layout, size, wrap or nil)
        local region = map:region(scatter(map, i))
        local picture = paint(painter, "outline", region)
        local most = layout.side and 11 or 16 -- where bricks and diamonds meet, a corner is bare
        compare(t, picture, function(x, y)
          local function count(radius)
            return inside(painter, region, x, y, radius)
          end
          if count(0.6) == 17 and count(2.5) <= most then
            return 0.5
          end
          return (count(0.6) == 0 or count(5) + count(8) + count(11) == 51) and 0 or nil
        end)
      end
    end)
  end

  it("takes cells in every form", function(t)
    local painter, map = new_painter(LAYOUTS[4], 8)
    local mover, from = map:mover { default = 1 }, map:cell(2, 2)
    local path = mover:path(from, map:cell(6, 5))
    local forms = { from, { from, from }, { [from] = 1, [path[2]] = false }, path }
    table.insert(forms, (mover:reach(from, 2)))
    for _, cells in ipairs(forms) do
      compare_fill(t, painter, paint(painter, "fill", cells), map:region(cells))
    end
  end)

  it("insets cells, and lifts them by their height", function(t)
    local painter, map = new_painter(LAYOUTS[1], 8)
    local cell, heights = map:cell(4, 4), map:layer("height")
    local x, y = painter.camera:to_screen(painter.layout:box(cell))
    heights:set(cell, 3)
    local options = { camera = painter.camera, layout = painter.layout, heights = heights }
    painter = require("wayfare.love").painter(map, options)
    compare(t, paint(painter, "fill", cell, 2), function(px, py)
      return px >= x + 2 and px < x + 22 and py >= y - 28 and py < y - 12 and 0.5 or 0
    end)
    t.equal(cell, painter:pick(x + 12, y - 20))
  end)

  it("veils hidden cells, and explored ones thinly", function(t)
    local painter, map = new_painter(LAYOUTS[2], 8)
    local fog = map:fog()
    fog:update("scout", map:cell(3, 3))
    fog:update("scout", map:cell(4, 4))
    map:set_terrain(map:cell(5, 4), false)
    local picture = paint(painter, "fog", fog)
    t.equal(0, alpha_at(painter, picture, map:cell(4, 4)))
    t.equal(0.25, alpha_at(painter, picture, map:cell(3, 3)))
    t.equal(0.5, alpha_at(painter, picture, map:cell(5, 5)))
    t.equal(0, alpha_at(painter, picture, map:cell(5, 4)))
  end)

  it("draws an arrow along a path, and marks where turns end", function(t)
    local painter, map = new_painter(LAYOUTS[1], 8)
    local path = map:mover { default = 1 }:path(map:cell(0, 4), map:cell(7, 4), { per_turn = 3 })
    local arrow, turns = paint(painter, "arrow", path), paint(painter, "turns", path)
    for col = 1, 7 do
      t.equal(0.5, alpha_at(painter, arrow, map:cell(col, 4)))
      t.equal(0, alpha_at(painter, arrow, map:cell(col, 3)))
      t.equal(col % 3 == 0, alpha_at(painter, turns, map:cell(col, 4)) > 0)
    end
    local x, y = painter.camera:to_screen(painter.layout:center(path[#path]))
    t.equal(0.5, arrow(x - 5, y + 4), "the head")
    t.equal(0, arrow(x - 12, y + 4), "beside the shaft")
  end)

  it("breaks an arrow at a seam, and takes routes that stay or turn back", function(t)
    local painter, map = new_painter(LAYOUTS[1], 8, "x")
    local a, b = map:cell(1, 4), map:cell(6, 4)
    local picture = paint(painter, "arrow", (map:mover { default = 1 }:path(a, b)))
    t.equal(0, alpha_at(painter, picture, map:cell(4, 4)))
    t.equal(0.5, alpha_at(painter, picture, b))
    t.equal(0, alpha_at(painter, paint(painter, "arrow", { a, a }), a))
    local back = paint(painter, "arrow", { a, map:cell(3, 4), map:cell(3, 4), a })
    assert(alpha_at(painter, back, map:cell(2, 4)) > 0)
  end)

  it("labels a grid with coordinates or tiles", function(t)
    local painter, map = new_painter(LAYOUTS[4], 8)
    local print, labels = graphics.print, {}
    graphics.print = function(text, x, y)
      local font = graphics.getFont()
      labels[painter.layout:pick(x + font:getWidth(text) / 2, y + font:getHeight() / 2)] = text
    end
    paint(painter, "grid", "cell")
    local by_cell = labels[map:cell(4, 4)]
    paint(painter, "grid", "tile")
    graphics.print = print
    t.equal("2,4", by_cell)
    t.equal("4,4", labels[map:cell(4, 4)])
  end)

  it("makes no garbage from frame to frame", function(t)
    for _, wrap in ipairs { false, "xy" } do
      for _, layout in ipairs { LAYOUTS[2], LAYOUTS[4] } do
        local painter, map = new_painter(layout, 40, wrap or nil)
        local mover, list, fog = map:mover { default = 1 }, scatter(map, 1), map:fog()
        local path = mover:path(map:cell(1, 1), map:cell(9, 7), { per_turn = 3 })
        local reach, region, camera = mover:reach(path[1], 4), map:region(list), painter.camera
        local sets = { region, reach, path, list, path[2] }
        fog:update(1, region)
        local made = kilobytes_made(function()
          camera:attach()
          for _, cells in ipairs(sets) do
            painter:fill(cells)
            painter:outline(cells)
          end
          painter:arrow(path)
          painter:turns(path)
          painter:fog(fog)
          painter:grid("cell")
          painter:pick(100, 100)
          camera:detach()
        end)
        -- Words such as "hidden" are made once after a collection. Anything each frame is more.
        t.near(0, made, 0.25)
      end
    end
  end)

  it("draws no more on a larger map", function(t)
    local function polygons(size)
      local painter, map = new_painter(LAYOUTS[4], size)
      local polygon, count = graphics.polygon, 0
      graphics.polygon = function()
        count = count + 1
      end
      painter:fill(map:find())
      painter:outline(map:find())
      painter:fog(map:fog())
      painter:grid()
      graphics.polygon = polygon
      return count
    end
    t.equal(polygons(32), polygons(512))
  end)

  it("names what is wrong", function(t)
    local painter, map = new_painter(LAYOUTS[1], 8)
    local wf, new = require("wayfare"), require("wayfare.love").painter
    t.fails("map: expected a Map, got nil", new)
    t.fails("layout: expected a layout for a square", new, map, { layout = wf.layout(LAYOUTS[4]) })
    t.fails("camera: expected a camera, got 1", new, map, { camera = 1 })
    t.fails("cells: expected a cell, got nil", painter.fill, painter)
    t.fails('cells: expected a cell, got "a"', painter.outline, painter, { "a" })
    t.fails("expected a square", painter.fill, painter, wf.hex(0, 0))
    t.fails("route: expected a Path, got nil", painter.arrow, painter)
    t.fails("fog: expected a Fog", painter.fog, painter, map)
    t.fails('labels: expected "cell" or "tile", got true', painter.grid, painter, true)
  end)
end
