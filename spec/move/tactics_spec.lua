-- Attack and danger zones, smoothing, and explanations.
local agreement = require("spec.support.agreement")
local new_scene = require("spec.support.scenes")
local wf = require("wayfare")

local S = wf.square

describe("a danger zone", function()
  it("counts the units that can stop within range of each cell", function()
    agreement.each_scene(1, 60, nil, agreement.danger)
  end)

  it("serves as an extra cost, as a layer and a table do", function()
    local map = wf.map { grid = "square", rows = { "....." } }
    local mover = map:mover { default = 1 }
    local danger = map:danger { { mover = mover, from = S(4, 0), budget = 0, range = 2 } }
    local counts = {}
    for cell, count in danger:each() do
      counts[cell] = count
      map:layer("risk"):set(cell, count)
    end
    for _, extra in ipairs { danger, counts, map:layer("risk") } do
      assert.equal(5, mover:path(S(0, 0), S(4, 0), { extra_cost = extra, extra_weight = 0.5 }).cost)
    end
  end)
end)

describe("fleeing", function()
  it("leaves a dead end for a far refuge, if the factor is high enough", function()
    local map = wf.map { grid = "square", rows = { ("."):rep(30), ("."):rep(30) } }
    local mover, threat = map:mover { default = 1 }, S(3, 0)
    local function refuge(factor)
      local path = mover:flee(threat, { enemies = threat, factor = factor }):path(S(1, 0))
      return path[#path]
    end
    assert.equal(S(0, 1), refuge(1.05))
    assert.equal(S(29, 1), refuge(1.5))
  end)
end)

-- Asserts that the unit could step along the segment, across each side that it passes.
local function assert_clear(scene, naive, from, to)
  local map, nearest = scene.map, math.huge
  local function is_clear(far)
    local cells = from:supercover(far)
    for i = 2, #cells do
      for j = math.max(1, i - 2), i - 1 do
        if cells[j]:distance(cells[i]) == 1 then
          local cost, drains = naive:ground_step(cells[j], cells[i] - cells[j])
          if not cost or drains or naive:covers(cells[i], naive.blocked) then
            return false
          end
        end
      end
    end
    return true
  end
  for _, far in ipairs(from:range(map.width + map.height)) do
    local length = map:wrap(far) == to and from:distance(far, "euclidean") or math.huge
    nearest = math.min(nearest, length < math.huge and is_clear(far) and length or math.huge)
  end
  assert.near(map:distance(from, to, "euclidean"), nearest, 1e-9)
end

describe("smoothing", function()
  it("keeps a path's ends and order, and never crosses what stops a step", function()
    local shortcuts = 0
    for seed = 1, 300 do
      local scene = new_scene(seed, { plain = seed % 2 == 0, least = 5, most = 8 })
      local from, around = scene:cell(), { blocked = scene:some_cells(3) }
      local path =
        scene.mover:path(from, scene:cell(), { blocked = around.blocked, partial = true })
      local waypoints, at = scene.mover:smooth(path, around), 1
      assert.equal(from, waypoints[1])
      for i = 2, #waypoints do
        local before = at
        repeat
          at = at + 1
        until assert(path[at]) == waypoints[i]
        if at > before + 1 then
          shortcuts = shortcuts + 1
          assert_clear(scene, scene:naive(around, { from }), path[before], path[at])
        end
      end
      assert.equal(#path, at)
    end
    assert.is_true(shortcuts > 60, shortcuts)
  end)

  it("makes one line of any path on open ground", function()
    for _, rules in ipairs { {}, { diagonal = 1 }, { diagonal = "octile" }, { hex = true } } do
      local map =
        wf.map { grid = rules.hex and "hex" or "square", width = 30, height = 30, fill = "." }
      local mover, from = map:mover { default = 1, diagonal = rules.diagonal }, map:cell(15, 15)
      for _, to in ipairs(from:ring(9)) do
        assert.same({ from, to }, mover:smooth(mover:path(from, to)))
      end
    end
  end)

  it("keeps out of dear ground, keeps links, and refuses an illegal route", function()
    local map = wf.map { grid = "square", rows = { "...#.", "ss.#.", "ss.#." } }
    map:link("portal", S(2, 2), S(4, 2), 1)
    local mover = map:mover { cost = { ["."] = 1, s = 3, ["#"] = false }, links = { "portal" } }
    local path = mover:path(S(0, 0), S(4, 0))
    assert.same({ S(0, 0), S(2, 0), S(2, 2), S(4, 2), S(4, 0) }, mover:smooth(path))
    assert.same({ nil, "blocked" }, { mover:smooth(path, { enemies = S(2, 1) }) })
    assert.same({ nil, "not adjacent" }, { mover:smooth { S(0, 0), S(2, 0) } })
  end)
end)

describe("explain", function()
  it("names the keys that price, end or forbid each step", function()
    local map = wf.map { grid = "square", rows = { "..f.#", ".....", "....." } }
    map:set_terrain(S(0, 2), false)
    map:set_edge("wall", S(0, 0), S(0, 1), true)
    map:layer("h"):set(S(2, 0), 1)
    map:layer("h"):set(S(4, 2), 5)
    map:link("portal", S(0, 0), S(3, 2), 2)
    local mover = map:mover {
      cost = { f = 2, ["#"] = false },
      default = 1,
      diagonal = 1.5,
      steps = { { edge = "wall", forbid = true }, { to = "f", add = 1, drain = true } },
      climb = { layer = "h", up = 1, down = 1, cost = 0.25 },
      links = { "stairs", "portal" },
      step = function(_, to, cost)
        return to ~= S(1, 2) and (to == S(1, 0) and 7 or cost)
      end,
    }
    local function text(from, to, options)
      return mover:explain({ from, to }, options)[1].text
    end
    assert.same({
      from = S(1, 1),
      to = S(2, 0),
      cost = 4.75,
      priced_by = { "cost.f", "steps[2]", "diagonal", "climb.cost" },
      ended_by = "steps[2]",
      text = "costs 4.75 (cost.f, steps[2], diagonal, climb.cost), ends the move (steps[2])",
    }, mover:explain({ S(1, 1), S(2, 0) })[1])
    local a, b = S(1, 1), S(2, 1)
    assert.equal("costs 7 (default, step)", text(S(0, 0), S(1, 0)))
    assert.equal("costs 2 (links[2])", text(S(0, 0), S(3, 2)))
    assert.equal("costs 3 (default, extra_cost)", text(a, b, { extra_cost = { [b] = 2 } }))
    assert.equal("costs 1 (default), ends the move (drain_on)", text(a, b, { drain_on = b }))
    for key, step in pairs {
      ['cost["#"]'] = { S(3, 0), S(4, 0) },
      ["steps[1]"] = { S(0, 0), S(0, 1) },
      ["climb.up"] = { S(4, 1), S(4, 2) },
      ["climb.down"] = { S(4, 2), S(4, 1) },
      ["off map"] = { S(0, 0), S(-1, 0) },
      ["not adjacent"] = { S(0, 0), S(2, 0) },
      corners = { S(3, 0), S(4, 1) },
      hole = { S(0, 1), S(0, 2) },
      step = { a, S(1, 2) },
      enemies = { a, b, { enemies = b } },
      blocked = { a, b, { blocked = b } },
    } do
      assert.equal(("forbidden (%s)"):format(key), text(step[1], step[2], step[3]))
    end
  end)
end)
