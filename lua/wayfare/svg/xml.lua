-- Writes SVG elements. The text is the same on every runtime and in every locale.
local strings = require("wayfare.strings")

local xml = {}

local REPLACEMENT = "\239\191\189"
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

-- The UTF-8 sequences that XML allows, beyond ASCII.
local CHARACTERS = {
  "^[\194-\223][\128-\191]$",
  "^\224[\160-\191][\128-\191]$",
  "^[\225-\236\238][\128-\191][\128-\191]$",
  "^\237[\128-\159][\128-\191]$",
  "^\239[\128-\190][\128-\191]$",
  "^\239\191[\128-\189]$",
  "^\240[\144-\191][\128-\191][\128-\191]$",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]$",
  "^\244[\128-\143][\128-\191][\128-\191]$",
}

---@param bytes string
---@return string
local function valid_character(bytes)
  for _, pattern in ipairs(CHARACTERS) do
    if bytes:find(pattern) then
      return bytes
    end
  end
  return REPLACEMENT
end

---Makes any bytes safe as an element's text or an attribute's value.
---@param text string
---@return string
function xml.escape(text)
  text = text:gsub("[\128-\255][\128-\191]*", valid_character):gsub("[^ -~\128-\255]", " ")
  return (text:gsub('[&<>"]', ENTITIES))
end

---A number with at most two decimals.
---@param value number
---@return string
function xml.number(value)
  local hundredths = math.floor(math.abs(value) * 100.0 + 0.5)
  if hundredths == math.huge or hundredths ~= hundredths then
    return hundredths ~= hundredths and "NaN" or value > 0 and "inf" or "-inf"
  end
  local digits = ("%03.0f"):format(hundredths)
  local sign = value < 0 and hundredths > 0 and "-" or ""
  return sign .. digits:sub(1, -3) .. ("." .. digits:sub(-2)):gsub("%.?0*$", "")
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
      local text = type(value) == "number" and xml.number(value) or value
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
  return strings.count_characters(text) * 0.58 - narrow * 0.24 + wide * 0.2
end

return xml
