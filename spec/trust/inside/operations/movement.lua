-- The operations of movers, with their paths, reaches and fields.
local catalog = require("spec.trust.inside.operations.catalog")
local wf = require("wayfare")

local call = catalog.call
local SQUARES, HEXES, BOTH = catalog.SQUARES, catalog.HEXES, catalog.BOTH

-- Every option that tells what is around a unit, and then those in `more`.
local function around(world, more)
  local options = {
    enemies = { world:cell(3, 1) },
    allies = { [world:cell(1, 0)] = true },
    blocked = world:cell(5, 3),
    drain_on = world.map:find("water"),
    solid = world:cell(2, 3),
    no_zoc = world:cell(3, 2),
    extra_cost = { [world:cell(0, 1)] = 2 },
    extra_weight = 0.5,
  }
  for key, value in pairs(more or {}) do
    options[key] = value
  end
  return options
end

for _, name in ipairs({ "level", "plain", "rich", "large", "asking", "leaping", "free" }) do
  local kinds = name == "plain" and BOTH or name == "large" and { HEXES } or { SQUARES }
  local function query(subject, title, set_up)
    call(subject, ("%s of the %s mover"):format(title, name), kinds, function(world, _, from, to)
      local mover = world:get("mover", name)
      return mover[title:match("%S+")], mover, set_up(from, to, around(world), world)
    end)
  end
  call("movers", "making the mover " .. name, kinds, function(world, map)
    return function()
      return world:answers_of(map:mover(world.rules.mover[name]))
    end
  end)
  query("movers", "reach among units", function(from, _, options)
    return from, 3, options
  end)
  query("movers", "path after an edit", function(from, to, _, world)
    world.map:set_terrain(world:cell(1, 2), "mud")
    return from, to
  end)
  query("movers", "path in turns", function(from, to, options)
    options.per_turn, options.left, options.near, options.partial = 3, 2, 1, true
    return from, { to, from + to }, options
  end)
  query("fields", "field", function(_, to)
    return to
  end)
  query("fields", "flee among units", function(from, _, options)
    options.limit, options.factor = 4, 2
    return from, options
  end)
end
for name, rules in pairs({
  ["that pivots"] = { default = 1, pivot = { cost = 0.5, back = 2, in_place = false } },
  ["that only leaps"] = {
    default = 1,
    walk = false,
    leaps = { { by = wf.square(1, 0), slide = 5 } },
  },
  ["with bounds on a layer"] = {
    default = 1,
    diagonal = 1.5,
    corners = "one",
    ties = "bends",
    climb = { layer = "height", down = 1 },
    steps = { { to = { layer = "height", min = 1, max = 2 }, cost = 3 } },
  },
}) do
  call("movers", "making a mover " .. name, { SQUARES }, function(world, map)
    return function()
      return world:answers_of(map:mover(rules), rules.pivot)
    end
  end)
end
for _, ties in ipairs({ "straight", "bends" }) do
  call("movers", "ties by " .. ties, { SQUARES }, function(world, _, from, to)
    local mover = world:get("mover", "plain")
    return function()
      local path = mover:path(from, to, { ties = ties, per_turn = 3 })
      return path, mover:reach(from, 20, { ties = ties }):path(to)
    end
  end)
