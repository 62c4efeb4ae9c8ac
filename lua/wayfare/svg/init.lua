-- Draws maps, and what queries found on them, as SVG.
local colors = require("wayfare.svg.colors")
local draw_marks = require("wayfare.svg.marks")
local ground = require("wayfare.svg.ground")
local new_stage = require("wayfare.svg.stage")
local options = require("wayfare.svg.options")
local page = require("wayfare.svg.page")

---@param map wayfare.Map
---@param given? wayfare.svg.Options
---@return string
local function draw(map, given)
  local stage = new_stage(map, options.picture(map, given))
  ground.draw(stage)
  draw_marks(stage)
  return page.card(stage)
end

---@param pictures string[]
---@param columns? integer
---@return string
local function sheet(pictures, columns)
  local checked = options.sheet(pictures, columns)
  return page.sheet(checked.pictures, math.floor(checked.columns or #pictures))
end

---@param name string
---@return string
local function terrain_color(name)
  return colors.terrain(options.text(name, "name"))
end

---@type wayfare.svg
return { draw = draw, sheet = sheet, terrain_color = terrain_color }
