-- A small map with one of everything, and objects that must keep up with its edits.
local wf = require("wayfare")

local World = {}
World.__index = World

local ROWS = { "..f..#", ".#f.~.", "...#..", "f. ..f" }
local LEGEND = { ["."] = "plain", f = "forest", ["#"] = "wall", ["~"] = "water", [" "] = false }
local TERRAINS = { "wall", "forest", "lava", false, "plain" }

-- The rules of the movers and the visions, by name.
local function rules_for(grid)
  local diagonal = grid == "square" and "octile" or nil
  local cost = { plain = 1, forest = 2, wall = false }
  local movers = {
    level = { cost = { wall = false }, default = 1, diagonal = diagonal },
    plain = { cost = cost, default = 3, diagonal = diagonal },
    rich = {
      cost = cost,
      default = 3,
      diagonal = grid == "square" and "alternating" or nil,
      steps = {
        { edge = { "ford", "river" }, drain = true },
        { to = { layer = "height", is = { 7, 8 } }, forbid = true },
        { from = { "forest", "water" }, to = { layer = "height" }, add = 1 },
      },
      climb = { layer = "height", up = 2, cost = 1 },
      links = { "stairs" },
      walls = "fence",
      zoc = "same_enemy",
      zoc_cost = 0.5,
      no_stop = "water",
      shortfall = "first_step",
    },
    large = { default = 1, footprint = { wf[grid](0, 0), wf[grid](1, 0) }, zoc = "stop" },
    leaping = {
      cost = cost,
      default = 3,
      walls = "fence",
      leaps = {
        { by = wf[grid](1, 2), symmetric = true },
        { by = wf[grid](2, 0), over = { "wall", "water" }, cost = 2 },
        { by = wf[grid](0, 1), slide = 3 },
      },
    },
    free = { cost = { plain = 0, wall = false }, default = 1, diagonal = diagonal },
    pivoting = { cost = cost, default = 3, links = { "stairs" }, pivot = { back = 2 } },
    asking = {
      cost = function(terrain)
        return #terrain / 4
      end,
      step = function(_, _, points)
        return points < 1.5 and points
      end,
    },
  }
  local visions = {
    line = { opaque = "wall" },
    walled = { opaque = { "wall" }, edges = "river", cover = { forest = 1 } },
    high = { height = { layer = "height", above = { forest = 1 }, eye = 0.5 } },
    combat = {
      opaque = "wall",
      edges = "river",
      corners = "never",
      hinder = { forest = 1 },
      hinder_limit = 1,
      height = { layer = "height", ray = true, eye = 1, target = 0.5 },
    },
    radius = { model = "radius" },
    flood = { model = "flood", cost = cost, default = 1 },
  }
  return { mover = movers, vision = visions }
end

local RULES = { square = rules_for("square"), hex = rules_for("hex") }

function World:cell(col, row)
  return self.map:cell(col, row)
end

-- The "mover" or "vision" of this name, which is made when it is first asked for.
function World:get(kind, name)
  local key = kind .. " " .. name
  self.made[key] = self.made[key] or self.map[kind](self.map, self.rules[kind][name])
  return self.made[key]
end

function World:answers_of(object, pivots)
  if object.view then
    return { object:view(self.from, 4), object:sees(self.to, self.from) }
  end
  local facing = pivots and { facing = wf[self.map.grid](1, 0) } or nil
  return { object:path(self.from, self.to, facing), object:reach(self.from, 2, facing) }
end

-- What the movers and visions made so far say.
function World:ask()
  local answers = {}
  for key, object in pairs(self.made) do
    answers[key] = self:answers_of(object, key == "mover pivoting")
  end
  return answers
end

-- What they should say: the same from new ones, on a copy of the map.
function World:ask_afresh()
  local copy, answers = wf.map(self.map:dump()), {}
  for key in pairs(self.made) do
    local kind, name = key:match("(.*) (.*)")
    answers[key] = self:answers_of(copy[kind](copy, self.rules[kind][name]), name == "pivoting")
  end
  return answers
end

-- Edits the map so that its arrays move, and uses its scratch memory.
function World:meddle(n)
  local map, cell = self.map, self:cell(1 + n % 4, n % 3)
  for i = 1, 12 do
    map:set_terrain(self:cell(4, 3), ("t"):rep(i) .. n % 7)
    map:layer("layer " .. i):set(cell, i)
    map:set_edge("edge " .. i, self.from, self:cell(1, 0), true)
    map:link("stairs", self:cell(i % 6, 2), self:cell(n % 6, 1), i)
  end
  map:set_terrain(cell, TERRAINS[n % #TERRAINS + 1])
  map:layer("height"):set(cell, n % 3)
  self:ask()
end

-- With `times`, the pattern of terrain is repeated so often each way.
return function(grid, wrap, times)
  local rows = {}
  for i = 1, #ROWS * (times or 1) do
    rows[i] = ROWS[(i - 1) % #ROWS + 1]:rep(times or 1)
  end
  local map = wf.map({ grid = grid, rows = rows, legend = LEGEND, wrap = wrap })
  local self = setmetatable({ map = map, rules = RULES[grid], made = {} }, World)
  self.from, self.to = map:cell(0, 0), map:cell(map.width - 2, map.height - 2)
  map:layer("height"):set(map:cell(2, 1), 1)
  map:set_edge("river", map:cell(1, 0), map:cell(2, 0), true)
  map:link("stairs", map:cell(0, 2), map:cell(3, 0), 2)
  return self
end
