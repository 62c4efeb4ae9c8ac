-- Decodes the data of a tile layer or a chunk, in any encoding, into packed gids.
local gids = require("wayfare.formats.gids")
local inflate = require("wayfare.formats.tiled.inflate")
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

local ENCODINGS, COMPRESSIONS = { "csv", "base64" }, { "zlib", "gzip", "zstd", "" }

local CAUSES = {
  ["not built"] = "this build of wayfare has no zstd: set the map's tile layer format to CSV or "
    .. "zlib in Tiled, or build wayfare from source with libzstd (libzstd-dev)",
}

---Adds the number of gids to a decoder's bytes, or passes on its failure.
---@param bytes string?
---@param cause string?
---@param position integer?
---@return string?, number|string?, integer?
local function counted(bytes, cause, position)
  return bytes, bytes and #bytes / gids.BYTES or cause, position
end

---@param document wayfare.formats.Document
---@param chunk wayfare.formats.Chunk
---@param count integer
---@return wayfare.formats.Packed? packed
---@return number|string? found how many gids, or else the cause
---@return integer? position of the fault in the data
local function decode(document, chunk, count)
  local layer, data = chunk.layer, chunk.node.data
  if type(data) == "table" then
    return internal.pack_gids(data, count)
  elseif type(data) ~= "string" then
    return nil, "it has no data"
  elseif document:choice(layer, "encoding", ENCODINGS) == "csv" then
    return internal.decode_gid_list(data, count)
  end
  local compression = document:choice(layer, "compression", COMPRESSIONS, "")
  local bytes, cause, position = internal.decode_base64(data)
  if not bytes or compression == "" then
    return counted(bytes, cause, position)
  elseif compression == "zstd" then
    return counted(internal.decode_zstd(bytes, count))
  end
  return counted(inflate(document, chunk.node, bytes, compression, count * gids.BYTES))
end

---@param document wayfare.formats.Document
---@param node table
---@param position integer?
---@return integer?
local function line_of_fault(document, node, position)
  if type(node.data) == "table" then
    return document:line_of(node, "data", position)
  end
  local line = document:line_of(node, "data")
  if document.syntax == "xml" and position then
    return line + select(2, node.data:sub(1, position - 1):gsub("\n", ""))
  end
  return line
end

---@param document wayfare.formats.Document
---@param chunk wayfare.formats.Chunk
---@return wayfare.formats.Packed
return function(document, chunk)
  local count = chunk.width * chunk.height
  local packed, found, position = decode(document, chunk, count)
  if packed and found == count then
    return packed
  end
  local cause = CAUSES[found] or found
  if packed or found == "too long" then
    local message = "wrong data length: %d x %d needs %d tiles, but the data has %s"
    local has = packed and strings.describe(found) or "more"
    cause, position = message:format(chunk.width, chunk.height, count, has), nil
  end
  local name = strings.describe(document:text(chunk.layer, "name", ""))
  local line = line_of_fault(document, chunk.node, position)
  return "", document.source:fail(line, "layer %s: %s", name, cause)
end
