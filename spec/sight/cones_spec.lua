local check = require("spec.support.check")
local wf = require("wayfare")

describe("the cone of a view", function()
  for grid, metric in pairs { square = "euclidean", hex = "steps" } do
    local map = wf.map { grid = grid, width = 15, height = 15, fill = "plain" }
    local eye, from, facing = map:vision {}, map:cell(7, 7), wf[grid](1, 0)

    it("is by default as wide as that of a " .. grid, function()
      local cone = map:region(from:cone(from + facing, 6, nil, metric))
      assert.equal(cone + from, eye:view(from, 6, { facing = facing }))
    end)

    it("is not aimed at a " .. grid, function()
      local advice = "facing, which is a vector such as target - from, or map:vector(from, target)"
      check.fails(advice, eye.view, eye, from, 6, { toward = from + facing })
    end)
  end
end)
