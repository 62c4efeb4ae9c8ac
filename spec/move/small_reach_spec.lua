-- The breadth-first search that makes short reaches over plain ground without diagonals.
local agreement = require("spec.support.agreement")

local counters = require("wayfare.core").internal.counters

describe("a small reach", function()
  it("has the cells, points and routes of a mover that asks for each step", function()
    local small = 0
    agreement.each_scene(6001, 6150, { plain = true, least = 2, most = 70 }, function(scene)
      local rules, random = scene.rules, scene.random
      rules.diagonal, rules.corners = nil, nil
      rules.cost.road = random:pick { 1, 1, 0.5, 1 / 3, 0.75 }
      rules.zoc, rules.ties = scene:maybe(0.7, "stop"), scene:maybe(0.2, "straight")
      rules.shortfall = random:pick { "strict", "any_left", "first_step" }
      local ours = scene.map:mover(rules)
      function rules.step(_, _, cost)
        return cost
      end
      local asking = scene.map:mover(rules)
      local from, budget = scene:cell(), random:pick { 0, 0.5, 1, 2.5, 4, 9, 15, 30, 31 }
      local around = scene:around()
      around.solid = nil
      local reach, wanted = ours:reach(from, budget, around), asking:reach(from, budget, around)
      small = small + (counters(ours).judged == 1 and #reach > 10 and 1 or 0)
      agreement.expect(#wanted, #reach, "count", from)
      for cell, cost in wanted:each() do
        agreement.expect(cost, reach:cost(cell), "cost", cell)
        agreement.expect(wanted:left(cell), reach:left(cell), "left", cell)
        if random:chance(40 / #wanted) then
          agreement.same_cells(wanted:path(cell), reach:path(cell), "route")
        end
      end
    end)
    assert.is_true(small >= 25, small .. " of the reaches judged only their start")
  end)
end)
