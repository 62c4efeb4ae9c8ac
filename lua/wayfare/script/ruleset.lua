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
}

---@param options any
---@return wayfare.RulesetOptions copy
local function check_options(options)
  if options ~= nil and type(options) ~= "table" then
    error("options: expected a table, got " .. type(options), 3)
  end
  local copy = {}
  for key, value in pairs(options or {}) do
    if not OPTION_TYPES[key] then
      error(check.unknown_key(key, strings.keys(OPTION_TYPES)), 3)
    elseif type(value) ~= OPTION_TYPES[key] then
      error(("%s: expected a %s, got %s"):format(key, OPTION_TYPES[key], type(value)), 3)
    end
    copy[key] = value
  end
  return copy
end

---@param paths string|string[]
---@param options? wayfare.RulesetOptions
---@return wayfare.Rules?, string?
return function(paths, options)
  return loader.load(loader.check_paths(paths), check_options(options))
end
