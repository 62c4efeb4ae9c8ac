local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local sight = require("spec.support.sight")
local wf = require("wayfare")

local S = wf.square

describe("corners", function()
  local map = sight.map("square", "....#/...#./..#../.#.../#....")

  it('seals a diagonal wall when it is "never"', function()
    local function picture(corners)
      return sight.picture(map, map:vision { opaque = "#", corners = corners }:view(S(1, 2)))
    end
    assert.equal("....#/...#?/..#??/.#???/#????", picture("never"))
    assert.equal(picture(nil), picture("always"))
    assert.equal(5, select(2, picture(nil):gsub("%?", "")))
  end)

  it("leaves a room its corners, and passes between units", function()
    local room = sight.map("square", "#####/#...#/#...#/#####")
    local eye = room:vision { opaque = "#", corners = "never" }
    assert.equal(room:find(), eye:view(S(1, 1)))
    assert.is_true(eye:sees(S(1, 1), S(2, 2), nil, { blocked = { S(2, 1), S(1, 2) } }))
  end)
end)

describe("a ray", function()
  local function trace(levels, eye)
    local map = sight.map("square", ("."):rep(#levels))
    for i, level in ipairs(levels) do
      map:layer("h"):set(S(i - 1, 0), level)
    end
    local height = { layer = "h", ray = true, eye = eye or 1, target = eye or 1 }
    return map:vision { height = height }:trace(S(0, 0), S(#levels - 1, 0))
  end

  it("is blocked by what is above it", function()
    assert.equal(S(3, 0), trace({ 3, 0, 0, 2, 0 }).blocker)
    assert.equal(S(2, 0), trace({ 3, 0, 4, 0, 0 }).blocker)
    assert.is_true(trace({ 3, 0, 2, 0, 0 }).seen)
  end)

  it("grazes what is exactly as high, in decimals and at any height", function()
    assert.is_true(trace({ 0.3, 0.3, 0.2, 0 }, 0.1).seen)
    assert.is_false(trace({ 0.3, 0.3, 0.20001, 0 }, 0.1).seen)
    assert.is_true(trace({ 9e8, 6e8, 3e8, 0 }, 0).seen)
    assert.is_false(trace({ 9e8, 6e8, 3e8 + 0.00001, 0 }, 0).seen)
  end)
end)

describe("hindrance", function()
  it("takes sight away above the limit", function()
    local map = sight.map("square", ".ww./.ws.")
    local eye = map:vision { hinder = { w = 1, s = 2 }, hinder_limit = 2 }
    assert.same(
      { seen = true, hindrance = 2, cells = { S(1, 0), S(2, 0) } },
      eye:trace(S(0, 0), S(3, 0))
    )
    assert.same(
      { seen = false, hindrance = 3, cells = { S(1, 1), S(2, 1) }, blocker = S(2, 1) },
      eye:trace(S(0, 1), S(3, 1))
    )
  end)

  it("adds decimals exactly, and by default has no limit", function()
    local map = sight.map("hex", ".www.")
    local a, b = map:cell(0, 0), map:cell(4, 0)
    assert.is_true(map:vision { hinder = { w = 0.1 }, hinder_limit = 0.3 }:sees(a, b))
    local shot = map:vision { hinder = { w = 10000, x = false } }:trace(a, b)
    assert.same({ true, 30000 }, { shot.seen, shot.hindrance })
  end)

  it("refuses a view with too many different lines", function()
    local rows, random = {}, require("spec.support.random")(1)
    for y = 1, 40 do
      rows[y] = ("."):rep(40):gsub(".", function()
        return random:pick({ ".", "v", "w" })
      end)
      rows[y] = rows[y]:rep(20)
    end
    local map = sight.map("square", (table.concat(rows, "/") .. "/"):rep(40))
    local eye = map:vision { hinder = { v = 0.37, w = 1 }, hinder_limit = 1e6 }
    check.fails("radius: too far to follow every line", eye.view, eye, S(0, 800))
    assert.equal(5, #eye:view(S(9, 9), 1))
  end)
end)

describe("a view by levels", function()
  it("ends behind the highest top", function()
    local map = wf.map { grid = "square", width = 400, height = 400, fill = "." }
    map:fill(S(200, 200):ring(3, "chebyshev"), "f")
    local look = scripts.func(
      [[local map = ...
      return #map:vision { height = { above = { f = 1, t = 2 } } }:view(wf.square(200, 200))]],
      { instructions = 20000 }
    )
    assert.equal(49, look(map))
    map:set_terrain(S(0, 0), "t")
    check.fails("instructions", look, map)
  end)
end)

describe("a trace", function()
  it("names the nearest blocker, whatever the radius", function()
    local eye = sight.map("square", "..#.#.."):vision { opaque = "#" }
    assert.equal(S(2, 0), eye:trace(S(0, 0), S(6, 0), 1).blocker)
    assert.equal(S(4, 0), eye:trace(S(6, 0), S(0, 0)).blocker)
    assert.equal(S(1, 0), eye:trace(S(0, 0), S(6, 0), nil, { blocked = S(1, 0) }).blocker)
    assert.same(
      { seen = false, hindrance = 0, cells = { S(1, 0) } },
      eye:trace(S(0, 0), S(2, 0), 1)
    )
  end)

  it("names an edge, and the cell behind it", function()
    for _, grid in ipairs({ "square", "hex" }) do
      local map = sight.map(grid, "....")
      local eye = map:vision { edges = { wall = true, door = true } }
      for _, name in ipairs({ "wall", "door", "bridge" }) do
        map:set_edge(name, map:cell(1, 0), map:cell(2, 0), true)
      end
      for from, behind in pairs({ [0] = 2, [3] = 1 }) do
        local shot = eye:trace(map:cell(from, 0), map:cell(3 - from, 0))
        assert.same({ map:cell(behind, 0), "door" }, { shot.blocker, shot.edge })
      end
    end
  end)

  it("goes the short way, and leaves out holes and what is off the map", function()
    local eye = sight.map("square", ".. .....", "x"):vision()
    assert.same({ S(7, 0), S(0, 0) }, eye:trace(S(6, 0), S(1, 0)).cells)
    local shot = eye:trace(S(0, 0), S(3, 0))
    assert.same({ { S(1, 0) }, S(2, 0) }, { shot.cells, shot.blocker })
    assert.same({ seen = false, hindrance = 0, cells = { S(0, 0) } }, eye:trace(S(0, -2), S(0, 2)))
    check.fails("too many for one list", eye.trace, eye, S(0, 0), S(0, 2 ^ 24))
  end)

  it("works under the other models", function()
    local map = sight.map("square", ".#.")
    local flood = map:vision { model = "flood", cost = { ["#"] = false }, default = 1 }
    local expected = { seen = false, hindrance = 0, cells = { S(1, 0) } }
    assert.same(expected, flood:trace(S(0, 0), S(2, 0)))
    expected.seen = true
    assert.same(expected, map:vision { model = "radius" }:trace(S(0, 0), S(2, 0)))
  end)
end)

describe("light", function()
  local function values(map, layer)
    local list = {}
    for col = 0, map.width - 1 do
      list[col + 1] = layer:get(map:cell(col, 0))
    end
    return list
  end

  it("falls off over the clear cells seen, and adds up", function()
    for _, grid in ipairs({ "square", "hex" }) do
      local map = sight.map(grid, ".#......", "x")
      local eye, light = map:vision { opaque = "#" }, map:layer("light")
      eye:light(light, map:cell(0, 0), 3, 8)
      assert.same({ 8, 0, 0, 0, 0, 2, 4, 6 }, values(map, light))
      eye:light(light, map:cell(5, 0), 1, nil, { facing = wf[grid](-1, 0) })
      assert.same({ 8, 0, 0, 0, 0.5, 3, 4, 6 }, values(map, light))
    end
  end)

  it("does not show a wall that is lit from behind", function()
    local map = sight.map("square", "...#.../...#.../...#...")
    local eye, light = map:vision { opaque = "#" }, map:layer("light")
    assert.equal(0, #eye:view(S(0, 1), nil, { light = light }))
    eye:light(light, S(5, 1), 3, 1)
    assert.equal(0, #eye:view(S(0, 1), nil, { light = light }))
    light:set(S(2, 0), 1)
    local view = eye:view(S(0, 1), nil, { light = light })
    assert.equal("??.#???/???#???/???????", sight.picture(map, view))
  end)

  it("serves a flood too", function()
    local map = sight.map("square", ".....")
    local eye, light = map:vision { model = "flood", default = 1 }, map:scratch_layer()
    eye:light(light, S(4, 0), 1, 3)
    assert.same({ 0, 0, 0, 1.5, 3 }, values(map, light))
    assert.equal("???.?", sight.picture(map, eye:view(S(0, 0), 2, { light = light })))
  end)

  it("is an edit that movers see", function()
    local map = sight.map("square", ".....")
    local ghoul = map:mover { default = 1, steps = { { to = { layer = "light" }, forbid = true } } }
    assert.equal(5, #ghoul:reach(S(0, 0), 9))
    map:vision():light(map:layer("light"), S(4, 0), 1)
    assert.equal(3, #ghoul:reach(S(0, 0), 9))
  end)

  it("is undone with a script that fails, and needs a writable map", function()
    local map = sight.map("square", "...")
    local body = [[local map, fails = ...
      map:vision():light(map:layer("light"), map:cell(0, 0), 3, 4)
      assert(not fails, "snuffed")]]
    local run = scripts.func(body)
    check.fails("read-only", run, map)
    run(wf.writable(map))
    check.fails("snuffed", run, wf.writable(map), true)
    assert.same({ 4, 3, 2 }, values(map, map:layer("light")))
  end)
end)

describe("misuse of sight for combat", function()
  local map = sight.map("square", "...")

  it("names the rule", function()
    for message, rules in pairs({
      ["corners: expected"] = { corners = "one" },
      ['corners: needs model = "line"'] = { model = "radius", corners = "never" },
      ["hinder.w: expected a number from 0 to 10000"] = { hinder = { w = -1 } },
      ["hinder.v: expected"] = { hinder = { v = 10001, w = "1" } },
      ["hinder_limit: expected"] = { hinder_limit = 0 / 0 },
      ["height.ray: expected"] = { height = { ray = 1 } },
      ["height.target: needs ray = true"] = { height = { target = 1 } },
      ["height.target: expected a height"] = { height = { ray = true, target = 1e10 } },
    }) do
      check.fails(message, map.vision, map, rules)
    end
  end)

  it("names the argument", function()
    local eye, from, other = map:vision(), S(0, 0), sight.map("square", "..."):layer("light")
    check.fails("layer: expected a Layer", eye.light, eye, "light", from, 1)
    check.fails("layer: this Layer belongs to another map", eye.light, eye, other, from, 1)
    check.fails("strength: expected", eye.light, eye, map:layer("light"), from, 1, math.huge)
    local bright = map:scratch_layer()
    bright:set(S(2, 0), 1.7e308)
    check.fails(
      "strength: a cell's number would be too large",
      eye.light,
      eye,
      bright,
      from,
      9,
      1e308
    )
    assert.equal(0, bright:get(from))
    check.fails("light: this Layer belongs to another", eye.view, eye, from, 1, { light = other })
    check.fails("to: expected", eye.trace, eye, from, wf.hex(0, 0))
  end)
end)
