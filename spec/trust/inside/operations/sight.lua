-- The operations of visions and fog.
local catalog = require("spec.trust.inside.operations.catalog")

local call = catalog.call
local SQUARES, HEXES, BOTH = catalog.SQUARES, catalog.HEXES, catalog.BOTH

for _, name in ipairs({ "line", "walled", "high", "combat", "radius", "flood" }) do
  call("sight", "making the vision " .. name, { SQUARES }, function(world, map)
    return function()
      return world:answers_of(map:vision(world.rules.vision[name]))
    end
  end)
  call("sight", "a cone of the vision " .. name, BOTH, function(world, map, from, to)
    local vision, options = world:get("vision", name), { facing = to - from, arc = 200 }
    options.blocked = name == "line" and { world:cell(2, 2) } or nil
    map:set_terrain(world:cell(1, 2), "mud")
    return function()
      return vision:view(from, nil, options), vision:sees(from, to, 9, options)
    end
  end)
end
for name, rules in pairs({
  ["over hills"] = { metric = "manhattan", height = { ground = { forest = 1 } } },
  ["that floods diagonals"] = { model = "flood", default = 1, diagonal = 1.5, fringe = false },
}) do
  call("sight", "making a vision " .. name, { SQUARES }, function(world, map)
    return function()
      return world:answers_of(map:vision(rules))
    end
  end)
end
call("sight", "a trace in the dark", BOTH, function(world, map, from, to)
  local vision = world:get("vision", "combat")
  return vision.trace, vision, from, to, 9, { light = map:layer("height"), metric = "euclidean" }
end)
call("sight", "ranges that need sight", BOTH, function(world, map, from, to)
  local mover, vision = world:get("mover", "plain"), world:get("vision", "combat")
  local reach, options = mover:reach(from, 1), { vision = vision }
  local unit = { mover = mover, from = to, budget = 1, range = 2, vision = vision }
  return function()
    return reach:attack(2, 3, options), reach:attack_from(to, 1, 9, options), map:danger({ unit })
  end
end)
call("sight", "goals that must be seen", BOTH, function(world, _, from, to)
  local mover, vision = world:get("mover", "plain"), world:get("vision", "combat")
  return function()
    return mover:path(from, to, { near = 2, vision = vision }),
      mover:search(from, to, { near = 2, vision = vision, partial = true }):advance(99),
      mover:field(to, { near = 2, vision = vision, start_cost = { [to] = 1 } })
  end
end)
call("sight", "a view of hexes past units", { { "hex" } }, function(world, _, from, to)
  local vision = world:get("vision", "line")
  return vision.view, vision, from, 9, { blocked = to }
end)
call("maps", "a lamp", BOTH, function(world, map, from)
  local vision = map:vision(world.rules.vision.line)
  return vision.light, vision, map:layer("light"), from, 3
end)
for _, change in ipairs({ { "update", "new" }, { "update", 1 }, { "remove", 1 }, { "explore" } }) do
  call("sight", "fog:" .. table.concat(change, " "), { SQUARES }, function(_, map, from, to)
    local fog = map:fog()
    fog:update(1, from:range(1))
    fog:update("two", map:find("forest"))
    return fog[change[1]], fog, change[2] or to, to:range(2)
  end)
end
call("sight", "a fog's dump", { HEXES }, function(_, map, from)
  local fog = map:fog()
  fog:update("scout", from:range(1))
  return function()
    return map:fog(fog:dump()), fog:explored(), fog:visible(), fog:state(from)
  end
end)
