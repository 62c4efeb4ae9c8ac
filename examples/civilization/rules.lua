-- In the style of Civilization V: the first rule that matches decides, and any points buy a step.
local LAND = { "grass", "desert", "forest", "hill" }
local ROAD, RAIL = { layer = "road" }, { layer = "rail" }

local STEPS = {
  { from = LAND, to = "coast", drain = true }, -- embarking
  { from = "coast", to = LAND, drain = true },
  { from = RAIL, to = RAIL, cost = 1 / 10 },
  { from = ROAD, to = ROAD, edge = "bridge", cost = 1 / 2 },
  { edge = "river", drain = true }, -- so a road is no use across a river with no bridge
  { from = ROAD, to = ROAD, cost = 1 / 2 },
}

local function land_unit(rough)
  return {
    cost = { forest = rough, hill = rough, mountain = false, ocean = false },
    default = 1,
    steps = STEPS,
    zoc = "same_enemy",
    shortfall = "any_left",
    ties = "straight",
  }
end

return {
  movement = {
    warrior = land_unit(2),
    scout = land_unit(1),
    trireme = { cost = { coast = 1 }, default = false, zoc = "same_enemy", shortfall = "any_left" },
  },
  moves = { warrior = 2, scout = 2, trireme = 4 },
}
