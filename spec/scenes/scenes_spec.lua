local new_digest = require("spec.scenes.digest")
local pinned = require("spec.scenes.pinned")
local scenes = require("spec.scenes.all")
local wf = require("wayfare")

describe("the fixed scenes", function()
  for _, history in ipairs(scenes.histories) do
    it("give the pinned answers in a world that is " .. history, function()
      assert.same(pinned, scenes.run(history))
    end)
  end
end)

describe("a digest", function()
  local function of(...)
    return new_digest():add(...):text()
  end

  it("changes with every bit of a double", function()
    for _, scale in ipairs { 1, -1, 2 ^ -1000, 2 ^ 28, 2 ^ 52, 2 ^ 1000 } do
      local seen = { [of(scale)] = true }
      for bit = 0, 52 do
        local text = of(scale * (1 + 2 ^ -bit))
        assert.is_nil(seen[text])
        seen[text] = true
      end
    end
  end)

  it("tells apart values that look alike", function()
    local seen = { [of()] = 0, [of(nil)] = 0, [of(1, 2)] = 0, [of(2, 1)] = 0 }
    for i, value in ipairs {
      0,
      -1 / math.huge,
      5e-324,
      math.huge,
      -math.huge,
      false,
      "0",
      "",
      {},
      { 1, 2 },
      { { 1 }, 2 },
      { a = 1 },
      { b = 1 },
      wf.square(1, 2),
      wf.square(2, 1),
      wf.hex(1, 2),
    } do
      assert.is_nil(seen[of(value)], i)
      seen[of(value)] = i
    end
  end)

  it("is the same for an integer and the equal float", function()
    assert.equal(of(3, -1099511627777, 9007199254740991), of(3.0, -2 ^ 40 - 1, 2 ^ 53 - 1))
  end)
end)
