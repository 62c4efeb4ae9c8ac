-- wayfare convert: any map that wayfare reads, as a save.
local encode_json = require("wayfare.cli.encode_json")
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
  local text = extension == "json" and encode_json(map:dump(), true) .. "\n" or map:serialize()
  if args.out == "-" then
    output.print(text)
  else
    save(args.out, text)
  end
end

---@type wayfare.cli.Command
return { summary = "Write a map in wayfare's own format.", declare = declare, run = run }
