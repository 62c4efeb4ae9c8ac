---@meta

---@class wayfare
local wf = {}

---@alias wayfare.LayoutKind "orthogonal"|"isometric"|"oblique"|"pointy"|"flat"

---How high a cell is drawn: a number of levels, or the layer that holds them.
---@alias wayfare.Level number|wayfare.Layer

---The shape and size of a cell on screen.
---@class wayfare.LayoutOptions
---@field kind wayfare.LayoutKind The first three draw squares, the last two hexes.
---@field width number A cell's width in pixels, from 0.001 to 1,000,000.
---@field height number A cell's height in pixels, in the same range.
---@field side? number A hex's upright or top side. Default: half its height, or its width if flat.
---@field skew? number[] If oblique: `{ x, y }`, the pixels that a row adds to x and a column to y.
---@field origin? number[] `{ x, y }`, the top left of the box of cell (0, 0). Default `{ 0, 0 }`.
---@field rise? number Pixels up the screen for each level of height. Default half the height.
---@field rotate? integer Turns the view clockwise, in quarter turns, or sixths on hexes. Default 0.

---Says where each cell is drawn, and which cell is under a pixel. Its fields are its options. A
---layout never changes, and two are equal if their options are.
---@class wayfare.Layout
---@field kind wayfare.LayoutKind
---@field grid wayfare.Grid The grid that it draws.
---@field width number
---@field height number
---@field side number? On hexes.
---@field skew number[]? On oblique layouts.
---@field origin number[]
---@field rise number
---@field rotate integer From 0 to 3, or to 5 on hexes.
local Layout = {}

---Makes a layout.
---@param options wayfare.LayoutOptions
---@return wayfare.Layout
function wf.layout(options) end

---The smallest rectangle around a cell: where its sprite goes.
---@param cell wayfare.Cell
---@param level? wayfare.Level
---@return number x
---@return number y
---@return number width
---@return number height
function Layout:box(cell, level) end

---The middle of a cell.
---@param cell wayfare.Cell
---@param level? wayfare.Level
---@return number x
---@return number y
function Layout:center(cell, level) end

---A cell's four or six corners as x1, y1, x2, y2, ..., clockwise. The side that faces its first
---neighbor runs from the second corner to the third.
---@param cell wayfare.Cell
---@param level? wayfare.Level
---@return number ...
function Layout:corners(cell, level) end

---The side of `cell` that faces `neighbor`, clockwise around `cell`.
---@param cell wayfare.Cell
---@param neighbor wayfare.Cell
---@param map? wayfare.Map|wayfare.Layer Needed across a seam. A layer also raises the side.
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function Layout:edge(cell, neighbor, map) end

---The cell that is drawn at a pixel. Without `map`, there is always exactly one. With a map, holes
---and cells off the map give `nil, "off map"`. With a layer of heights in place of the map, cells
---are columns, and the one in front is picked.
---@param x number
---@param y number
---@param map? wayfare.Map|wayfare.Layer
---@return wayfare.Cell? cell Beyond the seam of a wrapped map, the alias that is drawn there.
---@return "top"|"side"|"off map"|nil face With `map`: the part that was hit, or why none was.
---@overload fun(self: wayfare.Layout, x: number, y: number): wayfare.Cell
function Layout:pick(x, y, map) end

---The top left of the view of this size that is centered on a cell.
---@param cell wayfare.Cell
---@param width number
---@param height number
---@param level? wayfare.Level
---@return number x
---@return number y
function Layout:focus(cell, width, height, level) end

---Loops over the cells that overlap a rectangle, from back to front: use it to draw what is on
---screen. There may be at most 2^22. A loop that runs to its end makes no garbage, except for cells
---that have just come into view.
---@param x number
---@param y number
---@param width number
---@param height number
---@param map? wayfare.Map|wayfare.Layer Leaves out cells off the map. A layer also raises them.
---@return fun(): wayfare.Cell?
function Layout:visible(x, y, width, height, map) end

---The smallest rectangle around all of a map's tiles. With a layer of heights, it leaves room for
---the raised cells.
---@param map wayfare.Map|wayfare.Layer
---@return number x
---@return number y
---@return number width
---@return number height
function Layout:bounds(map) end

---The pixel at fractional coordinates. Whole coordinates give the center of a cell.
---@param x number Or q.
---@param y number Or r.
---@param level? number
---@return number x
---@return number y
function Layout:project(x, y, level) end

---The fractional coordinates of a pixel: the inverse of `project`.
---@param x number
---@param y number
---@param level? number
---@return number x Or q.
---@return number y Or r.
function Layout:unproject(x, y, level) end

---A number to sort sprites by: larger is in front. It grows by 1 for each line of cells down the
---screen, in the order of `visible`. On one line, the higher level is in front.
---@param x number Or q. It may be fractional.
---@param y number Or r.
---@param level? number
---@return number
function Layout:depth(x, y, level) end

---Where to draw a sprite that has walked `t` steps along a path, from the center of one cell to
---that of the next. It makes no garbage.
---@param path wayfare.Path|wayfare.Cell[]
---@param t number From 0 to `#path - 1`. Beyond those it gives the nearer end.
---@param heights? wayfare.Layer|wayfare.Map A layer raises it. A list needs either to cross a seam.
---@return number x
---@return number y
function Layout:along(path, t, heights) end

---The options as plain data, safe for JSON. `wf.layout` takes it, as does a map's `layout` key.
---@return wayfare.LayoutOptions
function Layout:dump() end
