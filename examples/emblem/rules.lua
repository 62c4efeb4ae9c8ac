-- In the style of Fire Emblem: four neighbors, and each class pays its own price for a terrain.
local OPEN = { "plain", "road", "bridge" }

-- Open ground costs 1 to everyone. What a class does not list, it cannot enter. The arrow
-- that shows a route has as few bends as it can.
local function class(cost)
  for _, terrain in ipairs(OPEN) do
    cost[terrain] = 1
  end
  return { cost = cost, default = false, ties = "bends" }
end

return {
  movement = {
    infantry = class { forest = 2, fort = 2, mountain = 4, river = 5 },
    armor = class { forest = 2, fort = 2 },
    cavalry = class { forest = 3, fort = 2 },
    brigand = class { forest = 2, fort = 2, mountain = 3, river = 5 },
    flier = { cost = { wall = false }, default = 1, ties = "bends" },
  },
  -- The game's own data: a unit's class, its points, and how far its weapon hits.
  units = {
    lord = { class = "infantry", move = 5, range = 1 },
    archer = { class = "infantry", move = 5, range = { 2, 2 } },
    mage = { class = "infantry", move = 5, range = { 1, 2 } },
    knight = { class = "armor", move = 4, range = 1 },
    cavalier = { class = "cavalry", move = 7, range = 1 },
    brigand = { class = "brigand", move = 5, range = 1 },
    pegasus = { class = "flier", move = 7, range = 1 },
  },
}
