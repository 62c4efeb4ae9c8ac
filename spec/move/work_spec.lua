-- Specs may not time a query, so these count the nodes that it judges and expands.
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local counters = require("wayfare.core").internal.counters

local SIDE, ROAD = 128, { layer = "road" }

local function open_map(grid, wrap)
  return wf.map { grid = grid, width = SIDE, height = SIDE, fill = "plain", wrap = wrap }
end

local function mover_on(map, more)
  local rules = { cost = { plain = 1, marsh = 3, wall = false } }
  rules.diagonal = map.grid == "square" and "octile" or nil
  for key, value in pairs(more or {}) do
    rules[key] = value
  end
  return map:mover(rules)
end

-- By how much an action raises one of a mover's counters, and the action's result.
local function count(name, mover, action)
  local before = counters(mover)[name]
  local result = action()
  return counters(mover)[name] - before, result
end

local function at_most(limit, value, what)
  assert.is_true(value <= limit, ("%s: %g is over %g"):format(what or "count", value, limit))
end

-- Marshes, broken walls, roads, a river, hills, stairs and traps.
local function country(grid)
  local map, random = open_map(grid), new_random(7)
  for _, cell in ipairs(worlds.cells(map)) do
    local x, y = map:tile(cell)
    if x % 24 == 12 and (y + 2 * x) % 40 > 5 then
      map:set_terrain(cell, "wall")
    elseif math.sin(x / 5) + math.sin(y / 7 + x / 13) > 1 then
      map:set_terrain(cell, "marsh")
    end
    map:layer("road"):set(cell, (x % 32 == 3 or y % 32 == 9) and 1 or 0)
    map:layer("height"):set(cell, math.floor(2 + math.sin(x / 11) + math.sin(y / 17)))
    map:layer("traps"):set(cell, random:chance(0.01) and 2 or 0)
    for _, other in ipairs(y == 70 and map:neighbors(cell) or {}) do
      map:set_edge("river", cell, other, select(2, map:tile(other)) == 71)
    end
  end
  map:link("stairs", map:cell(20, 20), map:cell(70, 40), 30)
  return map
end

-- By name: the rules and the options of a path.
local function cases(map)
  local enemies = { map:cell(40, 41), map:cell(90, 30), map:cell(66, 99) }
  return {
    roads = { { steps = { { from = ROAD, to = ROAD, cost = 1 / 3 } } } },
    rivers = { { steps = { { edge = "river", add = 2 } } } },
    climbing = { { climb = { layer = "height", up = 1, cost = 1 } } },
    links = { { links = { "stairs" } } },
    footprint = { { footprint = { map:cell(1, 0) } } },
    zones = { { zoc = "forbid" }, { enemies = enemies } },
    near = { {}, { near = 2 } },
    extra_cost = { {}, { extra_cost = map:layer("traps") } },
    turns = { { zoc = "stop" }, { per_turn = 12, enemies = enemies, allies = map:cell(50, 50) } },
  }
end

