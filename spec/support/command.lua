-- Runs the command `wayfare` in a process of its own.
--
--   local folder
--   lazy_setup(function() folder = shell.folder({ ["map.txt"] = "..#\n" }) end)
--   lazy_teardown(function() shell.remove(folder) end)
--   ...
--   command.json("reach map.txt --from 0,0 ...", { folder = folder })
--
-- Arguments are one line of shell, and options are those of shell.run.
local assert = require("luassert")
local shell = require("spec.support.shell")

local command = {}

-- The start of a line of shell that runs it.
command.line = shell.quote(shell.lua)
  .. " "
  .. shell.quote(shell.root .. "/lua/wayfare/cli/start.lua")

-- Returns { status =, out =, err = }.
function command.run(arguments, options)
  options = options or {}
  local env = { COLUMNS = false, NO_COLOR = false, FORCE_COLOR = false, COLORTERM = false }
  for name, value in pairs(options.env or {}) do
    env[name] = value
  end
  return shell.run(command.line .. " " .. arguments, { folder = options.folder, env = env })
end

-- Asserts that it succeeds with nothing on stderr, and returns what it printed.
function command.text(arguments, options)
  local result = command.run(arguments, options)
  assert.same({ status = 0, err = "" }, { status = result.status, err = result.err })
  return result.out
end

-- The same with --json, decoded.
function command.json(arguments, options)
  local text = command.text(arguments .. " --json", options)
  return (assert(require("dkjson").decode(text), text))
end

-- Asserts status 2, no output, and one line on stderr that holds this plain text.
function command.refuses(text, arguments, options)
  local result = command.run(arguments, options)
  assert.same({ status = 2, out = "" }, { status = result.status, out = result.out }, result.err)
  assert.matches("^wayfare: [^\n]+\n$", result.err)
  assert.is_truthy(result.err:find(text, 1, true), result.err)
end

return command
