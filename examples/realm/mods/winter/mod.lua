-- Winter: rivers freeze, snow slows horses, and bare woods hide no one from foot soldiers.
local wf = require("wayfare")

return {
  movement = {
    infantry = { cost = { water = 1 } },
    cavalry = { cost = { plain = 2 }, zoc = wf.remove },
  },
  vision = { infantry = { opaque = { "hills" } } },
  points = { cavalry = 4 },
}
