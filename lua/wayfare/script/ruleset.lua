-- wf.ruleset
local check = require("wayfare.check")
local loader = require("wayfare.script.loader")
local strings = require("wayfare.strings")

local OPTION_TYPES = {
  expose = "table",
  instructions = "number",
  memory = "number",
  print = "function",
  read = "function",
  seconds = "number",
  state = "table",
}

---@param options any
---@return wayfare.RulesetOptions copy
local function check_options(options)
  local names, copy = strings.keys(OPTION_TYPES), {}
  options = check.options(options, names)
  for _, key in ipairs(names) do
    local value = rawget(options, key)
    if value ~= nil and type(value) ~= OPTION_TYPES[key] then
      error(("%s: expected a %s, got %s"):format(key, OPTION_TYPES[key], type(value)), 3)
    end
    copy[key] = value
  end
  return copy
end

---@param paths wayfare.Scripts
---@param options? wayfare.RulesetOptions
---@return wayfare.Rules?, string?
return function(paths, options)
  local list, kept = loader.check_paths(paths), check_options(options)
  local saved = kept.state
  kept.state = nil -- a reload takes the state as it is by then
  return loader.load(list, kept, saved)
end
