-- Argument checks for the parts written in Lua, worded like the native module's.
local core = require("wayfare.core")

local check = {}

---@param place string
---@param what string
---@param value any
function check.expected(place, what, value)
  local shown = type(value) == "string" and ("%q"):format(value)
    or (type(value) == "table" or type(value) == "function") and "a " .. type(value)
    or tostring(value)
  error(("%s: expected %s, got %s"):format(place, what, shown), 0)
end

---@param place string
---@param value any
---@return number
function check.finite(place, value)
  if type(value) ~= "number" or value - value ~= 0 then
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

---A copy of a list of strings.
---@param place string
---@param list any
---@param what string the list should be
---@param item string each item should be
---@return string[]
function check.texts(place, list, what, item)
  if type(list) ~= "table" then
    check.expected(place, what, list)
  end
  local copy = {}
  for _ in next, list do
    local text = rawget(list, #copy + 1)
    if text == nil then
      error(("%s: expected %s, got a table with keys or gaps"):format(place, what), 0)
    elseif type(text) ~= "string" then
      check.expected(("%s[%d]"):format(place, #copy + 1), item, text)
    end
    copy[#copy + 1] = text
  end
  return copy
end

---The message for a key that is not among `keys`.
---@param key any
---@param keys string[]
---@return string
function check.unknown_key(key, keys)
  local guess = core.internal.suggest(tostring(key), keys)
  local hint = guess and ('did you mean "%s"?'):format(guess)
    or "expected " .. table.concat(keys, ", ")
  return ("%s: unknown key (%s)"):format(tostring(key), hint)
end

---@param options any
---@param keys string[]
---@return table options an empty one for nil
function check.options(options, keys)
  if options ~= nil and type(options) ~= "table" then
    check.expected("options", "a table", options)
  end
  local known, unknown = {}, nil
  for _, key in ipairs(keys) do
    known[key] = true
  end
  for key in pairs(options or {}) do
    -- The first in byte order, so that the message does not depend on the order of `pairs`.
    if not known[key] and not (unknown and core.internal.precedes(unknown, tostring(key))) then
      unknown = tostring(key)
    end
  end
  if unknown then
    error(check.unknown_key(unknown, keys), 0)
  end
  return options or {}
end

return check
