-- The terrain that the options of wf.load give a Tiled tile.
local check = require("wayfare.check")
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")
local wang = require("wayfare.formats.tiled.wang")

local terrain = {}

---The terrain that a property's value names, if any.
---@param value any
---@return string?
function terrain.of_value(value)
  if check.in_range(value) then
    return internal.number_text(value)
  elseif type(value) == "boolean" then
    return tostring(value)
  end
  return type(value) == "string" and value ~= "" and value or nil
end

---What the options `wang` and `terrain` make of a tile: a name, false for a hole, or nil.
---@param tile wayfare.TiledTile
---@param tileset wayfare.formats.Tileset?
---@param options wayfare.LoadOptions
---@return string|false|nil
local function chosen_terrain(tile, tileset, options)
  local option = options.terrain or "terrain"
  if tileset and (options.wang or type(option) == "function") then
    local commonest
    tile.wang, commonest = wang.colors(tileset, tile.id, options.wang)
    if commonest[options.wang] then
      return commonest[options.wang]
    end
  end
  if type(option) ~= "function" then
    return terrain.of_value(tile.properties[option])
  end
  local name = option(tile)
  if name and type(name) ~= "string" then
    error("terrain: expected it to return a name, false or nil, got " .. strings.describe(name), 0)
  end
  return name
end

---@param tile wayfare.TiledTile
---@param tileset wayfare.formats.Tileset?
---@param options wayfare.LoadOptions
---@return string|false terrain
---@return boolean unnamed whether that is only its gid
function terrain.of_tile(tile, tileset, options)
  local gid, class = ("%d"):format(tile.gid), tile.class
  local name = chosen_terrain(tile, tileset, options)
  if name == nil then
    name = class
  end
  local renamed = (options.legend or {})[name == nil and gid or name]
  if renamed ~= nil then
    return renamed, false
  end
  return name == nil and gid or name or false, name == nil
end

---The properties that go into the map's layers.
---@param tile wayfare.TiledTile
---@return table<string, number>
function terrain.numbers(tile)
  local numbers = {}
  for name, value in pairs(tile.properties) do
    numbers[name] = check.in_range(value) and value or nil
  end
  return numbers
end

return terrain
