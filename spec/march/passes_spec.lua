local check = require("spec.support.check")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local square = wf.square

local SAMPLES, ROUNDING = 60, 1e-6

describe("march:passes", function()
  local march = wf.march { from = square(0, 0), to = square(49, 0), speed = 1, depart = 100 }

  it("gives whole times where they are whole", function()
    for x = 5, 44 do
      assert.same({ 96 + x, 104 + x }, { march:passes(square(x, 3), 5) })
      assert.same({ 98 + x, 102 + x }, { march:passes(square(x, 3), 5, "manhattan") })
    end
  end)

  it("counts only the time from departure to arrival", function()
    assert.same({ 100, 102 }, { march:passes(square(-1, 0), 3) })
    assert.same({ 147 }, { march:passes(square(50, 0), 3) })
    assert.same({ 100 }, { march:passes(square(9, 9), math.huge) })
    assert.same({}, { march:passes(square(-4, 0), 3) })
    assert.same({}, { march:passes(square(9, 4), 3) })
  end)

  it("counts the rim as inside", function()
    assert.same({ 109, 109 }, { march:passes(square(9, 3), 3) })
    assert.same({ 106, 112 }, { march:passes(square(9, 3), 3, "chebyshev") })
    assert.same({ 149 }, { march:passes(march.to, 0) })
    local slanted = wf.march { from = square(0, 0), to = square(21, 9), duration = 3, depart = 0 }
    for _, metric in ipairs { "euclidean", "manhattan", "chebyshev", "octile" } do
      for part = 1, 9 do
        local enters, leaves = slanted:retime(part / 11):passes(square(7, 3), 0, metric)
        assert.near(1, enters, 1e-9)
        assert.near(1, leaves, 1e-9)
      end
    end
  end)

  it("finds a march that takes no time only at its goal", function()
    local jump = wf.march { from = march.from, to = march.to, duration = 0, depart = 7 }
    assert.same({ nil, 7 }, { jump:passes(jump.from, 1), (jump:passes(jump.to, 1)) })
  end)

  it("does not see a troop between the ends of a link", function()
    local map = wf.map { grid = "square", rows = { "..###.." } }
    map:link("gate", square(1, 0), square(5, 0), 4)
    local mover = map:mover { cost = { ["#"] = false }, default = 1, links = { "gate" } }
    local path = mover:path(square(0, 0), square(6, 0))
    local trek = wf.march { path = path, speed = 1, depart = 0 }
    assert.same({}, { trek:passes(square(3, 0), 1) })
    assert.same({ 0, 3 }, { trek:passes(square(0, 0), 2) })
    assert.same({ 3, 5.5 }, { trek:passes(square(5, 0), 0.5) })
  end)

  it("agrees with the positions at many times", function()
    local random, seen = seeded(1), { never = 0, leaves = 0, stays = 0 }
    for i = 1, 500 do
      local scene = marches.turned_scene(random, i % 2 == 0 and "path" or "straight")
      local troop, center = scene.march, random:pick(scene.cells)
      local radius, metric = random:int(0, 8) / 2, marches.metric(random, center.grid)
      local function beyond(time)
        local x, y = troop:position(time)
        return marches.gap(scene, metric, x, y, center:unpack()) - radius
      end
      local enters, leaves = troop:passes(center, radius, metric)
      for n = 0, SAMPLES do
        local time = math.min(marches.time(troop, n / SAMPLES), troop.arrive)
        if time < (enters or math.huge) - ROUNDING then
          assert(beyond(time) > 0, "it is inside before it enters")
        elseif time <= (leaves or math.huge) then
          assert(beyond(time) < ROUNDING, "it is outside before it leaves")
        end
      end
      assert(not enters or beyond(enters) < ROUNDING, "it enters outside")
      assert(not leaves or beyond(leaves + 1e-4) > 0, "it has not left")
      local outcome = leaves and "leaves" or enters and "stays" or "never"
      seen[outcome] = seen[outcome] + 1
    end
    assert(math.min(seen.never, seen.leaves, seen.stays) > 50)
  end)

  it("names what is wrong", function()
    check.fails("center: expected a square", march.passes, march, wf.hex(0, 0), 1)
    check.fails("radius: expected", march.passes, march, march.to, -1)
    check.fails("metric: expected", march.passes, march, march.to, 1, "steps")
  end)
end)
