-- Runs inside LÖVE, in examples/skirmish. It acts only through LÖVE's event queue and rule files.
-- luacheck: globals love
local function app()
  return require("main")
end

local function at(col, row)
  return app().game.map:cell(col, row)
end

local function pixel(cell)
  return app().scene.camera:to_screen(app().scene.painter.layout:center(cell))
end

local function point(t, cell)
  local x, y = pixel(cell)
  t.send("mousemoved", x, y, 0, 0)
end

local function settle(t)
  for _ = 1, 200 do
    if not app().game:busy() or app().game.winner then
      return t.equal(nil, require("rulebook").problem, "problem")
    end
    t.frame()
  end
  error("the game stays busy")
end

local function click(t, cell)
  local x, y = pixel(cell)
  t.send("mousepressed", x, y, 1)
  settle(t)
end

local function press(t, key)
  t.send("keypressed", key)
  settle(t)
end

-- The text of one frame.
local function screen_text(t)
  local texts, printf = {}, love.graphics.printf
  love.graphics.printf = function(text, ...)
    table.insert(texts, text)
    printf(text, ...)
  end
  t.frame(true)
  love.graphics.printf = printf
  return table.concat(texts, "\n")
end

-- The save folder lies over the game's, so this is an edit as the game sees it.
local function edit_rules(t, from, to)
  love.filesystem.remove("rules/base.lua")
  if from then
    local text, count = love.filesystem.read("rules/base.lua"):gsub(from, to, 1)
    t.equal(1, count)
    love.filesystem.createDirectory("rules")
    love.filesystem.write("rules/base.lua", text)
  end
  t.frame()
end

