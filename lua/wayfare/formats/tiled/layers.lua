-- Flattens a map's groups into its layers, and its tile layers into rectangles of data.
local Source = require("wayfare.formats.source")
local internal = require("wayfare.core").internal

local layers = {}

local MOST_DEPTH = 64
local LEAST_TILE = -16777216
local KINDS = { "tilelayer", "objectgroup", "imagelayer", "group" }

---@class wayfare.formats.Layer
---@field node table
---@field kind string
---@field name string
---@field x number Its offset in pixels, with that of its groups.
---@field y number

---A finite layer, or a chunk of an infinite one.
---@class wayfare.formats.Piece
---@field layer table
---@field node table What holds the data.
---@field col integer
---@field row integer
---@field width integer
---@field height integer

---The layers that are not groups, bottom first.
---@param document wayfare.formats.Document
---@return wayfare.formats.Layer[]
function layers.flatten(document)
  local list, seen = {}, {}
  local function add(group, x, y, depth)
    if depth > MOST_DEPTH then
      document:fail(group, nil, "groups are nested too deep (the limit is %d)", MOST_DEPTH)
    elseif seen[group] then
      document:fail(group, nil, "a group is used twice")
    end
    seen[group] = true
    for _, node in ipairs(document:list(group, "layers")) do
      local layer = {
        node = node,
        kind = document:choice(node, "type", KINDS),
        name = document:text(node, "name", ""),
        x = x + document:number(node, "offsetx", 0),
        y = y + document:number(node, "offsety", 0),
      }
      if layer.kind == "group" then
        add(node, layer.x, layer.y, depth + 1)
      else
        list[#list + 1] = layer
      end
    end
  end
  add(document.root, 0, 0, 0)
  return list
end

---@param document wayfare.formats.Document
---@param layer table
---@param node table
---@return wayfare.formats.Piece
local function read_piece(document, layer, node)
  local is_chunk, map = node ~= layer, document.root
  return {
    layer = layer,
    node = node,
    col = document:whole(node, "x", LEAST_TILE, 0),
    row = document:whole(node, "y", LEAST_TILE, 0),
    width = document:whole(node, "width", 1, not is_chunk and map.width or nil),
    height = document:whole(node, "height", 1, not is_chunk and map.height or nil),
  }
end

---@param document wayfare.formats.Document
---@param list wayfare.formats.Layer[]
---@return wayfare.formats.Piece[] pieces bottom first
---@return boolean infinite
function layers.pieces(document, list)
  local pieces, flag = {}, document.root.infinite
  local infinite = flag == true or flag == "1" or flag == 1
  for _, layer in ipairs(list) do
    infinite = infinite or layer.node.chunks ~= nil
  end
  for _, layer in ipairs(list) do
    local node = layer.node
    if layer.kind == "tilelayer" then
      for _, holder in ipairs(infinite and document:list(node, "chunks") or { node }) do
        pieces[#pieces + 1] = read_piece(document, node, holder)
      end
      local data = infinite and not node.chunks and node.data
      if type(data) == "table" and data[1] or type(data) == "string" and data:find("%S") then
        pieces[#pieces + 1] = read_piece(document, node, node)
      end
    end
  end
  return pieces, infinite
end

---The rectangle of tiles that holds the chunks of an infinite map.
---@param document wayfare.formats.Document
---@param pieces wayfare.formats.Piece[]
---@return integer col
---@return integer row
---@return integer width
---@return integer height
local function span(document, pieces)
  local left, top = pieces[1].col, pieces[1].row
  local right, bottom = left, top
  for i, piece in ipairs(pieces) do
    local col, row = piece.col, piece.row
    if col < left or row < top or col + piece.width > right or row + piece.height > bottom then
      left, right = math.min(left, col), math.max(right, col + piece.width)
      top, bottom = math.min(top, row), math.max(bottom, row + piece.height)
      local ok, cause = pcall(internal.check_size, right - left, bottom - top)
      if not ok then
        document:fail(
          piece.node,
          nil,
          "%s%s",
          i > 1 and "the chunks are too far apart: " or "",
          cause
        )
      end
    end
  end
  return left, top, right - left, bottom - top
end

---The map's first tile and its size.
---@param document wayfare.formats.Document
---@param pieces wayfare.formats.Piece[]
---@param infinite boolean
---@return integer col
---@return integer row
---@return integer width
---@return integer height
function layers.bounds(document, pieces, infinite)
  if infinite and pieces[1] then
    return span(document, pieces)
  end
  local map = document.root
  local width, height = document:whole(map, "width", 1), document:whole(map, "height", 1)
  document:call(map, "width", internal.check_size, width, height)
  for _, piece in ipairs(pieces) do
    local col, row = piece.col, piece.row
    if col < 0 or row < 0 or col + piece.width > width or row + piece.height > height then
      local message = "layer %s: its %.0f x %.0f tiles reach outside the map's %d x %d"
      local name = Source.show(piece.layer.name or "")
      document:fail(piece.node, "width", message, name, piece.width, piece.height, width, height)
    end
  end
  return 0, 0, width, height
end

---The pieces of the tile layers that have this name.
---@param document wayfare.formats.Document
---@param list wayfare.formats.Layer[]
---@param pieces wayfare.formats.Piece[]
---@param name string
---@return wayfare.formats.Piece[]
function layers.select(document, list, pieces, name)
  local shown, found, chosen = {}, false, {}
  for _, layer in ipairs(list) do
    if layer.kind == "tilelayer" then
      found, shown[#shown + 1] = found or layer.name == name, Source.show(layer.name)
    end
  end
  if not found then
    local others = shown[1] and table.concat(shown, ", ", 1, math.min(#shown, 12)) or "none"
    local message = "layer: no tile layer is named %s (the map has %s)"
    document:fail(document.root, "layers", message, Source.show(name), others)
  end
  for _, piece in ipairs(pieces) do
    if (piece.layer.name or "") == name then
      chosen[#chosen + 1] = piece
    end
  end
  return chosen
end

return layers
