---@meta

---The module `wayfare.svg`, which draws maps.
---@class wayfare.svg
local svg = {}

---"#rgb", "#rrggbb", or a name: blue, red, yellow, purple, teal, orange, pink, green, brown, gray,
---black or white.
---@alias wayfare.svg.Color string

---Text to draw. Numbers show at most two decimals.
---@alias wayfare.svg.Text string|number

---A cell, or fractional coordinates as `{ x, y }`.
---@alias wayfare.svg.Position wayfare.Cell|number[]

---An area to tint.
---@class wayfare.svg.Region
---@field cells wayfare.Cells
---@field name? wayfare.svg.Text Its entry in the legend.
---@field color? wayfare.svg.Color
---@field opacity? number From 0 to 1. Default 0.5.
---@field outline? boolean Whether to draw its border. Default true.

---A route to draw from cell to cell.
---@class wayfare.svg.Path
---@field cells wayfare.Path|wayfare.Cell[] A leap between cells that do not touch is dashed.
---@field name? wayfare.svg.Text Its entry in the legend.
---@field color? wayfare.svg.Color
---@field dashed? boolean
---@field turns? wayfare.svg.Text[]|false Each cell's turn, shown where it ends. Default: a Path's.

---A straight line to draw.
---@class wayfare.svg.Line
---@field from wayfare.svg.Position
---@field to wayfare.svg.Position
---@field name? wayfare.svg.Text Its entry in the legend.
---@field color? wayfare.svg.Color
---@field dashed? boolean
---@field arrow? boolean Draws an arrowhead at `to`.

---A unit to draw as a disc.
---@class wayfare.svg.Unit
---@field at wayfare.Cells|number[] A disc on each of these cells, or one at `{ x, y }`.
---@field facing? wayfare.Cell A vector, along which an arrowhead points.
---@field label? wayfare.svg.Text A letter or two inside the disc.
---@field name? wayfare.svg.Text Its entry in the legend.
---@field color? wayfare.svg.Color

---What `svg.draw` draws, and how.
---@class wayfare.svg.Options
---@field title? wayfare.svg.Text A line of text above the map.
---@field layout? wayfare.Layout|wayfare.LayoutOptions Default: the map's.
---@field scale? number Picture pixels to a layout pixel. By default the picture fits a page.
---@field crop? wayfare.Cells Draws only the rectangle around these cells.
---@field margin? number How many cells to show around `crop`. Default 1.
---@field heights? wayfare.Layer|string Raises each cell by its level in this layer of the map.
---@field colors? table<string, wayfare.svg.Color> A color for each terrain.
---@field grid? boolean Lines between cells. By default they show if the cells are large enough.
---@field legend? boolean False hides it. True lists the terrain even if there is only one.
---@field seen? wayfare.Cells The cells that are in view. All others lie in shadow.
---@field edges? table<string, wayfare.svg.Color|false>|false Colors by name; false hides.
---@field links? table<string, wayfare.svg.Color|false>|false Colors by name; false hides.
---@field labels? table<wayfare.Cell, wayfare.svg.Text>|fun(cell: wayfare.Cell): wayfare.svg.Text?
---@field regions? wayfare.svg.Region[] Tinted areas.
---@field paths? wayfare.svg.Path[] Routes from cell to cell.
---@field lines? wayfare.svg.Line[] Straight lines.
---@field units? wayfare.svg.Unit[] Discs.

---Draws a map with its edges and links, and whatever the options add.
---@param map wayfare.Map
---@param options? wayfare.svg.Options
---@return string svg
function svg.draw(map, options) end

---Joins pictures into one, side by side.
---@param pictures string[] From `svg.draw` or `svg.sheet`.
---@param columns? integer Default: all in one row.
---@return string svg
function svg.sheet(pictures, columns) end

---The default color of a terrain, which depends on its name alone.
---@param name string
---@return string color "#rrggbb"
function svg.terrain_color(name) end
