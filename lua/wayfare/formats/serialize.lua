-- map:serialize(): a dump as Lua text, which is the same for the same content on every runtime.
local internal = require("wayfare.core").internal

local LINE_WIDTH = 100

-- These keys come first, in this order; the others follow in byte order.
local RANKS = {}
for rank, key in ipairs({
  "format",
  "id",
  "name",
  "class",
  "kind",
  "grid",
  "offset",
  "origin",
  "width",
  "height",
  "wrap",
  "layout",
  "legend",
  "rows",
  "layers",
  "edges",
  "links",
}) do
  RANKS[key] = rank
end

local RESERVED = {}
for word in
  ([[
  and break do else elseif end false for function global goto if in local nil not or repeat return
  then true until while
]]):gmatch("%a+")
do
  RESERVED[word] = true
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---@param text string
---@return string
local function quote(text)
  if text:find("^[ !#-Z^-~[\128-\255]*$") then
    return '"' .. text .. '"'
  end
  return '"' .. text:gsub("[^ !#-Z^-~[%]\128-\255]", escape) .. '"'
end

---@param a string
---@param b string
---@return boolean
local function comes_before(a, b)
  local rank_a, rank_b = RANKS[a] or math.huge, RANKS[b] or math.huge
  return rank_a < rank_b or rank_a == rank_b and internal.precedes(a, b)
end

---@param value table
---@return string[]
local function sorted_keys(value)
  local keys = {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, comes_before)
  return keys
end

---@param value any plain data
---@param indent string
---@param one_a_line boolean?
---@return string
local function write(value, indent, one_a_line)
  if type(value) == "string" then
    return quote(value)
  elseif type(value) == "number" then
    return internal.number_text(value)
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local items, inner, length = {}, indent .. "  ", #indent + 16
  for i, item in ipairs(value) do
    items[i] = write(item, inner)
  end
  for i, key in ipairs(items[1] and {} or sorted_keys(value)) do
    local bare = key:find("^[A-Za-z_][A-Za-z0-9_]*$") and not RESERVED[key]
    local name = bare and key or "[" .. quote(key) .. "]"
    items[i] = name .. " = " .. write(value[key], inner, key == "rows")
  end
  for _, item in ipairs(items) do
    length = length + (item:find("\n", 1, true) and LINE_WIDTH or #item + 2)
  end
  if not items[1] then
    return "{}"
  elseif length <= LINE_WIDTH and not one_a_line then
    return "{ " .. table.concat(items, ", ") .. " }"
  end
  return "{\n" .. inner .. table.concat(items, ",\n" .. inner) .. ",\n" .. indent .. "}"
end

---@param map wayfare.Map
---@return string
return function(map)
  local ok, dump = pcall(internal.map_methods.dump, map)
  if not ok then
    error(dump, 2)
  end
  return "return " .. write(dump, "") .. "\n"
end
