-- What `reach` and `path` share: the unit, what stands around it, and how a route is shown.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")

---@class wayfare.cli.Query
---@field map wayfare.Map
---@field mover wayfare.Mover
---@field unit string
---@field rules wayfare.MoveRules
---@field from wayfare.Cell
---@field around table The options that every movement query takes.
local Query = {}
Query.__index = Query

-- The options that take tiles. Where two with a symbol share a tile, the earlier one is drawn.
local AROUND = {
  {
    key = "enemies",
    option = "--enemy",
    help = "It cannot be entered, and has a zone of control.",
    symbol = "E",
    style = "enemy",
    name = "enemy",
  },
  {
    key = "allies",
    option = "--ally",
    help = "It can be crossed, but not stopped on.",
    symbol = "A",
    style = "ally",
    name = "ally",
  },
  {
    key = "blocked",
    option = "--blocked",
    help = "It cannot be entered.",
    symbol = "x",
    style = "blocked",
    name = "blocked",
  },
  {
    key = "solid",
    option = "--solid",
    help = "It is impassable terrain, at corners too.",
    symbol = "%",
    style = "blocked",
    name = "solid",
  },
  {
    key = "drain_on",
    option = "--drain-on",
    help = "Entering it ends the move.",
    symbol = "!",
    style = "danger",
    name = "ends the move",
  },
  { key = "no_zoc", option = "--no-zoc", help = "It is in no zone of control." },
}

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

---Adds the arguments that `Query.new` reads, and those that choose the output.
---@param command table
function Query.declare(command)
  options.map(command)
  options.rules(command)
  options.unit(command, "movement")
  options.tile(command, "--from", "Where the unit stands."):count(1)
  options.facing(command, "--facing", "Which way a unit that pivots faces: Q,R on hexes.")
  local tiles = {}
  for i, kind in ipairs(AROUND) do
    tiles[i] = options.tile(command, kind.option, kind.help):target(kind.key):count("*")
  end
  command:group("Tiles around the unit; each option repeats", unpack(tiles))
  command:option("--extra-cost", "A layer of the map, added to each step's cost."):argname("LAYER")
  options.number(command, "--extra-weight", "Multiplies that layer.", 0)
  command
    :option("--ties", "Which of equal routes to take. Default: as the unit's rules say.")
    :choices({ "order", "straight", "bends" })
  command:flag("--explain", "Say which rule priced or stopped each step.")
  options.json(command)
  options.svg(command)
end

---@param args table
---@return wayfare.cli.Query
function Query.new(args)
  local map = inputs.map(args)
  local mover, unit, rules = inputs.mover(args, map)
  local around = {
    extra_cost = args.extra_cost and inputs.layer(map, args.extra_cost, "--extra-cost"),
    extra_weight = args.extra_weight,
    facing = inputs.facing(map, rules, args.facing, "--facing"),
  }
  for _, kind in ipairs(AROUND) do
    around[kind.key] = args[kind.key][1] and inputs.cells(map, args[kind.key], kind.option)
  end
  local from = inputs.cell(map, args.from, "--from")
  return setmetatable(
    { map = map, mover = mover, unit = unit, rules = rules, from = from, around = around },
    Query
  )
end

---Adds what is around the unit to a query's own options.
---@param own table
---@return table
function Query:options(own)
  for key, value in pairs(self.around) do
    own[key] = value
  end
  return own
end

---Adds the unit, and what is around it, on top of a drawing's overlays.
---@param overlays wayfare.cli.Overlay[]
---@return wayfare.cli.Overlay[]
function Query:overlays(overlays)
  for i = #AROUND, 1, -1 do
    local kind = AROUND[i]
    local cells = kind.symbol and self.around[kind.key]
    overlays[#overlays + 1] = cells
      and { cells = cells, style = kind.style, symbol = kind.symbol, name = kind.name }
  end
  overlays[#overlays + 1] = { cells = self.from, style = "start", symbol = "@", name = self.unit }
  overlays[#overlays].facing = self.around.facing
  return overlays
end

---@param path? wayfare.Path
---@return wayfare.cli.Overlay
function Query.route_overlay(path)
  return { cells = path or {}, style = "route", symbol = "o", name = "route", path = path }
end

---A path as JSON has it.
---@param path wayfare.Path
---@return table
function Query:path_json(path)
  local cells = {}
  for i, cell, turn, left in path:each() do
    cells[i] = output.tile(self.map, cell, { turn = turn, left = left })
    cells[i].facing = path:facing(i) and { path:facing(i):unpack() }
  end
  local json = { cost = path.cost, turns = path.turns, complete = path.complete, cells = cells }
  json.facing = path:facing() and { path:facing():unpack() }
  return json
end

return Query
