-- Runs a Lua file that holds data, such as a map, in a sandbox of its own.
local sandbox = require("wayfare.script.sandbox")

-- The limits grow with the text, by enough for the densest data that it could spell out.
local MEMORY_A_BYTE, INSTRUCTIONS_A_BYTE = 64, 16

---@param name string
---@return nil, string
local function find_nothing(name)
  return nil, ('require: a data file can require only "wayfare", not "%s"'):format(name)
end

local function ignore() end

---@param text string
---@param name string
---@return any
local function run(text, name)
  local new_runner = sandbox.open {
    memory = sandbox.MEMORY + MEMORY_A_BYTE * #text,
    instructions = sandbox.INSTRUCTIONS + INSTRUCTIONS_A_BYTE * #text,
    print = ignore,
  }
  return new_runner()(text, name, find_nothing)
end
sandbox.never_compile(run)

---@param text string
---@param name string
---@return table? data
---@return string? problem "name:line: cause"
return function(text, name)
  local ok, data = pcall(run, text, name)
  if not ok then
    return nil, sandbox.error_in(name, data)
  elseif type(data) ~= "table" then
    return nil, name .. ": the file must return a table"
  end
  return data
end
