---@meta

---A unit that may move and then attack.
---@class wayfare.Attacker
---@field mover wayfare.Mover How it moves.
---@field from wayfare.Cell Where it stands.
---@field budget number The points of its move.
---@field facing? wayfare.Cell Which way it faces. A mover that pivots needs it.
---@field range? number|number[] How far it hits: `n` for 1 to n, or `{ min, max }`. Default 1.
---@field metric? wayfare.Metric Measures the range. Default: the mover's steps on open ground.
---@field vision? wayfare.Vision It must see its target with this. Not of the flood model.

---@class wayfare.Map
local Map = {}

---Where a group of units can strike in its next turn. It counts, for each cell, the units that can
---move and then hit it.
---@param units wayfare.Attacker[]
---@param options? wayfare.Around As the group sees the map: its `enemies` are your units.
---@return wayfare.Danger
function Map:danger(units, options) end

---The cells that a group of units can hit. `#danger` counts them.
---@class wayfare.Danger: wayfare.CellSet
---@operator len: integer
local Danger = {}

---Whether any unit can hit the cell.
---@param cell wayfare.Cell
---@return boolean
function Danger:has(cell) end

---How many units can hit the cell.
---@param cell wayfare.Cell
---@return integer
function Danger:count(cell) end

---The units that can hit the cell, as their positions in the list that `map:danger` was given.
---@param cell wayfare.Cell
---@return integer[]
function Danger:attackers(cell) end

---The cells that at least `least` units can hit.
---@param least? integer Default 1.
---@return wayfare.Region
function Danger:region(least) end

---The cells, by tile row and then column, as a new list.
---@return wayfare.Cell[]
function Danger:cells() end

---Loops over `cell, count`, by tile row and then column.
---@return fun(): wayfare.Cell, integer
function Danger:each() end
