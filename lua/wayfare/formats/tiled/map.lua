-- Builds a map from a Tiled document.
local Tilesets = require("wayfare.formats.tiled.tilesets")
local core = require("wayfare.core")
local decode = require("wayfare.formats.tiled.data")
local gids = require("wayfare.formats.gids")
local layers = require("wayfare.formats.tiled.layers")
local lookup = require("wayfare.formats.lookup")
local properties = require("wayfare.formats.tiled.properties")
local read_geometry = require("wayfare.formats.tiled.geometry")
local read_objects = require("wayfare.formats.tiled.objects")
local terrain = require("wayfare.formats.tiled.terrain")
local wang = require("wayfare.formats.tiled.wang")

---A map that is being filled.
---@class wayfare.formats.TiledLoad
---@field document wayfare.formats.Document
---@field tilesets wayfare.formats.Tilesets
---@field filler wayfare.formats.Filler
---@field origin integer[]

---@param self wayfare.formats.TiledLoad
---@param layer wayfare.formats.Layer
---@param definition fun(gid: integer): ... what `filler:define` takes after the gid
local function put_layer(self, layer, definition)
  local document, filler, origin = self.document, self.filler, self.origin
  local function define(gid)
    document:call(layer.node, "data", filler.define, filler, gid, definition(gid))
  end
  for _, chunk in ipairs(layer.chunks) do
    local packed = chunk.packed or decode(document, chunk)
    chunk.packed = nil
    gids.put(filler, packed, chunk.col - origin[1], chunk.row - origin[2], chunk.width, define)
  end
end

---@param self wayfare.formats.TiledLoad
---@param list wayfare.formats.Layer[]
---@param objects wayfare.formats.PlacedObject[]
---@param layout wayfare.Layout
---@return wayfare.formats.Paintable
local function paintable(self, list, objects, layout)
  local document, tiles = self.document, {}
  return {
    document = document,
    node = document.root,
    layout = layout,
    filler = self.filler,
    layers = list,
    objects = objects,
    classes = {},
    layer_properties = function(layer)
      return layers.properties(document, layer)
    end,
    each_properties = function(visit)
      for _, tileset in ipairs(self.tilesets.list) do
        for _, node in pairs(tileset.tiles) do
          visit(properties.read(tileset.document, node, {}))
        end
      end
    end,
    put_tiles = function(layer, name, test)
      self.filler:forget()
      put_layer(self, layer, function(gid)
        tiles[gid] = tiles[gid] or test and self.tilesets:tile(gid)
        if not test or test(tiles[gid]) then
          return name
        end
      end)
    end,
  }
end

---@param document wayfare.formats.Document
---@param tilesets wayfare.formats.Tilesets
---@param name string
local function check_wang(document, tilesets, name)
  local known = {}
  for _, tileset in ipairs(tilesets.list) do
    for _, set in ipairs(wang.sets(tileset)) do
      if set.name == name then
        return
      end
      known[#known + 1] = set.name
    end
  end
  local cause = lookup.not_found("wang", "terrain set", name, known)
  document:fail(document.root, "tilesets", "%s", cause)
end

---@param document wayfare.formats.Document
---@param list wayfare.formats.Layer[]
---@param option string|string[]|nil
---@return wayfare.formats.Layer[]
local function choose_layers(document, list, option)
  if not option then
    return list
  end
  local chosen, cause = lookup.layers(list, option, "layer", "tile layer")
  if cause then
    document:fail(document.root, "layers", "%s", cause)
  end
  return chosen
end

---@param document wayfare.formats.Document
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(document, options)
  local root, geometry = document.root, read_geometry(document)
  local list = layers.flatten(document)
  local col, row, width, height = layers.bounds(document, layers.add_chunks(document, list))
  local chosen = choose_layers(document, list, options.layer)
  local cache = { read = options.read, documents = {}, tilesets = {}, templates = {} }
  local tilesets = Tilesets.new(cache, document, document:list(root, "tilesets"))
  if options.wang then
    check_wang(document, tilesets, options.wang)
  end
  local objects, placed = read_objects(document, list, tilesets, geometry, options.paint ~= nil)
  local description = {
    grid = geometry.grid,
    offset = geometry.offset,
    layout = geometry.layout,
    origin = { col, row },
    width = width,
    height = height,
    fill = false,
    wrap = options.wrap,
    objects = objects,
    properties = properties.read(document, root, {}),
  }
  -- A file whose data is far shorter than its size says is refused before a map that large is made.
  for _, layer in ipairs(chosen) do
    if layer.chunks[1] then
      layer.chunks[1].packed = decode(document, layer.chunks[1])
      break
    end
  end
  local map = document:call(root, "width", core.map, description)
  local filler = core.internal.filler(map, options.empty or false)
  local self = { document = document, tilesets = tilesets, filler = filler, origin = { col, row } }
  local function definition(gid)
    local tile, tileset = tilesets:tile(gid)
    local numbers = terrain.numbers(tile)
    local name, unnamed = terrain.of_tile(tile, tileset, options)
    return name, unnamed, numbers
  end
  for _, layer in ipairs(chosen) do
    put_layer(self, layer, definition)
  end
  if options.paint then
    local target = paintable(self, list, placed, geometry.layout)
    require("wayfare.formats.paint").apply(target, options.paint)
  end
  filler:finish()
  return map
end