end
call("movers", "routes", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  local route, options = mover:path(from, to):cells(), around(world)
  local following = around(world, { per_turn = 3, ties = "order" })
  return function()
    return mover:follow(route, 2, following),
      mover:smooth(route),
      mover:smooth(route, options),
      mover:explain({ route[1], route[2] }, options)
  end
end)
call("movers", "pivoting", BOTH, function(world, map, from, to)
  local mover, facing = world:get("mover", "pivoting"), wf[map.grid](0, 1)
  local route = mover:path(from, to, { facing = facing }):cells()
  local options, turning = { facing = facing }, { facing = facing, arrive = facing, per_turn = 3 }
  return function()
    return mover:path(from, to, turning),
      mover:reach(from, 3, options):path(from, -facing),
      mover:follow(route, 5, options),
      mover:follow(route, 0, options):facing(1),
      mover:connected(from, to, turning),
      map:danger({ { mover = mover, from = from, budget = 1, facing = facing } }),
      mover:explain({ route[1], route[2] }, options)
  end
end)
call("movers", "a reach over turns", BOTH, function(world, _, from)
  local mover, options = world:get("mover", "rich"), around(world)
  options.turns, options.per_turn = 3, 2
  return function()
    local reach = mover:reach(from, 2, options)
    return reach, reach:path(reach:cells()[#reach])
  end
end)
call("movers", "reading a reach", { SQUARES }, function(world, _, from)
  local reach = world:get("mover", "rich"):reach(from, 2)
  return function()
    local reads = { reach:cost(from), reach:left(from), reach:turn(from), reach:can_stop(from) }
    return reach:stops(), reach:attack(1, 2, { metric = "chebyshev" }), reach:path(from), reads
  end
end)
call("fields", "reading sets of cells", { SQUARES }, function(world, map, from, to)
  local mover = world:get("mover", "plain")
  local field = mover:field(from, { limit = 1 })
  local danger = map:danger({ { mover = mover, from = from, budget = 0 } })
  local sets = { mover:path(from, to), mover:reach(from, 1), field, danger, map:region(from) }
  return function()
    local reads = { field:cost(from), danger:count(from) }
    for _, set in ipairs(sets) do
      local step, state = set:each()
      reads[#reads + 1] = { #set, set:has(to), set:cells(), step(state) }
    end
    return reads
  end
end)
call("fields", "a field with prizes", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "rich")
  local options = around(world, { start_cost = { [to] = -2 }, limit = 3 })
  return function()
    local field = mover:field({ from, to }, options)
    return field, field:path(world:cell(1, 0)), field:next(world:cell(1, 0), { from })
  end
end)
call("fields", "goals and territories", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local field = mover:field({ from, to }, { near = 1 })
    return field:goal(world:cell(1, 0)), field:region(to), field:path(from).goal
  end
end)
call("movers", "capped paths and connected", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local short = mover:path(from, to, { limit = 2, partial = true })
    return short, mover:connected(from, to), mover:path(from, to, { per_turn = 2, turns = 1 })
  end
end)
call("movers", "connected among units", { SQUARES }, function(world, _, from, to)
  local mover, vision = world:get("mover", "rich"), world:get("vision", "line")
  local near = around(world, { limit = 9, near = 2, vision = vision })
  return function()
    return mover:connected(from, to, near),
      mover:connected(from, to, { per_turn = 3, left = 1, turns = 4 })
  end
end)
call("fields", "danger", BOTH, function(world, map, from, to)
  local mover = world:get("mover", "plain")
  local units = {
    { mover = mover, from = to, budget = 1, metric = "euclidean" },
    { mover = mover, from = from, budget = 1 },
  }
  local options = around(world)
  return function()
    local danger = map:danger(units, options)
    return danger:region(), danger:attackers(to), mover:path(from, to, { extra_cost = danger })
  end
end)

-- These maps are large enough for jump points, landmarks and several pages of labels.
local WIDE = { { "square", nil, 12 }, { "hex", "x", 12 } }
for _, name in ipairs({ "level", "plain" }) do
  call("routes", "prepare of the mover " .. name, WIDE, function(world)
    local mover = world:get("mover", name)
    return mover.prepare, mover
  end)
  call("routes", "long cold paths of the mover " .. name, { WIDE[1] }, function(world, _, from, to)
    local mover = world:get("mover", name)
    return function()
      return mover:path(from, to), mover:path(to, from), mover:path(from, world:cell(2, 43))
    end
  end)
  call("routes", "a long warm path of the mover " .. name, WIDE, function(world, map, from, to)
    local mover = world:get("mover", name)
    mover:prepare()
    map:set_terrain(world:cell(7, 5), "plain")
    map:set_terrain(world:cell(30, 20), "wall")
    return mover.path, mover, from, to
  end)
end
call("routes", "prepare of a mover that leaps", { WIDE[1] }, function(world)
  local mover = world:get("mover", "leaping")
  return mover.prepare, mover
end)
for _, name in ipairs({ "plain", "rich" }) do
  call("routes", "a sliced search of the mover " .. name, { WIDE[1] }, function(world, _, from, to)
    local search =
      world:get("mover", name):search(from, to, name == "rich" and around(world) or nil)
    return function()
      local path, why
      repeat
        path, why = search:advance(500)
      until why ~= "pending"
      return path, why
    end
  end)
end
call("routes", "connected, until it has learned the map", { WIDE[1] }, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local answers = {}
    for i = 1, 12 do
      answers[i] = mover:connected(from, to)
    end
    return answers
  end
end)
call("routes", "a wide field and reach", { WIDE[1] }, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    return mover:field(to):path(from), mover:reach(from, 99):path(to)
  end
end)
call("routes", "starting a search", { HEXES }, function(world, _, from, to)
  local mover, options = world:get("mover", "rich"), around(world)
  return function()
    return mover:search(from, to, options):advance(math.huge)
  end
end)
