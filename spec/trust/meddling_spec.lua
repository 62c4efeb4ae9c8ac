local wf = require("wayfare")

describe("a callback that changes the arguments of its call", function()
  it("does not change the scripts of a rule set", function()
    local paths = { "a.lua", "b.lua" }
    local function read(path)
      paths[2] = wf.hex(0, 0)
      return ("return { last = %q }"):format(path)
    end
    assert.same({ last = "b.lua" }, wf.ruleset(paths, { read = read }))
  end)
end)
