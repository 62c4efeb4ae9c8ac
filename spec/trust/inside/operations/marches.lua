-- The operations of marches and their lists.
local catalog = require("spec.trust.inside.operations.catalog")
local wf = require("wayfare")

local call, define = catalog.call, catalog.define
local SQUARES, HEXES, BOTH = catalog.SQUARES, catalog.HEXES, catalog.BOTH

local BONUS = { beyond = 1, factor = 2 }

call("marches", "a straight march", BOTH, function(_, map, from, to)
  local options = { from = from, to = to, speed = { 1, 2 }, depart = 1 / 3, wrap = map }
  return function()
    local march = wf.march(options)
    local met =
      march:intercept({ from = to, speed = 2, depart = 0, bonus = BONUS, metric = "euclidean" })
    return wf.march(march:dump()), march:recall(1), met, march:timetable()
  end
end)
call("marches", "a march on a path", { HEXES }, function(world, _, from, to)
  local path = world:get("mover", "plain"):path(from, to)
  return function()
    local march = wf.march({ path = path, speed = 1, depart = 0, bonus = BONUS })
    local list = wf.march_list({ march, march:redirect(1, from), (march:recall(2)) })
    return wf.march(march:dump()), march:retime(1), march:passes(to, 1), list:positions(2)
  end
end)
call("marches", "a march that is timed by its end", { HEXES }, function(_, _, from, to)
  local wrap = { width = 8, height = 8, origin = { 0, 0 }, offset = "odd-r" }
  local options =
    { from = from, to = to, duration = 5, arrive = 9, metric = "steps", round = 1, wrap = wrap }
  return function()
    local march = wf.march(options)
    local list = wf.march_list({ march })
    local reads =
      { march:arrived(5), march:cell(5), march:progress(5), march:remaining(5), march:position(5) }
    return reads,
      #list,
      list:next(),
      march:retime(5, { speed = 2, bonus = BONUS, round = 1 }),
      march:redirect(5, from, { duration = 2, metric = "euclidean" })
  end
end)
for name, size in pairs({ add = 3, remove = 40, take_due = 40 }) do
  define("marches", "a list's " .. name, { SQUARES }, function(_, _, from, to)
    local march, all = wf.march({ from = from, to = to, duration = 9, depart = 0 }), {}
    for i = 1, size do
      all[i] = wf.march({ from = from, to = to, duration = i, depart = 0 })
    end
    local list = wf.march_list(all)
    list:take_due(size - 3) -- leaves it full, or mostly gaps, so that the next edit copies it
    local argument = ({ add = march, remove = all[size], take_due = size - 1 })[name]
    return function()
      return list[name](list, argument)
    end, list
  end)
end
