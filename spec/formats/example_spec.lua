local shell = require("spec.support.shell")

describe("the town example", function()
  it("walks round the inn, the fence and the pond", function()
    local picture = shell.must(shell.lua .. " examples/town/main.lua")
    assert.matches("^<svg .*From start to goal costs 24<", picture)
  end)
end)
