-- Loads and reloads rule sets, and answers from the record that each one keeps.
local History = require("wayfare.script.history")
local check = require("wayfare.check")
local files = require("wayfare.files")
local internal = require("wayfare.core").internal
local keys = require("wayfare.script.keys")
local module_finder = require("wayfare.script.modules")
local sandbox = require("wayfare.script.sandbox")
local tables = require("wayfare.tables")

local rulesets = {}

local NESTED_LIST = 'a list (put the base rules into it, as in table.insert(mods, 1, "base.lua"))'
local MOD_FOLDER = "this is a mod's folder: give its mod.lua, or its entry from wf.order_mods"

---What a rule set was loaded from. It is the metatable of the rules, so it lives as long.
---@class wayfare.script.Record
---@field options wayfare.RulesetOptions
---@field history wayfare.script.History
---@field get_state fun(): table

---@param script any a path, or an entry of wf.order_mods
---@return string?
local function path_of(script)
  local path = type(script) == "table" and script.path or script
  return type(path) == "string" and path or nil
end

---@param paths any
---@return string[] copy
function rulesets.check_paths(paths)
  local only = path_of(paths)
  if only then
    return { only }
  elseif type(paths) ~= "table" then
    error("paths: expected a path or a list of paths, got " .. type(paths), 3)
  end
  local key = tables.sorted_keys(paths)[1]
  if key then
    local advice = "options are the second argument of wf.ruleset"
    error(('paths: expected a list, got the key "%s" (%s)'):format(key, advice), 3)
  end
  local copy = {}
  for _ in pairs(paths) do
    local script = paths[#copy + 1]
    local path = path_of(script)
    if not path then
      local got = type(script) == "table" and script[1] and NESTED_LIST or type(script)
      error(("paths[%d]: expected a path, got %s"):format(#copy + 1, got), 3)
    end
    copy[#copy + 1] = path
  end
  return copy
end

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
  local names, copy = tables.sorted_keys(OPTION_TYPES), {}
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

---@param rules any
---@return wayfare.script.Record
local function record_of(rules)
  local record = type(rules) == "table" and getmetatable(rules)
  if type(record) ~= "table" or getmetatable(record.history) ~= History then
    error("rules: expected the table that wf.ruleset returned", 3)
  end
  return record
end

---Puts a failure that has no line at line 1 of the script.
---@param path string
---@param problem string
---@return string
local function with_line(path, problem)
  local has_none = problem:sub(1, #path + 2) == path .. ": "
  return has_none and path .. ":1" .. problem:sub(#path + 1) or problem
end

---@param record wayfare.script.Record
---@return wayfare.RuleState? saved
---@return string? problem
local function save_state(record)
  local copied, state = pcall(record.get_state)
  if not copied then
    return nil, sandbox.error_in("wf.state", state)
  end
  local ok, saved = pcall(internal.dump_state, state)
  return ok and saved or nil, not ok and tostring(saved) or nil
end
sandbox.never_compile(save_state)

---@param saved wayfare.RuleState
---@param set_state fun(state: table)
---@return string? problem
local function restore_state(saved, set_state)
  local ok, result = pcall(internal.restore_state, saved)
  if ok then
    ok, result = pcall(set_state, result)
  elseif saved.format == nil then
    result = tostring(result) .. " (give what wf.rule_state returned)"
  end
  return not ok and sandbox.error_in("saved state", result) or nil
end
sandbox.never_compile(restore_state)

---@param paths string[]
---@param options wayfare.RulesetOptions Its `state` is not read.
---@param saved? wayfare.RuleState
---@return wayfare.Rules? rules
---@return string? problem
function rulesets.run(paths, options, saved)
  local read, history, rules = options.read or files.read, History.new(), {}
  local new_runner, new_merge, get_state = sandbox.open(options)
  local started, apply, set_state = pcall(function()
    local run, set_state = new_runner()
    return new_merge(run, options.memory or sandbox.MEMORY), set_state
  end)
  if not started then
    local problem = tostring(apply)
    if problem:find("^argument 2, at ") then
      error((problem:gsub("^argument 2, at ", "expose.")), 0)
    end
    return nil, sandbox.error_in(paths[1] or "rules", (problem:gsub("^argument 2", "expose")))
  end
  for i, path in ipairs(paths) do
    local text, cause = read(path)
    if type(text) ~= "string" then
      local is_folder = files.extension(path) ~= "lua" and read(path .. "/mod.lua")
      return nil, sandbox.error_in(path, is_folder and MOD_FOLDER or cause or "cannot be read")
    end
    local ok, result, stated, is_partial =
      pcall(apply, text, path, module_finder(path, read), i == #paths)
    if not ok then
      return nil, with_line(path, sandbox.error_in(path, result))
    end
    rules = result
    history:add(path, rules, stated, is_partial)
  end
  local problem = saved and restore_state(saved, set_state)
  if problem then
    return nil, problem
  end
  setmetatable(rules, { options = options, history = history, get_state = get_state })
  return rules
end
sandbox.never_compile(rulesets.run)

---@param paths wayfare.Scripts
---@param options? wayfare.RulesetOptions
---@return wayfare.Rules?, string?
function rulesets.load(paths, options)
  local list, kept = rulesets.check_paths(paths), check_options(options)
  local saved = kept.state
  kept.state = nil -- a reload takes the state as it is by then
  return rulesets.run(list, kept, saved)
end

---@param rules wayfare.Rules
---@param paths? wayfare.Scripts
---@return wayfare.Rules?, string?
function rulesets.reload(rules, paths)
  local record = record_of(rules)
  paths = paths == nil and record.history.scripts or rulesets.check_paths(paths)
  local saved, unsaved = save_state(record)
  if not saved then
    return nil, unsaved
  end
  local fresh, problem = rulesets.run(paths, record.options, saved)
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

---@param rules wayfare.Rules
---@return wayfare.RuleState
function rulesets.state(rules)
  local saved, problem = save_state(record_of(rules))
  return saved or error(problem, 2)
end

---@param rules wayfare.Rules
---@param key string|any[]
---@return string? script
function rulesets.source(rules, key)
  local history = record_of(rules).history
  if type(key) == "string" then
    return history:source(keys.split(key, rules))
  elseif type(key) ~= "table" then
    error('key: expected text such as "movement.boat", or a list of keys, got ' .. type(key), 2)
  end
  return history:source(key)
end

---@param rules wayfare.Rules
---@return wayfare.RuleConflict[]
function rulesets.conflicts(rules)
  local list = {}
  for i, conflict in ipairs(record_of(rules).history.conflicts) do
    list[i] = conflict
  end
  return list
end

return rulesets
