-- The pictures of the rule scripts in examples/.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local function open(name, unit)
  local map = assert(wf.load("examples/" .. name .. "/map.lua"))
  local rules = assert(wf.ruleset { "examples/" .. name .. "/rules.lua" })
  return map, map:mover(rules.movement[unit]), rules
end

local function units(from, around)
  return {
    { at = from, color = "blue", name = "the unit" },
    { at = around.enemies, color = "red", name = "enemies" },
    around.allies and { at = around.allies, color = "green", name = "allies" },
  }
end

local function range(reach)
  return { cells = reach:stops(), color = "blue", opacity = 0.3, name = "can stop" }
end

local games = {}

function games.emblem()
  local map, mover = open("emblem", "infantry")
  local from = map:cell(6, 4)
  local around = { enemies = { map:cell(10, 5), map:cell(12, 7) }, allies = map:cell(7, 5) }
  local reach = mover:reach(from, 5, around)
  local ring = reach:attack(1, 2) - reach:stops()
  return map,
    {
      regions = { range(reach), { cells = ring, color = "red", opacity = 0.3, name = "can hit" } },
      units = units(from, around),
    }
end

function games.wesnoth()
  local map, mover = open("wesnoth", "spearman")
  local from, around = map:cell(4, 4), { enemies = map:cell(7, 4), per_turn = 5 }
  return map,
    {
      regions = { range(mover:reach(from, 5, around)) },
      paths = { { cells = mover:path(from, map:cell(12, 2), around), color = "yellow" } },
      units = units(from, around),
    }
end

function games.civilization()
  local map, mover = open("civilization", "warrior")
  local from, around = map:cell(5, 4), { enemies = map:cell(9, 3), per_turn = 2 }
  local roads = {}
  for cell in map:find():each() do
    roads[cell] = map:layer("road"):get(cell) ~= 0
  end
  return map,
    {
      regions = {
        { cells = roads, color = "brown", opacity = 0.35, outline = false, name = "road" },
        range(mover:reach(from, 2, around)),
      },
      paths = { { cells = mover:path(from, map:cell(11, 1), around), color = "yellow" } },
      units = units(from, around),
    }
end

function games.heights()
  local map, mover = open("heights", "soldier")
  local from, around = map:cell(3, 6), { enemies = map:cell(1, 1) }
  return map,
    {
      heights = "height",
      regions = { range(mover:reach(from, 6, around)) },
      paths = { { cells = mover:path(from, map:cell(3, 2), around), color = "yellow" } },
      units = units(from, around),
    }
end

function games.d20()
  local map, mover = open("d20", "fighter")
  local from, around = map:cell(5, 3), { enemies = map:cell(9, 2), allies = map:cell(7, 2) }
  local reach = mover:reach(from, 6, around)
  return map,
    {
      regions = { range(reach) },
      labels = function(cell)
        return cell ~= from and reach:can_stop(cell) and 5 * reach:cost(cell) or nil
      end,
      units = units(from, around),
    }
end

function games.chess()
  local map, knight, rules = open("chess", "knight")
  local colors, S = { light = "#f0e2c4", dark = "#c4a582" }, wf.square
  local from, ours, theirs = S(3, 4), { S(3, 6), S(1, 4) }, { S(5, 2), S(3, 1) }
  local moves = rules.moves(map, "queen", from, ours, theirs)
  return svg.sheet {
    svg.draw(map, {
      title = "A queen slides",
      colors = colors,
      legend = false,
      regions = { { cells = moves, color = "blue", opacity = 0.4 } },
      units = {
        { at = from, color = "blue", label = "Q" },
        { at = ours, color = "green" },
        { at = theirs, color = "red" },
      },
    }),
    svg.draw(map, {
      title = "A knight leaps",
      colors = colors,
      legend = false,
      paths = { { cells = knight:path(S(0, 7), S(7, 0), { per_turn = 1 }), color = "blue" } },
      units = { { at = S(0, 7), color = "blue", label = "N" } },
    }),
  }
end

function games.mechs()
  local map, walking, rules = open("mechs", "walking")
  local from, enemy, north = map:cell(3, 4), map:cell(9, 4), wf.hex(0, -1)
  local reach = walking:reach(from, 4, { facing = north })
  local options = { facing = north, arrive = north, enemies = enemy, per_turn = 6 }
  local run = map:mover(rules.movement.running):path(from, enemy - north, options)
  local marks = units(from, options)
  marks[1].facing, marks[2].facing = north, north
  local function cost(cell)
    return cell ~= from and reach:cost(cell) or nil
  end
  return svg.sheet {
    svg.draw(map, { title = "Walking", regions = { range(reach) }, labels = cost, units = marks }),
    svg.draw(
      map,
      { title = "Running", paths = { { cells = run, color = "purple" } }, units = marks }
    ),
  }
end

for _, name in ipairs { "emblem", "wesnoth", "civilization", "heights", "d20", "chess", "mechs" } do
  picture("game-" .. name, games[name]())
end
