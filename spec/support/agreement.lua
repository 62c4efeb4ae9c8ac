-- Checks of each query against the naive search, on a scene of spec.support.scenes.
local Naive = require("spec.support.naive_mover")
local new_scene = require("spec.support.scenes")
local routes = require("spec.support.naive_routes")

local internal = require("wayfare.core").internal
local units = Naive.units

-- luassert is too slow for a million comparisons.
local function expect(wanted, got, what, cell)
  if wanted ~= got then
    local message = "%s of %s: expected %s, got %s"
    error(message:format(what, tostring(cell), tostring(wanted), tostring(got)), 2)
  end
end

local function each_scene(first, last, options, action)
  for seed = first, last do
    local ok, message = pcall(function()
      action(new_scene(seed, options))
    end)
    assert(ok, ("seed %d: %s"):format(seed, tostring(message)))
  end
end

local function same_cells(a, b, what)
  expect(a and #a, b and #b, what)
  for i = 1, a and #a or 0 do
    expect(a[i], b[i], what, i)
  end
end

local function same_paths(scene, a, b, what)
  same_cells(a, b, what)
  for i = 1, a and scene.rules.pivot and #a + 1 or 0 do
    local position = i <= #a and i or nil
    expect(a:facing(position), b:facing(position), what .. ": the facing", position)
  end
end

-- Checks that a path enters the cells of a list of nodes with their facings, and ends on the last.
local function same_route(naive, nodes, path, what)
  local cells = {}
  for _, node in ipairs(nodes) do
    local cell, facing = naive:place(node)
    if cell ~= cells[#cells] then
      cells[#cells + 1] = cell
      expect(cell, path[#cells], what, #cells)
      expect(facing, naive.pivot and path:facing(#cells), what .. ": the facing", #cells)
    end
  end
  expect(#cells, #path, what)
  expect(nodes[#nodes], routes.node_of(naive, path), what)
end

local function check_reach(scene, turns)
  local from, options = scene:cell(), scene:around()
  local budget = scene.random:pick { 0, 1, 2, 2.5, 3, 3, 4 }
  options.per_turn = scene:maybe(0.3, scene.random:int(1, 4))
  options.ties, options.facing, options.turns = scene:ties(), scene:facing(), turns
  local naive, per_turn = scene:naive(options, { from }), units(options.per_turn or budget)
  local wanted = naive:reach(naive.first, units(budget), per_turn, turns)
  local reach = scene.mover:reach(from, budget, options)
  local stops, count = reach:stops(), 0
  local function compare(node, cell, facing)
    local best, cost, left = wanted[node], reach:cost(cell, facing), reach:left(cell, facing)
    expect(best and best.turn, reach:turn(cell, facing), "turn", cell)
    expect(best and best.left, left and units(left), "left", cell)
    expect(best and best.cost, cost and units(cost), "cost", cell)
    local path = reach:path(cell, facing)
    expect(best and node, path and routes.node_of(naive, path), "the end", cell)
    if best then
      expect(best.cost, units(path.cost), "path cost", cell)
      expect(best.turn, path.turns, "path turns", cell)
      routes.replay(naive, path, units(budget), per_turn)
    end
  end
  for _, cell in ipairs(scene.cells) do
    local best
    for _, node in ipairs(naive:nodes(cell)) do
      best = Naive.is_better(wanted[node], wanted[best]) and node or best
      if naive.pivot then
        compare(node, naive:place(node))
      end
    end
    compare(best, cell)
    expect(best ~= nil and naive:can_stop(best), reach:can_stop(cell), "can_stop", cell)
    expect(reach:can_stop(cell), stops:has(cell), "stops", cell)
    count = count + (best and 1 or 0)
  end
  expect(count, #reach, "count")
end

local function path_query(scene)
  local options = scene:around()
  options.near = scene:maybe(0.25, scene.random:int(0, 2))
  options.partial, options.ties = scene:maybe(0.3, true), scene:ties()
  options.facing = scene:facing()
  options.arrive = options.facing and scene:maybe(0.5, scene:facing())
  local goals = scene:some_cells(scene:maybe(0.25, 14) or 1)
  return scene:cell(), goals, options
end

-- The gap between a cell and the goals, counting all within `near` as 0.
local function gap_of(naive, cell, goals, options)
  local least = math.huge
  for _, goal in ipairs(goals) do
    least = math.min(least, naive:distance(cell, goal))
  end
  return math.max(least - (options.near or 0), 0)
end

-- Checks where the path ends, given a score for each node where it could, the lower the better.
local function check_end(scene, naive, from, goals, options, scores)
  local best_gap, best_score = options.partial and math.huge or 0, math.huge
  local best
  for _, cell in ipairs(scene.cells) do
    for _, node in
      ipairs(options.arrive and { naive:node(cell, options.arrive) } or naive:nodes(cell))
    do
      local score = scores[node]
      local gap = score and gap_of(naive, cell, goals, options)
      if score and (gap < best_gap or (gap == best_gap and score < best_score)) then
        best, best_gap, best_score = node, gap, score
      end
    end
  end
  local path, why = scene.mover:path(from, goals, options)
  local search, slow, slow_why = scene.mover:search(from, goals, options), nil, "pending"
  while slow_why == "pending" do
    slow, slow_why = search:advance(3)
  end
  same_paths(scene, path, slow, "the search over frames")
  expect(best_score == math.huge and "unreachable" or nil, why, "why")
  if path then
    expect(from, path[1], "start")
    local last = routes.node_of(naive, path)
    expect(best_gap, gap_of(naive, path[#path], goals, options), "gap")
    expect(best_score, scores[last], "score")
    expect(options.arrive, options.arrive and path:facing(), "the last facing")
    expect(options.per_turn and last or best, last, "the first of equal ends")
    expect(best_gap == 0, path.complete, "complete")
    local ties = options.ties
    options.ties = "order"
    local ordered = scene.mover:path(from, goals, options)
    options.ties = ties
    expect(ordered[#ordered], path[#path], "the end", ties)
    expect(ordered.cost, path.cost, "the cost", ties)
  end
  return path
end

local function check_path(scene)
  local from, goals, options = path_query(scene)
  local naive = scene:naive(options, { from })
  local costs = naive:costs(naive.first)
  for cell in pairs(costs) do
    costs[cell] = naive:can_stop(cell) and costs[cell] or nil
  end
  local path = check_end(scene, naive, from, goals, options, costs)
  if path then
    local last, ties =
      routes.node_of(naive, path), not naive.pivot and (options.ties or scene.rules.ties)
    expect(naive:rounded(costs[last]), units(path.cost), "cost")
    if ties == "straight" then
      expect(costs[last], routes.walk(naive, path), "walk")
    else
      same_route(naive, naive:route(naive.first, last, ties == "bends"), path, "the order of ties")
    end
  end
end

local function check_turns(scene, move)
  local from, goals, options = path_query(scene)
  options.per_turn = move or scene.random:pick { 1, 2, 2, 2.5, 3, 3 }
  options.left = scene:maybe(0.5, scene.random:pick { 0, 0.5, 1, 2, 4 })
  local naive = scene:naive(options, { from })
  local left, per_turn = units(options.left or options.per_turn), units(options.per_turn)
  local best, scores = naive:turns(naive.first, left, per_turn), {}
  for cell, arrival in pairs(best) do
    scores[cell] = arrival.turn * 1e9 - arrival.left
  end
  local path = check_end(scene, naive, from, goals, options, scores)
  if path then
    routes.replay(naive, path, left, per_turn)
    for i, cell, turn, points in path:each() do
      if i == #path then
        expect(
          scores[routes.node_of(naive, path)],
          turn * 1e9 - units(points),
          "turn and points left",
          cell
        )
      end
    end
  end
end

local function compare_field(scene, naive, field, costs)
  local occupied = { [scene:cell()] = true, [scene:cell()] = true, [scene:cell()] = true }
  for _, cell in ipairs(scene.cells) do
    local cost, best, free = costs[cell], math.huge, math.huge
    expect(cost and naive:rounded(cost), field:cost(cell) and units(field:cost(cell)), "cost", cell)
    for _, step in ipairs(cost and naive:steps(cell) or {}) do
      if costs[step.to] and costs[step.to] < cost then
        best = math.min(best, Naive.weight(step) + costs[step.to])
        free = occupied[step.to] and free or math.min(free, Naive.weight(step) + costs[step.to])
      end
    end
    local function total(to)
      return to and routes.cheapest_step(naive, cell, to) + costs[to] or math.huge
    end
    expect(naive:next(costs, cell), field:next(cell), "next", cell)
    if not scene.rules.footprint then
      expect(best == cost and free or math.huge, total(field:next(cell, occupied)), "free", cell)
    end
  end
  local from = scene:cell()
  local path = field:path(from)
  expect(costs[from], path and routes.walk(naive, path) + costs[path[#path]], "path", from)
end

local function check_field(scene)
  local goals, options, starts = scene:some_cells(3), scene:around(), {}
  local flees = scene.random:chance(0.25)
  options.limit = scene:maybe(0.3, scene.random:pick { 0, 2, 3.5 })
  options.start_cost = not flees and scene:maybe(0.4, {}) or nil
  for _, goal in ipairs(goals) do
    starts[goal] = 0
    if options.start_cost then
      options.start_cost[goal] = scene.random:pick { -200, -2, 0, 0.5, 3 }
      starts[goal] = units(options.start_cost[goal])
    end
  end
  local naive = scene:naive(options, goals)
  local costs = naive:field(starts)
  for cell, cost in pairs(costs) do
    costs[cell] = naive:rounded(cost) <= units(options.limit or 1e6) and cost or nil
  end
  if not flees then
    return compare_field(scene, naive, scene.mover:field(goals, options), costs)
  end
  for cell, cost in pairs(costs) do
    costs[cell] = -2 * math.floor(cost)
  end
  naive, options.factor = scene:naive(options, {}), 2
  compare_field(scene, naive, scene.mover:flee(goals, options), naive:field(costs, costs))
end

local function wander(scene, naive, from)
  local route, vectors = { from }, routes.vectors_of(naive)
  for i = 2, scene.random:int(1, 6) do
    local near = route[i - 1] + scene.random:pick(scene:maybe(0.1, naive.vectors) or vectors)
    route[i] = scene:maybe(0.1, scene:cell()) or scene.map:wrap(near) or near
  end
  return route
end

-- A route that a unit could mostly take, whatever its points.
local function drive(scene, naive)
  local route, node = { naive.start }, naive.first
  for _ = 1, scene.random:int(0, 9) do
    local step = scene.random:pick(naive:steps(node)) or { to = node, stays = true }
    node = step.to
    route[#route + 1] = not step.stays and naive:place(node) or nil
  end
  return route
end

local function check_pivoting_follow(scene)
  local from, options, budget = scene:cell(), scene:around(), scene.random:int(1, 8)
  options.facing = scene:facing()
  local naive, total = scene:naive(options, { from }), 0
  local legal = drive(scene, naive)
  for _, told in ipairs(scene.mover:explain(legal, options)) do
    total = total + units(assert(told.cost, told.text))
  end
  expect(routes.cheapest_turning(naive, legal), total, "explained cost")

  local route = scene:maybe(0.3, wander(scene, naive, from)) or legal
  local clock, states = routes.new_clock(naive, units(budget), units(budget))
  local kept, cost = 1, 0
  for i = 2, #route do
    states = routes.enter(clock, states, route[i], 1)
    if states[1] and naive:can_stop(states[1].node) then
      kept, cost = i, routes.least_spent(states)
    end
  end
  local path, why = scene.mover:follow(route, budget, options)
  expect(kept, #path, "length")
  expect(naive:rounded(cost), units(path.cost), "cost")
  expect(kept == #route, path.complete, "complete")
  expect(kept == #route, why == nil, "why")
  expect(path:facing(#path), path:facing(), "the last facing")
  routes.replay(naive, path, units(budget), units(budget))
end

local function check_follow(scene)
  if scene.rules.pivot then
    return check_pivoting_follow(scene)
  end
  local from, options, budget = scene:cell(), scene:around(), scene.random:int(1, 6)
  local naive = scene:naive(options, { from })
  local route = wander(scene, naive, from)
  local kept, spent, ended, why = 1, 0, false, nil
  for i = 2, #route do
    local step, reason = routes.drawn_step(naive, route[i - 1], route[i], function(cost)
      return naive:affords(units(budget), true, spent, cost)
    end)
    if ended or not step then
      why = ended and "stopped" or reason
      break
    end
    spent, ended = spent + step.cost, step.ends
    kept = naive:can_stop(route[i]) and i or kept
  end
  local path, got = scene.mover:follow(route, budget, options)
  expect(why or (kept < #route and "blocked" or nil), got, "why")
  expect(kept, #path, "length")
  expect(kept == #route, path.complete, "complete")
  routes.replay(naive, path, units(budget), units(budget))
  for i, told in ipairs(scene.mover:explain(route, options)) do
    local step = scene.map:wrap(route[i])
      and routes.drawn_step(naive, route[i], route[i + 1], tostring)
    expect(step and step.cost, told.cost and units(told.cost), "explained cost", i)
    expect(step and step.ends or false, told.ended_by ~= nil, "explained ending", i)
    expect(not step, told.forbidden_by ~= nil, "explained ban", i)
  end
end

-- The set of the cells that a unit of `map:danger` can hit.
local function targets(scene, unit, around)
  local naive, found = scene:naive(around, { unit.from }, unit.facing), {}
  for node in pairs(naive:reach(naive.first, units(unit.budget), units(unit.budget))) do
    for _, offset in ipairs(naive:can_stop(node) and naive.footprint or {}) do
      local covered = scene.map:wrap(naive:place(node) + offset)
      for _, target in ipairs(covered and scene.cells or {}) do
        local distance = naive:distance(covered, target)
        if distance >= unit.range[1] and distance <= unit.range[2] and naive.terrain[target] then
          found[target] = true
        end
      end
    end
  end
  return found
end

local function check_danger(scene)
  local around, group, hit = scene:around(), {}, {}
  for i, from in ipairs(scene:some_cells(3)) do
    local least = scene.random:int(0, 2)
    local range = { least, least + scene.random:int(0, 1) }
    group[i] = { mover = scene.mover, from = from, budget = i, range = range }
    group[i].facing = scene:facing()
    hit[i] = targets(scene, group[i], around)
  end
  local danger, first = scene.map:danger(group, around), group[1]
  around.facing = first.facing
  local attack = scene.mover:reach(first.from, 1, around):attack(first.range[1], first.range[2])
  local twice = danger:region(2)
  for _, cell in ipairs(scene.cells) do
    local attackers = {}
    for i in ipairs(group) do
      attackers[#attackers + 1] = hit[i][cell] and i or nil
    end
    same_cells(attackers, danger:attackers(cell), "attackers")
    expect(#attackers, danger:count(cell), "count", cell)
    expect(#attackers >= 2, twice:has(cell), "region", cell)
    expect(attackers[1] == 1, attack:has(cell), "attack", cell)
  end
end

-- Path, reach:path and search take the same routes. This changes the scene's rules.
local function check_ties(scene)
  local from, blocked = scene:cell(), { blocked = scene:some_cells(4), ties = scene:ties() }
  blocked.facing = scene:facing()
  for _, rule in ipairs(scene.rules.steps or {}) do
    rule.drain = nil -- it ends a reach, but not a path
  end
  scene.rules.no_stop = nil -- a reach also leads to where no path may end
  local mover = scene.map:mover(scene.rules)
  local reach = mover:reach(from, math.huge, blocked)
  for _, to in ipairs(scene:some_cells(12)) do
    blocked.arrive = blocked.facing and scene:maybe(0.5, scene:facing())
    local path = mover:path(from, to, blocked)
    same_paths(scene, path, reach:path(to, blocked.arrive), "reach:path")
    same_paths(scene, path, (mover:search(from, to, blocked):advance(math.huge)), "search")
  end
end

-- `connected`, and a cap at the cost or turns of the path and just below, agree with that path.
local function check_caps(scene)
  local mover, from, goals, options = scene.mover, path_query(scene)
  options.partial, options.ties, options.per_turn = nil, nil, scene:maybe(0.5, 3)
  local path = mover:path(from, goals, options)
  expect(path ~= nil, mover:connected(from, goals, options), "connected")
  if path then
    local key, less = options.per_turn and "turns" or "limit", options.per_turn and 1 or 0.001
    options[key] = options.per_turn and path.turns or path.cost
    same_paths(scene, path, mover:path(from, goals, options), "the path at its cap")
    options[key] = options[key] - less
    expect(false, options[key] > 0 and mover:connected(from, goals, options), "a lower cap")
  end
  local bare = not scene.rules.pivot and scene:cell()
  expect(bare and mover:path(from, bare) ~= nil, bare and mover:connected(from, bare), "connected")
end

-- Every query that the scene's mover answers, before and after an edit.
local function check_all(scene)
  for _ = 1, 2 do
    check_reach(scene)
    check_path(scene)
    check_turns(scene)
    check_follow(scene)
    check_caps(scene)
    if not scene.rules.pivot then
      check_field(scene)
    end
    scene:edit()
  end
  check_danger(scene)
  check_ties(scene)
end

-- Paths of a prepared mover, before and after an edit.
local function check_prepared(scene)
  scene.mover:prepare()
  for _ = 1, 2 do
    check_path(scene)
    check_turns(scene)
    check_caps(scene)
    expect(true, internal.graph_is_true(scene.mover), "the graph")
    scene:edit()
  end
end

-- Checks the prepared movers of some large scenes, and counts those that have landmarks.
local function count_with_landmarks(first, last, options)
  local count = 0
  each_scene(first, last, options, function(scene)
    check_prepared(scene)
    count = count + (internal.counters(scene.mover).landmarks > 8 and 1 or 0)
  end)
  return count
end

return {
  all = check_all,
  count_with_landmarks = count_with_landmarks,
  expect = expect,
  same_cells = same_cells,
  each_scene = each_scene,
  path_query = path_query,
  reach = check_reach,
  path = check_path,
  turns = check_turns,
  field = check_field,
  follow = check_follow,
  danger = check_danger,
  ties = check_ties,
}
