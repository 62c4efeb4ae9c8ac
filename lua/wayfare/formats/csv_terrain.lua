-- The terrain that a field of a spreadsheet stands for. Spreadsheets capitalize words and reformat
-- numbers unasked, so one terrain can come in several spellings.
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

-- Text that is pasted from a web page has these.
local NO_BREAK_SPACE = "\194\160"

---Trims no-break spaces. A whole number that was written as 12.0, 12,00 or 1.2E+01 becomes 12.
---@param field string
---@return string
local function normalize(field)
  local spaced = field:gsub(NO_BREAK_SPACE, "  ") -- as many bytes, so positions hold
  if spaced ~= field then
    field = field:sub(spaced:find("%S") or 1, spaced:match("^.*()%S") or 0)
  end
  local whole = field:match("^(%-?%d+)[.,]00?$") or field:match("^(%-?%d+)%.0+$")
  local number = not whole and field:find("^%-?%d[.%d]*[eE]%+%d%d$") and tonumber(field)
  local exact = number and number % 1 == 0 and math.abs(number) < 1e14
  return whole or exact and internal.number_text(number) or field
end

---Folds case, a final period and the kind of space, so that spellings of one word compare equal.
---Codes of fewer than three letters keep their case.
---@param name string
---@return string
local function fold(name)
  name = name:gsub(NO_BREAK_SPACE, " ")
  local word = name:match("^(%a%a%a.-)%.?$")
  return word and word:lower() or name
end

---@param legend table<string, string|false>
---@return fun(field: string): string|false|nil, string?
local function by_legend(legend)
  local keys = {} -- by folded spelling; false where several share one
  for key in pairs(legend) do
    keys[fold(key)] = keys[fold(key)] == nil and key
  end
  return function(field)
    local key = legend[field] ~= nil and field or keys[fold(normalize(field))]
    if not key then
      return nil, strings.describe(field) .. " is not in the legend"
    end
    return legend[key]
  end
end

---Without a legend the commonest spelling stands for all; among equals, one in lower case.
---@param fields string[]
---@param count fun(id: integer): integer
---@return fun(field: string): string
local function by_name(fields, count)
  local function weight(id)
    return 2 * count(id) + (fields[id] == fold(fields[id]) and 1 or 0)
  end
  local best = {}
  for id, field in ipairs(fields) do
    local form = fold(normalize(field))
    if not best[form] or weight(id) > weight(best[form]) then
      best[form] = id
    end
  end
  return function(field)
    return normalize(fields[best[fold(normalize(field))]])
  end
end

---@param legend table<any, string|false>?
---@param fields string[] the different texts in the file
---@param count fun(id: integer): integer how many cells hold one of them
---@param empty wayfare.Terrain for a field in which nothing shows
---@return fun(field: string): string|false|nil, string? terrain_of may give nil and a cause
return function(legend, fields, count, empty)
  local terrain_of = legend and by_legend(legend) or by_name(fields, count)
  return function(field)
    if not internal.count_tiles(field) then
      return nil, "not UTF-8 text: save the file as UTF-8"
    elseif normalize(field) == "" and (legend or {})[field] == nil then
      return empty
    end
    return terrain_of(field)
  end
end
