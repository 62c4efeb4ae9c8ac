-- Seeded scenes for movement: a small map with overlays, rules of every kind, and units.
local Naive = require("spec.support.naive_mover")
local Pivoting = require("spec.support.naive_pivot")
local random_from = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local TERRAINS = { "plain", "forest", "road", "hill", "water", "wall" }
local MIX =
  { "plain", "plain", "plain", "plain", "plain", "forest", "road", "road", "road", "hill" }
for _, terrain in ipairs { "plain", "forest", "water", "wall", false } do
  MIX[#MIX + 1] = terrain
end

local Scene = {}
Scene.__index = Scene

function Scene:maybe(share, value)
  if self.random:chance(share) then
    return value
  end
end

function Scene:cell()
  return self.random:pick(self.cells)
end

function Scene:some_cells(most)
  local cells = {}
  for i = 1, self.random:int(1, most) do
    cells[i] = self:cell()
  end
  return cells
end

function Scene:ground()
  local random = self.random
  local list = { random:pick(TERRAINS), random:pick(TERRAINS), "plain" }
  local layer = { layer = "rail" }
  if random:chance(0.5) then
    layer =
      random:pick { { is = 0 }, { is = { 3, 1 } }, { min = 2 }, { max = 1 }, { min = 1, max = 2 } }
    layer.layer = random:pick { "height", "height", "unwritten" }
  end
  return random:pick { random:pick(TERRAINS), random:pick(TERRAINS), list, layer, layer }
end

function Scene:step_rule()
  local random = self.random
  local rule = { edge = self:maybe(0.5, random:pick { "river", "bridge", { "bridge", "river" } }) }
  rule.from = self:maybe(0.4, self:ground())
  rule.to = self:maybe(rule.edge and 0.2 or 0.9, self:ground())
  rule.cost = self:maybe(0.45, random:pick { 1 / 3, 0.5, 1, 2 })
  rule.add = self:maybe(0.3, random:pick { 1, 0.5, rule.cost and 2 or -0.25 })
  rule.drain = self:maybe(0.3, true)
  rule.forbid = self:maybe(0.15, true)
  return rule
end

local function step_function(from, to, cost)
  local a, b = to:unpack()
  local mix = (a * 3 + b * 5 + from:unpack()) % 7
  return mix ~= 0 and (mix == 1 and 0.5 or mix == 2 and cost + 1 or cost)
end

function Scene:plain_rules()
  local random = self.random
  local rules = {
    cost = { plain = 1, forest = 2, road = random:pick { 1, 1, 0.5 }, wall = false },
    default = random:pick { 3, 4, false },
  }
  rules.cost.water = self:maybe(0.7, false)
  if self.map.grid == "square" then
    rules.diagonal = random:pick { false, false, 1, 1.5, 0.75, 2, 3, "octile", "alternating" }
    rules.diagonal = self:maybe(0.15, "alternating") or rules.diagonal
    rules.corners = random:pick { "never", "one", "always" }
  end
  return rules
end

function Scene:add_rules(rules)
  local random = self.random
  rules.zoc = self:maybe(0.7, random:pick { "stop", "forbid", "same_enemy" })
  rules.shortfall = random:pick { "strict", "any_left", "first_step" }
  rules.ties = self:maybe(0.3, random:pick { "straight", "bends" })
  rules.zoc_cost = self:maybe(0.25, random:pick { 0.5, 1, 1 / 3 })
  rules.no_stop = self:maybe(0.25, random:pick { "road", { "forest", "water", "hill" } })
  rules.walls = self:maybe(0.35, random:pick { "fence", { "gate", "fence" } })
  if random:chance(0.2) then
    return
  end
  rules.steps = {}
  for i = 1, random:int(0, 4) do
    rules.steps[i] = self:step_rule()
  end
  if random:chance(0.15) then
    table.insert(rules.steps, { edge = "river", forbid = true })
    table.insert(rules.steps, { edge = "bridge", forbid = true })
  end
  rules.climb = self:maybe(0.35, {
    layer = "height",
    up = self:maybe(0.7, 1),
    down = self:maybe(0.5, random:int(1, 2)),
    cost = self:maybe(0.7, random:pick { 0.5, 1 }),
  })
  rules.links = self:maybe(0.35, random:pick { { "stairs" }, { "portal", "stairs" } })
  rules.step = self:maybe(0.1, step_function)
  if random:chance(0.15) then
    local origin = self.map.grid == "hex" and wf.hex(0, 0) or wf.square(0, 0)
    rules.footprint = { origin, random:pick(origin:neighbors()) }
    rules.footprint[3] = self:maybe(0.4, rules.footprint[2] + random:pick(origin:neighbors()))
  end
end

function Scene:add_leaps(rules)
  local random = self.random
  rules.leaps, rules.walk = {}, self:maybe(0.3, false)
  for i = 1, random:int(1, 3) do
    local kind = random:pick { "plain", "over", "slide" }
    local length = kind == "slide" and random:pick { 1, 1, 2 } or random:pick { 1, 2, 2, 3, 4 }
    rules.leaps[i] = {
      by = random:pick(wf[self.map.grid](0, 0):ring(length)),
      symmetric = self:maybe(0.6, true),
      cost = self:maybe(0.5, random:pick { 0.5, 1, 2, 3 }),
      over = kind == "over" and random:pick { "plain", { "plain", "road", "water", "wall" } }
        or nil,
      slide = kind == "slide" and random:int(1, 4) or nil,
    }
  end
end

function Scene:add_pivot(rules)
  local random = self.random
  rules.pivot = {
    cost = self:maybe(0.7, random:pick { 0.25, 0.5, 1, 2 }),
    back = self:maybe(0.6, random:pick { 1, 1.5, 2, 3 }),
    in_place = self:maybe(0.5, random:chance(0.25)),
  }
end

local function free_step_function(from, to, cost)
  local points = step_function(from, to, cost)
  return points == 0.5 and 0 or points
end

-- Makes some of the costs 0.
function Scene:add_free_steps(rules)
  local function maybe_free(share, owner, key)
    if owner and self.random:chance(share) then
      owner[key] = 0
      return true
    end
  end
  maybe_free(0.6, rules.cost, "road")
  maybe_free(0.15, rules.cost, "plain")
  maybe_free(0.15, rules, "default")
  maybe_free(0.5, rules.pivot, "cost")
  for _, leap in ipairs(rules.leaps or {}) do
    maybe_free(0.3, leap, "cost")
  end
  for _, rule in ipairs(rules.steps or {}) do
    maybe_free(0.4, rule, "cost")
    if (rule.add or 0) < 0 then -- which a free terrain could not bear
      rule.cost = -rule.add
    end
  end
  for _, link in ipairs(self.links) do
    if maybe_free(0.4, link, "cost") then
      self.map:link(link.name, link.from, link.to, 0)
    end
  end
  rules.step = rules.step and free_step_function
  self.free = true
end

function Scene:add_link()
  local random = self.random
  local link = { name = random:pick { "stairs", "portal" }, from = self:cell(), to = self:cell() }
  for _, other in ipairs(self.links) do
    if other.name == link.name and other.from == link.from and other.to == link.to then
      return
    end
  end
  if link.from ~= link.to then
    link.cost = random:pick { self.free and 0 or 0.25, 1, 3 }
    self.links[#self.links + 1] = link
    self.map:link(link.name, link.from, link.to, link.cost)
  end
end

function Scene:set_edge(name)
  local cell = self:cell()
  local other = self.random:pick(cell:neighbors())
  if (self.map:wrap(other) or cell) ~= cell then
    self.map:set_edge(name, cell, other, self.random:chance(0.9))
  end
end

function Scene:add_overlays(count)
  local random, map = self.random, self.map
  for _ = 1, count do
    self:set_edge(random:pick { "river", "river", "bridge" })
    self:set_edge(random:pick { "fence", "gate" })
    map:layer("height"):set(self:cell(), random:int(0, 3))
    map:layer("rail"):set(self:cell(), random:int(0, 1))
    if random:chance(0.2) then
      self:add_link()
    end
  end
end

-- Changes a few terrains and overlays.
function Scene:edit()
  for _, cell in ipairs(self:some_cells(4)) do
    self.map:set_terrain(cell, self.random:pick(MIX))
  end
  self:add_overlays(2)
end

-- Fresh options with units in them.
function Scene:around()
  local around = {
    enemies = self:maybe(0.7, self:some_cells(3)),
    allies = self:maybe(0.7, self:some_cells(math.ceil(#self.cells / 3))),
    blocked = self:maybe(0.3, self:some_cells(2)),
    drain_on = self:maybe(0.3, self:some_cells(4)),
    solid = self:maybe(0.25, self:some_cells(math.ceil(#self.cells / 8))),
    no_zoc = self:maybe(0.25, self:some_cells(math.ceil(#self.cells / 2))),
  }
  if not self.plain and self.random:chance(0.15) then
    around.extra_cost, around.extra_weight = {}, self:maybe(0.5, 0.5)
    for _, cell in ipairs(self:some_cells(8)) do
      around.extra_cost[cell] = self.random:int(0, 3)
    end
  end
  return around
end

-- A value for the option `ties`, or nil.
function Scene:ties()
  return self:maybe(0.5, self.random:pick { "order", "straight", "straight", "bends" })
end

-- A facing if the mover pivots, or nil.
function Scene:facing()
  local origin = wf[self.map.grid](0, 0)
  return self.rules.pivot and self.random:pick(origin:neighbors(self.rules.diagonal and 8 or nil))
end

function Scene:naive(around, starts, facing)
  local naive = Naive.new(self.map, self.rules, self.links, around, starts)
  return self.rules.pivot and Pivoting.new(naive, facing or around.facing) or naive
end

-- `options.plain` keeps to costs and diagonals; `least` and `most` bound the map's sides. `leaps`,
-- `pivot` and `free` are the shares of scenes that have those rules too.
return function(seed, options)
  options = options or {}
  local self =
    setmetatable({ random = random_from(seed), links = {}, plain = options.plain }, Scene)
  self.map = worlds.map(self.random, {
    terrains = MIX,
    least = options.least or 3,
    most = options.most or 6,
  })
  self.cells = worlds.cells(self.map)
  self.rules = self:plain_rules()
  if not options.plain then
    self:add_rules(self.rules)
    self:add_overlays(self:maybe(0.9, math.ceil(#self.cells / 2)) or 0)
  end
  if options.leaps and self.random:chance(options.leaps) then
    self:add_leaps(self.rules)
  elseif options.pivot and self.random:chance(options.pivot) then
    self:add_pivot(self.rules)
  end
  if options.free and self.random:chance(options.free) then
    self:add_free_steps(self.rules)
  end
  self.mover = self.map:mover(self.rules)
  return self
end
