-- Arithmetic on layers, against the same work done cell by cell.
local check = require("spec.support.check")
local filter = require("spec.support.geometry").filter
local wf = require("wayfare")
local naive_map = require("spec.support.naive_map")

local S, fails, same = wf.square, check.fails, naive_map.same

local function open(width, height)
  return wf.map { grid = "square", width = width, height = height, fill = "plain" }
end

-- Each gets a layer's world, does one call, and returns a function that gives what a cell should
-- hold from the `old` numbers.
local CALLS = {}

function CALLS.fill(w)
  w.layer:fill(2.5, w.cells)
  return function(cell)
    return w.set[cell] and 2.5 or w.old[cell]
  end
end

function CALLS.scale(w)
  w.layer:scale(-0.3)
  return function(cell)
    return w.old[cell] * -0.3
  end
end

CALLS["add of a number, a layer and itself"] = function(w)
  local other = w.map:layer("other")
  other:noise { scale = 2 }
  w.layer:add(w.layer)
  w.layer:add(3, 0.1)
  w.layer:add(other, -2)
  w.layer:add(w.map:layer("never written"))
  return function(cell)
    return w.old[cell] * 2 + 3 * 0.1 + other:get(cell) * -2
  end
end

CALLS["add of cells, a field and a danger"] = function(w)
  local mover, from = w.map:mover { cost = { a = 1.1, b = 2 }, default = false }, w.map:find():at(1)
  local field = mover:field(from or {})
  local unit = from and { mover = mover, from = from, budget = 3 }
  local danger = w.map:danger { unit, unit }
  w.layer:add(w.cells)
  w.layer:add(field, 0.5)
  w.layer:add(danger, 3)
  return function(cell)
    local gain = w.set[cell] and 1 or 0
    return w.old[cell] + gain + (field:cost(cell) or 0) * 0.5 + danger:count(cell) * 3
  end
end

function CALLS.count_neighbors(w)
  local count = w.map.grid == "square" and w.random:chance(0.6) and 8 or nil
  w.layer:count_neighbors(w.cells, count)
  return function(cell)
    return #filter(w.map:neighbors(cell, count), function(beside)
      return w.set[beside]
    end)
  end
end

function CALLS.diffuse(w)
  local all = w.random:chance(0.3)
  w.layer:diffuse(0.7, not all and w.cells or nil)
  return function(cell)
    local sum = 0
    for _, beside in ipairs(w.map:terrain(cell) and w.map:neighbors(cell) or {}) do
      if all or w.set[cell] and w.set[beside] then
        sum = sum + (w.old[beside] - w.old[cell])
      end
    end
    return w.old[cell] + 0.7 / (w.map.grid == "hex" and 6 or 4) * sum
  end
end

local function layer_of(map, random, tiles)
  local layer, old = random:chance(0.5) and map:layer("named") or map:scratch_layer(), {}
  for _, cell in ipairs(tiles) do
    old[cell] = random:int(-9, 9) / 4
    layer:set(cell, old[cell])
  end
  return layer, old
end

