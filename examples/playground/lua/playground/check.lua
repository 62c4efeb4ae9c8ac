-- Loads a project's rule scripts, and finds their mistakes as `wayfare check` does.
local finding_of = require("wayfare.lint.finding")
local json = require("dkjson")
local keys = require("wayfare.script.keys")
local line_of_key = require("playground.line_of_key")
local lint = require("wayfare.lint.run")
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

---Orders each mod.lua by its about.lua, among the places that such files have in the list.
---@param paths string[]
---@param read wayfare.ReadFile
---@return (string|wayfare.Mod)[]? scripts
---@return string? problem
local function order(paths, read)
  local scripts, folders, places = {}, {}, {}
  for i, path in ipairs(paths) do
    scripts[i] = path
    local folder = path:match("^(.+)/mod%.lua$")
    if folder then
      folders[#folders + 1], places[#places + 1] = folder, i
    end
  end
  local mods, problem = wf.order_mods(folders, { read = read })
  for i, mod in ipairs(mods or {}) do
    scripts[places[i]] = mod
  end
  return mods and scripts, problem
end

---@param paths string[]
---@param map? wayfare.Map
---@param read wayfare.ReadFile
---@return playground.Checked
local function check(paths, map, read)
  local checked = { scripts = paths, findings = {}, printed = {}, has_error = false }
  local function keep(line, script)
    table.insert(checked.printed, ("%s: %s"):format(script, line:sub(1, LONGEST_PRINT)))
  end
  local scripts, problem = order(paths, read)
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
