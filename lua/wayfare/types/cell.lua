---@meta

---@class wayfare
---@field version string The library's version, such as "0.2.0".
local wf = {}

---A coordinate of either grid.
---@alias wayfare.Cell wayfare.Square|wayfare.Hex

---A set of cells: one cell, a list of cells, a table keyed by cells, or a result such as a region.
---In a table keyed by cells, one whose value is false does not count.
---@alias wayfare.Cells wayfare.Cell|wayfare.Cell[]|table<wayfare.Cell, any>|wayfare.CellSet

---A result that is also a set of cells: a region, reach, path, field or danger zone.
---@class wayfare.CellSet

---@alias wayfare.Grid "square"|"hex"

---A way to measure distance. A diagonal counts 2 in "manhattan", 1 in "chebyshev" and √2 in
---"octile"; "euclidean" is the straight line.
---@alias wayfare.SquareMetric "manhattan"|"chebyshev"|"octile"|"euclidean"

---A way to measure distance: in steps from neighbor to neighbor, or along the straight line.
---@alias wayfare.HexMetric "steps"|"euclidean"

---@alias wayfare.Metric wayfare.SquareMetric|wayfare.HexMetric

---A way to number the tiles of a staggered isometric map.
---@alias wayfare.SquareSystem "odd-r"|"even-r"|"odd-q"|"even-q"

---A way to number hexes. wayfare's own is "axial".
---@alias wayfare.HexSystem
---| "axial"
---| "cube"
---| "odd-r"
---| "even-r"
---| "odd-q"
---| "even-q"
---| "doubled-width"
---| "doubled-height"
---| "x+y-z"
---| "x-y+z"
---| "x-y-z"
---| "ijk"

---The lowest and highest value of one axis, both included, as for an SQL BETWEEN.
---@class wayfare.Bounds
---@field min integer
---@field max integer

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

---The square at a tile of a staggered isometric map.
---@param system wayfare.SquareSystem
---@param col integer
---@param row integer
---@return wayfare.Square
function wf.square_from(system, col, row) end

---The hex with these two or three numbers in another system. Numbers that name no hex are an error.
---@param system wayfare.HexSystem
---@param ... integer
---@return wayfare.Hex
function wf.hex_from(system, ...) end

---The square that holds a fractional position. Halves are rounded up.
---@param x number
---@param y number
---@return wayfare.Square
function wf.square_round(x, y) end

---The hex that holds a fractional position. Exactly on a border, it is the hex that lies farther in
---the direction of hex(2, 1).
---@param q number
---@param r number
---@return wayfare.Hex
function wf.hex_round(q, r) end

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

---One of the cells that `neighbors` lists.
---@param direction integer Its position in that list.
---@param count? 4|8 Default 4.
---@return wayfare.Square
function Square:neighbor(direction, count) end

---The four cells beyond the corners, clockwise from (1, 1).
---@return wayfare.Square[]
function Square:diagonals() end

---The direction that points most nearly at another cell, as a position in the list of `neighbors`.
---Halfway between two directions, it is the clockwise one.
---@param other wayfare.Square
---@param count? 4|8 Default 4.
---@return integer? direction
---@return "same cell"? reason
function Square:direction(other, count) end

---This cell turned clockwise on screen, by 90 degrees a turn.
---@param turns integer Negative turns go the other way.
---@param center? wayfare.Square Default (0, 0).
---@return wayfare.Square
function Square:rotate(turns, center) end

---This cell mirrored across an axis through `center`. The diagonal runs through (1, 1).
---@param axis "x"|"y"|"diagonal"|"antidiagonal"
---@param center? wayfare.Square Default (0, 0).
---@return wayfare.Square
function Square:reflect(axis, center) end

---The cells at most `radius` away, row by row: in the order of y, and then of x.
---@param radius number
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return wayfare.Square[]
function Square:range(radius, metric) end

---The cells more than `radius - 1` and at most `radius` away, clockwise from +x.
---@param radius number
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return wayfare.Square[]
function Square:ring(radius, metric) end

---The cells of `range`, ring by ring outward.
---@param radius number
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return wayfare.Square[]
function Square:spiral(radius, metric) end

---The cells of `spiral` whose centers lie in a wedge that points at `toward`, except this cell.
---@param toward wayfare.Square Any other cell.
---@param radius number
---@param arc? number The whole width in degrees, from 1 to 360. Default 90.
---@param metric? wayfare.SquareMetric Default "manhattan".
---@return wayfare.Square[]
function Square:cone(toward, radius, arc, metric) end

---The straight line to another cell, including both ends. It may step diagonally. The line back has
---the same cells, reversed.
---@param other wayfare.Square
---@return wayfare.Square[]
function Square:line(other) end

