-- map:serialize(): a dump as Lua text, which is the same for the same content on every runtime.
local internal = require("wayfare.core").internal
local tables = require("wayfare.tables")

local LINE_WIDTH = 100

-- A function of LuaJIT holds at most 65,536 constants, so a list of more values than this is
-- written in parts, each a function of its own, and joined as the file runs.
local MOST_VALUES = 10000
local JOIN = "(function(parts) local list = {} for p = 1, #parts do local part = parts[p]() "
  .. "for i = 1, #part do list[#list + 1] = part[i] end end return list end)({ %s })"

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

local RESERVED = tables.set_of([[
  and break do else elseif end false for function global goto if in local nil not or repeat return
  then true until while
]])

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t" }

---@param character string
---@return string
local function escape(character)
  return ESCAPES[character] or ("\\%03d"):format(character:byte())
end

---@param text string
---@return string
local function quote(text)
  if text:find("^[ !#-Z^-~[\128-\255]*$") then -- quicker than gsub, for the rows of a large map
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

---@param items string[]
---@param indent string
---@param one_a_line boolean?
---@return string
local function enclose(items, indent, one_a_line)
  local length = #indent + 16
  for _, item in ipairs(items) do
    length = length + (item:find("\n", 1, true) and LINE_WIDTH or #item + 2)
  end
  if not items[1] then
    return "{}"
  elseif length <= LINE_WIDTH and not one_a_line then
    return "{ " .. table.concat(items, ", ") .. " }"
  end
  local inner = indent .. "  "
  return "{\n" .. inner .. table.concat(items, ",\n" .. inner) .. ",\n" .. indent .. "}"
end

local write

---@param list any[]
---@param indent string
---@param one_a_line boolean?
---@return string text
---@return integer values that the function around it must hold
local function write_list(list, indent, one_a_line)
  local parts, items, values = {}, {}, 1
  for i, item in ipairs(list) do
    local text, count = write(item, indent .. "  ")
    items[#items + 1], values = text, values + count
    if values > MOST_VALUES or parts[1] and i == #list then
      parts[#parts + 1] = "function() return " .. enclose(items, indent, true) .. " end"
      items, values = {}, 1
    end
  end
  if parts[1] then
    return JOIN:format(table.concat(parts, ", ")), #parts + 2
  end
  return enclose(items, indent, one_a_line), values
end

---@param record table<string, any>
---@param indent string
---@return string text
---@return integer values
local function write_record(record, indent)
  local items, values = {}, 1
  for i, key in ipairs(tables.sorted_keys(record, comes_before)) do
    local bare = key:find("^[A-Za-z_][A-Za-z0-9_]*$") and not RESERVED[key]
    local text, count = write(record[key], indent .. "  ", key == "rows")
    items[i], values = (bare and key or "[" .. quote(key) .. "]") .. " = " .. text, values + count
  end
  return enclose(items, indent), values
end

---@param value any plain data
---@param indent string
---@param one_a_line boolean?
---@return string text
---@return integer values
function write(value, indent, one_a_line)
  if type(value) == "string" then
    return quote(value), 1
  elseif type(value) == "number" then
    return internal.number_text(value), 1
  elseif type(value) ~= "table" then
    return tostring(value), 1
  elseif value[1] == nil then
    return write_record(value, indent)
  end
  return write_list(value, indent, one_a_line)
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
