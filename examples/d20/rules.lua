-- In the style of d20: diagonals cost 1, 2, 1, 2, and none cuts the corner of a wall. Creatures
-- are no corners. A point is a square of five feet.
local wf = require("wayfare")

-- A creature whose space is so many squares across.
local function creature(space, difficult)
  local footprint = {}
  for x = 0, space - 1 do
    for y = 0, space - 1 do
      footprint[#footprint + 1] = wf.square(x, y)
    end
  end
  return {
    cost = { floor = 1, door = 1, rubble = difficult, water = difficult, wall = false },
    diagonal = "alternating", -- so a difficult diagonal costs 3
    corners = "never",
    footprint = footprint,
    shortfall = "first_step", -- a whole round always buys five feet
    ties = "straight",
  }
end

return {
  movement = {
    fighter = creature(1, 2),
    druid = creature(1, 1),
    ogre = creature(2, 2),
  },
  feet = { fighter = 30, druid = 30, ogre = 40 },
}
