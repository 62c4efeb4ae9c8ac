-- The scenes of sight.
local sight = {}

function sight.views(world, random, digest)
  for i = 1, #world.vision_rules do
    local from, radius = world:open_cell(random), random:int(10, 40) / 3
    local cone = { facing = random:pick(world.origin:ring(5)), arc = random:int(1, 48) * 7.5 }
    cone.blocked = not world.vision_rules[i].model and world:some_cells(random, 6) or nil
    digest:add(world:vision(i):view(from, radius):cells())
    digest:add(world:vision(i):view(world:open_cell(random), 30, cone):cells())
    for _ = 1, 10 do
      digest:add(world:vision(i):sees(from, world:cell(random)))
    end
  end
end

local COMBAT = {
  opaque = "wall",
  edges = { "river", "bridge" },
  corners = "never",
  hinder = { forest = 0.7, hill = 1 / 3 },
  hinder_limit = 1.4,
  height = { layer = "height", above = { forest = 0.7 }, ray = true, eye = 1.3, target = 0.9 },
}

function sight.combat(world, random, digest)
  local eye, light = world.map:vision(COMBAT), world.map:scratch_layer()
  for _ = 1, 4 do
    local from = world:open_cell(random)
    eye:light(light, from, random:int(5, 20) / 3, random:int(1, 9) / 7)
    digest:add(eye:view(from):cells(), eye:view(world:cell(random), 9, { light = light }):cells())
    for _, to in ipairs(world:some_cells(random, 8)) do
      digest:add(eye:trace(from, to), light:get(to))
    end
  end
end

function sight.ranges(world, random, digest)
  for i = 1, 4 do
    local mover, from, goals = world:mover(i), world:open_cell(random), world:some_cells(random, 2)
    local reach, options = mover:reach(from, 3), { vision = world:vision(i) }
    digest:add(reach:attack(2, 4, options):cells(), reach:attack_from(goals, 1, 6, options):cells())
    options.near = random:int(1, 4)
    digest:path(mover:path(from, goals, options))
    digest:add(mover:field(goals, options):cost(from))
  end
end

function sight.fog(world, random, digest)
  local fog = world.map:fog()
  for _, id in ipairs { 2, "scout", 0.1, "Tower", 2, 1e15 + 0.5, "scout" } do
    local view = world:vision(1):view(world:open_cell(random), 3)
    local revealed, concealed, discovered = fog:update(id, view)
    digest:add(revealed:cells(), concealed:cells(), discovered:cells())
  end
  digest:add(fog:remove(0.1):cells(), fog:explore(world:some_cells(random, 9)):cells(), fog:dump())
  local restored = world.map:fog(fog:dump())
  for _, cell in ipairs(world:some_cells(random, 30)) do
    digest:add(restored:state(cell))
  end
end

return sight
