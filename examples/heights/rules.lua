-- A tactics game on a hill: limits on height, walls on edges, ladders, and a unit of 2 x 2.
local wf = require("wayfare")

-- A unit that can jump so many levels up, and twice as many down.
local function walker(jump)
  return {
    cost = { grass = 1, stone = 1, water = 2 },
    diagonal = 1.5,
    climb = { layer = "height", up = jump, down = 2 * jump, cost = 0.5 },
    walls = "wall",
    steps = { { edge = "fence", add = 1 } },
    ties = "straight",
  }
end

local soldier, ninja, golem = walker(1), walker(3), walker(1)
soldier.links = { "ladder" }
golem.footprint = { wf.square(0, 0), wf.square(1, 0), wf.square(0, 1), wf.square(1, 1) }
golem.cost.water = false

return {
  movement = {
    soldier = soldier,
    ninja = ninja,
    golem = golem,
    drone = { default = 1, diagonal = 1.5, ties = "straight" },
  },
  moves = { soldier = 6, ninja = 6, golem = 4, drone = 5 },
}
