-- Runs inside LÖVE, in examples/towers.
local function click(t, col, row, button)
  t.send("mousepressed", 20 * col + 10, 20 * row + 10, button)
end

return function(case)
  case("builds a fence, but refuses the tower that would close it", function(t)
    local game = require("main")
    for row = 0, 35 do
      click(t, 50, row, 1)
    end
    t.equal(35, #game.map:find("tower"), "towers")
    t.equal("grass", game.map:terrain(game.map:cell(50, 35)))
    local red, green = t.screenshot():getPixel(20 * 50 + 10, 20 * 35 + 10)
    t.equal(true, red > 0.8 and green < 0.3, "the refused cell is red")
  end)

  case("leads 2,000 creeps through the gap, and never into a tower", function(t)
    local game, wf = require("main"), require("wayfare")
    for _ = 1, 350 do
      t.frame()
      for i = 1, #game.xs, 7 do
        t.equal("grass", game.map:terrain(wf.square_round(game.xs[i], game.ys[i])))
      end
    end
    t.equal(2000, #game.xs, "creeps")
    t.equal(true, game.leaked > 0, "some get through")
    t.equal(true, math.min(unpack(game.healths)) < 12, "some are hurt")
  end)

  case("sells a tower", function(t)
    click(t, 50, 18, 2)
    t.equal(34, #require("main").map:find("tower"), "towers")
  end)
end
