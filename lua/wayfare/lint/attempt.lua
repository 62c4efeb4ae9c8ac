-- Like pcall, but gives a bad argument or rule in the parts that the native module made it from.
local take_mistake = require("wayfare.core").internal.take_mistake

---@class wayfare.lint.Refusal
---@field place? string Such as "steps[2].cost". Nil for any other error, such as a script's.
---@field cause string Without a place, the whole error.
---@field meant? string The key that an unknown one is nearly.

---@param action function
---@param ... any
---@return boolean ok
---@return any result a wayfare.lint.Refusal if it failed
return function(action, ...)
  take_mistake()
  local ok, result = pcall(action, ...)
  if ok then
    return true, result
  end
  local place, cause, meant = take_mistake()
  return false, { place = place, cause = cause or tostring(result), meant = meant }
end
