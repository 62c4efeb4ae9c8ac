-- Finds the mistakes in rule scripts, for `wayfare check`.
local check = require("wayfare.check")
local core = require("wayfare.core")
local files = require("wayfare.files")
local finding_of = require("wayfare.lint.finding")
local keys = require("wayfare.script.keys")
local rulesets = require("wayfare.script.rulesets")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")
local unit_errors = require("wayfare.lint.unit_errors")
local warn_of_differences = require("wayfare.lint.base_differences")
local warn_of_terrains = require("wayfare.lint.terrain_names")
local watch_globals = require("wayfare.lint.undefined_globals")
local wf = require("wayfare")

-- The sections of the rules that wayfare reads, and the method of a map that compiles their units.
local METHODS = { movement = "mover", vision = "vision" }

-- A `step` function is tried on this many terrains, on about this many cells around one of each.
local TRIED_TERRAINS, TRIED_CELLS = 16, 50

local UNREAD_KEY = 'a key that wayfare does not read (did you mean "%s"?)'
local MAP_ADVICE = "this is a map, not a rule script: give it with --map"

---@class wayfare.lint.Linter
---@field rules wayfare.Rules
---@field terrains table<string, integer> Those of the map, if there is one.
---@field sections table<string, string> Those that wayfare reads.
---@field map? wayfare.Map
---@field grid? wayfare.Grid
---@field findings wayfare.lint.Finding[]
---@field reported table<string, boolean> The places that have a finding.
local Linter = {}
Linter.__index = Linter

