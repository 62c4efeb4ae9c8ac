-- wf.reload_rules
local loader = require("wayfare.script.loader")

---@param rules wayfare.Rules
---@param paths? wayfare.Scripts
---@return wayfare.Rules?, string?
return function(rules, paths)
  local record = loader.record_of(rules)
  paths = paths == nil and record.history.scripts or loader.check_paths(paths)
  local saved, unsaved = loader.save_state(record)
  if not saved then
    return nil, unsaved
  end
  local fresh, problem = loader.load(paths, record.options, saved)
  if not fresh then
    return nil, problem
  end
  for key, value in pairs(fresh) do
    rules[key] = value
  end
  for key in pairs(rules) do
    rules[key] = fresh[key]
  end
  setmetatable(rules, getmetatable(fresh))
  return rules
end
