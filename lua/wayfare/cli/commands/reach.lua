-- wayfare reach: where a unit can go in one move.
local Query = require("wayfare.cli.query")
local explain = require("wayfare.cli.explain")
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local picture = require("wayfare.cli.picture")
local strings = require("wayfare.strings")
local terminal = require("wayfare.cli.terminal")

---@class wayfare.cli.ReachAnswer
---@field budget number
---@field turns? integer
---@field reach wayfare.Reach
---@field attack? wayfare.Region
---@field path? wayfare.Path To the tile of --to.
---@field steps? wayfare.Explanation[] Of that path.
---@field border? wayfare.Explanation[]

---@param text string
---@return number[]?
local function to_range(text)
  local min, max = text:match("^(%d+),(%d+)$")
  min, max = tonumber(min or 1), tonumber(max or text:match("^%d+$") or "")
  return max and min <= max and { min, max } or nil
end

---@param command table
local function declare(command)
  Query.declare(command)
  options.number(command, "--budget", "The points that the unit has. Default: --per-turn.", 0)
  options.number(command, "--per-turn", "The points of a full turn. Default: the budget.", 0)
  options.number(command, "--turns", "Show all that this many turns can enter.", 1)
  options.tile(command, "--to", "Also show the route to this tile.")
  local attack = "Also show what a weapon of this range can hit after the move. MIN defaults to 1."
  options
    .value(command, "--attack", attack, "a range such as 1 or 2,3", to_range)
    :argname("[MIN,]MAX")
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.ReachAnswer
---@return wayfare.cli.Overlay[]
local function overlays(query, answer)
  local function label(cell)
    local number = answer.turns and answer.reach:turn(cell) or answer.reach:cost(cell)
    return strings.rounded(math.ceil(assert(number)))
  end
  return query:overlays({
    {
      cells = answer.attack and answer.attack - answer.reach or {},
      style = "danger",
      symbol = "+",
      name = "within attack range",
    },
    {
      cells = answer.reach,
      style = "area",
      symbol = "*",
      label = label,
      name = "in reach",
      label_name = answer.turns and "first turn" or "cost, rounded up",
    },
    Query.route_overlay(answer.path),
    {
      cells = answer.path and answer.path[#answer.path] or {},
      style = "goal",
      symbol = "X",
      name = "goal",
    },
  })
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.ReachAnswer
---@return string
local function summary(query, answer)
  local map, path = query.map, answer.path
  local line = ("%s at %s with %s reaches %s"):format(
    query.unit,
    output.tile_text(map, query.from),
    strings.plural(answer.budget, "point"),
    strings.plural(#answer.reach, "cell")
      .. (answer.turns and " in " .. strings.plural(answer.turns, "turn") or "")
  )
  local route = path
    and ("; %s costs %s"):format(output.tile_text(map, path[#path]), strings.rounded(path.cost))
  return line .. (route or "")
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.ReachAnswer
---@return string
local function as_text(query, answer)
  local function points_left(step)
    return step.cost and ("; %s left"):format(strings.rounded(assert(answer.reach:left(step.from))))
      or ""
  end
  return output.printable(summary(query, answer))
    .. "\n\n"
    .. terminal.draw(query.map, overlays(query, answer))
    .. explain.text(query.map, "Steps:", answer.steps)
    .. explain.text(query.map, "Just out of reach:", answer.border, points_left)
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.ReachAnswer
---@return table
local function as_json(query, answer)
  local map, reach, cells = query.map, answer.reach, {}
  for cell, cost in reach:each() do
    local fields = { cost = cost, left = reach:left(cell), can_stop = reach:can_stop(cell) }
    fields.turn = answer.turns and reach:turn(cell)
    cells[#cells + 1] = output.tile(map, cell, fields)
  end
  return {
    unit = query.unit,
    from = output.tile(map, query.from),
    budget = answer.budget,
    cells = cells,
    attack = answer.attack and output.tiles(map, answer.attack:cells()),
    path = answer.path and query:path_json(answer.path),
    steps = explain.json(map, answer.steps),
    border = explain.json(map, answer.border),
  }
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.ReachAnswer
---@return string
local function as_svg(query, answer)
  return picture.draw(query.map, overlays(query, answer), summary(query, answer))
end

---@param args table
---@return integer? status
---@return string? message
local function run(args)
  local budget = args.budget or args.per_turn or inputs.fail("missing option '--budget'")
  local query = Query.new(args)
  local goal = args.to and inputs.cell(query.map, args.to, "--to")
  local own = { per_turn = args.per_turn, turns = args.turns, ties = args.ties }
  local reach = assert(query.mover:reach(query.from, budget, query:options(own)))
  local answer = { budget = budget, reach = reach, path = goal and reach:path(goal) }
  answer.turns = args.turns
  answer.attack = args.attack and reach:attack(args.attack[1], args.attack[2])
  if args.explain then
    answer.steps = answer.path and explain.route(query, answer.path)
    answer.border = not answer.path and explain.border(query, reach) or nil
  end
  output.present(args, { text = as_text, json = as_json, svg = as_svg }, query, answer)
  if goal and not answer.path then
    return 1, output.tile_text(query.map, goal) .. " is out of reach"
  end
end

---@type wayfare.cli.Command
return { summary = "Show where a unit can go in one move.", declare = declare, run = run }
