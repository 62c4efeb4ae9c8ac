-- Draws a game: the land, the fog, the selected unit's ranges and route, and the armies.
local Land = require("art.land")
local helpers = require("wayfare.love")
local pen = require("art.pen")
local sprites = require("art.sprites")
local wf = require("wayfare")

local graphics = love.graphics

local Scene = {}
Scene.__index = Scene

local VEIL = { visible = 0, explored = 0.36, hidden = 0.6 }
local OVERHANG = 70 -- how far art reaches past its cell
local GLOW = { 1, 0.22, 0.16, 0.1 } -- the alphas of ever wider outlines
local BLOW_SECONDS = 1

local small, large = graphics.newFont(12, "light", 2), graphics.newFont(20, "light", 2)

-- A soft pool of light, as large as a square of side 1.
local function new_backdrop()
  local fan = { { 0.5, 0.5 } }
  for i = 0, 32 do
    local x, y = math.cos(i * math.pi / 16), math.sin(i * math.pi / 16)
    table.insert(fan, { 0.5 + 0.72 * x, 0.5 + 0.72 * y, 0, 0, 1, 1, 1, 0 })
  end
  return graphics.newMesh(fan)
end

local backdrop = new_backdrop()

function Scene.new(game, layout)
  local camera = helpers.camera { bounds = { layout:bounds(game.map) } }
  local painter = helpers.painter(game.map, { camera = camera, layout = layout })
  local scene = { game = game, camera = camera, painter = painter, land = Land.new(painter) }
  setmetatable(scene, Scene):fit()
  return scene
end

-- The same game, seen from its next side.
function Scene:turned()
  local options = self.painter.layout:dump()
  options.rotate = self.painter.layout.rotate + 1
  return Scene.new(self.game, wf.layout(options))
end

-- Shows the whole board, with room for the bars above and below it.
function Scene:fit()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for cell in self.land.all:each() do
    local x, y, width, height = self.painter.layout:box(cell)
    left, right = math.min(left, x), math.max(right, x + width)
    top, bottom = math.min(top, y), math.max(bottom, y + height)
  end
  self.camera:fit(left - 24, top - 84, right - left + 48, bottom - top + 174)
end

-- A red line around all that the selected unit can hit, and a red tile under each enemy there.
function Scene:draw_targets(targets)
  local game, painter = self.game, self.painter
  for cell in targets:each() do
    local unit = game:unit_at(cell)
    if unit and unit.side ~= game.selected.side then
      pen.color("attack", 0.85)
      painter:fill(cell)
    end
  end
  for width, alpha in ipairs(GLOW) do
    pen.color("attack", alpha)
    graphics.setLineWidth(width * 2.5)
    painter:outline(targets)
  end
end

function Scene:draw_ranges()
  local game, painter = self.game, self.painter
  if game.targets then
    self:draw_targets(game.targets)
  end
  if game.moves then
    pen.color("reach", 0.4)
    painter:fill(game.moves, 1.2)
    pen.color("reach")
    graphics.setLineWidth(2.5)
    painter:outline(game.moves)
  end
  graphics.setLineWidth(2.5)
  if game.hovered then
    pen.color("paper", 0.9)
    painter:outline(game.hovered)
  end
  if game.selected and not game.march then
    pen.color("gold", 0.85)
    painter:fill(game.selected.cell)
  end
end

function Scene:draw_route()
  local route = self.game.route
  if route then
    graphics.push()
    graphics.translate(0, 2.5)
    pen.color("ink", 0.55)
    graphics.setLineWidth(8.5)
    self.painter:arrow(route)
    self.painter:turns(route, 12)
    graphics.pop()
    pen.color("gold")
    graphics.setLineWidth(7.5)
    self.painter:arrow(route)
    pen.color("paper")
    self.painter:turns(route, 11)
  end
end

function Scene:draw_unit(unit, x, y)
  local game = self.game
  local stats, left = game:stats(unit)
  local marching = game.march and unit == game.marcher
  local bob = marching and 4 * math.abs(math.sin(game.now * 14))
    or unit == game.selected and 1.5 + 1.5 * math.sin(game.now * 5)
    or 0
  local weary = unit.side == "blue" and left == 0 and not marching
  pen.color("ink", 0.35)
  graphics.ellipse("fill", x, y + 9, 17, 7)
  local size = unit.side == "blue" and 1.15 or -1.15
  pen.sprite(sprites[unit.kind], x, y + 8 - bob, size, weary and 0.7 or 1, unit.side)
  pen.color("ink")
  graphics.rectangle("fill", x - 15, y + 12, 30, 6, 3)
  pen.color(unit.side == "blue" and "health" or "attack")
  graphics.rectangle(
    "fill",
    x - 13.5,
    y + 13.5,
    27 * math.max(0.1, 1 - unit.wounds / stats.health),
    3,
    1.5
  )
end

-- Scenery and units, back to front.
function Scene:draw_standing()
  local game, layout = self.game, self.painter.layout
  for cell in self.painter:visible(OVERHANG) do
    local unit = game:unit_at(cell)
    pen.veil = VEIL[game.fog:state(cell)]
    self.land:draw_scenery(cell, unit)
    pen.veil = 0
  end
  self:draw_route()
  for cell in self.painter:visible(OVERHANG) do
    local unit = game:unit_at(cell)
    if unit and not (game.march and unit == game.marcher) then
      self:draw_unit(unit, layout:center(cell))
    end
  end
  if game.march and game.fog:state(game.march:cell(game.now)) == "visible" then
    self:draw_unit(game.marcher, layout:project(game.march:position(game.now)))
  end
end

local function draw_blow(layout, blow, age)
  local from_x, from_y = layout:center(blow.from)
  local x, y = layout:center(blow.to)
  pen.color("paper", 1 - age * 4)
  graphics.setLineWidth(3)
  graphics.line(from_x, from_y - 12, x, y - 12)
  pen.color("gold", 1 - age * 2.5)
  graphics.circle("line", x, y - 12, 8 + 50 * age)
  pen.color("ink", 2 - 2 * age)
  graphics.printf(-blow.damage, large, x - 29, y - 48 - 24 * age, 60, "center")
  pen.color("paper", 2 - 2 * age)
  graphics.printf(-blow.damage, large, x - 30, y - 50 - 24 * age, 60, "center")
end

function Scene:draw(show_grid)
  local game, painter = self.game, self.painter
  pen.set_season(game.rules.season)
  graphics.clear(pen.palette.night)
  pen.color("dusk")
  graphics.draw(backdrop, 0, 0, 0, graphics.getDimensions())

  self.camera:attach()
  graphics.setFont(small)
  graphics.setLineStyle("rough")
  graphics.setLineJoin("bevel")
  for cell in painter:visible(OVERHANG) do
    pen.veil = VEIL[game.fog:state(cell)]
    self.land:draw_rim(cell)
  end
  pen.veil = 0
  self.land:draw(game.rules.season == "winter" and 0 or game.now)
  pen.color("fog", VEIL.hidden)
  painter:fog(game.fog, VEIL.explored)
  self:draw_ranges()
  self:draw_standing()
  for _, blow in ipairs(game.blows) do
    if game.now - blow.time < BLOW_SECONDS then
      draw_blow(painter.layout, blow, (game.now - blow.time) / BLOW_SECONDS)
    end
  end
  if show_grid then
    pen.color("ink", 0.75)
    graphics.setLineWidth(1)
    painter:grid("tile")
  end
  self.camera:detach()
end

return Scene
