-- What wayfare costs in one frame of a tactics game, and whether that grows with the map.
--
-- Two hundred units fight in a 48 x 48 patch, and the window is 1280 x 720. LÖVE's drawing calls
-- do nothing here, so the times are those of wayfare and its helpers alone.
local measure = require("bench.support.measure")
local random = require("spec.support.random")
local wf = require("wayfare")

local FRAME_SECONDS, UNITS, PATCH = 1 / 60, 200, 48

local function constant(a, b, c, d)
  return function()
    return a, b, c, d
  end
end

local graphics = {
  getDimensions = constant(1280, 720),
  getColor = constant(1, 1, 1, 1),
  getLineWidth = constant(2),
  getFont = constant({ getWidth = constant(8), getHeight = constant(14) }),
}
for name in ("polygon line circle print setColor getLineJoin setLineJoin"):gmatch("%S+") do
  graphics[name] = constant()
end
rawset(_G, "love", { graphics = graphics })
local helpers = require("wayfare.love")

local BOARDS = {
  { name = "hex", layout = wf.layout { kind = "pointy", width = 40, height = 44 } },
  { name = "isometric", layout = wf.layout { kind = "isometric", width = 64, height = 32 } },
  { name = "square", layout = wf.layout { kind = "orthogonal", width = 32, height = 32 } },
}

-- The same 64 x 64 tiles over and over, so that every size of map has the same battlefield.
local function new_map(layout, size)
  local dice, rows = random(9), {}
  for row = 1, 64 do
    local tiles = {}
    for col = 1, 64 do
      local at = dice:int(1, 12)
      tiles[col] = ("........ffh#"):sub(at, at)
    end
    rows[row] = table.concat(tiles):rep(size / 64)
  end
  for row = 65, size do
    rows[row] = rows[row - 64]
  end
  return wf.map { grid = layout.grid, rows = rows, layout = layout }
end

local function new_battle(layout, size)
  local map, dice = new_map(layout, size), random(10)
  local battle = { map = map, fog = map:fog(), units = {}, allies = {}, enemies = {}, frame = 0 }
  battle.mover = map:mover { cost = { ["."] = 1, f = 2, h = 3, ["#"] = false }, zoc = "stop" }
  battle.eye = map:vision { opaque = { "#" } }
  while #battle.units < UNITS do
    local col, row = 8 + dice:int(0, PATCH - 1), 8 + dice:int(0, PATCH - 1)
    local cell = map:cell(col, row)
    if map:terrain(cell) ~= "#" and not battle.allies[cell] and not battle.enemies[cell] then
      local side = col < 8 + PATCH / 2 and battle.allies or battle.enemies
      table.insert(battle.units, cell)
      side[cell] = #battle.units
      if side == battle.allies then
        battle.fog:update(#battle.units, battle.eye:view(cell, 6))
      end
    end
  end
  battle.own = map:region(battle.allies):cells()
  local x, y = layout:center(map:cell(32, 32))
  battle.painter = helpers.painter(map, { camera = helpers.camera { x = x, y = y } })
  return battle
end

-- The worst frame: the player selects a unit and points at an enemy, and a unit looks around.
local function ask(battle)
  battle.frame = battle.frame + 1
  local unit = battle.own[battle.frame % #battle.own + 1]
  local around = { allies = battle.allies, enemies = battle.enemies }
  local reach = battle.mover:reach(unit, 6, around)
  battle.moves = reach:stops()
  battle.targets = reach:attack(1, 2) - battle.moves
  local pointed = battle.painter:pick(200 + battle.frame * 37 % 880, 100 + battle.frame * 53 % 520)
  around.per_turn, around.near = 6, 1
  battle.route = battle.mover:path(unit, pointed or unit, around) or battle.route
  battle.fog:update(battle.allies[unit], battle.eye:view(unit, 6 + battle.frame % 2))
end

-- Every frame: each tile and unit on screen is placed, and the overlays are drawn.
local function draw(battle)
  local painter, map, fog = battle.painter, battle.map, battle.fog
  local layout = painter.layout
  for cell in painter:visible() do
    graphics.polygon(map:terrain(cell), layout:box(cell))
  end
  for _, cell in ipairs(battle.units) do
    graphics.circle(fog:state(cell), layout:center(cell))
  end
  painter:fill(battle.moves)
  painter:outline(battle.moves)
  painter:fill(battle.targets)
  painter:arrow(battle.route)
  painter:turns(battle.route)
  painter:fog(fog)
end

local function bound(action, battle)
  return function()
    action(battle)
  end
end

for _, board in ipairs(BOARDS) do
  measure.section(("A frame with %d units: %s"):format(UNITS, board.name))
  local sizes, actions = { 128, 512, 2048 }, {}
  for _, size in ipairs(sizes) do
    local battle = new_battle(board.layout, size)
    repeat
      ask(battle)
    until battle.route
    table.insert(actions, bound(ask, battle))
    table.insert(actions, bound(draw, battle))
  end
  local seconds = { measure.race((rawget(table, "unpack") or rawget(_G, "unpack"))(actions)) }
  local totals = {}
  for i, size in ipairs(sizes) do
    local queries, drawing = seconds[2 * i - 1], seconds[2 * i]
    totals[size] = queries + drawing
    measure.row(
      "%4d x %-4d queries %.3f ms, drawing %.3f ms",
      size,
      size,
      queries * 1e3,
      drawing * 1e3
    )
  end
  local percent = 100 / FRAME_SECONDS
  measure.target("queries at 512, in percent of a 60 Hz frame", seconds[3] * percent, "at most", 10)
  measure.target("the same with drawing", totals[512] * percent, "at most", 10)
  measure.target("cost at 2048 over cost at 128", totals[2048] / totals[128], "at most", 2)
end
