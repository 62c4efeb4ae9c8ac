-- The colors of a terminal drawing.
local ink = {}

---@alias wayfare.cli.Tint "area"|"danger"|"dark"
---@alias wayfare.cli.Cover "route"|"start"|"goal"|"enemy"|"ally"|"blocked"
---@alias wayfare.cli.Style wayfare.cli.Tint|wayfare.cli.Cover|"ruler"
---@alias wayfare.cli.Colorize fun(text: string, terrain: any, style: wayfare.cli.Style?): string

local GRAY, BLACK, WHITE = { 128, 128, 128 }, { 0, 0, 0 }, { 255, 255, 255 }

-- A color, and how much of it lies over the terrain's.
local STYLES = {
  area = { { 55, 55, 215 }, 0.72 },
  danger = { { 235, 70, 60 }, 0.55 },
  route = { { 255, 215, 60 }, 1 },
  start = { WHITE, 1 },
  goal = { { 255, 135, 0 }, 1 },
  enemy = { { 200, 20, 30 }, 1 },
  ally = { { 0, 190, 170 }, 1 },
  blocked = { { 50, 50, 50 }, 1 },
  dark = { BLACK, 0.7 },
}

---@param under number[]
---@param over number[]
---@param share number
---@return integer[]
local function mix(under, over, share)
  local mixed = {}
  for i = 1, 3 do
    mixed[i] = math.floor(under[i] + (over[i] - under[i]) * share + 0.5)
  end
  return mixed
end

---The nearest of the six levels that each channel has on a terminal of 256 colors.
---@param value integer
---@return integer
local function level(value)
  return value < 48 and 0 or math.max(1, math.floor((value - 35) / 40))
end

---@param color integer[]
---@return string
local function code(color)
  local depth = os.getenv("COLORTERM")
  if depth == "truecolor" or depth == "24bit" then
    return "2;" .. table.concat(color, ";")
  end
  return "5;" .. 16 + 36 * level(color[1]) + 6 * level(color[2]) + level(color[3])
end

---@param terrains string[]
---@return table<string, integer[]>
local function terrain_colors(terrains)
  local colors = {}
  for _, name in ipairs(terrains) do
    local red, green, blue = require("wayfare.svg").terrain_color(name):match("(%x%x)(%x%x)(%x%x)")
    colors[name] = { tonumber(red, 16), tonumber(green, 16), tonumber(blue, 16) }
  end
  return colors
end

---A function that colors a cell's text, or leaves it alone if `colored` is false.
---@param terrains string[]
---@param colored boolean
---@return wayfare.cli.Colorize
function ink.painter(terrains, colored)
  local colors = colored and terrain_colors(terrains) or {}
  return function(text, terrain, style)
    local over = STYLES[style]
    if colored and style == "ruler" then
      return "\27[2m" .. text .. "\27[0m"
    elseif not colored or not (terrain or over and style ~= "dark") then
      return text
    end
    local ground = colors[terrain] or GRAY
    local back = over and mix(ground, over[1], over[2]) or ground
    local light = 0.3 * back[1] + 0.6 * back[2] + 0.1 * back[3] > 120
    local strength = style == "dark" and 0.15 or over and 1 or 0.5
    local fore = mix(back, light and BLACK or WHITE, strength)
    return ("\27[38;%s;48;%sm%s\27[0m"):format(code(fore), code(back), text)
  end
end

return ink
