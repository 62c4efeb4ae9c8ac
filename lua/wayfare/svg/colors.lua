-- The colors of terrains and of what is drawn over them, as "#rrggbb".
local colors = {}

---The colors that have names.
---@type table<string, string>
colors.named = {
  blue = "#2563eb",
  red = "#dc2626",
  yellow = "#f2b705",
  purple = "#8b3fd9",
  teal = "#0d9488",
  orange = "#ea6c0c",
  pink = "#db2777",
  green = "#16a34a",
  brown = "#8a5a2b",
  gray = "#6b7280",
  black = "#1f2430",
  white = "#ffffff",
}

local TERRAINS = {
  ["#ece7d5"] = ". ground floor open clear room",
  ["#d5e3ab"] = "plain grass grassland meadow field land",
  ["#7fae72"] = "f T forest wood tree jungle bush",
  ["#9bcbe8"] = "~ w water river lake shallow ford coast",
  ["#6ba6d6"] = "sea ocean deep",
  ["#565b69"] = "# @ wall pillar block cliff building",
  ["#a39a94"] = "^ mountain rock stone peak rubble",
  ["#c4bf7a"] = "h hill",
  ["#e0bc98"] = "= road path trail street dirt",
  ["#b58a5f"] = "+ bridge door gate",
  ["#f1dea0"] = "sand desert beach dune",
  ["#97ad94"] = "swamp marsh bog mud",
  ["#eef5f8"] = "snow ice tundra",
  ["#e8825a"] = "lava fire",
  ["#d99c94"] = "town city village house",
  ["#b08fb5"] = "castle keep fort",
}

local by_word = {}
for color, words in pairs(TERRAINS) do
  for word in words:gmatch("%S+") do
    by_word[word] = color
  end
end

---The nth of some named colors, which repeat.
---@param palette string[]
---@param n integer
---@return string
function colors.nth(palette, n)
  return colors.named[palette[(n - 1) % #palette + 1]]
end

---@param color string
---@return number[] channels Red, green and blue, from 0 to 255.
function colors.channels(color)
  local channels = {}
  for digits in color:gmatch("%x%x") do
    channels[#channels + 1] = tonumber(digits, 16)
  end
  return channels
end

---@param channels number[]
---@return string
local function from_channels(channels)
  local color = "#"
  for i = 1, 3 do
    color = color .. ("%02x"):format(math.floor(channels[i] + 0.5))
  end
  return color
end

---`under`, with a share of `over` on it.
---@param under string
---@param over string
---@param share number
---@return string
function colors.mix(under, over, share)
  local a, b = colors.channels(under), colors.channels(over)
  for i = 1, 3 do
    a[i] = a[i] + (b[i] - a[i]) * share
  end
  return from_channels(a)
end

---Black or white, whichever is easier to read on a color.
---@param color string
---@return string
function colors.text_on(color)
  local rgb = colors.channels(color)
  local light = 0.3 * rgb[1] + 0.59 * rgb[2] + 0.11 * rgb[3] > 140
  return light and colors.named.black or colors.named.white
end

---A name, "#rgb" or "#rrggbb" as "#rrggbb"; nil for anything else.
---@param value any
---@return string?
function colors.parse(value)
  if type(value) ~= "string" then
    return nil
  end
  local long = value:find("^#%x%x%x$") and value:gsub("%x", "%0%0") or value
  return long:find("^#%x%x%x%x%x%x$") and long:lower() or colors.named[value]
end

---A soft color that depends on the name alone. Names that differ in their last letter, such as
---tile numbers, get hues that lie far apart.
---@param name string
---@return string
local function hashed_color(name)
  local hash = 0
  for i = 1, #name do
    hash = (hash * 31 + name:byte(i)) % 65521
  end
  local hue, light, channels = hash * 137.5 % 360 / 30, 165 + hash * 2 % 5 * 9, {}
  for i, start in ipairs({ 0, 8, 4 }) do
    local turn = (start + hue) % 12
    channels[i] = light - 42 * math.max(-1, math.min(turn - 3, 9 - turn, 1))
  end
  return from_channels(channels)
end

---A terrain's color: the usual one for its name, a shade of that for a word in its name, or else
---one made from the name.
---@param name string
---@return string
function colors.terrain(name)
  if by_word[name] then
    return by_word[name]
  end
  for word in name:lower():gmatch("[a-z][a-z]+") do
    local usual = by_word[word] or #word > 3 and by_word[word:match("^(.*)s$")]
    if usual then
      return #word == #name and usual or colors.mix(usual, hashed_color(name), 0.3)
    end
  end
  return hashed_color(name)
end

return colors
