-- The rules. Edit this file while the game runs: it reloads when you save.
return {
  season = "summer",

  movement = {
    foot = {
      cost = { road = 2 / 3, bridge = 1, forest = 2, hill = 2, mountain = false, water = false },
      default = 1,
      ties = "straight",
      zoc = "stop",
    },
    horse = {
      cost = { road = 2 / 3, bridge = 1, forest = 3, hill = 2, mountain = false, water = false },
      default = 1,
      ties = "straight",
      zoc = "stop",
    },
  },

  -- Nothing is seen or shot past a mountain, and a forest is seen into only from nearby.
  vision = { all = { opaque = { "mountain" }, cover = { forest = 3 } } },

  units = {
    spearman = { movement = "foot", moves = 3, sight = 4, range = 1, health = 8, damage = 4 },
    archer = { movement = "foot", moves = 3, sight = 5, range = 2, health = 5, damage = 3 },
    knight = { movement = "horse", moves = 4, sight = 5, range = 1, health = 8, damage = 5 },
    scout = { movement = "foot", moves = 4, sight = 6, range = 1, health = 5, damage = 2 },
  },

  -- Taken off the damage to a unit that stands there.
  shelter = { forest = 1, hill = 1, village = 1, keep = 2 },
}
