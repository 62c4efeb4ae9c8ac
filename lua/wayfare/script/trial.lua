-- Lists every mistake in the rules of one mover or vision. wayfare raises at the first, so each is
-- mended in a copy, which is then tried again.
local copy = require("wayfare.script.copy")
local keys = require("wayfare.script.keys")
local wf = require("wayfare")

local MOST_MISTAKES = 50

---@class wayfare.script.Mistake
---@field way any[] The keys that lead to it from the unit.
---@field cause string

---Takes out the value, or failing that the nearest around it that can go without leaving a gap in
---a list. A misspelt key gets its right name.
---@param owner table
---@param way any[]
---@param depth integer
---@param meant? string
---@return boolean mended
local function mend(owner, way, depth, meant)
  local key = way[depth]
  local value = owner[key]
  if depth < #way and type(value) == "table" and mend(value, way, depth + 1, meant) then
    return true
  elseif value == nil or type(key) ~= "string" then
    return false
  end
  owner[key] = nil
  if meant and depth == #way and owner[meant] == nil then
    owner[meant] = value
  end
  return true
end

---@param value any
---@param way any[]
---@return boolean
local function holds(value, way)
  for _, key in ipairs(way) do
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
---@return wayfare.script.Mistake[]
---@return table? mended the rules without them, unless the costs had to go
return function(entry, method, grid)
  local empty = wf.map { grid = grid, width = 1, height = 1, fill = false }
  local mistakes, mended, priced = {}, copy(entry), true
  for _ = 1, MOST_MISTAKES do
    local ok, problem = pcall(empty[method], empty, mended)
    if ok then
      return mistakes, priced and mended or nil
    end
    local place, cause = tostring(problem):match("^(.-): (.*)$")
    local is_unit = not place or place == "rules" and not holds(mended, { "rules" })
    local way = is_unit and {} or keys.split(place, mended)
    -- What is missing only because it was taken out is no mistake of the script's.
    if holds(mended, way) or not holds(entry, way) then
      mistakes[#mistakes + 1] = { way = way, cause = cause or tostring(problem) }
    end
    if is_unit or not mend(mended, way, 1, cause:match('^unknown key %(did you mean "(.-)"')) then
      break
    end
    priced = priced and way[1] ~= "cost" and way[1] ~= "default"
  end
  return mistakes, nil
end
