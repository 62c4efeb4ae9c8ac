-- Runs inside LÖVE, in the manual's first game.
local function is_white(t, x, y)
  return math.min(t.screenshot():getPixel(x, y)) == 1
end

return function(it)
  it("draws a route, and moves the hero on a click", function(t)
    local hero_x, next_x, y = 38, 114, 169
    t.send("mousemoved", 900, 900, 0, 0)
    assert(is_white(t, hero_x, y) and not is_white(t, next_x, y))
    t.send("mousemoved", 266, y, 0, 0)
    assert(is_white(t, next_x, y))
    t.send("mousepressed", next_x, y, 1)
    assert(is_white(t, next_x, y) and not is_white(t, hero_x, y))
  end)
end
