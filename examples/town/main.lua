-- Gets the walls out of a Tiled map, and draws the way from its object "start" to its "goal".
--
--   ./dev lua examples/town/main.lua > town.svg
local svg = require("wayfare.svg")
local wf = require("wayfare")

local map = assert(wf.load("examples/town/town.tmx", dofile("examples/town/options.lua")))

local places = {}
for _, object in ipairs(map.objects) do
  places[object.name] = object.cell
end

local walker =
  map:mover { cost = { road = 1, grass = 2, tree = false, water = false, wall = false } }
local path = assert(walker:path(places.start, places.goal, { ties = "straight" }))
local title = ("From start to goal costs %g"):format(path.cost)
io.write(svg.draw(map, { title = title, paths = { { cells = path } } }))
