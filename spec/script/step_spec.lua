-- A mover's functions, when they are a script's.
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square
local SHARED = "mod1.lua:1: too many instructions (the limit is 100000); all the calls of one query"

local function plain(size)
  return wf.map { grid = "square", width = size, height = size, fill = "plain" }
end

local function step_of(body, options)
  local mod = "return { step = function(from, to, cost, map) " .. body .. " end }"
  return scripts.load({ "return {}", mod }, options).step
end

describe("a step function", function()
  it("gets the map, and cannot edit it", function()
    local map = plain(3)
    map:layer("toll"):set(S(1, 0), 0.5)
    local step = step_of("return cost + map:layer('toll'):get(to)")
    assert.equal(2.5, map:mover({ default = 1, step = step }):path(S(0, 0), S(2, 0)).cost)

    local function own(_, to, _, given)
      assert.equal(map, given)
      given:set_terrain(to, "lava")
    end
    for _, edit in ipairs { step_of("map:set_terrain(to, 'lava')"), own } do
      local mover = map:mover { default = 1, step = edit }
      check.fails("read-only", mover.reach, mover, S(0, 0), 1)
      assert.same({ plain = 9 }, map:terrains())
    end
    map:set_terrain(S(0, 0), "lava")
  end)

  it("that is dear is stopped after the same few calls on any map", function()
    for _, size in ipairs { 32, 128 } do
      local dear = step_of("from:range(20) return cost", { instructions = 1e5 })
      local calls = 0
      local function counted(...)
        calls = calls + 1
        return dear(...)
      end
      for _, step in ipairs { dear, counted } do
        local mover = plain(size):mover { default = 1, step = step }
        check.fails(SHARED, mover.path, mover, S(0, 0), S(size - 1, size - 1))
        check.fails(SHARED, mover.field, mover, S(0, 0))
        assert.equal(1, mover:path(S(0, 0), S(1, 0)).cost)
      end
      assert.is_true(calls > 20 and calls < 300, calls)
    end
  end)

  it("stays stopped if the game catches its errors", function()
    local step, successes = step_of("for _ = 1, 2e4 do end return cost", { instructions = 1e5 }), 0
    local function caught(from, to, cost)
      successes = successes + (pcall(step, from, to, cost) and 1 or 0)
      return cost
    end
    assert.equal(400, #plain(20):mover({ default = 1, step = caught }):field(S(0, 0)))
    assert.is_true(successes > 0 and successes < 6, successes)
    assert.equal(1, step(S(0, 0), S(1, 0), 1))
  end)

  it("that is slow in few instructions is stopped by the query's time", function()
    local body = "a = a or ('x'):rep(1e5) b = b or a .. 'y' "
      .. "for _ = 1, 20 do local _ = a < b end return cost"
    local step = step_of(body, { instructions = 1e12, seconds = 0.02 })
    local mover = plain(512):mover { default = 1, step = step }
    check.fails("mod1.lua:1: ran too long", mover.field, mover, S(0, 0))
  end)

  it("that is honest floods a large map", function()
    local step = step_of("return map:terrain(to) == 'plain' and to.y > from.y and cost * 2 or cost")
    local field = plain(512):mover({ default = 1, step = step }):field(S(511, 511))
    assert.equal(3 * 511, field:cost(S(0, 0)))
  end)
end)

describe("a cost function", function()
  it("has a budget for each of 64 terrains at once, and no more", function()
    local map = plain(10)
    local mod = "return { cost = function() for _ = 1, 2e4 do end return 1 end }"
    local rules = scripts.load({ "return {}", mod }, { instructions = 1e5 })
    local function vary(count)
      for i = 0, count - 1 do
        map:set_terrain(S(i % 10, math.floor(i / 10)), "kind" .. i)
      end
    end
    vary(63)
    assert.equal(1, map:mover(rules):path(S(0, 0), S(1, 0)).cost)
    vary(80)
    check.fails(SHARED, map.mover, map, rules)
  end)
end)
