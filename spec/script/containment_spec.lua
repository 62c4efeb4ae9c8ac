local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local LIMITS = { instructions = 3e5, memory = 2e6 }
local INSTRUCTIONS, MEMORY, STACK = "too many instructions", "not enough memory", "stack overflow"
local SPIN = "local function spin() while true do end end "
local ANY = ""

-- stylua: ignore
local RUNAWAYS = {
  { "a loop", INSTRUCTIONS, "while true do end" },
  { "a counted loop", INSTRUCTIONS, "local n = 0 for i = 1, 1e15 do n = n + i end" },
  { "tail calls", INSTRUCTIONS, "local function f() return f() end f()" },
  { "a loop in pcall", INSTRUCTIONS, SPIN .. "while true do pcall(spin) end" },
  { "a caught loop", INSTRUCTIONS, SPIN .. "pcall(pcall, spin)" },
  { "pcall that retries", ANY, SPIN .. "local function f() pcall(spin) pcall(f) f() end f()" },
  { "a loop in a handler", INSTRUCTIONS, SPIN .. "xpcall(error, spin)" },
  { "a handler of a loop", INSTRUCTIONS, SPIN .. "xpcall(spin, spin)" },
  { "a loop in a coroutine", INSTRUCTIONS, SPIN .. "coroutine.wrap(spin)()" },
  { "endless coroutines", INSTRUCTIONS,
    SPIN .. "while 1 do coroutine.resume(coroutine.create(spin)) end" },
  { "short coroutines", INSTRUCTIONS, "while 1 do coroutine.wrap(function() end)() end" },
  { "endless yields", INSTRUCTIONS,
    "for _ in coroutine.wrap(function() while 1 do coroutine.yield(1) end end) do end" },
  { "a loop in __index", INSTRUCTIONS, SPIN .. "local _ = setmetatable({}, { __index = spin }).x" },
  { "a loop in __tostring", INSTRUCTIONS,
    SPIN .. "print(setmetatable({}, { __tostring = spin }))" },
  { "a loop in __pairs", INSTRUCTIONS, SPIN .. "pairs(setmetatable({}, { __pairs = spin }))" },
  { "a loop in __gc", "__gc is not allowed", SPIN .. "setmetatable({}, { __gc = spin })" },
  { "a loop in a comparison", INSTRUCTIONS, SPIN .. "table.sort({ 1, 2 }, spin)" },
  { "a loop in a replacement", INSTRUCTIONS, SPIN .. "string.gsub('a', 'a', spin)" },
  { "__tostring that is tostring", STACK, "tostring(setmetatable({}, { __tostring = tostring }))" },
  { "__pairs that is pairs", STACK, "pairs(setmetatable({}, { __pairs = pairs }))" },
  { "a table that calls itself", "must be a function",
    "local t = {} setmetatable(t, { __call = t })()" },
  { "a table that pcall calls", ANY,
    "local t = setmetatable({}, { __call = pcall }) while true do t() end" },
  { "recursion", ANY, "local function f() return 1 + f() end f()" },
  { "recursion in __index", STACK,
    "local _ = setmetatable({}, { __index = function(t, k) return t[k] .. '' end }).x" },
  { "recursion through gsub", STACK, "local function f() string.gsub('a', 'a', f) end f()" },
  { "recursion through sort", STACK, "local function f() table.sort({ 1, 2 }, f) end f()" },
  { "recursion through coroutines", ANY, "local function f() coroutine.wrap(f)() end f()" },
  { "recursion through wayfare", STACK,
    "local function f() wf.map(setmetatable({}, { __index = f })) end f()" },
  { "a doubling string", MEMORY, "local s = 'x' while true do s = s .. s end" },
  { "a caught doubling string", MEMORY,
    "local s = 'x' while 1 do pcall(function() s = s .. s end) end" },
  { "a huge rep", MEMORY, "local s = ('x'):rep(1e10)" },
  { "a huge concat", MEMORY,
    "local s, t = ('x'):rep(1e5), {} for i = 1, 99 do t[i] = s end table.concat(t)" },
  { "a huge gsub", ANY, "local s = ('x'):rep(1e4) s:gsub('.', s)" },
  { "long strings made again and again", INSTRUCTIONS,
    "local s = ('x'):rep(1e5) for i = 1, 1e9 do local _ = s .. i end" },
  { "a growing list", ANY, "local t = {} for i = 1, 1e9 do t[i] = i end" },
  { "a chain of tables", ANY, "local t while true do t = { t, {}, {}, {}, {} } end" },
  { "a huge move", INSTRUCTIONS, "table.move({}, 1, 5e8, 2)" },
  { "inserts at the front", INSTRUCTIONS, "local t = {} while true do table.insert(t, 1, 0) end" },
  { "a huge unpack", ANY, "table.unpack({}, 1, 1e8)" },
  { "a pattern that backtracks", INSTRUCTIONS,
    "local s = ('a'):rep(60) s:find(('a*'):rep(30) .. 'b')" },
  { "a pattern of options", INSTRUCTIONS, "local s = ('a'):rep(60) s:match(('a?'):rep(60) .. s)" },
  { "a lazy pattern", INSTRUCTIONS, "for _ in ('a'):rep(1e4):gmatch('.-.-.-b') do end" },
  { "unbalanced brackets", INSTRUCTIONS, "local s = ('('):rep(1e5) s:gsub('%b()', '')" },
  { "a long plain search", INSTRUCTIONS,
    "local s = ('a'):rep(2e5) s:find(('a'):rep(1e5) .. 'b', 1, true)" },
  { "a deep pattern", "too complex", "local s = ('a'):rep(1e4) s:match(('a?'):rep(1e4))" },
  { "a flood of print", INSTRUCTIONS, "while true do print('spam') end" },
  { "a huge map", MEMORY, "wf.map { grid = 'hex', width = 8000, height = 8000, fill = 'a' }" },
  { "caught huge maps", MEMORY,
    "while 1 do pcall(wf.map, { grid = 'hex', width = 8000, height = 8000, fill = 'a' }) end" },
  { "maps in a loop", INSTRUCTIONS,
    "while 1 do wf.map { grid = 'hex', width = 300, height = 300, fill = 'a' } end" },
  { "a huge range", INSTRUCTIONS, "local _ = wf.hex(0, 0):range(1000)" },
  { "ranges in a loop", INSTRUCTIONS, "while true do wf.hex(0, 0):range(30) end" },
  { "lines in a loop", ANY, "while true do wf.hex(0, 0):line(wf.hex(9999, 0)) end" },
  { "searches of the game's map", INSTRUCTIONS, "while true do world:find('plain') end" },
  { "calls to the game", INSTRUCTIONS, "while true do echo(1) end" },
  { "calls back through the game", INSTRUCTIONS, "while true do call(function() end) end" },
  { "a loop called back by the game", INSTRUCTIONS, SPIN .. "while true do pcall(call, spin) end" },
  { "recursion through the game", STACK, "local function f() call(f) end f()" },
  { "yielding to the game", "yield", "coroutine.yield()" },
}

