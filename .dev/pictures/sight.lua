-- The pictures of docs/sight.md, and of ranges that need sight.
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

local SLANT = {}
for y = 0, 10 do
  SLANT[y + 1] = (("."):rep(12 - y) .. "#" .. ("."):rep(y)):sub(1, 11)
end
picture(
  "sight-corners",
  svg.sheet({
    panel('corners = "always"', board("square", SLANT), WALLS),
    panel('corners = "never"', board("square", SLANT), { opaque = "wall", corners = "never" }),
  })
)

local woods = land:vision { hinder = { forest = 1 }, hinder_limit = 1 }
local archer, hidden = land:cell(7, 2), land:cell(0, 2)
local shot = woods:trace(archer, hidden)
picture(
  "sight-hinder",
  svg.draw(land, {
    title = "Forests hinder by 1, up to 1",
    scale = 40 / select(3, land.layout:box(archer)),
    seen = woods:view(archer),
    labels = function(cell)
      local sum = woods:trace(archer, cell).hindrance
      return sum > 0 and sum or nil
    end,
    regions = { { cells = shot.blocker, name = "blocker", color = "red" } },
    lines = { { from = archer, to = hidden, name = "a trace", dashed = true } },
    units = { { at = archer, color = "blue" } },
  })
)

local ridge = field()
for y = 0, 10 do
  ridge:layer("h"):set(wf.square(3, y), 1)
  ridge:set_terrain(wf.square(3, y), "hill")
end
ridge:layer("h"):set(wf.square(0, 5), 2)
ridge:set_terrain(wf.square(0, 5), "hill")
local function from_tower(title, rules)
  local tower = wf.square(0, 5)
  return svg.draw(ridge, {
    title = title,
    seen = ridge:vision { height = rules }:view(tower),
    labels = function(cell)
      local level = ridge:layer("h"):get(cell)
      return level > 0 and cell ~= tower and level or nil
    end,
    units = { { at = tower, label = 2, color = "blue" } },
    legend = false,
    scale = 30 / select(3, ridge.layout:box(tower)),
  })
end
picture(
  "sight-ray",
  svg.sheet({
    from_tower("Comparing levels", { layer = "h" }),
    from_tower("A ray", { layer = "h", ray = true }),
  })
)

local cellar = board("square", HALL)
local light, lamps = cellar:layer("light"), { wf.square(4, 4), wf.square(0, 8), wf.square(12, 7) }
for _, lamp in ipairs(lamps) do
  cellar:vision(WALLS):light(light, lamp, 2, 9)
end
picture(
  "sight-light",
  svg.draw(cellar, {
    title = "Three lamps of radius 2 and strength 9",
    seen = cellar:vision(WALLS):view(wf.square(7, 6), nil, { light = light }),
    labels = function(cell)
      return light:get(cell) > 0 and math.floor(light:get(cell) + 0.5) or nil
    end,
    units = { { at = wf.square(7, 6), color = "blue" } },
    regions = { { cells = lamps, color = "yellow" } },
    legend = false,
  })
)

local yard = board("square", HALL)
local bowman, quarry, eye = wf.square(5, 4), wf.square(1, 6), yard:vision(WALLS)
local reach = yard:mover { cost = { floor = 1, wall = false } }:reach(bowman, 2)
local function range(title, cells, color, target)
  return svg.draw(yard, {
    title = title,
    regions = {
      { cells = cells, color = color },
      { cells = reach, color = "blue", opacity = 0.15 },
    },
    units = { { at = bowman, color = "blue" }, target and { at = target, color = "red" } },
    legend = false,
    scale = 22 / select(3, yard.layout:box(bowman)),
  })
end
picture(
  "sight-attack",
  svg.sheet({
    range("Move 2, range 4", reach:attack(1, 4), "red"),
    range("With a vision", reach:attack(1, 4, { vision = eye }), "red"),
    range("attack_from", reach:attack_from(quarry, 1, 4, { vision = eye }), "yellow", quarry),
  })
)
