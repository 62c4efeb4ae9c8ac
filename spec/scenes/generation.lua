-- The scenes of random numbers and noise.
local wf = require("wayfare")

local generation = {}

local SEEDS = { 0, -1, 2 ^ 53 - 1 }

function generation.random(world, random, digest)
  local cells = world.map:find()
  for _, seed in ipairs { random:int(1, 1000000), random:pick(SEEDS) } do
    local rng = wf.random(seed)
    for _ = 1, 20 do
      digest:add(rng:float(), rng:int(1, 6), rng:int(-2 ^ 52, 2 ^ 52 + 12345))
      digest:add(rng:pick(cells), rng:pick(SEEDS))
    end
    digest:add(rng:shuffle { 1, 2, 3, 4, 5, 6, 7, 8, 9 }, rng:dump(), wf.random(rng:dump()):float())
  end
end

function generation.noise(world, random, digest)
  local layer = world.map:scratch_layer()
  for _, options in ipairs {
    {},
    { seed = random:int(1, 1000000), scale = 1, octaves = 1 },
    { seed = random:pick(SEEDS), scale = 5.3, octaves = 5 },
  } do
    layer:noise(options)
    digest:add(layer:values())
  end
  layer:diffuse(0.3)
  digest:add(layer:values())
end

return generation
