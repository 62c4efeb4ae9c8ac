-- Writes and reads the place of a value in the rules, such as `movement.boat.steps[2].cost`.
local keys = {}

---@param place string "" for the top
---@param key any
---@return string
function keys.join(place, key)
  if type(key) ~= "string" then
    return ("%s[%s]"):format(place, tostring(key))
  elseif not key:find("^[%a_][%w_]*$") then
    return ('%s["%s"]'):format(place, key)
  end
  return place == "" and key or place .. "." .. key
end

---@param key_path any[]
---@return string place
function keys.place(key_path)
  local place = ""
  for _, key in ipairs(key_path) do
    place = keys.join(place, key)
  end
  return place
end

---The keys that lead to a place. A key may hold dots, so the keys that `value` has decide.
---@param place string
---@param value any the rules
---@return any[]
function keys.split(place, value)
  local list = {}
  while place ~= "" do
    local number, rest = place:match("^%[(%-?[%d.]+)%]%.?(.*)")
    local key = tonumber(number or "") --[[@as any]]
    if not key then
      key, rest = place:match('^%["(.-)"%]%.?(.*)')
    end
    if not key then
      key, rest = place:match("^(.[^.[]*)%.?(.*)")
      local longer = ""
      for part, joint in (place .. "."):gmatch("([^.[]*)([.[])") do
        longer = longer .. part
        if type(value) == "table" and value[key] == nil and value[longer] ~= nil then
          key, rest = longer, place:sub(#longer + 1):match("^%.?(.*)")
        end
        longer = longer .. joint
      end
    end
    list[#list + 1], place = key, rest
    value = type(value) == "table" and value[key] or nil
  end
  return list
end

return keys
