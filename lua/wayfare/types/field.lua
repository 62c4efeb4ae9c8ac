---@meta

---The cost from each cell to the nearest goal, also known as a flow field or a Dijkstra map.
---`#field` counts the cells that have a cost.
---@class wayfare.Field: wayfare.CellSet
---@operator len: integer
local Field = {}

---Whether the cell has a cost.
---@param cell wayfare.Cell
---@return boolean
function Field:has(cell) end

---The cost from the cell to the nearest goal, or nil if the field has no route from there.
---@param cell wayfare.Cell
---@return number?
function Field:cost(cell) end

---The cell to step to next: the best one that is nearer a goal and not in `occupied`. Nil if there
---is none, as at the end of the route.
---@param cell wayfare.Cell
---@param occupied? wayfare.Cells
---@return wayfare.Cell?
function Field:next(cell, occupied) end

---Directions for units that glide between cells. For each fractional position it gives the vector
---of length 1 toward the center of the `next` cell. The vector is 0, 0 if there is no such cell, or
---if a leap or a link leads there. With `dxs` and `dys` given, it makes no garbage. Each must be
---a table of its own, and not `xs` or `ys`.
---@param xs number[] Each unit's x, or q on hexes.
---@param ys number[] Each unit's y, or r on hexes.
---@param dxs? number[] Is refilled with the first number of each vector.
---@param dys? number[] Is refilled with the second.
---@return number[] dxs
---@return number[] dys
function Field:steer(xs, ys, dxs, dys) end

---The path that `next` takes from the cell to its goal, or nil if the cell has no cost.
---@param cell wayfare.Cell
---@return wayfare.Path?
function Field:path(cell) end

---The goal that the cell's path leads to, or nil if the cell has no cost. With `near`, several
---goals may be in range of the path's end. The one with the lowest start cost counts, and then the
---first by tile row and column.
---@param cell wayfare.Cell
---@return wayfare.Cell?
function Field:goal(cell) end

---The territory of a goal: the cells that lead to it.
---@param goal wayfare.Cell
---@return wayfare.Region
function Field:region(goal) end

---The cells that have a cost, by tile row and then column, as a new list.
---@return wayfare.Cell[]
function Field:cells() end

---Loops over `cell, cost`, by tile row and then column.
---@return fun(): wayfare.Cell, number
function Field:each() end
