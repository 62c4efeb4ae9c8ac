-- Whole-map calls inside rule scripts.
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S, fails = wf.square, check.fails

local function open(side)
  return wf.map { grid = "square", width = side, height = side, fill = "plain" }
end

describe("a script", function()
  it("is charged for each whole-map call, by its cells", function()
    local map = open(100)
    local setup = [[local map, times = ...
      local layer, all, list = map:scratch_layer(), map:find(), map:layer("a"):values()
      local tiles, rng = map:tiles(), wf.random(1)
      layer:fill(1)
      for _ = 1, times do %s end]]
    for _, call in ipairs({
      'wf.map { grid = "square", tiles = tiles }',
      "map:tiles()",
      "map:copy()",
      'map:fill(all, "plain")',
      'map:find { "plain" }',
      "map:rectangle(0, 0, 100, 100)",
      "map:scratch_layer()",
      "all:components()",
      "layer:fill(1, all)",
      "layer:find(1)",
      "layer:add(1)",
      "layer:add(layer, 0)",
      "layer:add(all)",
      "layer:scale(1)",
      "layer:count_neighbors({})",
      "layer:diffuse(1)",
      "layer:noise { octaves = 1 }",
      "layer:values(list)",
      "layer:set_values(list)",
      "rng:shuffle(list)",
    }) do
      local run = scripts.func(setup:format(call), { instructions = 300000 })
      run(wf.writable(map), 5)
      fails("too many instructions", run, wf.writable(map), 31)
    end
  end)

  it("may write scratch layers and copies of a map that it may not edit", function()
    local map = open(3)
    map.properties.name = "home"
    local layer, copy = scripts.func([[local map = ...
      local layer, copy = map:scratch_layer(), map:copy()
      layer:add(map:rectangle(0, 0, 1, 1), 4)
      copy:fill(layer:find(1), "wall")
      return layer, copy]])(map)
    assert.same(
      { 4, "wall", "home" },
      { layer:get(S(0, 0)), copy:terrain(S(0, 0)), copy.properties.name }
    )
    map:layer("kept"):add(layer)
    for _, call in ipairs({
      'map:fill(map:find(), "wall")',
      "kept:fill(1, map:find())",
      "kept:add(1)",
      "kept:scale(2)",
      "kept:count_neighbors({})",
      "kept:diffuse(1)",
      "kept:noise()",
      "kept:set_values(kept:values())",
    }) do
      fails(
        "read-only",
        scripts.func('local map = ...; local kept = map:layer("kept"); ' .. call),
        map
      )
    end
    assert.same(layer:values(), map:layer("kept"):values())
  end)

  it("has its bulk edits undone when it fails, however often it rewrote a layer", function()
    local map = open(256)
    map:layer("scent"):noise()
    map:fill(map:layer("scent"):find(0.6), "wall")
    local saved = map:copy()
    local run = scripts.func([[local map = ...
      local scent = map:layer("scent")
      scent:add(map:rectangle(0, 0, 9, 9))
      for _ = 1, 30 do scent:diffuse(0.5) end
      map:fill(scent:find(0.5), "mud")
      map:layer("new"):count_neighbors(map:find("mud"))
      error("changed my mind")]])
    fails("changed my mind", run, wf.writable(map))
    local same = require("spec.support.naive_map").same
    same(saved:layer("scent"):values(), map:layer("scent"):values())
    assert.same(saved:terrains(), map:terrains())
    assert.is_true(saved:find("wall") == map:find("wall"))
    assert.equal(0, #map:layer("new"):find(1))
  end)

  it("cannot gain a finalizer by copying a map", function()
    assert.is_nil(scripts.func([[local class = {}
      local map = wf.map { grid = "square", rows = { "." }, objects = { setmetatable({}, class) } }
      class.__gc = function() end
      return getmetatable(map:copy().objects[1])]])())
  end)
end)