describe("on every frame, a layer's", function()
  for name, call in pairs(CALLS) do
    it(name .. " equals the same work on each cell", function()
      naive_map.each_frame(function(map, random, tiles)
        local world = { map = map, random = random }
        world.layer, world.old = layer_of(map, random, tiles)
        world.cells, world.set = naive_map.some(map, random, tiles)
        local expected = call(world)
        for _, cell in ipairs(tiles) do
          assert(world.layer:get(cell) == expected(cell), tostring(cell))
        end
      end)
    end)
  end

  it("find gives the cells within bounds", function()
    naive_map.each_frame(function(map, random, tiles)
      local layer, old = layer_of(map, random, tiles)
      for _, bounds in ipairs({ { -1, 0.5 }, { nil, 0 }, { 1 }, {}, { 1, 0 } }) do
        local expected = filter(tiles, function(cell)
          return map:terrain(cell)
            and old[cell] >= (bounds[1] or -9)
            and old[cell] <= (bounds[2] or 9)
        end)
        assert(layer:find(bounds[1], bounds[2]) == map:region(expected))
      end
      assert(map:layer("blank"):find(0, 0) == map:find() and #map:layer("blank"):find(0.1) == 0)
    end)
  end)

  it("values go out and come back in", function()
    naive_map.each_frame(function(map, random, tiles)
      local layer, old = layer_of(map, random, tiles)
      local other, values = map:layer("other"), layer:values()
      other:set_values(values)
      assert(#values == #tiles)
      for i, cell in ipairs(tiles) do
        assert(values[i] == old[cell] and other:get(cell) == old[cell])
      end
    end)
  end)
end)

describe("a layer", function()
  it("gives the same results named as not, where an edit overflows the journal", function()
    local map = open(300, 200)
    local results = {}
    for i, layer in ipairs({ map:layer("named"), map:scratch_layer() }) do
      layer:noise()
      local high = layer:find(0.4)
      layer:diffuse(0.5, high)
      layer:add(map:mover({ default = 1 }):field(S(0, 0), { blocked = layer:find(0.7) }))
      results[i] = { layer:values() }
      layer:count_neighbors(high, 8)
      results[i][2] = layer:values()
    end
    same(results[1][1], results[2][1])
    same(results[1][2], results[2][2])
  end)

  it("refills a list, cuts it to length, and makes no garbage", function()
    local layer, out = open(2, 1):scratch_layer(), { 9, 9, 9, 9 }
    layer:fill(0.5)
    assert.equal(out, layer:values(out))
    assert.same({ 0.5, 0.5 }, out)
    assert.equal(
      0,
      check.garbage(function()
        layer:values(out)
        layer:set_values(out)
        layer:diffuse(0.5)
        layer:add(layer, 0)
      end)
    )
  end)

  it("never holds -0", function()
    local layer = open(1, 1):scratch_layer()
    local minus_zero = -1 / math.huge
    layer:set_values({ minus_zero })
    layer:scale(-1)
    assert.equal(math.huge, 1 / layer:get(S(0, 0)))
  end)

  it("refuses bad arguments and overflow, and stays as it was", function()
    local map, other = open(3, 1), open(3, 1)
    local field = other:mover({ default = 1 }):field(S(0, 0))
    for _, layer in ipairs({ map:layer("named"), map:scratch_layer() }) do
      layer:set_values({ 1, -1.5e308, 1.5e308 })
      for message, call in pairs({
        ["value: expected a finite number, got NaN"] = { "fill", 0 / 0 },
        ["cells[2]: expected a square"] = { "fill", 1, { S(0, 0), 1 } },
        ["source: expected a finite number, got NaN"] = { "add", 0 / 0 },
        ["weight: expected a finite number, got NaN"] = { "add", 1, 0 / 0 },
        ["source: this Layer belongs to another map"] = { "add", other:layer("named") },
        ["source: this Field belongs to another map"] = { "add", field },
        ["source: expected a number, a Layer, a Field, a Danger or cells"] = { "add", "1" },
        ["source: a cell's number would be too large"] = { "add", 1e308 },
        ["source: a cell's number would"] = { "add", layer },
        ["factor: a cell's number would be too large"] = { "scale", 2 },
        ["layer: a cell's number would be too large"] = { "diffuse", 1 },
        ["factor: expected a finite number"] = { "scale", math.huge },
        ["rate: expected a number from 0 to 1"] = { "diffuse", 1.5 },
        ["min: expected a number, got NaN"] = { "find", 0 / 0 },
        ["list: expected 3 numbers, one for each tile, got 2"] = { "set_values", { 1, 2 } },
        ["list[3]: expected a finite number, got NaN"] = { "set_values", { 5, 5, 0 / 0 } },
        ['list[2]: expected a finite number, got "5"'] = { "set_values", { 5, "5", 5 } },
        ["scale: expected the width of a feature"] = { "noise", { scale = 0.1 } },
        ["octaves: expected a whole number from 1 to 16"] = { "noise", { octaves = 17 } },
        ['did you mean "seed"'] = { "noise", { sead = 1 } },
      }) do
        fails(message, layer[call[1]], layer, call[2], call[3])
        assert.same({ 1, -1.5e308, 1.5e308 }, layer:values())
      end
      layer:scale(1 / 1024)
      assert.equal(1.5e308 / 1024, layer:get(S(2, 0)))
    end
  end)

  it("notices overflow that builds up, or that starts from a loaded number", function()
    local map = open(2, 1)
    local layer = map:layer("heat")
    layer:set(S(1, 0), 1)
    for _ = 1, 1023 do
      layer:scale(2)
    end
    fails("too large", layer.scale, layer, 2)
    for _, again in ipairs({ wf.map(map:dump()), map:copy() }) do
      fails("too large", layer.scale, again:layer("heat"), 2)
    end
  end)

  it("serves as a field's start_cost and as extra_cost, as a table does", function()
    naive_map.each_frame(function(map, random, tiles)
      local layer = layer_of(map, random, tiles)
      local mover, goals, amounts = map:mover { default = 1 }, map:find("b"), {}
      for _, key in ipairs({ "start_cost", "extra_cost" }) do
        for _, cell in ipairs(tiles) do
          amounts[cell] = layer:get(cell)
        end
        local field, expected =
          mover:field(goals, { [key] = layer }), mover:field(goals, { [key] = amounts })
        for _, cell in ipairs(tiles) do
          assert(field:cost(cell) == expected:cost(cell))
        end
        layer:add(3)
      end
    end)
    local map = open(2, 1)
    local mover, layer = map:mover { default = 1 }, map:scratch_layer()
    layer:set(S(1, 0), -2e9)
    local function field(options)
      return mover:field(S(1, 0), options)
    end
    fails(
      "start_cost: expected a number from -1000000000 to 1000000000 on square(1, 0)",
      field,
      { start_cost = layer }
    )
    fails("extra_cost: expected a number from 0", field, { extra_cost = layer })
    fails(
      "start_cost: this Layer belongs to another map",
      field,
      { start_cost = open(2, 1):layer("a") }
    )
  end)
end)

describe("a scratch layer", function()
  it("has no name, is in no save, and does not count toward the limit", function()
    local map = open(2, 2)
    local saved, layers = map:serialize(), {}
    for i = 1, 300 do
      layers[i] = map:scratch_layer()
      layers[i]:fill(i)
    end
    assert.is_nil(layers[1].name)
    assert.same(
      { saved, 1, 0 },
      { map:serialize(), layers[1]:get(S(1, 1)), map:layer(""):get(S(1, 1)) }
    )
  end)

  it("serves as heights, and its edits are noticed", function()
    local map = open(4, 4)
    local layout = wf.layout { kind = "isometric", width = 8, height = 4, rise = 4 }
    local heights, svg = map:scratch_layer(), require("wayfare.svg")
    for _, level in ipairs({ 3, 9 }) do
      heights:fill(level, S(3, 3))
      local x, y = layout:center(S(3, 3), level)
      assert.equal(S(3, 3), (layout:pick(x, y, heights)))
    end
    map:layer("h"):add(heights)
    assert.equal(
      svg.draw(map, { layout = layout, heights = "h" }),
      svg.draw(map, { layout = layout, heights = heights })
    )
  end)
end)
