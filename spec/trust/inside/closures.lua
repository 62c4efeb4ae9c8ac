-- Has a script return more functions than its memory can lend, and then calls it again.
local wf = require("wayfare")

local rules = assert(wf.ruleset("a.lua", {
  read = function()
    return [[return function(rules)
      function rules.make(count)
        local list = {}
        for i = 1, count do list[i] = function() return i end end
        return list
      end
      function rules.fill(count) return #("x"):rep(count) end
    end]]
  end,
}))

local ok, problem = pcall(rules.make, 120000)
assert(not ok and rules.fill(6e6) == 6e6, "the memory was not given back")
local cause = problem:match("not enough memory")
print(("%s, then %d and %d"):format(cause, rules.make(1)[1](), #rules.make(30000)))
