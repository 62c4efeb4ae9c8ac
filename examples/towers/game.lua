-- The rules of a tower defence, with no drawing. Creeps walk from the gate to the keep along one
-- live field, and towers are walls that burn those nearby.
local wf = require("wayfare")

local CREEPS, HEALTH, RANGE = 2000, 15, 2.5
local SPAWNS_A_SECOND = 120

local Game = {}
Game.__index = Game

function Game.new(width, height)
  local map = wf.map { grid = "square", width = width, height = height, fill = "grass" }
  local self = setmetatable({ map = map, width = width, random = wf.random(1) }, Game)
  self.time, self.burnt, self.leaked = 0, 0, 0
  self.gate = map:rectangle(0, math.floor(height / 4), 1, math.floor(height / 2))
  self.keep = map:rectangle(width - 2, math.floor(height / 2) - 1, 2, 2)
  local walker = map:mover { cost = { grass = 1, tower = false }, diagonal = "octile" }
  self.flow = walker:field(self.keep, { live = true })
  self.towers = {}
  self.fire = {} -- by tile number: how many towers reach it
  self.xs, self.ys, self.dxs, self.dys, self.speeds, self.healths = {}, {}, {}, {}, {}, {}
  return self
end

function Game:tile_number(x, y)
  return math.floor(y + 0.5) * self.width + math.floor(x + 0.5)
end

function Game:add_fire(tower, amount)
  for _, cell in ipairs(tower:range(RANGE, "euclidean")) do
    if self.map:terrain(cell) then
      local tile = self:tile_number(cell:unpack())
      self.fire[tile] = (self.fire[tile] or 0) + amount
    end
  end
end

function Game:has_creep(cell)
  local x, y = cell:unpack()
  for i = 1, #self.xs do
    if math.abs(self.xs[i] - x) <= 0.5 and math.abs(self.ys[i] - y) <= 0.5 then
      return true
    end
  end
  return false
end

-- Gives true, or nil and why not.
function Game:build(cell)
  if self.towers[cell] or self.gate:has(cell) or self.keep:has(cell) or self:has_creep(cell) then
    return nil, "That cell is taken."
  end
  -- If the field loses more than the tower's own cell, some cell is cut off from the keep.
  local open = #self.flow
  self.map:set_terrain(cell, "tower")
  if #self.flow < open - 1 then
    self.map:set_terrain(cell, "grass")
    return nil, "That would block the way."
  end
  self.towers[cell] = true
  self:add_fire(cell, 1)
  return true
end

function Game:sell(cell)
  if self.towers[cell] then
    self.towers[cell] = nil
    self.map:set_terrain(cell, "grass")
    self:add_fire(cell, -1)
  end
end

function Game:spawn(i)
  self.xs[i], self.ys[i] = self.gate:at(self.random:int(1, #self.gate)):unpack()
  self.speeds[i], self.healths[i] = 2 + self.random:float(), HEALTH * (1 + 3 * self.random:float())
end

-- No creep may go as far as half a cell in one call, or it could step into a tower.
function Game:update(seconds)
  self.time = self.time + seconds
  for i = #self.xs + 1, math.min(CREEPS, math.floor(self.time * SPAWNS_A_SECOND)) do
    self:spawn(i)
  end
  local xs, ys, healths = self.xs, self.ys, self.healths
  local dxs, dys = self.flow:steer(xs, ys, self.dxs, self.dys)
  for i = 1, #xs do
    local stride = self.speeds[i] * seconds
    xs[i], ys[i] = xs[i] + dxs[i] * stride, ys[i] + dys[i] * stride
    healths[i] = healths[i] - (self.fire[self:tile_number(xs[i], ys[i])] or 0) * seconds
    if healths[i] <= 0 then
      self.burnt = self.burnt + 1
      self:spawn(i)
    elseif dxs[i] == 0 and dys[i] == 0 then
      self.leaked = self.leaked + 1
      self:spawn(i)
    end
  end
end

return Game
