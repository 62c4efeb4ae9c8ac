local check = require("spec.support.check")
local wf = require("wayfare")

local S = wf.square

local function new_map()
  return wf.map {
    grid = "square",
    rows = { "..f", "..." },
    legend = { ["."] = "plain", f = "forest" },
  }
end

local function starts_with(place, action, ...)
  local ok, message = pcall(action, ...)
  assert.is_false(ok, place)
  assert.equal(place .. ": ", message:sub(1, #place + 2), message)
end

local function repeated(value, count)
  local list = {}
  for i = 1, count do
    list[i] = value or S(i - 1, 0)
  end
  return list
end

describe("a malformed rule", function()
  it("names its place", function()
    local map = new_map()
    for _, case in ipairs {
      { "cots", { cots = {} } },
      { "cost", { cost = 3 } },
      { "cost", { cost = { 1, 2 } } },
      { "cost.plain", { cost = { plain = 0.0009 } } },
      { "cost.plain", { cost = { plain = "1" } } },
      { "cost.plain", { cost = { plain = true } } },
      { "cost.plain", { cost = { plain = 0 / 0 } } },
      { "cost.plain", { cost = { plain = math.huge } } },
      { "cost.plain", { cost = { plain = 9000 }, diagonal = 2 } },
      { 'cost["deep water"]', { cost = { ["deep water"] = -1 } } },
      { 'cost("forest")', { cost = tostring } },
      { "default", { default = true } },
      { "diagonal", { diagonal = true } },
      { "diagonal", { diagonal = 0 } },
      { "diagonal", { diagonal = "octal" } },
      { "corners", { corners = "two" } },
      { "steps", { steps = { edge = "river" } } },
      { "steps[2]", { steps = { {}, 5 } } },
      { "steps[2].cost", { steps = { {}, { cost = -1 } } } },
      { "steps[1].cost", { steps = { { cost = 1, add = -2 } } } },
      { "steps[1].add", { steps = { { add = 1e9 } } } },
      { "steps[1].form", { steps = { { form = "road" } } } },
      { "steps[1].from", { steps = { { from = 1 } } } },
      { "steps[1].to[2]", { steps = { { to = { "road", 1 } } } } },
      { "steps[1].to.layer", { steps = { { to = { layer = true } } } } },
      { "steps[1].to.layers", { steps = { { to = { layers = "road" } } } } },
      { "steps[1].edge", { steps = { { edge = {} } } } },
      { "steps[1].edge[2]", { steps = { { edge = { "river", 1 } } } } },
      { "steps[1].edge", { steps = { { edge = { "ford", "door" } } }, walls = "door" } },
      { "steps[1].to.is", { steps = { { to = { layer = "h", is = 1, min = 0 } } } } },
      { "steps[1].to.is[1]", { steps = { { to = { layer = "h", is = { "1" } } } } } },
      { "steps[1].to.is", { steps = { { to = { layer = "h", is = repeated(1, 257) } } } } },
      { "steps[1].to.min", { steps = { { to = { layer = "h", min = 0 / 0 } } } } },
      { "steps[1].to.max", { steps = { { to = { layer = "h", min = 2, max = 1 } } } } },
      { "steps[1].to.layer", { steps = { { to = { is = 1 } } } } },
      { "walls", { walls = true } },
      { "walls[1]", { walls = { 1 } } },
      { "steps[1].drain", { steps = { { drain = 1 } } } },
      { "steps[1].forbid", { steps = { { forbid = "yes" } } } },
      { "climb", { climb = "height" } },
      { "climb.layer", { climb = { up = 1 } } },
      { "climb.up", { climb = { layer = "h", up = -1 } } },
      { "climb.down", { climb = { layer = "h", down = "1" } } },
      { "climb.cost", { climb = { layer = "h", cost = math.huge } } },
      { "links", { links = true } },
      { "links[1]", { links = { 1 } } },
      { "zoc", { zoc = true } },
      { "zoc_cost", { zoc_cost = -1 } },
      { "zoc_cost", { zoc_cost = "2" } },
      { "no_stop", { no_stop = 1 } },
      { "no_stop[2]", { no_stop = { "sea", true } } },
      { "ties", { ties = "strait" } },
      { "shortfall", { shortfall = "any" } },
      { "footprint", { footprint = 2 } },
      { "footprint[1]", { footprint = { wf.hex(0, 0) } } },
      { "step", { step = { { cost = 1 } } } },
    } do
      case[2].default = case[2].default or 1
      starts_with(case[1], map.mover, map, case[2])
    end
    starts_with("rules", map.mover, map)
    local hexes = wf.map { grid = "hex", rows = { "." } }
    starts_with("diagonal", hexes.mover, hexes, { default = 1, diagonal = 1 })
  end)

  it("is refused just past each limit", function()
    local map = new_map()
    local limits = { steps = { {}, 1024 }, links = { "a", 256 }, footprint = { nil, 256 } }
    for key, case in pairs(limits) do
      map:mover { default = 1, [key] = repeated(case[1], case[2]) }
      starts_with(key, map.mover, map, { default = 1, [key] = repeated(case[1], case[2] + 1) })
    end
    assert.equal(10000, map:mover({ default = 10000 }):path(S(0, 0), S(1, 0)).cost)
    assert.near(0.001, map:mover({ default = 0.001 }):path(S(0, 0), S(1, 0)).cost, 1e-6)
  end)

  it("is named when a query meets a step that it takes out of range", function()
    local map = new_map()
    map:layer("h"):set(S(1, 0), 1e300)
    map:layer("h"):set(S(0, 1), -1)
    for place, rules in pairs {
      ["steps[1].add"] = { steps = { { add = -1.5 } } },
      ["climb.cost"] = { climb = { layer = "h", cost = 1 } },
    } do
      rules.default = 1
      local mover = map:mover(rules)
      starts_with(place, mover.reach, mover, S(0, 0), 3)
    end
    local mover = map:mover { default = 1 }
    starts_with("extra_cost", mover.reach, mover, S(0, 0), 3, { extra_cost = map:layer("h") })
    starts_with("extra_cost", mover.reach, mover, S(1, 1), 1, {
      extra_cost = { [S(0, 1)] = 1e4 },
    })
  end)
end)

describe("a terrain with no cost", function()
  it("suggests the near spelling", function()
    local map = new_map()
    local rules = { cost = { plain = 1, forrest = 2 } }
    starts_with("cost", map.mover, map, rules)
    check.fails('"forest" (the rules have "forrest"', map.mover, map, rules)
  end)

  it("raises at each query while it is on the map", function()
    local map = new_map()
    local mover = map:mover { cost = { plain = 1, forest = 2 } }
    map:set_terrain(S(1, 1), "lava")
    check.fails('terrain "lava"', mover.path, mover, S(0, 0), S(1, 0))
    check.fails('terrain "lava"', mover.reach, mover, S(0, 0), 1)
    map:set_terrain(S(1, 1), "plain")
    assert.equal(2, mover:path(S(0, 0), S(1, 1)).cost)
  end)
end)

describe("the rules", function()
  it("call a cost function once for each terrain, in alphabetical order", function()
    local map, asked = new_map(), {}
    local mover = map:mover {
      cost = function(terrain)
        asked[#asked + 1] = terrain
        return ({ plain = 1, forest = false })[terrain]
      end,
      default = 7,
    }
    for _, terrain in ipairs { "lava", "plain", "lava" } do
      map:set_terrain(S(1, 0), terrain)
      assert.equal(terrain == "lava" and 7 or 1, mover:path(S(0, 0), S(1, 0)).cost)
    end
    assert.same({ "forest", "plain", "lava" }, asked)
  end)

  it("are copied, so the table can change", function()
    local rules = { cost = { plain = 1, forest = 2 } }
    local mover = new_map():mover(rules)
    rules.cost.plain = 5
    assert.equal(1, mover:path(S(0, 0), S(1, 0)).cost)
  end)

  it("find a match past the first 64 step rules", function()
    local steps = repeated({ from = "lava", forbid = true }, 130)
    steps[100], steps[130] = { to = "forest", cost = 4 }, { cost = 2 }
    local mover = new_map():mover { default = 1, steps = steps }
    assert.equal(6, mover:path(S(0, 0), S(2, 0)).cost)
  end)

  it("see layers, edges and links that come later", function()
    local map = new_map()
    local mover = map:mover {
      default = 5,
      steps = { { edge = "door", cost = 2 }, { to = { layer = "road" }, cost = 3 } },
      links = { "portal" },
    }
    local function cost()
      return mover:path(S(0, 0), S(1, 0)).cost
    end
    assert.equal(5, cost())
    map:layer("road"):set(S(1, 0), 1)
    assert.equal(3, cost())
    map:set_edge("door", S(0, 0), S(1, 0), true)
    assert.equal(2, cost())
    map:link("portal", S(0, 0), S(1, 0), 1)
    assert.equal(1, cost())
  end)
end)

describe("a bad argument", function()
  it("is named", function()
    local map = new_map()
    local mover, a, b = map:mover { default = 1 }, S(0, 0), S(1, 0)
    local field, search = mover:field(a), mover:search(a, b)
    for _, case in ipairs {
      { "from", mover.reach, mover, wf.hex(0, 0), 1 },
      { "budget", mover.reach, mover, a, -1 },
      { "budget", mover.reach, mover, a, "3" },
      { "options", mover.reach, mover, a, 1, 5 },
      { "enemys", mover.reach, mover, a, 1, { enemys = {} } },
      { "near", mover.reach, mover, a, 1, { near = 1 } },
      { "allies[2]", mover.reach, mover, a, 1, { allies = { a, 3 } } },
      { "to", mover.path, mover, a },
      { "left", mover.path, mover, a, b, { left = 1 } },
      { "per_turn", mover.path, mover, a, b, { per_turn = 0 / 0 } },
      { "near", mover.path, mover, a, b, { near = 1.5 } },
      { "partial", mover.path, mover, a, b, { partial = 1 } },
      { "extra_cost", mover.path, mover, a, b, { extra_cost = { 1 } } },
      { "extra_cost", mover.path, mover, a, b, { extra_cost = new_map():layer("h") } },
      { "extra_cost[square(1, 0)]", mover.path, mover, a, b, { extra_cost = { [b] = -1 } } },
      { "extra_weight", mover.path, mover, a, b, { extra_weight = -1 } },
      { "cells", search.advance, search, 0 },
      { "route", mover.follow, mover, {}, 1 },
      { "route[2]", mover.explain, mover, { a, true } },
      { "route", mover.smooth, mover, a },
      { "goals", mover.field, mover, "a" },
      { "limit", mover.field, mover, a, { limit = -1 } },
      { "start_cost[square(0, 0)]", mover.field, mover, a, { start_cost = { [a] = 1e10 } } },
      { "factor", mover.flee, mover, a, { factor = 1 } },
      { "occupied", field.next, field, a, 5 },
      { "units[1].budget", map.danger, map, { { mover = mover, from = a } } },
      { "units[1].range", map.danger, map, { { mover = mover, from = a, budget = 1, range = 0 } } },
      { "units[1].mover", map.danger, map, { { mover = new_map():mover { default = 1 } } } },
    } do
      starts_with(case[1], case[2], case[3], case[4], case[5], case[6])
    end
  end)
end)
