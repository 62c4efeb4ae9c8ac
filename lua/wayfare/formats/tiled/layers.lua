-- Flattens a map's groups into its layers, and its tile layers into rectangles of data.
local internal = require("wayfare.core").internal
local properties = require("wayfare.formats.tiled.properties")
local strings = require("wayfare.strings")

local layers = {}

local MOST_DEPTH = 64
local LEAST_TILE = -16777216
local KINDS = { "tilelayer", "objectgroup", "imagelayer", "group" }
local HOLDS = { tilelayer = "tiles", objectgroup = "objects" }

---@class wayfare.formats.Layer: wayfare.formats.NamedLayer
---@field node table
---@field group? wayfare.formats.Layer
---@field x number Its offset in pixels, with that of its groups.
---@field y number
---@field chunks wayfare.formats.Chunk[]
---@field properties? table<string, any> Once they have been read.

---A chunk of an infinite layer. A finite layer is one chunk.
---@class wayfare.formats.Chunk
---@field layer table
---@field node table What holds the data.
---@field col integer
---@field row integer
---@field width integer
---@field height integer
---@field packed? wayfare.formats.Packed Its data, if that was decoded early.

---The layers that are not groups, bottom first.
---@param document wayfare.formats.Document
---@return wayfare.formats.Layer[]
function layers.flatten(document)
  local list, seen = {}, {}
  local function add(parent, group, depth)
    if depth > MOST_DEPTH then
      document:fail(parent, nil, "groups are nested too deep (the limit is %d)", MOST_DEPTH)
    elseif seen[parent] then
      document:fail(parent, nil, "a group is used twice")
    end
    seen[parent] = true
    for _, node in ipairs(document:list(parent, "layers")) do
      local kind = document:choice(node, "type", KINDS)
      local layer = {
        node = node,
        holds = HOLDS[kind],
        name = document:text(node, "name", ""),
        group = group,
        x = (group and group.x or 0) + document:number(node, "offsetx", 0),
        y = (group and group.y or 0) + document:number(node, "offsety", 0),
        chunks = {},
      }
      if kind == "group" then
        add(node, layer, depth + 1)
      else
        list[#list + 1] = layer
      end
    end
  end
  add(document.root, nil, 0)
  return list
end

---A layer's properties, over those of its groups. The caller may not change them.
---@param document wayfare.formats.Document
---@param layer wayfare.formats.Layer
---@return table<string, any>
function layers.properties(document, layer)
  if not layer.properties then
    local own = properties.read(document, layer.node, {})
    local inherited = layer.group and layers.properties(document, layer.group) or {}
    layer.properties = properties.inherit(document, layer.node, own, inherited)
  end
  return layer.properties
end

---@param document wayfare.formats.Document
---@param layer table
---@param node table
---@return wayfare.formats.Chunk
local function read_chunk(document, layer, node)
  local is_whole, map = node == layer, document.root
  return {
    layer = layer,
    node = node,
    col = document:integer(node, "x", LEAST_TILE, 0),
    row = document:integer(node, "y", LEAST_TILE, 0),
    width = document:integer(node, "width", 1, is_whole and map.width or nil),
    height = document:integer(node, "height", 1, is_whole and map.height or nil),
  }
end

---Whether a layer has data outside chunks. Tiled opens one that has none as empty.
---@param data any
---@param may_be_blank boolean
---@return boolean
local function has_data(data, may_be_blank)
  if not may_be_blank then
    return data ~= nil
  end
  return type(data) == "table" and data[1] ~= nil
    or type(data) == "string" and data:find("%S") ~= nil
end

---Gives the tile layers their chunks.
---@param document wayfare.formats.Document
---@param list wayfare.formats.Layer[]
---@return wayfare.formats.Chunk[] chunks all of them, bottom first
---@return boolean infinite
function layers.add_chunks(document, list)
  local chunks, flag = {}, document.root.infinite
  local infinite = flag == true or flag == "1" or flag == 1
  for _, layer in ipairs(list) do
    infinite = infinite or layer.node.chunks ~= nil
  end
  for _, layer in ipairs(list) do
    if layer.holds == "tiles" then
      local node = layer.node
      local whole = not node.chunks and has_data(node.data, infinite or document.syntax == "xml")
      for i, holder in ipairs(whole and { node } or document:list(node, "chunks")) do
        layer.chunks[i] = read_chunk(document, node, holder)
        chunks[#chunks + 1] = layer.chunks[i]
      end
    end
  end
  return chunks, infinite
end

---The rectangle of tiles that holds the chunks of an infinite map.
---@param document wayfare.formats.Document
---@param chunks wayfare.formats.Chunk[]
---@return integer col
---@return integer row
---@return integer width
---@return integer height
local function bounds_of_chunks(document, chunks)
  local left, top = chunks[1].col, chunks[1].row
  local right, bottom = left, top
  for i, chunk in ipairs(chunks) do
    local col, row = chunk.col, chunk.row
    if col < left or row < top or col + chunk.width > right or row + chunk.height > bottom then
      left, right = math.min(left, col), math.max(right, col + chunk.width)
      top, bottom = math.min(top, row), math.max(bottom, row + chunk.height)
      local ok, cause = pcall(internal.check_size, right - left, bottom - top)
      if not ok then
        local prefix = i > 1 and "the chunks are too far apart: " or ""
        document:fail(chunk.node, nil, "%s%s", prefix, cause)
      end
    end
  end
  return left, top, right - left, bottom - top
end

---The map's first tile and its size.
---@param document wayfare.formats.Document
---@param chunks wayfare.formats.Chunk[]
---@param infinite boolean
---@return integer col
---@return integer row
---@return integer width
---@return integer height
function layers.bounds(document, chunks, infinite)
  if infinite and chunks[1] then
    return bounds_of_chunks(document, chunks)
  end
  local map = document.root
  local width, height = document:integer(map, "width", 1), document:integer(map, "height", 1)
  document:call(map, "width", internal.check_size, width, height)
  for _, chunk in ipairs(chunks) do
    local col, row = chunk.col, chunk.row
    if col < 0 or row < 0 or col + chunk.width > width or row + chunk.height > height then
      local message = "layer %s: its %.0f x %.0f tiles reach outside the map's %d x %d"
      local name = strings.describe(chunk.layer.name or "")
      document:fail(chunk.node, "width", message, name, chunk.width, chunk.height, width, height)
    end
  end
  return 0, 0, width, height
end

return layers
