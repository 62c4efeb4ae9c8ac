-- The maps of the scenes. A world's content is fixed; how its map comes to hold it is not.
local rules = require("spec.scenes.rules")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local World = {}
World.__index = World

local TERRAINS = { "plain", "plain", "road", "forest", "hill", "water", "wall" }

function World:cell(random)
  return random:pick(self.cells)
end

function World:some_cells(random, count)
  local cells = {}
  for i = 1, count do
    cells[i] = self:cell(random)
  end
  return cells
end

-- A cell that every mover can enter, unless the map has been edited.
function World:open_cell(random)
  return random:pick(self.open)
end

-- Scattered ground, crossed by walls and rivers that make routes long and leave a few islands.
local function draw_terrain(shape, random)
  local width, size, terrains = shape.width, shape.width * shape.height, {}
  for i = 1, size do
    terrains[i] = random:chance(0.35) and random:pick(TERRAINS) or "plain"
  end
  for _ = 1, math.floor(size / 130) do
    local first, stride = random:int(0, size), random:pick { 1, width, width + 1 }
    local terrain = random:pick { "wall", "wall", "water", "road", false }
    for step = 0, random:int(1, math.floor(width / 5)) do
      terrains[(first + step * stride) % size + 1] = terrain
    end
  end
  return terrains
end

-- Heights, edges and links, as functions that put one on a map, or with `false` take it off. No two
-- touch the same thing, so their order does not matter.
local function draw_overlays(self, random)
  local overlays = {}
  for i, cell in ipairs(self.cells) do
    local other, far = cell:neighbor(random:int(1, 2)), self:cell(random)
    local level, cost = random:int(1, 9) / 3, random:int(1, 30) / 7
    local edge, link = random:pick { "river", "river", "bridge" }, random:pick { "stairs", "ferry" }
    if random:chance(0.25) then
      overlays[#overlays + 1] = function(present)
        self.map:layer("height"):set(cell, present and level or 0)
      end
    end
    if random:chance(0.2) and self.map:wrap(other) then
      overlays[#overlays + 1] = function(present)
        self.map:set_edge(edge, cell, other, present)
      end
    end
    if i % 23 == 0 and far ~= cell then
      overlays[#overlays + 1] = function(present)
        self.map:link(link, cell, far, present and cost)
      end
    end
  end
  return overlays
end

-- Puts the content on the map, from first to last or from last to first.
function World:fill(backward)
  local function position(i, list)
    return backward and #list + 1 - i or i
  end
  for i = 1, #self.cells do
    local at = position(i, self.cells)
    self.map:set_terrain(self.cells[at], self.terrains[at])
  end
  for i = 1, #self.overlays do
    self.overlays[position(i, self.overlays)](true)
  end
end

-- Makes the movers and visions that all later queries share. Until then each query gets new ones.
function World:compile()
  for i, mover in ipairs(self.mover_rules) do
    self.movers[i] = self.map:mover(mover)
  end
  for i, mover in ipairs(self.later_rules) do
    self.movers[#self.mover_rules + i] = self.map:mover(mover)
  end
  for _, list in pairs(self.named_rules) do
    for _, mover in ipairs(list) do
      self.movers[#self.movers + 1] = self.map:mover(mover)
      self.movers[mover] = self.movers[#self.movers]
    end
  end
  for i, vision in ipairs(self.vision_rules) do
    self.visions[i] = self.map:vision(vision)
  end
end

function World:mover(i)
  return self.movers[i] or self.map:mover(self.mover_rules[i])
end

function World:later_mover(i)
  return self.movers[#self.mover_rules + i] or self.map:mover(self.later_rules[i])
end

-- For one of the tables in `named_rules`.
function World:mover_for(mover_rules)
  return self.movers[mover_rules] or self.map:mover(mover_rules)
end

function World:vision(i)
  return self.visions[i] or self.map:vision(self.vision_rules[i])
end

-- A world whose map is all holes. `shape` is for wf.map. A large one has only terrain.
return function(shape, seed, large)
  local random = seeded(seed)
  shape.fill = false
  local map = wf.map(shape)
  local self = setmetatable({ map = map, cells = {}, open = {}, movers = {}, visions = {} }, World)
  self.terrains = draw_terrain(shape, random)
  local left, top = map.origin[1], map.origin[2]
  for i, terrain in ipairs(self.terrains) do
    self.cells[i] = map:cell(left + (i - 1) % shape.width, top + math.floor((i - 1) / shape.width))
    self.open[#self.open + 1] = terrain == "plain" and self.cells[i] or nil
  end
  self.origin = wf[map.grid](0, 0)
  self.overlays = large and {} or draw_overlays(self, random)
  self.mover_rules = large and rules.plain_movers(map.grid) or rules.movers(self.origin)
  self.later_rules = large and {} or rules.later_movers(self.origin)
  self.named_rules = large and {} or rules.named_movers(self.origin)
  self.vision_rules = rules.visions(map.grid)
  return self
end
