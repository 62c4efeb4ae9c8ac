---@meta

---@class wayfare.Map
local Map = {}

---An immutable set of a map's cells, listed by tile row and then column. `+`, `-` and `*` give the
---union, difference and intersection with any cells, and `==` compares two regions.
---@class wayfare.Region: wayfare.CellSet
---@operator len: integer
---@operator add(wayfare.Cells): wayfare.Region
---@operator sub(wayfare.Cells): wayfare.Region
---@operator mul(wayfare.Cells): wayfare.Region
local Region = {}

---The region of these cells, less holes and those off the map.
---@param cells wayfare.Cells
---@return wayfare.Region
function Map:region(cells) end

---The cells that have a terrain, or without one all cells that are no holes.
---@param terrain? string
---@return wayfare.Region
function Map:find(terrain) end

---Whether a cell, or any alias of it, is a member.
---@param cell wayfare.Cell
---@return boolean
function Region:has(cell) end

---The members as a new list.
---@return wayfare.Cell[]
function Region:cells() end

---For `for cell in region:each() do`. After the first loop it makes no garbage.
---@return fun(region: wayfare.Region, last?: wayfare.Cell): wayfare.Cell next
---@return wayfare.Region region
function Region:each() end

---The map's cells that lie `min` to `max` from at least one member, across seams: an attack range.
---@param min number
---@param max number It may be `math.huge`.
---@param metric? wayfare.Metric Default "manhattan" or "steps".
---@return wayfare.Region
function Region:spread(min, max, metric) end

---The border, as `{ inside, outside }` for each side of a member beyond which lies no member.
---`outside` may be a hole or off the map. They come in tile order, then in that of `neighbors`.
---Each call makes a new list, so keep it to draw it frame after frame.
---@return wayfare.Cell[][]
function Region:outline() end
