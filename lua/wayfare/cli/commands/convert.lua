-- wayfare convert: any map that wayfare reads, as a save.
local files = require("wayfare.files")
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local save = require("wayfare.cli.save")

---@param command table
local function declare(command)
  options.map(command):argname("IN")
  command:argument("out", "The save: a .lua or .json file, or - to print it."):argname("OUT")
  options.rules(command)
end

---@param value table plain data
---@param found table<string, true>
---@return table<string, true> found with every name that is a key in the value
local function collect_names(value, found)
  for key, item in pairs(value) do
    found[key] = type(key) == "string" or nil
    if type(item) == "table" then
      collect_names(item, found)
    end
  end
  return found
end

---@param map wayfare.Map
---@return string
local function to_json(map)
  local dump = map:dump()
  local state = { indent = true, keyorder = output.keys(collect_names(dump, {})) }
  return require("dkjson").encode(dump, state) .. "\n"
end

---@param args table
local function run(args)
  local extension = files.extension(args.out) or "lua"
  if extension ~= "lua" and extension ~= "json" then
    inputs.fail("%s: the name of a save must end in .lua or .json", args.out)
  end
  local map = inputs.map(args)
  if args.rules[1] then
    inputs.rules(args) -- a save holds no rules, but a script that fails is reported
  end
  local text = extension == "json" and to_json(map) or map:serialize()
  if args.out == "-" then
    output.print(text)
  else
    save(args.out, text)
  end
end

---@type wayfare.cli.Command
return { summary = "Write a map in wayfare's own format.", declare = declare, run = run }
