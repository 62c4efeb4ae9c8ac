-- Checks the options of a picture, and gives them back with colors, layers and regions resolved.
local check = require("wayfare.check")
local colors = require("wayfare.svg.colors")
local core = require("wayfare.core")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")

local options = {}

---Checks one value, and returns what to draw with.
---@alias wayfare.svg.Check fun(value: any, place: string, map: wayfare.Map): any

---Calls the native module, and puts this place in front of its error.
---@param place string
---@param action function
---@param ... any
---@return any
local function call_at(place, action, ...)
  local ok, result = pcall(action, ...)
  if not ok then
    error(place .. tostring(result):gsub("^cells", ""):gsub("^[^:[]", ": %0"), 0)
  end
  return result
end

---@type wayfare.svg.Check
local function flag(value, place)
  if type(value) ~= "boolean" then
    check.expected(place, "true or false", value)
  end
  return value
end

---@param least number
---@param most number
---@return wayfare.svg.Check
local function between(least, most)
  return function(value, place)
    if not check.in_range(value, least, most) then
      local range = ("from %s to %s"):format(strings.describe(least), strings.describe(most))
      check.expected(place, "a number " .. range, value)
    end
    return value
  end
end

---@param value any
---@param place string
---@return string
function options.text(value, place)
  if type(value) == "number" then
    return strings.rounded(value, math.huge)
  end
  return type(value) == "string" and value
    or check.expected(place, "a string or a number", value)
    or ""
end

---@type wayfare.svg.Check
local function color(value, place)
  return colors.parse(value) or check.expected(place, '"#rrggbb" or a name such as "red"', value)
end

---@type wayfare.svg.Check
local function cell(value, place, map)
  local fits = check.is(value, map.grid == "hex" and "Hex" or "Square")
  return fits and value or check.expected(place, "a " .. map.grid, value)
end

---@type wayfare.svg.Check
local function region(value, place, map)
  return call_at(place, map.region, map, value)
end

---@param inner wayfare.svg.Check
---@return wayfare.svg.Check
local function list_of(inner)
  return function(value, place, map)
    return check.list(place, value, "a list", function(item, item_place)
      return inner(item, item_place, map)
    end)
  end
end

---@param value any
---@param place string
---@return string[]
local function names_in(value, place)
  if type(value) ~= "table" then
    check.expected(place, "a table", value)
  end
  for key in pairs(value) do
    if type(key) ~= "string" then
      check.expected(place, "named keys", key)
    end
  end
  return tables.sorted_keys(value)
end

---@param fields table<string, wayfare.svg.Check>
---@param ... string The keys that must be there.
---@return wayfare.svg.Check
local function record(fields, ...)
  local required, known = { ... }, tables.sorted_keys(fields)
  return function(value, place, map)
    local result, prefix = {}, place == "options" and "" or place .. "."
    local keys = names_in(value, place)
    check.options(value, known, place ~= "options" and place or nil)
    for _, key in ipairs(keys) do
      result[key] = fields[key](value[key], prefix .. key, map)
    end
    for _, key in ipairs(required) do
      if result[key] == nil then
        check.expected(prefix .. key, "a value", nil)
      end
    end
    return result
  end
end

---@param inner wayfare.svg.Check
---@return wayfare.svg.Check
local function or_false(inner)
  return function(value, place, map)
    return value and inner(value, place, map)
  end
end

---@param inner wayfare.svg.Check
---@return wayfare.svg.Check
local function by_name(inner)
  return function(value, place, map)
    local result = {}
    for _, name in ipairs(names_in(value, place)) do
      result[name] = inner(value[name], place .. "." .. name, map)
    end
    return result
  end
end

local components = list_of(between(-2 ^ 24, 2 ^ 24))

---A cell or fractional coordinates, as { x, y }.
---@type wayfare.svg.Check
local function position(value, place, map)
  if type(value) ~= "table" then
    return { cell(value, place, map):unpack() }
  end
  return #value == 2 and components(value, place, map) or check.expected(place, "{ x, y }", value)
