-- wayfare show: a map as wayfare reads it.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local picture = require("wayfare.cli.picture")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")
local terminal = require("wayfare.cli.terminal")

---@param command table
local function declare(command)
  options.map(command)
  options.rules(command)
  options.unit(command, "movement")
  options.json(command)
  options.svg(command)
end

---@param map wayfare.Map
---@return string
local function summary(map)
  local kind = map.grid == "hex" and "hexes" or map.offset and "staggered squares" or "squares"
  local parts = { ("%d x %d %s"):format(map.width, map.height, kind), map.offset }
  if map.origin[1] ~= 0 or map.origin[2] ~= 0 then
    parts[#parts + 1] = ("first tile %d,%d"):format(map.origin[1], map.origin[2])
  end
  parts[#parts + 1] = map.wraps and "wrapped in " .. map.wraps
  return table.concat(parts, ", ")
end

---What the unit pays to enter each of the map's terrains, before any step rule.
---@param args table
---@param map wayfare.Map
---@return table<string, number|false>
local function terrain_costs(args, map)
  local _, _, rules = inputs.mover(args, map)
  local costs = {}
  for name in pairs(map:terrains()) do
    local cost = rules.cost
    if type(cost) == "table" then
      cost = cost[name]
    elseif cost then
      cost = cost(name)
    end
    costs[name] = cost == nil and rules.default or cost or false
  end
  return costs
end

---@param map wayfare.Map
---@param costs? table<string, number|false>
---@return string
local function as_text(map, costs)
  local notes = {}
  for name, cost in pairs(costs or {}) do
    notes[name] = cost and strings.rounded(cost) or "impassable"
  end
  return summary(map) .. "\n\n" .. terminal.draw(map, {}, { notes = notes })
end

---@param map wayfare.Map
---@param costs? table<string, number|false>
---@return table
local function as_json(map, costs)
  local terrains, counts = {}, map:terrains()
  for i, name in ipairs(tables.sorted_keys(counts)) do
    terrains[i] = { name = name, count = counts[name], cost = costs and costs[name] }
  end
  return {
    grid = map.grid,
    offset = map.offset,
    wrap = map.wraps,
    origin = { col = map.origin[1], row = map.origin[2] },
    width = map.width,
    height = map.height,
    terrains = terrains,
  }
end

---@param map wayfare.Map
---@return string
local function as_svg(map)
  return picture.draw(map, {}, summary(map))
end

---@param args table
local function run(args)
  local map = inputs.map(args)
  local costs = (args.rules[1] or args.unit) and terrain_costs(args, map)
  output.present(args, { text = as_text, json = as_json, svg = as_svg }, map, costs)
end

---@type wayfare.cli.Command
return { summary = "Draw a map, and what its terrains cost a unit.", declare = declare, run = run }
