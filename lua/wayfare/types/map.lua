---@meta

---@class wayfare
local wf = {}

---Which rows or columns of tiles are shifted: rows (r) to the right, or columns (q) down.
---@alias wayfare.Offset "odd-r"|"even-r"|"odd-q"|"even-q"

---A terrain's name, or false for a hole: a tile that is never entered or seen.
---@alias wayfare.Terrain string|false

---@alias wayfare.MapShape "rectangle"|"hexagon"|"triangle"|"parallelogram"

---A one-way step from any cell to any other, such as stairs or a portal.
---@class wayfare.Link
---@field from wayfare.Cell
---@field to wayfare.Cell
---@field cost number

---What `wf.map` builds a map from: `rows`, `tiles`, or a size and a `fill`. Without a `legend`,
---each character of `rows` or value of `tiles` is its own terrain's name.
---@class wayfare.MapDescription
---@field grid wayfare.Grid
---@field rows? string[] A string for each row, in which each character is one tile.
---@field tiles? (string|integer|boolean)[][] An array `[row][col]`, from 1. False is a hole.
---@field legend? table<string|integer|boolean, wayfare.Terrain> The terrain of each value.
---@field width? integer In tiles.
---@field height? integer In tiles.
---@field fill? wayfare.Terrain The terrain of every cell of a map made from a size.
---@field shape? wayfare.MapShape Default "rectangle". The tiles around other shapes are holes.
---@field radius? integer Of a hexagon: the steps from its center, hex(0, 0), to its rim.
---@field size? integer Of a triangle: the cells along each side.
---@field offset? wayfare.Offset Default "odd-r" on hexes. On squares it makes the map staggered.
---@field origin? integer[] The first tile as `{ col, row }`. Default `{ 0, 0 }`.
---@field wrap? "x"|"y"|"xy" The axes on which it wraps. Shifted rows or columns must then pair up.
---@field layout? wayfare.Layout|wayfare.LayoutOptions How the map is drawn.
---@field objects? table[] Kept as `map.objects`.
---@field properties? table<string, any> Kept as `map.properties`.

---A rectangle of tiles, each with a terrain. On a map that wraps, many coordinates name the same
---tile. They are its aliases, and the map's methods accept any of them.
---@class wayfare.Map
---@field grid wayfare.Grid
---@field offset? wayfare.Offset Nil on squares that are not staggered.
---@field width integer In tiles.
---@field height integer In tiles.
---@field origin integer[] The first tile as `{ col, row }`.
---@field wraps? "x"|"y"|"xy" The axes on which it wraps.
---@field layout wayfare.Layout The one given, the file's, or a default for the grid and offset.
---@field objects table[] Spawn points and other objects from the editor.
---@field properties table<string, any> The map's own properties from the editor.
local Map = {}

---Builds a map, or restores one from `map:dump()`.
---@param description wayfare.MapDescription|table
---@return wayfare.Map
function wf.map(description) end

---The cell of a tile, or nil off the map.
---@param col integer
---@param row integer
---@return wayfare.Cell?
function Map:cell(col, row) end

---The tile of a cell, or nil off the map.
---@param cell wayfare.Cell
---@return integer? col
---@return integer? row
function Map:tile(cell) end

---The alias of a cell that lies inside the map's rectangle, or nil off the map.
---@param cell wayfare.Cell
---@return wayfare.Cell?
function Map:wrap(cell) end

---A cell's terrain: false for a hole, and nil off the map.
---@param cell wayfare.Cell
---@return wayfare.Terrain?
function Map:terrain(cell) end

---Changes a cell's terrain. There is nothing to refresh: movers and visions follow the map.
---@param cell wayfare.Cell
---@param terrain wayfare.Terrain
function Map:set_terrain(cell, terrain) end

---Changes the terrain of many cells, holes included. Those off the map are ignored.
---@param cells wayfare.Cells
---@param terrain wayfare.Terrain
function Map:fill(cells, terrain) end

---The terrains' names as a new array `[row][col]`, counted from 1, which `wf.map` takes as `tiles`.
---@return wayfare.Terrain[][]
function Map:tiles() end

---An independent map with the same terrain, layers, edges, links and layout, and with deep copies
---of the tables in `objects` and `properties`.
---@return wayfare.Map
function Map:copy() end

---How many cells have each terrain that is on the map.
---@return table<string, integer>
function Map:terrains() end

---The distance between two cells, the short way across any seam.
---@param a wayfare.Cell
---@param b wayfare.Cell
---@param metric? wayfare.Metric
---@return number
function Map:distance(a, b, metric) end

---Like `b - a`, but the short way across any seam. Adding it to `a` gives `b` or an alias of it.
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return wayfare.Cell
function Map:vector(a, b) end

---Like `a:line(b)`, but the short way across any seam. It includes both ends, and also holes and
---cells off the map. The line from `b` to `a` is the same, reversed.
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return wayfare.Cell[]
function Map:line(a, b) end

---A cell's neighbors, without holes and those off the map, in the order of `cell:neighbors()`.
---@param cell wayfare.Cell
---@param count? 4|6|8 On squares, 8 adds the diagonal neighbors.
---@return wayfare.Cell[]
function Map:neighbors(cell, count) end

---Sets or clears an edge, such as a river or a wall, on the side that two cells share.
---@param name string
---@param a wayfare.Cell
---@param b wayfare.Cell
---@param present boolean
function Map:set_edge(name, a, b, present) end

---Whether there is an edge of this name between two cells.
---@param name string
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return boolean
function Map:edge(name, a, b) end

---Adds a one-way link from `a` to `b`, for the movers that list its name.
---@param name string
---@param a wayfare.Cell
---@param b wayfare.Cell
---@param cost number|false False removes it.
function Map:link(name, a, b, cost) end

---The cost of the link of this name from `a` to `b`, or nil if there is none.
---@param name string
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return number?
function Map:link_cost(name, a, b) end

---A list of the edges of each name. Each edge is there once, as `{ a, b }`, row by row of `a`.
---@return table<string, wayfare.Cell[][]>
function Map:edges() end

---A list of the links of each name, ordered row by row of `from`, and then of `to`.
---@return table<string, wayfare.Link[]>
function Map:links() end
