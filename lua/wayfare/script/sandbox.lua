-- Opens sandboxes, and makes the errors of the files that run in them name those files.
local core = require("wayfare.core")

local sandbox = {}

sandbox.MEMORY, sandbox.INSTRUCTIONS = 16e6, 1e7

-- Sets the default time limit, which stops scripts whose single instructions are slow.
local INSTRUCTIONS_A_SECOND = 1e7

local RUNNER = string.dump(require("wayfare.script.inside.runner"))
local MERGE = string.dump(require("wayfare.script.inside.merge"))

---Keeps LuaJIT from compiling a function that calls into new sandboxes, and those inside it.
---Compiled code holds on to what it calls, and so to whole states that the game has dropped.
---@param caller function
function sandbox.never_compile(caller)
  local jit = rawget(_G, "jit")
  if jit then
    jit.off(caller, true)
  end
end

---@param line string
local function print_line(line)
  print(line)
end

---@param map wayfare.Map
---@param key string
---@return any
local function field_of(map, key)
  return map[key]
end

---@class wayfare.script.Options: wayfare.RulesetOptions
---@field undefined? fun(name: string) Is called with each undefined global that a script reads.

---Makes a new Lua state. The results are functions that live in it.
---@param options wayfare.RulesetOptions|wayfare.script.Options
---@return fun(): function, function new_runner makes what `inside.runner` returns
---@return function new_merge `inside.merge`
---@return fun(): table get_state gives a copy of wf.state, whatever the limits
function sandbox.open(options)
  local limits = {
    memory = options.memory or sandbox.MEMORY,
    instructions = options.instructions or sandbox.INSTRUCTIONS,
    seconds = options.seconds,
  }
  if limits.seconds == nil and type(limits.instructions) == "number" then
    limits.seconds = 1 + limits.instructions / INSTRUCTIONS_A_SECOND
  end
  local get_state, runner, merge = core.internal.sandbox(limits, RUNNER, MERGE)
  local function new_runner()
    return runner(options.print or print_line, options.expose or {}, field_of, options.undefined)
  end
  return new_runner, merge, get_state
end
sandbox.never_compile(sandbox.open)

---The message of an error that was raised while this file was loading, made to name the file.
---@param name string
---@param problem any
---@return string
function sandbox.error_in(name, problem)
  local message = tostring(problem):gsub("^result 1, at ", ""):gsub("^result 1: ", "")
  message = message:gsub("^argument 1: too large", "the file is too large")
  if message:sub(1, #name + 1) == name .. ":" then
    return message
  elseif message:find("^[^\n]-%.lua:%d+: ") then
    return ("%s (while loading %s)"):format(message, name)
  end
  return ("%s: %s"):format(name, message)
end

return sandbox
