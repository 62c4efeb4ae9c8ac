---@meta

---@class wayfare.Map
local Map = {}

---A number for each tile of a map, such as its height, which is 0 at first. The numbers are finite:
---a call whose result would overflow raises an error, and changes nothing.
---@class wayfare.Layer
---@field name? string Nil for a scratch layer.
local Layer = {}

---What kind of noise `layer:noise` makes.
---@class wayfare.NoiseOptions
---@field seed? integer Each seed gives other noise. Default 1.
---@field scale? number About how many cells wide the largest features are: 1 or more. Default 16.
---@field octaves? integer Levels of detail, 1 to 16, each half as large and as strong. Default 3.

---The map's layer of this name, which is made if there is none yet. Rules can refer to it, and
---saves hold it. It takes no memory until a number other than 0 is written.
---@param name string
---@return wayfare.Layer
function Map:layer(name) end

---A new layer for your own sums. It is no part of the map: rules cannot refer to it, saves and
---copies do not hold it, and writing to it is not an edit of the map.
---@return wayfare.Layer
function Map:scratch_layer() end

---A cell's number, or nil off the map.
---@param cell wayfare.Cell
---@return number?
function Layer:get(cell) end

---Sets a cell's number.
---@param cell wayfare.Cell
---@param value number Any finite number.
function Layer:set(cell, value) end

---Sets many cells to one number.
---@param value number Any finite number.
---@param cells? wayfare.Cells Default: every tile.
function Layer:fill(value, cells) end

---The cells whose number is from `min` to `max`, both included. Holes are left out.
---@param min? number Nil means no lower bound.
---@param max? number Nil means no upper bound.
---@return wayfare.Region
function Layer:find(min, max) end

---Adds a source to the layer. A number is added to every tile. A layer adds its numbers, a field
---its costs and a danger zone its counts; these must be of the same map. Any other set of cells
---adds 1 to each of its cells. Cells that the source lacks gain nothing.
---@param source number|wayfare.Layer|wayfare.Cells
---@param weight? number Multiplies what is added. Default 1.
function Layer:add(source, weight) end

---Multiplies every number.
---@param factor number
function Layer:scale(factor) end

---Sets each tile to the number of its `map:neighbors` that are among these cells.
---@param cells wayfare.Cells
---@param count? 4|6|8 On squares, 8 counts the diagonal neighbors too.
function Layer:count_neighbors(cells, count) end

---Lets the numbers spread by one step. Each cell gives `rate / 4` of its number to each neighbor,
---or `rate / 6` on hexes. All cells give at the same moment, so the sum stays the same.
---@param rate number From 0 to 1.
---@param within? wayfare.Cells Only these cells give and take. Default: all but holes.
function Layer:diffuse(rate, within) end

---Sets every tile to smooth noise from 0 to 1, with no seam on a wrapped map. The same options give
---the same numbers on every platform and in every release.
---@param options? wayfare.NoiseOptions
function Layer:noise(options) end

---The numbers of all tiles, holes included, in one flat list, row by row.
---@param out? number[] A list to refill, in place of a new one.
---@return number[]
function Layer:values(out) end

---Sets all tiles from a list such as `values` gives.
---@param list number[]
function Layer:set_values(list) end
