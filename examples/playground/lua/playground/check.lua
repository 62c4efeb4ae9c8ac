-- Loads a project's rule scripts, and finds their mistakes as `wayfare check` does.
local finding_of = require("wayfare.lint.finding")
local json = require("dkjson")
local keys = require("wayfare.script.keys")
local line_of_key = require("playground.line_of_key")
local lint = require("wayfare.lint.run")
local mods = require("wayfare.script.mods")
local new_cache = require("playground.cache")
local wf = require("wayfare")

local LONGEST_PRINT = 500

local cached = new_cache()

-- The map of the last check, and how many there have been: a new map needs a new check.
local last_map, maps = nil, 0

---@class playground.Checked
---@field scripts string[]
---@field rules? wayfare.Rules
---@field findings wayfare.lint.Finding[]
---@field has_error boolean
---@field printed string[]

---@param paths string[]
---@param map? wayfare.Map
---@param read wayfare.ReadFile
---@return playground.Checked
local function check(paths, map, read)
  local checked = { scripts = paths, findings = {}, printed = {}, has_error = false }
  local function keep(line, script)
    table.insert(checked.printed, ("%s: %s"):format(script, line:sub(1, LONGEST_PRINT)))
  end
  local scripts, problem = mods.order_among(paths, function(path)
    return path:match("^(.+)/mod%.lua$")
  end, read)
  if scripts then
    checked.rules, problem = wf.ruleset(scripts, { read = read, print = keep })
  end
  if not (scripts and checked.rules) then
    checked.findings[1] = finding_of(tostring(problem), paths)
  elseif paths[1] then
    checked.findings = lint(scripts, { read = read, print = function() end }, map)
  end
  for _, finding in ipairs(checked.findings) do
    local text = finding.key and not finding.line and read(finding.script or "")
    if text then
      finding.line = line_of_key(text, keys.split(finding.key, checked.rules))
    end
    checked.has_error = checked.has_error or finding.level == "error"
  end
  return checked
end

---@param project playground.Project
---@param map? wayfare.Map
---@return playground.Checked
return function(project, map)
  local paths = {}
  for _, file in ipairs(project.files) do
    paths[#paths + 1] = file.use == "rules" and file.name or nil
  end
  last_map, maps = map, maps + (map == last_map and 0 or 1)
  return cached(json.encode { maps, paths }, project.read, function(read)
    return check(paths, map, read)
  end)
end
