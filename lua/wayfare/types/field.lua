---@meta

---The cost from each cell to the nearest goal. `#field` counts the cells that have one.
---@class wayfare.Field: wayfare.CellSet
---@operator len: integer
local Field = {}

---Whether the cell has a cost.
---@param cell wayfare.Cell
---@return boolean
function Field:has(cell) end

---The cost from the cell to the nearest goal, or nil.
---@param cell wayfare.Cell
---@return number?
function Field:cost(cell) end

---The best step nearer a goal that does not enter `occupied`, or nil.
---@param cell wayfare.Cell
---@param occupied? wayfare.Cells
---@return wayfare.Cell?
function Field:next(cell, occupied) end

---For each fractional position, the vector of length 1 toward the center of the `next` cell; 0, 0
---if there is none, or a leap or link leads there. It refills `dxs` and `dys`, with no garbage.
---@param xs number[] x, or q on hexes.
---@param ys number[] y, or r on hexes.
---@param dxs? number[]
---@param dys? number[]
---@return number[] dxs
---@return number[] dys
function Field:steer(xs, ys, dxs, dys) end

---The path that `next` takes from the cell to its goal, or nil if the cell has no cost.
---@param cell wayfare.Cell
---@return wayfare.Path?
function Field:path(cell) end

---The goal that the cell's path leads to, or nil if the cell has no cost. With `near` it is, of the
---goals in range of the path's end, the one with the least start cost, then the first by tile.
---@param cell wayfare.Cell
---@return wayfare.Cell?
function Field:goal(cell) end

---The territory of a goal: the cells whose `goal` it is.
---@param goal wayfare.Cell
---@return wayfare.Region
function Field:region(goal) end

---The cells that have a cost, by tile row and then column, as a new list.
---@return wayfare.Cell[]
function Field:cells() end

---Loops over `cell, cost`, by tile row and then column.
---@return fun(): wayfare.Cell, number
function Field:each() end
