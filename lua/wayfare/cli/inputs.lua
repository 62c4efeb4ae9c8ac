-- Turns parsed arguments into maps, rules and cells. Bad input raises "place: cause".
local check = require("wayfare.check")
local files = require("wayfare.files")
local load_map = require("wayfare.cli.load_map")
local mods = require("wayfare.script.mods")
local output = require("wayfare.cli.output")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")
local wf = require("wayfare")

local inputs = {}

local MAP_ENDINGS = tables.set_of("csv json ldtk map tmj tmx")

---Ends the command with status 2 and this message.
---@param format string
---@param ... any
---@return any never
function inputs.fail(format, ...)
  error(format:format(...), 0)
end

---Fails if any of these options was given.
---@param args table
---@param why string
---@param ... string their keys
function inputs.refuse_options(args, why, ...)
  for _, key in ipairs({ ... }) do
    local value = args[key]
    if value and (type(value) ~= "table" or value[1]) then
      inputs.fail("--%s: %s", key, why)
    end
  end
end

---Whether a file's name is that of a map which cannot be a script.
---@param path string
---@return boolean
function inputs.is_map(path)
  return MAP_ENDINGS[files.extension(path)] ~= nil
end

---Runs a script as a mod, and calls its `generate` with the seed.
---@param path string
---@param args table
---@return wayfare.Map
local function generate(path, args)
  local why = "the option is for reading a file, and does not go with --seed"
  inputs.refuse_options(args, why, "grid", "offset", "wrap", "legend", "empty", "options")
  inputs.refuse_options(args, why, "layer", "terrain", "wang", "level")
  local script = inputs.is_map(path) and {} or inputs.rules({ rules = { path } })
  if type(script.generate) ~= "function" then
    inputs.fail("%s: with --seed, expected a script that returns { generate = function }", path)
  end
  local map = script.generate(args.seed)
  if not check.is(map, "Map") then
    inputs.fail("%s: generate: expected it to return a Map, got %s", path, strings.describe(map))
  end
  return map
end

---Loads the map as the options of `options.reading` say, or generates it from --seed.
---@param args table
---@param path? string Default: `args.map`.
---@return wayfare.Map
function inputs.map(args, path)
  return (args.seed and generate or load_map)(path or args.map, args)
end

---@type table<string, string?>
local texts = {}

---The `read` for rule scripts. It reads each file once, since a pipe gives its text only once.
---@param path string
---@return string? text
---@return string? cause
function inputs.read(path)
  local cause
  if not texts[path] then
    texts[path], cause = files.read(path)
  end
  return texts[path], cause
end

---The scripts for these files and mod folders. The mods are ordered among the folders' places.
---@param paths string[]
---@return (string|wayfare.Mod)[]? scripts
---@return string? problem why the mods have no order
function inputs.scripts(paths)
  return mods.order_among(paths, function(path)
    local text, cause = inputs.read(path)
    if not text and not files.read(path .. "/mod.lua") then
      local hint = " (expected a script, or a mod's folder with a mod.lua)"
      inputs.fail("%s: %s%s", path, tostring(cause), files.extension(path) == "lua" and "" or hint)
    end
    return not text and path or nil
  end)
end

---Runs the scripts of --rules, of which there must be at least one.
---@param args table
---@return table
function inputs.rules(args)
  if #args.rules == 0 then
    inputs.fail("missing option '--rules'")
  end
  local scripts, unordered = inputs.scripts(args.rules)
  local options = { print = output.log, read = inputs.read }
  local rules, problem = wf.ruleset(scripts or error(unordered, 0), options)
  return rules or error(problem, 0)
end

