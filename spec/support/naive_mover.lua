-- The movement rules written the slow, obvious way, on nothing but the map's public methods.
-- Costs are whole numbers of units, 3603600 to a point.
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local ONE = 3603600

local Naive = { ONE = ONE }
Naive.__index = Naive

function Naive.units(points)
  return math.floor(points * ONE + 0.5)
end

-- What a step adds to the score of a route. Free steps count in the fraction, to break ties.
function Naive.weight(step)
  return step.cost > 0 and step.cost or 1 / 4096
end

local function set_of(map, cells, exempt)
  local set = {}
  for _, cell in ipairs(cells or {}) do
    local canonical = map:wrap(cell)
    if canonical and not exempt[canonical] then
      set[canonical] = true
    end
  end
  return set
end

-- A value or a list of them, as a list.
local function listed(value)
  return type(value) == "table" and value or { value or nil }
end

local function holds(values, wanted)
  for _, value in ipairs(listed(values)) do
    if value == wanted then
      return true
    end
  end
  return false
end

-- The map's answers for each cell, remembered.
local function remember(map, method)
  return setmetatable({}, {
    __index = function(known, cell)
      known[cell] = map[method](map, cell) or false
      return known[cell]
    end,
  })
end

-- A vector, and with `symmetric` each rotation and mirror image of it, once.
local function images(by, symmetric)
  local found, a, b = { by }, by:unpack()
  local new, shear = wf[by.grid], by.grid == "hex" and 1 or 0
  for _ = 1, symmetric and 6 or 0 do
    a, b = -b, a + shear * b
    for _, image in ipairs { new(a, b), new(b, a) } do
      found[#found + 1] = not holds(found, image) and image or nil
    end
  end
  return found
end

-- Each way to leap: { rule, by, times }.
local function list_leaps(rules)
  local leaps = {}
  for _, rule in ipairs(rules.leaps or {}) do
    for _, by in ipairs(images(rule.by, rule.symmetric)) do
      for times = 1, rule.slide or 1 do
        leaps[#leaps + 1] = { rule = rule, by = by, times = times }
      end
    end
  end
  return leaps
end

-- It is good until the map is edited. `links` lists { name, from, to, cost }.
-- The sets in `around` are lists. What a unit on one of `starts` covers is exempt from them.
function Naive.new(map, rules, links, around, starts)
  local self = setmetatable({ map = map, rules = rules, links = links, known = {} }, Naive)
  self.wrap, self.terrain = remember(map, "wrap"), remember(map, "terrain")
  self.cells = worlds.cells(map)
  self.origin = map.grid == "hex" and wf.hex(0, 0) or wf.square(0, 0)
  self.vectors = self.origin:neighbors(rules.diagonal and 8 or nil)
  self.walks, self.leaps = rules.walk == false and {} or self.vectors, list_leaps(rules)
  self.footprint = rules.footprint or { self.origin }
  self.factor = ({ octile = math.sqrt(2), alternating = 1.5 })[rules.diagonal] or rules.diagonal
  local exempt = {}
  for _, start in ipairs(starts) do
    for _, offset in ipairs(self.footprint) do
      exempt[map:wrap(start + offset) or false] = true
    end
  end
  for _, key in ipairs { "enemies", "allies", "blocked", "drain_on" } do
    self[key] = set_of(map, around[key], exempt)
  end
  self.solid, self.no_zoc = set_of(map, around.solid, {}), set_of(map, around.no_zoc, {})
  self.start, self.first = starts[1], starts[1]
  self.extra, self.weight = around.extra_cost or {}, around.extra_weight or 1
  return self
end

-- A search runs over nodes, from `first`. Here they are cells; see naive_pivot.lua for the others.
function Naive.nodes(_, cell)
  return { cell }
end

function Naive.node(_, cell)
  return cell
end

-- The cell of a node, and its facing.
function Naive.place(_, node)
  return node
end

function Naive:terrain_cost(cell)
  local terrain = not self.solid[self.wrap[cell]] and self.terrain[cell]
  local cost = terrain and self.rules.cost[terrain]
  if terrain and cost == nil then
    return self.rules.default
  end
  return cost
end

function Naive:covers(cell, set)
  for _, offset in ipairs(self.footprint) do
    if set[self.wrap[cell + offset]] then
      return true
    end
  end
  return false
end

function Naive:can_stop(cell)
  for _, offset in ipairs(cell ~= self.start and self.footprint or {}) do
    if holds(self.rules.no_stop, self.terrain[cell + offset]) then
      return false
    end
  end
  return not self:covers(cell, self.allies)
end

-- Whether a wall or a forbidden edge runs between two cells of the footprint.
function Naive:is_astride(cell)
  for _, one in ipairs(self.footprint) do
    for _, other in ipairs(self.footprint) do
      local rule = one:distance(other) == 1 and self:rule_for(cell + one, other - one)
      if rule and (rule.edge and rule.forbid or self:is_walled(cell + one, other - one)) then
        return true
      end
    end
  end
  return false
end

function Naive:fits(cell)
  for _, offset in ipairs(self.footprint) do
    if not self:terrain_cost(cell + offset) then
      return false
    end
  end
  return not self:is_astride(cell)
end

function Naive:is_on(ground, cell)
  if type(ground) ~= "table" or not ground.layer then
    return ground == nil or holds(ground, self.terrain[cell])
  end
  local value = self.map:layer(ground.layer):get(cell)
  if ground.is then
    return holds(ground.is, value)
  elseif ground.min or ground.max then
    return value >= (ground.min or value) and value <= (ground.max or value)
  end
  return value ~= 0
end

-- The two cells beside a diagonal step, or nothing.
function Naive:sides(from, vector)
  if self.map.grid == "square" and vector.x ~= 0 and vector.y ~= 0 then
    return from + wf.square(vector.x, 0), from + wf.square(0, vector.y)
  end
end

function Naive:has_edge(names, a, b)
  for _, name in ipairs(listed(names)) do
    if self.map:edge(name, a, b) then
      return true
    end
  end
  return false
end

-- Whether `test(a, b)` holds for the side that a step crosses, or for one on each way round; or on
-- `either`.
function Naive:crosses(from, vector, test, either)
  local to, one, other = from + vector, self:sides(from, vector)
  if not one then
    return test(from, to)
  end
  local function round(side)
    return self.wrap[side] and (test(from, side) or test(side, to))
  end
  return either and (round(one) or round(other)) or round(one) and round(other)
end

function Naive:is_walled(from, vector)
  local function is_wall(a, b)
    return self:has_edge(self.rules.walls, a, b)
  end
  local either = (self.rules.corners or "never") == "never"
  return self.rules.walls and self:crosses(from, vector, is_wall, either)
end

function Naive:rule_for(from, vector)
  local so_far = { { edge = self.rules.walls, forbid = true } }
  local function has_edge(a, b)
    return self:has_edge(so_far[#so_far].edge, a, b)
  end
  local function is_closed(a, b)
    for _, rule in ipairs(so_far) do
      if self:has_edge(rule.edge, a, b) then
        return rule.forbid
      end
    end
  end
  for _, rule in ipairs(self.rules.steps or {}) do
    if self:is_on(rule.from, from) and self:is_on(rule.to, from + vector) then
      so_far[#so_far + 1] = rule
      if
        not rule.edge
        or self:crosses(from, vector, has_edge)
        or self:crosses(from, vector, is_closed)
      then
        return rule
      end
    end
  end
  return {}
end

-- The cost of a step for one cell of the footprint, and whether it drains; or nil.
function Naive:price(from, vector)
  local rules, to = self.rules, from + vector
  if not self.wrap[from] or not self.terrain[to] or self:is_walled(from, vector) then
    return nil
  end
  local rule = self:rule_for(from, vector)
  local points = rule.cost or self:terrain_cost(to)
  if rule.forbid or not points or self.solid[self.wrap[to]] then
    return nil
  end
  points = points + (rule.add or 0)
  local one, other = self:sides(from, vector)
  if one then
    local walls = (self:terrain_cost(one) and 0 or 1) + (self:terrain_cost(other) and 0 or 1)
    if walls > ({ never = 0, one = 1, always = 2 })[rules.corners or "never"] then
      return nil
    end
    points = points * self.factor
  end
  return self:with_climb(from, to, points), rule.drain
end

-- Adds climbing to some points, and gives them in units; or nil if it is too steep.
function Naive:with_climb(from, to, points)
  local climb = self.rules.climb
  if climb then
    local heights = self.map:layer(climb.layer)
    local rise = heights:get(to) - heights:get(from)
    if rise > (climb.up or math.huge) or -rise > (climb.down or math.huge) then
      return nil
    end
    points = points + math.max(rise, 0) * (climb.cost or 0)
  end
  return Naive.units(points)
end

-- Whether the line of a vector from a cell crosses no wall, and with `over` only those terrains.
function Naive:is_clear(from, by, over)
  local line = from:line(from + by)
  for i = 2, #line do
    if self:is_walled(line[i - 1], line[i] - line[i - 1]) then
      return false
    elseif over and i < #line and not holds(over, self.terrain[line[i]]) then
      return false
    end
  end
  return true
end

-- As `price`, for a leap.
function Naive:leap_price(from, leap)
  local to, own, rule = from + leap.by * leap.times, leap.rule, nil
  if not self.wrap[from] or not self:terrain_cost(to) then
    return nil
  end
  for n = 0, (own.over or own.slide) and leap.times - 1 or -1 do
    if not self:is_clear(from + leap.by * n, leap.by, own.over) then
      return nil
    end
  end
  for _, each in ipairs(self.rules.steps or {}) do
    local matches = not each.edge and self:is_on(each.from, from) and self:is_on(each.to, to)
    rule = rule or matches and each
  end
  rule = rule or {}
  local points = (rule.cost or own.cost or self:terrain_cost(to)) + (rule.add or 0)
  return not rule.forbid and self:with_climb(from, to, points) or nil, rule.drain
end

-- What `price(self, cell, how)` gives for the whole footprint, on its way to `to`.
function Naive:dearest(from, to, price, how)
  local dearest, drains = 0, false
  for _, offset in ipairs(self.footprint) do
    local cost, drain = price(self, from + offset, how)
    if not cost then
      return nil
    end
    dearest, drains = math.max(dearest, cost), drains or drain
  end
  return not self:is_astride(to) and dearest or nil, drains
end

function Naive:ground_step(from, vector)
  return self:dearest(from, from + vector, self.price, vector)
end

function Naive:leap(from, leap)
  for n = 1, leap.times - 1 do
    local cell = from + leap.by * n
    local taken = self:covers(cell, self.enemies) or self:covers(cell, self.allies)
    if taken or self:covers(cell, self.blocked) or not self:fits(cell) then
      return nil
    end
  end
  local to = from + leap.by * leap.times
  local cost, drains = self:dearest(from, to, self.leap_price, leap)
  return cost and self:finish(from, self.wrap[to], cost, drains, "leap")
end

-- The enemies in whose zone a unit on this cell stands.
function Naive:zones(cell)
  local found, matter = {}, self.rules.zoc or self.rules.zoc_cost
  for _, offset in ipairs(matter and next(self.enemies) and self.footprint or {}) do
    local covered = self.wrap[cell + offset]
    for _, vector in ipairs(covered and not self.no_zoc[covered] and self.vectors or {}) do
      local other = self.wrap[cell + offset + vector]
      if other and self.enemies[other] and not self:is_walled(other, -vector) then
        found[other] = true
      end
    end
  end
  return found
end

-- Applies what is around to a step that the ground allows. `by` is its vector, "leap" or "link".
function Naive:finish(from, to, cost, ends, by)
  if to == from or self:covers(to, self.enemies) or self:covers(to, self.blocked) then
    return nil
  end
  local zoc, left, entered = self.rules.zoc, self:zones(from), self:zones(to)
  if zoc == "forbid" and next(left) and next(entered) then
    return nil
  end
  for enemy in pairs(entered) do
    ends = ends or zoc == "stop" or (zoc == "same_enemy" and left[enemy])
  end
  if self.rules.step and by ~= "link" then
    local points = self.rules.step(from, to, cost / ONE)
    if not points then
      return nil
    end
    cost = Naive.units(points)
  end
  local extra = 0
  for _, offset in ipairs(self.footprint) do
    extra = math.max(extra, (self.extra[self.wrap[to + offset]] or 0) * self.weight)
  end
  ends = ends or self:covers(to, self.drain_on)
  local added = Naive.units(extra) + Naive.units(next(entered) and self.rules.zoc_cost or 0)
  return { to = to, cost = cost + added, added = added, ends = ends or false, by = by }
end

-- Every step that can be taken from a cell: { to, cost, added, ends, by }. `added` is the part of
-- the cost that comes from zones and `extra_cost`.
function Naive:steps(from)
  if self.known[from] then
    return self.known[from]
  end
  local steps = {}
  for _, vector in ipairs(self.walks) do
    local cost, drains = self:ground_step(from, vector)
    steps[#steps + 1] = cost and self:finish(from, self.wrap[from + vector], cost, drains, vector)
  end
  for _, leap in ipairs(self.leaps) do
    steps[#steps + 1] = self:leap(from, leap)
  end
  for _, name in ipairs(self.rules.links or {}) do
    for _, link in ipairs(self.links) do
      if link.name == name and link.from == from and self:fits(link.to) then
        steps[#steps + 1] = self:finish(from, link.to, Naive.units(link.cost), false, "link")
      end
    end
  end
  self.known[from] = steps
  return steps
end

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
