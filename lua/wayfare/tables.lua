-- Copies tables, and lists their keys in an order that does not depend on `pairs`.
local strings = require("wayfare.strings")

local tables = {}

---A deep copy of a tree of tables.
---@param value any
---@return any
function tables.copy(value)
  if type(value) ~= "table" then
    return value
  end
  local new = {}
  for key, item in pairs(value) do
    new[key] = tables.copy(item)
  end
  return new
end

---The keys that are strings, in order.
---@param set table
---@param precedes? fun(a: string, b: string): boolean Default: byte order.
---@return string[]
function tables.sorted_keys(set, precedes)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys, precedes or strings.precedes)
  return keys
end

---@param words string with spaces between them
---@return table<string, true>
function tables.set_of(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

return tables
