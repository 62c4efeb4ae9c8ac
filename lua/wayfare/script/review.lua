-- Finds the mistakes in rule scripts, for `wayfare check`.
local core = require("wayfare.core")
local keys = require("wayfare.script.keys")
local trial = require("wayfare.script.trial")
local wf = require("wayfare")

-- The sections of the rules that wayfare reads, and the method of a map that compiles their units.
local METHODS = { movement = "mover", vision = "vision" }

---@class wayfare.script.Finding
---@field level "error"|"warning"
---@field script string
---@field line? integer
---@field key? string
---@field message string

---@class wayfare.script.Review
---@field rules wayfare.Rules
---@field terrains table<string, integer> Those of the map, if there is one.
---@field grid? wayfare.Grid
---@field findings wayfare.script.Finding[]
---@field noted table<string, boolean> The places that have a finding.
local Review = {}
Review.__index = Review

---@param set table
---@return string[] names its string keys, in order
local function names_of(set)
  local names = {}
  for key in pairs(set) do
    names[#names + 1] = type(key) == "string" and key or nil
  end
  table.sort(names)
  return names
end

---@param problem string
---@return wayfare.script.Finding?
local function located(problem)
  local script, line, message = problem:match("^([^\n]-):(%d+): (.*)$")
  return script and { level = "error", script = script, line = tonumber(line), message = message }
end

---Blames the script that set the value, or else the nearest table around it.
---@param level "error"|"warning"
---@param way any[]
---@param message string
function Review:note(level, way, message)
  local place, script, start = "", nil, {}
  for i, key in ipairs(way) do
    place, start[i] = keys.join(place, key), key
    script = wf.rule_source(self.rules, start) or script
  end
  self.noted[place] = true
  table.insert(self.findings, { level = level, script = script, key = place, message = message })
end

---The mistakes of a unit on the grid that is known, or on that which suits it better.
---@param entry any
---@param method string
---@return wayfare.script.Mistake[]
---@return table? mended
function Review:try(entry, method)
  local mistakes, mended = trial(entry, method, self.grid or "square")
  if #mistakes > 0 and not self.grid then
    local others, other = trial(entry, method, "hex")
    for _, mistake in ipairs(mistakes) do
      if mistake.cause:find("got hex(", 1, true) or mistake.cause:find('got "steps"') then
        return others, other
      end
    end
  end
  return mistakes, mended
end

---Asks the unit for the cost of each terrain on the map.
---@param name any
---@param entry table
function Review:price(name, entry)
  local costs = entry.cost or {}
  for _, terrain in ipairs(names_of(self.terrains)) do
    local alone = wf.map { grid = self.grid, width = 1, height = 1, fill = terrain }
    local ok, problem = pcall(alone.mover, alone, entry)
    local finding = not ok and type(costs) == "function" and located(tostring(problem))
    if finding then
      finding.message = ('%s (asked for the cost of "%s")'):format(finding.message, terrain)
      table.insert(self.findings, finding)
    elseif not ok then
      self:note("error", { "movement", name, "cost" }, (tostring(problem):gsub("^cost: ", "")))
    end
  end
end

---@param section string
---@param method string
function Review:compile(section, method)
  local units = self.rules[section]
  if units ~= nil and type(units) ~= "table" then
    return self:note("error", { section }, "expected a table of units, got a " .. type(units))
  end
  for _, name in ipairs(names_of(units or {})) do
    local mistakes, mended = self:try(units[name], method)
    for _, mistake in ipairs(mistakes) do
      table.insert(mistake.way, 1, name)
      table.insert(mistake.way, 1, section)
      self:note("error", mistake.way, mistake.cause)
    end
    if mended and method == "mover" then
      self:price(name, mended)
    end
  end
  if units and units[1] ~= nil then
    self:note("error", { section, 1 }, "a unit needs a name, as in `infantry = { ... }`")
  end
end

---A mod that misspells a key changes nothing, and so gets no error.
---@param way any[]
---@param value table
---@param base table what the first script alone has there
function Review:compare_spelling(way, value, base)
  local known, place = names_of(base), ""
  for _, key in ipairs(way) do
    place = keys.join(place, key)
  end
  for _, key in ipairs(names_of(value)) do
    way[#way + 1] = key
    if type(base[key]) == "table" and type(value[key]) == "table" then
      self:compare_spelling(way, value[key], base[key])
    elseif base[key] == nil and not self.noted[keys.join(place, key)] then
      local near = #known <= 1000 and core.internal.suggest(key, known)
      -- The keys of a unit have been tried, and a terrain on the map is spelled right.
      local is_right = #way == 3 and METHODS[way[1]] or self.terrains[key]
      if near and not is_right then
        self:note("warning", way, ('a new key (did you mean "%s"?)'):format(near))
      end
    end
    way[#way] = nil
  end
end

function Review:check_section_names()
  for _, key in ipairs(names_of(self.rules)) do
    local near = core.internal.suggest(key, names_of(METHODS))
    if near and self.rules[near] == nil then
      self:note(
        "warning",
        { key },
        ('a key that wayfare does not read (did you mean "%s"?)'):format(near)
      )
    end
  end
end

---@param value any
---@return string
local function show(value)
  if type(value) == "table" or type(value) == "function" then
    return "a " .. type(value)
  elseif type(value) == "number" then
    return ("%.14g"):format(value)
  end
  return type(value) == "string" and ('"%s"'):format(value:sub(1, 60)) or tostring(value)
end

function Review:list_conflicts()
  for _, conflict in ipairs(wf.rule_conflicts(self.rules)) do
    local did = conflict.new == nil and "removes it" or "sets " .. show(conflict.new)
    local earlier = conflict.old == nil and "removes it" or "sets " .. show(conflict.old)
    table.insert(self.findings, {
      level = "warning",
      script = conflict.later,
      key = conflict.key,
      message = ("%s, overruling %s, which %s"):format(did, conflict.earlier, earlier),
    })
  end
end

---@param paths string[]
---@param problem string
---@return wayfare.script.Finding
local function failure(paths, problem)
  for _, path in ipairs(paths) do
    if problem:sub(1, #path + 2) == path .. ": " then
      return { level = "error", script = path, message = problem:sub(#path + 3) }
    end
  end
  return located(problem) or { level = "error", script = paths[#paths], message = problem }
end

---@param paths string[]
---@param options wayfare.RulesetOptions Its `print` is replaced.
---@param map? wayfare.Map
---@param grid? wayfare.Grid
---@return wayfare.script.Finding[]
return function(paths, options, map, grid)
  local rules, problem = wf.ruleset(paths, options)
  if not rules then
    return { failure(paths, tostring(problem)) }
  end
  local review = setmetatable({
    rules = rules,
    terrains = map and map:terrains() or {},
    grid = map and map.grid or grid,
    findings = {},
    noted = {},
  }, Review)
  for _, section in ipairs(names_of(METHODS)) do
    review:compile(section, METHODS[section])
  end
  review:check_section_names()
  options.print = function() end
  review:compare_spelling({}, rules, #paths > 1 and wf.ruleset(paths[1], options) or rules)
  review:list_conflicts()
  return review.findings
end
