-- A*, jump points and landmarks must all give the route that the map defines, cell for cell.
local cheapest = require("spec.support.cheapest")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local SEEDS = tonumber(os.getenv("WAYFARE_SEEDS") or 1)

local function text(cells)
  local words = {}
  for i, cell in ipairs(cells or {}) do
    words[i] = tostring(cell)
  end
  return table.concat(words, " ")
end

local function draw_rules(random, map, even)
  local costs = { 1, 2, 3, 1 / 3, 1.5, 1.001, 0.01, 100 }
  local rules = { cost = { wall = false, a = even and 1 or random:pick(costs) } }
  rules.cost.b = even and 1 or random:pick(costs)
  if map.grid == "square" then
    local factors = even and { "octile", 1.5, 1.1, 1.9 } or { false, "octile", 1, 1.5, 2, 3, 0.5 }
    rules.diagonal = random:pick(factors)
    rules.corners = rules.diagonal and random:pick({ "never", "one", "always" }) or nil
  end
  return rules
end

local function draw_terrains(random, weighted)
  local terrains = { "wall", "wall", false }
  for _ = 1, random:pick({ 5, 8, 20, 100 }) do
    terrains[#terrains + 1] = weighted and random:chance(0.3) and "b" or "a"
  end
  return terrains
end

local function draw_units(random, cells)
  local units = {}
  for _ = 1, random:pick({ 0, 0, 3, 20 }) do
    units[random:pick(cells)] = true
  end
  return units
end

-- Edits the map and compares a long-lived mover with `reference`, again and again.
local function play(random, map, rules, terrains, rounds, reference)
  local mover, cells = map:mover(rules), worlds.cells(map)
  local found = 0
  for round = 1, rounds do
    if random:chance(round == 1 and 0.6 or 0.01) then
      mover:prepare()
    end
    for _ = 1, random:pick({ 0, 1, 1, 5 }) do
      map:set_terrain(random:pick(cells), random:pick({ "wall", "a", random:pick(terrains) }))
    end
    local from, to, units = random:pick(cells), random:pick(cells), draw_units(random, cells)
    local path = mover:path(from, to, { enemies = units })
    if map:terrain(from) and map:terrain(to) then
      local route, cost = reference(from, to, units)
      assert.equal(text(route), text(path and path:cells()))
      assert.equal(cost, path and path.cost)
      found = found + (path and 1 or 0)
    end
  end
  return found
end

local function suite(name, count, options, rounds, make_reference)
  it(name, function()
    local found = 0
    for seed = 1, count * SEEDS do
      local random = new_random(seed)
      local world = { least = options.least, most = options.most }
      if options.even then
        world.grid, world.offset, world.wrap = "square", false, false
      end
      world.terrains = draw_terrains(random, seed % 3 > 0)
      local map = worlds.map(random, world)
      local rules = draw_rules(random, map, options.even)
      found = found + play(random, map, rules, world.terrains, rounds, make_reference(map, rules))
    end
    assert.is_true(found > count * rounds / 4)
  end)
end

local function naive(map, rules)
  return function(from, to, units)
    return cheapest(map, rules, from, to, units)
  end
end

-- A reach uses no estimate, landmarks or jumps, and is checked against a naive one elsewhere. It is
-- quick enough for maps on which landmarks grow over many queries.
local function flooded(map, rules)
  local mover = map:mover(rules)
  return function(from, to, units)
    local path = mover:reach(from, math.huge, { enemies = units }):path(to)
    return path and path:cells(), path and path.cost
  end
end

describe("the route of a plain mover, under edits and among units,", function()
  suite("is the naive one on tiny maps", 150, { least = 1, most = 6 }, 6, naive)
  suite("is the naive one on any map", 16, { least = 18, most = 26 }, 6, naive)
  suite("is the naive one by jump points", 10, { least = 20, most = 28, even = true }, 6, naive)
  suite("is a reach's on any map", 40, { least = 30, most = 70 }, 120, flooded)
  suite("is a reach's by jump points", 30, { least = 20, most = 90, even = true }, 150, flooded)
end)

describe("a plain field", function()
  local function draw_options(random, cells, goals)
    local options = { enemies = draw_units(random, cells) }
    options.limit = random:pick({ 15, math.huge, math.huge })
    if random:chance(0.25) then
      return "flee", options
    end
    options.start_cost = random:chance(0.3) and { [goals[1]] = random:pick({ -3, 7.5, 1e9 }) }
      or nil
    return "field", options
  end

  it("is that of a mover which asks for each step, between paths and edits", function()
    local members = 0
    for seed = 1, 40 * SEEDS do
      local random, even = new_random(seed), seed % 2 == 0
      local terrains = draw_terrains(random, true)
      local world = { least = 8, most = 30, terrains = terrains, grid = even and "square" or nil }
      local map = worlds.map(random, world)
      local cells, rules = worlds.cells(map), draw_rules(random, map, even)
      local fast = map:mover(rules)
      function rules.step(_, _, cost) -- keeps a mover off every fast path
        return cost
      end
      local slow = map:mover(rules)
      for _ = 1, 4 do
        local goals = { random:pick(cells), random:chance(0.5) and random:pick(cells) or nil }
        local query, options = draw_options(random, cells, goals)
        local ours, theirs = fast[query](fast, goals, options), slow[query](slow, goals, options)
        local same = #ours == #theirs
        for cell, cost in theirs:each() do
          same = same and ours:cost(cell) == cost and ours:next(cell) == theirs:next(cell)
        end
        assert.is_true(same, "seed " .. seed)
        members = members + #ours
        map:set_terrain(random:pick(cells), random:pick({ "wall", "a" }))
        local from, to = random:pick(cells), random:pick(cells)
        local path, expected = fast:path(from, to), slow:path(from, to)
        assert.equal(text(expected and expected:cells()), text(path and path:cells()))
      end
    end
    assert.is_true(members > 10000)
  end)
end)

describe("a prepared mover", function()
  local function prepared()
    local map = wf.map { grid = "square", width = 60, height = 60, fill = "plain" }
    local mover = map:mover { cost = { plain = 1, wall = false }, diagonal = "octile" }
    mover:prepare()
    return map, mover
  end
  local from, to = wf.square(0, 0), wf.square(59, 0)

  it("notices an island that forms, and a bridge to it", function()
    local map, mover = prepared()
    for y = 0, 59 do
      map:set_terrain(wf.square(30, y), "wall")
    end
    assert.same({ nil, "unreachable" }, { mover:path(from, to) })
    mover:prepare()
    assert.same({ nil, "unreachable" }, { mover:path(from, to) })
    map:set_terrain(wf.square(30, 0), "plain")
    assert.equal(59, mover:path(from, to).cost)
  end)

  it("notices more edits than the map remembers", function()
    local map, mover = prepared()
    map:set_terrain(wf.square(30, 0), "wall")
    for i = 1, 2000 do
      map:set_terrain(wf.square(5, 50), i % 2 == 0 and "plain" or "wall")
    end
    assert.near(57 + 2 * math.sqrt(2), mover:path(from, to).cost, 1e-6)
  end)
end)
