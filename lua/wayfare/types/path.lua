---@meta

---A route from its start to its end. `#path` counts its cells, and `path[1]` is the start.
---@class wayfare.Path: wayfare.CellSet
---@field [integer] wayfare.Cell
---@field cost number The total cost of its steps.
---@field turns integer The turn in which it ends. The current turn is 1.
---@field complete boolean False if it stops short of where it was asked to go.
---@field goal? wayfare.Cell Its end or, with `near`, the goal in range. Nil if not complete.
---@operator len: integer
local Path = {}

---Whether the path passes through the cell, or starts or ends there.
---@param cell wayfare.Cell
---@return boolean
function Path:has(cell) end

---The facing with which the unit enters `path[i]`; for 1, its facing at the start. Nil if the mover
---does not pivot.
---@param i? integer Leave it out for the final facing, after any turning on the last cell.
---@return wayfare.Cell?
function Path:facing(i) end

---The cells, in order, as a new list.
---@return wayfare.Cell[]
function Path:cells() end

---Loops over `i, cell, turn, left`: each cell, the turn in which it is entered, and the points then
---left. If the path was found without a budget or `per_turn`, `turn` is always 1 and `left` is nil.
---@return fun(): integer, wayfare.Cell, integer, number?
function Path:each() end
