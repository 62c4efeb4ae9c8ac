local check = require("spec.support.check")
local mapf = require("spec.support.mapf")
local new_scene = require("spec.support.scenes")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local internal = require("wayfare.core").internal
local S = wf.square

local COST = { ["#"] = false, ["~"] = 9 }

local function cells_of(crowd, count)
  local cells = {}
  for id = 1, count do
    cells[id] = crowd:at(id)
  end
  return cells
end

-- Plays a tick of units 1 to `count`, and raises if two share a cell, swap or cross. `is_link` says
-- which moves pass no corner. Gives what `step` does, and the cells before and after.
local function checked_step(crowd, map, count, is_link)
  local before, underway = cells_of(crowd, count), crowd:step()
  local after, taken, goes = cells_of(crowd, count), {}, {}
  for id, to in pairs(after) do
    assert(not taken[to], "two units share a cell")
    taken[to], goes[before[id]] = true, to
  end
  for from, to in pairs(goes) do
    assert(from == to or goes[to] ~= from, "two units swap")
    for _, way in ipairs(map.grid == "square" and from ~= to and { S(1, 1), S(1, -1) } or {}) do
      if map:wrap(from + way) == to or map:wrap(from - way) == to then
        way = map:wrap(from + way) == to and way or S(0, 0) - way
        local a, b = map:wrap(from + S(way.x, 0)), map:wrap(from + S(0, way.y))
        for _ = 1, a and b and 2 or 0 do
          assert(
            goes[a] ~= b or is_link and (is_link(from, to) or is_link(a, b)),
            "two units cross"
          )
          a, b = b, a
        end
      end
    end
  end
  return underway, before, after
end

