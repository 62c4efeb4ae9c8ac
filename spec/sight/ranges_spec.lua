local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local seeded = require("spec.support.random")
local sight = require("spec.support.sight")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local S = wf.square
local METRICS = {
  square = { "euclidean", "manhattan", "chebyshev", "octile" },
  hex = { "steps", "euclidean" },
}

-- A seeded map with a unit, its rules of movement and sight, and other units.
local function new_scene(seed, most)
  local random = seeded(seed)
  local terrains = { ".", ".", ".", ".", ".", ".", "f", "f", "#", "#", "#", false }
  local map = worlds.map(random, { least = 4, most = most or 10, terrains = terrains })
  local cells, origin = worlds.cells(map), wf[map.grid](0, 0)
  local scene = { random = random, map = map, cells = cells, from = random:pick(cells) }
  scene.footprint = { origin, random:chance(0.25) and origin:neighbor(1) or nil }
  scene.diagonal = map.grid == "square" and random:chance(0.5) and 1.5 or nil
  scene.steps = map.grid == "hex" and "steps" or scene.diagonal and "chebyshev" or "manhattan"
  scene.mover = map:mover {
    cost = { ["."] = 1, f = 2, ["#"] = false },
    diagonal = scene.diagonal,
    footprint = scene.footprint,
  }
  scene.eye = map:vision {
    opaque = "#",
    metric = random:pick(METRICS[map.grid]),
    corners = random:pick({ "always", "never" }),
    cover = random:chance(0.3) and { f = 2 } or nil,
    hinder = random:chance(0.3) and { f = 1 } or nil,
    hinder_limit = 0,
  }
  scene.units = map:region({ random:pick(cells), random:pick(cells) }) - scene.from
  return scene
end

-- Whether `test` holds for any cell that the unit covers when it stands on a cell.
local function any_covered(scene, stand, test)
  for _, offset in ipairs(scene.footprint) do
    local cell = scene.map:wrap(stand + offset)
    if cell and test(cell) then
      return true
    end
  end
  return false
end

