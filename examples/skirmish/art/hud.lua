-- The text around the board.
local pen = require("art.pen")

local graphics = love.graphics

local hud = {}

local small, medium, large = graphics.newFont(13), graphics.newFont(15), graphics.newFont(24)

local KEYS = {
  { "click", "select, march, attack" },
  { "space", "end turn", button = true },
  { "tab", "board", button = true },
  { "t", "turn view", button = true },
  { "m", "winter mod", button = true },
  { "g", "grid", button = true },
  { "r", "restart", button = true },
  { "wheel", "zoom" },
  { "right drag", "pan" },
}

-- Returns where the text ends.
local function text(font, color, words, x, y)
  pen.color(color)
  graphics.print(words, font, math.floor(x), math.floor(y))
  return x + font:getWidth(words)
end

local buttons = {} -- by the key that a click stands for

-- Text on a rounded plate, which is a button if it has a key. Returns where the plate ends.
local function chip(words, x, y, plate, ink, key)
  local width = small:getWidth(words) + 16
  if key then
    buttons[key] = buttons[key] or {}
    buttons[key].x, buttons[key].y, buttons[key].width = x, y, width
  end
  pen.color(plate)
  graphics.rectangle("fill", math.floor(x), y, width, 23, 6)
  text(small, ink, words, x + 8, y + 4)
  return x + width
end

local function draw_keys(width, height)
  local total = -18
  for _, key in ipairs(KEYS) do
    total = total + small:getWidth(key[1]) + small:getWidth(key[2]) + 41
  end
  pen.color("night", 0.92)
  graphics.rectangle("fill", 0, height - 41, width, 41)
  local x = math.max(8, (width - total) / 2)
  for _, key in ipairs(KEYS) do
    x = chip(key[1], x, height - 32, "dusk", "paper", key.button and key[1])
    x = text(small, "muted", key[2], x + 7, height - 28) + 18
  end
end

local function draw_status(game)
  local x = text(medium, "paper", "Turn " .. game.turn, 170, 16) + 22
  local unit = game:unit_at(game.hovered) or game.selected
  if game.enemy_turn then
    chip("red is moving", x, 13, "red_shade", "paper")
  elseif unit then
    local stats, left = game:stats(unit)
    local facts = ("health %d/%d    moves %.2g/%d    damage %d    range %d"):format(
      math.max(1, stats.health - unit.wounds),
      stats.health,
      left,
      stats.moves,
      stats.damage,
      stats.range
    )
    text(small, "muted", facts, chip(unit.kind, x, 13, unit.side .. "_shade", "paper") + 12, 17)
  else
    text(small, "muted", "Click a blue unit.", x, 17)
  end
end

local function draw_winner(winner, width, height)
  pen.color("night", 0.85)
  graphics.rectangle("fill", 0, height / 2 - 50, width, 100)
  pen.color(winner == "blue" and "gold" or "attack")
  graphics.printf(
    winner == "blue" and "Victory" or "Defeat",
    large,
    0,
    height / 2 - 30,
    width,
    "center"
  )
  pen.color("paper")
  graphics.printf("Press R to play again.", medium, 0, height / 2 + 8, width, "center")
end

function hud.draw(game, boards, current, modded)
  local width, height = graphics.getDimensions()
  pen.color("night", 0.92)
  graphics.rectangle("fill", 0, 0, width, 49)
  text(large, "gold", "Skirmish", 24, 10)
  draw_status(game)
  local x = width - 222
  if modded then
    chip("winter", x - 70, 13, "reach", "ink")
  end
  for i, board in ipairs(boards) do
    local plate, ink = i == current and "gold" or "dusk", i == current and "ink" or "muted"
    x = chip(board.name, x, 13, plate, ink, tostring(i)) + 5
  end
  draw_keys(width, height)
  if game.winner then
    draw_winner(game.winner, width, height)
  end
end

function hud.key_at(x, y)
  for key, button in pairs(buttons) do
    if x >= button.x and x < button.x + button.width and y >= button.y and y < button.y + 23 then
      return key
    end
  end
end

function hud.draw_problem(problem)
  if problem then
    -- A message can quote bytes that LÖVE refuses to print.
    problem = require("utf8").len(problem) and problem or problem:gsub("[\128-\255]", "?")
    local width = graphics.getWidth() - 160
    local _, lines = medium:getWrap(problem, width - 40)
    pen.color("red_shade", 0.96)
    graphics.rectangle("fill", 80, 66, width, 54 + #lines * medium:getHeight(), 8)
    text(small, "gold", "The rules have a mistake. Mend the file and save it.", 100, 79)
    pen.color("paper")
    graphics.printf(problem, medium, 100, 103, width - 40)
  end
end

return hud
