-- The ways in which a world can come to the same content. None may change an answer. Each gets a
-- world of holes, random numbers, and `ask`, which puts other queries to the world.
local histories = {}

local function prepare(world)
  for _, mover in ipairs(world.movers) do
    mover:prepare()
  end
end

-- Every query has a mover or a vision of its own.
function histories.cold(world)
  world:fill()
end

function histories.queried(world, _, ask)
  world:fill()
  world:compile()
  ask()
end

function histories.prepared(world)
  world:fill()
  world:compile()
  prepare(world)
end

-- The rules come before any terrain, and terrains get other numbers, some left by passing ones.
function histories.reordered(world, random)
  world:compile()
  for _, terrain in ipairs { "wall", "lava", "hill", "ice", "water", "forest", "road" } do
    world.map:set_terrain(world:cell(random), terrain)
  end
  world:fill(true)
end

-- Movers prepare halfway through the edits, so what they keep is wrong unless it is mended.
function histories.edited(world, random, ask)
  local map, places = world.map, {}
  local function edit()
    for _ = 1, math.min(150, math.floor(#world.cells / 12)) do
      local at = random:int(1, #world.cells)
      map:set_terrain(world.cells[at], random:pick { "plain", "road", "wall", false })
      places[#places + 1] = at
    end
  end
  world:fill()
  world:compile()
  edit()
  prepare(world)
  edit()
  for i = 1, #world.overlays, 3 do
    world.overlays[i](false)
  end
  map:layer("passing"):set(world.cells[1], 1)
  ask()
  map:layer("passing"):fill(0)
  for i = 1, #world.overlays, 3 do
    world.overlays[i](true)
  end
  for _, at in ipairs(places) do
    map:set_terrain(world.cells[at], world.terrains[at])
  end
end

return histories
