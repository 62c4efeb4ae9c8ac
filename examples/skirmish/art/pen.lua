-- Sets colors by name, and draws the sprites of sprites.lua.
local palettes = require("art.palettes")

local graphics = love.graphics

-- `veil` is how much fog is mixed into every color.
local pen = { palette = palettes.summer, veil = 0 }

function pen.set_season(season)
  pen.palette = palettes[season] or palettes.summer
end

function pen.color(name, alpha, light)
  local color, fog, veil = pen.palette[name], pen.palette.fog, pen.veil
  local share = (light or 1) * (1 - veil)
  graphics.setColor(
    color[1] * share + fog[1] * veil,
    color[2] * share + fog[2] * veil,
    color[3] * share + fog[3] * veil,
    alpha or 1
  )
end

local function draw_part(part, mode, border)
  if part.width then
    graphics.setLineWidth(part.width + border)
    graphics.line(part.points)
  elseif #part.points == 4 then
    graphics.ellipse(mode, part.points[1], part.points[2], part.points[3], part.points[4], 20)
  else
    graphics.polygon(mode, part.points)
  end
end

local SIDE_COLORS = {
  blue = { side = "blue", side_shade = "blue_shade" },
  red = { side = "red", side_shade = "red_shade" },
}

-- A negative size faces left. A sprite with a `side` wears its colors and has an inked edge.
function pen.sprite(sprite, x, y, size, light, side)
  graphics.push()
  graphics.translate(x, y)
  graphics.scale(size, math.abs(size))
  if side then
    pen.color("ink")
    for _, part in ipairs(sprite) do
      graphics.setLineWidth(2.6)
      draw_part(part, "line", 2.4)
    end
  end
  for _, part in ipairs(sprite) do
    pen.color(side and SIDE_COLORS[side][part.color] or part.color, part.alpha, light)
    draw_part(part, "fill", 0)
  end
  graphics.pop()
end

return pen
