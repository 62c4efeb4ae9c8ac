-- The rules that the game comes with. Every mod is laid over these.
local rules = {
  movement = {
    infantry = {
      cost = { plain = 1, road = 0.5, bridge = 0.5, forest = 2, hills = 2, keep = 1 },
      default = false,
      zoc = "stop",
    },
    cavalry = {
      cost = { plain = 1, road = 0.5, bridge = 0.5, forest = 3, hills = 3, keep = 1 },
      default = false,
      zoc = "stop",
    },
  },
  vision = {
    infantry = { opaque = { "forest", "hills" } },
    cavalry = { opaque = { "forest", "hills" } },
  },
  points = { infantry = 3, cavalry = 6 },
  blast_radius = 1,
  on_turn = {}, -- functions that may edit the map, and return a line of news
}

-- The cells that a fireball burns.
function rules.blast(map, center)
  return map:region(center:range(rules.blast_radius))
end

-- The side that has won, if any. `units` holds each unit under its cell.
function rules.winner(map, units)
  for cell, unit in pairs(units) do
    if map:terrain(cell) == "keep" then
      return unit.side
    end
  end
end

return rules
