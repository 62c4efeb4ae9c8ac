-- wayfare check: the mistakes in a game's rules and its mods.
local finding_of = require("wayfare.lint.finding")
local inputs = require("wayfare.cli.inputs")
local lint = require("wayfare.lint.run")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local strings = require("wayfare.strings")
local wf = require("wayfare")

---@param command table
local function declare(command)
  command
    :argument("scripts", "The base rules, then each mod or its folder.")
    :argname("SCRIPT")
    :args("*")
  options.rules(command)
  command:option("--map", "Also try the rules on this map and its terrains."):argname("MAP")
  command
    :option("--expose", "A script that returns stand-ins for the game's own globals.")
    :argname("FILE")
  options.number(command, "--memory", "The game's limit, in bytes.", 1)
  options.number(command, "--instructions", "The game's limit.", 1)
  command:flag("--strict", "Fail on warnings too.")
  options.json(command)
  options.reading(command)
end

---Those of --rules, then the others.
---@param args table
---@return string[]
local function paths_of(args)
  local paths = {}
  for _, list in ipairs { args.rules, args.scripts } do
    for _, path in ipairs(list) do
      if inputs.is_map(path) then
        inputs.fail("%s: this is a map, not a rule script: give it with --map", path)
      end
      paths[#paths + 1] = path
    end
  end
  if #paths == 0 then
    inputs.fail("missing argument 'scripts'")
  end
  return paths
end

---@param args table
---@return wayfare.RulesetOptions
local function options_of(args)
  local chosen = { memory = args.memory, instructions = args.instructions, print = output.log }
  chosen.read = inputs.read
  if args.expose then
    local globals, problem = wf.ruleset(args.expose, chosen)
    chosen.expose = globals or error(problem, 0)
  end
  return chosen
end

---@param finding wayfare.lint.Finding
---@return string
local function describe(finding)
  local place = finding.script .. (finding.line and ":" .. finding.line or "")
  local key = finding.key and finding.key .. ": " or ""
  return output.printable(("%s: %s: %s%s"):format(place, finding.level, key, finding.message))
end

---@param args table
---@return integer status
local function run(args)
  local scripts, problem = inputs.scripts(paths_of(args))
  local chosen, map = options_of(args), args.map and inputs.map(args)
  local findings = scripts and lint(scripts, chosen, map, args.grid)
    or { finding_of(tostring(problem), {}) }
  local counts, lines = { error = 0, warning = 0 }, {}
  for i, finding in ipairs(findings) do
    counts[finding.level], lines[i] = counts[finding.level] + 1, describe(finding)
  end
  output.present(args, {
    text = function()
      local summary = strings.plural(counts.error, "error")
        .. ", "
        .. strings.plural(counts.warning, "warning")
      lines[#lines + 1] = #findings == 0 and "no problems found" or summary
      return table.concat(lines, "\n")
    end,
    json = function()
      return { errors = counts.error, warnings = counts.warning, findings = findings }
    end,
  })
  return (counts.error > 0 or args.strict and counts.warning > 0) and 1 or 0
end

---@type wayfare.cli.Command
return { summary = "Find the mistakes in rule scripts.", declare = declare, run = run }
