-- The operations of live fields and crowds.
local catalog = require("spec.trust.inside.operations.catalog")

local call, define = catalog.call, catalog.define
local SQUARES, HEXES = catalog.SQUARES, catalog.HEXES

for _, name in ipairs({ "rich", "asking", "leaping", "free" }) do
  local function live_field(world)
    local vision, heights = world:get("vision", "line"), world.map:layer("height")
    local options = { live = true, near = 1, vision = vision, extra_cost = heights }
    return world:get("mover", name):field(world.to, options)
  end
  call("live", "making a live field of the mover " .. name, { HEXES }, function(world)
    world:get("mover", name)
    world:get("vision", "line")
    return live_field, world
  end)
  define("live", "a stale live field, " .. name, { SQUARES }, function(world, map, from)
    local flow = live_field(world)
    map:set_terrain(world:cell(1, 2), "mud")
    map:layer("height"):set(world:cell(2, 2), 1)
    return function()
      local dxs = flow:steer({ 0.25, 1 }, { 0, 2 })
      dxs.goal, dxs.territory = flow:goal(from), flow:region(world.to)
      return dxs, flow:path(from), flow:next(from, { from }), map:region(flow), flow:cells()
    end,
      flow
  end)
end
for _, name in ipairs({ "rich", "asking" }) do
  local function new_crowd(world)
    local crowd, camp = world:get("mover", name):crowd(), { world.to, world:cell(4, 3) }
    crowd:set(1, world.from, camp)
    crowd:set(2, world:cell(1, 0), camp)
    crowd:set(3, world:cell(2, 0))
    return crowd
  end
  call("crowds", "making a crowd of the mover " .. name, { HEXES }, function(world)
    world:get("mover", name)
    return new_crowd, world
  end)
  define("crowds", "changing a unit of the mover " .. name, { SQUARES }, function(world, _, from)
    local crowd = new_crowd(world)
    return function()
      return crowd:set(name == "rich" and 2 or 4, world:cell(0, 2), from)
    end,
      crowd
  end)
  define("crowds", "removing a unit of the mover " .. name, { SQUARES }, function(world)
    local crowd = new_crowd(world)
    return function()
      return crowd:at(2), #crowd, crowd:remove(1)
    end, crowd
  end)
  for ticks = 0, 1 do
    local title = ("tick %d of the mover %s"):format(ticks + 1, name)
    define("crowds", title, { ticks == 0 and SQUARES or HEXES }, function(world, map)
      local crowd = new_crowd(world)
      for _ = 1, ticks do
        crowd:step()
      end
      map:set_terrain(world:cell(3, 1), "mud")
      return function()
        return crowd:step()
      end, crowd
    end)
  end
end
