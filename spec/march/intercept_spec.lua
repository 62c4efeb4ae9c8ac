local check = require("spec.support.check")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local square = wf.square

local SAMPLES = 120

-- How much too late the chaser would be for the march's position at this time.
local function lateness(scene, chaser, time)
  local x, y = scene.march:position(time)
  local gap = marches.gap(scene, chaser.metric, x, y, chaser.from:unpack())
  return marches.time_for(gap, chaser.speed, chaser.bonus) - (time - chaser.depart)
end

-- The first meeting that a scan finds, narrowed down by bisection.
local function search(scene, chaser)
  local march = scene.march
  local first = math.max(march.depart, chaser.depart)
  local early = first
  for i = 0, first <= march.arrive and SAMPLES or -1 do
    local late = math.min(first + (march.arrive - first) * i / SAMPLES, march.arrive)
    if lateness(scene, chaser, late) <= 0 then
      for _ = 1, 40 do
        local middle = (early + late) / 2
        if lateness(scene, chaser, middle) <= 0 then
          late = middle
        else
          early = middle
        end
      end
      return late
    end
    early = late
  end
end

describe("march:intercept", function()
  local march = wf.march { from = square(0, 0), to = square(10, 0), speed = 1, depart = 0 }
  local function meet(x, y, speed, depart)
    return { march:intercept { from = square(x, y), speed = speed, depart = depart } }
  end

  it("gives the time, the cell and the exact place", function()
    assert.same({ 2.5, square(3, 0), 2.5, 0 }, meet(10, 0, 3, 0))
    assert.same({ 4, square(4, 0), 4, 0 }, meet(0, 3, { 1.25, 7 }, 0))
  end)

  it("catches up from behind, and meets at equal speeds", function()
    assert.equal(6, meet(0, 0, 2, 3)[1])
    assert.equal(5, meet(8, 4, 1, 0)[1])
  end)

  it("counts the moment of arrival, and waits for the departure", function()
    assert.equal(10, meet(10, 3, 0.3, 0)[1])
    assert.equal(10, meet(10, 0, 1, 10)[1])
    assert.equal(0, meet(3, 4, 1, -100)[1])
  end)

  it("lets a slow troop on the way wait for the march", function()
    assert.near(7, meet(7, 0, 1e-12, 0)[1], 1e-9)
  end)

  it("says why not", function()
    assert.same({ nil, "too slow" }, meet(0, 0, 1, 0.5))
    assert.same({ nil, "too slow" }, meet(5, 9, 0.5, 0))
    assert.same({ nil, "arrived" }, meet(10, 0, 99, 10.5))
    check.fails("speed: expected a number above 0", meet, 0, 0, 0, 0)
    check.fails("speed: missing", meet, 0, 0, nil, 0)
    check.fails("depart: expected a number", meet, 0, 0, 1)
  end)

  it("meets a march of no length only where it is", function()
    local still = wf.march { from = march.to, to = march.to, speed = 1, depart = 4 }
    assert.equal(4, (still:intercept { from = square(10, 2), speed = 1, depart = 2 }))
    assert.is_nil((still:intercept { from = square(10, 3), speed = 1, depart = 2 }))
  end)

  it("meets at the far end of a link, not between the ends", function()
    local map = wf.map { grid = "square", rows = { ".#######." } }
    map:link("gate", square(0, 0), square(8, 0), 2)
    local mover = map:mover { cost = { ["."] = 1, ["#"] = false }, links = { "gate" } }
    local jump = wf.march { path = mover:path(square(0, 0), square(8, 0)), speed = 1, depart = 0 }
    assert.is_nil((jump:intercept { from = square(4, 0), speed = 1, depart = 0 }))
    local met = { jump:intercept { from = square(7, 0), speed = 5, depart = 0 } }
    assert.same({ 1, square(8, 0), 8, 0 }, met)
  end)

  it("agrees with a numeric search", function()
    local random, met, missed, unseen = seeded(1), 0, 0, 0
    marches.sweep(random, marches.turned_scene, 300, function(scene)
      local quarry = scene.march
      local chaser = {
        from = random:pick(scene.cells),
        speed = quarry.speed * random:int(2, 30) / 11,
        depart = marches.time(quarry, random:int(-3, 8) / 10),
        bonus = marches.bonus(random),
        metric = marches.metric(random, scene.map.grid),
      }
      local within = 1e-6 + math.abs(quarry.depart) * 2e-14
      local time, cell, x, y = quarry:intercept(chaser)
      local found = search(scene, chaser)
      if not time then
        missed = missed + 1
        return assert.is_nil(found)
      end
      met = met + 1
      assert(time >= math.max(chaser.depart, quarry.depart) and time <= quarry.arrive)
      assert(lateness(scene, chaser, time) <= within)
      assert.same({ quarry:cell(time), quarry:position(time) }, { cell, x, y })
      if found and found <= time + within then
        assert.near(found, time, within)
      else
        unseen = unseen + 1 -- a chance so brief that the scan stepped over it
      end
    end)
    assert(met > 200 and missed > 100 and unseen <= 5, ("%d, %d, %d"):format(met, missed, unseen))
  end)
end)
