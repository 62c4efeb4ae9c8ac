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

---The cells that have a terrain, or any of a list; without one, all cells that are no holes.
---@param terrain? string|string[]
---@return wayfare.Region
function Map:find(terrain) end

---The cells of a rectangle of tiles, across seams, less holes and those off the map.
---@param col integer Of its first tile.
---@param row integer
---@param width integer
---@param height integer
---@return wayfare.Region
function Map:rectangle(col, row, width, height) end

---Whether a cell, or any alias of it, is a member.
---@param cell wayfare.Cell
---@return boolean
function Region:has(cell) end

---The same as `region:cells()[i]`, without making the list.
---@param i integer
---@return wayfare.Cell?
function Region:at(i) end

---The connected parts, across seams: the largest first, and equal ones by their first cell.
---@param count? 4|6|8 On squares 8 joins diagonal neighbors too.
---@return wayfare.Region[]
function Region:components(count) end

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
