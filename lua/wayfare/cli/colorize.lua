-- Colors the text of one cell of a terminal drawing.
local colors = require("wayfare.svg.colors")

---@alias wayfare.cli.Tint "area"|"danger"|"dark"
---@alias wayfare.cli.Cover "route"|"start"|"goal"|"enemy"|"ally"|"blocked"
---@alias wayfare.cli.Style wayfare.cli.Tint|wayfare.cli.Cover|"ruler"
---@alias wayfare.cli.Colorize fun(text: string, terrain: any, style: wayfare.cli.Style?): string

local GRAY, BLACK, WHITE = "#808080", "#000000", "#ffffff"

-- A color, and its opacity over the terrain's.
local STYLES = {
  area = { "#3737d7", 0.72 },
  danger = { "#eb463c", 0.55 },
  route = { "#ffd73c", 1 },
  start = { WHITE, 1 },
  goal = { "#ff8700", 1 },
  enemy = { "#c8141e", 1 },
  ally = { "#00beaa", 1 },
  blocked = { "#323232", 1 },
  dark = { BLACK, 0.7 },
}

---The nearest of the six levels that each channel has on a terminal of 256 colors.
---@param value number
---@return integer
local function level(value)
  return value < 48 and 0 or math.max(1, math.floor((value - 35) / 40))
end

---The parameters of a color in an ANSI escape code.
---@param color string
---@return string
local function code(color)
  local depth, rgb = os.getenv("COLORTERM"), colors.channels(color)
  if depth == "truecolor" or depth == "24bit" then
    return "2;" .. table.concat(rgb, ";")
  end
  return "5;" .. 16 + 36 * level(rgb[1]) + 6 * level(rgb[2]) + level(rgb[3])
end

---@type wayfare.cli.Colorize
return function(text, terrain, style)
  local over = STYLES[style]
  if style == "ruler" then
    return "\27[2m" .. text .. "\27[0m"
  elseif not (terrain or over and style ~= "dark") then
    return text
  end
  local ground = terrain and colors.terrain(terrain) or GRAY
  local back = over and colors.mix(ground, over[1], over[2]) or ground
  local contrast = style == "dark" and 0.15 or over and 1 or 0.5
  local rgb = colors.channels(back)
  local is_light = 0.3 * rgb[1] + 0.6 * rgb[2] + 0.1 * rgb[3] > 120
  local fore = colors.mix(back, is_light and BLACK or WHITE, contrast)
  return ("\27[38;%s;48;%sm%s\27[0m"):format(code(fore), code(back), text)
end
