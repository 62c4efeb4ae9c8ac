-- Takes the naive mover along a given route: what it costs, and where its turns can end.
local Naive = require("spec.support.naive_mover")

local routes = {}
local units = Naive.units

function routes.cheapest_step(naive, from, to)
  local least
  for _, step in ipairs(naive:steps(from)) do
    least = step.to == to and math.min(least or math.huge, Naive.weight(step)) or least
  end
  return least or error(("no step from %s to %s"):format(tostring(from), tostring(to)))
end

function routes.walk(naive, path)
  local total = 0
  for i = 2, #path do
    total = total + routes.cheapest_step(naive, path[i - 1], path[i])
  end
  return total
end

-- A state of a unit on its way is { node, turn, spent, ended, paid }, where `paid` is the cost of
-- its earlier turns. A clock is { naive, points of the first turn, points of the others }.
local function points_of(clock, state)
  return state.turn == 1 and clock.first_points or clock.per_turn
end

-- The state after a step, or nil if the unit cannot pay.
local function take(clock, state, step)
  local points, spent = points_of(clock, state), state.spent + step.cost
  local full = points > 0 and points >= clock.per_turn
  if not state.ended and clock.naive:affords(points, full, state.spent, step.cost) then
    local turn, paid = state.turn, state.paid
    return { node = step.to, turn = turn, spent = spent, ended = step.ends, paid = paid }
  end
end

-- The given states and those that follow by turning in place and by waiting, up to a turn.
local function linger(clock, states, last_turn)
  local naive, all, seen = clock.naive, {}, {}
  local function add(state)
    local key = state
      and table.concat({ state.turn, state.spent, state.paid, state.ended and 1 or 0 }, " ")
    if state and not (seen[state.node] or {})[key] then
      seen[state.node] = seen[state.node] or {}
      seen[state.node][key], all[#all + 1] = true, state
    end
  end
  for _, state in ipairs(states) do
    add(state)
  end
  for _, state in ipairs(all) do -- which grows meanwhile
    for _, step in ipairs(naive:steps(state.node)) do
      add(step.stays and take(clock, state, step))
    end
    if state.turn < last_turn and naive:can_stop(state.node) then
      local paid = state.paid + naive:rounded(state.spent)
      add { node = state.node, turn = state.turn + 1, spent = 0, paid = paid }
    end
  end
  return all
end

-- The states in which a unit can enter a cell next, from any of the given ones.
function routes.enter(clock, states, cell, last_turn)
  local after = {}
  for _, state in ipairs(linger(clock, states, last_turn)) do
    for _, step in ipairs(clock.naive:steps(state.node)) do
      local enters = not step.stays and clock.naive:place(step.to) == cell
      after[#after + 1] = enters and take(clock, state, step) or nil
    end
  end
  return after
end

local function keep(states, test)
  local kept = {}
  for _, state in ipairs(states) do
    kept[#kept + 1] = test(state) and state or nil
  end
  return kept
end

function routes.new_clock(naive, first_points, per_turn)
  return { naive = naive, first_points = first_points, per_turn = per_turn }, {
    { node = naive.first, turn = 1, spent = 0, paid = 0 },
  }
end

-- The node on which a path enters its ith cell, or without `i` the one on which it ends.
function routes.node_of(naive, path, i)
  return naive:node(path[i or #path], naive.pivot and path:facing(i))
end

-- Checks that some choice of steps gives each facing, turn and points left that the path shows, and
-- its cost. There is a choice where a link runs beside a step, and of when and how to turn.
function routes.replay(naive, path, first_points, per_turn)
  local clock, states = routes.new_clock(naive, first_points, per_turn)
  for i, cell, turn, left in path:each() do
    states = keep(i > 1 and routes.enter(clock, states, cell, turn) or states, function(state)
      return state.node == routes.node_of(naive, path, i)
    end)
    local turns_at_end = naive.pivot and i == #path
    states = keep(turns_at_end and linger(clock, states, turn) or states, function(state)
      local points = naive:left(points_of(clock, state), state.spent, state.ended)
      return state.turn == turn and points == units(left)
    end)
  end
  for _, state in ipairs(states) do
    local total = state.paid + naive:rounded(state.spent)
    if total == units(path.cost) and state.node == routes.node_of(naive, path) then
      assert(state.turn == path.turns, "the path ends in another turn than it says")
      return
    end
  end
  error("the path cannot be walked as it says")
end

-- The vectors of a unit's steps and leaps.
function routes.vectors_of(naive)
  local vectors = {}
  for i, vector in ipairs(naive.walks) do
    vectors[i] = vector
  end
  for _, leap in ipairs(naive.leaps) do
    vectors[#vectors + 1] = leap.by * leap.times
  end
  return vectors
end

-- The step that a unit would choose between two cells, or nil and why it has none.
function routes.drawn_step(naive, from, to, affords)
  local best, why = nil, "not adjacent"
  for _, vector in ipairs(from ~= to and routes.vectors_of(naive) or {}) do
    why = (naive.map:wrap(from + vector) or from + vector) == to and "blocked" or why
  end
  for _, link in ipairs(naive.links) do
    local listed = table.concat(naive.rules.links or {}):find(link.name)
    why = listed and link.from == from and link.to == to and "blocked" or why
  end
  for _, step in ipairs(naive:steps(from)) do
    why = step.to == to and "budget" or why
    if step.to == to and affords(step.cost) then
      local better = not best or (best.ends and not step.ends)
      best = (better or (best.ends == step.ends and step.cost < best.cost)) and step or best
    end
  end
  return best, why
end

function routes.least_spent(states)
  local least = math.huge
  for _, state in ipairs(states) do
    least = math.min(least, state.spent)
  end
  return least
end

-- The cost of the cheapest turning along a route, in which no step ends the move.
function routes.cheapest_turning(naive, route)
  local costs = { [naive.first] = 0 }
  local function relax(into, test)
    for _, node in ipairs(naive:nodes(naive:place((next(costs))))) do
      for _, step in ipairs(costs[node] and naive:steps(node) or {}) do
        if test(step) then
          into[step.to] = math.min(into[step.to] or math.huge, costs[node] + step.cost)
        end
      end
    end
    return into
  end
  for i = 2, #route do
    for _ = 1, 4 do
      relax(costs, function(step)
        return step.stays
      end)
    end
    costs = relax({}, function(step)
      return not step.stays and step.to.cell == route[i]
    end)
  end
  local least = math.huge
  for _, cost in pairs(costs) do
    least = math.min(least, cost)
  end
  return least
end

return routes
