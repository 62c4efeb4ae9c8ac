-- The scenes of movement. Each puts queries to a world, and adds the answers to a digest.
local movement = {}

local function around(world, random)
  local options = {}
  if random:chance(0.7) then
    options.enemies, options.allies = world:some_cells(random, 4), world:some_cells(random, 9)
    options.blocked, options.drain_on = world:some_cells(random, 2), world:some_cells(random, 5)
  end
  if random:chance(0.2) then
    options.extra_cost, options.extra_weight = world.map:layer("height"), 0.3
  end
  return options
end

local function for_each_mover(scene)
  return function(world, random, digest)
    for i = 1, #world.mover_rules do
      scene(world, random, digest, function()
        return world:mover(i)
      end)
    end
  end
end

movement.paths = for_each_mover(function(world, random, digest, mover)
  local from, to = world:open_cell(random), world:open_cell(random)
  digest:path(mover():path(from, to))
  digest:path(mover():path(to, from, around(world, random)))
  digest:path(mover():path(from, world:some_cells(random, 4), around(world, random)))
  local options = around(world, random)
  options.near, options.partial = random:int(0, 2), true
  digest:path(mover():path(world:cell(random), world:cell(random), options))
  local search = mover():search(to, world:open_cell(random), options)
  local path, why
  repeat
    path, why = search:advance(40)
  until why ~= "pending"
  digest:path(path, why)
end)

movement.turns = for_each_mover(function(world, random, digest, mover)
  for _ = 1, 2 do
    local options = around(world, random)
    options.per_turn, options.left = random:int(8, 20) / 3, random:int(0, 8) / 3
    options.partial = random:chance(0.5)
    digest:path(mover():path(world:open_cell(random), world:open_cell(random), options))
  end
end)

movement.routes = for_each_mover(function(world, random, digest, mover)
  local from, to, options = world:open_cell(random), world:cell(random), around(world, random)
  local path = mover():path(from, to, { partial = true })
  digest:path(mover():follow(path, 6.5, options))
  digest:path(mover():follow(from:walk(to), 9, options))
  digest:add(mover():smooth(path))
  digest:add(mover():explain(from:line(from + world.origin:neighbor(2) * 4), options))
end)

movement.long_paths = for_each_mover(function(world, random, digest, mover)
  for trip = 1, 6 do
    local options = trip > 4 and { blocked = world:some_cells(random, 60) } or nil
    digest:path(mover():path(world:open_cell(random), world:open_cell(random), options))
  end
end)

