-- The pictures of docs/sight.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local LEGEND = { ["."] = "floor", ["#"] = "wall", f = "forest", n = "hill" }
local WALLS = { opaque = { "wall" } }

local function board(grid, rows)
  return wf.map { grid = grid, rows = rows, legend = LEGEND }
end

-- What is seen from the middle of a map.
local function panel(title, map, rules, radius, options)
  local from = map:cell((map.width - 1) / 2, (map.height - 1) / 2)
  local units = { { at = from, color = "blue" } }
  units[2] = options and options.blocked and { at = options.blocked, color = "red" }
  local seen = map:vision(rules):view(from, radius, options)
  local scale = 330 / map.width / select(3, map.layout:box(from))
  return svg.draw(map, { title = title, seen = seen, units = units, legend = false, scale = scale })
end

local HALL = {
  "...............",
  "...............",
  "..#####........",
  "..#.......#....",
  "..#............",
  "..#............",
  "..........#....",
  "..#.......#....",
  "..#............",
  "..#....#.......",
  "...............",
  "...............",
  "...............",
}
picture(
  "sight",
  svg.sheet({
    panel("Squares, radius 7", board("square", HALL), WALLS, 7),
    panel("Hexes, radius 7", board("hex", HALL), WALLS, 7),
  })
)

local function field()
  return wf.map { grid = "square", width = 11, height = 11, fill = "floor" }
end

local fenced = field()
for i = 3, 7 do
  fenced:set_edge("wall", wf.square(7, i), wf.square(8, i), i ~= 5)
  fenced:set_edge("wall", wf.square(i, 2), wf.square(i, 3), true)
end
local units = { wf.square(7, 5), wf.square(4, 3) }
picture(
  "sight-options",
  svg.sheet({
    panel("A cone of 120 degrees", field(), {}, 5.5, { facing = wf.square(1, 0), arc = 120 }),
    panel("Units", field(), {}, nil, { blocked = units }),
    panel("Walls on edges", fenced, { edges = "wall" }),
  })
)

local land = board("hex", {
  "...........",
  "..ff.......",
  "..fff...n..",
  "...ff..n...",
  ".......n...",
  "...f..f....",
  "..ff.......",
  "...........",
  "....nn..ff.",
  "........ff.",
  "...........",
})
local flood = { model = "flood", cost = { floor = 1, forest = 3, hill = 3 } }
local height = { height = { ground = { hill = 1 }, above = { forest = 1 } } }
picture(
  "sight-models",
  svg.sheet({
    panel("Radius 4, with cover", land, { model = "radius", cover = { forest = 1 } }, 4),
    panel("A flood of 3 points", land, flood, 3),
    panel("Height, radius 5", land, height, 5),
  })
)
