-- Runs inside LÖVE, from conf.lua: plays cases.lua against the game's own main loop.
-- luacheck: globals love
local driver = {}

local SECONDS_A_FRAME = 0.5
local frame

-- Software rendering is slow, so a frame is drawn only if that is asked for.
function driver.frame(drawn)
  love.graphics.isActive = function()
    return drawn
  end
  assert(frame() == nil, "the game quit")
end

-- Draws a frame, and returns its ImageData.
function driver.screenshot()
  local shot
  love.graphics.captureScreenshot(function(image)
    shot = image
  end)
  driver.frame(true)
  return shot
end

-- Puts an event on LÖVE's queue, and runs the frame that handles it.
function driver.send(...)
  love.event.push(...)
  driver.frame()
end

function driver.equal(expected, actual, what)
  if expected ~= actual then
    error(("%s: expected %s, got %s"):format(what or "value", expected, actual), 2)
  end
end

function driver.near(expected, actual, tolerance)
  if math.abs(expected - actual) > tolerance then
    error(("expected %s within %s, got %s"):format(expected, tolerance, actual), 2)
  end
end

function driver.fails(text, ...)
  local ok, message = pcall(...)
  if ok or not message:find(text, 1, true) then
    error(("expected an error with %q, got %s"):format(text, message), 2)
  end
end

local run = love.run

function love.run()
  love.timer.step = function()
    return SECONDS_A_FRAME
  end
  frame = run()
  driver.frame()
  require("cases")(function(title, case)
    local passed, problem = xpcall(case, debug.traceback, driver)
    print(passed and "passed: " .. title or "failed: " .. title .. "\n" .. problem)
  end)
  return function()
    return 0
  end
end

return driver