for _, grid in ipairs { "hex", "square" } do
  describe("the nodes that a path expands on " .. grid .. " maps", function()
    it("are a few for each of its cells across open ground, with no preparation", function()
      local map = open_map(grid)
      local all = cases(map)
      all.turns = grid == "hex" and all.turns or nil -- diagonals leave points over
      for name, case in pairs(all) do
        local mover = mover_on(map, case[1])
        local expanded, path = count("expanded", mover, function()
          return mover:path(map:cell(2, 3), { map:cell(120, 80), map:cell(80, 120) }, case[2])
        end)
        at_most(8 * #path, expanded, name)
      end
    end)

    it("are those of its route alone, where the estimate is exact", function()
      local map = open_map(grid)
      local mover = mover_on(map, grid == "square" and { diagonal = 1.25, climb = { layer = "h" } })
      map:layer("h"):set(map:cell(0, 0), 1) -- so that there are no jump points
      local expanded, path = count("expanded", mover, function()
        return mover:path(map:cell(2, 3), map:cell(120, 80))
      end)
      assert.equal(#path, expanded)
    end)

    it("are a few for each cell in turns that take a step on credit, across open ground", function()
      local mover = mover_on(
        open_map(grid),
        { shortfall = "any_left", diagonal = grid == "square" and 1 or nil }
      )
      local expanded, path = count("expanded", mover, function()
        return mover:path(mover.map:cell(2, 3), mover.map:cell(120, 80), { per_turn = 2 })
      end)
      at_most(8 * #path, expanded)
    end)

    it("are far fewer than those on either side of a door in which a unit stands", function()
      local map = open_map(grid)
      for x = 0, SIDE - 1 do
        map:set_terrain(map:cell(x, 64), x == 64 and "plain" or "wall")
      end
      local mover, options = mover_on(map), { partial = true, enemies = map:cell(64, 64) }
      mover:prepare()
      local expanded, path = count("expanded", mover, function()
        return mover:path(map:cell(49, 56), map:cell(49, 72), options)
      end)
      assert.equal(63, select(2, map:tile(path[#path])))
      at_most(SIDE * SIDE / 16, expanded)
    end)

    it("are within three times a plain path's under each rule, once prepared", function()
      local map = country(grid)
      local function expanded(rules, options)
        local mover, random = mover_on(map, rules), new_random(1)
        mover:prepare()
        return count("expanded", mover, function()
          for _ = 1, 30 do
            local from = map:cell(random:int(0, 10), random:int(0, SIDE - 1))
            mover:path(from, map:cell(random:int(112, 126), random:int(0, SIDE - 1)), options)
          end
        end) / 30
      end
      local plain = expanded()
      at_most(SIDE * SIDE / 6, plain, "plain")
      for name, case in pairs(cases(map)) do
        at_most(3 * plain, expanded(case[1], case[2]), name)
      end
    end)
  end)
end

describe("a mover", function()
  it("learns landmarks from its own hard queries, and none from easy ones", function()
    local map = country("hex")
    local mover = mover_on(map, cases(map).roads[1])
    for x = 1, 100 do
      mover:path(map:cell(x, 9), map:cell(x + 3, 9))
    end
    assert.equal(0, counters(mover).prepared)
    at_most(SIDE * SIDE / 8, counters(mover).judged)
    for y = 1, 60 do
      mover:path(map:cell(1, y), map:cell(126, 127 - y))
    end
    assert.equal(16, counters(mover).landmarks)
  end)

  it("jumps on a wrapped map, and under a rule for as long as it matches nothing", function()
    local map = open_map("square", "xy")
    local mover = mover_on(
      map,
      { steps = { { edge = "river", add = 2 }, { from = "plain", to = ROAD, cost = 2 } } }
    )
    map:layer("road"):set(map:cell(5, 5), 0)
    mover:prepare()
    assert.is_true(counters(mover).jump_points)
    map:layer("road"):set(map:cell(5, 5), 1)
    assert.equal(2, mover:path(map:cell(4, 5), map:cell(5, 5)).cost)
    assert.is_false(counters(mover).jump_points)
    map:layer("road"):set(map:cell(5, 5), 0)
    mover:prepare()
    assert.is_true(counters(mover).jump_points)
  end)

  it("shares one preparation with those of equal rules, and with no other", function()
    local map, army = country("hex"), {}
    for i = 1, 50 do
      army[i] = mover_on(map, cases(map).roads[1])
      assert.equal(i == 1, count("prepared", army[i], function()
        army[i]:prepare()
      end) > 0)
    end
    assert.equal(50, counters(army[1]).movers)
    assert.equal(0, counters(mover_on(map, cases(map).rivers[1])).prepared)
  end)

  it("judges anew only beside an edit, and nothing for a layer that it does not read", function()
    local map = country("square")
    local mover = mover_on(map, cases(map).roads[1])
    local function judged()
      return count("judged", mover, function()
        mover:path(map:cell(1, 1), map:cell(100, 100))
      end)
    end
    mover:prepare()
    map:layer("road"):set(map:cell(50, 50), 1)
    assert.equal(9, judged())
    for _, cell in ipairs(worlds.cells(map)) do
      map:layer("scent"):set(cell, 1)
    end
    assert.equal(0, judged())
  end)

  it("finds the nearest of many goals, or that a wall is in the way, in a few nodes", function()
    local map = open_map("square")
    for x = 0, SIDE - 1 do
      map:set_terrain(map:cell(x, 64), "wall")
    end
    local mover, from, beyond = mover_on(map), map:cell(60, 50), map:cell(60, 80)
    local goals = map:find("plain") - map:region(from)
    at_most(
      10,
      count("expanded", mover, function()
        mover:path(from, goals)
      end)
    )
    mover:prepare()
    for _, options in ipairs { { partial = true }, { per_turn = 4 }, { near = 2 } } do
      at_most(
        100,
        count("expanded", mover, function()
          mover:path(from, beyond, options)
        end)
      )
    end
  end)
end)

describe("a search over frames", function()
  local function frames(edit)
    local map = country("hex")
    local mover, from, to = mover_on(map), map:cell(2, 2), map:cell(40, 40)
    local search = mover:search(from, to)
    for frame = 1, 1000 do
      local path = search:advance(40)
      if path then
        assert.same(mover:path(from, to):cells(), path:cells())
        return frame
      end
      edit(map, frame)
    end
  end

  it("goes on after edits that it has not come to", function()
    assert.equal(
      frames(function() end),
      frames(function(map, frame)
        map:set_terrain(map:cell(110, 110), frame % 2 == 0 and "plain" or "wall")
      end)
    )
  end)

  it("starts over after an edit of the ground that it has covered", function()
    assert.is_true(frames(function(map, frame)
      map:set_terrain(map:cell(3, 3), frame >= 10 and "wall" or "plain")
    end) >= frames(function() end) + 5)
  end)
end)

describe("a rule script under the default limits", function()
  it("can cross 512 x 512 with near and in turns, and flee over it", function()
    local rules = scripts.load([[return { run = function(map)
      local mover, from, to = map:mover { default = 1 }, map:cell(0, 0), map:cell(511, 511)
      return mover:path(from, to, { near = 2 }).cost, mover:path(from, to, { per_turn = 7 }).turns,
        #mover:flee(from)
    end }]])
    local map = wf.map { grid = "square", width = 512, height = 512, fill = "plain" }
    assert.same({ 1020, 146, 512 * 512 }, { rules.run(map) })
  end)

  it("is stopped in the middle of a query that would take minutes", function()
    local run = scripts.func(
      [[
      local wf = require("wayfare")
      local map = wf.map { grid = "square", width = 512, height = 512, fill = ".", wrap = "xy" }
      local leaps = { { by = wf.square(1, 0), slide = 255 } }
      map:mover({ default = 1, leaps = leaps }):reach(map:cell(0, 0), 1000)]],
      {
        memory = 1e9,
      }
    )
    assert.matches("too many instructions", select(2, pcall(run)))
  end)
end)
