-- The ways in which paths are timed on a scene. Each returns mean seconds a query, and checks the
-- answers against the plain A*.
local Scene = require("bench.support.scene")
local measure = require("bench.support.measure")
local new_random = require("spec.support.random")

local trials = {}

---Times a peer's method once over the queries, and returns its answers too.
---@param scene Scene
---@param method "plain"|"tcod"
---@return number seconds
---@return table<integer, number> costs
function trials.peer(scene, method)
  local peer, costs = scene:peer(), {}
  local started = os.clock()
  for i, query in ipairs(scene.queries) do
    costs[i] = peer[method](peer, query.x, query.y, query.to_x, query.to_y)
  end
  return (os.clock() - started) / #scene.queries, costs
end

---A prepared mover, on a map that stays as it is.
---@param scene Scene
---@param expected table<integer, number>
---@return number
function trials.still(scene, expected)
  local mover, starts, goals = scene:mover()
  mover:prepare()
  for i = 1, #starts do
    local path = mover:path(starts[i], goals[i])
    scene:check(path and path.cost, expected[i])
  end
  return measure.race(function()
    for i = 1, #starts do
      mover:path(starts[i], goals[i])
    end
  end) / #starts
end

---A new mover's first 100 paths, in a mixed order and with all that it learns on the way. The best
---of three movers, and the peer's time for the same paths.
---@param scene Scene
---@param method "plain"|"tcod"
---@return number ours
---@return number theirs
function trials.cold(scene, method)
  local order, best = {}, math.huge
  for i = 1, 100 do
    order[i] = (100 + i * 77) % #scene.queries + 1
  end
  for _ = 1, 3 do
    local map, starts, goals = scene:map()
    collectgarbage()
    local seconds = measure.once(function()
      local mover = map:mover(scene:rules())
      for _, n in ipairs(order) do
        mover:path(starts[n], goals[n])
      end
    end)
    best = math.min(best, seconds)
  end
  local peer = scene:peer()
  return best / #order,
    measure.once(function()
      for _, n in ipairs(order) do
        local query = scene.queries[n]
        peer[method](peer, query.x, query.y, query.to_x, query.to_y)
      end
    end) / #order
end

---A function that draws random tiles on which no query starts or ends.
---@param scene Scene
---@return fun(): integer, integer
local function free_tiles(scene)
  local random, taken = new_random(2), {}
  for _, query in ipairs(scene.queries) do
    taken[query.y * scene.width + query.x] = true
    taken[query.to_y * scene.width + query.to_x] = true
  end
  return function()
    local x, y
    repeat
      x, y = random:int(0, scene.width - 1), random:int(0, scene.height - 1)
    until not taken[y * scene.width + x]
    return x, y
  end
end

---With 50 enemies on random ground, the same for every query.
---@param scene Scene
---@return number
function trials.units(scene)
  local mover, starts, goals = scene:mover()
  local peer, draw, around, count = scene:peer(), free_tiles(scene), { enemies = {} }, 0
  while count < 50 do
    local x, y = draw()
    if scene:cost(x, y) > 0 and not around.enemies[mover.map:cell(x, y)] then
      around.enemies[mover.map:cell(x, y)], count = true, count + 1
      peer:set(x, y, scene:cost(x, y), true)
    end
  end
  mover:prepare()
  for i, query in ipairs(scene.queries) do
    local path = mover:path(starts[i], goals[i], around)
    scene:check(path and path.cost, (peer:plain(query.x, query.y, query.to_x, query.to_y)))
  end
  return measure.race(function()
    for i = 1, #starts do
      mover:path(starts[i], goals[i], around)
    end
  end) / #starts
end

---With an edit before each query, whose time counts: a new random tile turns from wall to ground or
---the reverse, and unless edits are `lasting` it turns back before the next query, so that the map
---stays the one that the peers were timed on. The last of five rounds is checked.
---@param scene Scene
---@param lasting? boolean
---@return number
function trials.edits(scene, lasting)
  local mover, starts, goals = scene:mover()
  local map, draw, edits, costs = mover.map, free_tiles(scene), {}, {}
  local x, y
  for i = 1, 5 * #starts do
    local undo = not lasting and i % 2 == 0
    if not undo then
      x, y = draw()
    end
    local cost = undo and scene:cost(x, y) or scene:cost(x, y) == 0 and 1 or 0
    edits[i] = { x = x, y = y, cost = cost, cell = map:cell(x, y), terrain = Scene.TERRAINS[cost] }
  end
  mover:prepare()
  collectgarbage()
  local started = os.clock()
  for i, edit in ipairs(edits) do
    local n = (i - 1) % #starts + 1
    map:set_terrain(edit.cell, edit.terrain)
    local path = mover:path(starts[n], goals[n])
    costs[n] = path and path.cost
  end
  local seconds = os.clock() - started
  local peer = scene:peer()
  for i, edit in ipairs(edits) do
    local n = i - 4 * #starts
    local query = scene.queries[n]
    peer:set(edit.x, edit.y, edit.cost)
    if query then
      scene:check(costs[n], (peer:plain(query.x, query.y, query.to_x, query.to_y)))
    end
  end
  return seconds / #edits
end

return trials
