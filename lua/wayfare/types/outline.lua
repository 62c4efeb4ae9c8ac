---@meta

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
