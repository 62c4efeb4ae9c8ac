-- Draws the game, and takes the mouse: the left button builds towers, and the right sells them.
local Game = require("game")
local helpers = require("wayfare.love")
local wf = require("wayfare")

local SIZE = 20
local layout = wf.layout { kind = "orthogonal", width = SIZE, height = SIZE }
local game = Game.new(64, 36)
local painter = helpers.painter(game.map, { layout = layout })
local creeps, pointed, refusal

function love.load()
  local dot = love.graphics.newCanvas(6, 6)
  dot:renderTo(function()
    love.graphics.circle("fill", 3, 3, 3)
  end)
  creeps = love.graphics.newSpriteBatch(dot)
  love.graphics.setBackgroundColor(0.11, 0.15, 0.14)
end

function love.mousepressed(x, y, button)
  pointed, refusal = painter:pick(x, y), nil
  if pointed and button == 1 then
    refusal = select(2, game:build(pointed))
  elseif pointed and button == 2 then
    game:sell(pointed)
  end
end

function love.mousemoved(x, y)
  if painter:pick(x, y) ~= pointed then
    love.mousepressed(x, y, love.mouse.isDown(1) and 1 or love.mouse.isDown(2) and 2)
  end
end

function love.update(seconds)
  game:update(math.min(seconds, 0.1))
end

local function fill(cells, inset, ...)
  love.graphics.setColor(...)
  painter:fill(cells, inset)
end

-- Creeps that share a route share a line, so each is drawn a little to one side of it.
local function draw_creeps()
  creeps:clear()
  for i = 1, #game.xs do
    local x, y = layout:project(game.xs[i], game.ys[i])
    creeps:setColor(1, math.min(0.25 + game.healths[i] / 40, 0.95), 0.3)
    creeps:add(x + i % 11 - 8, y + i % 13 - 9)
  end
  love.graphics.setColor(1, 1, 1)
  love.graphics.draw(creeps)
end

function love.draw()
  fill(game.gate, 0, 0.45, 0.25, 0.2)
  fill(game.keep, 0, 0.35, 0.8, 0.5)
  fill(game.towers, 1, 0.3, 0.42, 0.6)
  fill(game.towers, 7, 0.7, 0.85, 1)
  draw_creeps()
  if pointed then
    fill(pointed, 0, refusal and { 1, 0.15, 0.15, 0.9 } or { 1, 1, 1, 0.25 })
  end
  love.graphics.setColor(1, 1, 1)
  local score = ("%d creeps, %d burnt, %d got through."):format(#game.xs, game.burnt, game.leaked)
  local advice = refusal or "Drag with the left button to build, and with the right to sell."
  love.graphics.print(score .. "   " .. advice, 10, 36 * SIZE + 8)
end

return game
