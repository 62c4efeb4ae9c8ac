local check = require("spec.support.check")
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local function value_of(code)
  return { scripts.func(code)() }
end

describe("patterns in a script", function()
  local PROBE = [[
    local subject, pattern, start = ...
    local function try(...)
      local results = { pcall(...) }
      return results[1] and results or "error"
    end
    local function all()
      local found = {}
      for a, b in string.gmatch(subject, pattern) do found[#found + 1] = { a, b } end
      return found
    end
    return {
      find = try(string.find, subject, pattern, start),
      plain = try(string.find, subject, pattern, start, true),
      match = try(string.match, subject, pattern, start),
      gmatch = try(all),
      text = try(string.gsub, subject, pattern, "<%0%%%1>"),
      keyed = try(string.gsub, subject, pattern, { a = 1, b = false, [2] = "two" }, 2),
      called = try(string.gsub, subject, pattern, function(a, b) return b or a ~= "a" and "?" end),
    }]]
  -- stylua: ignore
  local ITEMS = {
    "a", "a", "b", ".", ".", "*", "+", "-", "?", "(", ")", "(.)", "(a*)", "()", "^", "$", "%",
    "[", "]", "%b()", "%baa", "%b", "%f[%w]", "%f[^a]", "%f",
    "%a", "%A", "%d", "%s", "%S", "%w", "%p", "%u", "%l", "%x", "%c", "%g", "%.", "%1", "%2", "%0",
    "[ab]", "[^a]", "[a-c1]", "[%d-]", "[]a]", "[^]]", "[%]]",
  }
  local BYTES = { "a", "a", "a", "b", "F", "1", " ", "\n", "(", ")", "]", "-", ".", "\0", "\200" }

  local function words(random, choices, most)
    local list = {}
    for i = 1, random:int(0, most) do
      list[i] = random:pick(choices)
    end
    return table.concat(list)
  end

  -- Earlier Luas differ in empty matches, and in what they refuse.
  if _VERSION >= "Lua 5.4" then
    it("answer as Lua's own do", function()
      local ours, theirs, random = scripts.func(PROBE), load(PROBE), new_random(8)
      for _ = 1, 3000 do
        local subject, pattern = words(random, BYTES, 8), words(random, ITEMS, 5)
        local start = random:chance(0.6) and 1 or random:int(-10, 10)
        assert.same(
          theirs(subject, pattern, start),
          ours(subject, pattern, start),
          ("%q %q"):format(subject, pattern)
        )
      end
    end)
  end

  it("are those of Lua 5.4 on every runtime", function()
    assert.same({ "-a-c-", 3 }, value_of([[return ("abc"):gsub("b*", "-")]]))
    assert.same({ "hp", "12", 8 }, value_of([[return (" hp= 12"):match("(%a+)=%s*(%d+)()")]]))
    assert.same({ 2, 3 }, value_of([[return ("a\0b"):find("\0.")]]))
    assert.same({ "a, a, a", "" }, value_of([[return ("a"):rep(3, ", "), ("a"):rep(-1)]]))
    check.fails(
      "base.lua:1: malformed pattern (missing ']')",
      scripts.func([[local _ = ("a"):find("[a")]])
    )
  end)
end)

describe("tables in a script", function()
  it("insert, remove, move, pack and join", function()
    local results = value_of [[
      local t = { "b", "d" }
      table.insert(t, "e") table.insert(t, 1, "a") table.insert(t, 3, "c")
      local all, second, last = table.concat(t), table.remove(t, 2), table.remove(t)
      return all, second, last, t, table.remove({}), table.move({ 1, 2, 3 }, 1, 3, 2),
        table.move({ 1, 2, 3 }, 2, 3, 1), table.move({ 1, 2 }, 1, 2, 2, { 0 }), table.pack(nil, 1),
        table.concat({ 1, 2, 3, 4 }, "+", 2, 3), unpack({ 1, 2, 3 }, 2)]]
    -- stylua: ignore
    assert.same({
      "abcde", "b", "e", { "a", "c", "d" }, nil, { 1, 1, 2, 3 }, { 2, 3, 3 }, { 0, 1, 2 },
      { nil, 1, n = 2 }, "2+3", 2, 3,
    }, results)
    check.fails("table.insert: position: expected", scripts.func("table.insert({}, -2e9, 1)"))
    check.fails("table.concat: item 2: expected", scripts.func("table.concat { 1, {} }"))
  end)

  it("sort, keeping equal items in their order", function()
    local sort =
      scripts.func("local t = ... table.sort(t, function(a, b) return a[1] < b[1] end) return t")
    local random = new_random(1)
    for length = 0, 70 do
      local list = {}
      for i = 1, length do
        list[i] = { random:int(1, 6), i }
      end
      local sorted = sort(list)
      table.sort(list, function(a, b)
        return a[1] * 100 + a[2] < b[1] * 100 + b[2]
      end)
      assert.same(list, sorted)
    end
    assert.same(
      { { "B", "a", "ab" } },
      value_of("local t = { 'ab', 'a', 'B' } table.sort(t) return t")
    )
  end)

  it("are visited by pairs in one order everywhere", function()
    local keys = {
      -1,
      1,
      2.5,
      10,
      "B",
      "a",
      "b",
      false,
      true,
      wf.square(5, 0),
      wf.square(0, 1),
      wf.hex(-1, 0),
      wf.hex(0, 0),
    }
    local set = {}
    for i = #keys, 1, -1 do
      set[keys[i]] = true
    end
    assert.same(
      keys,
      scripts.func("local t = {} for key in pairs(...) do t[#t + 1] = key end return t")(set)
    )
    local code = "local t, s = { a = 1, b = 2, c = 3 }, '' "
      .. "for k in pairs(t) do s, t.b = s .. k, nil end return s"
    assert.same({ "ac" }, value_of(code))
  end)
end)

describe("the rest of a script's library", function()
  it("has coroutines that last from call to call", function()
    local rules = scripts.load [[return { next = coroutine.wrap(function(n)
      for i = 1, 2 do n = n + coroutine.yield(n) end
      return n
    end) }]]
    assert.same({ 1, 3, 6 }, { rules.next(1), rules.next(2), rules.next(3) })
    check.fails("cannot resume dead coroutine", rules.next)
  end)

  it("has xpcall with arguments, and the same math everywhere", function()
    assert.same({ true, 3 }, value_of("return xpcall(math.max, print, 1, 3)"))
    assert.same({ false, "E" }, value_of("return xpcall(error, string.upper, 'e', 0)"))
    local results = value_of("return math.atan(1, -1), math.log(8, 2), math.floor(2.5)")
    assert.near(3 * math.pi / 4, results[1], 1e-12)
    assert.near(3, results[2], 1e-12)
  end)

  it("has metatables", function()
    local code = [[
      local Unit = { __tostring = function(self) return self.name end }
      function Unit.__call() return 1 end
      Unit.__index = Unit
      local unit = setmetatable({}, Unit)
      Unit.name = "orc"
      return tostring(unit), unit(), getmetatable(unit) == Unit,
        getmetatable(setmetatable(unit, nil))]]
    assert.same({ "orc", 1, true }, value_of(code))
  end)
end)
