-- Winter: rivers freeze, snow slows horses, and bare woods hide no one from foot soldiers.
local wf = require("wayfare")

local function snow()
  wf.state.snow = (wf.state.snow or 0) + 5
  return ("snow: %d cm"):format(wf.state.snow)
end

return {
  movement = {
    infantry = { cost = { water = 1 } },
    cavalry = { cost = { plain = 2 }, zoc = wf.remove },
  },
  vision = { infantry = { opaque = { "hills" } } },
  points = { cavalry = 4 },
  on_turn = wf.append(snow),
}
