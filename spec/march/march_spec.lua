local check = require("spec.support.check")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local square, hex = wf.square, wf.hex

-- From (0, 0) to (3, 4) in 10, unless the changes say otherwise; false removes a key.
local function make(changes)
  local options = { from = square(0, 0), to = square(3, 4), speed = 0.5, depart = 100 }
  for key, value in pairs(changes or {}) do
    options[key] = value or nil
  end
  return wf.march(options)
end

describe("a straight march", function()
  it("knows its ends, length and times", function()
    local march = make()
    assert.equal(square(0, 0), march.from)
    assert.equal(square(3, 4), march.to)
    assert.same({ 5, 10, 100, 110 }, { march.distance, march.duration, march.depart, march.arrive })
    assert.equal("March(square(0, 0) to square(3, 4))", tostring(march))
    assert.equal("110", tostring(march.arrive))
    assert.is_false(march.returning)
  end)

  it("answers for any time", function()
    local march = make()
    local function at(now)
      return { march:arrived(now), march:progress(now), march:remaining(now), march:position(now) }
    end
    assert.same({ false, 0, 20, 0, 0 }, at(90))
    assert.same({ false, 0, 10, 0, 0 }, at(100))
    assert.same({ false, 0.25, 7.5, 0.75, 1 }, at(102.5))
    assert.same({ true, 1, 0, 3, 4 }, at(110))
    assert.same({ true, 1, 0, 3, 4 }, at(math.huge))
    assert.equal(square(1, 1), march:cell(102.5))
  end)

  it("goes at the slowest speed", function()
    local march = make { speed = { 0.5, 0.2, 3 } }
    assert.same({ 0.2, 25 }, { march.speed, march.duration })
  end)

  it("takes 17 for a distance of 5 at 0.3, rounded", function()
    local march = make { speed = 0.3, round = 1, depart = 0 }
    assert.same({ 17, 0, 4 / 17 }, { march.duration, march:progress(0), march:progress(4) })
  end)

  it("rounds halves up, also those that division leaves short", function()
    assert.equal(3, make({ speed = 2, round = 1 }).duration)
    assert.equal(13, make({ to = square(7, 0), speed = 0.56, round = 1 }).duration)
    assert.equal(120, make({ speed = false, duration = 90, round = 60 }).duration)
    assert.equal(0.3, make({ speed = false, duration = 0.31, round = 0.1 }).duration)
  end)

  it("takes 763.675 seconds for a diagonal at 9 minutes a field", function()
    assert.near(763.675, make({ to = square(1, 1), speed = 1 / 540 }).duration, 5e-4)
  end)

  it("departs in time for a wanted arrival, which it keeps to the last bit", function()
    assert.equal(40, make({ depart = false, arrive = 50 }).depart)
    assert.equal(0.1, make({ depart = false, arrive = 0.1, speed = 0.3 }).arrive)
  end)

  it("takes a duration in place of a speed", function()
    local march = make { speed = false, duration = 20 }
    assert.same({ 120, 0.25 }, { march.arrive, march.speed })
  end)

  it("is over at departure if it has no length", function()
    local march = make { to = square(0, 0) }
    assert.same({ 0, 0, 1 }, { march.duration, march:progress(99), march:progress(100) })
    assert.same({ 0, 0 }, { march:position(100) })
    assert.is_true(march:arrived(100))
    assert.equal(0.5, make({ to = square(0, 0), speed = false, duration = 8 }):progress(104))
  end)

  it("measures as the map does, in every metric and across seams", function()
    local random = seeded(1)
    for _ = 1, 400 do
      local scene = marches.scene(random, "straight")
      local options = scene.options
      local distance = scene.map:distance(options.from, options.to, options.metric)
      assert.equal(distance, scene.march.distance)
      local time = marches.time_for(distance, options.speed, options.bonus)
      assert.near(time, scene.march.duration, 1e-9)
    end
  end)

  it("is as far from both ends as its speed says", function()
    local random = seeded(2)
    for _ = 1, 400 do
      local scene = marches.scene(random, "straight")
      local march, options = scene.march, scene.options
      local now = marches.time(march, random:int(0, 20) / 20)
      local x, y = march:position(now)
      local gone = marches.gap(scene, scene.metric, x, y, march.from:unpack())
      local left = marches.gap(scene, scene.metric, x, y, march.to:unpack())
      assert.near(march.distance, gone + left, 1e-9)
      assert.near(now - march.depart, marches.time_for(gone, options.speed, options.bonus), 1e-9)
    end
  end)

  it("speeds up beyond 20 fields", function()
    local bonus = { beyond = 20, factor = 2 }
    local march = make { to = square(50, 0), speed = 1, depart = 0, bonus = bonus }
    assert.same({ 35, 20, 30 }, { march.duration, (march:position(20)), (march:position(25)) })
    assert.equal(10, make({ bonus = bonus }).duration)
  end)
end)

