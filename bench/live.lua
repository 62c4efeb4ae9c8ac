-- Live fields after an edit, beside new ones; and whole frames of examples/towers.
local Game = require("examples.towers.game")
local measure = require("bench.support.measure")
local new_random = require("spec.support.random")
local wf = require("wayfare")

local SIDE, WALLS, GOALS = 256, 400, 5
local COST = { ground = 1, brush = 2, wall = false }

local function scattered(grid, walls, brush)
  local random = new_random(1)
  local map = wf.map { grid = grid, width = SIDE, height = SIDE, fill = "ground" }
  for _, cell in ipairs(map:find("ground"):cells()) do
    map:set_terrain(
      cell,
      random:chance(walls) and "wall" or random:chance(brush) and "brush" or "ground"
    )
  end
  return map
end

local function den520d()
  local map =
    assert(wf.load((os.getenv("WAYFARE_DATA") or "../shared/data") .. "/movingai/den520d.map"))
  map:fill(map:rectangle(0, 0, map.width, map.height) - map:find("ground"), "wall")
  return map
end

-- The mean seconds of setting each cell in turn, and then reading the field.
local function time_edits(map, flow, cells, terrains)
  return measure.once(function()
    for i, cell in ipairs(cells) do
      map:set_terrain(cell, terrains[i] or "wall")
      flow:cost(cell)
    end
  end) / #cells
end

-- Walls go up one by one on random open cells, and then come down.
local function time_walls(name, map, diagonal)
  local mover, random = map:mover { cost = COST, diagonal = diagonal }, new_random(2)
  local open, new, built, razed = map:find { "ground", "brush" }, 0, 0, 0
  for _ = 1, GOALS do
    local goal, cells, terrains = open:at(random:int(1, #open)), {}, {}
    for i = 1, WALLS do
      cells[i] = open:at(random:int(1, #open))
      terrains[i] = map:terrain(cells[i])
    end
    local flow = mover:field(goal, { live = true })
    built = built + time_edits(map, flow, cells, {}) / GOALS
    new = new + measure.race(function()
      mover:field(goal)
    end) / GOALS
    assert(#flow == #mover:field(goal))
    razed = razed + time_edits(map, flow, cells, terrains) / GOALS
  end
  measure.row(
    "%-32s %6.0f %6.1f %6.1f %6.0f",
    name,
    new * 1e6,
    built * 1e6,
    razed * 1e6,
    new / built
  )
  return new / built
end

measure.section("A live field on 256 x 256: microseconds")
measure.row("%-32s %6s %6s %6s %6s", "", "new", "wall", "undo", "gain")
local gains = {
  time_walls("open, diagonals", scattered("square", 0, 0), "octile"),
  time_walls("a fifth walls, diagonals", scattered("square", 0.2, 0), "octile"),
  time_walls("a fifth walls, no diagonals", scattered("square", 0.2, 0)),
  time_walls("a fifth walls, two costs, hexes", scattered("hex", 0.2, 0.3)),
  time_walls("den520d, diagonals", den520d(), "octile"),
}
measure.target("times as fast as a new field, mean", measure.geometric_mean(gains), "at least", 30)

-- Towers go up along fences with one gap, so that many reroute the creeps, and some are refused.
local function sites(map)
  local cells = {}
  for fence = 1, 3 do
    for row = 0, map.height - 1 do
      local col = math.floor(map.width * fence / 4)
      cells[#cells + 1] = map:cell(col, fence % 2 == 0 and row or map.height - 1 - row)
    end
  end
  return cells
end

-- Each frame counts with its best of three identical games, which leaves out most noise.
local function time_frames(width, height)
  local frames, refused = {}, 0
  for _ = 1, 3 do
    local game = Game.new(width, height)
    for _ = 1, 170 do
      game:update(0.1)
    end
    assert(#game.xs == 2000)
    local cells = sites(game.map)
    refused = 0
    for frame = 1, 5 * #cells do
      local started = os.clock()
      if frame % 5 == 0 then
        refused = refused + (game:build(cells[frame / 5]) and 0 or 1)
      end
      game:update(1 / 60)
      frames[frame] = math.min(frames[frame] or math.huge, os.clock() - started)
    end
  end
  table.sort(frames)
  local median, worst = frames[math.ceil(#frames / 2)], frames[#frames]
  measure.row(
    "%d x %d: %d frames, median %.2f ms, worst %.2f ms; %d towers refused",
    width,
    height,
    #frames,
    median * 1e3,
    worst * 1e3,
    refused
  )
  measure.target("the worst, in percent of a 60 Hz frame", worst * 6000, "at most", 10)
end

measure.section("A tower defence: 2,000 creeps, and a tower every 5 frames")
time_frames(64, 36)
time_frames(256, 256)
