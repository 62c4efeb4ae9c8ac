-- --explain: the rules behind the steps of a route, and behind those that could not be taken.
local output = require("wayfare.cli.output")

local explain = {}

---@param query wayfare.cli.Query
---@param route wayfare.Cell[]|wayfare.Path
---@return wayfare.Explanation[]
function explain.route(query, route)
  return query.mover:explain(route, query:options({}))
end

---The neighbors that the unit's kind of step leads to, passable or not.
---@param query wayfare.cli.Query
---@param cell wayfare.Cell
---@return wayfare.Cell[]
local function steps_from(query, cell)
  return query.map:neighbors(cell, query.map.grid == "square" and query.rules.diagonal and 8 or nil)
end

---@param query wayfare.cli.Query
---@param path wayfare.Path
---@param cell wayfare.Cell
---@return wayfare.Explanation
local function explain_next_step(query, path, cell)
  local route = path:cells()
  route[#route + 1] = cell
  return table.remove(explain.route(query, route))
end

---For each cell just outside a reach, the step to it from the neighbor with most points left.
---@param query wayfare.cli.Query
---@param reach wayfare.Reach
---@return wayfare.Explanation[]
function explain.border(query, reach)
  local best, steps = {}, {}
  for cell in reach:each() do
    for _, outside in ipairs(steps_from(query, cell)) do
      if
        not reach:has(outside)
        and (not best[outside] or reach:left(cell) > reach:left(best[outside]))
      then
        best[outside] = cell
      end
    end
  end
  for outside in query.map:region(best):each() do
    steps[#steps + 1] = explain_next_step(query, assert(reach:path(best[outside])), outside)
  end
  return steps
end

---The steps from the end of a path that fell short, toward any of its goals.
---@param query wayfare.cli.Query
---@param path wayfare.Path
---@param goals wayfare.Cell[]
---@return wayfare.Explanation[]
function explain.dead_end(query, path, goals)
  local function distance(cell)
    local least = math.huge
    for _, goal in ipairs(goals) do
      least = math.min(least, query.map:distance(cell, goal, "euclidean"))
    end
    return least
  end
  local steps = {}
  for _, cell in ipairs(steps_from(query, path[#path])) do
    if distance(cell) < distance(path[#path]) then
      steps[#steps + 1] = explain_next_step(query, path, cell)
    end
  end
  return steps
end

---@param map wayfare.Map
---@param steps? wayfare.Explanation[]
---@return table[]?
function explain.json(map, steps)
  local list = {}
  for i, step in ipairs(steps or {}) do
    list[i] = {
      from = output.tile(map, step.from),
      to = output.tile(map, step.to),
      cost = step.cost,
      priced_by = step.priced_by,
      forbidden_by = step.forbidden_by,
      ended_by = step.ended_by,
    }
  end
  return steps and list
end

---A heading and a line for each step, or nothing if there are none.
---@param map wayfare.Map
---@param heading string
---@param steps? wayfare.Explanation[]
---@param remark? fun(step: wayfare.Explanation): string
---@return string
function explain.text(map, heading, steps, remark)
  local moves, widest = {}, 0
  for i, step in ipairs(steps or {}) do
    moves[i] = output.tile_text(map, step.from) .. " > " .. output.tile_text(map, step.to)
    widest = math.max(widest, #moves[i])
  end
  local lines = { "", heading }
  for i, step in ipairs(steps or {}) do
    local words = output.printable(step.text) .. (remark and remark(step) or "")
    lines[i + 2] = "  " .. moves[i] .. (" "):rep(widest - #moves[i] + 2) .. words
  end
  return moves[1] and table.concat(lines, "\n") .. "\n" or ""
end

return explain
