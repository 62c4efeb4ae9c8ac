-- wayfare view: what a unit sees.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local terminal = require("wayfare.cli.terminal")

local LARGE = 64 -- the picture of a map with a longer side is cropped to the view

---@class wayfare.cli.ViewAnswer
---@field map wayfare.Map
---@field unit string
---@field from wayfare.Cell
---@field radius? number
---@field blocked wayfare.Cell[]
---@field view wayfare.Region

---@param text string
---@return number?
local function to_arc(text)
  local degrees = options.to_number(text)
  return degrees and degrees >= 0 and degrees <= 360 and degrees or nil
end

---@param command table
local function declare(command)
  options.map(command)
  options.rules(command)
  options.unit(command, "vision")
  options.tile(command, "--from", "Where the unit stands."):count(1)
  options.number(command, "--radius", "How far it sees. Default: no limit.", 0)
  options.tile(command, "--toward", "Narrow the view to a cone that faces this tile.")
  options
    .value(command, "--arc", "Its width. Default: 90, or 60 on hexes.", "0 to 360 degrees", to_arc)
    :argname("DEGREES")
  options.tile(command, "--blocked", "A tile that hides what lies behind it. Repeats."):count("*")
  options.json(command)
  options.svg(command)
end

---The way from the viewer to the tile of --toward: the short one, on a wrapped map.
---@param map wayfare.Map
---@param from wayfare.Cell
---@param tile integer[]
---@return wayfare.Cell
local function facing(map, from, tile)
  local target = inputs.cell(map, tile, "--toward")
  if target == from then
    inputs.fail("--toward: expected a tile other than that of --from")
  end
  local wf, nearest = require("wayfare"), target
  local to_cell = map.grid == "hex" and wf.hex_from or wf.square_from
  local col, row = map:tile(target)
  for down = -1, 1 do
    for across = -1, 1 do
      local c, r = col + across * map.width, row + down * map.height
      local alias = map.offset and to_cell(map.offset --[[@as any]], c, r) or wf.square(c, r)
      local nearer = from:distance(alias, "euclidean") < from:distance(nearest, "euclidean")
      nearest = nearer and map:wrap(alias) == target and alias or nearest
    end
  end
  return nearest - from
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function summary(answer)
  return ("%s at %s%s sees %s"):format(
    answer.unit,
    output.address(answer.map, answer.from),
    answer.radius and " with radius " .. output.number(answer.radius) or "",
    output.count(#answer.view, "cell")
  )
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function as_text(answer)
  local layers = {
    { cells = answer.blocked, style = "blocked", symbol = "x", name = "blocks sight" },
    { cells = answer.from, style = "start", symbol = "@", name = answer.unit },
  }
  local drawing = terminal.draw(answer.map, layers, { only = answer.view })
  return output.printable(summary(answer)) .. "\n\n" .. drawing
end

---@param answer wayfare.cli.ViewAnswer
---@return table
local function as_json(answer)
  local map, cells = answer.map, {}
  for cell in answer.view:each() do
    cells[#cells + 1] = output.tile(map, cell, { terrain = map:terrain(cell) })
  end
  local from = output.tile(map, answer.from)
  return { unit = answer.unit, from = from, radius = answer.radius, cells = cells }
end

---@param answer wayfare.cli.ViewAnswer
---@return string
local function as_svg(answer)
  local map = answer.map
  local units = { { at = answer.from, label = "@", name = answer.unit, color = "blue" } }
  if answer.blocked[1] then
    units[2] = { at = answer.blocked, label = "x", name = "blocks sight", color = "gray" }
  end
  local crop = math.max(map.width, map.height) > LARGE and answer.view + answer.from or nil
  return require("wayfare.svg").draw(map, {
    title = summary(answer),
    seen = answer.view,
    units = units,
    crop = crop,
    margin = crop and 3,
  })
end

---@param args table
local function run(args)
  if args.arc and not args.toward then
    inputs.fail("--arc: needs --toward")
  end
  local map = inputs.map(args)
  local vision, unit = inputs.compile(args, map, "vision", "vision")
  local from = inputs.cell(map, args.from, "--from")
  local blocked = inputs.cells(map, args.blocked, "--blocked")
  local view = vision:view(from, args.radius, {
    facing = args.toward and facing(map, from, args.toward),
    arc = args.arc,
    blocked = blocked[1] and blocked,
  })
  local answer =
    { map = map, unit = unit, from = from, radius = args.radius, blocked = blocked, view = view }
  output.present(args, {
    text = function()
      return as_text(answer)
    end,
    json = function()
      return as_json(answer)
    end,
    svg = function()
      return as_svg(answer)
    end,
  })
end

---@type wayfare.cli.Command
return { summary = "Show what a unit sees.", declare = declare, run = run }
