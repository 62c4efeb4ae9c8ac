-- Writes a map in each of Tiled's forms, the slow and obvious way.
--
-- A map is { width, height, layers = { { name, gids } }, ... }. With `chunk = n` it is infinite, in
-- chunks of n by n from its `origin`. Tile ids 0 to 3 are plain, forest, water and wall.
local tiled = {}

tiled.SYNTAXES = { "tmx", "tmj", "lua" }
tiled.ENCODINGS = { "csv", "xml", "base64", "zlib", "gzip", "zstd" }
tiled.CLASSES = { "plain", "forest", "water", "wall" }

local char, concat, floor = string.char, table.concat, math.floor

local function little_endian(number, size)
  local bytes = {}
  for i = 1, size do
    bytes[i], number = char(number % 256), floor(number / 256)
  end
  return concat(bytes)
end

local function memoize(compute)
  return setmetatable({}, {
    __index = function(known, key)
      known[key] = compute(key)
      return known[key]
    end,
  })
end

function tiled.pack(gids)
  local pieces = {}
  local packed = memoize(function(gid)
    return little_endian(gid, 4)
  end)
  for i, gid in ipairs(gids) do
    pieces[i] = packed[gid]
  end
  return concat(pieces)
end

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local function base64_group(group)
  local a, b, c = group:byte(1, 3)
  local bits, digits = a * 65536 + (b or 0) * 256 + (c or 0), ""
  for i = 0, #group do
    local digit = floor(bits / 64 ^ (3 - i)) % 64 + 1
    digits = digits .. DIGITS:sub(digit, digit)
  end
  return digits .. ("="):rep(3 - #group)
end

function tiled.base64(bytes)
  return (bytes:gsub("..?.?", memoize(base64_group)))
end

-- A zstd frame of raw blocks, but for blocks of one byte repeated.
local function zstd(bytes)
  local blocks, most = { "\40\181\47\253\160", little_endian(#bytes, 4) }, 131072
  for from = 1, #bytes, most do
    local block, last = bytes:sub(from, from + most - 1), from + most > #bytes and 1 or 0
    local repeats = block == block:sub(1, 1):rep(#block)
    blocks[#blocks + 1] = little_endian(#block * 8 + (repeats and 2 or 0) + last, 3)
    blocks[#blocks + 1] = repeats and block:sub(1, 1) or block
  end
  return concat(blocks)
end

tiled.compressors = {
  base64 = function(bytes)
    return bytes
  end,
  zlib = function(bytes)
    return (require("zlib").deflate()(bytes, "finish"))
  end,
  gzip = function(bytes)
    return (require("zlib").deflate(6, 31)(bytes, "finish"))
  end,
  zstd = zstd,
}

local function encode(gids, encoding)
  local compress = tiled.compressors[encoding]
  return compress and tiled.base64(compress(tiled.pack(gids))) or gids
end

local function chunks_of(map, gids, encoding)
  local chunks, size, origin = {}, map.chunk, map.origin or { 0, 0 }
  for top = 0, map.height - 1, size do
    for left = 0, map.width - 1, size do
      local part = {}
      for i = 0, size * size - 1 do
        part[i + 1] = gids[(top + floor(i / size)) * map.width + left + i % size + 1]
      end
      local x, y = origin[1] + left, origin[2] + top
      chunks[#chunks + 1] =
        { x = x, y = y, width = size, height = size, data = encode(part, encoding) }
    end
  end
  return chunks
end

-- The map as the table of Tiled's Lua export.
function tiled.table(map, encoding)
  local tiles, layers = {}, {}
  for i, class in ipairs(tiled.CLASSES) do
    tiles[i] = { id = i - 1, type = class }
  end
  for i, layer in ipairs(map.layers) do
    local is_binary = tiled.compressors[encoding]
    layers[i] = {
      type = "tilelayer",
      name = layer.name,
      width = map.width,
      height = map.height,
      encoding = is_binary and "base64" or nil,
      compression = is_binary and encoding ~= "base64" and encoding or nil,
      chunks = map.chunk and chunks_of(map, layer.gids, encoding),
      data = not map.chunk and encode(layer.gids, encoding) or nil,
    }
  end
  return {
    orientation = "orthogonal",
    width = map.width,
    height = map.height,
    tilewidth = 32,
    tileheight = 32,
    tilesets = { { name = "land", firstgid = 1, tiles = tiles } },
    layers = layers,
  }
end

local function sorted_keys(node)
  local keys = {}
  for key in pairs(node) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- Each key is on a line of its own.
local function write_data(value, key_form, list_form)
  if type(value) ~= "table" then
    return type(value) == "string" and '"' .. value .. '"' or tostring(value)
  elseif type(value[1]) == "number" then
    return list_form:format(concat(value, ","))
  end
  local items = {}
  for i, key in ipairs(sorted_keys(value)) do
    local name = value[1] and "" or key_form:format(key)
    items[i] = name .. write_data(value[key], key_form, list_form)
  end
  return (value[1] and list_form or "{%s}"):format("\n" .. concat(items, ",\n"))
end

local function element(tag, node, keys, content)
  local attributes = {}
  for key in keys:gmatch("%S+") do
    attributes[#attributes + 1] = node[key] and (' %s="%s"'):format(key, node[key])
  end
  return ("<%s%s>"):format(tag, concat(attributes)) .. content .. ("</%s>\n"):format(tag)
end

local function each(list, write)
  local pieces = {}
  for i, item in ipairs(list) do
    pieces[i] = write(item)
  end
  return "\n" .. concat(pieces)
end

local function write_object(object)
  local shape, points = object.shape or "", {}
  for i, point in ipairs(object[shape] or {}) do
    points[i] = point.x .. "," .. point.y
  end
  local content = object.shape and element(shape, { points = concat(points, " ") }, "points", "")
  return element("object", object, "name type gid x y width height rotation", content or "")
end

local function write_xml(root, encoding)
  local function data_of(node)
    if type(node.data) == "string" then
      return node.data
    end
    return encoding == "csv" and concat(node.data, ",")
      or '<tile gid="' .. concat(node.data, '"/><tile gid="') .. '"/>'
  end
  local function write_chunk(chunk)
    return element("chunk", chunk, "x y width height", data_of(chunk))
  end
  local function write_layer(layer)
    if layer.objects then
      return element(
        "objectgroup",
        layer,
        "name offsetx offsety",
        each(layer.objects, write_object)
      )
    end
    local data = { encoding = encoding == "csv" and "csv" or layer.encoding }
    data.compression = layer.compression
    local content = layer.chunks and each(layer.chunks, write_chunk) or data_of(layer)
    content = "\n" .. element("data", data, "encoding compression", content)
    return element("layer", layer, "name width height", content)
  end
  local function write_tile(tile)
    return element("tile", tile, "id type", "")
  end
  local tileset = root.tilesets[1]
  local content = element(
    "tileset",
    tileset,
    "firstgid name source",
    each(tileset.tiles, write_tile)
  ) .. each(root.layers, write_layer)
  local keys = "orientation width height tilewidth tileheight hexsidelength staggeraxis "
    .. "staggerindex skewx skewy"
  return '<?xml version="1.0" encoding="UTF-8"?>\n' .. element("map", root, keys, "\n" .. content)
end

-- The text of a table that `tiled.table` made, and the caller may have spoiled.
function tiled.write(root, syntax, encoding)
  if syntax == "tmx" then
    return write_xml(root, encoding)
  elseif syntax == "tmj" then
    return write_data(root, '"%s": ', "[%s]")
  end
  return "return " .. write_data(root, "%s = ", "{%s}")
end

function tiled.text(map, syntax, encoding)
  return tiled.write(tiled.table(map, encoding), syntax, encoding)
end

return tiled
