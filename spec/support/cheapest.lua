-- The cheapest route of a plain mover, found the slow way and with ties broken as the manual says.
local wf = require("wayfare")

local ONE = 3603600

local function fixed(points)
  return math.floor(points * ONE + 0.5)
end

-- The steps back from a cell, in the order in which they are tried.
local function back_steps(map, factor)
  local zero = map.grid == "hex" and wf.hex(0, 0) or wf.square(0, 0)
  local steps = zero:neighbors()
  if factor then
    local all = zero:neighbors(8)
    for i = 1, 4 do
      table.insert(steps, factor > 1 and i or 4 + i, all[2 * i])
    end
  end
  return steps
end

-- Returns the cells and the cost, or nothing. `blocked` is keyed by canonical cells.
return function(map, rules, from, to, blocked)
  local factor = rules.diagonal == "octile" and math.sqrt(2) or rules.diagonal
  local steps = back_steps(map, factor)
  local most_walls = ({ never = 0, one = 1, always = 2 })[rules.corners or "never"]

  local function price(cell)
    return rules.cost[map:terrain(cell) or false]
  end

  local function step_cost(start, step)
    local cell = map:wrap(start + step)
    local cost = cell and not blocked[cell] and price(cell)
    if cost and factor and step.x ~= 0 and step.y ~= 0 then
      local across = wf.square(step.x, 0)
      local walls = (price(start + across) and 0 or 1) + (price(start + step - across) and 0 or 1)
      cost = walls <= most_walls and cost * factor
    end
    return cost and fixed(cost), cell
  end

  local costs, queue, first = { [from] = 0 }, { from }, 1
  while queue[first] do
    for _, step in ipairs(steps) do
      local cost, cell = step_cost(queue[first], step)
      if cost and costs[queue[first]] + cost < (costs[cell] or math.huge) then
        costs[cell], queue[#queue + 1] = costs[queue[first]] + cost, cell
      end
    end
    first = first + 1
  end
  if not costs[to] then
    return
  end

  local route = { to }
  while route[1] ~= from do
    for _, step in ipairs(steps) do
      local before = map:wrap(route[1] + step)
      local cost = costs[before or false] and step_cost(before, -step)
      if cost and costs[before] + cost == costs[route[1]] then
        table.insert(route, 1, before)
        break
      end
    end
  end
  return route, costs[to] / ONE
end
