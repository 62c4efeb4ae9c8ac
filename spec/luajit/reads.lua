-- Makes every read that LuaJIT takes through its FFI, with good and bad arguments and often enough
-- to be compiled. It prints each answer and error, so that two runs can be compared.
local collector = require("spec.support.collector")
local seeded = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local unpack, newproxy = rawget(_G, "unpack"), rawget(_G, "newproxy")
local random = seeded(1)

local function things_on(map)
  local cell = map:find():cells()[1]
  local mover = map:mover { cost = { plain = 1, forest = 7 / 3, wall = false }, default = 2 }
  local layout = map.layout:dump()
  layout.rotate, layout.origin, layout.rise = random:int(0, 5), { -0.1, 7 / 3 }, 1 / 3
  return {
    map = map,
    layer = map:layer("height"),
    blank = map:layer("unwritten"),
    scratch = map:scratch_layer(),
    layout = wf.layout(layout),
    region = map:find("forest"),
    reach = mover:reach(cell, 4),
    danger = map:danger { { mover = mover, from = cell, budget = 2 } },
    field = mover:flee(cell),
    live = mover:field(cell, { live = true }),
  }
end

local function new_things(grid)
  local terrains = { "plain", "plain", "plain", "forest", "wall", "zero\0byte", false }
  return things_on(worlds.map(random, { grid = grid, terrains = terrains, least = 4 }))
end

-- Values of every type, among them finalized objects and those that claim to be wayfare's.
local strangers = { false, 0, 2.5, -1e308, 1 / 0, 0 / 0, "q", "steps", "octile", {}, io.stdout }
local dead = collector.raise(new_things)
for _, name in ipairs { "map", "layer", "scratch", "layout", "region", "reach", "field", "live" } do
  strangers[#strangers + 1] = dead[name]
end
for _, name in ipairs { "Hex", "Square", "Map", "Layer", "Layout", "Field" } do
  local impostor = newproxy(true)
  getmetatable(impostor).__metatable = "wayfare." .. name
  strangers[#strangers + 1] = impostor
  strangers[#strangers + 1] = setmetatable({}, { __metatable = "wayfare." .. name })
end

local function describe(ok, ...)
  local words = { tostring(ok), ... }
  for i = 2, select("#", ...) + 1 do
    local value = words[i]
    words[i] = type(value) == "number" and ("%.17g"):format(value)
      or type(value) == "function" and "a function"
      or tostring(value):gsub("%z", "0")
  end
  return table.concat(words, " ")
end

local function pass(...)
  return ...
end

-- These are no tail calls, so that an error can name their line.
local function call(method, ...)
  return pass(method(...))
end

local function index(object, key)
  return pass(object[key])
end

local METRICS = { "manhattan", "chebyshev", "octile", "euclidean", "steps" }
local KEYS = { "x", "y", "q", "r", "s", "grid", "width", "kind", "name", "has", "qr", 1 }

local function play(things)
  local map, cells = things.map, worlds.cells(things.map)
  local function cell()
    if random:chance(0.7) then
      return random:pick(cells)
    end
    local grid = random:chance(0.2) and random:pick { "square", "hex" } or map.grid
    return wf[grid](random:int(-4, 9), random:int(-4, 9))
  end
  local function read(object, name, ...)
    local arguments = { object, ... }
    if random:chance(0.02) then
      arguments[1] = dead[random:pick { "map", "layer", "live" }]
    elseif random:chance(0.15) then
      arguments[random:int(1, select("#", ...) + 2)] = strangers[random:int(0, #strangers)]
    end
    print(name, describe(pcall(call, object[name], unpack(arguments, 1, 5))))
  end
  for _ = 1, 60 do
    local metric = random:chance(0.4) and random:pick(METRICS) or nil
    local level = ({ 0, -1.5, things.layer, things.scratch })[random:int(0, 4)]
    read(cell(), "unpack")
    read(cell(), "distance", cell(), metric)
    read(map, "distance", cell(), cell(), metric)
    read(map, "terrain", cell())
    read(things[random:pick { "layer", "blank", "scratch" }], "get", cell())
    read(things.layout, "center", cell(), level)
    read(things.layout, "box", cell(), level)
    for _, name in ipairs { "region", "reach", "danger", "field", "live" } do
      read(things[name], "has", cell())
      read(things[name], things[name].cost and "cost" or "has", cell())
    end
    for _, object in ipairs { cell(), map, things.layout, things.layer, things.region } do
      print("index", describe(pcall(index, object, random:pick(KEYS))))
    end
    things.layer:set(random:pick(cells), random:int(-9, 9) / 7)
    things.scratch:set(random:pick(cells), random:pick { 1e308, -1 / math.huge, 2 })
    map:set_terrain(random:pick(cells), random:pick { "plain", "forest", "wall", "new" })
  end
end

for i = 1, 12 do
  play(new_things(i % 2 == 0 and "hex" or "square"))
end
