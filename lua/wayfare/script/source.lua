-- wf.rule_source
local keys = require("wayfare.script.keys")
local loader = require("wayfare.script.loader")

---@param rules wayfare.Rules
---@param key string|any[]
---@return string? script
return function(rules, key)
  local history = loader.record_of(rules).history
  if type(key) == "string" then
    return history:source(keys.split(key, rules))
  elseif type(key) ~= "table" then
    error('key: expected text such as "movement.boat", or a list of keys, got ' .. type(key), 2)
  end
  return history:source(key)
end
