local check = require("spec.support.check")
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square
local READ_ONLY = "the game's map is read-only"

local function plain(size)
  return wf.map { grid = "square", width = size, height = size, fill = "plain" }
end

-- Makes one edit of any kind. The same text runs in the game and in scripts.
local EDIT = [[function(map, kind, cell, other, n)
  if kind == 1 then
    map:set_terrain(cell, ({ "plain", "wall", "new" .. n, false })[n])
  elseif kind == 2 then
    map:layer(n > 2 and "height" or "soot"):set(cell, n - 1)
  elseif kind == 3 then
    map:set_edge(n > 2 and "river" or "fence", cell, other, n % 2 == 0)
  elseif kind == 4 then
    map:link("stairs", cell, map:cell(0, 0) ~= cell and map:cell(0, 0) or other, n > 1 and n)
  else
    map:layer("height"):fill(n)
  end
end]]
local edit = assert((rawget(_G, "loadstring") or load)("return " .. EDIT))()

local function random_edits(random, map, count)
  local edits = {}
  for i = 1, count do
    local cell = map:cell(random:int(0, map.width - 2), random:int(0, map.height - 2))
    local kind = random:chance(0.03) and 5 or random:int(1, 4)
    edits[i] =
      { kind, cell, random:pick { cell:neighbors()[1], cell:neighbors()[2] }, random:int(1, 4) }
  end
  return edits
end

local function apply(map, edits)
  for _, e in ipairs(edits) do
    edit(map, e[1], e[2], e[3], e[4])
  end
end

local MOVER = {
  cost = { wall = false, plain = 1 },
  default = 3,
  climb = { layer = "height", cost = 1 },
  links = { "stairs" },
  steps = { { edge = "river", add = 2 }, { edge = "fence", forbid = true } },
}

