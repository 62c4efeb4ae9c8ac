-- The objects of a Tiled map, with what they inherit from templates and tiles, and their cells.
local Tilesets = require("wayfare.formats.tiled.tilesets")
local layers = require("wayfare.formats.tiled.layers")
local properties = require("wayfare.formats.tiled.properties")

-- Gids below this have no flags.
local FIRST_FLAG = 0x10000000

-- Where in its picture a tile object is anchored, as shares of the width and the height.
local ALIGNMENTS = {
  topleft = { 0, 0 },
  top = { 0.5, 0 },
  topright = { 1, 0 },
  left = { 0, 0.5 },
  center = { 0.5, 0.5 },
  right = { 1, 0.5 },
  bottomleft = { 0, 1 },
  bottom = { 0.5, 1 },
  bottomright = { 1, 1 },
}

local SHAPES = { "point", "ellipse", "capsule", "polygon", "polyline", "text" }

---Turns a vector clockwise. It sums the Taylor series, since math.sin differs between machines.
---@param x number
---@param y number
---@param degrees number
---@return number, number
local function rotate(x, y, degrees)
  degrees = math.fmod(degrees, 360)
  local quarters = math.floor(degrees / 90)
  for _ = 1, quarters % 4 do
    x, y = 0 - y, x
  end
  local angle = (degrees - 90 * quarters) * math.pi / 180
  local term_x, term_y = x, y
  for n = 1, angle ~= 0 and 24 or 0 do
    term_x, term_y = -term_y * angle / n, term_x * angle / n
    x, y = x + term_x, y + term_y
  end
  return x, y
end

---An object's own table, or that of its template.
---@class wayfare.formats.Definition
---@field document wayfare.formats.Document
---@field node table
---@field tilesets wayfare.formats.Tilesets

---@param own wayfare.formats.Definition
---@return wayfare.formats.Definition template the object's own definition if it has none
local function find_template(own)
  if own.document:text(own.node, "template", "") == "" then
    return own
  end
  local cache = own.tilesets.cache
  local document = Tilesets.open(cache, own.document, own.node, "template", "template")
  if not cache.templates[document] then
    local root = document.root
    local entries = root.tileset == nil and {} or { document:table(root, "tileset") }
    cache.templates[document] = {
      document = document,
      node = document:table(root, "object"),
      tilesets = Tilesets.new(cache, document, entries),
    }
  end
  return cache.templates[document]
end

---@param own wayfare.formats.Definition
---@param template wayfare.formats.Definition
---@param key string
---@param default any
---@return any
local function inherit(own, template, key, default)
  local from = own.node[key] == nil and template or own
  local getter = type(default) == "string" and from.document.text or from.document.number
  return getter(from.document, from.node, key, default)
end

---@param definition wayfare.formats.Definition
---@return string?
local function shape_of(definition)
  for _, shape in ipairs(SHAPES) do
    if definition.node[shape] or definition.node.shape == shape then
      return shape
    end
  end
  return nil
end

---A tile object's picture is drawn upright on every orientation, and its tileset may move it.
---@param object wayfare.TiledObject gets its tile's size, if it has none
---@param tile wayfare.TiledTile
---@param tileset wayfare.formats.Tileset?
---@param geometry wayfare.formats.Geometry
---@return wayfare.formats.Box picture from the object's position, before rotation
local function picture_box(object, tile, tileset, geometry)
  local anchor = ALIGNMENTS[tileset and tileset.node.objectalignment]
    or geometry.orientation == "isometric" and ALIGNMENTS.bottom
    or ALIGNMENTS.bottomleft
  local x, y, tile_width, tile_height = 0, 0, 0, 0 ---@type number, number, number, number
  if tileset then
    local offset = tileset.document:table(tileset.node, "tileoffset")
    x, y = tileset.document:number(offset, "x", 0), tileset.document:number(offset, "y", 0)
    tile_width, tile_height = Tilesets.picture_size(tileset, tile.id)
  end
  object.width = object.width ~= 0 and object.width or tile_width
  object.height = object.height ~= 0 and object.height or tile_height
  local width = object.width > 0 and object.width or geometry.layout.width
  local height = object.height > 0 and object.height or geometry.layout.height
  return {
    x = x * (tile_width > 0 and width / tile_width or 1) - anchor[1] * width,
    y = y * (tile_height > 0 and height / tile_height or 1) - anchor[2] * height,
    across_x = width,
    across_y = 0,
    down_x = 0,
    down_y = height,
  }
end

---@param object wayfare.TiledObject
---@param definition wayfare.formats.Definition
---@param geometry wayfare.formats.Geometry
---@return number[][]
local function read_points(object, definition, geometry)
  local document, points = definition.document, {}
  for i, point in ipairs(document:list(definition.node, object.shape)) do
    local x, y = geometry.project(document:number(point, "x"), document:number(point, "y"))
    x, y = rotate(x, y, object.rotation)
    points[i] = { object.x + x, object.y + y }
  end
  return points
end

