-- A goal that nothing leads to must not cost a flood of the whole map, nor change an answer.
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local S = wf.square

describe("a goal in a pocket", function()
  local function yard(terrain)
    local map = wf.map { grid = "square", width = 300, height = 300, fill = "plain" }
    for _, cell in ipairs(S(9, 9):ring(2)) do
      map:set_terrain(cell, terrain)
    end
    return map
  end

  -- The search may look at 5,000 of the 90,000 cells.
  local function search(map, rules, options)
    rules.cost = { plain = 1, bog = 9, wall = false }
    return map:mover(rules):search(S(0, 0), S(9, 9), options):advance(5000)
  end

  it("is soon given up: behind walls, dearer ground than a turn buys, or a cliff", function()
    assert.same({ nil, "unreachable" }, { search(yard("wall"), {}, { per_turn = 4 }) })
    assert.same({ nil, "unreachable" }, { search(yard("wall"), {}, { near = 2 }) })
    assert.same({ nil, "unreachable" }, { search(yard("bog"), {}, { per_turn = 4 }) })
    local map = yard("plain")
    map:layer("height"):set(S(9, 9), 5)
    assert.same({ nil, "unreachable" }, { search(map, { climb = { layer = "height", up = 1 } }) })
  end)

  it("is soon approached as nearly as it can be", function()
    local path = search(yard("wall"), {}, { partial = true })
    assert.same({ 15, false, 3 }, { path.cost, path.complete, path[#path]:distance(S(9, 9)) })
  end)

  -- Checks a path and a partial one against an unlimited reach, and says whether they fall short.
  local function falls_short(mover, from, to, enemies)
    local map, nearest, cheapest = mover.map, math.huge, math.huge
    for cell, cost in mover:reach(from, math.huge, { enemies = enemies }):each() do
      local distance = map:distance(cell, to)
      if distance < nearest or (distance == nearest and cost < cheapest) then
        nearest, cheapest = distance, cost
      end
    end
    assert.equal(nearest == 0, mover:path(from, to, { enemies = enemies }) ~= nil)
    local path = mover:path(from, to, { enemies = enemies, partial = true })
    assert.same({ nearest, cheapest }, { map:distance(path[#path], to), path.cost })
    return nearest > 0
  end

  it("is found behind units in doorways, with a way round or none, on open maps", function()
    local short = 0
    for seed = 1, 60 do
      local random = new_random(seed)
      local map = worlds.map(random, { least = 70, most = 90, terrains = { "plain" } })
      local cells = worlds.cells(map)
      local from, to, enemies = random:pick(cells), random:pick(cells), {}
      for _ = 1, 20 do
        map:set_terrain(random:pick(cells), "wall")
        map:layer("height"):set(random:pick(cells), 2)
        enemies[#enemies + 1] = random:pick(cells)
      end
      local ring = map:region(to:ring(random:int(8, 30))):cells()
      for _, cell in ipairs(ring) do
        map:set_terrain(cell, "wall")
      end
      for _ = 1, 3 do
        local door = random:pick(ring)
        map:set_terrain(door, "plain")
        enemies[#enemies + 1] = random:chance(0.8) and door or nil
      end
      local mover = map:mover {
        cost = { plain = 1, wall = false },
        climb = { layer = "height", up = 1 },
        zoc = seed % 2 == 0 and "forbid" or nil,
      }
      mover:prepare()
      short = short + (falls_short(mover, from, to, enemies) and 1 or 0)
    end
    assert.is_true(short > 15 and short < 50)
  end)

  it("gets the nearest and then cheapest cell of an unlimited reach, on random maps", function()
    local short = 0
    for seed = 1, 150 do
      local random = new_random(seed)
      local terrains =
        { "plain", "plain", "plain", "bog", "wall", seed % 2 == 0 and "wall" or "bog" }
      local map = worlds.map(random, { least = 24, most = 40, terrains = terrains })
      local cells = worlds.cells(map)
      for _, cell in ipairs(cells) do
        map:layer("height"):set(cell, random:chance(0.15) and 2 or 0)
      end
      local from, to = random:pick(cells), random:pick(cells)
      for _, cell in ipairs(map:region(to:ring(random:int(1, 4))):cells()) do
        map:set_terrain(cell, random:chance(0.95) and "wall" or "plain")
      end
      local rules = { cost = { plain = 1, bog = 2, wall = false } }
      rules.climb = { layer = "height", up = 1 }
      local enemies = { random:pick(cells), random:pick(cells) }
      short = short + (falls_short(map:mover(rules), from, to, enemies) and 1 or 0)
    end
    assert.is_true(short > 50 and short < 150)
  end)
end)
