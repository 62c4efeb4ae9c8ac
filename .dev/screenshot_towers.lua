-- Goes at the end of the conf.lua of examples/towers. Builds some fences, plays for a while, and
-- saves the window as towers.png in the current folder.
local love = rawget(_G, "love")

local function click(col, row)
  love.mousepressed(20 * col + 10, 20 * row + 10, 1)
end

function love.run()
  require("main")
  love.load()
  for row = 0, 27 do
    click(14, row)
    click(28, 35 - row)
    click(42, row < 14 and row or row + 8)
  end
  for row = 0, 34 do
    click(54, 35 - row)
  end
  click(54, 0)
  for _ = 1, 4000 do
    love.update(1 / 60)
  end
  local window = love.graphics.newCanvas(love.graphics.getDimensions())
  window:renderTo(function()
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
  end)
  local file = assert(io.open("towers.png", "wb"))
  file:write(window:newImageData():encode("png"):getString())
  file:close()
  os.exit(0)
end
