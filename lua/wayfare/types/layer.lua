---@meta

---@class wayfare.Map
local Map = {}

---A finite number for each tile of a map, 0 at first. A call whose result would overflow raises an
---error and changes nothing.
---@class wayfare.Layer
---@field name? string Nil for a scratch layer.
local Layer = {}

---@class wayfare.NoiseOptions
---@field seed? integer Default 1.
---@field scale? number About how many cells wide the largest features are: 1 or more. Default 16.
---@field octaves? integer 1 to 16. Each adds detail of half the size and weight. Default 3.

---The layer of this name. It takes no memory until a number other than 0 is written.
---@param name string
---@return wayfare.Layer
function Map:layer(name) end

---A new layer that no rule can name and no save or copy holds. Writing it does not edit the map.
---@return wayfare.Layer
function Map:scratch_layer() end

---A cell's number, or nil outside the map's bounds.
---@param cell wayfare.Cell
---@return number?
function Layer:get(cell) end

---Sets a cell's number.
---@param cell wayfare.Cell
---@param value number Any finite number.
function Layer:set(cell, value) end

---Sets the number of these cells, or of all.
---@param value number Any finite number.
---@param cells? wayfare.Cells
function Layer:fill(value, cells) end

---The cells whose number is from `min` to `max`, both included, less holes.
---@param min? number Nil leaves this side open.
---@param max? number Likewise.
---@return wayfare.Region
function Layer:find(min, max) end

---Adds `weight` times a number, another layer of this map, a field's costs, a danger's counts, or 1
---for each of any other cells. Cells that the source lacks gain nothing.
---@param source number|wayfare.Layer|wayfare.Cells
---@param weight? number Default 1.
function Layer:add(source, weight) end

---Multiplies every number.
---@param factor number
function Layer:scale(factor) end

---Sets each tile to how many of its neighbors, as in `map:neighbors`, are among these cells.
---@param cells wayfare.Cells
---@param count? 4|6|8 On squares 8 counts the diagonals too.
function Layer:count_neighbors(cells, count) end

---Spreads the numbers by one step, and keeps their sum. All at once, each cell gains `rate / 4` (on
---hexes `rate / 6`) of each neighbor's number less its own.
---@param rate number From 0 to 1.
---@param within? wayfare.Cells Only these cells give and take. Default: all but holes.
function Layer:diffuse(rate, within) end

---Sets every tile to smooth noise from 0 to 1, with no seam on a wrapped map. The same options give
---the same bits on every platform and in every release.
---@param options? wayfare.NoiseOptions
function Layer:noise(options) end

---The numbers of all tiles, holes too, in one list, row by row.
---@param out? number[] A list to refill, in place of a new one.
---@return number[]
function Layer:values(out) end

---Sets all tiles from a list such as `values` gives.
---@param list number[]
function Layer:set_values(list) end