---Adds a finding for the script that set the value, or else the nearest table around it.
---@param level "error"|"warning"
---@param key_path any[]
---@param message string
function Linter:report(level, key_path, message)
  local place, script, start = "", nil, {}
  for i, key in ipairs(key_path) do
    place, start[i] = keys.join(place, key), key
    script = wf.rule_source(self.rules, start) or script
  end
  self.reported[place] = true
  -- A mistake in a table's name explains those within it, so it goes before them.
  local at = #self.findings + 1
  for i = level == "warning" and #self.findings or 0, 1, -1 do
    at = (self.findings[i].key or ""):sub(1, #place + 1) == place .. "." and i or at
  end
  local finding = { level = level, script = script, key = place, message = message }
  table.insert(self.findings, at, finding)
end

---Warns, if there is a message and the value has no finding yet.
---@param key_path any[]
---@param message? string
function Linter:warn(key_path, message)
  if message and not self.reported[keys.place(key_path)] then
    self:report("warning", key_path, message)
  end
end

---A unit's mistakes. If the grid is not known, they are those on the grid where it has fewer.
---@param entry any
---@param method string
---@return wayfare.lint.Mistake[]
---@return table? mended
function Linter:find_mistakes(entry, method)
  local mistakes, mended = unit_errors(entry, method, self.grid or "square")
  if #mistakes > 0 and not self.grid then
    local others, other = unit_errors(entry, method, "hex")
    if #others < #mistakes then
      return others, other
    end
  end
  return mistakes, mended
end

---@param failure wayfare.check.Error
---@return wayfare.lint.Finding?
local function raised_by_script(failure)
  local finding = not failure.place and finding_of(failure.cause, {})
  return finding and finding.line and finding or nil
end

---Asks the unit for the cost of each terrain on the map.
---@param name any
---@param entry table
function Linter:check_costs(name, entry)
  for _, terrain in ipairs(tables.sorted_keys(self.terrains)) do
    local alone = wf.map { grid = self.grid, width = 1, height = 1, fill = terrain }
    local ok, failure = check.catch(alone.mover, alone, entry)
    local finding = not ok and raised_by_script(failure)
    if finding then
      finding.message = ('%s (asked for the cost of "%s")'):format(finding.message, terrain)
      table.insert(self.findings, finding)
    elseif not ok then
      local is_whole = not failure.place or failure.place == "cost"
      local place = is_whole and "" or failure.place .. ": "
      self:report("error", { "movement", name, "cost" }, place .. failure.cause)
    end
  end
end

---Runs reaches from the first of these cells, with a budget that grows until enough is reached.
---@param mover wayfare.Mover
---@param cells wayfare.Region
---@param options wayfare.ReachOptions
local function reach_near(mover, cells, options)
  local next_cell, region = cells:each()
  local from, budget = next_cell(region), 0.001
  while budget < 1e5 and #assert(mover:reach(from, budget, options)) < TRIED_CELLS do
    budget = budget * 4
  end
end

---Tries the unit's `step` function on the map.
---@param name any
---@param entry table
function Linter:check_step(name, entry)
  local map = assert(self.map)
  local compiled, mover = pcall(map.mover, map, entry)
  local options = { facing = entry.pivot and wf[map.grid](1, 0) or nil }
  for i, terrain in ipairs(compiled and tables.sorted_keys(self.terrains) or {}) do
    local ok, failure = check.catch(reach_near, mover, map:find(terrain), options)
    if not ok then
      local finding = raised_by_script(failure)
      if not finding then
        return self:warn({ "movement", name, "step" }, failure.cause)
      end
      finding.level, finding.key = "warning", keys.place { "movement", name, "step" }
      return table.insert(self.findings, finding)
    elseif i == TRIED_TERRAINS then
      return
    end
  end
end

---@param section string
---@param method string
function Linter:check_section(section, method)
  local units = self.rules[section]
  if units ~= nil and type(units) ~= "table" then
    return self:report("error", { section }, "expected a table of units, got a " .. type(units))
  end
  for _, name in ipairs(tables.sorted_keys(units or {})) do
    local mistakes, mended = self:find_mistakes(units[name], method)
    for _, mistake in ipairs(mistakes) do
      table.insert(mistake.key_path, 1, name)
      table.insert(mistake.key_path, 1, section)
      self:report("error", mistake.key_path, mistake.cause)
    end
    if mended and method == "mover" then
      self:check_costs(name, mended)
      if mended.step and self.map then
        self:check_step(name, mended)
      end
    end
  end
  if units and units[1] ~= nil then
    self:report("error", { section, 1 }, "a unit needs a name, as in `infantry = { ... }`")
  end
end

---A map file returns a table too, which merges into the rules without an error.
function Linter:check_for_map()
  local rules = self.rules
  local is_own = (rules.grid == "square" or rules.grid == "hex") and type(rules.rows) == "table"
  if is_own or rules.tiledversion and rules.layers then
    self:warn({ is_own and "rows" or "layers" }, MAP_ADVICE)
  end
end

---wf.order_mods keeps the keys that it does not know, so a misspelled `needs` would do nothing.
---@param mod wayfare.Mod
function Linter:check_about(mod)
  for _, key in ipairs(tables.sorted_keys(mod)) do
    local near = core.internal.suggest(key, { "after", "needs" })
    if near and mod[near] == nil then
      local script = files.beside(mod.path, "about.lua")
      table.insert(
        self.findings,
        { level = "warning", script = script, key = key, message = UNREAD_KEY:format(near) }
      )
    end
  end
end

function Linter:check_section_names()
  for _, key in ipairs(tables.sorted_keys(self.rules)) do
    local near = core.internal.suggest(key, tables.sorted_keys(METHODS))
    local units = self.rules[key]
    if near and self.rules[near] == nil and type(units) == "table" and units[1] == nil then
      self:report("warning", { key }, UNREAD_KEY:format(near))
    end
  end
end

function Linter:list_conflicts()
  for _, conflict in ipairs(wf.rule_conflicts(self.rules)) do
    local did = conflict.new == nil and "removes it" or "sets " .. strings.describe(conflict.new)
    local earlier = conflict.old == nil and "removes it"
      or "sets " .. strings.describe(conflict.old)
    table.insert(self.findings, {
      level = "warning",
      script = conflict.later,
      key = conflict.key,
      message = ("%s, overruling %s, which %s"):format(did, conflict.earlier, earlier),
    })
  end
end

---@param scripts (string|wayfare.Mod)[]
---@param options wayfare.RulesetOptions Its `print` is replaced.
---@param map? wayfare.Map
---@param grid? wayfare.Grid
---@return wayfare.lint.Finding[]
return function(scripts, options, map, grid)
  local paths = rulesets.check_paths(scripts)
  local watching, list_undefined = watch_globals(paths, options)
  local rules, problem = rulesets.run(paths, watching)
  if not rules then
    return { finding_of(tostring(problem), paths) }
  end
  local linter = setmetatable({
    rules = rules,
    terrains = map and map:terrains() or {},
    grid = map and map.grid or grid,
    sections = METHODS,
    map = map,
    findings = list_undefined(),
    reported = {},
  }, Linter)
  for _, script in ipairs(scripts) do
    if type(script) == "table" then
      linter:check_about(script)
    end
  end
  for _, section in ipairs(tables.sorted_keys(METHODS)) do
    linter:check_section(section, METHODS[section])
  end
  linter:check_for_map()
  linter:check_section_names()
  options.print = function() end
  local base = #paths > 1 and wf.ruleset(paths[1], options) or rules
  warn_of_differences(linter, base)
  warn_of_terrains(linter, base)
  linter:list_conflicts()
  return linter.findings
end
