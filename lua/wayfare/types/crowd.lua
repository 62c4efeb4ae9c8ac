---@meta

---@class wayfare.Mover
local Mover = {}

---An empty crowd of this mover's units. The mover must have no footprint.
---@return wayfare.Crowd
function Mover:crowd() end

---Units that walk to their goals a tick at a time, and make way for each other. No two ever share a
---cell, swap cells or cross on diagonals. `#crowd` counts them.
---@class wayfare.Crowd
---@operator len: integer
local Crowd = {}

---Adds a unit, or changes its cell and goals. Units with the same goals share one field, and spread
---over them.
---@param id any Names the unit.
---@param at wayfare.Cell
---@param goals? wayfare.Cells Without them it keeps its place, stepping aside if need be.
---@return true? placed
---@return "occupied"|"off map"|nil why
function Crowd:set(id, at, goals) end

---Takes a unit out, if it is there.
---@param id any
function Crowd:remove(id) end

---The cell of a unit, or nil if it is not in the crowd.
---@param id any
---@return wayfare.Cell?
function Crowd:at(id) end

---Plays one tick, in which each unit takes one step or waits.
---@return integer underway How many of the units that have goals are not on one.
function Crowd:step() end