describe("a march on a round world", function()
  it("crosses the seam of a torus from -400 to 400", function()
    local wrap = { width = 801, height = 801, origin = { -400, -400 } }
    local march = make { from = square(399, -399), to = square(-399, 398), wrap = wrap }
    assert.equal(5, march.distance)
    assert.equal(square(-400, 400), march:cell(106))
    assert.same({ -399.75, 399 }, { march:position(107.5) })
  end)

  it("keeps an axis open, and takes any alias of its ends", function()
    local march = make { from = square(-1, 0), to = square(100, 900), wrap = { width = 50 } }
    assert.same({ square(49, 0), square(0, 900) }, { march.from, march.to })
    assert.equal(math.sqrt(1 + 900 ^ 2), march.distance)
  end)

  it("may be far larger than any map", function()
    local wrap = { width = 16e6, height = 16e6 }
    assert.equal(5, make({ to = square(16e6 - 3, 16e6 - 4), wrap = wrap }).distance)
  end)

  it("is odd-r on hexes by default", function()
    local wrap = { width = 10, height = 10 }
    assert.equal(1, make({ from = hex(0, 0), to = hex(5, 9), wrap = wrap }).distance)
  end)
end)

describe("a march along a path", function()
  local function corridor(row, rules)
    local map = wf.map { grid = "square", rows = { row } }
    rules = rules or {}
    rules.cost = { ["."] = 1, f = 3, ["#"] = false }
    return map, rules
  end

  it("is slower where the terrain is dearer", function()
    local map, rules = corridor("..f.")
    local path = map:mover(rules):path(square(0, 0), square(3, 0))
    local march = wf.march { path = path, speed = 0.5, depart = 0 }
    assert.same({ 5, 10 }, { march.distance, march.duration })
    assert.same({ square(0, 0), square(3, 0) }, { march.from, march.to })
    for now, x in pairs { [1] = 0.5, [2] = 1, [5] = 1.5, [8] = 2, [9] = 2.5, [10] = 3 } do
      assert.near(x, march:position(now), 1e-12)
    end
    assert.same({ path:cells(), { 0, 1, 5, 9 } }, { march:timetable() })
  end)

  it("jumps a link, and is never on what lies between", function()
    local map, rules = corridor(".###.", { links = { "gate" } })
    map:link("gate", square(0, 0), square(4, 0), 2)
    local path = map:mover(rules):path(square(0, 0), square(4, 0))
    local march = wf.march { path = path, speed = 1, depart = 0 }
    assert.same({ 0, 4 }, { (march:position(0.99)), (march:position(1)) })
    assert.same({ path:cells(), { 0, 1 } }, { march:timetable() })
  end)

  it("is as long as the path costs, also where that is rounded down", function()
    local map = wf.map { grid = "square", rows = { "..", ".." } }
    local path = map
      :mover({ default = 1, cost = {}, diagonal = "alternating" })
      :path(square(0, 0), square(1, 1))
    local march = wf.march { path = path, speed = 1, depart = 0 }
    assert.same({ 1, 1, 0.5, 0.5 }, { path.cost, march.arrive, march:position(0.5) })
  end)

  it("is over at once on a path of one cell", function()
    local map, rules = corridor(".")
    local path = map:mover(rules):path(square(0, 0), square(0, 0))
    assert.equal(1, wf.march({ path = path, speed = 1, depart = 5 }):progress(5))
  end)

  it("is at each cell's center when the path's cost so far is paid", function()
    local random = seeded(3)
    for _ = 1, 150 do
      local scene = marches.scene(random, "path")
      local march, options = scene.march, scene.options
      assert.equal(options.path.cost, march.distance)
      for _, cell in ipairs(options.path:cells()) do
        local cost = scene.mover:path(march.from, cell).cost
        local x, y =
          march:position(march.depart + marches.time_for(cost, options.speed, options.bonus))
        assert.near(0, marches.gap(scene, "euclidean", x, y, cell:unpack()), 1e-6)
      end
    end
  end)

  it("refuses what the path already says", function()
    local map, rules = corridor("..")
    local path = map:mover(rules):path(square(0, 0), square(1, 0))
    check.fails("from: a march along a path", make, { path = path })
    local options = { path = path, speed = 1, depart = 0, wrap = { width = 2 } }
    check.fails("wrap: a march along a path", wf.march, options)
  end)
end)