---Every cell that the segment between the two centers touches, if only at a corner, in order.
---@param other wayfare.Square
---@return wayfare.Square[]
function Square:supercover(other) end

---A shortest walk to another cell without diagonal steps, including both ends. Each step closes the
---larger of the gaps in x and y, or that in x if they are equal.
---@param other wayfare.Square
---@return wayfare.Square[]
function Square:walk(other) end

---The fractional coordinates that lie a share `t` of the way to another cell.
---@param other wayfare.Square
---@param t number 0 is this cell and 1 the other. Values beyond those go on along the line.
---@return number x
---@return number y
function Square:lerp(other, t) end

---This cell's tile on a staggered isometric map.
---@param system wayfare.SquareSystem
---@return integer col
---@return integer row
function Square:to(system) end

---For a database query: bounds on x, y, x + y and x - y that together select exactly the cells of
---`range(radius, metric)`.
---@param radius number
---@param metric? "manhattan"|"chebyshev" Default "manhattan".
---@return table<"x"|"y"|"sum"|"difference", wayfare.Bounds>
function Square:window(radius, metric) end

---The first two components as two values.
---@return integer q
---@return integer r
function Hex:unpack() end

---The distance to another hex. In both metrics neighbors are 1 apart.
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

---One of the cells that `neighbors` lists.
---@param direction integer Its position in that list.
---@return wayfare.Hex
function Hex:neighbor(direction) end

---The six cells beyond the corners, two steps away, clockwise from (1, 1).
---@return wayfare.Hex[]
function Hex:diagonals() end

---The direction that points most nearly at another cell, as a position in the list of `neighbors`.
---Halfway between two directions, it is the clockwise one.
---@param other wayfare.Hex
---@return integer? direction
---@return "same cell"? reason
function Hex:direction(other) end

---This cell turned clockwise on screen, by 60 degrees a turn.
---@param turns integer Negative turns go the other way.
---@param center? wayfare.Hex Default (0, 0).
---@return wayfare.Hex
function Hex:rotate(turns, center) end

---This cell mirrored about `center`. Axis "q" keeps q and swaps r and s; "-q" is the mirror at
---right angles to that one, and negates q.
---@param axis "q"|"r"|"s"|"-q"|"-r"|"-s"
---@param center? wayfare.Hex Default (0, 0).
---@return wayfare.Hex
function Hex:reflect(axis, center) end

---The cells at most `radius` away, row by row: in the order of r, and then of q.
---@param radius number
---@param metric? wayfare.HexMetric Default "steps".
---@return wayfare.Hex[]
function Hex:range(radius, metric) end

---The cells more than `radius - 1` and at most `radius` away, clockwise from +q.
---@param radius number
---@param metric? wayfare.HexMetric Default "steps".
---@return wayfare.Hex[]
function Hex:ring(radius, metric) end

---The cells of `range`, ring by ring outward.
---@param radius number
---@param metric? wayfare.HexMetric Default "steps".
---@return wayfare.Hex[]
function Hex:spiral(radius, metric) end

---The cells of `spiral` whose centers lie in a wedge that points at `toward`, except this cell.
---@param toward wayfare.Hex Any other cell.
---@param radius number
---@param arc? number The whole width in degrees, from 1 to 360. Default 60.
---@param metric? wayfare.HexMetric Default "steps".
---@return wayfare.Hex[]
function Hex:cone(toward, radius, arc, metric) end

---The straight line to another cell, including both ends. The line back is the same, reversed.
---@param other wayfare.Hex
---@return wayfare.Hex[]
function Hex:line(other) end

---Every cell that the segment between the two centers touches, if only at a corner, in order.
---@param other wayfare.Hex
---@return wayfare.Hex[]
function Hex:supercover(other) end

---A shortest walk to another cell, including both ends. Each step changes the two components with
---the largest gaps. Of equal gaps, q comes before r, and r before s.
---@param other wayfare.Hex
---@return wayfare.Hex[]
function Hex:walk(other) end

---The fractional coordinates that lie a share `t` of the way to another cell.
---@param other wayfare.Hex
---@param t number 0 is this cell and 1 the other. Values beyond those go on along the line.
---@return number q
---@return number r
function Hex:lerp(other, t) end

---This cell's two or three numbers in another system.
---@param system wayfare.HexSystem
---@return integer ...
function Hex:to(system) end

---For a database query: bounds on each of a system's three axes that together select exactly the
---cells of `range(radius)`.
---@param radius number
---@param system? "cube"|"x+y-z"|"x-y+z"|"x-y-z" Default "cube".
---@return table<"q"|"r"|"s"|"x"|"y"|"z", wayfare.Bounds>
function Hex:window(radius, system) end
