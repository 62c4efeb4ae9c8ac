---@meta

---@class wayfare.Map
local Map = {}

---A set of a map's cells, which never changes and holds no holes. Its cells come row by row.
---Combine it with any set of cells: `+` gives those in either, `-` those only in the first, and `*`
---those in both. `==` compares two regions.
---@class wayfare.Region: wayfare.CellSet
---@operator len: integer
---@operator add(wayfare.Cells): wayfare.Region
---@operator sub(wayfare.Cells): wayfare.Region
---@operator mul(wayfare.Cells): wayfare.Region
local Region = {}

---The region of these cells, without holes and those off the map.
---@param cells wayfare.Cells
---@return wayfare.Region
function Map:region(cells) end

---The cells that have this terrain, or any terrain in a list. Without an argument, all cells except
---holes.
---@param terrain? string|string[]
---@return wayfare.Region
function Map:find(terrain) end

---The cells of a rectangle of tiles, without holes and those off the map. It wraps if the map does.
---@param col integer The column of its top left tile.
---@param row integer The row of that tile.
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

---The connected parts, such as the rooms of a floor: the largest first, and equal ones by their
---first cell. Cells connect across seams too.
---@param count? 4|6|8 On squares, 8 joins diagonal neighbors too.
---@return wayfare.Region[]
function Region:components(count) end

---The members as a new list.
---@return wayfare.Cell[]
function Region:cells() end

---Loops over the members: `for cell in region:each() do`. Only the first loop makes garbage.
---@return fun(region: wayfare.Region, last?: wayfare.Cell): wayfare.Cell next
---@return wayfare.Region region
function Region:each() end

---The map's cells at a distance of `min` to `max` from at least one member, such as an attack
---range. It crosses seams, and ignores terrain.
---@param min number
---@param max number It may be `math.huge`.
---@param metric? wayfare.Metric Default "manhattan" or "steps".
---@return wayfare.Region
function Region:spread(min, max, metric) end

---The border, as a pair `{ inside, outside }` for each side between a member and a cell that is not
---one. `outside` may be a hole or off the map. The pairs come row by row, and for each member in
---the order of `neighbors`. Each call makes a new list, so keep it if you draw it in every frame.
---@return wayfare.Cell[][]
function Region:outline() end
