-- Argument checks for the parts written in Lua, worded like the native module's.
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

local check = {}

local LARGEST = 1.7976931348623157e308 -- of the finite numbers

---@param place string
---@param what string
---@param value any
function check.expected(place, what, value)
  local shown = value ~= value and "nan" or strings.describe(value)
  error(("%s: expected %s, got %s"):format(place, what, shown), 0)
end

---Whether a value is a number from `least` to `most`. With no bounds, whether it is a finite one.
---@param value any
---@param least? number
---@param most? number
---@return boolean
function check.in_range(value, least, most)
  return type(value) == "number" and value >= (least or -LARGEST) and value <= (most or LARGEST)
end

---@param place string
---@param value any
---@return number
function check.finite(place, value)
  if not check.in_range(value) then
    check.expected(place, "a finite number", value)
  end
  return value
end

---@param place string
---@param value any
---@return number
function check.positive(place, value)
  if check.finite(place, value) <= 0 then
    check.expected(place, "a number above 0", value)
  end
  return value
end

---@param value any
---@param name string of a native type, such as "Map"
---@return boolean
function check.is(value, name)
  return type(value) == "userdata" and getmetatable(value) == "wayfare." .. name
end

---@param place string
---@param value any
---@param name string of a native type
function check.native(place, value, name)
  if not check.is(value, name) then
    check.expected(place, "a " .. name, value)
  end
end

---Checks a list and each of its items.
---@param place string
---@param list any
---@param what string the list should be
---@param check_item fun(item: any, place: string): any
---@return any[] results of `check_item`
function check.list(place, list, what, check_item)
  if type(list) ~= "table" then
    check.expected(place, what, list)
  end
  local results = {}
  for _ in pairs(list) do
    local n = #results + 1
    if list[n] == nil then
      error(("%s: expected %s, got a table with keys or gaps"):format(place, what), 0)
    end
    results[n] = check_item(list[n], ("%s[%d]"):format(place, n))
  end
  return results
end

---Checks a table whose keys are all among `keys`, and names the near spelling of one that is not.
---@param options any
---@param keys string[]
---@param place? string of a table within the options
---@return table options an empty one for nil
function check.options(options, keys, place)
  if options ~= nil and type(options) ~= "table" then
    check.expected(place or "options", "a table", options)
  end
  local problem = options and internal.unknown_key(options, keys)
  if problem then
    error((place and place .. "." or "") .. problem, 0)
  end
  return options or {}
end

---The error of a native call, in the parts that its message was made from.
---@class wayfare.check.Error
---@field place? string Such as "steps[2].cost". Nil unless an argument or a rule is at fault.
---@field cause string Without a place, the whole error.
---@field meant? string The key that an unknown one is a misspelling of.

---Like pcall, but a failure gives a wayfare.check.Error.
---@param action function
---@param ... any
---@return boolean ok
---@return any result
function check.catch(action, ...)
  internal.take_mistake() -- an earlier call may have left one
  local ok, result = pcall(action, ...)
  if ok then
    return true, result
  end
  local place, cause, meant = internal.take_mistake()
  return false, { place = place, cause = cause or tostring(result), meant = meant }
end

return check
