local check = require("spec.support.check")
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

-- Orders the mods named in `given`. `abouts` holds the inside of each one's table.
local function order(given, abouts)
  local files, folders = {}, {}
  for name in given:gmatch("%S+") do
    folders[#folders + 1] = "mods/" .. name
    files["mods/" .. name .. "/mod.lua"] = "return {}"
    files["mods/" .. name .. "/about.lua"] = abouts[name] and "return { " .. abouts[name] .. " }"
  end
  local mods, problem = wf.order_mods(folders, scripts.reading(files))
  local names = {}
  for i, mod in ipairs(mods or {}) do
    names[i] = mod.name
  end
  return problem or table.concat(names, " ")
end

describe("wf.order_mods", function()
  it("gives each about.lua's table, with a name and a path", function()
    local files =
      { ["mods/w/about.lua"] = "return { name = 'winter', version = '1.2', by = 'me' }" }
    files["mods/w/mod.lua"], files["mods/bare/mod.lua"], files["C:/mods/dos/mod.lua"] = "", "", ""
    assert.same({
      { name = "winter", version = "1.2", by = "me", path = "mods/w/mod.lua" },
      { name = "bare", path = "mods/bare/mod.lua" },
      { name = "dos", path = "C:/mods/dos/mod.lua" },
    }, wf.order_mods({ "mods/w", "./mods/bare/", "C:\\mods\\dos\\" }, scripts.reading(files)))
    assert.same({}, wf.order_mods {})
  end)

  it("keeps the given order, except where it moves a mod later", function()
    assert.equal("c a b", order("c a b", {}))
    assert.equal("b c a d", order("a b c d", { a = "needs = { 'c' }" }))
    assert.equal("c b a", order("a b c", { a = "after = { 'b' }", b = "after = { 'x', 'c' }" }))
  end)

  it("puts every mod after those that it names, and leaves a right order alone", function()
    local random = new_random(1)
    for _ = 1, 20 do
      local names, abouts, earlier = { "1" }, {}, {}
      for i = 2, 8 do
        table.insert(names, random:int(1, i), tostring(i))
        earlier[i] = random:int(1, i - 1)
        abouts[tostring(i)] = ("%s = { '%d' }"):format(random:pick { "needs", "after" }, earlier[i])
      end
      local sorted = order(table.concat(names, " "), abouts)
      for i = 2, 8 do
        assert.is_true(sorted:find(earlier[i]) < sorted:find(i), sorted)
      end
      assert.equal(sorted, order(sorted, abouts))
    end
  end)

  it("names a missing need, a cycle, and two mods of one name", function()
    assert.equal(
      'mods/a/about.lua: "a" needs "sesons", which is not among the mods (did you mean "seasons"?)',
      order("a seasons", { a = "needs = { 'sesons' }" })
    )
    assert.equal(
      'mods/b/about.lua: the mods form a cycle: "b" comes after "c", which needs "b"',
      order("a b c", { a = "needs = { 'b' }", b = "after = { 'c' }", c = "needs = { 'b' }" })
    )
    assert.equal(
      'mods/b/about.lua: two mods are named "a": mods/a/mod.lua and mods/b/mod.lua',
      order("a b", { b = "name = 'a'" })
    )
  end)

  it("runs about.lua in a sandbox, and names its mistakes", function()
    for inside, cause in pairs {
      ["name = os.time()"] = "attempt to index",
      ["name = ('x'):rep(1e9)"] = "not enough memory",
      ["name = 5"] = "name: expected text, got 5",
      ["needs = 'b'"] = 'needs: expected a list of names, such as { "seasons" }, got "b"',
      ["needs = { b = '1.0' }"] = "got a table with keys or gaps",
      ["after = { 'b', true }"] = "after[2]: expected the name of a mod, got true",
      ["name = "] = "unexpected symbol",
    } do
      local problem = order("a", { a = inside })
      assert.matches("^mods/a/about.lua:1: ", problem)
      assert.matches(cause, problem, 1, true)
    end
  end)

  it("refuses a folder that has no mod.lua", function()
    local options = scripts.reading { ["a/about.lua"] = "return {}", ["b/mod.lua"] = "return {}" }
    assert.same(
      { nil, "a/mod.lua: no such file (expected a mod's folder)" },
      { wf.order_mods({ "b", "a" }, options) }
    )
    assert.is_nil((wf.order_mods({ "b/mod.lua" }, options)))
  end)

  it("is named as the remedy when a rule set is given a folder or a nested list", function()
    local options = scripts.reading { ["a/mod.lua"] = "return {}" }
    assert.matches("^a: this is a mod's folder.*order_mods", select(2, wf.ruleset("a", options)))
    assert.equal("b: no such file", select(2, wf.ruleset("b", options)))
    local nested = { "base.lua", wf.order_mods({ "a" }, options) }
    check.fails("paths[2]: expected a path, got a list (put the base", wf.ruleset, nested, options)
  end)

  it("raises on misuse", function()
    check.fails("folders: expected a list of folders", wf.order_mods, "mods/a")
    check.fails("folders[1]: expected a path", wf.order_mods, { 1 })
    check.fails('raed: unknown key (did you mean "read"?)', wf.order_mods, {}, { raed = print })
    check.fails("read: expected a function", wf.order_mods, {}, { read = "" })
  end)

  it("gives entries that rule sets take in place of paths", function()
    local options = scripts.reading {
      ["base.lua"] = "return { n = 1 }",
      ["a/mod.lua"] = "return { n = 2 }",
    }
    local mod = wf.order_mods({ "a" }, options)[1]
    local rules = wf.ruleset({ "base.lua", mod }, options)
    assert.same({ 2, "a/mod.lua" }, { rules.n, wf.rule_source(rules, "n") })
    assert.equal(1, wf.reload_rules(rules, { mod, "base.lua" }).n)
    assert.equal(2, wf.ruleset(mod, options).n)
  end)
end)
