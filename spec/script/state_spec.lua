local check = require("spec.support.check")
local cjson = require("cjson")
local dkjson = require("dkjson")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local KEEPER = [[local state = wf.state
  state.loaded = true
  return {
    get = function() return state end,
    put = function(values) for key, value in pairs(values) do wf.state[key] = value end end,
  }]]

-- What spec/samples/state.json holds.
local SAMPLE = {
  turn = 12,
  weather = "neige fondue à 0°",
  calm = false,
  log = { "a", "b" },
  empty = {},
  camp = wf.hex(1, -2),
  third = 1 / 3,
  never = math.huge,
  raw = "\255\0",
  fires = { [7] = true, [wf.square(3, 4)] = { age = 2.5 } },
}

local function sample_text()
  local file = assert(io.open("spec/samples/state.json", "rb"))
  local text = file:read("*a")
  file:close()
  return text
end

describe("wf.state", function()
  it("is one table for all the scripts of a rule set, kept across calls", function()
    local texts = { KEEPER, "return { add = function() wf.state.n = (wf.state.n or 0) + 1 end }" }
    local rules, other = scripts.load(texts), scripts.load(texts)
    rules.add()
    rules.add()
    assert.same({ loaded = true, n = 2 }, rules.get())
    assert.same({ format = 1, state = { loaded = true } }, wf.rule_state(other))
    assert.same({ format = 1, state = {} }, wf.rule_state(scripts.load("return {}")))
  end)

  it("cannot be replaced by a script", function()
    assert.matches("^base.lua:1: wf.state cannot be replaced", scripts.problem("wf.state = {}"))
    assert.equal(1, scripts.load("wf.state = wf.state or {} wf.mine = 1 return { n = wf.mine }").n)
  end)

  it("survives dkjson and cjson, and replaces what the scripts set as they load", function()
    local rules = scripts.load(KEEPER)
    rules.put(SAMPLE)
    rules.put { odd = { n = 1 }, ["$x"] = { [2] = 1e300 }, big = 2 ^ 53, loaded = false }
    for _, json in ipairs { dkjson, cjson } do
      local saved = json.decode(json.encode(wf.rule_state(rules)))
      assert.same(rules.get(), scripts.load(KEEPER, { state = saved }).get())
    end
  end)

  it("reads the frozen sample, and writes it back unchanged", function()
    for _, json in ipairs { dkjson, cjson } do
      local rules = scripts.load(KEEPER, { state = json.decode(sample_text()) })
      assert.same(SAMPLE, rules.get())
      assert.equal("12", tostring(rules.get().turn))
      assert.same(cjson.decode(sample_text()), wf.rule_state(rules))
    end
  end)

  it("is kept by a reload as it is then, and by one that fails", function()
    local rules = scripts.load(KEEPER, { state = { format = 1, state = { n = 1 } } })
    rules.put { n = 2, at = wf.square(1, 1) }
    assert.is_nil(wf.reload_rules(rules, "gone.lua"))
    local old_put = rules.put
    assert(wf.reload_rules(rules))
    old_put { n = 3 }
    assert.same({ n = 2, at = wf.square(1, 1) }, rules.get())
    assert.equal(2, wf.rule_state(rules).state.n)
  end)

  it("names the damage in a saved one", function()
    for text, cause in pairs {
      ["{}"] = "format: expected a whole number",
      ['{"n":5}'] = "(give what wf.rule_state returned)",
      ['{"format":2,"more":1}'] = "saved in format 2, by a newer wayfare",
      ['{"format":1}'] = "state: expected a table, got nil",
      ['{"format":1,"sate":{}}'] = 'sate: unknown key (did you mean "state"?)',
      ['{"format":1,"state":{"$hex":[1,2]}}'] = "state: expected a table, got hex(1, 2)",
      ['{"format":1,"state":{"a":{"$hex":[1]}}}'] = "state.a",
      ['{"format":1,"state":{"a":[{"$what":1}]}}'] = "state.a[1]: expected",
      ['{"format":1,"state":{"a":{"$pairs":[[1]]}}}'] = "state.a: expected pairs",
      ['{"format":1,"state":{"a":null}}'] = "state.a: expected plain data",
    } do
      local problem = scripts.problem(KEEPER, { state = cjson.decode(text) })
      assert.matches("^saved state: ", problem)
      assert.matches(cause, problem, 1, true)
    end
    local large = { format = 1, state = { ("x"):rep(2e5), ("y"):rep(2e5) } }
    assert.matches(
      "^saved state: .*limit",
      scripts.problem(KEEPER, { state = large, memory = 45e4 })
    )
    check.fails("state: expected a table, got string", scripts.try, KEEPER, { state = "{}" })
  end)

  it("names what cannot be saved, and a reload then keeps the old rules", function()
    for value, cause in pairs {
      ["print"] = "wf.state.a.b: a function cannot be saved",
      ["wf.state"] = "wf.state: a.b: a table contains itself",
      ["{ [{}] = 1 }"] = "wf.state.a.b: a table cannot be saved as a key",
      ["wf.map { grid = 'hex', rows = { '.' } }"] = "a.b: Map(hex, 1 x 1) cannot be saved",
      ["coroutine.create(function() end)"] = "wf.state: a.b: a thread cannot",
    } do
      local rules = scripts.load(("wf.state.a = { b = %s } return { n = 1 }"):format(value))
      check.fails(cause, wf.rule_state, rules)
      local reloaded, problem = wf.reload_rules(rules)
      assert.same({ nil, 1 }, { reloaded, rules.n })
      assert.matches(cause, problem, 1, true)
    end
    check.fails("rules: expected the table that wf.ruleset returned", wf.rule_state, {})
  end)

  it("can be saved, and the scripts reloaded, when they have filled their memory", function()
    local text = [[wf.state.turn = 7
      local function fill() while true do kept = { kept } end end
      return { fill = fill, work = function() return #("x"):rep(2e4) end }]]
    local rules = scripts.load(text, { memory = 5e5 })
    check.fails("not enough memory", rules.fill)
    check.fails("not enough memory", rules.work)
    assert.same({ turn = 7 }, wf.rule_state(rules).state)
    check.fails("not enough memory", rules.work)
    assert.equal(2e4, wf.reload_rules(rules).work())
  end)

  it("can be saved in the middle of a call, which keeps its limits", function()
    local rules, saved
    local function save()
      saved = wf.rule_state(rules)
    end
    local text =
      "return { run = function() wf.state.log = ('x'):rep(1e5) save() while true do end end }"
    rules = scripts.load(text, { expose = { save = save }, instructions = 1e4 })
    check.fails("too many instructions", rules.run)
    assert.equal(1e5, #saved.state.log) -- which costs more instructions to copy than a call has
  end)
end)
