-- Fire: lightning strikes the western woods. Each turn the flames leave ash, and pass to the forest
-- beside them.
local wf = require("wayfare")

local function spread(map)
  local fire = wf.state.fire or { turn = 0, origin = map:cell(1, 1) }
  wf.state.fire, fire.turn = fire, fire.turn + 1

  local burning = map:find("fire")
  local catching = fire.turn == 1 and map:region { fire.origin }
    or burning:spread(1, 1) * map:find("forest")
  for cell in burning:each() do
    map:set_terrain(cell, "ash")
  end
  for cell in catching:each() do
    map:set_terrain(cell, "fire")
  end
  return ("fire, day %d: %d burning"):format(fire.turn, #catching)
end

return {
  movement = { infantry = { cost = { ash = 1 } }, cavalry = { cost = { ash = 1 } } },
  on_turn = wf.append(spread),
}
