-- In the style of Battle for Wesnoth: hexes, and a zone of control that ends the move. A step that
-- costs more than is left waits for the next turn, which is the default shortfall.
local FOOT = { forest = 2, hill = 2, swamp = 3, shallows = 3, mountain = 3 }
local ELF = { forest = 1, hill = 2, swamp = 2, shallows = 3, mountain = 3 }
local HORSE = { forest = 3, hill = 2, swamp = 4, shallows = 4 }

-- A skirmisher ignores zones. A teleporter takes the links that join its side's villages.
local function unit(movetype, abilities)
  local cost = { grass = 1, village = 1, castle = 1 }
  for terrain, points in pairs(movetype) do
    cost[terrain] = points
  end
  return {
    cost = cost,
    default = false,
    zoc = not abilities.skirmisher and "stop",
    links = abilities.teleport and { "teleport" } or nil,
    ties = "straight",
  }
end

return {
  movement = {
    spearman = unit(FOOT, {}),
    fencer = unit(FOOT, { skirmisher = true }),
    silver_mage = unit(FOOT, { teleport = true }),
    elvish_archer = unit(ELF, {}),
    horseman = unit(HORSE, {}),
  },
  moves = { spearman = 5, fencer = 6, silver_mage = 6, elvish_archer = 6, horseman = 8 },
}