movement.reaches = for_each_mover(function(world, random, digest, mover)
  local reach = mover():reach(world:open_cell(random), random:int(4, 14) / 3, around(world, random))
  for cell, cost in reach:each() do
    local path = reach:path(cell)
    digest:add(cell, cost, reach:left(cell), reach:can_stop(cell), path[#path - 1])
  end
  digest:add(reach:attack(1, 2):cells())
end)

local function add_field(digest, field, cells, occupied)
  digest:add(#field)
  for _, cell in ipairs(cells) do
    digest:add(field:cost(cell), field:next(cell), field:next(cell, occupied))
  end
  digest:path(field:path(cells[1]))
end

movement.fields = for_each_mover(function(world, random, digest, mover)
  local goals, options = world:some_cells(random, 3), around(world, random)
  local cells, occupied = world:some_cells(random, 25), world.map:find("road")
  options.limit = random:chance(0.4) and 7.5 or nil
  add_field(digest, mover():flee(goals, options), cells, occupied)
  options.start_cost = random:chance(0.5) and { [goals[1]] = 1.1 } or nil
  add_field(digest, mover():field(goals, options), cells, occupied)
end)

movement.wide_fields = for_each_mover(function(world, random, digest, mover)
  local goals = { world:open_cell(random), world:open_cell(random) }
  add_field(digest, mover():field(goals), world:some_cells(random, 100), world.map:find("road"))
end)

function movement.danger(world, random, digest)
  local units = {}
  for i = 1, #world.mover_rules do
    local range = random:pick { 1, 2, { 2, 3 } }
    units[i] = { mover = world:mover(i), from = world:open_cell(random), budget = 3, range = range }
  end
  local danger = world.map:danger(units, around(world, random))
  for cell, count in danger:each() do
    digest:add(cell, count, danger:attackers(cell))
  end
end

function movement.later_rules(world, random, digest)
  for i = 1, #world.later_rules do
    local from, to, options =
      world:open_cell(random), world:open_cell(random), around(world, random)
    options.solid, options.no_zoc = world:some_cells(random, 6), world:some_cells(random, 40)
    local reach = world:later_mover(i):reach(from, 4, options)
    for cell, cost in reach:each() do
      digest:add(cell, cost, reach:left(cell), reach:can_stop(cell))
    end
    add_field(digest, world:later_mover(i):field(to, options), world:some_cells(random, 25), {})
    digest:add(world:later_mover(i):explain(from:walk(to), options))
    options.partial = true
    digest:path(world:later_mover(i):path(from, to, options))
    options.per_turn = 3
    digest:path(world:later_mover(i):path(from, to, options))
  end
end

-- Every query of the movers that are named after a rule.
local function all_queries(name)
  return function(world, random, digest)
    for _, rules in ipairs(world.named_rules[name]) do
      local from, to = world:open_cell(random), world:open_cell(random)
      local options = around(world, random)
      digest:each(world:mover_for(rules):reach(from, 3, options))
      add_field(digest, world:mover_for(rules):field(to, options), world:some_cells(random, 25), {})
      local route = world:mover_for(rules):path(from, to, { partial = true })
      digest:path(route)
      digest:path(world:mover_for(rules):follow(route, 5, options))
      digest:add(world:mover_for(rules):explain(route, options))
      options.partial, options.per_turn = true, 3
      digest:path(world:mover_for(rules):path(from, to, options))
    end
  end
end

movement.leaps = all_queries("leaps")
movement.free_steps = all_queries("free")

local function add_facings(digest, path)
  digest:path(path)
  for i = 1, path and #path or 0 do
    digest:add(path:facing(i))
  end
  digest:add(path and path:facing())
end

function movement.pivot(world, random, digest)
  for _, rules in ipairs(world.named_rules.pivot) do
    local from, to = world:open_cell(random), world:open_cell(random)
    local options, arrive = around(world, random), world.origin:neighbor(random:int(1, 4))
    options.facing = world.origin:neighbor(random:int(1, 4))
    local reach = world:mover_for(rules):reach(from, 5, options)
    for cell, cost in reach:each() do
      digest:add(cell, cost, reach:left(cell, arrive), reach:path(cell):facing())
    end
    local route = world:mover_for(rules):path(from, to, { facing = options.facing, partial = true })
    add_facings(digest, route)
    add_facings(digest, (world:mover_for(rules):follow(route, 6, options)))
    digest:add(world:mover_for(rules):explain(route, options))
    options.partial, options.per_turn, options.arrive = true, 4, arrive
    add_facings(digest, (world:mover_for(rules):path(from, to, options)))
  end
end

movement.reach_turns = for_each_mover(function(world, random, digest, mover)
  local options = around(world, random)
  options.turns, options.per_turn = random:int(2, 3), random:int(4, 9) / 3
  local reach = mover():reach(world:open_cell(random), random:int(0, 6) / 3, options)
  for cell, cost in reach:each() do
    digest:add(cell, cost, reach:turn(cell), reach:left(cell))
  end
  digest:path(reach:path(random:pick(reach:cells())))
end)

movement.ties = for_each_mover(function(world, random, digest, mover)
  local from, options = world:open_cell(random), around(world, random)
  options.ties = random:pick { "straight", "straight", "bends" }
  local reach = mover():reach(from, 6, options)
  digest:path(reach:path(random:pick(reach:cells())))
  options.per_turn = random:chance(0.3) and 4 or nil
  digest:path(mover():path(from, world:open_cell(random), options))
end)

movement.caps = for_each_mover(function(world, random, digest, mover)
  local from, to, options = world:open_cell(random), world:open_cell(random), around(world, random)
  digest:add(mover():connected(from, to), mover():connected(to, from, options))
  options.partial, options.limit = random:chance(0.5), random:int(4, 40) / 3
  digest:path(mover():path(from, to, options))
  options.limit, options.per_turn, options.turns = nil, 3, random:int(1, 4)
  digest:path(mover():path(from, to, options))
end)

movement.territories = for_each_mover(function(world, random, digest, mover)
  local goals, near = world:some_cells(random, 4), random:int(0, 2)
  local path = mover():path(world:open_cell(random), goals, { near = near })
  local field = mover():field(goals, { near = near, start_cost = { [goals[1]] = 1.1 }, limit = 6 })
  digest:add(path and path.goal, field:goal(world:open_cell(random)))
  digest:add(field:region(random:pick(goals)):cells())
end)

return movement
