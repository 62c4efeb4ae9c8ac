-- The rules of one step, written the slow, obvious way, on nothing but the map's public methods.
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

return Naive
