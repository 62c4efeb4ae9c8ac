---@meta

---@class wayfare.Mover
local Mover = {}

---An empty crowd of units that move by this mover's rules. Those may not have `footprint` or
---`pivot`, and their `no_stop` is ignored.
---@return wayfare.Crowd
function Mover:crowd() end

---Units that walk to their goals a tick at a time, and make way for each other. No two ever share a
---cell, swap cells or cross on diagonals. `#crowd` counts them.
---@class wayfare.Crowd
---@operator len: integer
local Crowd = {}

---Adds a unit, or changes its cell and goals. Units that have the same goals share one field, and
---spread out over the goals. A Field is refused as `goals`.
---@param id any Names the unit: any value but nil and NaN.
---@param at wayfare.Cell Where it stands. Pass `crowd:at(id)` to change only its goals.
---@param goals? wayfare.Cells Without them it stays, but steps aside for others and comes back.
---@return true? placed
---@return "occupied"|"off map"|nil why "off map" if `at` is, or if all the goals are.
function Crowd:set(id, at, goals) end

---Takes a unit out, if it is there.
---@param id any
function Crowd:remove(id) end

---The cell of a unit, or nil if it is not in the crowd.
---@param id any
---@return wayfare.Cell?
function Crowd:at(id) end

---Plays one tick, in which each unit takes one step or waits.
---@return integer underway How many units with goals are not on one. It may never reach 0.
function Crowd:step() end
