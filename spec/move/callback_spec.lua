-- Whatever Lua does in the middle of a query must leave everything whole.
local check = require("spec.support.check")
local collector = require("spec.support.collector")
local wf = require("wayfare")

local S = wf.square
local FROM, TO = S(0, 0), S(5, 5)

local QUERIES = {
  function(mover)
    return mover:path(FROM, TO).cost
  end,
  function(mover)
    return mover:reach(FROM, 10):cost(TO)
  end,
  function(mover)
    return mover:field(TO):cost(FROM)
  end,
  function(mover)
    return mover:search(FROM, TO):advance(math.huge).cost
  end,
  function(mover)
    return mover:follow(mover.map:mover({ default = 1 }):path(FROM, TO), 10).cost
  end,
  function(mover)
    return 5 * #mover:smooth(mover.map:mover({ default = 1 }):path(FROM, TO))
  end,
  function(mover)
    return #mover:explain(mover.map:mover({ default = 1 }):path(FROM, TO))
  end,
}

local function new_map()
  return wf.map { grid = "square", width = 6, height = 6, fill = "plain" }
end

-- Runs `test(run)` for each query. The step function does `mischief` on its fifth call.
local function each_query(mischief, test)
  for _, query in ipairs(QUERIES) do
    local calls, mover = 0, nil
    mover = new_map():mover {
      default = 1,
      step = function(_, _, cost)
        calls = calls + 1
        if calls == 5 then
          mischief(mover)
        end
        return cost
      end,
    }
    test(function()
      return query(mover)
    end)
    assert.is_true(calls >= 5)
    assert.equal(10, query(mover))
  end
end

describe("the step function", function()
  it("may raise any value", function()
    local problem = {}
    each_query(function()
      error(problem)
    end, function(run)
      assert.equal(problem, select(2, pcall(run)))
    end)
  end)

  it("cannot yield", function()
    each_query(coroutine.yield, function(run)
      check.fails("yield", coroutine.wrap(run))
    end)
  end)

  it("cannot edit the map", function()
    each_query(function(mover)
      for i = 1, 300 do
        mover.map:set_terrain(S(3, 3), "new" .. i)
      end
      mover:reach(FROM, 1)
      collectgarbage()
    end, function(run)
      check.fails("step: the map was edited", run)
    end)
  end)

  it("may run other queries, on the same mover too", function()
    each_query(function(mover)
      for _, query in ipairs(QUERIES) do
        assert.equal(10, query(mover))
      end
      collectgarbage()
    end, function(run)
      assert.equal(10, run())
    end)
  end)

  it("cannot recurse for ever", function()
    local mover
    mover = new_map():mover {
      default = 1,
      step = function()
        return mover:path(FROM, TO).cost
      end,
    }
    for _ = 1, 2 do
      check.fails("nested too deeply", mover.path, mover, FROM, TO)
    end
  end)

  it("must return a cost or false", function()
    for _, answer in ipairs { 0.0009, -1, 1e5, 0 / 0, true, "1" } do
      local mover = new_map():mover {
        default = 1,
        step = function()
          return answer
        end,
      }
      check.fails("step: expected a cost", mover.reach, mover, FROM, 1)
    end
  end)

  it("cannot advance its own search, which then starts over", function()
    local search, tried
    search = new_map()
      :mover({
        default = 1,
        step = function(_, _, cost)
          if not tried then
            tried = true
            search:advance(1)
          end
          return cost
        end,
      })
      :search(FROM, TO)
    check.fails("from inside itself", search.advance, search, 100)
    assert.equal(10, search:advance(100).cost)
  end)
end)

describe("a cost function", function()
  it("cannot change the map's terrains", function()
    local map = new_map()
    check.fails("cost: the map's terrains changed", map.mover, map, {
      cost = function()
        map:set_terrain(FROM, "lava")
        return 1
      end,
    })
  end)
end)

describe("a finalizer", function()
  it("may edit the map and start queries at any allocation", function()
    local map = new_map()
    local mover, runs, armed = map:mover { default = 1 }, 0, true
    local function plant()
      local function meddle()
        if not armed then
          return
        end
        runs = runs + 1
        map:set_terrain(S(2, 3), "new" .. runs)
        mover:field(FROM)
        mover:reach(TO, 2)
        plant()
      end
      collector.finalizer(meddle)
    end
    plant()
    collectgarbage()
    local pause = collector.set_pause(0)
    local wrong, rounds = 0, 0
    -- How soon a cycle ends depends on how much the other specs have left alive.
    while rounds < 300 or (runs < 3 and rounds < 1e5) do
      rounds = rounds + 1
      for _, query in ipairs(QUERIES) do
        wrong = wrong + (query(mover) == 10 and 0 or 1)
      end
    end
    armed = false
    collector.set_pause(pause)
    assert.equal(0, wrong)
    assert.is_true(runs > 1)
  end)
end)

describe("a query that is kept between calls", function()
  it("calls its step function safely after a `cost` function has used the same query", function()
    local from, to = wf.square(0, 0), wf.square(3, 0)
    for _, kind in ipairs { "field", "search" } do
      local map, read, reenters = wf.map { grid = "square", rows = { "...." } }, nil, false
      local mover = map:mover {
        step = function(_, _, cost)
          return cost
        end,
        cost = function()
          if reenters then
            reenters = false
            read(1)
          end
          return 2
        end,
      }
      local kept = kind == "field" and mover:field(to, { live = true }) or mover:search(from, to)
      function read(cells)
        return kind == "field" and kept:path(from) or kept:advance(cells)
      end
      map:set_terrain(wf.square(1, 0), "mud")
      reenters = true
      assert.equal(6, read(math.huge).cost)
      assert.is_false(reenters)
    end
  end)
end)
