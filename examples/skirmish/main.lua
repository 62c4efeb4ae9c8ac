-- Skirmish: LÖVE's events go to the game, the camera and the rulebook.
local Game = require("game")
local Scene = require("art.scene")
local boards = require("boards")
local hud = require("art.hud")
local rulebook = require("rulebook")

local app = { board = 1, since_check = 0 }

local function report(problem)
  print(debug.traceback(problem))
  rulebook.problem = tostring(problem)
end

local function start(board)
  local rules = rulebook.load(boards[board].map)
  if rules then
    app.board, app.game = board, Game.new(boards[board], rules)
    app.scene = Scene.new(app.game, app.game.map.layout)
  end
end

local function reload()
  if not app.game then
    return start(app.board)
  end
  xpcall(app.game.set_rules, report, app.game, rulebook.load(app.game.map) or app.game.rules)
end

local function hover(x, y)
  local cell = app.scene.painter:pick(x, y)
  if cell ~= app.game.hovered then
    app.game:hover(cell)
  end
end

-- Events wait until the rules have loaded once. A function in the rules can fail in any of them.
local function playing(handler)
  return function(...)
    if app.game then
      xpcall(handler, report, ...)
    end
  end
end

local advance = playing(function(dt)
  app.game:update(dt)
end)

function love.load()
  start(app.board)
end

function love.update(dt)
  app.since_check = app.since_check + dt
  if app.since_check > 0.25 then
    app.since_check = 0
    if rulebook.changed() then
      reload()
    end
  end
  advance(dt)
end

function love.draw()
  if app.game then
    app.scene:draw(app.show_grid)
    hud.draw(app.game, boards, app.board, rulebook.modded)
  end
  hud.draw_problem(rulebook.problem)
end

love.mousepressed = playing(function(x, y, button)
  if button == 1 and hud.key_at(x, y) then
    love.keypressed(hud.key_at(x, y))
  elseif button == 1 then
    app.game:click(app.scene.painter:pick(x, y))
  end
  app.dragging = button ~= 1
end)

function love.mousereleased()
  app.dragging = false
end

love.mousemoved = playing(function(x, y, dx, dy)
  if app.dragging then
    app.scene.camera:pan(dx, dy)
  end
  hover(x, y)
end)

love.wheelmoved = playing(function(_, notches)
  app.scene.camera:zoom_by(1.15 ^ notches, love.mouse.getPosition())
end)

love.resize = playing(function()
  app.scene:fit()
end)

love.keypressed = playing(function(key)
  if key == "space" then
    app.game:end_turn()
  elseif key == "escape" then
    app.game:select(nil)
  elseif key == "tab" then
    start(app.board % #boards + 1)
  elseif key == "r" or boards[tonumber(key)] then
    start(tonumber(key) or app.board)
  elseif key == "m" then
    rulebook.modded = not rulebook.modded
    reload()
  elseif key == "t" then
    app.scene = app.scene:turned()
    hover(love.mouse.getPosition())
  elseif key == "g" then
    app.show_grid = not app.show_grid
  end
end)

return app
