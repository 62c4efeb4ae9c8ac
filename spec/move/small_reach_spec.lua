-- The breadth-first search that makes short reaches over plain ground without diagonals.
local agreement = require("spec.support.agreement")

local counters = require("wayfare.core").internal.counters

-- A mover of the scene's rules, less diagonals, and one that asks for each step.
local function movers_of(scene)
  local rules, random = scene.rules, scene.random
  rules.diagonal, rules.corners = nil, nil
  rules.cost.road = random:pick { 1, 1, 0.5, 1 / 3, 0.75 }
  rules.zoc = random:pick { "stop", "stop", "forbid", "same_enemy" }
  rules.ties = scene:maybe(0.2, "straight")
  rules.shortfall = random:pick { "strict", "any_left", "first_step" }
  local ours = scene.map:mover(rules)
  function rules.step(_, _, cost)
    return cost
  end
  return ours, scene.map:mover(rules)
end

-- Compares a reach of each, and gives its size.
local function compare(scene, ours, asking, from)
  local budget, around = scene.random:pick { 0, 0.5, 1, 2.5, 4, 9, 15, 30, 31 }, scene:around()
  around.solid = nil
  local reach, wanted = ours:reach(from, budget, around), asking:reach(from, budget, around)
  agreement.expect(#wanted, #reach, "count", from)
  for cell, cost in wanted:each() do
    agreement.expect(cost, reach:cost(cell), "cost", cell)
    agreement.expect(wanted:left(cell), reach:left(cell), "left", cell)
    if scene.random:chance(40 / #wanted) then
      agreement.same_cells(wanted:path(cell), reach:path(cell), "route")
    end
  end
  return #reach
end

describe("a small reach", function()
  it("has the cells, points and routes of a mover that asks for each step", function()
    local small = 0
    agreement.each_scene(6001, 6150, { plain = true, least = 2, most = 70 }, function(scene)
      local ours, asking = movers_of(scene)
      local count = compare(scene, ours, asking, scene:cell())
      small = small + (counters(ours).judged == 1 and count > 10 and 1 or 0)
    end)
    assert.is_true(small >= 25, small .. " of the reaches judged only their start")
  end)

  it("has them too near the few cells that a rule matches", function()
    agreement.each_scene(6201, 6230, { plain = true, least = 50, most = 70 }, function(scene)
      local map, spot = scene.map, scene:cell()
      local near = map:region(spot:range(5)):cells()
      map:link("hatch", spot, scene:cell(), 0.5)
      map:layer("paved"):set(scene.random:pick(near), 1)
      scene.rules.links = { "hatch" }
      scene.rules.steps = { { to = { layer = "paved" }, cost = 0.25 } }
      local ours, asking = movers_of(scene)
      ours:prepare()
      for _ = 1, 6 do
        compare(scene, ours, asking, scene.random:pick(near))
      end
    end)
  end)
end)
