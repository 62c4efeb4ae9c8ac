-- wayfare view: what a unit sees, and what lies on its line of sight to one tile.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local picture = require("wayfare.cli.picture")
local strings = require("wayfare.strings")
local terminal = require("wayfare.cli.terminal")

---@class wayfare.cli.ViewAnswer
---@field map wayfare.Map
---@field unit string
---@field from wayfare.Cell
---@field radius? number
---@field blocked wayfare.Cell[]
---@field view wayfare.Region
---@field to? wayfare.Cell
---@field trace? wayfare.Trace
---@field limits string[] What can hide a tile when nothing blocks the line to it.

---@param text string
---@return number?
local function to_arc(text)
  return options.to_number(text, 0, 360)
end

---@param command table
local function declare(command)
  options.map(command)
  options.rules(command)
  options.unit(command, "vision")
  options.tile(command, "--from", "Where the unit stands."):count(1)
  options.number(command, "--radius", "How far it sees. Default: no limit.", 0)
  options.tile(command, "--to", "Trace the line of sight to this tile.")
  options.tile(command, "--toward", "Narrow the view to a cone that faces this tile.")
  options
    .value(command, "--arc", "Its width. Default: 90, or 60 on hexes.", "0 to 360 degrees", to_arc)
    :argname("DEGREES")
  options.tile(command, "--blocked", "A tile that hides what lies behind it. Repeats."):count("*")
  options.json(command)
  options.svg(command)
end

---The vector from the viewer to the tile of --toward: the shortest, on a wrapped map.
---@param map wayfare.Map
---@param from wayfare.Cell
---@param tile integer[]
---@return wayfare.Cell
local function facing(map, from, tile)
  local target = inputs.cell(map, tile, "--toward")
  if target == from then
    inputs.fail("--toward: expected a tile other than that of --from")
  end
  return map:vector(from, target)
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function why_unseen(answer)
  local map, trace = answer.map, assert(answer.trace)
  local blocker = trace.blocker
  if not blocker then
    return trace.seen and "" or ": it is " .. table.concat(answer.limits, ", or ")
  end
  local cause = trace.edge and trace.edge .. " before"
    or (map:terrain(blocker) or "a hole") .. " at"
  return (": blocked by %s %s"):format(cause, output.tile_text(map, blocker))
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function summary(answer)
  local sight = "sees " .. strings.plural(#answer.view, "cell")
  if answer.trace then
    local verb = answer.trace.seen and "sees " or "does not see "
    sight = verb .. output.tile_text(answer.map, answer.to) .. why_unseen(answer)
  end
  return ("%s at %s%s %s"):format(
    answer.unit,
    output.tile_text(answer.map, answer.from),
    answer.radius and " with radius " .. strings.rounded(answer.radius) or "",
    sight
  )
end

---The view, and the traced line wherever it goes.
---@param answer wayfare.cli.ViewAnswer
---@return wayfare.Region
local function shown(answer)
  local trace = answer.trace
  return trace and answer.view + trace.cells + { answer.from, answer.to, trace.blocker }
    or answer.view
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function as_text(answer)
  local trace, heading = answer.trace or {}, output.printable(summary(answer))
  local overlays = {
    { cells = trace.cells or {}, style = "route", symbol = "*", name = "between" },
    { cells = answer.blocked, style = "blocked", symbol = "x", name = "blocks sight" },
    { cells = trace.blocker or {}, style = "enemy", symbol = "!", name = "blocker" },
    { cells = answer.to or {}, style = "goal", symbol = "X", name = "target" },
    { cells = answer.from, style = "start", symbol = "@", name = answer.unit },
  }
  if answer.trace then
    local between = strings.plural(#trace.cells, "cell")
    heading = ("%s\n%s between, hindrance %s"):format(
      heading,
      between,
      strings.rounded(trace.hindrance)
    )
  end
  return heading .. "\n\n" .. terminal.draw(answer.map, overlays, { only = shown(answer) })
end

---@param answer wayfare.cli.ViewAnswer
---@return table
local function as_json(answer)
  local map, cells = answer.map, {}
  for cell in answer.view:each() do
    cells[#cells + 1] = output.tile(map, cell, { terrain = map:terrain(cell) })
  end
  local trace = answer.trace
  return {
    unit = answer.unit,
    from = output.tile(map, answer.from),
    radius = answer.radius,
    cells = cells,
    to = answer.to and output.tile(map, answer.to),
    trace = trace and {
      seen = trace.seen,
      cells = output.tiles(map, trace.cells),
      hindrance = trace.hindrance,
      blocker = trace.blocker and output.tile(map, trace.blocker),
      edge = trace.edge,
    },
  }
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function as_svg(answer)
  local map = answer.map
  local units = { { at = answer.from, label = "@", name = answer.unit, color = "blue" } }
  if answer.blocked[1] then
    units[2] = { at = answer.blocked, label = "x", name = "blocks sight", color = "gray" }
  end
  local trace = answer.trace
  if trace and trace.blocker then
    units[#units + 1] = { at = trace.blocker, label = "!", name = "blocker", color = "red" }
  end
  return picture.draw_around(map, {
    title = summary(answer),
    seen = answer.view,
    paths = trace and { { cells = map:line(answer.from, answer.to), dashed = not trace.seen } },
    units = units,
  }, shown(answer) + answer.from)
end

---@param args table
local function run(args)
  if args.arc and not args.toward then
    inputs.fail("--arc: needs --toward")
  end
  local map = inputs.map(args)
  local vision, unit, rules = inputs.compile(args, map, "vision", "vision")
  local from = inputs.cell(map, args.from, "--from")
  local blocked = inputs.cells(map, args.blocked, "--blocked")
  local to = args.to and inputs.cell(map, args.to, "--to")
  local query = {
    facing = args.toward and facing(map, from, args.toward),
    arc = args.arc,
    blocked = blocked[1] and blocked,
  }
  local view = vision:view(from, args.radius, query)
  local answer =
    { map = map, unit = unit, from = from, radius = args.radius, blocked = blocked, view = view }
  local limits = { args.radius and "out of the radius" }
  limits[#limits + 1] = args.toward and "out of the cone"
  limits[#limits + 1] = rules.cover and "in cover" or nil
  answer.limits = limits[1] and limits or { "out of sight" }
  answer.to, answer.trace = to, to and vision:trace(from, to, args.radius, query)
  output.present(args, { text = as_text, json = as_json, svg = as_svg }, answer)
end

---@type wayfare.cli.Command
return { summary = "Show what a unit sees.", declare = declare, run = run }
