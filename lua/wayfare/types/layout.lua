---@meta

---@class wayfare
local wf = {}

---@alias wayfare.LayoutKind "orthogonal"|"isometric"|"oblique"|"pointy"|"flat"

---How high a cell is drawn: a number of levels, or the layer that holds them.
---@alias wayfare.Level number|wayfare.Layer

---@class wayfare.LayoutOptions
---@field kind wayfare.LayoutKind The first three draw squares, the last two hexes.
---@field width number A cell's width in pixels, from 0.001 to 1,000,000.
---@field height number A cell's height in pixels, in the same range.
---@field side? number Hexes: the upright or level side. Default half the height, or width if flat.
---@field skew? number[] Oblique: `{ x, y }`, what each row adds to x and each column to y.
---@field origin? number[] `{ x, y }`, the top left of the box of cell (0, 0). Default `{ 0, 0 }`.
---@field rise? number Pixels up the screen for each level of height. Default half the height.
---@field rotate? integer Turns the view: cell c is drawn where `c:rotate(rotate)` would be.

---The way from cells to pixels and back. Layouts never change, and are equal if their options are.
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
---@param map? wayfare.Map|wayfare.Layer Allows a neighbor across a seam. A layer also lifts it.
---@return number x1
---@return number y1
---@return number x2
---@return number y2
function Layout:edge(cell, neighbor, map) end

---The cell whose outline holds the point. Without `map`, every point has exactly one. With a map,
---holes and what is off it give `nil, "off map"`. With a layer of heights, cells are columns, and
---the front one wins.
---@param x number
---@param y number
---@param map? wayfare.Map|wayfare.Layer
---@return wayfare.Cell? cell As drawn there: beyond a seam it is an alias.
---@return "top"|"side"|"off map"|nil face With `map`: the part of the column, or the reason.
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

---Loops over the cells whose outlines overlap a rectangle, back to front: at most 2^22. A loop that
---runs to its end makes no garbage once its cells have been seen.
---@param x number
---@param y number
---@param width number
---@param height number
---@param map? wayfare.Map|wayfare.Layer Only its cells; of a layer, those whose columns overlap.
---@return fun(): wayfare.Cell?
function Layout:visible(x, y, width, height, map) end

---The smallest rectangle around all of a map's tiles. A layer adds room for its levels.
---@param map wayfare.Map|wayfare.Layer
---@return number x
---@return number y
---@return number width
---@return number height
function Layout:bounds(map) end

---The pixel at fractional coordinates. Whole ones are the centers of cells.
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

---A number to sort sprites by: larger is in front. It counts the lines of cells in which `visible`
---goes down the screen, and on one line the higher level is in front.
---@param x number Or q. It may be fractional.
---@param y number Or r.
---@param level? number
---@return number
function Layout:depth(x, y, level) end

---The pixel `t` steps along a path, between the centers of its cells. It makes no garbage.
---@param path wayfare.Path|wayfare.Cell[]
---@param t number From 0 to `#path - 1`. Beyond those it gives the nearer end.
---@param heights? wayfare.Layer|wayfare.Map A layer lifts it. With either, a list can cross seams.
---@return number x
---@return number y
function Layout:along(path, t, heights) end

---The options as plain data that survives JSON. `wf.layout` takes it, as does a map's `layout` key.
---@return wayfare.LayoutOptions
function Layout:dump() end
