-- Parses the command line, runs a subcommand, and turns any error into one line and a status.
local output = require("wayfare.cli.output")

---A file in commands/. An error that `run` raises is reported as bad input.
---@class wayfare.cli.Command
---@field summary string Its line in `wayfare --help`.
---@field declare fun(command: table) Adds its arguments to an argparse command.
---@field run fun(args: table): integer?, string? Returns a status (default 0) and a message.

local NAMES = { "show", "reach", "path", "view", "march", "convert", "check" }
local BAD_INPUT = 2

---@return table parser
---@return table<string, wayfare.cli.Command>
local function make_parser()
  local wf = require("wayfare")
  local parser = require("argparse")("wayfare", "Movement, sight and marches on grid maps.")
  parser:command_target("command"):help_max_width(80):usage_max_width(80)
  parser:epilog("For a command's options: wayfare COMMAND --help")
  parser:flag("--version", "Show the version and exit."):action(function()
    io.write("wayfare ", wf.version, "\n")
    os.exit(0)
  end)
  local commands = {}
  for _, name in ipairs(NAMES) do
    commands[name] = require("wayfare.cli.commands." .. name)
    commands[name].declare(parser:command(name, commands[name].summary):target("is_" .. name))
  end
  return parser, commands
end

---argparse would take the value in `--from -16,-32` for an option, so it is joined to its own.
---@param words string[]
---@return string[]
local function join_negative_values(words)
  local joined = {}
  for _, word in ipairs(words) do
    if word:find("^%-[^%a-]") and (joined[#joined] or ""):find("^%-%-[%a-]+$") then
      joined[#joined] = joined[#joined] .. "=" .. word
    else
      joined[#joined + 1] = word
    end
  end
  return joined
end

---An error as users should read it: without the line of this program that raised it.
---@param problem any
---@return string
local function without_location(problem)
  local message = tostring(problem)
  local rock = message:match("module '(argparse)' not found")
    or message:match("module '(dkjson)' not found")
  if rock then
    return ("this needs %s: luarocks install %s, or apt install lua-%s"):format(rock, rock, rock)
  end
  return (message:gsub("^[^\n]-[/\\]cli[/\\][%w_/\\]+%.lua:%d+: ", ""))
end

---@param words string[]
---@return integer? status
---@return string? message
local function run(words)
  local parser, commands = make_parser()
  if #words == 0 then
    return BAD_INPUT, "a command is required; see wayfare --help"
  end
  local parsed, args = parser:pparse(join_negative_values(words))
  if not parsed then
    return BAD_INPUT, (args:gsub("\nDid", "; did"))
  end
  local ok, status, message = pcall(commands[args.command].run, args)
  if ok then
    return status, message
  end
  -- Where the library refuses a number, it names its own option: per_turn for --per-turn.
  local key, cause = without_location(status):match("^([%l_]+): (.*)$")
  local named = type(args[key]) == "number" and ("--%s: %s"):format(key:gsub("_", "-"), cause)
  return BAD_INPUT, named or without_location(status)
end

---@param words string[] The command line, without the program's name.
---@return integer status
return function(words)
  local ok, status, message = pcall(run, words)
  if not ok then
    status, message = BAD_INPUT, without_location(status)
  end
  if message then
    io.stdout:flush()
    io.stderr:write("wayfare: ", output.printable(message), "\n")
  end
  return status or 0
end
