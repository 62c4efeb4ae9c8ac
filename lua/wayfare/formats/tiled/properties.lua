-- Custom properties and classes, from each of the ways in which Tiled has written them.
local properties = {}

local MOST_DEPTH = 160

-- What Tiled makes of a property that has a type and no value.
local DEFAULTS =
  { string = "", file = "", color = "", int = 0, float = 0, object = 0, bool = false }

local read_entry

---In JSON a class holds bare values, but the items of a list in it are entries again.
---@param document wayfare.formats.Document
---@param value any
---@param within table<table, true> the lists and classes met so far
---@param depth integer
---@return any
local function read_nested(document, value, within, depth)
  if type(value) ~= "table" then
    return value
  elseif within[value] then
    document:fail(value, nil, "a list or class is used twice")
  elseif depth > MOST_DEPTH then
    document:fail(value, nil, "nested too deep (the limit is %d)", MOST_DEPTH)
  end
  within[value] = true
  local copy, count = {}, 0
  for key, item in pairs(value) do
    local is_entry = type(key) == "number"
      and type(item) == "table"
      and (item.type or item.value ~= nil)
    local read = is_entry and read_entry or read_nested
    copy[key], count = read(document, item, within, depth + 1), count + 1
  end
  document:count_entries(value, "value", count)
  return copy
end

---@param document wayfare.formats.Document
---@param entry table { type, value }
---@param within table<table, true>
---@param depth integer
---@return any
function read_entry(document, entry, within, depth)
  local value = entry.value
  if entry.type == "list" then
    value = document:list(entry, "value")
  elseif value == nil then
    value = DEFAULTS[entry.type]
  end
  if entry.type == "object" and type(value) == "number" then
    return { id = value }
  end
  return read_nested(document, value, within, depth)
end

---Adds the properties of a map, tile or object to a table from name to value.
---@param document wayfare.formats.Document
---@param node table
---@param into table<string, any>
---@return table<string, any> into
function properties.read(document, node, into)
  local found = document:table(node, "properties")
  if found[1] == nil then
    local count = 0
    for name, value in pairs(found) do
      into[tostring(name)], count = value, count + 1
    end
    document:count_entries(node, "properties", count)
  else
    for _, entry in ipairs(document:list(node, "properties")) do
      into[document:text(entry, "name")] = read_entry(document, entry, {}, 0)
    end
  end
  return into
end

---Adds the inherited properties that a layer or object does not have itself.
---@param document wayfare.formats.Document
---@param node table
---@param own table<string, any>
---@param inherited table<string, any>
---@return table<string, any> own
function properties.inherit(document, node, own, inherited)
  local count = 0
  for name, value in pairs(inherited) do
    if own[name] == nil then
      own[name] = value
    end
    count = count + 1
  end
  document:count_entries(node, "properties", count)
  return own
end

---The class of a tile or object: `class` in Tiled 1.9, `type` before and since.
---@param document wayfare.formats.Document
---@param node table
---@return string?
function properties.class(document, node)
  local class = document:text(node, "class", "")
  class = class ~= "" and class or document:text(node, "type", "")
  return class ~= "" and class or nil
end

return properties
