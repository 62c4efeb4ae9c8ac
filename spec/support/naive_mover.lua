-- Reaches, turns, routes and fields found the slow, obvious way, over the steps of naive_steps.
local Naive = require("spec.support.naive_steps")

local ONE = Naive.ONE

function Naive:rounded(total)
  return self.rules.diagonal == "alternating" and math.floor(total / ONE) * ONE or math.floor(total)
end

-- Whether a turn with these points, of which `spent` are gone, buys a step.
function Naive:affords(points, full, spent, cost)
  local shortfall = self.rules.shortfall
  if cost == 0 then
    return self:rounded(spent) < points
  end
  return self:rounded(spent + cost) <= points
    or (shortfall == "any_left" and self:rounded(spent) < points)
    or (shortfall == "first_step" and spent < 1 and full)
end

function Naive:left(points, spent, ended)
  return ended and 0 or math.max(points - self:rounded(spent), 0)
end

-- Calls `visit(cell, spent, ended)` for each state that one move can get to from `starts`.
-- It returns false to go no farther from there.
function Naive:each_state(starts, points, per_turn, visit)
  local full, seen, waiting = points > 0 and points >= per_turn, {}, {}
  local function add(cell, spent, ended)
    local key = ended and -1 - math.floor(spent) or math.floor(spent)
    seen[cell] = seen[cell] or {}
    if spent < (seen[cell][key] or math.huge) then
      seen[cell][key] = spent
      local goes_on = visit(cell, spent, ended) ~= false and not ended
      waiting[#waiting + 1] = goes_on and { cell, spent } or nil
    end
  end
  for _, start in ipairs(starts) do
    add(start, 0, false)
  end
  for _, state in ipairs(waiting) do -- which grows meanwhile
    for _, step in ipairs(self:steps(state[1])) do
      if self:affords(points, full, state[2], step.cost) then
        add(step.to, state[2] + Naive.weight(step), step.ends)
      end
    end
  end
end

-- Whether one entry of a reach beats another: by an earlier turn, more points left, then less cost.
function Naive.is_better(new, old)
  if not new or not old then
    return new ~= nil
  elseif new.turn ~= old.turn then
    return new.turn < old.turn
  end
  return new.left > old.left or (new.left == old.left and new.exact < old.exact)
end

-- By node: the least that one move from any key of `starts` spends to get there and go on.
function Naive:least_spent(starts, points, per_turn)
  local least, list = {}, {}
  for start in pairs(starts) do
    list[#list + 1] = start
  end
  self:each_state(list, points, per_turn, function(node, spent, ended)
    least[node] = not ended and math.min(least[node] or spent, spent) or least[node]
  end)
  return least
end

-- By node: { turn, left, cost, exact } of the best route within some turns. A later turn starts
-- after the best route to a stop, and enters each node as early as it can. `exact` is the cost with
-- its last turn not rounded.
function Naive:reach(from, budget, per_turn, turns)
  local best, starts = {}, { [from] = 0 }
  for turn = 1, turns or 1 do
    local points = turn == 1 and budget or per_turn
    local least = turn > 1 and self:least_spent(starts, points, per_turn)
    for start, paid in pairs(starts) do
      self:each_state({ start }, points, per_turn, function(node, spent, ended)
        if least and not ended and spent > least[node] then
          return false
        end
        local entry = { turn = turn, left = self:left(points, spent, ended) }
        entry.cost, entry.exact = math.floor(paid) + self:rounded(spent), paid + spent
        best[node] = Naive.is_better(entry, best[node]) and entry or best[node]
      end)
    end
    starts = {}
    for node, entry in pairs(best) do
      starts[node] = entry.turn == turn and self:can_stop(node) and entry.cost + entry.exact % 1
        or nil
    end
  end
  return best
end

-- By cell where the unit may stop: { turn, left } of the fewest turns, then the most points left.
function Naive:turns(from, left, per_turn)
  local best, starts, turn = {}, { from }, 1
  while #starts > 0 do
    local points, fresh = turn == 1 and left or per_turn, {}
    self:each_state(starts, points, per_turn, function(cell, spent, ended)
      if self:can_stop(cell) then
        if not best[cell] then
          best[cell], fresh[#fresh + 1] = { turn = turn, left = 0 }, cell
        end
        if best[cell].turn == turn then
          best[cell].left = math.max(best[cell].left, self:left(points, spent, ended))
        end
      end
    end)
    starts, turn = fresh, turn + 1
  end
  return best
end

-- By cell: the score of the cheapest route from `from`, by Dijkstra's method with no queue.
function Naive:costs(from)
  local costs, open = {}, { [from] = 0 }
  while next(open) do
    local nearest
    for cell, cost in pairs(open) do
      nearest = (not nearest or cost < open[nearest]) and cell or nearest
    end
    costs[nearest], open[nearest] = open[nearest], nil
    for _, step in ipairs(self:steps(nearest)) do
      if not costs[step.to] then
        open[step.to] = math.min(open[step.to] or math.huge, costs[nearest] + Naive.weight(step))
      end
    end
  end
  return costs
end

-- Calls `visit(other, by)` for each way in which a cell may be joined to another, in the order of
-- ties. For an ordinary step `by` leads to the other cell; with `arriving`, from it.
function Naive:each_way(cell, arriving, visit)
  local order = self.origin:neighbors()
  for i = 1, self.factor and 4 or 0 do
    table.insert(order, self.factor > 1 and i or 4 + i, self.vectors[2 * i])
  end
  for _, vector in ipairs(order) do
    visit(self.wrap[cell + vector], arriving and -vector or vector)
  end
  for _, by in ipairs { "leap", "link" } do
    for _, other in ipairs(self.rules[by .. "s"] and self.cells or {}) do
      visit(other, by)
    end
  end
end

-- The last steps of the cheapest routes to a cell, in the order of ties: { from, by }.
function Naive:arrivals(costs, to)
  local found = {}
  self:each_way(to, true, function(from, by)
    for _, step in ipairs(costs[from] and self:steps(from) or {}) do
      if step.to == to and step.by == by and costs[from] + Naive.weight(step) == costs[to] then
        found[#found + 1] = { from = from, by = by }
      end
    end
  end)
  return found
end

-- The cell to which a field with these costs leads next, or nil.
function Naive:next(costs, from)
  local found
  self:each_way(from, false, function(to, by)
    for _, step in ipairs(costs[from] and costs[to] and self:steps(from) or {}) do
      local best = step.to == to and step.by == by and costs[to] + Naive.weight(step) == costs[from]
      found = found or best and to or nil
    end
  end)
  return found
end

-- The cheapest route that the order of ties picks, as a list of cells; with `fewest_bends`, of
-- those that have them.
function Naive:route(from, to, fewest_bends)
  local costs, route, known = self:costs(from), { to }, {}
  local function best(cell, onward)
    if not known[cell] then
      known[cell] = self:arrivals(costs, cell)
      for _, arrival in ipairs(fewest_bends and known[cell] or {}) do
        arrival.bends = select(2, best(arrival.from, arrival.by))
      end
    end
    local first, fewest = nil, 0
    for _, arrival in ipairs(known[cell]) do
      local bends = fewest_bends and arrival.bends + (arrival.by == onward and 0 or 1) or 0
      if not first or bends < fewest then
        first, fewest = arrival, bends
      end
    end
    return first, fewest
  end
  local arrival = best(to)
  while arrival do
    table.insert(route, 1, arrival.from)
    arrival = best(arrival.from, arrival.by)
  end
  return route
end

function Naive:can_stand(cell)
  for _, vector in ipairs(self.walks) do
    if self.terrain[cell - vector] and self:ground_step(cell - vector, vector) then
      return true
    end
  end
  return self:fits(cell)
end

-- By cell: the score to the best of `goals`, a table of start costs by cell. Only the cells
-- of `within` count, if it is given.
function Naive:field(goals, within)
  local costs, cells = {}, {}
  for _, cell in ipairs(self.cells) do
    if (not within or within[cell]) and self:can_stand(cell) then
      cells[#cells + 1], costs[cell] = cell, goals[cell]
    end
  end
  repeat
    local changed = false
    for _, cell in ipairs(cells) do
      for _, step in ipairs(self:steps(cell)) do
        local cost = costs[step.to] and costs[step.to] + Naive.weight(step)
        if cost and cost < (costs[cell] or math.huge) then
          costs[cell], changed = cost, true
        end
      end
    end
  until not changed
  return costs
end

-- In this mover's steps on open ground.
function Naive:distance(a, b)
  return self.map:distance(a, b, self.rules.diagonal and "chebyshev" or nil)
end

return Naive
