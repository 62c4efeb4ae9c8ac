-- The whole of the game's logic. It draws nothing, and never asks what shape the cells are.
local wf = require("wayfare")

local Game = {}
Game.__index = Game

local MARCH_SPEED = 5 -- movement points a second

-- `rules` comes from rulebook.lua: the rule files, with movers and a vision compiled for the map.
function Game.new(board, rules)
  local map = board.map
  local game = setmetatable({ map = map, fog = map:fog(), now = 0, turn = 1 }, Game)
  game.blue, game.red = {}, {} -- units by cell
  game.waiting, game.blows = {}, {}
  for _, start in ipairs(board.armies) do
    local cell = map:cell(start.col, start.row)
    game[start.side][cell] =
      { side = start.side, kind = start.kind, cell = cell, spent = 0, wounds = 0 }
  end
  game:set_rules(rules)
  return game
end

function Game:set_rules(rules)
  self.rules = rules
  for cell, unit in pairs(self.blue) do
    self:look(unit, cell)
  end
  self:select(self.selected)
end

-- The rules for the unit's kind, and the points that it has left this turn.
function Game:stats(unit)
  local stats = self.rules.units[unit.kind]
  return stats, unit.struck and 0 or math.max(0, stats.moves - unit.spent)
end

function Game:look(unit, cell)
  self.fog:update(unit, self.rules.eye:view(cell, self:stats(unit).sight))
end

-- The unit on a cell, as far as the player knows.
function Game:unit_at(cell)
  return self.blue[cell] or cell and self.fog:state(cell) == "visible" and self.red[cell] or nil
end

-- The units that are in a unit's way. The player plans around the enemies in sight only.
function Game:around(unit, known_only)
  local foes = unit.side == "blue" and self.red or self.blue
  return { allies = self[unit.side], enemies = known_only and self.fog:visible() * foes or foes }
end

-- Finds where a unit can go and what it can hit from there.
function Game:select(unit)
  self.selected, self.moves, self.targets = unit, nil, nil
  if unit and not self.march then
    local stats, left = self:stats(unit)
    local reach = stats.mover:reach(unit.cell, left, self:around(unit, unit.side == "blue"))
    self.moves = reach:stops()
    local shots = reach:attack(1, stats.range, { vision = self.rules.eye })
    self.targets = not unit.struck and shots + reach or nil
  end
  self:hover(self.hovered)
end

-- Finds the route to a cell, or to a clear shot at the enemy on it, however many turns it takes.
function Game:hover(cell)
  self.hovered, self.route = cell, nil
  local unit = self.selected
  if cell and self.moves and unit.side == "blue" and not self.blue[cell] then
    local stats, left = self:stats(unit)
    local options = self:around(unit, true)
    options.per_turn, options.left = stats.moves, left
    if self:unit_at(cell) then
      options.near, options.vision = stats.range, self.rules.eye
    end
    self.route = stats.mover:path(unit.cell, cell, options)
  end
end

function Game:click(cell)
  if self:busy() then
    return
  end
  self:hover(cell)
  if self.route then
    self:send(self.selected, self.route, self:unit_at(cell))
  else
    self:select(self:unit_at(cell))
  end
end

-- Marches as far along a route as this turn allows. An unseen enemy may cut it short.
function Game:send(unit, route, target)
  local stats, left = self:stats(unit)
  local path = stats.mover:follow(route, left, self:around(unit))
  for _, _, _, points in path:each() do
    unit.spent = stats.moves - points
  end
  self[unit.side][unit.cell] = nil
  unit.cell = path[#path]
  self[unit.side][unit.cell] = unit
  self.march = wf.march { path = path, speed = MARCH_SPEED, depart = self.now }
  self.marcher, self.target = unit, target
  self:select(self.selected)
end

function Game:strike(unit, target)
  local stats = self:stats(unit)
  local in_range = self.map:distance(unit.cell, target.cell) <= stats.range
  if unit.struck or not in_range or not self.rules.eye:sees(unit.cell, target.cell) then
    return
  end
  local shelter = self.rules.shelter[self.map:terrain(target.cell)] or 0
  local damage = math.max(1, stats.damage - shelter)
  unit.struck, target.wounds = true, target.wounds + damage
  table.insert(self.blows, { from = unit.cell, to = target.cell, damage = damage, time = self.now })
  if target.wounds >= self:stats(target).health then
    self[target.side][target.cell] = nil
    self.fog:remove(target)
    self.winner = not next(self[target.side]) and unit.side or nil
  end
end

-- An enemy strikes the most wounded unit that it can, from as far away as it can. If there is none,
-- it follows a field downhill, toward the nearest free cell with a clear shot.
function Game:play_enemy(unit)
  local stats, left = self:stats(unit)
  local options = self:around(unit)
  local reach = stats.mover:reach(unit.cell, left, options)
  local best, target, route = -math.huge, nil, nil
  for cell in self.map:region(self.blue):each() do
    for stop in reach:attack_from(cell, 1, stats.range, { vision = self.rules.eye }):each() do
      local score = 1000 * self.blue[cell].wounds
        + 30 * self.map:distance(stop, cell)
        - reach:cost(stop)
      if score > best then
        best, target, route = score, self.blue[cell], reach:path(stop)
      end
    end
  end
  options.near, options.vision = stats.range, self.rules.eye
  route = route or stats.mover:field(self.blue, options):path(unit.cell)
  self:send(unit, route or { unit.cell }, target)
end

function Game:end_turn()
  if not self:busy() then
    self:select(nil)
    self.waiting = self.map:region(self.red):cells() -- unlike pairs, in the same order every time
    self.enemy_turn = true
  end
end

function Game:start_turn()
  self.turn, self.enemy_turn = self.turn + 1, false
  for _, side in ipairs { self.blue, self.red } do
    for _, unit in pairs(side) do
      unit.spent, unit.struck = 0, false
    end
  end
end

function Game:busy()
  return self.march or self.enemy_turn or self.winner
end

function Game:update(dt)
  self.now = self.now + dt
  if self.march then
    if self.marcher.side == "blue" then
      self:look(self.marcher, self.march:cell(self.now))
    end
    if self.march:arrived(self.now) then
      self.march = nil
      if self.target then
        self:strike(self.marcher, self.target)
      end
      self:select(self.selected)
    end
  elseif #self.waiting > 0 and not self.winner then
    self:play_enemy(self.red[table.remove(self.waiting)])
  elseif self.enemy_turn and not self.winner then
    self:start_turn()
  end
end

return Game
