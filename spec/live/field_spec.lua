-- A live field against a new one, after edits of every kind.
local check = require("spec.support.check")
local collector = require("spec.support.collector")
local new_scene = require("spec.support.scenes")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local internal = require("wayfare.core").internal
local S = wf.square

-- luassert is too slow for so many comparisons.
local function expect(wanted, got, what, cell)
  if wanted ~= got then
    error(
      ("%s of %s: expected %s, got %s"):format(
        what,
        tostring(cell),
        tostring(wanted),
        tostring(got)
      )
    )
  end
end

local function text_of(path)
  local parts = { path and path.cost }
  for i = 1, path and #path or 0 do
    parts[i + 1] = tostring(path[i])
  end
  return table.concat(parts, " ")
end

local function compare(scene, new, live)
  for _, cell in ipairs(scene.cells) do
    local best = new:next(cell)
    expect(new:cost(cell), live:cost(cell), "cost", cell)
    expect(best, live:next(cell), "next", cell)
    if best and scene.random:chance(0.2) then
      expect(new:next(cell, best), live:next(cell, best), "second best", cell)
    end
  end
  local cell = scene:cell()
  expect(#new, #live, "count")
  expect(new:has(cell), live:has(cell), "has", cell)
  expect(text_of(new:path(cell)), text_of(live:path(cell)), "path", cell)
end

local function options_for(scene, goals)
  local random, map = scene.random, scene.map
  local options = scene:maybe(0.5, scene:around()) or {}
  options.limit = scene:maybe(0.4, random:pick { 1, 3, 6.5, 12 })
  options.extra_cost = scene:maybe(0.3, map:layer("threat")) or options.extra_cost
  options.near = scene:maybe(0.2, random:int(0, 2))
  options.vision = options.near and scene:maybe(0.5, map:vision { opaque = "wall" })
  options.start_cost = scene:maybe(0.3, { [goals[1]] = random:pick { -4, 0.5, 3 } })
  return options
end

local EDITS = {
  function(scene)
    scene:edit()
  end,
  function(scene)
    scene.map:set_terrain(scene:cell(), scene.random:pick { "wall", "plain", "road", false })
  end,
  function(scene)
    scene:add_overlays(1)
  end,
  function(scene)
    scene.map:layer("threat"):set(scene:cell(), scene.random:int(0, 3))
  end,
  function(scene, goals)
    scene.map:set_terrain(
      goals[1],
      scene.random:pick { "wall", "plain", "new " .. scene.random:int(1, 3) }
    )
  end,
  function(scene)
    local link = table.remove(scene.links)
    if link then
      scene.map:link(link.name, link.from, link.to, false)
    end
  end,
  function(scene)
    if scene.random:chance(0.3) then
      scene.map:fill(scene:cell():range(2), scene.random:pick { "wall", "plain", "plain" })
      scene.map:layer(scene.random:pick { "threat", "height", "rail" }):fill(scene.random:int(0, 1))
    end
  end,
}

local function follow_edits(first, last, sizes)
  for seed = first, last do
    local scene = new_scene(seed, sizes)
    local goals = scene:some_cells(3)
    local options = options_for(scene, goals)
    options.live = true
    local live = scene.mover:field(goals, options)
    options.live = false
    for round = 1, 10 do
      for _ = 1, scene:maybe(0.2, 3) or 1 do
        scene.random:pick(EDITS)(scene, goals)
      end
      -- On a copy, so that the new field judges no node for the live one.
      local copy = scene.map:copy()
      local same = {}
      for key, value in pairs(options) do
        same[key] = value
      end
      same.vision = options.vision and copy:vision { opaque = "wall" }
      same.extra_cost = type(same.extra_cost) == "userdata" and copy:layer("threat")
        or same.extra_cost
      local ok, problem = pcall(compare, scene, copy:mover(scene.rules):field(goals, same), live)
      assert(ok, ("seed %d, round %d: %s"):format(seed, round, tostring(problem)))
    end
  end
end

local function open(width, height)
  local map = wf.map { grid = "square", width = width, height = height, fill = "plain" }
  return map, map:mover { cost = { plain = 1, wall = false }, diagonal = "octile" }
end

describe("a live field", function()
  it("equals a new one after every kind of edit, on small maps", function()
    follow_edits(1, 250)
  end)

  it("does so on larger maps", function()
    follow_edits(1001, 1020, { least = 12, most = 20 })
  end)

  it("does so for movers that know only terrain", function()
    follow_edits(2001, 2025, { least = 8, most = 16, plain = true })
  end)

  it("does so with leaps", function()
    follow_edits(3001, 3060, { leaps = 1, most = 9 })
  end)

  it("does so with free steps", function()
    follow_edits(4001, 4060, { free = 1, leaps = 0.2, most = 9 })
  end)

  it("notices a cheaper step from a cell beyond its limit", function()
    local map = wf.map { grid = "hex", width = 40, height = 40, fill = "hill" }
    local goal = map:cell(20, 20)
    local flow =
      map:mover({ cost = { hill = 5, road = 1 } }):field(goal, { live = true, limit = 2 })
    assert.equal(1, #flow)
    map:set_terrain(goal, "road")
    assert.equal(7, #flow)
  end)

  it("expands few nodes for a wall, and for taking it away", function()
    local map, mover = open(128, 128)
    local flow = mover:field(S(64, 64), { live = true })
    map:set_terrain(S(0, 0), "wall")
    assert.equal(128 * 128 - 1, #flow)
    local before = internal.counters(mover).expanded
    map:set_terrain(S(80, 64), "wall")
    assert.near(40 + 2 * math.sqrt(2) - 2, flow:cost(S(104, 64)), 1e-6)
    map:set_terrain(S(80, 64), "plain")
    assert.equal(40, flow:cost(S(104, 64)))
    assert.is_true(internal.counters(mover).expanded - before < 400)
  end)

  it("copies its goals and options", function()
    local map, mover = open(5, 1)
    local goals, blocked, tolls = { S(0, 0) }, {}, map:scratch_layer()
    local flow = mover:field(goals, { live = true, blocked = blocked, extra_cost = tolls })
    goals[1], blocked[1] = S(1, 0), S(1, 0)
    tolls:fill(5)
    map:set_terrain(S(4, 0), "wall")
    assert.equal(3, flow:cost(S(3, 0)))
  end)

  it("gives its present cells to loops, regions, layers and scripts", function()
    local map, mover = open(4, 1)
    local flow, layer = mover:field(S(0, 0), { live = true }), map:scratch_layer()
    assert.equal(4, #flow:cells())
    map:set_terrain(S(3, 0), "wall")
    layer:add(flow)
    assert.same({ 0, 1, 2, 0 }, layer:values())
    assert.equal(3, #map:region(flow))
    assert.equal(3, scripts.func("return #...")(flow))
    local total = 0
    for _, cost in flow:each() do
      total = total + cost
      map:set_terrain(S(1, 0), "wall")
    end
    assert.same({ 3, { S(0, 0) }, "Field(live)" }, { total, flow:cells(), tostring(flow) })
  end)

  it("raises what a new field would, until the map is mended", function()
    local map, mover = open(4, 1)
    local flow = mover:field(S(0, 0), { live = true, extra_cost = map:layer("toll") })
    map:set_terrain(S(1, 0), "lava")
    check.fails([[no cost for the map's terrain "lava"]], flow.cost, flow, S(3, 0))
    map:set_terrain(S(1, 0), "plain")
    map:layer("toll"):set(S(1, 0), -1)
    check.fails("extra_cost: expected 0 or more on square(1, 0)", flow.next, flow, S(3, 0))
    map:layer("toll"):set(S(1, 0), 1)
    assert.equal(4, flow:cost(S(3, 0)))
    check.fails("live: expected true or false", mover.field, mover, S(0, 0), { live = 1 })
    check.fails("live: unknown", mover.flee, mover, S(0, 0), { live = true })
  end)

  it("asks a step function only after edits, and cannot be read by it", function()
    local map, calls, flow, nosy = open(3, 1), 0, nil, false
    local function step(_, to)
      calls = calls + (nosy and #flow or 1)
      return 1 + map:layer("mud"):get(to)
    end
    flow = map:mover({ default = 1, step = step }):field(S(0, 0), { live = true })
    map:layer("mud"):set(S(1, 0), 2)
    assert.equal(4, flow:cost(S(2, 0)))
    calls = 0
    assert.same({ S(1, 0), 3, 0 }, { flow:next(S(2, 0)), #flow:path(S(2, 0)), calls })
    nosy = true
    map:layer("mud"):set(S(1, 0), 3)
    check.fails("cannot be read from inside its own step function", flow.cost, flow, S(2, 0))
    nosy = false
    assert.equal(5, flow:cost(S(2, 0)))
  end)

  it("keeps its mover, vision and layer alive", function()
    local map = open(6, 1)
    local flow = map:mover({ default = 1 }):field(S(0, 0), {
      live = true,
      near = 2,
      vision = map:vision { opaque = "smoke" },
      extra_cost = map:layer("toll"),
    })
    collector.collect()
    map:set_terrain(S(1, 0), "smoke")
    map:layer("toll"):set(S(3, 0), 10)
    assert.equal(14, flow:cost(S(5, 0)))
  end)

  it("follows the game's map from inside a script, which pays for the repairs", function()
    local text = [[
      local flow
      return {
        start = function(map)
          local mover = map:mover({ cost = { plain = 1, wall = false } })
          flow = mover:field(wf.square(0, 0), { live = true })
        end,
        cost = function(cell) return flow:cost(cell) end,
        toggle = function(map, times)
          for i = 1, times do
            map:set_terrain(wf.square(0, 0), i % 2 == 0 and "plain" or "wall")
            flow:cost(wf.square(1, 0))
          end
        end,
      }]]
    local rules = scripts.load(text, { instructions = 500000 })
    local map = open(100, 100)
    rules.start(map)
    map:set_terrain(S(1, 0), "wall")
    assert.equal(4, rules.cost(S(2, 0)))
    check.fails("too many instructions", rules.toggle, wf.writable(map), 201)
  end)

  it("charges a script for repairs that end in an error", function()
    local body = [[
      local map, times = ...
      map = map:copy()
      local toll, start = map:layer("toll"), wf.square(0, 0)
      local flow = map:mover({ default = 1 }):field(start, { live = true, extra_cost = toll })
      toll:set(wf.square(99, 98), -1)
      for _ = 1, times do assert(not pcall(flow.cost, flow, start)) end]]
    local run, map = scripts.func(body, { instructions = 500000 }), open(100, 100)
    run(map, 1)
    check.fails("too many instructions", run, map, 200)
  end)
end)
