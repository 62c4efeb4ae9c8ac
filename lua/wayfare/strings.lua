-- Text that is the same on every runtime and in every locale, as `<` and `tostring` are not.
local internal = require("wayfare.core").internal

local strings = {}

---Whether `a` comes before `b`, for table.sort.
---@type fun(a: string, b: string): boolean
strings.precedes = internal.precedes

---A value as a message shows it: nil, 3.5, "plain", hex(1, 2), a table. Long text is cut short.
---@type fun(value: any): string
strings.describe = internal.describe

---A number for people or for a picture, rounded to two decimals, with no trailing zeros.
---@param value number
---@param largest? number From this size on it is written with an exponent. Default 1e18.
---@return string
function strings.rounded(value, largest)
  local size, sign = math.abs(value + 0.0), value < 0 and "-" or ""
  if size >= (largest or 1e18) or size ~= size then
    return strings.describe(value)
  end
  -- Only the fraction is scaled, since a large number times 100 would lose digits.
  local hundredths = math.floor(size % 1 * 100 + 0.5)
  local whole = size - size % 1 + (hundredths == 100 and 1 or 0)
  local text = ("%.0f.%02d"):format(whole, hundredths % 100):gsub("%.?0?0$", "")
  return text == "0" and text or sign .. text
end

---"1 step", "2 steps".
---@param count number
---@param noun string
---@return string
function strings.plural(count, noun)
  return ("%s %s%s"):format(strings.rounded(count), noun, count == 1 and "" or "s")
end

---@param text string UTF-8
---@return integer
function strings.count_code_points(text)
  return (select(2, text:gsub("[^\128-\191]", "")))
end

return strings
