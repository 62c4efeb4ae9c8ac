-- A hex world that wraps from east to west, with continents, rivers and starts that lie far apart.
-- Try: wayfare show examples/generators/world.lua --seed 1
local wf = require("wayfare")

local PLAYERS = 4

---The cells with the highest numbers, at most `count` of them, by bisection.
---@param layer wayfare.Layer whose numbers are from 0 to 1
---@param count number
---@return wayfare.Region
local function highest(layer, count)
  local low, high = 0, 1
  for _ = 1, 10 do
    local middle = (low + high) / 2
    if #layer:find(middle) > count then
      low = middle
    else
      high = middle
    end
  end
  return layer:find(high)
end

---Rivers take the cheapest way to the coast. High ground is dear, and chance makes them wind.
---@param map wayfare.Map
---@param rng wayfare.Random
---@param altitude wayfare.Layer
local function add_rivers(map, rng, altitude)
  local springs, coast = map:find("hill"), map:find("coast")
  local water = map:mover { cost = { sea = false }, default = 0.01 }
  local effort = map:scratch_layer()
  effort:noise { seed = rng:int(1, 1e9), scale = 2, octaves = 1 }
  effort:add(altitude, 0.3)
  local downhill = water:field(coast, { extra_cost = effort })
  for _ = 1, math.min(#springs, math.floor(map.width / 6)) do
    map:fill(map:region(downhill:path(rng:pick(springs)) or {}) - coast, "river")
  end
end

---Puts towns on continents more than `gap` apart, and narrows the gap until all the players fit.
---@param map wayfare.Map
---@param rng wayfare.Random
---@param land wayfare.Region
local function add_starts(map, rng, land)
  local plains, gap, starts = map:find("plain"), map.width / 2, {}
  for _, island in ipairs(land:components()) do
    if #island < #land / 10 then
      plains = plains - island
    end
  end
  while #starts < math.min(PLAYERS, #plains) do
    local free = plains
    gap, starts = math.floor(gap * 0.8), {}
    while #starts < PLAYERS and #free > 0 do
      starts[#starts + 1] = rng:pick(free)
      free = free - map:region(starts[#starts]):spread(0, gap)
    end
  end
  map:fill(starts, "town")
end

---@param seed integer
---@param width? integer
---@param height? integer
---@return wayfare.Map
local function generate(seed, width, height)
  width, height = width or 48, height or 36
  local map = wf.map { grid = "hex", width = width, height = height, wrap = "x", fill = "sea" }
  local rng, size = wf.random(seed), width * height
  local altitude, rain = map:scratch_layer(), map:scratch_layer()
  altitude:noise { seed = rng:int(1, 1e9), scale = math.max(1, width / 6), octaves = 4 }
  rain:noise { seed = rng:int(1, 1e9), scale = math.max(1, width / 12), octaves = 2 }

  -- The rows near the poles are lowered, so that the land ends before them.
  altitude:scale(0.7)
  altitude:add(0.3)
  local polar = math.floor(height / 6)
  for row = 0, polar - 1 do
    local rows = map:rectangle(0, row, width, 1) + map:rectangle(0, height - 1 - row, width, 1)
    altitude:add(rows, -0.3 * (1 - row / polar))
  end

  local land = highest(altitude, size * 0.36)
  map:fill(land:spread(1, 1), "coast")
  map:fill(land, "plain")
  map:fill(land * rain:find(0.58), "forest")
  map:fill(highest(altitude, size * 0.09), "hill")
  map:fill(highest(altitude, size * 0.025), "mountain")
  add_rivers(map, rng, altitude)
  add_starts(map, rng, land)
  return map
end

return { generate = generate }
