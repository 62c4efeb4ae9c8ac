-- Seeded marches, and slow, obvious answers about them.
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local marches = {}

local METRICS = {
  square = { "manhattan", "chebyshev", "octile", "euclidean" },
  hex = { "steps", "euclidean" },
}

-- Small times, and Unix times in seconds and in milliseconds.
marches.CLOCKS = { 0, -40.25, 1798200000.123456, 1798200000123.456 }

-- The length of a fractional vector.
function marches.length(grid, metric, x, y)
  local most, least = math.max(math.abs(x), math.abs(y)), math.min(math.abs(x), math.abs(y))
  return ({
    manhattan = most + least,
    chebyshev = most,
    octile = most + (math.sqrt(2) - 1) * least,
    steps = math.max(most, math.abs(x + y)),
    euclidean = math.sqrt(math.max(x * x + y * y + (grid == "hex" and x * y or 0), 0)),
  })[metric]
end

-- Every vector that leads at most twice round a map along each axis.
local function laps_of(map)
  local function at(col, row)
    if not map.offset then
      return wf.square(col, row)
    end
    return wf[map.grid .. "_from"](map.offset, col, row)
  end
  local col, row = map.origin[1], map.origin[2]
  local across, down = map:cell(col - 1, row) and 2 or 0, map:cell(col, row - 1) and 2 or 0
  local laps = {}
  for i = -across, across do
    for j = -down, down do
      laps[#laps + 1] = { at(i * map.width, j * map.height):unpack() }
    end
  end
  return laps
end

-- The distance between two points of a scene, trying every way round.
function marches.gap(scene, metric, x1, y1, x2, y2)
  local best = math.huge
  for _, lap in ipairs(scene.laps) do
    local x, y = x2 - x1 + lap[1], y2 - y1 + lap[2]
    best = math.min(best, marches.length(scene.map.grid, metric, x, y))
  end
  return best
end

function marches.metric(random, grid)
  return random:pick(METRICS[grid])
end

-- Nil, or a list of one or two bonuses.
function marches.bonus(random)
  if random:chance(0.6) then
    return nil
  end
  local bonus = { { beyond = random:int(0, 30) / 10, factor = random:int(3, 30) / 10 } }
  if random:chance(0.5) then
    bonus[2] = { beyond = bonus[1].beyond + random:int(1, 3), factor = random:int(3, 30) / 10 }
  end
  return bonus
end

-- How long a distance takes, by adding up the stretches between bonuses.
function marches.time_for(distance, speed, bonus)
  local time, behind, factor = 0, 0, 1
  for _, stage in ipairs(bonus or {}) do
    local ahead = math.min(stage.beyond, distance)
    time, behind, factor = time + (ahead - behind) / (speed * factor), ahead, stage.factor
  end
  return time + (distance - behind) / (speed * factor)
end

-- The time at which this part of a march's duration has passed.
function marches.time(march, part)
  return march.depart + march.duration * part
end

-- A small world, and a march in it. The kind is "straight" or "path"; the clock defaults to 0.
function marches.scene(random, kind, clock)
  local map = worlds.map(random, { terrains = { "plain", "plain", "forest", "road" }, most = 9 })
  local scene = { map = map, cells = worlds.cells(map), laps = laps_of(map), metric = "euclidean" }
  local from, to = random:pick(scene.cells), random:pick(scene.cells)
  local options = { speed = random:int(1, 40) / 13, bonus = marches.bonus(random) }
  options[random:pick({ "depart", "arrive" })] = (clock or 0) + random:int(0, 50) / 7
  if kind == "path" then
    local diagonal = map.grid == "square" and random:pick({ false, 1, "octile" }) or nil
    scene.mover = map:mover { cost = { plain = 1, forest = 3, road = 1 / 3 }, diagonal = diagonal }
    options.path = scene.mover:path(from, to)
  end
  if not options.path then
    scene.metric = marches.metric(random, map.grid)
    options.from, options.to, options.metric, options.wrap = from, to, scene.metric, map
  end
  scene.options, scene.march = options, wf.march(options)
  return scene
end

-- The same, but up to twice redirected or recalled.
function marches.turned_scene(random, kind, clock)
  local scene = marches.scene(random, kind, clock)
  for _ = 1, random:int(0, 2) do
    local march = scene.march
    local now, goal = marches.time(march, random:int(0, 12) / 12), random:pick(scene.cells)
    local here = march:cell(now)
    if scene.mover and scene.map:wrap(here) and random:chance(0.7) then
      goal = scene.mover:path(here, goal) or goal
    end
    scene.march = random:chance(0.4) and march:recall(now) or march:redirect(now, goal) or march
  end
  return scene
end

-- Calls the function with so many scenes of each kind, on each clock in turn.
function marches.sweep(random, make, count, action)
  for i = 1, count do
    for _, kind in ipairs({ "straight", "path" }) do
      action(make(random, kind, marches.CLOCKS[i % #marches.CLOCKS + 1]))
    end
  end
end

return marches
