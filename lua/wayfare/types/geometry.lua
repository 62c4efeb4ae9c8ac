---@meta

---@class wayfare.MapDescription
---@field shape? wayfare.MapShape Default "rectangle". The tiles around other shapes are holes.
---@field radius? integer Of a hexagon, whose center is hex(0, 0).
---@field size? integer Of a triangle: the cells along each side.

---@alias wayfare.MapShape "rectangle"|"hexagon"|"triangle"|"parallelogram"

---@class wayfare.Link
---@field from wayfare.Cell
---@field to wayfare.Cell
---@field cost number

---@class wayfare.Map
local Map = {}

---All edges by name, each once as `{ a, b }`, in the tile order of `a`.
---@return table<string, wayfare.Cell[][]>
function Map:edges() end

---All links by name, in the tile order of `from`, then of `to`.
---@return table<string, wayfare.Link[]>
function Map:links() end

---@class wayfare.Region
local Region = {}

---The map's cells that lie `min` to `max` from at least one member, across seams: an attack range.
---@param min number
---@param max number It may be `math.huge`.
---@param metric? wayfare.Metric Default "manhattan" or "steps".
---@return wayfare.Region
function Region:spread(min, max, metric) end

---The border, as `{ inside, outside }` for each side of a member beyond which lies no member.
---`outside` may be a hole or off the map. They come in tile order, then in that of `neighbors`.
---@return wayfare.Cell[][]
function Region:outline() end
