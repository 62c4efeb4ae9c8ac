local shell = require("spec.support.shell")

local function breathe(arguments)
  return shell.run(shell.lua .. " examples/breath/main.lua " .. arguments)
end

describe("the breath example", function()
  it("burns what is in the cone, and draws it", function()
    local result = breathe("110 -30")
    assert.equal(0, result.status, result.err)
    assert.matches(
      "toward hex(4, -2).\nBors is burned, 3 steps away.\nForests on fire: 3.",
      result.err,
      1,
      true
    )
    assert.matches("^<svg .*Dragon breath", result.out)
  end)

  it("refuses a click that is missing, off the map or on the dragon", function()
    for _, arguments in ipairs({ "", "1 x", "1e999 0", "900 0", "-14 16" }) do
      local result = breathe(arguments)
      assert.same({ 2, "" }, { result.status, result.out })
    end
  end)
end)
