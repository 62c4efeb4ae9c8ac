-- Draws maps, and what queries found on them, as SVG.
local colors = require("wayfare.svg.colors")
local document = require("wayfare.svg.document")
local draw_overlays = require("wayfare.svg.overlays")
local new_drawing = require("wayfare.svg.drawing")
local options = require("wayfare.svg.options")
local svg_map = require("wayfare.svg.map")

---@param map wayfare.Map
---@param given? wayfare.svg.Options
---@return string
local function draw(map, given)
  local drawing = new_drawing(map, options.picture(map, given))
  svg_map.draw(drawing)
  draw_overlays(drawing)
  return document.picture(drawing)
end

---@param pictures string[]
---@param columns? integer
---@return string
local function sheet(pictures, columns)
  local checked = options.sheet(pictures, columns)
  return document.sheet(checked.pictures, math.floor(checked.columns or #pictures))
end

---@param name string
---@return string
local function terrain_color(name)
  return colors.terrain(options.text(name, "name"))
end

---@type wayfare.svg
return { draw = draw, sheet = sheet, terrain_color = terrain_color }
