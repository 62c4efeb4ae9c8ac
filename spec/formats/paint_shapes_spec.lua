local files = require("spec.support.files")
local new_random = require("spec.support.random")
local overlap = require("spec.support.overlap")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local PAINT = { { terrain = "." }, { terrain = "#", objects = "Walls" } }
local ORIENTATIONS = { "orthogonal", "isometric", "oblique", "staggered", "hexagonal" }
local SHAPES = { "rectangle", "tile", "text", "ellipse", "capsule", "polygon", "polyline", "point" }

-- A map of 6 x 6 tiles with one layer of objects.
local function new_root(orientation, objects)
  local root = tiled.table({ width = 6, height = 6, layers = {} })
  root.orientation, root.tilewidth, root.tileheight = orientation, 16, 16
  root.layers[1] = { type = "objectgroup", name = "Walls", objects = objects }
  return root
end

local function random_root(random, orientation)
  local root = new_root(orientation, {})
  root.tilewidth = random:pick({ 16, 32 })
  root.staggeraxis, root.staggerindex = random:pick({ "x", "y" }), random:pick({ "odd", "even" })
  root.hexsidelength = random:pick({ 0, 4, 8, 16 })
  if orientation == "oblique" then
    root.skewx, root.skewy = random:pick({ -8, 0, 4, 24 }), random:pick({ -4, 0, 2 })
  end
  return root
end

