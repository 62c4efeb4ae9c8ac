-- Counts and orders text by its bytes. Lua's own `<` follows the locale that the host has set.
local internal = require("wayfare.core").internal

local strings = {}

---Whether `a` comes before `b`, for table.sort.
---@type fun(a: string, b: string): boolean
strings.precedes = internal.precedes

---The keys of a table that are strings, in order.
---@param set table
---@return string[]
function strings.keys(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = type(key) == "string" and key or nil
  end
  table.sort(keys, strings.precedes)
  return keys
end

---@param text string UTF-8
---@return integer
function strings.count_characters(text)
  return (select(2, text:gsub("[^\128-\191]", "")))
end

return strings
