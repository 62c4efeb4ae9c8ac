-- Custom properties and classes, from each of the ways in which Tiled has written them.
local properties = {}

---@param document wayfare.formats.Document
---@param entry table { type, value }
---@param within table<table, true> the lists met so far
---@return any
local function read_entry(document, entry, within)
  if entry.type == "object" and type(entry.value) == "number" then
    return { id = entry.value }
  elseif entry.type ~= "list" then
    return entry.value
  elseif within[entry] then
    document:fail(entry, nil, "a list is used twice")
  end
  within[entry] = true
  local list = {}
  for _, item in ipairs(document:list(entry, "value")) do
    list[#list + 1] = read_entry(document, item, within)
  end
  return list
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
    document:count(node, "properties", count)
  else
    for _, entry in ipairs(document:list(node, "properties")) do
      into[document:text(entry, "name")] = read_entry(document, entry, {})
    end
  end
  return into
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
