-- Writes JSON that is the same on every runtime: keys are sorted, and numbers exact.
local tables = require("wayfare.tables")

-- dkjson would round to 14 digits, and write 3 as 3.0 on some runtimes.
local EXACT = {
  __tojson = function(box)
    local short = ("%.15g"):format(box[1])
    return tonumber(short) == box[1] and short or ("%.17g"):format(box[1])
  end,
}

---A copy that dkjson writes the same way everywhere.
---@param value any
---@return any
local function canonical(value)
  if type(value) == "number" and math.abs(value) < math.huge then
    return setmetatable({ value }, EXACT)
  elseif type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = canonical(item)
  end
  local order = value[1] == nil and tables.sorted_keys(copy) or nil
  return setmetatable(copy, { __jsonorder = order })
end

---@param value table
---@param indent? boolean
---@return string
return function(value, indent)
  return tostring(require("dkjson").encode(canonical(value), { indent = indent }))
end