-- Half of the objects are snapped to the grid, so that they touch the borders of cells.
local function random_object(random, shape)
  local snapped = random:chance(0.5)
  local function length(least, most)
    return snapped and random:int(least / 8, most / 8) * 8 or random:int(least * 64, most * 64) / 64
  end
  local object = {
    x = length(-8, 96),
    y = length(-8, 96),
    width = length(8, 56),
    height = length(8, 56),
    rotation = snapped and random:pick({ 0, 0, 90, 180 }) or random:int(-360, 360),
    gid = shape == "tile" and 1 or nil,
    shape = shape ~= "tile" and shape ~= "rectangle" and shape or nil,
  }
  if shape == "polyline" then
    object.polyline = { { x = 0, y = 0 } }
    for i = 2, random:int(2, 4) do
      object.polyline[i] = { x = length(8, 48) * random:pick({ -1, 1 }), y = length(-24, 24) }
    end
  elseif shape == "polygon" then -- a star, so that it is concave and does not cross itself
    object.polygon = {}
    for i, way in ipairs({ { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }) do
      local radius = length(8, 40)
      object.polygon[i] = { x = way[1] * radius, y = way[2] * radius }
    end
  end
  return object
end

local function painted(objects, options)
  local map = assert(wf.load(new_root("orthogonal", objects), options or { paint = PAINT }))
  return (files.picture(map):gsub(" ", ""))
end

local function points(...)
  local list, flat = {}, { ... }
  for i = 1, #flat, 2 do
    list[#list + 1] = { x = flat[i], y = flat[i + 1] }
  end
  return list
end

describe("painting objects", function()
  for _, orientation in ipairs(ORIENTATIONS) do
    it("equals a test of every cell, when the map is " .. orientation, function()
      local random, counts = new_random(#orientation), { [true] = 0, [false] = 0, unsure = 0 }
      for n = 1, 240 do
        local root = random_root(random, orientation)
        local object = random_object(random, SHAPES[n % #SHAPES + 1])
        local syntax = tiled.SYNTAXES[n % #tiled.SYNTAXES + 1]
        root.layers[1].objects[1] = object
        local text = tiled.write(root, syntax)
        local map = files.load("a." .. syntax, text, { paint = PAINT })
        local lies_on = overlap.of(root, object, map.layout)
        for cell in map:find():each() do
          local expected = lies_on(cell)
          if expected ~= nil and expected ~= (map:terrain(cell) == "#") then
            error(("tile %d,%d is wrong in "):format(map:tile(cell)) .. text)
          end
          local kind = expected == nil and "unsure" or expected
          counts[kind] = counts[kind] + 1
        end
      end
      assert.is_true(counts[true] > 500 and counts[false] > 500 and counts.unsure < 100)
    end)
  end

  it("gives a line along a side to the cell that layout:pick gives", function()
    for _, orientation in ipairs({ "orthogonal", "staggered", "hexagonal" }) do
      for _, axis in ipairs({ "x", "y" }) do
        local root = new_root(orientation, {})
        root.staggeraxis, root.hexsidelength = axis, 8
        local map = assert(wf.load(root))
        local corners = { map.layout:corners(map:cell(2, 2)) }
        for i = 1, #corners, 2 do
          local x1, y1 = corners[i], corners[i + 1]
          local x2, y2 = corners[(i + 1) % #corners + 1], corners[(i + 2) % #corners + 1]
          root.layers[1].objects[1] = { polyline = points(x1, y1, x2, y2) }
          local owner = map.layout:pick((x1 + x2) / 2, (y1 + y2) / 2)
          assert.same({ owner }, assert(wf.load(root, { paint = PAINT })):find("#"):cells())
        end
      end
    end
  end)

  it("leaves the cells that a shape only touches", function()
    local expected = "....../.##.../.##.../....../....../......"
    assert.equal(expected, painted({ { x = 16, y = 16, width = 32, height = 32 } }))
    assert.equal(expected, painted({ { x = 16, y = 16, width = 32, height = 32, ellipse = true } }))
    assert.equal(expected, painted({ { x = 48, y = 48, width = -32, height = -32 } }))
  end)

  it("takes a shape with no area for a line or a point", function()
    local expected = "....../.###../....../....../....../......"
    assert.equal(expected, painted({ { x = 16, y = 16, width = 48 } }))
    assert.equal(expected, painted({ { x = 16, y = 16, width = 48, ellipse = true } }))
    assert.equal(expected, painted({ { x = 16, y = 16, polygon = points(0, 0, 48, 0) } }))
    local three = { { x = 16, y = 16 }, { x = 32, y = 16, polygon = {} }, { x = 48, y = 16 } }
    assert.equal(expected, painted(three))
  end)

  it("fills a polygon that crosses itself by the even-odd rule", function()
    local twice_round = points(0, 0, 64, 0, 64, 64, 32, 64, 32, 32, 96, 32, 96, 96, 0, 96)
    assert.equal(
      "####../####../##..##/##..##/######/######",
      painted({ { polygon = twice_round } })
    )
  end)

  it("drops what is off the map, unless the map wraps", function()
    local objects = { { x = 80, y = -16, width = 32, height = 32 } }
    assert.equal(".....#/....../....../....../....../......", painted(objects))
    local wrapped = painted(objects, { paint = PAINT, wrap = "xy" })
    assert.equal("#....#/....../....../....../....../#....#", wrapped)
    objects = { { x = -1e8, y = -1e8, width = 2e8, height = 2e8 } }
    assert.equal(("/######"):rep(6):sub(2), painted(objects, { paint = PAINT, wrap = "xy" }))
  end)

  it("counts from the origin of an infinite map", function()
    local layers = { { name = "ground", gids = { 1, 1, 1, 1 } } }
    local root =
      tiled.table({ width = 2, height = 2, layers = layers, chunk = 2, origin = { -3, -1 } })
    root.layers[2] = { type = "objectgroup", name = "Walls", objects = { { x = -64, y = -32 } } }
    assert.equal(". #/. .", files.picture(assert(wf.load(root, { paint = PAINT }))))
  end)

  it("moves with the offset of its layer, and not with that of a group", function()
    local root = new_root("orthogonal", { { width = 16, height = 16 } })
    root.layers[1].offsetx = 32
    root.layers = { { type = "group", offsety = 48, layers = root.layers } }
    local map = assert(wf.load(root, { paint = PAINT }))
    assert.same({ wf.square(2, 0) }, map:find("#"):cells())
  end)

  it("refuses a shape that is absurdly far away, or more work than the limit", function()
    local root =
      new_root("orthogonal", { { x = 0, shape = "polyline", polyline = points(0, 0, 1e300, 0) } })
    local text = tiled.write(root, "tmx")
    local place = "a.tmx:" .. files.line_of(text, "<object ")
    files.refuses(place, "reaches too far from the map", text, { paint = PAINT })
    root.width, root.height = 4096, 1
    for i = 1, 2100 do
      root.layers[1].objects[i] = { width = 65536, height = 16 }
    end
    local _, problem = wf.load(root, { paint = PAINT })
    assert.equal("table: paint: the objects cover too many cells (the limit is 268435456)", problem)
  end)
end)
