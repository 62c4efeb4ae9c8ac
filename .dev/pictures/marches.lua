-- The picture of docs/marches.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local map = wf.map {
  grid = "hex",
  rows = { "...TT...", "..TTT...", "...~~TT.", "..~~~.T.", "...~~..." },
  legend = { ["."] = "plain", T = "forest", ["~"] = "water" },
}
local from, to = map:cell(0, 1), map:cell(7, 3)

local function draw(title, march)
  local cells, times = march:timetable()
  local options = { title = title, legend = true, labels = {} }
  for i, cell in ipairs(cells) do
    options.labels[cell] = math.floor(times[i] + 0.5)
  end
  options.regions = { { cells = cells, color = "yellow", opacity = 0.25, name = "entered at" } }
  return svg.draw(map, options)
end

local path = map:mover({ cost = { plain = 1, forest = 3, water = false } }):path(from, to)
local straight = wf.march { from = from, to = to, speed = 0.1, depart = 0 }
local along = wf.march { path = path, speed = 0.1, depart = 0 }
picture("marches", svg.sheet({ draw("straight", straight), draw("along a path", along) }))
