---@meta

---@class wayfare
---@field version string The library's version, such as "0.1.0".
local wf = {}

---A coordinate of either grid.
---@alias wayfare.Cell wayfare.Square|wayfare.Hex

---One cell, a list of cells, a table keyed by cells (a false value is absent), or a result.
---@alias wayfare.Cells wayfare.Cell|wayfare.Cell[]|table<wayfare.Cell, any>|wayfare.CellSet

---A result that can be passed wherever cells are taken.
---@class wayfare.CellSet

---@alias wayfare.Grid "square"|"hex"
---@alias wayfare.SquareMetric "manhattan"|"chebyshev"|"octile"|"euclidean"
---@alias wayfare.HexMetric "steps"|"euclidean"
---@alias wayfare.Metric wayfare.SquareMetric|wayfare.HexMetric

---A cell of the square grid. Equal coordinates are the same value, so they work as table keys.
---@class wayfare.Square
---@field x integer Grows right.
---@field y integer Grows down.
---@field grid "square"
---@operator add(wayfare.Square): wayfare.Square
---@operator sub(wayfare.Square): wayfare.Square
---@operator mul(integer): wayfare.Square
---@operator unm: wayfare.Square
local Square = {}

---A cell of the hex grid, with q + r + s = 0. Equal coordinates are the same value.
---@class wayfare.Hex
---@field q integer
---@field r integer
---@field s integer
---@field grid "hex"
---@operator add(wayfare.Hex): wayfare.Hex
---@operator sub(wayfare.Hex): wayfare.Hex
---@operator mul(integer): wayfare.Hex
---@operator unm: wayfare.Hex
local Hex = {}

---The square at (x, y). Components are whole numbers within ±2^24.
---@param x integer
---@param y integer
---@return wayfare.Square
function wf.square(x, y) end

---The hex at (q, r). Components are whole numbers within ±2^24.
---@param q integer
---@param r integer
---@param s? integer If given, it must be -q - r.
---@return wayfare.Hex
function wf.hex(q, r, s) end

---The components as two values.
---@return integer x
---@return integer y
function Square:unpack() end

---The distance to another square.
---@param other wayfare.Square
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return number
function Square:distance(other, metric) end

---Whether the distance to another square is at most `range`.
---@param other wayfare.Square
---@param range number
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return boolean
function Square:within(other, range, metric) end

---The cells one step away, in this order (y grows down):
---
---    . 4 .      6 7 8
---    3 @ 1      5 @ 1
---    . 2 .      4 3 2
---@param count? 4|8 Default 4.
---@return wayfare.Square[]
function Square:neighbors(count) end

---The first two components as two values.
---@return integer q
---@return integer r
function Hex:unpack() end

---The distance to another hex. In both metrics neighbours are 1 apart.
---@param other wayfare.Hex
---@param metric? wayfare.HexMetric Default "steps".
---@return number
function Hex:distance(other, metric) end

---Whether the distance to another hex is at most `range`.
---@param other wayfare.Hex
---@param range number
---@param metric? wayfare.HexMetric Default "steps".
---@return boolean
function Hex:within(other, range, metric) end

---The cells one step away, clockwise from +q. On pointy hexes:
---
---     5 6
---    4 @ 1
---     3 2
---@return wayfare.Hex[]
function Hex:neighbors() end
