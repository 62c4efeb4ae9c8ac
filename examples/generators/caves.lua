-- Caves, by a cellular automaton. Try: wayfare show examples/generators/caves.lua --seed 1
local wf = require("wayfare")

---@param seed integer
---@param width? integer
---@param height? integer
---@return wayfare.Map
local function generate(seed, width, height)
  width, height = width or 48, height or 32
  local map = wf.map { grid = "square", width = width, height = height, fill = "wall" }
  local inside = map:rectangle(1, 1, width - 2, height - 2)
  local layer = map:scratch_layer()

  -- At this scale each cell has a random number of its own, so 55% of them start as floor.
  layer:noise { seed = seed, scale = 1, octaves = 1 }
  local floor = layer:find(0.45) * inside

  -- A cell becomes floor if most of the 3 x 3 cells around it are.
  for _ = 1, 4 do
    layer:count_neighbors(floor, 8)
    layer:add(floor)
    floor = layer:find(5) * inside
  end

  map:fill(floor:components()[1] or {}, "floor")
  return map
end

return { generate = generate }
