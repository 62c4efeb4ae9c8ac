-- The pictures of docs/movement.md, docs/paths.md and docs/tactics.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local S = wf.square
local LEGEND = { ["."] = "plain", T = "forest", ["#"] = "wall", ["~"] = "water", ["="] = "road" }
local COST = { plain = 1, road = 1, forest = 2, wall = false, water = false }
local LAYOUT = { kind = "orthogonal", width = 32, height = 32 }

local function squares(text)
  local rows = {}
  for row in text:gmatch("%S+") do
    rows[#rows + 1] = row
  end
  return wf.map { grid = "square", rows = rows, legend = LEGEND }
end

local function open(width, height)
  return wf.map { grid = "square", width = width, height = height, fill = "plain" }
end

local function mover(map, rules)
  rules = rules or {}
  rules.cost = COST
  return map:mover(rules)
end

local function costs_of(result)
  local labels = {}
  for cell, cost in result:each() do
    labels[cell] = math.floor(cost * 10 + 0.5) / 10
  end
  return labels
end

-- Draws a map with a unit on `from`, and whatever is around it.
local function panel(map, title, from, around, options)
  options.title, options.scale = title, 1
  options.layout = options.layout or LAYOUT
  options.units = { { at = from, color = "blue" } }
  local colors = { enemies = "red", allies = "green", blocked = "black", drain_on = "orange" }
  for _, key in ipairs { "enemies", "allies", "blocked", "drain_on" } do
    if around and around[key] then
      table.insert(options.units, { at = around[key], color = colors[key], name = key })
    end
  end
  return svg.draw(map, options)
end

local function reach_panel(title, map, rules, from, budget, around)
  local reach = mover(map, rules):reach(from, budget, around)
  local regions = { { cells = reach:stops(), color = "blue", opacity = 0.2 } }
  local labels = costs_of(reach)
  labels[from] = nil
  return panel(map, title, from, around, { regions = regions, labels = labels })
end

local function path_panel(title, map, rules, from, to, options)
  local path = assert(mover(map, rules):path(from, to, options))
  return panel(map, title, from, options, { paths = { { cells = path, color = "blue" } } })
end

-- One panel for each value of a rule.
local function variants(key, values, draw)
  local panels = {}
  for i, value in ipairs(values) do
    local shown = type(value) == "string" and ('"%s"'):format(value) or tostring(value)
    panels[i] = draw(key .. " = " .. shown, { [key] = value })
  end
  return svg.sheet(panels)
end

local woods = squares("....TT... ..#.TT... ..#....~. ..#...~~. .......~.")
picture("move-cost", reach_panel("A reach of 5 points", woods, {}, S(3, 2), 5))

picture(
  "move-diagonals",
  variants("diagonal", { false, 1, "octile", "alternating" }, function(title, rules)
    return reach_panel(title, open(6, 5), rules, S(0, 0), 4)
  end)
)

picture(
  "move-corners",
  variants("corners", { "never", "one", "always" }, function(title, rules)
    rules.diagonal = "octile"
    return path_panel(title, squares("..#... ..#... ...#.. ...#.. ......"), rules, S(1, 3), S(4, 0))
  end)
)

local lawn = open(11, 8)
lawn:fill({ S(0, 4), S(0, 5), S(1, 5), S(2, 7), S(4, 3), S(5, 3), S(4, 4), S(5, 4) }, "wall")
picture(
  "move-ties",
  variants("ties", { "order", "straight", "bends" }, function(title, rules)
    return path_panel(title, lawn, rules, S(0, 0), S(10, 7))
  end)
)

local valley = squares(".....~... =====~=== .....~... .....~...")
valley:set_edge("bridge", S(4, 1), S(5, 1), true)
local ford = open(8, 4)
for y = 0, 3 do
  ford:set_edge("river", S(2, y), S(3, y), y > 0)
end
local roads = { { edge = "bridge", cost = 1 }, { from = "road", to = "road", cost = 0.5 } }
picture(
  "move-steps",
  svg.sheet {
    reach_panel("A road at 1/2, and a bridge", valley, { steps = roads }, S(0, 1), 4),
    reach_panel(
      "A river drains",
      ford,
      { steps = { { edge = "river", drain = true } } },
      S(1, 2),
      6
    ),
  }
)

local hill = open(7, 4)
for i, level in ipairs { 3, 3, 3, 2, 1, 0, 0, 3, 3, 3, 0, 0, 0, 0, 3, 3, 3 } do
  hill:layer("height"):set(S((i - 1) % 7, math.floor((i - 1) / 7)), level)
end
local climber = mover(hill, { climb = { layer = "height", up = 1, cost = 1 } })
picture("move-climb", hill, {
  title = "One level up at most",
  layout = { kind = "isometric", width = 64, height = 32 },
  scale = 1,
  heights = "height",
  paths = { { cells = climber:path(S(2, 3), S(1, 0)), color = "blue" } },
})

local floors = squares("....#.... ....#.... ....#....")
floors:link("stairs", S(2, 0), S(6, 2), 1)
picture("move-links", reach_panel("Stairs at 1", floors, { links = { "stairs" } }, S(0, 0), 5))

local crowd = { enemies = S(3, 0), allies = S(3, 2), blocked = S(1, 2), drain_on = S(3, 4) }
local gates = squares("....... ...#... ....... ...#... .......")
picture("move-around", reach_panel("Four kinds of cell", gates, {}, S(2, 2), 5, crowd))

picture(
  "move-zones",
  variants("zoc", { "stop", "forbid", "same_enemy" }, function(title, rules)
    local map = wf.map { grid = "hex", width = 7, height = 5, fill = "plain" }
    local around = { enemies = map:cell(3, 2) }
    local from = map:cell(1, 2)
    local reach = mover(map, rules):reach(from, 4, around)
    return panel(map, title, from, around, {
      layout = { kind = "pointy", width = 32, height = 36 },
      regions = { { cells = reach:stops(), color = "blue", opacity = 0.2 } },
      labels = function(cell)
        return cell ~= from and reach:left(cell) or nil
      end,
    })
  end)
)

picture(
  "move-shortfall",
  variants("shortfall", { "strict", "any_left", "first_step" }, function(title, rules)
    return reach_panel(title, squares("..T.... .TT.T.. ..T.T.. ......."), rules, S(3, 2), 1.5)
  end)
)

local gaps = squares("....#.... ......... ....#.... ....#.... ......... ......... ....#....")
local giant = { S(0, 0), S(1, 0), S(0, 1), S(1, 1) }
local stride = assert(mover(gaps, { footprint = giant }):path(S(0, 0), S(7, 0)))
picture(
  "move-footprint",
  panel(gaps, "2 x 2 needs the wide gap", giant, nil, {
    paths = { { cells = stride, color = "blue" } },
  })
)

local lane = squares("########### ........... ###########")
picture(
  "move-turns",
  svg.sheet {
    path_panel("3 points a turn", lane, {}, S(0, 1), S(9, 1), { per_turn = 3 }),
    path_panel("With an ally", lane, {}, S(0, 1), S(9, 1), { per_turn = 3, allies = S(3, 1) }),
  }
)

local lake = squares("......... ....~~~~. ...~~.~~. ....~~~.. .........")
picture(
  "move-goals",
  svg.sheet {
    path_panel("near = 2", open(9, 5), {}, S(0, 2), S(7, 2), { near = 2, enemies = S(7, 2) }),
    path_panel("partial, to the island", lake, {}, S(0, 0), S(5, 2), { partial = true }),
  }
)

local yard =
  squares("............ ...##....... ...##...#... ........#... ........#... ........#...")
local walker = mover(yard, { diagonal = "octile" })
local route = assert(walker:path(S(0, 5), S(11, 5)))
local waypoints, lines = assert(walker:smooth(route)), {}
for i = 2, #waypoints do
  lines[i - 1] = { from = waypoints[i - 1], to = waypoints[i], color = "orange" }
end
lines[1].name = "smoothed"
picture(
  "move-smooth",
  panel(yard, nil, route[1], nil, {
    paths = { { cells = route, color = "blue", name = "path" } },
    lines = lines,
  })
)

local rooms = squares("...#...... ...#.###.. .....#.... ...#.#.... ...#......")
local function field_panel(title, field, around)
  local path = assert(field:path(S(2, 2)))
  return panel(rooms, title, S(2, 2), around, {
    labels = costs_of(field),
    regions = { { cells = path, color = "blue", opacity = 0.2 } },
  })
end
picture(
  "move-fields",
  svg.sheet {
    field_panel("To two goals", mover(rooms):field { S(7, 2), S(9, 0) }),
    field_panel(
      "Away from a threat",
      mover(rooms):flee(S(1, 3), { factor = 2 }),
      { enemies = S(1, 3) }
    ),
  }
)

local plain = open(13, 8)
local foot = mover(plain)
local foes = { S(5, 2), S(8, 3) }
local danger = plain:danger {
  { mover = foot, from = foes[1], budget = 1 },
  { mover = foot, from = foes[2], budget = 1, range = { 2, 2 } },
}
local wary = assert(foot:path(S(0, 3), S(12, 3), { extra_cost = danger, extra_weight = 5 }))
picture(
  "move-danger",
  panel(plain, "Attackers by cell, and a path that minds them", S(0, 3), { enemies = foes }, {
    regions = { { cells = danger, color = "red", opacity = 0.2 } },
    labels = costs_of(danger),
    paths = { { cells = wary, color = "blue" } },
  })
)
