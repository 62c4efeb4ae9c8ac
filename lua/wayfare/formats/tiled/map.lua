-- Builds a map from a Tiled document.
local Source = require("wayfare.formats.source")
local Tilesets = require("wayfare.formats.tiled.tilesets")
local core = require("wayfare.core")
local decode = require("wayfare.formats.tiled.data")
local layers = require("wayfare.formats.tiled.layers")
local paint = require("wayfare.formats.paint")
local properties = require("wayfare.formats.tiled.properties")
local read_geometry = require("wayfare.formats.tiled.geometry")
local read_objects = require("wayfare.formats.tiled.objects")

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

---What the option `terrain` makes of a tile: a name, false for a hole, or nil.
---@param tile wayfare.TiledTile
---@param option string|function
---@return string|false|nil
local function chosen_terrain(tile, option)
  if type(option) == "function" then
    local name = option(tile)
    if name and type(name) ~= "string" then
      error("terrain: expected it to return a name, false or nil, got " .. Source.show(name), 0)
    end
    return name
  end
  local value = tile.properties[option]
  if is_finite(value) then
    return core.internal.number_text(value)
  elseif type(value) == "boolean" then
    return tostring(value)
  end
  return type(value) == "string" and value ~= "" and value or nil
end

---@param tile wayfare.TiledTile
---@param options wayfare.LoadOptions
---@return string|false terrain
---@return boolean named
local function terrain_of(tile, options)
  local gid, class = ("%d"):format(tile.gid), tile.class
  local name = chosen_terrain(tile, options.terrain or "terrain")
  if name == nil then
    name = class
  end
  local renamed = (options.legend or {})[name == nil and gid or name]
  if renamed ~= nil then
    return renamed, true
  end
  return name == nil and gid or name or false, name ~= nil
end

---@param tile wayfare.TiledTile
---@return table<string, number>
local function numbers_of(tile)
  local numbers = {}
  for name, value in pairs(tile.properties) do
    numbers[name] = is_finite(value) and value or nil
  end
  return numbers
end

---@param document wayfare.formats.Document
---@param description table for wf.map
---@param pieces wayfare.formats.Piece[]
---@param tilesets wayfare.formats.Tilesets
---@param options wayfare.LoadOptions
---@return wayfare.Map
local function build(document, description, pieces, tilesets, options)
  -- A file whose data is far shorter than its size says is refused before a map that large is made.
  ---@type wayfare.formats.Packed?
  local first = pieces[1] and decode(document, pieces[1])
  local map = document:call(document.root, "width", core.map, description)
  local painter = core.internal.painter(map, options.empty or false)
  local layer
  local function add_ink(gid)
    local tile = tilesets:tile(gid)
    local numbers = numbers_of(tile)
    local terrain, named = terrain_of(tile, options)
    document:call(layer, "data", painter.add_ink, painter, gid, terrain, named, numbers)
  end
  for _, piece in ipairs(pieces) do
    local x, y = piece.col - description.origin[1], piece.row - description.origin[2]
    layer = piece.layer
    paint(painter, first or decode(document, piece), x, y, piece.width, add_ink)
    first = nil
  end
  painter:finish()
  return map
end

---@param document wayfare.formats.Document
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(document, options)
  local root, geometry = document.root, read_geometry(document)
  local list = layers.flatten(document)
  local pieces, infinite = layers.pieces(document, list)
  local col, row, width, height = layers.bounds(document, pieces, infinite)
  if options.layer then
    pieces = layers.select(document, list, pieces, options.layer)
  end
  local shelf = { read = options.read, documents = {}, tilesets = {}, templates = {} }
  local tilesets = Tilesets.new(shelf, document, document:list(root, "tilesets"))
  local description = {
    grid = geometry.grid,
    offset = geometry.offset,
    layout = geometry.layout,
    origin = { col, row },
    width = width,
    height = height,
    fill = false,
    wrap = options.wrap,
    objects = read_objects(document, list, tilesets, geometry),
    properties = properties.read(document, root, {}),
  }
  return build(document, description, pieces, tilesets, options)
end
