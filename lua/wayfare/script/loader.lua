-- Loads rule sets, and keeps with each what it was loaded from.
local History = require("wayfare.script.history")
local files = require("wayfare.files")
local internal = require("wayfare.core").internal
local module_finder = require("wayfare.script.modules")
local sandbox = require("wayfare.script.sandbox")
local strings = require("wayfare.strings")

local loader = {}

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
function loader.check_paths(paths)
  local only = path_of(paths)
  if only then
    return { only }
  elseif type(paths) ~= "table" then
    error("paths: expected a path or a list of paths, got " .. type(paths), 3)
  end
  local key = strings.keys(paths)[1]
  if key then
    local advice = "options are the second argument of wf.ruleset"
    error(('paths: expected a list, got the key "%s" (%s)'):format(key, advice), 3)
  end
  local copy = {}
  for _ in pairs(paths) do
    local script = paths[#copy + 1]
    local path = path_of(script)
    if not path then
      error(("paths[%d]: expected a path, got %s"):format(#copy + 1, type(script)), 3)
    end
    copy[#copy + 1] = path
  end
  return copy
end

---@param rules any
---@return wayfare.script.Record
function loader.record_of(rules)
  local record = type(rules) == "table" and getmetatable(rules)
  if type(record) ~= "table" or getmetatable(record.history) ~= History then
    error("rules: expected the table that wf.ruleset returned", 3)
  end
  return record
end

---A failure of the script as a whole is put at its first line.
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
function loader.save_state(record)
  local copied, state = pcall(record.get_state)
  if not copied then
    return nil, sandbox.blame("wf.state", state)
  end
  local ok, saved = pcall(internal.dump_state, state)
  return ok and saved or nil, not ok and tostring(saved) or nil
end
sandbox.never_compile(loader.save_state)

---@param saved wayfare.RuleState
---@param set_state fun(state: table)
---@return string? problem
local function restore_state(saved, set_state)
  local ok, result = pcall(internal.restore_state, saved)
  if ok then
    ok, result = pcall(set_state, result)
  end
  return not ok and sandbox.blame("saved state", result) or nil
end
sandbox.never_compile(restore_state)

---@param paths string[]
---@param options wayfare.RulesetOptions Its `state` is not read.
---@param saved? wayfare.RuleState
---@return wayfare.Rules? rules
---@return string? problem
function loader.load(paths, options, saved)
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
    return nil, sandbox.blame(paths[1] or "rules", (problem:gsub("^argument 2", "expose")))
  end
  for i, path in ipairs(paths) do
    local text, cause = read(path)
    if type(text) ~= "string" then
      return nil, sandbox.blame(path, cause or "cannot be read")
    end
    local ok, result, stated, is_partial =
      pcall(apply, text, path, module_finder(path, read), i == #paths)
    if not ok then
      return nil, with_line(path, sandbox.blame(path, result))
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
sandbox.never_compile(loader.load)

return loader
