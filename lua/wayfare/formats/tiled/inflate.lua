-- Inflates zlib and gzip data, with lua-zlib or under LÖVE with love.data.

-- Deflate shrinks data at most this many times.
local MOST_RATIO = 1032

---Feeds the data in pieces so small that none can inflate to much more than the limit.
---@param zlib table
---@param bytes string
---@param limit integer
---@return string? inflated
---@return string? cause
local function with_zlib(zlib, bytes, limit)
  local stream, step = zlib.inflate(), math.max(1024, math.floor(limit / MOST_RATIO))
  local pieces, size = {}, 0
  for from = 1, #bytes, step do
    local ok, piece, ended = pcall(stream, bytes:sub(from, from + step - 1))
    if not ok then
      return nil
    end
    pieces[#pieces + 1], size = piece, size + #piece
    if size > limit then
      return nil, "too long"
    elseif ended then
      return pieces[2] and table.concat(pieces) or piece
    end
  end
  return nil
end

---love.data takes no limit, so data that must be too long is refused first.
---@param data table
---@param bytes string
---@param compression "zlib"|"gzip"
---@param limit integer
---@return string? inflated
---@return string? cause
local function with_love(data, bytes, compression, limit)
  if #bytes > limit * 1.125 + 512 then
    return nil, "too long"
  end
  local ok, inflated = pcall(data.decompress, "string", compression, bytes)
  if ok and #inflated > limit then
    return nil, "too long"
  end
  return ok and inflated or nil
end

---@param document wayfare.formats.Document
---@param node table the layer or chunk
---@param bytes string
---@param compression "zlib"|"gzip"
---@param limit integer the most bytes
---@return string? inflated
---@return string? cause "too long" past the limit
return function(document, node, bytes, compression, limit)
  local love, package = rawget(_G, "love"), rawget(_G, "package")
  local data = type(love) == "table" and love.data
  local inflated, cause
  if data and not (package and package.loaded.zlib) then
    inflated, cause = with_love(data, bytes, compression, limit)
  else
    local zlib = document.source:require_library(function()
      return document:line_of(node, "data")
    end, "zlib", compression .. " data", "set the map's tile layer format to CSV in Tiled")
    inflated, cause = with_zlib(zlib, bytes, limit)
  end
  return inflated, cause or ("the %s data is damaged or cut off"):format(compression)
end