---Gives the object its shape, and what its tile passes on.
---@param object wayfare.TiledObject
---@param own wayfare.formats.Definition
---@param template wayfare.formats.Definition
---@param geometry wayfare.formats.Geometry
---@return wayfare.formats.Box? box from its position, before rotation; none for a list of points
local function add_shape(object, own, template, geometry)
  local from = own.node.gid == nil and template or own
  local gid = from.document:integer(from.node, "gid", 0, 0) % FIRST_FLAG
  if gid > 0 then
    local tile, tileset = from.tilesets:tile(gid)
    object.shape, object.gid = "tile", from == own and gid or own.tilesets:gid_of(tileset, tile.id)
    object.class, object.properties = object.class or tile.class, tile.properties
    return picture_box(object, tile, tileset, geometry)
  end
  from = shape_of(own) and own or template
  object.shape = shape_of(from) or "rectangle"
  if object.shape == "polygon" or object.shape == "polyline" then
    object.points = read_points(object, from, geometry)
    return nil
  end
  local box =
    { x = 0, y = 0, across_x = object.width, across_y = 0, down_x = 0, down_y = object.height }
  if object.shape ~= "text" then -- which is drawn upright
    box.across_x, box.across_y = geometry.project(object.width, 0)
    box.down_x, box.down_y = geometry.project(0, object.height)
  end
  return box
end

---The vector from an object's position to the point that decides its cell: the middle of its box.
---Of a tall picture, only the bottom tile's height counts.
---@param object wayfare.TiledObject
---@param box wayfare.formats.Box?
---@param layout wayfare.Layout
---@return number, number
local function to_middle(object, box, layout)
  if not box then
    return 0, 0
  end
  local x, y = box.x + (box.across_x + box.down_x) / 2, box.y + (box.across_y + box.down_y) / 2
  if object.shape == "tile" then
    y = box.y + box.down_y - math.min(box.down_y, layout.height) / 2
  end
  return rotate(x, y, object.rotation)
end

---A group's offset moves its tiles as it does its objects, so cells are found without it.
---@param layer wayfare.formats.Layer
---@param x number
---@param y number
---@return number, number
local function without_groups(layer, x, y)
  if layer.group then
    return x - layer.group.x, y - layer.group.y
  end
  return x, y
end

---@param own wayfare.formats.Definition
---@param layer wayfare.formats.Layer
---@param geometry wayfare.formats.Geometry
---@return wayfare.TiledObject
---@return wayfare.formats.Box?
local function read_object(own, layer, geometry)
  local document, node, template = own.document, own.node, find_template(own)
  local x, y = geometry.project(document:number(node, "x", 0), document:number(node, "y", 0))
  local object = {
    id = node.id and document:integer(node, "id", 0),
    name = inherit(own, template, "name", ""),
    class = properties.class(document, node) or properties.class(template.document, template.node),
    layer = layer.name,
    x = geometry.zero_x + x + layer.x,
    y = y + layer.y,
    width = inherit(own, template, "width", 0),
    height = inherit(own, template, "height", 0),
    rotation = inherit(own, template, "rotation", 0),
    visible = (node.visible == nil and template or own).node.visible ~= false,
    properties = {},
  }
  local layout, box = geometry.layout, add_shape(object, own, template, geometry)
  x, y = to_middle(object, box, layout)
  x, y = without_groups(layer, object.x + x, object.y + y)
  object.cell = document:call(node, nil, layout.pick, layout, x, y)
  properties.read(template.document, template.node, object.properties)
  properties.read(document, node, object.properties)
  properties.inherit(document, node, object.properties, layers.properties(document, layer))
  return object, box
end

---@param object wayfare.TiledObject
---@param box wayfare.formats.Box? as read_object gives it
---@param node table
---@param layer wayfare.formats.Layer
---@return wayfare.formats.PlacedObject
local function place(object, box, node, layer)
  local placed = { object = object, node = node, layer = layer, box = box }
  if box then
    local x, y = rotate(box.x, box.y, object.rotation)
    box.x, box.y = without_groups(layer, object.x + x, object.y + y)
    box.across_x, box.across_y = rotate(box.across_x, box.across_y, object.rotation)
    box.down_x, box.down_y = rotate(box.down_x, box.down_y, object.rotation)
  else
    local points = {}
    for i, point in ipairs(object.points[1] and object.points or { { object.x, object.y } }) do
      points[2 * i - 1], points[2 * i] = without_groups(layer, point[1], point[2])
    end
    placed.points = points
  end
  return placed
end

---@param document wayfare.formats.Document
---@param list wayfare.formats.Layer[]
---@param tilesets wayfare.formats.Tilesets
---@param geometry wayfare.formats.Geometry
---@param to_paint boolean
---@return wayfare.TiledObject[] objects
---@return wayfare.formats.PlacedObject[] placed the same, if they are to be painted
return function(document, list, tilesets, geometry, to_paint)
  local objects, placed = {}, {}
  for _, layer in ipairs(list) do
    for _, node in ipairs(document:list(layer.node, "objects")) do
      local own = { document = document, node = node, tilesets = tilesets }
      local object, box = read_object(own, layer, geometry)
      objects[#objects + 1] = object
      placed[#objects] = to_paint and place(object, box, node, layer) or nil
    end
  end
  return objects, placed
end