local function answers(map, mover, vision)
  local from, all = map:cell(4, 4), { map:dump(), map:terrains() }
  local field = mover:field(map:cell(0, 0))
  for cell in map:find():each() do
    local path = mover:path(from, cell)
    all[#all + 1] = { field:cost(cell), path and path:cells(), vision:sees(from, cell) }
  end
  return all
end

describe("a writable call", function()
  it("edits the game's map, which is read-only again afterwards", function()
    local map = plain(3)
    local rules = scripts.load [[local map, layer
      return {
        burn = function(given)
          map, layer = given, given:layer("soot")
          map:set_terrain(wf.square(1, 0), "ash")
          layer:set(wf.square(1, 0), 2)
          map.properties.burnt = true
          return map
        end,
        again = function() map:set_terrain(wf.square(0, 0), "ash") end,
        again_by_layer = function() layer:fill(1) end,
      }]]
    assert.equal(map, rules.burn(wf.writable(map)))
    assert.same(
      { "ash", 2, {} },
      { map:terrain(S(1, 0)), map:layer("soot"):get(S(1, 0)), map.properties }
    )
    check.fails(READ_ONLY, rules.again)
    check.fails(READ_ONLY, rules.again_by_layer)
    check.fails(READ_ONLY, rules.burn, map)
    check.fails(READ_ONLY, rules.again, wf.writable(plain(3)))
  end)

  it("refuses misuse", function()
    check.fails("map: expected a Map, got a table", wf.writable, {})
    local expose = {
      get = function()
        return wf.writable(plain(1))
      end,
    }
    check.fails("can only be an argument", scripts.func("get()", { expose = expose }))
    assert.is_nil(scripts.func("return wf.writable")())
  end)

  local FAILURES = {
    { "boom", "error('boom')" },
    { "too many instructions", "while true do end" },
    { "not enough memory", "while true do wf.state.log[#wf.state.log + 1] = { {}, {} } end" },
    { "not enough memory", "for i = 1, 1e9 do wf.state[i + 0.5] = { {}, {} } end" },
    {
      "not enough memory for scripts' edits",
      "for i = 1, 1e9 do map:layer('soot'):set(at, i) end",
    },
    { "stack overflow", "local function f() table.sort({ 1, 2 }, f) end f()" },
    { "cannot be passed out", "return coroutine.create(function() end)" },
  }
  for seed, failure in ipairs(FAILURES) do
    it("leaves map, movers and state as they were after: " .. failure[2], function()
      local text = [[local edit = %s
        local log = { "first", { deep = 1 } }
        wf.state.log, wf.state.turn, wf.state.gone = log, 1, true
        return {
          is_same = function() return rawequal(log, wf.state.log) end,
          run = function(map, edits, fails)
            local at = map:cell(1, 1)
            for _, e in ipairs(edits) do edit(map, unpack(e)) end
            look()
            if fails then
              log[2].deep, log[1], wf.state.log = 2, nil, {}
              wf.state.turn, wf.state.gone, wf.state.new = 2, nil, {}
              %s
            end
          end,
        }]]
      local random = new_random(seed)
      local grid, wrap = seed % 2 == 0 and "hex" or "square", seed % 3 == 0 and "x" or nil
      local map = wf.map { grid = grid, wrap = wrap, width = 8, height = 8, fill = "plain" }
      apply(map, random_edits(random, map, 30))
      local mover, vision = map:mover(MOVER), map:vision { opaque = "wall", edges = { "fence" } }
      local function look() -- so that the mover and the vision see the edits before they are undone
        mover:prepare()
        return #answers(map, mover, vision)
      end
      local limits = { expose = { look = look }, memory = 1e6, instructions = 2e6 }
      local rules = scripts.load(text:format(EDIT, failure[2]), limits)
      local before, state = answers(map, mover, vision), wf.rule_state(rules)
      for _, count in ipairs { 5, 60 } do
        check.fails(failure[1], rules.run, wf.writable(map), random_edits(random, map, count), true)
        assert.same(before, answers(map, mover, vision))
        assert.same(state, wf.rule_state(rules))
        assert.is_true(rules.is_same())
      end

      local twin, edits = wf.map(map:dump()), random_edits(random, map, 40)
      rules.run(wf.writable(map), edits)
      apply(twin, edits)
      local twin_vision = twin:vision { opaque = "wall", edges = { "fence" } }
      assert.same(answers(twin, twin:mover(MOVER), twin_vision), answers(map, mover, vision))
    end)
  end

  it("undoes several maps, and the edits of the game's own functions", function()
    local first, second = plain(2), plain(2)
    local function flood()
      first:set_terrain(S(1, 1), "water")
    end
    local body = "for _, map in ipairs { ... } do map:set_terrain(wf.square(0, 0), 'ash') end "
    local run = scripts.func(body .. "flood() error('boom')", { expose = { flood = flood } })
    check.fails("boom", run, wf.writable(first), wf.writable(second), wf.writable(first))
    check.fails("cannot be passed into", run, wf.writable(first), io.stdout)
    assert.same({ { plain = 4 }, { plain = 4 } }, { first:terrains(), second:terrains() })
    flood()
    assert.equal("water", first:terrain(S(1, 1)))
  end)

  it("can hold another, which has only the rights that it is given", function()
    local map, rules = plain(3), nil
    local function nest(x, is_writable, fails)
      return pcall(rules.mark, is_writable and wf.writable(map) or map, x, fails)
    end
    local text = [[local function mark(map, x, fails)
        map:set_terrain(wf.square(x, 0), "ash")
        wf.state[x + 1] = true
        assert(not fails, "boom")
      end
      return { mark = mark, outer = function(map, fails)
        assert(nest(1, true) and not nest(2, true, true) and not nest(2, false))
        mark(map, 0, fails)
      end }]]
    rules = scripts.load(text, { expose = { nest = nest } })
    check.fails("boom", rules.outer, wf.writable(map), true)
    assert.same({ { plain = 9 }, {} }, { map:terrains(), wf.rule_state(rules).state })
    rules.outer(wf.writable(map))
    assert.same({ plain = 7, ash = 2 }, map:terrains())
    assert.same({ true, true }, wf.rule_state(rules).state)
  end)

  it("cannot grow the map without end, in one call or in many", function()
    for _, body in ipairs {
      "map:layer('l' .. n):set(a, 1)",
      "map:set_terrain(a, ('x'):rep(1e5) .. n)",
      "for i = 1, 3000 do map:link('up', map:cell(n, 99), map:cell(i % 97, i % 89), 1) end",
    } do
      local map = plain(100)
      local grow = scripts.func("local map, a, n = ... " .. body, { memory = 1e6 })
      check.fails(
        "not enough memory for scripts' edits (the limit is 1000000 bytes a map)",
        function()
          for n = 1, 20 do
            grow(wf.writable(map), S(0, 0), n)
          end
        end
      )
      map:layer("the game's own"):fill(1)
    end
  end)

  for _, case in ipairs {
    { "too many names of layers", 4, "map:layer('l' .. i):set(a, 1)" },
    { "too many names of edges", 4, "map:set_edge('e' .. i, a, b, true)" },
    { "too many names of links", 4, "map:link('l' .. i, a, b, 1)" },
    { "memory for scripts' edits", 100, "map:layer('l' .. i):set(a, 1)" },
    { "memory for scripts' edits", 4, "map:set_terrain(a, ('x'):rep(1e4) .. i)" },
  } do
    it("leaves room for the next after it fails with " .. case[1] .. ": " .. case[3], function()
      local map, a, b = plain(case[2]), S(0, 0), S(1, 0)
      local body = "local map, a, b, first, last = ... for i = first, last do %s end"
      local run = scripts.func(body:format(case[3]), { memory = 1e6 })
      local before = map:dump()
      for _ = 1, 5 do
        check.fails(case[1], run, wf.writable(map), a, b, 1, 300)
        assert.same(before, map:dump())
        assert.same({ {}, {} }, { map:edges(), map:links() })
      end
      run(wf.writable(map), a, b, 301, 305)
      run(wf.writable(map), a, b, 1, 5)
      assert.same(map:dump(), wf.map(map:dump()):dump())
    end)
  end

  it("cannot grow the map without end by failing, and can still edit it then", function()
    local map = plain(100)
    map:layer("soot"):fill(1)
    local body = "local map, name, ok = ... map:layer(name):fill(2) assert(ok, 'boom')"
    local run = scripts.func(body, { memory = 1e6 })
    for n = 1, 30 do
      assert.is_false(pcall(run, wf.writable(map), "l" .. n))
    end
    check.fails("memory for scripts' edits", run, wf.writable(map), "new", true)
    run(wf.writable(map), "soot", true)
    assert.equal(2, map:layer("soot"):get(S(5, 5)))
  end)

  it("leaves movers and visions no memory of a terrain that it brought", function()
    local map, a, b = plain(3), S(0, 0), S(2, 0)
    local mover = map:mover { cost = { plain = 1, wall = false, mud = 2 } }
    local vision = map:vision { opaque = "wall" }
    local function look()
      return mover:path(a, b).cost, vision:sees(a, b)
    end
    local body = "local map = ... map:set_terrain(wf.square(1, 0), 'wall') look() error('boom')"
    check.fails("boom", scripts.func(body, { expose = { look = look } }), wf.writable(map))
    map:set_terrain(S(1, 0), "mud")
    assert.same({ 3, true }, { look() })
  end)

  it("can edit again and again, since what it logs is freed", function()
    local map = plain(30)
    local body =
      "local map, n = ... for cell in map:find():each() do map:layer('h'):set(cell, n) end"
    local run = scripts.func(body, { memory = 3e5 })
    for n = 1, 30 do
      run(wf.writable(map), n)
    end
    assert.equal(30, map:layer("h"):get(S(29, 29)))
  end)

  it("arms no finalizer by restoring the state", function()
    local rules = scripts.load [[local meta = {}
      wf.state.t = setmetatable({}, meta)
      meta.__gc = function() ran = true end
      return { fail = function() error("boom") end, check = function()
        wf.state.t = nil
        for _ = 1, 2e5 do local _ = {} end
        return ran
      end }]]
    check.fails("boom", rules.fail, wf.writable(plain(1)))
    assert.is_nil(rules.check())
  end)
end)
