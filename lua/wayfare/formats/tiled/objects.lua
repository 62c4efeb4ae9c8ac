-- The objects of a Tiled map, with what they inherit from templates and tiles, and their cells.
local Tilesets = require("wayfare.formats.tiled.tilesets")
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

---Turns a vector clockwise. It sums the series itself, since math.sin differs between machines.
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
  local shelf = own.tilesets.shelf
  local document = Tilesets.open(shelf, own.document, own.node, "template", "template")
  if not shelf.templates[document] then
    local root = document.root
    local entries = root.tileset == nil and {} or { document:table(root, "tileset") }
    shelf.templates[document] = {
      document = document,
      node = document:table(root, "object"),
      tilesets = Tilesets.new(shelf, document, entries),
    }
  end
  return shelf.templates[document]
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

---From a tile object's anchor to the middle of its foot, which is at most one tile high.
---@param object wayfare.TiledObject
---@param tileset wayfare.formats.Tileset?
---@param geometry wayfare.formats.Geometry
---@return number, number
local function to_foot(object, tileset, geometry)
  local layout = geometry.layout
  local anchor = ALIGNMENTS[tileset and tileset.node.objectalignment]
    or geometry.orientation == "isometric" and ALIGNMENTS.bottom
    or ALIGNMENTS.bottomleft
  local width = object.width > 0 and object.width or layout.width
  local height = object.height > 0 and object.height or layout.height
  return (0.5 - anchor[1]) * width, (1 - anchor[2]) * height - math.min(height, layout.height) / 2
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
---@return number x from its anchor to the point that decides its cell, before rotation
---@return number y
local function add_shape(object, own, template, geometry)
  local from = own.node.gid == nil and template or own
  local gid = from.document:whole(from.node, "gid", 0, 0) % FIRST_FLAG
  if gid > 0 then
    local tile, tileset = from.tilesets:tile(gid)
    object.shape, object.gid = "tile", from == own and gid or own.tilesets:gid_of(tileset, tile.id)
    object.class, object.properties = object.class or tile.class, tile.properties
    return to_foot(object, tileset, geometry)
  end
  from = shape_of(own) and own or template
  object.shape = shape_of(from) or "rectangle"
  if object.shape == "polygon" or object.shape == "polyline" then
    object.points = read_points(object, from, geometry)
    return 0, 0
  end
  return geometry.project(object.width / 2, object.height / 2)
end

---@param own wayfare.formats.Definition
---@param layer wayfare.formats.Layer
---@param geometry wayfare.formats.Geometry
---@return wayfare.TiledObject
local function read_object(own, layer, geometry)
  local document, node, template = own.document, own.node, find_template(own)
  local x, y = geometry.project(document:number(node, "x", 0), document:number(node, "y", 0))
  local object = {
    id = node.id and document:whole(node, "id", 0),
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
  x, y = add_shape(object, own, template, geometry)
  x, y = rotate(x, y, object.rotation)
  local layout = geometry.layout
  object.cell = document:call(node, nil, layout.pick, layout, object.x + x, object.y + y)
  properties.read(template.document, template.node, object.properties)
  properties.read(document, node, object.properties)
  return object
end

---@param document wayfare.formats.Document
---@param layers wayfare.formats.Layer[]
---@param tilesets wayfare.formats.Tilesets
---@param geometry wayfare.formats.Geometry
---@return wayfare.TiledObject[]
return function(document, layers, tilesets, geometry)
  local objects = {}
  for _, layer in ipairs(layers) do
    for _, node in ipairs(document:list(layer.node, "objects")) do
      local own = { document = document, node = node, tilesets = tilesets }
      objects[#objects + 1] = read_object(own, layer, geometry)
    end
  end
  return objects
end
