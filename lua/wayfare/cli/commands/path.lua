-- wayfare path: a unit's best route.
local Query = require("wayfare.cli.query")
local explain = require("wayfare.cli.explain")
local inputs = require("wayfare.cli.inputs")
local options = require("wayfare.cli.options")
local output = require("wayfare.cli.output")
local picture = require("wayfare.cli.picture")
local strings = require("wayfare.strings")
local terminal = require("wayfare.cli.terminal")

---@class wayfare.cli.PathAnswer
---@field goals wayfare.Cell[]
---@field in_turns boolean
---@field path? wayfare.Path
---@field reason? string Why there is no path.
---@field steps? wayfare.Explanation[]
---@field border? wayfare.Explanation[] The steps that could not be taken where a partial path ends.

---@param command table
local function declare(command)
  Query.declare(command)
  options.tile(command, "--to", "The goal. Repeats: the nearest is taken."):count("+")
  options.number(command, "--per-turn", "Count in turns of this many points.", 0)
  options.number(command, "--left", "The points left in the first turn. Default: all.", 0)
  options.number(command, "--limit", "The most that the route may cost.", 0)
  options.number(command, "--turns", "With --per-turn: the most turns that it may take.", 1)
  options.number(command, "--near", "End within this many steps of the goal.", 0)
  options.facing(command, "--arrive", "Which way a unit that pivots must face at the end.")
  command:flag("--partial", "If the goal cannot be reached, go as near as possible.")
end

---The turn that ends on each cell where one does, short of the path's end.
---@param path? wayfare.Path
---@return table<wayfare.Cell, integer>
local function turn_ends(path)
  local ends, previous, current = {}, nil, 1
  if path then
    for _, cell, turn in path:each() do
      if previous and turn > current then
        ends[previous] = current
      end
      previous, current = cell, turn
    end
  end
  return ends
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.PathAnswer
---@return wayfare.cli.Overlay[]
local function overlays(query, answer)
  local ends = turn_ends(answer.path)
  local function turn(cell)
    return tostring(ends[cell])
  end
  return query:overlays({
    Query.route_overlay(answer.path),
    {
      cells = ends,
      style = "route",
      symbol = "O",
      label = turn,
      name = "end of a turn",
      label_name = "end of turn N",
    },
    { cells = answer.goals, style = "goal", symbol = "X", name = "goal" },
  })
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.PathAnswer
---@return string
local function summary(query, answer)
  local map, path = query.map, answer.path
  local from = output.tile_text(map, query.from)
  if not path then
    local goal = answer.goals[2] and "any goal" or output.tile_text(map, answer.goals[1])
    return ("no path for %s from %s to %s: %s"):format(query.unit, from, goal, answer.reason)
  end
  local parts = { strings.plural(#path - 1, "step"), "cost " .. strings.rounded(path.cost) }
  parts[#parts + 1] = answer.in_turns and strings.plural(path.turns, "turn") or nil
  parts[#parts + 1] = not path.complete and "short of the goal" or nil
  local to = output.tile_text(map, path[#path])
  return ("%s from %s to %s: %s"):format(query.unit, from, to, table.concat(parts, ", "))
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.PathAnswer
---@return string
local function as_text(query, answer)
  return (answer.path and output.printable(summary(query, answer)) .. "\n\n" or "")
    .. terminal.draw(query.map, overlays(query, answer))
    .. explain.text(query.map, "Steps:", answer.steps)
    .. explain.text(query.map, "Where the way ends:", answer.border)
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.PathAnswer
---@return table
local function as_json(query, answer)
  local json = answer.path and query:path_json(answer.path) or { cells = {}, complete = false }
  json.unit, json.from, json.reason = query.unit, output.tile(query.map, query.from), answer.reason
  json.steps, json.border =
    explain.json(query.map, answer.steps), explain.json(query.map, answer.border)
  return json
end

---@param query wayfare.cli.Query
---@param answer wayfare.cli.PathAnswer
---@return string
local function as_svg(query, answer)
  return picture.draw(query.map, overlays(query, answer), summary(query, answer))
end

---@param args table
---@return integer? status
---@return string? message
local function run(args)
  if args.left and not args.per_turn then
    inputs.fail("--left: needs --per-turn")
  end
  if args.turns and not args.per_turn then
    inputs.fail("--turns: needs --per-turn")
  end
  if args.limit and args.per_turn then
    inputs.fail("--limit: cannot be used with --per-turn; use --turns")
  end
  local query = Query.new(args)
  local goals = inputs.cells(query.map, args.to, "--to")
  local function search(partial)
    local own = { per_turn = args.per_turn, left = args.left, near = args.near, partial = partial }
    own.limit, own.turns, own.ties = args.limit, args.turns, args.ties
    own.arrive = inputs.facing(query.map, query.rules, args.arrive, "--arrive")
    return query.mover:path(query.from, goals[2] and goals or goals[1], query:options(own))
  end
  local path, reason = search(args.partial)
  local answer = { goals = goals, in_turns = args.per_turn ~= nil, path = path, reason = reason }
  if args.explain then
    local nearest = path or search(true)
    answer.steps = path and explain.route(query, path)
    answer.border = nearest and not nearest.complete and explain.dead_end(query, nearest, goals)
      or nil
  end
  output.present(args, { text = as_text, json = as_json, svg = as_svg }, query, answer)
  if not path then
    return 1, summary(query, answer)
  end
end

---@type wayfare.cli.Command
return { summary = "Find a unit's best route.", declare = declare, run = run }
