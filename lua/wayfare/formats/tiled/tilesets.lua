-- What a map refers to: its tilesets, in the file or beside it, and its templates.
local Document = require("wayfare.formats.document")
local Source = require("wayfare.formats.source")
local files = require("wayfare.files")
local properties = require("wayfare.formats.tiled.properties")

---@class wayfare.formats.Tileset
---@field document wayfare.formats.Document
---@field node table
---@field tiles table<integer, table> By id.
---@field wang_sets? wayfare.formats.WangSet[] Once they have been read.

---The tilesets of one map or template. Each has a range of gids.
---@class wayfare.formats.Tilesets
---@field cache wayfare.formats.Cache
---@field ranges { first: integer, tileset: wayfare.formats.Tileset }[] In order of `first`.
---@field list wayfare.formats.Tileset[] In the same order, each once.
---@field firsts table<wayfare.formats.Tileset, integer> The lowest gid of each.
local Tilesets = {}
Tilesets.__index = Tilesets

---What has been read for one map, so that no file is read twice.
---@class wayfare.formats.Cache
---@field read function?
---@field documents table<string, wayfare.formats.Document>
---@field tilesets table<table, wayfare.formats.Tileset> By node.
---@field templates table<wayfare.formats.Document, wayfare.formats.Definition>

local SYNTAXES = { tsx = "xml", tx = "xml", tsj = "json", tj = "json", json = "json", lua = "lua" }

---Opens the tileset or template whose path is `node[key]`.
---@param cache wayfare.formats.Cache
---@param document wayfare.formats.Document
---@param node table
---@param key string
---@param kind "tileset"|"template"
---@return wayfare.formats.Document
function Tilesets.open(cache, document, node, key, kind)
  local path = document:path(node, key)
  if not cache.documents[path] then
    local source = document:open(node, key, kind, cache.read)
    local syntax = SYNTAXES[files.extension(path)] or source:guess_syntax() or "xml"
    cache.documents[path] = Document.parse(source, syntax)
  end
  local root = cache.documents[path].root
  if (root.type or root.orientation and "map" or kind) ~= kind then
    document:fail(node, key, "%s is not a %s", path, kind)
  end
  return cache.documents[path]
end

---@param document wayfare.formats.Document
---@param node table
---@return table<integer, table>
local function index_tiles(document, node)
  local tiles, listed = {}, document:table(node, "tiles")
  if listed[1] ~= nil then
    for _, tile in ipairs(document:list(node, "tiles")) do
      tiles[document:integer(tile, "id", 0)] = tile
    end
    return tiles
  end
  -- Before 1.2, JSON kept tiles and their properties in two tables, by id.
  local by_id = document:table(node, "tileproperties")
  for _, found in ipairs({ listed, by_id }) do
    for id in pairs(found) do
      if type(id) == "string" and id:find("^%d+$") then
        local tile = document:table(listed, id)
        tiles[tonumber(id)] = {
          type = tile.type,
          terrain = tile.terrain,
          objectgroup = tile.objectgroup,
          imagewidth = tile.imagewidth,
          imageheight = tile.imageheight,
          properties = document:table(by_id, id),
        }
      end
    end
  end
  return tiles
end

---The file that an entry of `tilesets` refers to, or nil if the tileset is embedded.
---@param cache wayfare.formats.Cache
---@param document wayfare.formats.Document
---@param entry table
---@return wayfare.formats.Document?
local function open_external(cache, document, entry)
  local key = entry.source and "source" or entry.filename and not entry.tilewidth and "filename"
  if not key or document:text(entry, key):find("^:/") then -- built into Tiled
    return nil
  end
  if entry.exportfilename then -- a Lua export of the tileset, for games that ship no TSX
    local found = Source.catch(Tilesets.open, cache, document, entry, key, "tileset")
    key = found and key or "exportfilename"
  end
  return Tilesets.open(cache, document, entry, key, "tileset")
end

---@param cache wayfare.formats.Cache
---@param document wayfare.formats.Document
---@param entries table[]
---@return wayfare.formats.Tilesets
function Tilesets.new(cache, document, entries)
  local ranges = {}
  for i, entry in ipairs(entries) do
    local first, external =
      document:integer(entry, "firstgid", 1), open_external(cache, document, entry)
    local home, node = external or document, external and external.root or entry
    cache.tilesets[node] = cache.tilesets[node]
      or { document = home, node = node, tiles = index_tiles(home, node) }
    ranges[i] = { first = first, place = i, tileset = cache.tilesets[node] }
  end
  table.sort(ranges, function(a, b)
    return a.first < b.first or a.first == b.first and a.place < b.place
  end)
  local list, firsts = {}, {}
  for _, range in ipairs(ranges) do
    if not firsts[range.tileset] then
      list[#list + 1], firsts[range.tileset] = range.tileset, range.first
    end
  end
  return setmetatable({ cache = cache, ranges = ranges, list = list, firsts = firsts }, Tilesets)
end

---@param gid integer without flags
---@return wayfare.TiledTile tile
---@return wayfare.formats.Tileset? tileset
function Tilesets:tile(gid)
  local ranges = self.ranges
  local low, high = 0, #ranges
  while low < high do
    local middle = math.floor((low + high + 1) / 2)
    if ranges[middle].first <= gid then
      low = middle
    else
      high = middle - 1
    end
  end
  local tile = { gid = gid, properties = {} }
  if low == 0 then
    return tile
  end
  local tileset = ranges[low].tileset
  tile.id, tile.tileset = gid - ranges[low].first, tileset.document:text(tileset.node, "name", "")
  local node = tileset.tiles[tile.id]
  if node then
    tile.class = properties.class(tileset.document, node)
    properties.read(tileset.document, node, tile.properties)
    local shapes = tileset.document:table(node, node.objectGroup and "objectGroup" or "objectgroup")
    tile.shapes = tileset.document:table(shapes, "objects")[1] ~= nil or nil
  end
  return tile, tileset
end

---The size of a tile's picture, or 0 where the file does not say.
---@param tileset wayfare.formats.Tileset
---@param id integer
---@return number width
---@return number height
function Tilesets.picture_size(tileset, id)
  local document, tile = tileset.document, tileset.tiles[id] or {}
  local function side(key)
    local whole =
      document:number(tile, "image" .. key, document:number(tileset.node, "tile" .. key, 0))
    return document:number(tile, key, whole)
  end
  return side("width"), side("height")
end

---The gid of a tile of some tileset, if that is one of these.
---@param tileset wayfare.formats.Tileset?
---@param id integer?
---@return integer?
function Tilesets:gid_of(tileset, id)
  local first = self.firsts[tileset]
  return first and first + id
end

return Tilesets
