local check = require("spec.support.check")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local square, hex = wf.square, wf.hex

local function timetable(from, to, duration)
  return wf.march({ from = from, to = to, duration = duration, depart = 0 }):timetable()
end

local function assert_agrees(scene)
  local march = scene.march
  local cells, times = march:timetable()
  assert.same({ march.from, march.to, march.depart }, { cells[1], cells[#cells], times[1] })
  for i, cell in ipairs(cells) do
    local leaves = times[i + 1] or march.arrive
    assert(times[i] <= leaves and cell ~= cells[i + 1])
    assert(times[i] == leaves or march:cell(times[i]) == cell)
    local late = leaves - math.max(1e-9, math.abs(leaves) * 1e-15)
    assert(late < times[i] or march:cell(late) == cell)
  end
end

describe("march:timetable", function()
  it("enters a cell half way between the centers", function()
    local cells, times = timetable(square(0, 0), square(10, 0), 100)
    assert.same({ 11, square(6, 0) }, { #cells, cells[7] })
    assert.same({ 0, 5, 15, 25, 35, 45, 55, 65, 75, 85, 95 }, times)
  end)

  it("goes straight through corners, whichever way it heads", function()
    for _, way in ipairs { square(1, 1), square(1, -1), square(-1, 1), square(-1, -1) } do
      local cells, times = timetable(square(0, 0), way * 2, 4)
      assert.same({ { square(0, 0), way, way * 2 }, { 0, 1, 3 } }, { cells, times })
    end
  end)

  it("keeps to one side of the edges that it runs along", function()
    local cells = timetable(hex(0, 0), hex(500, 500), 7)
    assert.equal(1001, #cells)
    for i = 3, #cells do
      assert(cells[i] - cells[i - 2] == hex(1, 1))
    end
  end)

  it("is the same far from the origin", function()
    local far = hex(2 ^ 24 - 20, -2 ^ 24 + 20)
    local cells, times = timetable(hex(0, 0), hex(7, -12), 9)
    for i, cell in ipairs(cells) do
      cells[i] = cell + far
    end
    assert.same({ cells, times }, { timetable(far, far + hex(7, -12), 9) })
  end)

  it("has one entry at no length", function()
    assert.same({ { hex(1, 2) }, { 0 } }, { timetable(hex(1, 2), hex(1, 2), 0) })
  end)

  it("agrees with march:cell at each entry and until the next", function()
    marches.sweep(seeded(1), marches.turned_scene, 400, assert_agrees)
  end)

  it("agrees with march:cell where a track misses a corner by a hair", function()
    local march = wf.march {
      format = 1,
      grid = "square",
      from = { 5, -5 },
      to = { 2, 1 },
      metric = "octile",
      distance = 7.380711874576984,
      speed = 31 / 13,
      depart = -1.217083272060553,
      arrive = 1.8780539656652793,
      turned = {
        shift = { 0.3333333333333335, 0 },
        home = { 8, -7 },
        since = -3,
        returning = false,
      },
    }
    assert_agrees({ march = march })
  end)

  it("refuses at once more cells than a list may hold", function()
    check.fails("timetable: 33554432 cells", timetable, square(-2 ^ 24, 0), square(2 ^ 24, 0), 1)
  end)
end)

describe("march:cell", function()
  local function assert_nearest(scene)
    local march = scene.march
    for part = 0, 24 do
      local now = marches.time(march, part / 24)
      local cell, x, y = march:cell(now), march:position(now)
      local function away(center)
        local cx, cy = center:unpack()
        return marches.length(cell.grid, "euclidean", x - cx, y - cy)
      end
      for _, other in ipairs(cell:neighbors()) do
        assert(away(cell) <= away(other) + 1e-9)
      end
      assert((scene.map:wrap(cell) or cell) == cell)
    end
  end

  it("is the canonical cell whose center is nearest to the position", function()
    local random = seeded(2)
    marches.sweep(random, marches.scene, 60, assert_nearest)
    for _ = 1, 100 do
      assert_nearest(marches.turned_scene(random, "straight"))
    end
  end)
end)
