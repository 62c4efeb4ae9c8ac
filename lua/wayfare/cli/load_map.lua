-- Loads a map as the file of --options and the command line say.
local Source = require("wayfare.formats.source")
local internal = require("wayfare.core").internal
local lookup = require("wayfare.formats.lookup")
local output = require("wayfare.cli.output")
local tables = require("wayfare.tables")
local wf = require("wayfare")

---@param path string
---@return wayfare.LoadOptions
local function read_options(path)
  local source, cause = Source.open(path)
  if not source then
    error(("%s: %s"):format(path, cause), 0)
  end
  local options, problem = require("wayfare.script.data")(source.text, path)
  if options and options.read then
    error(path .. ": read: the command reads its files itself", 0)
  end
  local ok, misuse = pcall(internal.check_load_options, options or error(problem, 0))
  return ok and options or error(("%s: %s"):format(path, misuse), 0)
end

---@param args table
---@return wayfare.LoadOptions
local function gather_options(args)
  local options = args.options and read_options(args.options) or {}
  for _, key in ipairs({ "grid", "offset", "wrap", "terrain", "wang", "level", "empty" }) do
    options[key] = args[key] or options[key]
  end
  options.layer = args.layer[1] and args.layer or options.layer
  for _, entries in ipairs(args.legend) do
    for _, entry in ipairs(entries) do
      options.legend = options.legend or {}
      options.legend[entry[1]] = entry[2]
    end
  end
  return options
end

---@param path string
---@param args table
---@return wayfare.Map
return function(path, args)
  local options, seen, asked = gather_options(args), {}, false
  local property = options.terrain
  -- wf.load takes a property that no tile has, and names the tiles by their gids.
  if type(property) == "string" then
    function options.terrain(tile)
      asked = true
      for name in pairs(tile.properties) do
        seen[name] = true
      end
      return require("wayfare.formats.tiled.terrain").of_value(tile.properties[property])
    end
  end
  local map, problem = wf.load(path, options)
  if map and asked and not seen[property] then
    local known = tables.sorted_keys(seen)
    local cause = lookup.not_found("terrain", "property of a tile", tostring(property), known)
    output.log("warning: " .. cause, "wayfare")
  end
  if problem and problem:find(" generate: unknown key", 1, true) then
    problem = path .. ": this script generates a map: give it a seed, as in --seed 1"
  end
  return map or error(problem, 0)
end
