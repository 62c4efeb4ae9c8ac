-- Writes SVG elements. The text is the same on every runtime and in every locale.
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

local xml = {}

local REPLACEMENT = "\239\191\189"
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

-- XML allows every character beyond ASCII but U+FFFE and U+FFFF.
local FORBIDDEN = { ["\239\191\190"] = true, ["\239\191\191"] = true }

---@param bytes string
---@return string
local function valid_character(bytes)
  return internal.count_tiles(bytes) and not FORBIDDEN[bytes] and bytes or REPLACEMENT
end

---Makes any bytes safe as an element's text or an attribute's value.
---@param text string
---@return string
function xml.escape(text)
  text = text:gsub("[\128-\255][\128-\191]*", valid_character):gsub("[^ -~\128-\255]", " ")
  return (text:gsub('[&<>"]', ENTITIES))
end

---An element, with its attributes in alphabetical order. `_` in their names stands for `-`.
---@param name string
---@param attributes table<string, string|number|false|nil>
---@param content? string Markup.
---@return string
function xml.element(name, attributes, content)
  local list = {}
  for key, value in pairs(attributes) do
    if value then
      local text = type(value) == "number" and strings.rounded(value, math.huge) or value
      list[#list + 1] = (' %s="%s"'):format(key:gsub("_", "-"), text)
    end
  end
  table.sort(list, strings.precedes)
  return "<"
    .. name
    .. table.concat(list)
    .. (content and ">" .. content .. "</" .. name or "/")
    .. ">"
end

---About how wide a line of text is, in units of its font size.
---@param text string
---@return number
function xml.text_width(text)
  local _, narrow = text:gsub("[ ijlt.,:;'()-]", "")
  local _, wide = text:gsub("[A-Zmw\227-\244]", "")
  return strings.count_code_points(text) * 0.58 - narrow * 0.24 + wide * 0.2
end

return xml
