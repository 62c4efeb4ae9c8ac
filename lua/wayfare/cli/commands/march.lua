-- wayfare march: when a troop arrives, and where it is meanwhile.
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local strings = require("wayfare.strings")
local wf = require("wayfare")

local BAR_WIDTH = 30

---Where a march takes place: on a map, or on an endless or round grid.
---@class wayfare.cli.World
---@field map? wayfare.Map
---@field wrap? wayfare.Map|wayfare.MarchWrap
---@field grid wayfare.Grid
---@field offset? string

---@param text string
---@return number[]?
local function to_speeds(text)
  local speeds = {}
  for word in (text .. ","):gmatch("%s*([^,]-)%s*,") do
    local speed = options.to_number(word)
    if not speed or speed <= 0 then
      return nil
    end
    speeds[#speeds + 1] = speed
  end
  return speeds
end

---@param command table
local function declare(command)
  options.map(command):args("?")
  options.rules(command)
  options.unit(command, "movement")
  options.facing(command, "--facing", "Which way a unit that pivots faces: Q,R on hexes.")
  options.tile(command, "--from", "Where the march starts."):count(1)
  options.tile(command, "--to", "Where it ends."):count(1)
  local speed = "Cells, or with --rules points, per time unit. The slowest counts."
  options
    .value(command, "--speed", speed, "numbers above 0, such as 0.5,0.2", to_speeds)
    :argname("N[,N...]")
    :count(1)
  command:mutex(
    options.number(command, "--depart", "When it starts. Default: 0."):argname("T"),
    options.number(command, "--arrive", "When it is to end."):argname("T")
  )
  options.number(command, "--at", "The time to report on. Default: the departure."):argname("T")
  options.number(command, "--round", "Round the duration to a multiple of this.", 0)
  command
    :option("--metric", "How a straight march is measured. Default: euclidean.")
    :choices({ "manhattan", "chebyshev", "octile", "euclidean", "steps" })
    :argname("NAME")
  command:group(
    "A round world with no map",
    options.tile(command, "--world", "Its size; 0 keeps an axis open."):argname("WIDTH,HEIGHT"),
    options.tile(command, "--origin", "Its first tile. Default: 0,0.")
  )
  options.json(command)
end

---@param args table
---@return wayfare.cli.World
local function map_world(args)
  local why = "this is for a march with no map; a map takes --wrap"
  inputs.refuse_options(args, why, "world", "origin")
  local map = inputs.map(args)
  return { map = map, wrap = map, grid = map.grid, offset = map.offset }
end

---@param args table
---@return wayfare.cli.World
local function open_world(args)
  inputs.refuse_options(args, "this needs a map", "rules", "unit", "legend", "layer", "terrain")
  inputs.refuse_options(args, "this needs a map", "empty", "wang", "level", "options")
  inputs.refuse_options(args, "this needs a script that generates a map", "seed")
  inputs.refuse_options(args, "this needs a map; without one, give --world WIDTH,HEIGHT", "wrap")
  inputs.refuse_options(args, "this needs --world", not args.world and "origin" or nil)
  local offset = args.offset or args.grid == "hex" and "odd-r" or nil
  local wrap = args.world
    and {
      width = args.world[1] ~= 0 and args.world[1] or nil,
      height = args.world[2] ~= 0 and args.world[2] or nil,
      origin = args.origin,
      offset = offset,
    }
  return { wrap = wrap, grid = args.grid or "square", offset = offset }
end

---@param world wayfare.cli.World
---@param tile integer[]
---@param option string
---@return wayfare.Cell
local function cell_at(world, tile, option)
  if world.map then
    return inputs.cell(world.map, tile, option)
  end
  local ok, cell = pcall(function()
    return world.offset and wf[world.grid .. "_from"](world.offset, tile[1], tile[2])
      or wf.square(tile[1], tile[2])
  end)
  if not ok then
    inputs.fail("%s: %.0f,%.0f is past the limit on coordinates", option, tile[1], tile[2])
  end
  return cell
end

---A cell's tile. It may be off the map, since a straight march along a staggered edge can leave it.
---@param world wayfare.cli.World
---@param cell any
---@return { col: integer, row: integer }
local function tile_of(world, cell)
  local tile = world.offset and { cell:to(world.offset) } or { cell:unpack() }
  return { col = tile[1], row = tile[2] }
end

---@param args table
---@param world wayfare.cli.World
---@return wayfare.March? march
---@return string? why There is no path.
local function plan(args, world)
  local from, to = cell_at(world, args.from, "--from"), cell_at(world, args.to, "--to")
  local given = {
    speed = args.speed,
    depart = args.depart or not args.arrive and 0 or nil,
    arrive = args.arrive,
    round = args.round ~= 0 and args.round or nil,
  }
  if not (args.rules[1] or args.unit) then
    inputs.refuse_options(args, "this needs a map and --rules", "facing")
    given.from, given.to, given.metric, given.wrap = from, to, args.metric, world.wrap
    return wf.march(given)
  end
  inputs.refuse_options(args, "a march along a path is measured in points", "metric")
  local mover, unit, rules = inputs.mover(args, world.map)
  local facing = inputs.facing(world.map, rules, args.facing, "--facing")
  local path, why = mover:path(from, to, { facing = facing })
  if not path then
    local ends = output.tile_text(world.map, from) .. " to " .. output.tile_text(world.map, to)
    return nil, ("no path for %s from %s: %s"):format(unit, ends, why)
  end
  given.path = path
  return wf.march(given)
end

---@param world wayfare.cli.World
---@param march wayfare.March
---@param now number
---@return table
local function answer_at(world, march, now)
  return {
    from = tile_of(world, march.from),
    to = tile_of(world, march.to),
    distance = march.distance,
    speed = march.speed,
    duration = march.duration,
    depart = march.depart,
    arrive = march.arrive,
    at = now,
    arrived = march:arrived(now),
    progress = march:progress(now),
    remaining = march:remaining(now),
    cell = tile_of(world, march:cell(now)),
    position = { march:position(now) },
    dump = march:dump(),
  }
end

---@param answer table
---@return string
local function as_text(answer)
  local number = strings.rounded
  local function address(tile)
    return ("%d,%d"):format(tile.col, tile.row)
  end
  local filled = math.floor(answer.progress * BAR_WIDTH)
  local bar = ("#"):rep(filled) .. ("-"):rep(BAR_WIDTH - filled)
  local left = answer.arrived and "arrived" or number(answer.remaining) .. " left"
  local percent = answer.arrived and 100 or math.min(math.floor(answer.progress * 100 + 1e-9), 99)
  return table.concat({
    ("march from %s to %s"):format(address(answer.from), address(answer.to)),
    "distance  " .. number(answer.distance),
    "duration  " .. number(answer.duration),
    "depart    " .. number(answer.depart),
    "arrive    " .. number(answer.arrive),
    ("[%s] %d%% at time %s: on %s, %s"):format(
      bar,
      percent,
      number(answer.at),
      address(answer.cell),
      left
    ),
  }, "\n")
end

---@param args table
---@return integer? status
---@return string? message
local function run(args)
  local world = args.map and map_world(args) or open_world(args)
  local march, why = plan(args, world)
  if not march then
    if args.json then
      output.json({ reason = why })
    end
    return 1, why
  end
  local answer = answer_at(world, march, args.at or march.depart)
  if args.json then
    output.json(answer)
  else
    output.print(as_text(answer))
  end
end

---@type wayfare.cli.Command
return { summary = "Time a march, straight or along a path.", declare = declare, run = run }