-- The cells within `near` of a goal, from which it is seen if there is an eye.
local function posts(scene, goals, near, eye)
  local found = {}
  for _, goal in ipairs(goals) do
    for _, cell in ipairs(scene.cells) do
      local function sees(covered)
        return not eye or eye:sees(covered, goal)
      end
      if scene.map:distance(cell, goal, scene.steps) <= near and any_covered(scene, cell, sees) then
        found[#found + 1] = cell
      end
    end
  end
  return found
end

describe("an attack that needs sight", function()
  it("hits what a covered cell of some stop sees in range", function()
    local hits = 0
    for seed = 1, 150 do
      local scene = new_scene(seed)
      local map, random, around = scene.map, scene.random, { allies = scene.units }
      local reach, least = scene.mover:reach(scene.from, 3, around), random:int(0, 4) / 2
      local most, metric = least + random:int(0, 8) / 2, random:pick(METRICS[map.grid])
      local eye = seed % 5 > 0 and scene.eye or nil
      local options, all = { vision = eye, metric = metric }, {}
      for _, target in ipairs(scene.cells) do
        local function hits_target(cell)
          local distance = map:distance(cell, target, metric)
          return distance >= least and distance <= most and (not eye or eye:sees(cell, target))
        end
        local stops = {}
        for stop in reach:stops():each() do
          stops[stop] = map:terrain(target) and any_covered(scene, stop, hits_target) or nil
        end
        all[target] = next(stops) ~= nil
        local found = reach:attack_from(target, least, most, options):cells()
        for _, stop in ipairs(found) do
          assert(stops[stop], seed)
          stops[stop], hits = nil, hits + 1
        end
        assert(not next(stops), seed)
      end
      assert.equal(map:region(all), reach:attack(least, most, options), seed)
      options.mover, options.from, options.budget = scene.mover, scene.from, 3
      options.range = { least, most }
      assert.equal(map:region(all), map:danger({ options }, around):region(), seed)
    end
    assert.is_true(hits > 3000)
  end)

  it("takes a lone range, a lone metric and several targets", function()
    local map = sight.map("square", "..#..")
    local reach = map:mover { default = 1 }:reach(S(0, 0), 4)
    local options = { vision = map:vision { opaque = "#" } }
    assert.same({ S(2, 0), S(3, 0) }, reach:attack_from(S(4, 0), 3, nil, options):cells())
    assert.same({ S(0, 0), S(4, 0) }, reach:attack_from(S(2, 0), 2, 2, "euclidean"):cells())
    assert.same({ S(1, 0), S(3, 0) }, reach:attack_from({ S(0, 0), S(4, 0) }, 1):cells())
    assert.equal(0, #reach:attack_from(S(5, 0), 9))
  end)
end)

describe("`near` with sight", function()
  it("does not end beside a sealed cell", function()
    local map = sight.map("square", "..#/..#/##T")
    local mover = map:mover { cost = { ["#"] = false }, default = 1, diagonal = 1 }
    local options = { near = 1 }
    assert.equal(1, mover:path(S(0, 0), S(2, 2), options).cost)
    options.vision = map:vision { opaque = "#", corners = "never" }
    assert.same({ nil, "unreachable" }, { mover:path(S(0, 0), S(2, 2), options) })
    assert.is_nil(mover:field(S(2, 2), options):cost(S(0, 0)))
  end)

  it("gives the path to the nearest cell that sees a goal", function()
    local found, partial = 0, 0
    for seed = 1, 250 do
      local scene = new_scene(seed, seed % 25 == 0 and 40 or 12)
      local random, mover, from = scene.random, scene.mover, scene.from
      local goals = { random:pick(scene.cells), seed % 2 == 0 and random:pick(scene.cells) or nil }
      local near = seed % 25 == 0 and 14 or random:int(0, 5)
      local options = { enemies = scene.units, per_turn = seed % 3 == 0 and 3 or nil }
      local expected = mover:path(from, posts(scene, goals, near, scene.eye), options)
      local beside = mover:path(from, posts(scene, goals, near + 1), options)
      options.near, options.vision = near, scene.eye
      local path = mover:path(from, goals, options)
      assert.same(expected and expected:cells(), path and path:cells(), seed)
      assert.equal(path and path.cost, (mover:search(from, goals, options):advance(1e9) or {}).cost)
      options.partial = true
      path = mover:path(from, goals, options)
      assert.equal(expected ~= nil, path.complete, seed)
      if expected or beside then
        assert.same((expected or beside):cells(), path:cells(), seed)
        found, partial = found + 1, partial + (expected and 0 or 1)
      end
    end
    assert.is_true(found > 100 and partial > 10)
  end)

  it("follows edits, and keeps its vision, while a search waits", function()
    local map = sight.map("square", "......")
    local mover = map:mover { default = 1 }
    local search =
      mover:search(S(0, 0), S(5, 0), { near = 4, vision = map:vision { opaque = "s" } })
    collectgarbage()
    assert.equal(1, search:advance(99).cost)
    map:set_terrain(S(3, 0), "s")
    assert.equal(3, search:advance(99).cost)
  end)

  it("starts a field on every free cell near a goal, at the least start cost", function()
    local cells = 0
    for seed = 1, 150 do
      local scene = new_scene(seed)
      local random, near, eye = scene.random, seed % 4, seed % 3 > 0 and scene.eye or nil
      local goals, costs, starts = {}, {}, {}
      for i = 1, 3 do
        goals[i] = random:pick(scene.cells)
        costs[goals[i]] = seed % 5 < 2 and random:int(-1, 1) or 0
      end
      for _, goal in ipairs(goals) do
        for _, cell in ipairs(posts(scene, { goal }, near, eye)) do
          local taken = any_covered(scene, cell, function(covered)
            return scene.units:has(covered)
          end)
          starts[cell] = not taken and math.min(costs[goal], starts[cell] or 9) or nil
        end
      end
      local options = { [seed % 2 == 0 and "allies" or "enemies"] = scene.units }
      options.start_cost = starts
      local expected = scene.mover:field(starts, options)
      options.start_cost, options.near, options.vision = seed % 5 < 2 and costs or nil, near, eye
      local field = scene.mover:field(goals, options)
      for _, cell in ipairs(scene.cells) do
        assert(expected:cost(cell) == field:cost(cell), seed)
      end
      cells = cells + #field
    end
    assert.is_true(cells > 1500)
  end)
end)

describe("a range with sight", function()
  it("names what is misused", function()
    local map, from = sight.map("square", "..."), S(0, 0)
    local mover = map:mover { default = 1 }
    local reach = mover:reach(from, 1)
    for message, vision in pairs({
      ["vision: expected a Vision"] = {},
      ["vision: this Vision belongs to another map"] = sight.map("square", "..."):vision(),
      ['vision: a range needs a Vision with model = "line"'] = map:vision {
        model = "flood",
        default = 1,
      },
    }) do
      check.fails(message, reach.attack, reach, 1, 2, { vision = vision })
      check.fails(message, reach.attack_from, reach, from, 1, 2, { vision = vision })
      check.fails(message, mover.path, mover, from, from, { near = 1, vision = vision })
      check.fails(message, mover.field, mover, from, { near = 1, vision = vision })
      local unit = { mover = mover, from = from, budget = 1, vision = vision }
      check.fails("units[1]." .. message, map.danger, map, { unit })
    end
    check.fails("vision: it needs `near`", mover.path, mover, from, from, { vision = map:vision() })
    check.fails("visoin: unknown key", reach.attack, reach, 1, 2, { visoin = 1 })
    check.fails("max: expected at least min", reach.attack_from, reach, from, 2, 1)
    check.fails("target: expected", reach.attack_from, reach, nil, 1)
  end)

  it("is refused at once if it could take too long", function()
    local map = wf.map { grid = "square", width = 1100, height = 1100, fill = "." }
    local mover, from, options = map:mover { default = 1 }, S(500, 500), { vision = map:vision() }
    local reach, message = mover:reach(from, 30), "looks at cells (the limit is 1073741824)"
    check.fails(message, reach.attack, reach, 1, math.huge, options)
    check.fails(message, reach.attack_from, reach, map:find(), 1, 2)
    options.near = 2000
    check.fails(message, mover.path, mover, from, from, options)
    options.near = 90
    check.fails(message, mover.field, mover, reach, options)
  end)

  it("is charged to a script as it goes", function()
    local map = wf.map { grid = "square", width = 200, height = 200, fill = "." }
    for _, call in ipairs({
      "mover:reach(from, n):attack(1, n, { vision = eye })",
      "mover:reach(from, n):attack_from(from:range(n), 999, 999, { vision = eye })",
      "mover:field(from:range(n), { near = n, vision = eye })",
    }) do
      local run = scripts.func(
        ([[local map, n = ...
        local mover, eye, from = map:mover { default = 1 }, map:vision(), map:cell(99, 99)
        return #%s]]):format(call),
        { instructions = 1e6 }
      )
      assert.is_number(run(map, 3))
      check.fails("instructions", run, map, 25)
    end
  end)
end)
