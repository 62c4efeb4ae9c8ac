local check = require("spec.support.check")
local wf = require("wayfare")

describe("the advice of rule sets", function()
  local function load(text)
    local function read()
      return text
    end
    return wf.ruleset("mod.lua", { read = read })
  end

  it("says where options go", function()
    check.fails("options are the second argument", wf.ruleset, { "base.lua", expose = {} })
  end)

  it("names the same one of several bad options every time", function()
    for count = 2, 40 do
      local options = {}
      for i = 1, count do
        options["key" .. 100 + i] = true
      end
      check.fails("key101: unknown key", wf.ruleset, "base.lua", options)
    end
    local wrong = { seconds = "", read = "", print = "", memory = "", expose = "" }
    check.fails("expose: expected a table", wf.ruleset, "base.lua", wrong)
  end)

  for use, advice in pairs {
    ["os.time()"] = "has no os, io",
    ["math.random(3)"] = "has no math.random",
    ["wf.remove"] = 'start the file with: local wf = require("wayfare")',
    ['dofile("x.lua")'] = "runs other files with require",
  } do
    it("explains " .. use .. ", while loading and later", function()
      local _, problem = load("return { x = " .. use .. " }")
      assert.matches("^mod.lua:1: attempt to", problem)
      assert.matches(advice, problem, 1, true)
      check.fails(advice, load("return { f = function() return { " .. use .. " } end }").f)
    end)
  end
end)