---The entry of `rules[section]` that --unit names, or the only one.
---@param args table
---@param rules table
---@param section string
---@return table entry
---@return string name
function inputs.unit(args, rules, section)
  local units = rules[section]
  local names = type(units) == "table" and tables.sorted_keys(units) or {}
  if #names == 0 then
    inputs.fail("%s: the rules have no `%s` table with a unit in it", args.rules[1], section)
  end
  local name = args.unit or #names == 1 and names[1]
  if not name then
    inputs.fail("missing option '--unit': one of %s", table.concat(names, ", "))
  elseif units[name] == nil then
    local near = require("wayfare.core").internal.suggest(name, names)
    local hint = near and ("did you mean '%s'?"):format(near)
      or "it has " .. table.concat(names, ", ")
    inputs.fail("--unit: no '%s' in `%s`; %s", name, section, hint)
  end
  return units[name], tostring(name)
end

---Compiles the unit's entry with `map[method]`, and on failure names the script at fault.
---@param args table
---@param map wayfare.Map
---@param section "movement"|"vision"
---@param method "mover"|"vision"
---@return any compiled
---@return string name
---@return table entry
function inputs.compile(args, map, section, method)
  local rules = inputs.rules(args)
  local entry, name = inputs.unit(args, rules, section)
  local ok, result = check.catch(map[method], map, entry)
  if not ok then
    local place = result.place
    local key = ("%s.%s.%s"):format(section, name, place or "")
    local parsed, source = pcall(wf.rule_source, rules, key)
    local script = parsed and source or not args.rules[2] and args.rules[1]
    local problem = (place and place .. ": " or "") .. result.cause
    inputs.fail("%s%s.%s: %s", script and script .. ": " or "", section, name, problem)
  end
  return result, name, entry
end

---The vector that --facing or --arrive names, if it was given.
---@param map wayfare.Map
---@param rules wayfare.MoveRules
---@param pair? integer[]
---@param option string
---@return wayfare.Cell?
function inputs.facing(map, rules, pair, option)
  if not pair then
    if rules.pivot and option == "--facing" then
      inputs.fail("--facing: needed by a unit that pivots")
    end
    return nil
  elseif not rules.pivot then
    inputs.fail("%s: the unit has no `pivot`", option)
  end
  local choices = {}
  for i, vector in ipairs(wf[map.grid](0, 0):neighbors(rules.diagonal and 8 or nil)) do
    local x, y = vector:unpack()
    if x == pair[1] and y == pair[2] then
      return vector
    end
    choices[i] = ("%d,%d"):format(x, y)
  end
  inputs.fail("%s: expected one of %s", option, table.concat(choices, " "))
end

---The mover that --rules and --unit describe.
---@param args table
---@param map wayfare.Map
---@return wayfare.Mover
---@return string name
---@return table entry
function inputs.mover(args, map)
  return inputs.compile(args, map, "movement", "mover")
end

---A layer of the map. One that is 0 everywhere is refused, as its name is likely misspelled.
---@param map wayfare.Map
---@param name string
---@param option string
---@return wayfare.Layer
function inputs.layer(map, name, option)
  local layer = map:layer(name)
  local message = "%s: the map has no layer '%s' with a value other than 0"
  return #layer:find(0, 0) < #map:find() and layer or inputs.fail(message, option, name)
end

---The cell at the value of an `options.tile`.
---@param map wayfare.Map
---@param tile integer[]
---@param option string Such as "--from".
---@return wayfare.Cell
function inputs.cell(map, tile, option)
  local ok, cell = pcall(map.cell, map, tile[1], tile[2])
  if ok and cell then
    return cell
  end
  local col, row = map.origin[1], map.origin[2]
  local bounds = ("%d,%d to %d,%d"):format(col, row, col + map.width - 1, row + map.height - 1)
  local message = "%s: %.0f,%.0f is off the map, which runs from %s"
  return inputs.fail(message, option, tile[1], tile[2], bounds)
end

---The cells at the values of an `options.tile` that repeats.
---@param map wayfare.Map
---@param tiles integer[][]
---@param option string
---@return wayfare.Cell[]
function inputs.cells(map, tiles, option)
  local cells = {}
  for i, tile in ipairs(tiles) do
    cells[i] = inputs.cell(map, tile, option)
  end
  return cells
end

return inputs