end

---Cells or fractional coordinates, as a list of { x, y }.
---@type wayfare.svg.Check
local function positions(value, place, map)
  if type(value) == "table" and type(value[1]) == "number" then
    return { position(value, place, map) }
  end
  local list = {}
  for member in region(value, place, map):each() do
    list[#list + 1] = { member:unpack() }
  end
  return list
end

---A Path or a list of cells, as { cells, turns, facings }. The last cell has the last facing.
---@type wayfare.svg.Check
local function route(value, place, map)
  local turns, facings = nil, {}
  if check.is(value, "Path") then
    turns = value.turns > 1 and {} or nil
    for i, _, turn in value:each() do
      if turns then
        turns[i] = turn
      end
      facings[i] = value:facing(i < #value and i or nil)
    end
    value = value:cells()
  end
  return { cells = list_of(cell)(value, place, map), turns = turns, facings = facings }
end

---@type wayfare.svg.Check
local function layout(value, place, map)
  local made = check.is(value, "Layout") and value or call_at(place, core.layout, value)
  if made.grid ~= map.grid then
    error(("%s: the %s layout cannot draw a %s map"):format(place, made.kind, map.grid), 0)
  end
  return made
end

---@type wayfare.svg.Check
local function layer(value, place, map)
  local is_layer = check.is(value, "Layer")
  if is_layer and not value.name then
    return value -- a scratch layer
  end
  local name = is_layer and value.name or value
  return type(name) == "string" and map:layer(name)
    or check.expected(place, "a Layer or its name", value)
end

---A table keyed by cells or a function, as a function.
---@type wayfare.svg.Check
local function labels(value, place, map)
  if type(value) == "function" then
    return value
  elseif type(value) ~= "table" then
    check.expected(place, "a function or a table keyed by cells", value)
  end
  local canonical = {}
  for key, text in pairs(value) do
    local at = map:wrap(cell(key, place .. " (a key)", map)) or key
    canonical[at] = value[at] or text
  end
  return function(at)
    return canonical[at]
  end
end

local text = options.text

local picture = record({
  title = text,
  layout = layout,
  scale = between(0.001, 1000),
  crop = region,
  margin = between(0, 2 ^ 26),
  heights = layer,
  colors = by_name(color),
  grid = flag,
  legend = flag,
  seen = region,
  edges = or_false(by_name(or_false(color))),
  links = or_false(by_name(or_false(color))),
  labels = labels,
  regions = list_of(record({
    cells = region,
    name = text,
    color = color,
    opacity = between(0, 1),
    outline = flag,
  }, "cells")),
  paths = list_of(record({
    cells = route,
    name = text,
    color = color,
    dashed = flag,
    turns = or_false(list_of(text)),
  }, "cells")),
  lines = list_of(record({
    from = position,
    to = position,
    name = text,
    color = color,
    dashed = flag,
    arrow = flag,
  }, "from", "to")),
  units = list_of(
    record({ at = positions, facing = cell, label = text, name = text, color = color }, "at")
  ),
})

---@param map any
---@param given any
---@return table
function options.picture(map, given)
  check.native("map", map, "Map")
  return picture(given == nil and {} or given, "options", map)
end

---@type wayfare.svg.Check
local function drawn_picture(value, place)
  local head = type(value) == "string" and value:match("^<svg [^>]*>") or ""
  local width, height = head:match(' width="(%d+)"'), head:match(' height="(%d+)"')
  if not (width and height) then
    error(place .. ": expected a picture from svg.draw or svg.sheet", 0)
  end
  return { text = value, width = tonumber(width), height = tonumber(height) }
end

local sheet =
  record({ pictures = list_of(drawn_picture), columns = between(1, math.huge) }, "pictures")

---@param pictures any
---@param columns any
---@return { pictures: { text: string, width: number, height: number }[], columns: number? }
function options.sheet(pictures, columns)
  ---@diagnostic disable-next-line: missing-parameter
  return sheet({ pictures = pictures, columns = columns }, "options")
end

return options
