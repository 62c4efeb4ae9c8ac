local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

describe("wf.rule_source", function()
  local rules = scripts.load {
    [[return { foot = { cost = { plain = 1, water = false, ["a.b"] = 1, mud = 3 },
      steps = { { add = 1 } } },
      boat = { cost = { water = 1 } }, hit = function() end, spare = function() end,
      gone = { x = 1 } }]],
    [[return { foot = { cost = { water = 2, plain = 1 } }, gone = wf.remove,
      ski = { cost = { snow = 1 } } }]],
    [[return function(rules)
      table.insert(rules.foot.steps, { add = 2 })
      rules.foot.cost["a.b"], rules.foot.cost.mud, rules.hit = 2, 3, function() end
    end]],
  }

  it("names the script that last set a value", function()
    for key, script in pairs {
      ["boat.cost.water"] = "base.lua",
      ["foot.cost.water"] = "mod1.lua",
      ["foot.cost.plain"] = "mod1.lua",
      ["foot.cost.mud"] = "base.lua",
      ["foot.cost.a.b"] = "mod2.lua",
      ["foot.steps[1].add"] = "base.lua",
      ["foot.steps[2].add"] = "mod2.lua",
      ["ski.cost.snow"] = "mod1.lua",
      hit = "mod2.lua",
      spare = "base.lua",
      gone = "mod1.lua",
      foot = "mod2.lua",
      boat = "base.lua",
    } do
      assert.equal(script, wf.rule_source(rules, key), key)
    end
    assert.equal("mod2.lua", wf.rule_source(rules, { "foot", "steps", 2 }))
  end)

  it("gives nil for what no script set", function()
    for _, key in ipairs { "none", "boat.cost.lava", "foot.cost.lava", "foot.cost.mud.x", "[" } do
      assert.is_nil(wf.rule_source(rules, key))
    end
  end)
end)

describe("wf.rule_conflicts", function()
  it("lists what a mod set and a later mod changed", function()
    local rules = scripts.load {
      "return { a = 1, b = 1, c = 1, d = { x = 1, y = 1 }, list = { 1 }, grow = { 1 } }",
      "return { a = 2, b = 2, d = { x = 2 }, list = { 2 }, grow = { 2 }, new = { x = 1 } }",
      "return { b = 2, a = 3, c = 3, d = wf.remove, list = { 3, 4 }, new = { y = 1 } }",
      "return function(rules) table.insert(rules.grow, 3) rules.a = 1 end",
    }
    assert.same({
      { key = "a", earlier = "mod1.lua", later = "mod2.lua", old = 2, new = 3 },
      { key = "d", earlier = "mod1.lua", later = "mod2.lua", old = { x = 2, y = 1 } },
      { key = "list", earlier = "mod1.lua", later = "mod2.lua", old = { 2 }, new = { 3, 4 } },
      { key = "a", earlier = "mod2.lua", later = "mod3.lua", old = 3, new = 1 },
    }, wf.rule_conflicts(rules))
  end)

  it("takes a map that a script made for unchanged until it is replaced", function()
    local arena =
      "local map = wf.map { grid = 'hex', rows = { '%s' } } return { map = map, all = map:find() }"
    local rules = scripts.load { "return {}", arena:format("ab"), "return { x = 1 }" }
    assert.same({}, wf.rule_conflicts(rules))
    assert.equal("mod1.lua", wf.rule_source(rules, "map"))
    rules = scripts.load { "return {}", arena:format("ab"), arena:format("ac") }
    assert.equal("map", wf.rule_conflicts(rules)[1].key)
  end)
end)

describe("random mods", function()
  -- A patch as text, and as a list of { place, value }, where a value of nil removes.
  local function random_patch(random, place, depth, writes)
    local fields = {}
    for _, key in ipairs { "a", "b", "c" } do
      local at, kind = place .. key, random:int(1, depth < 3 and 7 or 4)
      if kind == 1 then
        writes[#writes + 1] = { at, random:int(1, 3) }
        fields[#fields + 1] = ("%s = %d"):format(key, writes[#writes][2])
      elseif kind == 2 then
        writes[#writes + 1] = { at }
        fields[#fields + 1] = key .. " = wf.remove"
      elseif kind > 4 then
        writes[#writes + 1] = { at, "table" }
        fields[#fields + 1] = key .. " = " .. random_patch(random, at .. ".", depth + 1, writes)
      end
    end
    return "{ " .. table.concat(fields, ", ") .. " }"
  end

  local function flatten(value, place, flat)
    for key, item in pairs(value) do
      flat[place .. key] = type(item) == "table"
          and flatten(item, place .. key .. ".", flat)
          and "table"
        or item
    end
    return flat
  end

  it("give the values and sources that writing them one by one does", function()
    for seed = 1, 150 do
      local random, texts, values, sources = new_random(seed), {}, {}, {}
      for i = 1, 4 do
        local writes = {}
        texts[i] = "return " .. random_patch(random, "", 1, writes)
        for _, write in ipairs(writes) do
          for place in pairs(write[2] == "table" and {} or values) do
            values[place] = place:sub(1, #write[1]) ~= write[1] and values[place] or nil
          end
          values[write[1]], sources[write[1]] =
            write[2], i == 1 and "base.lua" or ("mod%d.lua"):format(i - 1)
        end
      end
      local rules = scripts.load(texts)
      assert.same(values, flatten(rules, "", {}))
      for place, value in pairs(values) do
        if value ~= "table" then
          assert.equal(sources[place], wf.rule_source(rules, place))
        end
      end
    end
  end)
end)