local function options()
  return {
    instructions = LIMITS.instructions,
    memory = LIMITS.memory,
    print = function() end,
    expose = {
      world = wf.map { grid = "square", width = 200, height = 200, fill = "plain" },
      echo = function(...)
        return ...
      end,
      call = function(action)
        return action()
      end,
    },
  }
end

local function assert_names(place, cause, message)
  assert.equal(place, message:sub(1, #place), message)
  assert.is_truthy(message:find(cause, 1, true), message)
end

describe("a runaway script", function()
  for _, case in ipairs(RUNAWAYS) do
    local name, cause, code = case[1], case[2], case[3]

    it("is stopped while loading: " .. name, function()
      assert_names("base.lua:2: ", cause, scripts.problem("\n" .. code .. " return {}", options()))
    end)

    it("is stopped in a call, and the rules go on: " .. name, function()
      local text = "return { sum = function(a, b) return a + b end, run = function()\n%s end }"
      local rules = scripts.load(text:format(code), options())
      for _ = 1, 2 do
        local ok, message = pcall(rules.run)
        assert.is_false(ok)
        assert_names("base.lua:2: ", cause, message)
        assert.equal(3, rules.sum(1, 2))
      end
    end)
  end

  it("is stopped by the default limits", function()
    assert_names("base.lua:1: ", "limit is 10000000", scripts.problem("while true do end"))
    assert_names("base.lua:1: ", "limit is 16000000", scripts.problem("local s = ('x'):rep(2e7)"))
    assert_names("base.lua:1: ", STACK, scripts.problem("local function f() f() end f()"))
  end)

  it("is stopped by the clock when its instructions are slow", function()
    local code = "local a = ('x'):rep(1e5) local b = a .. 'y' while a < b do end"
    local limits = { instructions = math.huge, seconds = 0.02 }
    assert_names("base.lua:1: ", "ran too long", scripts.problem(code, limits))
  end)

  it("cannot overflow a waiting coroutine", function()
    local code = [[
      local function dive() coroutine.yield() return 1 + dive() end
      local resume, values = coroutine.wrap(dive), ("x"):rep(200)
      while true do resume(values:byte(1, -1)) end]]
    assert_names("base.lua:", ANY, scripts.problem(code, { memory = 2e6 }))
    check.fails(
      "too many values",
      scripts.func("coroutine.wrap(function() end)(unpack({}, 1, 201))")
    )
  end)

  it("cannot overflow the compiler", function()
    assert_names("base.lua:", ANY, scripts.problem("return " .. ("{"):rep(1e5)))
  end)

  it("cannot return once it has been halted", function()
    check.fails(INSTRUCTIONS, scripts.func(SPIN .. "return pcall(spin)", LIMITS))
    check.fails(MEMORY, scripts.func("return pcall(string.rep, 'x', 1.9e6)", LIMITS))
  end)

  it("cannot run a closing variable unmetered", function()
    local code =
      "local function f() local _ <close> = setmetatable({}, { __close = spin }) spin() end "
    local cause = _VERSION >= "Lua 5.4" and INSTRUCTIONS or "near '<'"
    for _, call in ipairs { "f()", "pcall(f)", "coroutine.wrap(f)()" } do
      assert_names("base.lua:1: ", cause, scripts.problem(SPIN .. code .. call, LIMITS))
    end
  end)

  it("gains nothing from an empty string or a false length", function()
    assert.equal("", scripts.func("return (''):rep(1e15)", LIMITS)())
    local code = [[
      local t = setmetatable({}, { __len = function() return 2e9 end, __index = type })
      table.insert(t, 1, "a")
      table.sort(t)
      return table.concat(t), table.remove(t, 1)]]
    assert.same({ "a", "a" }, { scripts.func(code, LIMITS)() })
  end)

  it("cannot add a finalizer afterwards", function()
    local code = "for i = 1, 1e4 do local m = {} setmetatable({}, m) m.__gc = spin end return 1"
    assert.equal(1, scripts.func(SPIN .. code, LIMITS)())
  end)

  it("fails cleanly wherever memory runs out", function()
    local code = [[
      local kept, grow = {}, coroutine.wrap(function() while true do coroutine.yield() end end)
      for i = 1, 1e9 do
        kept[i] = { tostring(i):rep(i % 300), wf.hex(i, 0):neighbors(), echo { i, function() end } }
        grow(unpack(kept, 1, math.min(i, 200)))
      end]]
    for memory = 250000, 450000, 4999 do
      local limits = options()
      limits.memory, limits.instructions = memory, 1e7
      local ok, message = pcall(scripts.func(code, limits))
      assert.is_false(ok)
      assert_names("base.lua:", MEMORY, message)
    end
  end)
end)

describe("the limits", function()
  it("are fresh for each call and each script", function()
    local work = "for _ = 1, 2e5 do end "
    local run = scripts.load(
      { work .. "return {}", work .. "return { run = function() " .. work .. "end }" },
      LIMITS
    ).run
    for _ = 1, 5 do
      run()
    end
    check.fails(INSTRUCTIONS, scripts.func(work .. work, LIMITS))
  end)

  it("name the script even if they are too low to start with", function()
    for _, memory in ipairs { 1, 1000, 30000 } do
      assert_names("base.lua: ", "the limit is", scripts.problem("return {}", { memory = memory }))
    end
    assert_names("base.lua:", INSTRUCTIONS, scripts.problem(SPIN .. "spin()", { instructions = 1 }))
  end)

  it("do not charge a small mod for the size of the rules", function()
    local base = "return { list = {" .. ("{ a = 1 },"):rep(3000) .. "} }"
    assert.equal(1, scripts.load({ base, "return { x = 1 }" }, { instructions = 2e4 }).x)
  end)

  it("do not count garbage as memory", function()
    local code = [[
      local kept = {}
      for i = 1, 12 do kept[i] = ("x"):rep(1e5) .. i end
      for i = 1, 100 do local _ = kept[1] .. i end
      return #kept]]
    assert.equal(12, scripts.func(code, { memory = 2e6 })())
  end)

  it("let a cave of 256 x 256 be smoothed four times", function()
    local map = scripts.func [[
      local size, seed, walls = 256, 1, {}
      for i = 1 - size - 1, size * size + size + 1 do
        seed = seed * 16807 % 2147483647
        walls[i] = seed % 100 < 45 and 1 or 0
      end
      for _ = 1, 4 do
        local smooth, left, middle = {}, 3, 3
        for i = 1, size * size do
          local right = walls[i + 1 - size] + walls[i + 1] + walls[i + 1 + size]
          smooth[i], left, middle = left + middle + right >= 5 and 1 or 0, middle, right
        end
        table.move(smooth, 1, #smooth, 1, walls)
      end
      local map = wf.map { grid = "square", width = size, height = size, fill = "floor" }
      for i = 1, size * size do
        if walls[i] == 1 then
          map:set_terrain(map:cell((i - 1) % size, math.floor((i - 1) / size)), "wall")
        end
      end
      return map]]()
    assert.near(0.33, map:terrains().wall / 256 ^ 2, 0.05)
  end)

  it("let the next call run, whatever garbage a halted one has left", function()
    local text = [[return { twice = function(n) return 2 * n end, hoard = function()
      local kept = {}
      while true do
        local hash = {}
        for i = 1, 9000 do hash[i + 0.5] = true end
        kept[#kept + 1] = hash
      end
    end }]]
    for memory = 1e6, 1.4e6, 5e4 do
      local rules = scripts.load(text, { memory = memory })
      check.fails(MEMORY, rules.hoard)
      assert.equal(4, rules.twice(2))
    end
  end)

  it("count what a script keeps from call to call", function()
    local hoard = scripts.func("kept = { kept, ('x'):rep(1e5) .. ... }", LIMITS)
    check.fails(MEMORY, function()
      for i = 1, 21 do
        hoard(i)
      end
    end)
  end)
end)

describe("memory that one mod has filled", function()
  local MOD = [[local kept = {}
    return { hoard = function(n) kept[#kept + 1] = %s end }]]
  local OTHER = "return { work = function() local t = {} for i = 1, 2e4 do t[i] = {} end end }"
  local CHURN = "return { churn = function(n) for i = 1, 200 do local _ = { n, i } end end }"

  for _, kind in ipairs {
    "{ n, {}, {} }",
    "('x'):rep(3e4) .. n",
    "wf.map { grid = 'hex', width = 99, height = 99, fill = 'a' }",
  } do
    it("is blamed on it when another runs out: " .. kind, function()
      local rules = scripts.load({ OTHER, MOD:format(kind), CHURN }, { memory = 1e6 })
      local n = 0
      repeat
        n = n + 1
      until not (pcall(rules.hoard, n) and (n % 8 > 0 or pcall(rules.churn, n)))
      local _, message = pcall(rules.work)
      assert_names(
        "base.lua:1: " .. MEMORY,
        "shared by all scripts, and mod1.lua holds most",
        message
      )
    end)
  end
end)

describe("a script's reach", function()
  it("holds no files, system, loaders or chance", function()
    local absent = scripts.func [[
      return { io, os, debug, package, jit, ffi, load, loadstring, loadfile, dofile,
        getfenv, setfenv,
        collectgarbage, newproxy, module, string.dump, ("").dump, math.random, math.randomseed,
        wf.internal, wf.load, wf.ruleset, compile, spend, describe }]]
    assert.same({}, absent())
    for _, name in ipairs { "io", "os", "ffi", "jit", "debug", "wayfare.core", "wayfare.files" } do
      assert_names("base.lua:1: ", "no module", scripts.problem(("require %q"):format(name)))
    end
  end)

  it("does not take in the game's libraries, or another script's", function()
    local rules = scripts.load {
      "return { shout = function(s) return s:upper() .. string.upper(s) .. tostring(leak) end }",
      [[string.upper, wf.hex, leak, tostring = nil, nil, 1, nil
        pcall(function() getmetatable("").__index.upper = nil end)
        pcall(function() getmetatable(wf.square(0, 0)).__index = nil end)
        return {}]],
      "return { x = wf.hex(1, 2).q + wf.square(1, 2).x }",
    }
    assert.same({ "AAnil", 2, "A" }, { rules.shout("a"), rules.x, ("a"):upper() })
    assert.is_nil(rawget(_G, "leak"))
  end)

  it("leaves the game's hook and compiler as they were", function()
    local jit = rawget(_G, "jit")
    local function observe()
      return { debug.gethook(), jit and jit.status() }
    end
    local before = observe()
    scripts.problem("while true do end", LIMITS)
    assert.same(before, observe())
  end)

  it("takes no bytecode, as a script or as a sibling", function()
    local bytecode = string.dump(function()
      return {}
    end)
    for _, start in ipairs { "", "\239\187\191" } do
      local files = { ["a.lua"] = start .. bytecode, ["b.lua"] = "return require 'a'" }
      for _, path in ipairs { "a.lua", "b.lua" } do
        local _, problem = wf.ruleset(path, scripts.reading(files))
        assert_names("a.lua:1: ", "bytecode", problem)
      end
    end
    local _, problem = wf.ruleset("a.lua", scripts.reading { ["a.lua"] = "#!\n" .. bytecode })
    assert_names("a.lua:2: ", "", problem)
  end)

  it("ends at its own folder", function()
    -- stylua: ignore
    local names = {
      "../secret", "..secret", "..", ".", "", "/game/secret", "lib/../../secret", "..\\secret",
      "C:/secret", "C:secret", "lib//a", "a\0b", "a.", "~/secret", "con", "lib.NUL", "com1",
      ("a"):rep(300),
    }
    for _, name in ipairs(names) do
      local asked = {}
      local _, problem = wf.ruleset("mods/a/mod.lua", {
        expose = { name = name },
        read = function(path)
          asked[#asked + 1] = path
          return "require(name)"
        end,
      })
      assert_names("mods/a/mod.lua:1: ", "not the name of a file in this script's folder", problem)
      assert.same({ "mods/a/mod.lua" }, asked)
    end
  end)
end)

describe("returned data", function()
  local cases = {
    { "contains itself", "local t = {} t.a = { b = t }" },
    { "contains itself", "local t = {} t[t] = 1" },
    { "nested too deeply", "local t = {} for _ = 1, 5000 do t = { t } end" },
    { "", "local t = {} for _ = 1, 60 do t = { t, t } end" },
    { "too large", "local t, s = {}, ('x'):rep(1e5) for i = 1, 1000 do t[i] = s end" },
    { ANY, "local t, row = {}, {} for i = 1, 700 do t[i], row[i] = row, true end" },
    { "a thread cannot be passed out", "local t = { coroutine.create(function() end) }" },
  }

  it("is refused if it is cyclic, too deep, too large or no data", function()
    for _, case in ipairs(cases) do
      local cause, code = case[1], case[2]
      local as_table = code .. " return { t = t }"
      assert_names("base.lua:", cause, scripts.problem(as_table, LIMITS))
      assert_names("mod1.lua:", cause, scripts.problem({ "return { t = {} }", as_table }, LIMITS))
      local as_edit = "return function(rules) " .. code .. " rules.t = t end"
      assert_names("base.lua:", cause, scripts.problem(as_edit, LIMITS))
      local _, message = pcall(scripts.func(code .. " return t", LIMITS))
      assert_names("base.lua:1: ", cause, message)
    end
  end)

  it("may be nested up to the limit", function()
    local nest = scripts.func("local t = {} for _ = 2, ... do t = { t } end return t")
    assert.is_table(nest(200))
    check.fails("nested too deeply (the limit is 200)", nest, 201)
  end)

  it("is read without running its metamethods", function()
    local meta = "{ __index = spin, __newindex = spin, __pairs = spin, __len = spin, __eq = spin }"
    local text = SPIN .. "return setmetatable({ a = setmetatable({ %s = 1 }, %s) }, %s)"
    local rules =
      scripts.load({ text:format("x", meta, meta), text:format("y", meta, meta) }, LIMITS)
    assert.same({ a = { x = 1, y = 1 } }, rules)
    assert.is_nil(getmetatable(rules.a))
  end)
end)

describe("memory that is refused inside a string function", function()
  -- LuaJIT crashed when the call before had left the top of the stack at one place below.
  it("stops the script, wherever on the stack the call stands", function()
    local text = "local c = require('wayfare').hex(1, 1) local u, f = c.unpack, string.%s "
      .. "local t, s = {}, ('x'):rep(1e5) "
      .. "for i = 1, 1e9 do u(c) %s t[i] = f(s, i) s = t[i] .. i end"
    for _, name in ipairs({ "lower", "reverse", "sub", "upper" }) do
      for locals = 0, 8 do
        local problem =
          scripts.problem(text:format(name, ("local a = 1 "):rep(locals)), { memory = 1e6 })
        assert_names("base.lua:1:", MEMORY, problem)
      end
    end
  end)
end)
