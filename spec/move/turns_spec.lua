-- Reaches over several turns.
local agreement = require("spec.support.agreement")
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square

local function compare(scene)
  for _ = 1, 2 do
    agreement.reach(scene, scene.random:int(1, 4))
    scene:edit()
  end
end

local function mover_on(text)
  local map = wf.map { grid = "square", rows = { text } }
  return map:mover { cost = { f = 2 }, default = 1, no_stop = "~" }
end

describe("a reach over turns agrees with the naive search", function()
  it("alone", function()
    agreement.each_scene(1, 30, { plain = true, least = 5, most = 9 }, compare)
  end)

  it("mixed with every other rule", function()
    agreement.each_scene(101, 180, { leaps = 0.2, pivot = 0.15, free = 0.25 }, compare)
  end)
end)

describe("a reach over turns", function()
  it("spends the budget, then per_turn each, and counts the whole route", function()
    local reach = mover_on("..f.f..."):reach(S(0, 0), 2, { turns = 3, per_turn = 3 })
    local entries = {}
    for cell, cost in reach:each() do
      entries[#entries + 1] = { reach:turn(cell), reach:left(cell), cost }
    end
    assert.same(
      { { 1, 2, 0 }, { 1, 1, 1 }, { 2, 1, 3 }, { 2, 0, 4 }, { 3, 1, 6 }, { 3, 0, 7 } },
      entries
    )
    assert.is_nil(reach:turn(S(6, 0)))
  end)

  it("starts a turn only where the unit may stop", function()
    local reach = mover_on("cc~~c~~~c"):reach(S(0, 0), 3, { turns = 9 })
    assert.same({ 2, 3 }, { reach:turn(S(4, 0)), reach:turn(S(7, 0)) })
    assert.is_false(reach:has(S(8, 0)))
  end)

  it("ends with the map, however many turns there are", function()
    assert.equal(3, mover_on("...."):reach(S(0, 0), 1, { turns = 1000000 }):turn(S(3, 0)))
  end)

  it("crosses into a rule script and back", function()
    local ask = scripts.func [[
      local reach, map = ...
      local own = map:mover({ default = 1 }):reach(wf.square(0, 0), 1, { turns = 2 })
      return reach:path(wf.square(3, 0)).turns, own]]
    local mover = mover_on("....")
    local turns, own = ask(mover:reach(S(0, 0), 1, { turns = 3 }), mover.map)
    assert.same({ 3, 2 }, { turns, own:turn(S(2, 0)) })
  end)

  it("needs a whole number of them, from 1", function()
    local mover = mover_on("..")
    for _, turns in ipairs { 0, -1, 1.5, true } do
      check.fails("turns", mover.reach, mover, S(0, 0), 1, { turns = turns })
    end
    check.fails("turns", mover.follow, mover, { S(0, 0) }, 1, { turns = 2 })
  end)
end)

describe("a path in turns", function()
  it("steps aside to end a turn, and back onto the cell where it could not", function()
    local map = wf.map { grid = "square", rows = { ".~~~.", "##.##" } }
    local cost = { ["."] = 1, ["~"] = 1, ["#"] = false }
    local wanted = { S(0, 0), S(1, 0), S(2, 0), S(2, 1), S(2, 0), S(3, 0), S(4, 0) }
    for _, ties in ipairs { "order", "straight", "bends" } do
      local options = { per_turn = 3, ties = ties }
      local wading = map:mover({ cost = cost, no_stop = "~" }):path(S(0, 0), S(4, 0), options)
      options.allies = { S(1, 0), S(2, 0), S(3, 0) }
      local passing = map:mover({ cost = cost }):path(S(0, 0), S(4, 0), options)
      assert.same({ wanted, wanted }, { wading:cells(), passing:cells() })
      assert.same({ 2, 6 }, { passing.turns, passing.cost })
    end
  end)
end)
