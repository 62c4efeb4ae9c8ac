local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local seeded = require("spec.support.random")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local function merged(base, mod)
  return scripts.load { "return " .. base, "return " .. mod }
end

describe("wf.append", function()
  local function hooks(...)
    return scripts.load { ... }
  end

  it("adds to a list, or starts one, and is never a conflict", function()
    local one, two = "return { a = { b = wf.append(1) } }", "return { a = { b = wf.append(2, 3) } }"
    for base, expected in pairs {
      ["return {}"] = { 1, 2, 3 },
      ["return { a = { b = {} } }"] = { 1, 2, 3 },
      ["return { a = { b = { 0 } } }"] = { 0, 1, 2, 3 },
      ["return { a = { b = wf.append(0) } }"] = { 0, 1, 2, 3 },
    } do
      for _, rules in ipairs { hooks(base, one, two), hooks(base, one, two, "return {}") } do
        assert.same({ a = { b = expected } }, rules)
        assert.same({}, wf.rule_conflicts(rules))
        assert.equal("mod1.lua", wf.rule_source(rules, { "a", "b", #expected - 2 }))
        assert.equal("mod2.lua", wf.rule_source(rules, { "a", "b", #expected }))
      end
    end
  end)

  it("is no conflict with a mod that took away, but a mod that replaces its list is", function()
    local base, adds = "return { a = { 1, 2 } }", "return { a = wf.append(3) }"
    for _, takes in ipairs { "return { a = wf.remove }", "return function(r) r.a[2] = nil end" } do
      assert.same({}, wf.rule_conflicts(hooks(base, takes, adds)))
      assert.same({}, wf.rule_conflicts(hooks(base, takes, adds, "return {}")))
    end
    assert.equal(
      "mod1.lua",
      wf.rule_conflicts(hooks(base, adds, "return { a = { 4 } }"))[1].earlier
    )
  end)

  it("can be used twice, nested, and returned by a function", function()
    local mod = [[local more = wf.append({ to = wf.append("x") })
      return function() return { a = more, b = more, c = wf.append() } end]]
    local item = { to = { "x" } }
    assert.same({ a = { 1, item }, b = { 2, item }, c = {} }, hooks("return {a={1}, b={2}}", mod))
  end)

  it("is refused as an item of a list, which would replace the list", function()
    assert.matches(
      "hooks[1]: wf.append cannot be an item of a list",
      scripts.problem { "return { hooks = { 1 } }", "return { hooks = { wf.append(2) } }" },
      1,
      true
    )
  end)

  it("is refused on anything else, and where it would lose items", function()
    local base = "return { n = 1, off = false, keyed = { x = 1 }, list = { 1 } }"
    for mod, cause in pairs {
      ["return { n = wf.append(2) }"] = "n: wf.append adds to a list, but the rules so far have",
      ["return { off = wf.append(2) }"] = "off: wf.append adds to a list",
      ["return { keyed = wf.append(2) }"] = "have a table of keys here",
      ["return { list = wf.append(2, nil) }"] = "wf.append: item 2 is nil",
      ["return { list = wf.append(wf.remove) }"] = "wf.remove cannot take an item",
      ["return function(r) r.list = wf.append(2) end"] = "list: wf.append works only in a table",
      ["return wf.append(2)"] = "wf.append needs a key",
    } do
      local problem = scripts.problem { base, mod }
      assert.matches("^mod1.lua:1: ", problem)
      assert.matches(cause, problem, 1, true)
    end
  end)
end)

describe("layering", function()
  it("merges tables key by key, in the order given", function()
    local rules = scripts.load {
      "return { cost = { plain = 1, water = false }, name = 'base' }",
      "return { cost = { water = 1, ice = 2 }, name = 'winter' }",
      "return { cost = { ice = false } }",
    }
    assert.same({ cost = { plain = 1, water = 1, ice = false }, name = "winter" }, rules)
  end)

  it("replaces lists whole, and values of another kind", function()
    assert.same({ a = { 9 } }, merged("{ a = { 1, 2, 3 } }", "{ a = { 9 } }"))
    assert.same({ a = { { y = 2 } } }, merged("{ a = { { x = 1 } } }", "{ a = { { y = 2 } } }"))
    assert.same({ a = { x = 1 } }, merged("{ a = { 1 } }", "{ a = { x = 1 } }"))
    assert.same({ a = { 1 } }, merged("{ a = { x = 1 } }", "{ a = { 1 } }"))
    assert.same(
      { a = 1, b = { x = 1 } },
      merged("{ a = { x = 1 }, b = 1 }", "{ a = 1, b = { x = 1 } }")
    )
  end)

  it("merges what looks like a list into numbers with gaps", function()
    local base = "{ xp = { [1] = 0, [5] = 100, [10] = 900 } }"
    assert.same({ xp = { 10, [5] = 100, [10] = 900 } }, merged(base, "{ xp = { [1] = 10 } }"))
    assert.same({ xp = { [5] = 100, [10] = 900 } }, merged(base, "{ xp = { [1] = wf.remove } }"))
  end)

  it("gives the same rules and history, whether or not mods follow a table", function()
    local VALUES = { "1", "2", "false", "wf.remove", "{}", "{ 1, 2 }", "{ [2] = 1 }" }
    for seed = 1, 60 do
      local random = seeded(seed)
      local function table_text(depth)
        local fields = {}
        for _, key in ipairs { "a", "b", '["c.d"]' } do
          local value = depth < 3 and random:int(0, 1) == 0 and table_text(depth + 1)
          local field = key .. " = " .. (value or random:pick(VALUES))
          fields[#fields + 1] = random:int(0, 2) > 0 and field or nil
        end
        return "{ " .. table.concat(fields, ", ") .. " }"
      end
      local tables, functions = {}, {}
      for i = 1, 5 do
        tables[i] = "return " .. table_text(1)
        functions[i] = "return function() " .. tables[i] .. " end"
      end
      local function outcome(texts)
        local rules, sources = scripts.load(texts), {}
        for _, key in ipairs { "a", "b", "a.a", "a.b", "b.a.b", '["c.d"].a', "a[2]" } do
          sources[key] = wf.rule_source(rules, key)
        end
        return { rules, sources, wf.rule_conflicts(rules) }
      end
      assert.same(outcome(functions), outcome(tables), "seed " .. seed)
    end
  end)

  it("refuses at once a few tables that stand for too many", function()
    local bomb = "local t = {} for _ = 1, 70 do t = { a = t, b = t } end return t"
    for _, texts in ipairs { { bomb }, { "return {}", bomb, "return {}" } } do
      assert.matches("^%w+.lua:1: not enough memory for the rules", scripts.problem(texts))
    end
  end)

  it("takes {} to clear a list, and to leave any other table", function()
    local rules =
      merged("{ a = { 1 }, b = { x = 1 }, c = 1 }", "{ a = {}, b = {}, c = {}, d = {} }")
    assert.same({ a = {}, b = { x = 1 }, c = {}, d = {} }, rules)
  end)

  it("deletes at wf.remove, and leaves none of it behind", function()
    local mod =
      "{ a = wf.remove, b = { x = wf.remove }, new = { z = wf.remove }, none = wf.remove }"
    assert.same({ b = { y = 2 }, new = {} }, merged("{ a = { 1 }, b = { x = 1, y = 2 } }", mod))
    assert.same({}, scripts.load("return { a = wf.remove }"))
    assert.same({}, merged("{ a = 1 }", "function(rules) rules.a = wf.remove end"))
    local problem = scripts.problem { "return {}", "return { a = { 1, wf.remove } }" }
    assert.matches("^mod1.lua:1: a%[2%]: wf.remove cannot take an item out of a list", problem)
  end)

  it("changes a table that is used twice only where the mod says", function()
    local rules = scripts.load {
      "local foot = { plain = 1 } return { a = foot, b = foot }",
      "return function(rules) rules.c = rules.b end",
      "return { a = { plain = 2 }, c = { plain = 3 } }",
    }
    assert.same({ a = { plain = 2 }, b = { plain = 1 }, c = { plain = 3 } }, rules)
  end)

  it("lets a function edit the rules so far, and wrap earlier functions", function()
    local wrap =
      "return function(rules) local hit = rules.hit; rules.hit = function(n) return %s end end"
    local rules = scripts.load {
      "return { steps = { 1 }, hit = function(n) return n + 1 end }",
      wrap:format("hit(n) * 2"),
      wrap:format("hit(n) - 3"),
      "return function(rules) table.insert(rules.steps, 2) return { more = #rules.steps } end",
    }
    assert.same({ 7, { 1, 2 }, 2 }, { rules.hit(4), rules.steps, rules.more })
  end)

  it("shows a function what later mods changed", function()
    local rules = scripts.load {
      "local rules = { power = 1 } function rules.hit() return rules.power end return rules",
      "return function(rules) rules.twice = function() return 2 * rules.power end end",
      "return { power = 5 }",
    }
    assert.same({ 5, 10 }, { rules.hit(), rules.twice() })
  end)

  it("gives no rules for no scripts", function()
    assert.same({}, wf.ruleset {})
  end)
end)

describe("a script that fails", function()
  it("is named, with the line", function()
    assert.matches("^mod1.lua:3: ", scripts.problem { "return {}", "\n\nreturn { a = = 1 }" })
    assert.matches(
      "^mod1.lua:2: attempt to index",
      scripts.problem { "return {}", "return function(r)\nr.a.b = 1 end" }
    )
    assert.equal(
      "base.lua:2: boom (while loading mod1.lua)",
      scripts.problem {
        "return { f = function()\nerror('boom') end }",
        "return function(r) r.f() end",
      }
    )
    assert.matches("^base.lua:1: .* but this one returns nothing$", scripts.problem("local a = 1"))
    assert.matches("^base.lua:1: .* returns a number$", scripts.problem("return 5"))
    assert.same({ nil, "gone.lua: no such file" }, { wf.ruleset("gone.lua", scripts.reading {}) })
  end)
end)

describe("wf.ruleset", function()
  it("refuses misuse by name", function()
    check.fails("paths: expected a path or a list of paths, got nil", wf.ruleset)
    check.fails("paths[2]: expected a path, got number", wf.ruleset, { "a.lua", 5 })
    check.fails("paths: expected a list", wf.ruleset, { base = "a.lua" })
    check.fails("options: expected a table", wf.ruleset, {}, "b.lua")
    check.fails('memroy: unknown key (did you mean "memory"?)', wf.ruleset, {}, { memroy = 1 })
    check.fails("read: expected a function", wf.ruleset, {}, { read = "x" })
    check.fails("memory: expected 1 or more, got -1", wf.ruleset, {}, { memory = -1 })
    check.fails(
      "instructions: expected a number, got NaN",
      wf.ruleset,
      {},
      { instructions = 0 / 0 }
    )
    check.fails("expose.log: a userdata cannot", wf.ruleset, {}, { expose = { log = io.stdout } })
    for _, call in ipairs { wf.reload_rules, wf.rule_source, wf.rule_conflicts } do
      check.fails("rules: expected the table that wf.ruleset returned", call, {})
    end
    check.fails("key: expected", wf.rule_source, wf.ruleset {}, 5)
  end)

  it("routes print to the game", function()
    local lines = {}
    local function note(line, script)
      lines[#lines + 1] = script .. ": " .. line
    end
    local texts = { "return { f = function() print(wf.hex(1, 2), nil) end }", "print() return {}" }
    scripts.load(texts, { print = note }).f()
    assert.same({ "mod1.lua: ", "base.lua: hex(1, 2)\tnil" }, lines)
  end)
end)

describe("scripts on disk", function()
  local folder
  lazy_setup(function()
    folder = shell.folder {
      ["secret.lua"] = "return 'secret'",
      ["a/mod.lua"] = "return { a = require 'util', b = require 'lib.deep', c = require 'lib' }",
      ["a/util.lua"] = "count = (count or 0) + 1 return 'a' .. count",
      ["a/lib/deep.lua"] = "return require 'util'",
      ["a/lib/init.lua"] = "return ...",
      ["b/mod.lua"] = "return { d = require 'util' }",
      ["b/util.lua"] = "return 'b'",
      ["b/loop.lua"] = "require 'loop'",
      ["b/peek.lua"] = "require 'secret'",
      ["b/uses_bad.lua"] = "require 'bad'",
      ["b/bad.lua"] = "\n\nerror('boom')",
      ["saved.lua"] = "\239\187\191#!/usr/bin/lua\r\nreturn { a = [[x\r\ny]],\r\n"
        .. "f = function() error('e') end }\r\n",
      ["wide.lua"] = "\255\254r\0e\0",
    }
  end)
  lazy_teardown(function()
    shell.remove(folder)
  end)

  local function problem_of(name)
    local _, problem = wf.ruleset(folder .. "/" .. name)
    return (problem:gsub(folder:gsub("%p", "%%%0") .. "/", ""))
  end

  it("require their own siblings, each once", function()
    local rules = wf.ruleset { folder .. "/a/mod.lua", folder .. "/b/mod.lua" }
    assert.same({ a = "a1", b = "a1", c = "lib", d = "b" }, rules)
  end)

  it("explain a require that fails", function()
    assert.equal(
      'b/peek.lua:1: require: no module "secret": there is no file b/secret.lua',
      problem_of("b/peek.lua")
    )
    assert.matches('^b/loop.lua:1: require: "loop" requires itself', problem_of("b/loop.lua"))
    assert.equal("b/bad.lua:3: boom (while loading b/uses_bad.lua)", problem_of("b/uses_bad.lua"))
  end)

  it("load with a byte order mark, CRLF and a #! line", function()
    local rules = assert(wf.ruleset(folder .. "/saved.lua"))
    assert.equal("x\ny", rules.a)
    check.fails("saved.lua:4: e", rules.f)
  end)

  it("say what is wrong with a file that is no script", function()
    assert.equal("wide.lua:1: the file is UTF-16: save it as UTF-8", problem_of("wide.lua"))
    assert.equal("gone.lua: No such file or directory", problem_of("gone.lua"))
    assert.matches("^a: ", problem_of("a"))
  end)
end)

describe("wf.reload_rules", function()
  local files, rules
  before_each(function()
    files = { ["a.lua"] = "return { n = 1, old = true, f = function() return game end }" }
    rules = wf.ruleset("a.lua", scripts.reading(files, { expose = { game = "chess" } }))
  end)

  it("replaces the content, with the same options", function()
    local old = rules.f
    files["a.lua"] = "return { n = 2, f = function() return game .. '!' end }"
    assert.is_true(rawequal(rules, wf.reload_rules(rules)))
    assert.same({ 2, nil, "chess!", "chess" }, { rules.n, rules.old, rules.f(), old() })
  end)

  it("leaves the old rules in force if a script fails", function()
    files["b.lua"] = "return function(rules) rules.n = 5\nerror('boom') end"
    assert.same({ nil, "b.lua:2: boom" }, { wf.reload_rules(rules, { "a.lua", "b.lua" }) })
    assert.same({ 1, "chess", "a.lua" }, { rules.n, rules.f(), wf.rule_source(rules, "n") })
    assert.is_table(wf.reload_rules(rules))
  end)

  it("can switch to other scripts for good", function()
    files["b.lua"] = "return { n = 5 }"
    wf.reload_rules(rules, { "a.lua", "b.lua" })
    wf.reload_rules(rules)
    assert.same({ 5, "b.lua" }, { rules.n, wf.rule_source(rules, "n") })
  end)
end)
