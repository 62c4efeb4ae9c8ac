-- wf.rule_state
local loader = require("wayfare.script.loader")

---@param rules wayfare.Rules
---@return wayfare.RuleState
return function(rules)
  local saved, problem = loader.save_state(loader.record_of(rules))
  return saved or error(problem, 2)
end