describe("progress", function()
  it("stays within 0 to 1 and never falls, on any clock", function()
    marches.sweep(seeded(4), marches.turned_scene, 200, function(scene)
      local march, times, before = scene.march, {}, 0
      local grain = math.max(math.abs(march.depart), math.abs(march.arrive)) * 2 ^ -53
      for part = -2, 12 do
        for grains = -2, 2 do
          times[#times + 1] = marches.time(march, part / 10) + grains * grain
        end
      end
      table.sort(times)
      for _, now in ipairs(times) do
        local progress = march:progress(now)
        assert(progress >= before and progress <= 1, progress)
        assert(march:arrived(now) == (march:remaining(now) == 0))
        before = progress
      end
      assert.equal(1, march:progress(march.arrive))
      assert.equal(march.arrive > march.depart and 0 or 1, march:progress(march.depart))
    end)
  end)

  it("is the same in Unix seconds and milliseconds", function()
    local seconds = make { depart = 1798200000 }
    local millis = make { depart = 1798200000000, speed = 0.5 / 1000 }
    assert.same({ 1798200010, 1798200010000 }, { seconds.arrive, millis.arrive })
    assert.same({ 0.25, 0.25 }, { seconds:progress(1798200002.5), millis:progress(1798200002500) })
  end)
end)

describe("a list of marches", function()
  local list = {}

  lazy_setup(function()
    marches.sweep(seeded(5), marches.turned_scene, 50, function(scene)
      list[#list + 1] = scene.march
    end)
  end)

  it("gives what position gives", function()
    for _, clock in ipairs(marches.CLOCKS) do
      local xs, ys = wf.march_list(list):positions(clock + 4)
      for i, march in ipairs(list) do
        assert.same({ march:position(clock + 4) }, { xs[i], ys[i] })
      end
    end
  end)

  it("reuses the lists, and cuts them to length", function()
    local xs, ys = { 9, 9, 9 }, { 9, 9 }
    assert.equal(xs, (wf.march_list({ make() }):positions(105, xs, ys)))
    assert.same({ { 1.5 }, { 2 } }, { xs, ys })
  end)

  it("makes no garbage, and nor do a march's own answers", function()
    local packed, xs, ys = wf.march_list(list), {}, {}
    local garbage = check.garbage(function()
      packed:positions(4, xs, ys)
      for _, march in ipairs(list) do
        xs[1], xs[2], xs[3] = march:cell(4), march.to, march:position(4)
      end
    end)
    assert.equal(0, garbage)
  end)

  it("keeps its marches, whatever becomes of the table", function()
    local given = { make { bonus = { beyond = 0, factor = 2 } } }
    local packed = wf.march_list(given)
    given[1] = nil
    collectgarbage()
    assert.same({ 1, 105 }, { #packed, packed[1].arrive, packed[2] })
    assert.same({ { 1.5 }, { 2 } }, { packed:positions(102.5) })
  end)

  it("names what is wrong", function()
    local none, xs = wf.march_list {}, {}
    check.fails("marches[2]: expected a March, got square", wf.march_list, { make(), square(0, 0) })
    check.fails("marches: expected a list", wf.march_list, { scout = make() })
    check.fails("now: expected a number", none.positions, none)
    check.fails("xs: expected a table", none.positions, none, 0, 1)
    check.fails("ys: expected a table of its own", none.positions, none, 0, xs, xs)
  end)
end)

describe("bad options", function()
  local nine = {}
  for i = 1, 9 do
    nine[i] = { beyond = i, factor = 2 }
  end
  for _, case in ipairs {
    { "speed: expected a number above 0, got 0", speed = 0 },
    { "speed: expected a number above 0, got -1", speed = -1 },
    { "speed: expected a number above 0, got NaN", speed = 0 / 0 },
    { 'speed: expected a number above 0, got "1"', speed = "1" },
    { "speed: expected a number from 0 to 1e+30, got inf", speed = math.huge },
    { "speed[2]: expected a number above 0, got 0", speed = { 1, 0 } },
    { "speed: expected at least one speed", speed = {} },
    { "speed: expected a list, got a table with a gap", speed = { 1, nil, 2 } },
    { "speed: missing", speed = false },
    { "duration: give either a speed or a duration", duration = 3 },
    { "duration: expected a number from 0", speed = false, duration = -1 },
    { "duration: the march would go past the limit", speed = 1e-320 },
    { "depart: missing", depart = false },
    { "depart: expected a number from -1e+30 to 1e+30, got NaN", depart = 0 / 0 },
    { "arrive: give either depart or arrive", arrive = 3 },
    { "from: expected a square or a hex, got nil", from = false },
    { "to: expected a square, got hex(1, 1)", to = hex(1, 1) },
    { "path: expected a Path, got a table", from = false, to = false, path = {} },
    { "metric: expected", metric = "steps" },
    { "round: expected a number above 0", round = 0 },
    { 'sped: unknown key (did you mean "speed"?)', sped = 1 },
    { "bonus: expected a table, got 2", bonus = 2 },
    { "bonus.factor: expected a number from 0.001 to 1000, got nil", bonus = { beyond = 1 } },
    { "bonus[2].beyond: expected more than", bonus = { nine[2], nine[1] } },
    { "bonus: 9 are too many (the limit is 8)", bonus = nine },
    { "wrap: expected a table such as", wrap = "x" },
    { "wrap.width: expected a whole number from 1", wrap = { width = 0 } },
    { "wrap.widht: unknown key", wrap = { widht = 5 } },
    { "wrap.height: an odd-r world needs an even number", wrap = { height = 5, offset = "odd-r" } },
    { "wrap: the world reaches past the limit", wrap = { width = 2 ^ 25 } },
    { "wrap: expected a square map", wrap = wf.map { grid = "hex", rows = { "." } } },
    { "wrap: an end wraps to", from = hex(0, 0), to = hex(-9e6, 2 ^ 24), wrap = { width = 16e6 } },
  } do
    it("give: " .. case[1], function()
      check.fails(table.remove(case), make, case)
    end)
  end

  it("include a time that is no number", function()
    local march = make()
    for _, name in ipairs { "arrived", "progress", "remaining", "position", "cell", "recall" } do
      check.fails("now: expected a number", march[name], march, 0 / 0)
      check.fails("now: expected a number", march[name], march)
    end
    check.fails("options: expected a table, got nil", wf.march)
  end)
end)
