local check = require("spec.support.check")
local collector = require("spec.support.collector")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local function new_map()
  return wf.map { grid = "square", rows = { "..f", ".#." } }
end

describe("a call into a script", function()
  local echo = scripts.func("return ...")

  it("carries every plain value both ways, nils included", function()
    local values = { 0, -1, 0.1, 2 ^ 53, math.huge, "", "a\0b", ("x"):rep(9000), true, false }
    for _, value in ipairs(values) do
      assert.equal(tostring(value), tostring(echo(value)))
      assert.equal(value, echo(value))
    end
    local numbers = { 65535, 65536, -65535, 1.0, 1.5, -1 / math.huge, 1e300 }
    for i, number in ipairs(echo(numbers)) do
      assert.equal(tostring(numbers[i]), tostring(number))
    end
    assert.equal(0, select("#", echo()))
    assert.equal(4, select("#", echo(nil, 1, nil, nil)))
    assert.is_true(echo(0 / 0) ~= echo(0 / 0))
  end)

  it("copies tables, whatever their keys", function()
    local data =
      { 1, 2, nil, 4, [0] = "z", [1.5] = {}, [true] = { { "deep" } }, [wf.hex(1, 2)] = 7 }
    assert.same(data, echo(data))
    scripts.func("local t = ... t[1] = 'changed'")(data)
    assert.equal(1, data[1])
  end)

  it("keeps coordinates and wf.remove the same values", function()
    assert.equal(wf.hex(1, -2), echo(wf.hex(1, -2)))
    assert.equal(wf.remove, echo(wf.remove))
    assert.equal(
      wf.square(4, 6),
      scripts.func("local a, b = ... return a + b")(wf.square(1, 2), wf.square(3, 4))
    )
    assert.equal("orc", scripts.func("return (...)[wf.hex(1, 2)]") { [wf.hex(1, 2)] = "orc" })
  end)

  it("never mistakes one coordinate for another", function()
    for _ = 1, 2 do
      for n = -300, 300 do
        local cells = { wf.hex(n, 0), wf.square(n, 0), wf.square(0, n), wf.hex(n - 11, 1) }
        assert.same(cells, echo(cells))
      end
    end
  end)

  it("carries many values at once", function()
    local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
    local values = {}
    for count = 1, 300 do
      values[count] = count % 2 == 0 and wf.hex(count, 0) or { count }
      assert.same(values, { echo(unpack(values)) })
    end
  end)

  it("names an argument that cannot cross", function()
    check.fails("argument 2, at units[1].log: a userdata cannot be passed into a script", echo, 1, {
      units = { { log = io.stdout } },
    })
    local unit = {}
    unit.owner = { unit }
    check.fails("argument 1, at owner[1]: a table contains itself", echo, unit)
    check.fails("too large to copy", scripts.func("", { memory = 3e5 }), ("x"):rep(4e5))
    assert.equal(1, echo(1))
  end)

  it("makes no garbage with coordinates", function()
    local a, b = wf.hex(1, 2), wf.hex(3, 4)
    assert.equal(
      0,
      check.garbage(function()
        echo(a, b)
      end)
    )
  end)

  it("works from the game's coroutines", function()
    local twice = scripts.func("local f = ... return f(f(1))")
    local result = coroutine.wrap(function()
      return twice(function(n)
        return coroutine.wrap(function()
          return (echo(n + 1))
        end)()
      end)
    end)
    assert.equal(3, select(2, pcall(result)))
    check.fails(
      "yield",
      coroutine.wrap(function()
        twice(coroutine.yield)
      end)
    )
  end)

  it("can be made by a finalizer in the middle of another", function()
    local map, values, started, right = new_map(), {}, 0, 0
    for i = 1, 300 do
      values[i] = { ("x"):rep(i), function() end }
    end
    local calling = false
    local function finalize()
      started = started + 1
      local sent = wf.hex(started, 0) -- on Lua 5.1 another finalizer may run meanwhile
      local ok, list, back = pcall(echo, { sent, finalize }, map)
      if calling and ok and list[1] == sent and list[2] == finalize and back == map then
        right = right + 1
      end
    end
    collectgarbage("stop")
    for _ = 1, 50 do
      collector.finalizer(finalize)
    end
    collectgarbage("restart")
    -- Only the call allocates in this loop, so the collector can run nowhere else.
    local whole = true
    while started < 50 do
      calling = true
      local copy = echo(values)
      calling = false
      for i = 1, #values do
        whole = whole and copy[i][1] == values[i][1] and copy[i][2] == values[i][2]
      end
    end
    assert.same({ 50, true }, { right, whole })
  end)

  it("raises with the script's name and line, whatever was raised", function()
    check.fails("base.lua:2: boom", scripts.func("\nerror('boom')"))
    check.fails("base.lua:2: boom", scripts.func("\nerror('boom', 0)"))
    check.fails("base.lua:2: error raised with a table", scripts.func("\nerror {}"))
    check.fails("base.lua:2: error raised with nil", scripts.func("\nerror()"))
    check.fails("base.lua:2: q: expected a whole number", scripts.func("\nwf.hex(0.5, 1)"))
    check.fails("base.lua:2: attempt to compare", scripts.func("\ntable.sort { 1, 'a' }"))
    check.fails("base.lua:2: bad argument", scripts.func("\ncoroutine.wrap(5)"))
    check.fails("base.lua:2: boom", scripts.func("coroutine.wrap(function()\nerror('boom') end)()"))
  end)

  it("gives a long path in full", function()
    local path = ("folder/"):rep(30) .. "mod.lua"
    local files = { [path] = "return { run = function()\n error('boom') end }" }
    local _, message = pcall(wf.ruleset(path, scripts.reading(files)).run)
    assert.equal(path .. ":2: boom", message)
    local _, problem = wf.ruleset(path, scripts.reading { [path] = "\nreturn {{" })
    assert.equal(path .. ":2: ", problem:sub(1, #path + 4))
  end)
end)

describe("functions", function()
  it("keep their identity across the border", function()
    local rules = scripts.load [[
      local function f() end
      return { a = f, b = f, is_f = function(g) return g == f end,
        echo = function(g) return g end }]]
    assert.equal(rules.a, rules.b)
    assert.is_true(rules.is_f(rules.a))
    assert.equal(print, rules.echo(print))
  end)

  it("of the game can be exposed, and their errors caught", function()
    local expose = {
      game = {
        turn = function()
          return 7, wf.hex(1, 1)
        end,
      },
      fail = function()
        error("no such unit", 0)
      end,
    }
    assert.same({ 7, wf.hex(1, 1) }, { scripts.func("return game.turn()", { expose = expose })() })
    assert.same(
      { false, "no such unit" },
      { scripts.func("return pcall(fail)", { expose = expose })() }
    )
    check.fails("base.lua:2: no such unit", scripts.func("\nfail()", { expose = expose }))
  end)

  it("of one rule set can be given to another", function()
    local add = scripts.func("local a, b = ... return a + b")
    assert.equal(5, scripts.func("return (...)(2, 3)")(add))
  end)

  it("do not fill the script's memory once the game has dropped them", function()
    local make = scripts.func(
      "local s = ('x'):rep(1e4) .. ... return function() return #s end",
      { memory = 2e6 }
    )
    local first = make(1)
    for i = 1, 1000 do
      make(i)
      if i % 50 == 0 then
        collectgarbage()
      end
    end
    assert.equal(10001, first())
  end)

  -- A function is released at the first sweep after its borrower has collected it. A sweep is due
  -- once 64 more functions have crossed than the last one kept, so 200 bring one after 100.
  describe("are let go once", function()
    local rules
    before_each(function()
      rules = scripts.load(
        [[local made, held = setmetatable({}, { __mode = "k" }), {}
        -- Garbage of several times the memory limit forces a whole cycle of the collector.
        local function collect() for _ = 1, 30 do string.rep("x", 1e6) end end
        return {
          collect = collect,
          take = function(callback, hold) held[callback] = hold end,
          make = function(n) local function get() return n end made[get] = true return get end,
          alive = function()
            collect()
            local count = 0
            for _ in pairs(made) do count = count + 1 end
            return count
          end,
        }]],
        { memory = 8e6 }
      )
    end)

    it("the game has dropped them", function()
      local held = {}
      for i = 1, 100 do
        held[i] = rules.make(i)
      end
      held = { held[7] }
      collector.collect()
      for i = 2, 201 do
        held[i] = rules.make(i)
      end
      assert.same({ 201, 7 }, { rules.alive(), held[1]() })
    end)

    it("the script has dropped them", function()
      local given = setmetatable({}, { __mode = "v" })
      local function give(first, last)
        for i = first, last do
          local function callback()
            return i
          end
          given[i] = callback
          rules.take(callback, i == 7 or i > 100 or nil)
        end
      end
      give(1, 100)
      rules.collect()
      give(101, 300)
      collector.collect()
      for i = 1, 300 do
        assert.equal(i == 7 or i > 100, given[i] ~= nil, i)
      end
    end)
  end)

  it("outlive their rule set", function()
    local run = scripts.load("local n = 0 return { run = function() n = n + 1 return n end }").run
    collector.collect()
    assert.same({ 1, 2 }, { run(), run() })
  end)

  it("fail cleanly if a finalizer brings them back", function()
    local back = collector.raise(function()
      return scripts.func("return 1")
    end)
    check.fails("has been collected", back)
  end)

  it("go with their rule sets, however many are loaded", function()
    local tokens = setmetatable({}, { __mode = "k" })
    local options = scripts.reading { ["a.lua"] = "return {}" }
    local function load_many()
      for i = 1, 300 do
        local function token()
          return i
        end
        tokens[token], options.expose = true, { token = token }
        wf.ruleset("a.lua", options)
      end
      options.expose = nil
    end
    load_many()
    collector.collect()
    assert.is_nil(next(tokens))
  end)

  it("do not keep a dropped rule set alive through the game's own", function()
    local watch = setmetatable({}, { __mode = "v" })
    local function make()
      local rules
      local function peek()
        return rules.n
      end
      rules = scripts.load(
        "return { n = 1, run = function() return peek() end }",
        { expose = { peek = peek } }
      )
      watch[1] = rules.run
      return rules.run()
    end
    assert.equal(1, make())
    collector.collect()
    assert.is_nil(watch[1])
  end)
end)

describe("a map in a script", function()
  it("shows the game's edits, and comes back as itself", function()
    local map = new_map()
    local look = scripts.func("kept = ... or kept return kept:terrain(wf.square(0, 0)), kept")
    assert.equal(".", (look(map)))
    map:set_terrain(wf.square(0, 0), "lava")
    local terrain, back = look()
    assert.equal("lava", terrain)
    assert.is_true(rawequal(map, back))
    assert.is_true(scripts.func("local a, b = ... return rawequal(a, b)")(map, map))
  end)

  it("has copies of the game's layout, objects and properties", function()
    local layout = wf.layout { kind = "isometric", width = 64, height = 32 }
    local map =
      wf.map { grid = "square", rows = { "." }, layout = layout, objects = { { name = "gate" } } }
    map.properties.weather = "rain"
    local look = scripts.func [[
      local map, own = ..., wf.map { grid = "hex", rows = { "." } }
      map.properties.weather, own.properties.weather = "snow", "fog"
      return map.objects[1].name, map.properties.weather, own.properties.weather, map.layout.kind]]
    assert.same({ "gate", "rain", "fog", "isometric" }, { look(map) })
    assert.equal("rain", map.properties.weather)
  end)

  it("is read-only", function()
    local map = new_map()
    local before = map:dump()
    for _, edit in ipairs {
      "map:set_terrain(a, 'x')",
      "map:layer('h'):set(a, 1)",
      "map:layer('h'):fill(1)",
      "layer:set(a, 1)",
      "map:set_edge('river', a, b, true)",
      "map:link('stairs', a, b, 1)",
    } do
      local run = scripts.func("local map, layer, a, b = ...\n" .. edit)
      check.fails(
        "base.lua:2: map: the game's map is read-only",
        run,
        map,
        map:layer("h"),
        wf.square(0, 0),
        wf.square(1, 0)
      )
    end
    assert.same(before, map:dump())
  end)

  it("outlives the game's handle, and the other way round", function()
    local look = scripts.func("kept = ... or kept return kept:terrain(wf.square(2, 0)), kept")
    look(new_map())
    collector.collect()
    local terrain, map = look()
    assert.equal("f", terrain)
    look = nil -- luacheck: ignore 311
    collector.collect()
    map:set_terrain(wf.square(0, 0), "lava")
    assert.equal("lava", map:terrain(wf.square(0, 0)))
  end)

  it("can be searched", function()
    local map = new_map()
    local path, reach = scripts.func [[
      local mover = (...):mover { cost = { ["."] = 1, f = 2, ["#"] = false } }
      return mover:path(wf.square(0, 1), wf.square(2, 1)), mover:reach(wf.square(0, 0), 1):stops()
    ]](map)
    collector.collect()
    assert.equal(5, path.cost)
    assert.equal(wf.square(2, 1), path[#path])
    assert.equal(map:region { wf.square(0, 0), wf.square(1, 0), wf.square(0, 1) }, reach)
    assert.equal(5, scripts.func("return (...).cost")(path))
  end)

  it("takes reaches, fields and marches along", function()
    local mover, goal = new_map():mover { default = 1 }, wf.square(2, 1)
    local cost = scripts.func("local result, cell = ... return result:cost(cell), result")
    for _, result in ipairs { mover:reach(wf.square(0, 0), 5), mover:field(wf.square(0, 0)) } do
      local points, back = cost(result, goal)
      assert.same({ 3, 3 }, { points, back:cost(goal) })
    end
    local march = wf.march { path = mover:path(wf.square(0, 0), goal), speed = 0.5, depart = 1 }
    assert.same(march:recall(3):dump(), scripts.func("return (...):recall(3)")(march):dump())
    check.fails("argument 1: a Mover cannot be passed into a script", cost, mover)
  end)

  it("takes regions, layers and layouts along", function()
    local map = new_map()
    map:layer("height"):set(wf.square(1, 0), 4)
    local region = scripts.func("return (...) - wf.square(0, 0)")(map:find("."))
    assert.equal(map:find(".") - wf.square(0, 0), region)
    assert.equal(4, scripts.func("return (...):get(wf.square(1, 0))")(map:layer("height")))
    local center = scripts.func("return (...):center(wf.square(1, 0))")
    assert.same({ map.layout:center(wf.square(1, 0)) }, { center(map.layout) })
    local first, layout = scripts.func("return (...):visible(0, 0, 1, 1)(), ...")(map.layout)
    assert.equal(wf.square(0, 0), first)
    assert.equal(first, layout:visible(0, 0, 1, 1)())
  end)

  it("that the script made arrives as a copy", function()
    local rules = scripts.load [[
      local arena = wf.map { grid = "hex", rows = { "ab" } }
      return { arena = arena, b = arena:find("b"),
        look = function() return arena:terrain(wf.hex(0, 0)) end }]]
    local arena, region = rules.arena, rules.b
    arena:set_terrain(wf.hex(0, 0), "c")
    assert.equal("a", rules.look())
    rules = nil -- luacheck: ignore 311
    collector.collect()
    assert.same({ b = 1, c = 1 }, arena:terrains())
    assert.same({ wf.hex(1, 0) }, (region + {}):cells())
  end)
end)

describe("a script's function in a mover", function()
  it("gives costs and steps", function()
    local rules = scripts.load [[return {
      cost = function(terrain) return terrain ~= "#" and 1 end,
      step = function(from, to, cost) return to.y > from.y and cost * 3 or cost end,
    }]]
    assert.equal(6, new_map():mover(rules):path(wf.square(0, 1), wf.square(2, 1)).cost)
  end)
end)
