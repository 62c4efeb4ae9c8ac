-- Goes at the end of skirmish's conf.lua. Poses each board, and saves it in the current folder.
local love = rawget(_G, "love")

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

local function save(name)
  local width, height = love.graphics.getDimensions()
  local window = love.graphics.newCanvas(width, height, { msaa = 4 })
  window:renderTo(love.draw)
  local file = assert(io.open(name .. ".png", "wb"))
  file:write(window:newImageData():encode("png"):getString())
  file:close()
end

local function pose(app)
  local function at(col, row)
    return app.scene.camera:to_screen(app.scene.painter.layout:center(app.game.map:cell(col, row)))
  end
  local x, y = at(7, 6)
  love.mousepressed(x, y, 1)
  love.mousemoved(at(16, 3))
end

function love.run()
  local app = require("main")
  love.load()
  assert(app.game, require("rulebook").problem)
  for _, board in ipairs(require("boards")) do
    pose(app)
    save(board.name)
    love.keypressed("t")
    pose(app)
    save(board.name .. "-turned")
    love.keypressed("tab")
  end
  love.keypressed("m")
  pose(app)
  save("winter")
  os.exit(0)
end
