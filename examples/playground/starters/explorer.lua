-- Rules for the generators' maps. A cost is paid on entering a cell; false is impassable.
return {
  movement = {
    explorer = {
      cost = {
        forest = 2,
        hill = 2,
        river = 3,
        mountain = false,
        coast = false,
        sea = false,
        wall = false,
      },
      default = 1,
      zoc = "stop",
    },
  },
  vision = { explorer = { opaque = { "mountain", "wall" } } },
  points = { explorer = 6 },
}
