-- How three kinds of unit cross the valley. A cost is paid on entering; false is impassable.
local ROAD = { "road", "bridge", "village" }

return {
  movement = {
    infantry = {
      cost = { forest = 2, hill = 2, swamp = 3, ford = 3, mountain = false, water = false },
      default = 1,
      steps = { { from = ROAD, to = ROAD, cost = 1 / 2 } },
      zoc = "stop", -- stepping next to an enemy ends the move
      ties = "straight",
    },
    cavalry = {
      cost = { forest = 3, hill = 2, ford = 2, swamp = false, mountain = false, water = false },
      default = 1,
      steps = { { from = ROAD, to = ROAD, cost = 1 / 3 } },
      zoc = "stop",
      ties = "straight",
    },
    boat = {
      cost = { water = 1, bridge = 1, ford = 2 },
      default = false,
    },
  },
}
