---@meta

---@class wayfare
local wf = {}

---A source of random numbers. A seed gives the same ones on every platform and in every release.
---Do not use them for secrets.
---@class wayfare.Random
local Random = {}

---The state of a source of random numbers, as plain data that is safe for JSON.
---@class wayfare.RandomDump
---@field format integer The version of the format: 1.
---@field state string 16 hexadecimal digits.

---Makes a source of random numbers from a whole number, or restores one from `random:dump()`.
---@param seed integer|wayfare.RandomDump
---@return wayfare.Random
function wf.random(seed) end

---A whole number from `min` to `max`, both included, each equally likely.
---@param min integer
---@param max integer
---@return integer
function Random:int(min, max) end

---A number that is at least 0 and less than 1.
---@return number
function Random:float() end

---An item of a list, or one of the `cells()` of a region or other result, each equally likely; nil
---if there is none.
---@param list any[]|wayfare.Region|wayfare.Reach|wayfare.Path|wayfare.Field|wayfare.Danger
---@return any
function Random:pick(list) end

---Puts a list in a random order, in place.
---@param list any[]
---@return any[] list
function Random:shuffle(list) end

---The state, for saving. `wf.random(dump)` goes on from here, with the same numbers.
---@return wayfare.RandomDump
function Random:dump() end
