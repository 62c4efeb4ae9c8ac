-- wf.rule_conflicts
local loader = require("wayfare.script.loader")

---@param rules wayfare.Rules
---@return wayfare.RuleConflict[]
return function(rules)
  local list = {}
  for i, conflict in ipairs(loader.record_of(rules).history.conflicts) do
    list[i] = conflict
  end
  return list
end