local function play_a_turn(t, kind)
  local game = app().game
  t.equal(kind, game.map.layout.kind)
  local knight, spearman = game.blue[at(7, 6)], game.red[at(12, 5)]

  click(t, at(7, 6))
  t.equal(knight, game.selected)
  assert(game.moves:has(at(11, 5)) and not game.moves:has(at(12, 5)), "the move ends on the bridge")
  assert(game.targets:has(at(12, 5)) and not game.targets:has(at(13, 5)))

  point(t, at(16, 3))
  t.equal(at(16, 3), game.route[#game.route])
  assert(game.route.turns > 1)
  t.frame(true)

  t.equal("hidden", game.fog:state(at(15, 5)))
  local x, y = pixel(at(12, 5))
  t.send("mousepressed", x, y, 1)
  assert(game.march and spearman.wounds == 0, "the blow waits for the march")
  t.frame(true)
  settle(t)
  t.frame(true)
  t.equal(knight, game.blue[at(11, 5)])
  t.equal(nil, game.blue[at(7, 6)])
  t.equal(5, spearman.wounds)
  t.equal("visible", game.fog:state(at(15, 5)))
  click(t, at(12, 5))
  t.equal(5, spearman.wounds, "wounds after a second attack")

  local scout = game.blue[at(7, 11)]
  click(t, at(7, 11))
  click(t, at(2, 10))
  t.equal(at(2, 10), scout.cell)
  t.equal("explored", game.fog:state(at(11, 12)))

  local starts, archer = {}, game.red[at(13, 3)]
  for cell, unit in pairs(game.red) do
    starts[unit] = cell
  end
  press(t, "space")
  t.equal(2, game.turn)
  t.equal(0, scout.spent)
  local by_scout = kind == "pointy" and 2 or 0 -- on squares it is too far away
  t.equal(4 + 3 + by_scout, knight.wounds, "wounds from the spearman, the archer and the scout")
  t.equal(2, game.map:distance(archer.cell, knight.cell))
  for unit, start in pairs(starts) do
    t.equal(unit, game.red[unit.cell])
    t.equal(unit == spearman, unit.cell == start, unit.kind .. " stayed")
  end
  t.frame(true)
end

return function(it)
  for _, kind in ipairs { "pointy", "isometric", "orthogonal" } do
    it("plays a turn on the " .. kind .. " board", function(t)
      local passed, problem = pcall(play_a_turn, t, kind)
      press(t, "tab")
      assert(passed, problem)
    end)
  end

  it("plays the same turn on the isometric board when that is turned", function(t)
    press(t, "2")
    local before = pixel(at(7, 6))
    press(t, "t")
    assert(math.abs(pixel(at(7, 6)) - before) > 40)
    play_a_turn(t, "isometric")
  end)

  it("picks the right cell after a zoom and a drag", function(t)
    press(t, "2")
    local x, y = pixel(at(7, 6))
    t.send("wheelmoved", 0, 3)
    t.send("mousepressed", 300, 300, 2)
    t.send("mousemoved", 260, 330, -40, 30)
    t.send("mousereleased", 260, 330, 2)
    local moved_x, moved_y = pixel(at(7, 6))
    assert(math.abs(moved_x - x) + math.abs(moved_y - y) > 40)
    press(t, "g")
    t.frame(true)
    press(t, "g")
    click(t, at(7, 6))
    t.equal("knight", app().game.selected.kind)
  end)

  it("lets no archer shoot through a mountain", function(t)
    press(t, "3")
    local game = app().game
    local archer, foe = game.blue[at(9, 2)], game.red[at(12, 5)]
    game.blue[archer.cell], game.red[foe.cell] = nil, nil
    archer.cell, archer.spent, foe.cell = at(5, 8), 3, at(7, 8)
    game.blue[archer.cell], game.red[foe.cell] = archer, foe
    for _, terrain in ipairs { "mountain", "hill" } do
      game.map:set_terrain(at(6, 8), terrain)
      game:select(archer)
      t.equal(terrain == "hill", game.targets:has(foe.cell))
      game:strike(archer, foe)
      t.equal(terrain == "hill", foe.wounds > 0)
    end
    game.map:set_terrain(at(6, 8), "mountain")
  end)

  it("has buttons for its keys", function(t)
    press(t, "1")
    t.frame(true)
    t.send("mousepressed", love.graphics.getWidth() - 50, 25, 1)
    t.equal("orthogonal", app().game.map.layout.kind)
  end)

  it("toggles the mod, which freezes the river", function(t)
    press(t, "1")
    click(t, at(9, 2))
    for _, frozen in ipairs { true, false } do
      press(t, "m")
      t.frame(true)
      t.equal(frozen, app().game.moves:has(at(10, 2)))
    end
  end)

  it("reloads an edited rule file", function(t)
    press(t, "r")
    click(t, at(7, 6))
    edit_rules(t, '"horse", moves = 4', '"horse", moves = 1')
    t.equal(false, app().game.moves:has(at(9, 6)))
    edit_rules(t)
    t.equal(true, app().game.moves:has(at(9, 6)))
  end)

  it("shows a mistake in the rules, and plays on by the last good ones", function(t)
    local moves = app().game.moves
    for _, mistake in ipairs {
      { '"summer"', "= 1", "rules/base.lua:3:" },
      { '"summer"', "(function() while true do end end)()", "rules/base.lua:3:" },
      { '"summer"', 'error("\\255")', "rules/base.lua:3:" },
      { "forest = 2", 'forest = "slow"', "movement.foot: cost.forest: expected" },
      { "health = 8", "health = {}", "units.spearman.health: expected" },
    } do
      edit_rules(t, mistake[1], mistake[2])
      local text = screen_text(t)
      assert(text:find(mistake[3], 1, true), text)
      t.equal(moves, app().game.moves)
    end
    edit_rules(t, 'zoc = "stop",%s*},%s*}', 'step = function() error("lame") end } }')
    assert(screen_text(t):find("lame"))
    edit_rules(t)
    t.equal("", screen_text(t))
  end)

  it("is won by a player who strikes whatever is in range", function(t)
    press(t, "r")
    local game = app().game
    for _ = 1, 40 do
      for _, cell in ipairs(game.map:region(game.blue):cells()) do
        click(t, cell)
        local target = game.targets and (game.targets * game.red * game.fog:visible()):cells()[1]
        click(t, target or cell)
      end
      press(t, "space")
    end
    t.equal("blue", game.winner)
    assert(screen_text(t):find("Victory"))
  end)

  it("is lost by a player who only waits", function(t)
    press(t, "r")
    for _ = 1, 40 do
      press(t, "space")
    end
    t.equal("red", app().game.winner)
    assert(screen_text(t):find("Defeat"))
  end)
end