-- The ticks until none is underway.
local function finish(crowd, map, most)
  for tick = 1, most do
    if checked_step(crowd, map, #crowd) == 0 then
      return tick
    end
  end
  error(("some are still underway after %d ticks"):format(most))
end

local function board(rows, rules)
  local map = wf.map { grid = rules and rules.grid or "square", rows = rows }
  return map, map:mover({ cost = COST, default = 1, diagonal = rules and rules.diagonal }):crowd()
end

local BOARDS = { {}, { diagonal = "octile" }, { grid = "hex" } }

describe("a crowd", function()
  it("takes only legal steps and never collides, under any rules and edits", function()
    local moves = 0
    for seed = 1, 150 do
      local scene = new_scene(seed, { least = 5, most = 7, leaps = 0.15, free = 0.15 })
      scene.rules.footprint = nil
      local map, random = scene.map, scene.random
      local mover = map:mover(scene.rules)
      local crowd, count, goals = mover:crowd(), random:int(2, #scene.cells), {}
      local shared = scene:some_cells(8)
      local function give_order(id)
        local wanted = random:pick { shared, { scene:cell() }, { scene:cell() }, false }
        if crowd:set(id, crowd:at(id) or scene:cell(), wanted or nil) then
          goals[id] = wanted and {}
          for _, cell in ipairs(wanted or {}) do
            goals[id][cell] = true
          end
        end
      end
      local function is_link(from, to)
        for _, link in ipairs(scene.links) do
          if link.from == from and link.to == to then
            return true
          end
        end
        return (mover:explain({ from, to })[1].priced_by[1] or ""):find("^leaps")
      end
      for id = 1, count do
        give_order(id)
      end
      for _ = 1, 12 do
        local underway, before, after = checked_step(crowd, map, count, is_link)
        for id, to in pairs(after) do
          assert(to == before[id] or mover:explain({ before[id], to })[1].cost, "seed " .. seed)
          moves = moves + (to == before[id] and 0 or 1)
          underway = underway - (goals[id] and not goals[id][to] and 1 or 0)
        end
        assert(underway == 0, "seed " .. seed)
        if random:chance(0.4) then
          scene:edit()
          crowd:remove(random:int(1, count))
          give_order(random:int(1, count))
        end
      end
    end
    assert.is_true(moves > 5000, moves)
  end)

  it("leads a lone unit by a cheapest route, also after an edit", function()
    local arrivals = 0
    for seed = 1, 150 do
      local side = seed % 5 == 0 and 40 or 14
      local scene = new_scene(seed, { least = side - 8, most = side, plain = seed % 10 == 0 })
      if seed % 7 == 0 then -- so that costs outgrow 32 bits
        scene.rules.cost.plain, scene.rules.cost.forest = 300, 700
      end
      scene.rules.footprint = nil
      scene.rules.diagonal = scene.rules.diagonal == "alternating" and 1.5 or scene.rules.diagonal
      local mover = scene.map:mover(scene.rules)
      local crowd, goals = mover:crowd(), scene:some_cells(2)
      crowd:set(1, scene:cell(), goals)
      for _ = 1, 30 do
        local field, from = mover:field(goals), crowd:at(1)
        if not field:next(from) then
          arrivals = arrivals + (field:has(from) and 1 or 0)
          break
        end
        crowd:step()
        local step = mover:explain({ from, crowd:at(1) })[1].cost
        assert.near(field:cost(from), step + field:cost(crowd:at(1)), 1e-6, "seed " .. seed)
        if scene.random:chance(0.3) then
          scene:edit()
        end
      end
    end
    assert.is_true(arrivals > 60, arrivals)
  end)

  for _, case in ipairs(mapf.CASES) do
    local name, count = case[1], case[2]
    it(("brings %d units to their goals on %s"):format(count, name), function()
      local path = check.data("mapf/" .. name .. ".map")
      if not path then
        return pending("the test data is absent")
      end
      local mover, starts, goals = mapf.read(path:match("(.*)/"), name, count)
      local crowd = mapf.crowd(mover, starts, goals)
      for _ = 1, count > 400 and 1000 or 0 do -- too many to check in each tick
        crowd:step()
      end
      finish(crowd, mover.map, 1000)
      assert.same(goals, cells_of(crowd, count))
    end)
  end

  for _, shares in ipairs { true, false } do
    it(
      "gets 25 past 25 through one door, with goals " .. (shares and "shared" or "apart"),
      function()
        for _, rules in ipairs(BOARDS) do
          local rows = {}
          for row = 1, 9 do
            rows[row] = row == 5 and ("."):rep(17) or "........#........"
          end
          local map, crowd = board(rows, rules)
          local camps = { map:rectangle(1, 2, 5, 5), map:rectangle(11, 2, 5, 5) }
          for side, camp in ipairs(camps) do
            for i = 1, 25 do
              local other = camps[3 - side]
              crowd:set(#crowd + 1, camp:at(i), shares and other or other:at(i))
            end
          end
          finish(crowd, map, 400)
          assert.equal(camps[2], map:region(cells_of(crowd, 25)))
        end
      end
    )
  end

  it("backs out of the door of a room that it has filled", function()
    for _, rules in ipairs(BOARDS) do
      for seed = 1, 12 do
        local map, crowd = board({ "aaaa##bbbb", "aaaa..bbbb", "aaaa##bbbb" }, rules)
        local random, rooms = wf.random(seed), { map:find("a"), map:find("b") }
        for side, room in ipairs(rooms) do
          local cells = room:cells()
          random:shuffle(cells)
          for i = 1, 9 do
            crowd:set(#crowd + 1, cells[i], rooms[3 - side])
          end
        end
        finish(crowd, map, 200)
      end
    end
  end)

  it("passes in a corridor that has a side cell, wherever that is", function()
    for side = 1, 7 do
      for from = 0, 7 do
        local map, crowd = board { ".........", ("#"):rep(side) .. "." .. ("#"):rep(8 - side) }
        crowd:set(1, S(from, 0), S(8, 0))
        crowd:set(2, S(from + 1, 0), S(0, 0))
        finish(crowd, map, 30)
      end
    end
  end)

  it("fills goals that lie apart, or along a dead end", function()
    for _, rules in ipairs(BOARDS) do
      local map, crowd = board({ "g....#####", ".....ggggg", "..g..#####", ".........g" }, rules)
      local goals = map:find("g")
      for i = 1, #goals do
        crowd:set(i, map:find("."):at(i), goals)
      end
      finish(crowd, map, 40)
    end
  end)

  it("fills any goals that all of its units share", function()
    for seed = 1, 80 do
      local scene = new_scene(seed, { plain = true, least = 6, most = 10 })
      local mover = scene.map:mover(scene.rules)
      local cells, random = mover:field(scene:cell()):cells(), wf.random(seed)
      local crowd, goals = mover:crowd(), {}
      for i = 1, math.floor(#cells * random:float()) do
        goals[i] = cells[i]
      end
      random:shuffle(cells)
      for i = 1, #goals do
        goals[i] = seed % 2 == 0 and cells[#cells + 1 - i] or goals[i]
      end
      for i = 1, #goals do
        crowd:set(i, cells[i], goals)
      end
      finish(crowd, scene.map, 100)
    end
  end)

  it("does not go round in circles when it must reorder itself in a maze", function()
    local rows = { ".#.....", ".#.###.", "...#...", "##.#.##", "...#..." }
    for seed = 1, 20 do
      local map, crowd = board(rows)
      local random, starts, goals = wf.random(seed), map:find("."):cells(), map:find("."):cells()
      random:shuffle(starts)
      random:shuffle(goals)
      for i = 1, 4 do
        crowd:set(i, starts[i], goals[i])
      end
      finish(crowd, map, 1000)
    end
  end)

  it("comes to rest round goals that are too few", function()
    for _, rules in ipairs(BOARDS) do
      local map, crowd = board({ ".......", ".......", ".......", "......." }, rules)
      for i = 1, 8 do
        crowd:set(i, map:find("."):at(i), map:rectangle(5, 3, 2, 1))
      end
      for _ = 1, 30 do
        crowd:step()
      end
      local underway, before, after = checked_step(crowd, map, 8)
      assert.same({ 6, before }, { underway, after })
    end
  end)

  it("has a unit without goals step aside, and come back unless its place is taken", function()
    local map, crowd = board { ".....", "##.##" }
    crowd:set(1, S(0, 0), S(4, 0))
    crowd:set(2, S(2, 0))
    assert.equal(4, finish(crowd, map, 9))
    assert.same({ 0, S(2, 0) }, { crowd:step(), crowd:at(2) })
    crowd:set(1, S(4, 0), S(2, 0))
    finish(crowd, map, 9)
    for _ = 1, 5 do
      assert.same({ 0, S(2, 0) }, { crowd:step(), crowd:at(1) })
    end
  end)

  it("waits for a moment rather than take a much dearer way", function()
    local _, crowd = board { "#.#", "...", "~.~", "~~~" }
    crowd:set("down", S(1, 0), S(1, 2))
    crowd:set("across", S(0, 1), S(2, 1))
    while crowd:step() > 0 do
      assert.equal(1, crowd:at("across").y)
    end
  end)

  it("pushes no unit where it could never reach its goal", function()
    local map = wf.map { grid = "square", rows = { "...", "#p#" } }
    local rules = { cost = COST, default = 1, steps = { { from = "p", forbid = true } } }
    local crowd = map:mover(rules):crowd()
    crowd:set(1, S(0, 0), S(2, 0))
    crowd:set(2, S(1, 0), S(1, 0))
    for _ = 1, 20 do
      crowd:step()
      assert.same({ 0, 0 }, { crowd:at(1).y, crowd:at(2).y })
    end
  end)

  it("waits while there is no way, and steps out of a wall that is built on it", function()
    local map, crowd = board { "..#." }
    crowd:set(1, S(0, 0), S(3, 0))
    assert.same({ 1, S(0, 0) }, { crowd:step(), crowd:at(1) })
    map:set_terrain(S(2, 0), ".")
    map:set_terrain(S(0, 0), "#")
    assert.equal(3, finish(crowd, map, 9))
  end)

  it("pushes a file of 50,000 in one tick", function()
    local map = wf.map { grid = "square", width = 50001, height = 1, fill = "." }
    local crowd = map:mover({ default = 1 }):crowd()
    for x = 0, 49999 do
      crowd:set(x, S(x, 0), S(50000, 0))
    end
    assert.same({ 49999, S(1, 0) }, { crowd:step(), crowd:at(0) })
  end)

  it("notices a shortcut far from its way", function()
    for _, by_link in ipairs { true, false } do
      local map = wf.map { grid = "square", width = 60, height = 30, fill = "~" }
      local mover = map:mover { cost = { ["~"] = 9, road = 0.1 }, links = { "tunnel" } }
      local crowd = mover:crowd()
      crowd:set(1, S(0, 15), S(59, 15))
      crowd:step()
      if by_link then
        map:link("tunnel", S(1, 5), S(59, 5), 1)
      else
        map:fill(map:rectangle(0, 5, 60, 1), "road")
      end
      crowd:step()
      assert.equal(S(1, 14), crowd:at(1))
    end
  end)

  it("looks no farther than a short trip needs, on a huge map", function()
    local map = wf.map { grid = "hex", width = 2048, height = 2048, fill = "." }
    local mover = map:mover { default = 1 }
    local crowd = mover:crowd()
    crowd:set(1, map:cell(1000, 1000), map:cell(1006, 1000))
    assert.equal(6, finish(crowd, map, 9))
    assert.is_true(internal.counters(mover).judged < 2000)
  end)

  it("refuses too many long trips before it searches, and goes on without them", function()
    for _, grid in ipairs { "square", "hex" } do
      local map = wf.map { grid = grid, width = 1024, height = 1024, fill = "." }
      local mover = map:mover { default = 1 }
      local crowd = mover:crowd()
      for i = 1, 400 do
        crowd:set(i, map:cell(i, 0), map:cell(1023 - i, 1023))
      end
      check.fails("too many cells (the limit is 67108864)", crowd.step, crowd)
      assert.same({ 0, map:cell(1, 0) }, { internal.counters(mover).judged, crowd:at(1) })
      for i = 1, 400 do
        crowd:set(i, map:cell(i, 0), map:cell(i, 1))
      end
      assert.equal(1, finish(crowd, map, 1))
    end
  end)

  it("counts whole pages toward its limit, for ways that are one cell wide", function()
    local map = wf.map { grid = "square", width = 64, height = 16384, fill = "#" }
    map:fill(map:rectangle(0, 0, 1, 16384), ".")
    local crowd = map:mover({ cost = COST, default = 1 }):crowd()
    for i = 1, 70 do
      crowd:set(i, S(0, i), S(0, 16000 + i))
    end
    check.fails("too many cells", crowd.step, crowd)
    for i = 2, 70 do
      crowd:remove(i)
    end
    assert.same({ 1, S(0, 2) }, { crowd:step(), crowd:at(1) })
  end)

  it("pushes aside units that have no way to their goals", function()
    local map, crowd = board { "...#.", "#.###" }
    crowd:set(1, S(1, 0), S(4, 0))
    crowd:step()
    crowd:set(2, S(0, 0), S(2, 0))
    for _ = 1, 12 do
      checked_step(crowd, map, 2)
    end
    assert.equal(S(2, 0), crowd:at(2))
  end)

  it("keeps its units by any id, and refuses what it cannot place", function()
    local map, crowd = board { "..." }
    local scout = {}
    assert.is_true(crowd:set(scout, S(0, 0), S(2, 0)))
    assert.same({ nil, "occupied" }, { crowd:set("guard", S(0, 0)) })
    assert.same({ nil, "off map" }, { crowd:set(scout, S(3, 0)) })
    check.fails("goals[1]: expected", crowd.set, crowd, scout, S(1, 0), { 3 })
    check.fails("id: expected any value but nil and NaN", crowd.set, crowd, 0 / 0, S(1, 0))
    assert.same(
      { S(0, 0), nil, "Crowd(1 units)" },
      { crowd:at(scout), crowd:at("guard"), tostring(crowd) }
    )
    assert.is_true(crowd:set(scout, S(1, 0)))
    assert.is_true(crowd:set("guard", S(0, 0)))
    crowd:remove(scout)
    crowd:remove(scout)
    assert.same({ 1, 0, nil }, { #crowd, crowd:step(), crowd:at(scout) })
    local large = map:mover { default = 1, footprint = { S(0, 0), S(1, 0) } }
    check.fails("footprint: the units of a crowd cover one cell each", large.crowd, large)
  end)

  it("moves nobody in a tick that fails", function()
    local map, crowd, meddles = wf.map { grid = "square", rows = { "....", "...." } }, nil, false
    local function step(from)
      return meddles and from == S(1, 1) and crowd:remove(1) or 1
    end
    crowd = map:mover({ default = 1, step = step }):crowd()
    crowd:set(1, S(0, 0), S(3, 0))
    crowd:set(2, S(0, 1), S(3, 1))
    crowd:step()
    meddles = true
    check.fails("a crowd cannot be changed from inside its own step function", crowd.step, crowd)
    meddles = false
    assert.same({ S(1, 0), S(1, 1) }, cells_of(crowd, 2))
    assert.equal(2, finish(crowd, map, 9))
  end)

  it("works in a script, which pays for its ticks", function()
    local body = [[
      local map, count = ...
      local crowd, ticks = map:mover({ default = 1 }):crowd(), 1
      for i = 1, count do
        crowd:set(i, map:find("."):at(i), map:cell(map.width - 1, map.height - 1))
      end
      while crowd:step() > 0 do ticks = ticks + 1 end
      return ticks]]
    local run = scripts.func(body, { instructions = 500000 })
    local map = wf.map { grid = "square", width = 40, height = 40, fill = "." }
    assert.equal(78, run(map, 1))
    check.fails("too many instructions", run, map, 1000)
  end)

  it("charges a script for ticks that end in an error", function()
    local body = [[
      local map, times = ...
      map = map:copy()
      map:layer("height"):set(wf.square(99, 98), 1e6)
      local crowd = map:mover({ default = 1, climb = { layer = "height", cost = 1 } }):crowd()
      crowd:set(1, wf.square(99, 99), wf.square(0, 0))
      for _ = 1, times do assert(not pcall(crowd.step, crowd)) end]]
    local run = scripts.func(body, { instructions = 500000 })
    local map = wf.map { grid = "square", width = 100, height = 100, fill = "." }
    run(map, 1)
    check.fails("too many instructions", run, map, 200)
  end)
end)
