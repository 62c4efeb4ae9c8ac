-- How the native module words its messages, which the parts written in Lua share.
local wf = require("wayfare")
local internal = require("wayfare.core").internal

describe("a message", function()
  it("shows each kind of value in a few words", function()
    assert.equal("nil", internal.describe(nil))
    for shown, value in pairs {
      ["false"] = false,
      ["3"] = 3.0,
      ["0.3"] = 0.1 + 0.2,
      ["-inf"] = -math.huge,
      ["NaN"] = 0 / 0,
      ['"a?b"'] = "a\nb",
      ['"x' .. ("é"):rep(29) .. '..."'] = "x" .. ("é"):rep(40),
      ["hex(1, 2)"] = wf.hex(1, 2),
      ["a table"] = {},
      ["a Random"] = wf.random(1),
    } do
      assert.equal(shown, internal.describe(value))
    end
  end)

  it("names the first unknown key, and what may have been meant", function()
    local function unknown(options)
      return internal.unknown_key(options, { "zoom", "x", "y" })
    end
    assert.is_nil(unknown { zoom = 1, y = 2 })
    assert.equal('zom: unknown key (did you mean "zoom"?)', unknown { zom = 1, zzz = 2, x = 3 })
    assert.equal('angle: unknown key (expected "zoom", "x" or "y")', unknown { angle = 1 })
    assert.equal('7: unknown key (expected "zoom", "x" or "y")', unknown { [7] = 1 })
  end)
end)
