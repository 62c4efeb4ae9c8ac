-- Lists every mistake in the rules of one mover or vision. wayfare raises at the first, so each is
-- mended in a copy, which is then tried again.
local check = require("wayfare.check")
local keys = require("wayfare.script.keys")
local tables = require("wayfare.tables")
local wf = require("wayfare")

local MOST_MISTAKES = 50

---@class wayfare.lint.Mistake
---@field key_path any[] The keys that lead to it from the unit.
---@field cause string

---Takes out the value, or failing that the nearest around it that can go without leaving a gap in
---a list. A misspelled key gets its right name.
---@param owner table
---@param key_path any[]
---@param depth integer
---@param meant? string
---@return boolean mended
local function mend(owner, key_path, depth, meant)
  local key = key_path[depth]
  local value = owner[key]
  if depth < #key_path and type(value) == "table" and mend(value, key_path, depth + 1, meant) then
    return true
  elseif value == nil or type(key) ~= "string" then
    return false
  end
  owner[key] = nil
  if meant and depth == #key_path and owner[meant] == nil then
    owner[meant] = value
  end
  return true
end

---@param value any
---@param key_path any[]
---@return boolean
local function holds(value, key_path)
  for _, key in ipairs(key_path) do
    if type(value) ~= "table" then
      return false
    end
    value = value[key]
  end
  return value ~= nil
end

---@param entry any
---@param method string "mover" or "vision"
---@param grid wayfare.Grid
---@return wayfare.lint.Mistake[]
---@return table? mended the rules without them, unless the costs had to go
return function(entry, method, grid)
  local empty = wf.map { grid = grid, width = 1, height = 1, fill = false }
  local mistakes, mended, priced = {}, tables.copy(entry), true
  for _ = 1, MOST_MISTAKES do
    local ok, failure = check.catch(empty[method], empty, mended)
    if ok then
      return mistakes, priced and mended or nil
    end
    local place = failure.place
    local is_unit = not place or place == "rules" and not holds(mended, { "rules" })
    local key_path = place and not is_unit and keys.split(place, mended) or {}
    -- What is missing only because it was taken out is no mistake of the script's.
    if holds(mended, key_path) or not holds(entry, key_path) then
      mistakes[#mistakes + 1] = { key_path = key_path, cause = failure.cause }
    end
    if is_unit or not mend(mended, key_path, 1, failure.meant) then
      break
    end
    priced = priced and key_path[1] ~= "cost" and key_path[1] ~= "default"
  end
  return mistakes, nil
end
