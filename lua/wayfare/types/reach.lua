---@meta

---The options of `attack` and `attack_from`.
---@class wayfare.AttackOptions
---@field metric? wayfare.Metric Measures the range. Default: the mover's steps on open ground.
---@field vision? wayfare.Vision The attacker must see the target with it. Not of the flood model.

---Where a unit can go: its start, and every cell that it can enter in one move, or in several with
---the option `turns`. `#reach` counts the cells.
---@class wayfare.Reach: wayfare.CellSet
---@operator len: integer
local Reach = {}

---Whether the cell is in reach.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: any.
---@return boolean
function Reach:has(cell, facing) end

---The cost of the route to the cell, or nil if it is out of reach.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: the best.
---@return number?
function Reach:cost(cell, facing) end

---The points left on the cell: 0 once the move has ended, nil if it is out of reach.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: the best.
---@return number?
function Reach:left(cell, facing) end

---The first turn in which the cell can be entered, or nil if it is out of reach.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: the best.
---@return integer?
function Reach:turn(cell, facing) end

---The route to the cell, or nil if it is out of reach.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: the best.
---@return wayfare.Path?
function Reach:path(cell, facing) end

---Whether the cell is in reach and the unit may end its move there.
---@param cell wayfare.Cell
---@param facing? wayfare.Cell For a mover that pivots: the facing to end in. Default: any.
---@return boolean
function Reach:can_stop(cell, facing) end

---The cells on which the unit may end its move. Each call gives the same Region.
---@return wayfare.Region
function Reach:stops() end

---What the unit can hit after moving: the cells that lie `min` to `max` from any cell where it can
---stop, or that it then covers. A single number is the longest range: `attack(2)` is 1 to 2, and
---`attack(2, 2)` exactly 2.
---@param min number
---@param max? number To leave it out, pass nil before the options.
---@param options? wayfare.AttackOptions|wayfare.Metric A metric alone may be a string.
---@return wayfare.Region
function Reach:attack(min, max, options) end

---The cells on which the unit can stop and then hit the target. If the target is several cells, any
---one of them will do. The range is as in `attack`.
---@param target wayfare.Cells
---@param min number
---@param max? number
---@param options? wayfare.AttackOptions|wayfare.Metric
---@return wayfare.Region
function Reach:attack_from(target, min, max, options) end

---The cells, by tile row and then column, as a new list.
---@return wayfare.Cell[]
function Reach:cells() end

---Loops over `cell, cost`, by tile row and then column.
---@return fun(): wayfare.Cell, number
function Reach:each() end
