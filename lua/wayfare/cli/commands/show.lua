-- wayfare show: a map as wayfare reads it.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local terminal = require("wayfare.cli.terminal")

---@param command table
local function declare(command)
  options.map(command)
  options.json(command)
end

---@param args table
local function run(args)
  local map = inputs.map(args)
  output.present(args, {
    text = function()
      return terminal.draw(map)
    end,
    json = function()
      return { width = map.width, height = map.height }
    end,
  })
end

---@type wayfare.cli.Command
return { summary = "Draw a map.", declare = declare, run = run }
