local check = require("spec.support.check")
local cjson = require("cjson")
local dkjson = require("dkjson")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local square = wf.square

-- All that can be seen of a march.
local function observe(march)
  local seen = { march.from, march.to, march.home, march.distance, march.duration, march.depart }
  seen.rest = { march.arrive, march.speed, march.returning, march:timetable() }
  for part = 0, 5 do
    local now = marches.time(march, part / 5)
    local back, turned = march:recall(now), march:redirect(now, march.home, { round = 0.25 })
    seen[#seen + 1] = { back and back.arrive, turned and turned.arrive, march:position(now) }
  end
  return seen
end

local function sample(name)
  return dkjson.decode(shell.read("spec/samples/march.json"))[name]
end

describe("a march's dump", function()
  it("comes through dkjson and cjson unchanged, and restores the same march", function()
    marches.sweep(seeded(1), marches.turned_scene, 120, function(scene)
      local dump = scene.march:dump()
      assert.same(dump, (dkjson.decode(dkjson.encode(dump))))
      local carried = cjson.decode(cjson.encode(dump))
      assert.same(dump, carried)
      assert.same(dump, wf.march(carried):dump())
      assert.same(observe(scene.march), observe(wf.march(carried)))
    end)
  end)

  it("writes as text only the numbers that need more than 14 digits", function()
    for _, case in ipairs {
      { 1798200000123, 1798200000123 },
      { 1798200000123.5, 1798200000123.5 },
      { 1798200000123.456, "1798200000123.456" },
      { 1798200000123456, "1798200000123456" },
      { 0.1 + 0.2, "0.30000000000000004" },
      { -1e-20 / 3, "-3.3333333333333333e-21" },
    } do
      local dump = wf.march({ from = square(0, 0), to = square(1, 1), speed = 3, depart = case[1] })
        :dump()
      assert.equal(case[2], dump.depart)
      assert.equal(case[1], wf.march(cjson.decode(cjson.encode(dump))).depart)
    end
  end)

  it("keeps a duration, rounded or of no length", function()
    for _, duration in ipairs { 0, 1 / 3, 7200.4 } do
      for _, to in ipairs { square(0, 0), square(2, 1) } do
        local march =
          wf.march { from = square(0, 0), to = to, duration = duration, round = 0.1, arrive = 0.7 }
        local back = march:recall(march.depart + 0.05) or march
        assert.same(march:dump(), wf.march(march:dump()):dump())
        assert.same(back:dump(), wf.march(back:dump()):dump())
      end
    end
  end)

  it("of format 1 reads as it always did", function()
    local straight, recalled = wf.march(sample("straight")), wf.march(sample("recalled"))
    assert.same({ square(390, 0), square(-381, 40) }, { straight.from, straight.to })
    assert.same({ 50, 70000, 1798200070123.456 }, {
      straight.distance,
      straight.duration,
      straight.arrive,
    })
    assert.same({ wf.hex(1, 1), wf.hex(1, 0), wf.hex(0, 0) }, (recalled:timetable()))
    assert.same({ 1, 0 }, { recalled:position(5) })
    assert.same({ sample("straight"), sample("recalled") }, { straight:dump(), recalled:dump() })
  end)
end)

describe("a damaged dump", function()
  for _, case in ipairs {
    { "format: this march was saved in format 2, by a newer wayfare", "format", 2 },
    { "format: expected a whole number", "format", "1" },
    { "grid: expected", "grid", "cube" },
    { "from: expected a list of two numbers", "from", { 1 } },
    { "from: expected a whole number", "from", { 1, 0.5 } },
    { "from: does not agree", "from", { 1191, 0 } },
    { "distance: does not agree", "to", { 3, 3 } },
    { "arrive: does not agree", "depart", 0 },
    { "arrive: does not agree", "speed", 7 },
    { "speed: expected a number above 0, got 0", "speed", 0 },
    { "speed: expected a number above 0, got a userdata", "speed", cjson.null },
    { 'depart: expected a number from -1e+30 to 1e+30, got "1.5x"', "depart", "1.5x" },
    { "depart: expected a number", "depart", "nan" },
    { "depart: expected a number", "depart", "1e999" },
    { "depart: expected a number", "depart", "1\0" },
    { "depart: expected a number", "depart", "" },
    { "depart: expected a number", "depart", ("1"):rep(99) },
    { "owner: unknown key", "owner", "me" },
    { "path: does not agree", "path", { 1, 1, 1, 0 }, "recalled" },
    { "to: does not agree", "path", { 1, 1, 1, 0, 2, 0 }, "recalled" },
    { "weights: expected a number from 1", "weights", { 0, 5 }, "recalled" },
    { "weights: does not agree", "weights", { 1.5, 5 }, "recalled" },
    { "turned.home: expected a list", "turned", {}, "recalled" },
  } do
    it("gives: " .. case[1], function()
      local dump = sample(case[4] or "straight")
      dump[case[2]] = case[3]
      check.fails(case[1], wf.march, dump)
    end)
  end

  it("is noticed whichever key is lost", function()
    for key in pairs(sample("straight")) do
      local dump = sample("straight")
      dump[key] = nil
      assert.is_false(pcall(wf.march, dump), key)
    end
  end)

  it("raises or gives a sound march, whatever is put where", function()
    local random, refused = seeded(2), 0
    local junk = { 0, -1, 1, 0.5, 2 ^ 24, 1e30, 1e-320, 0 / 0, math.huge, "x", "0.1", true, false }
    local function spoil(data)
      local keys = {}
      for key in pairs(data) do
        keys[#keys + 1] = key
      end
      table.sort(keys)
      local key = random:pick(keys)
      if type(data[key]) == "table" and random:chance(0.9) then
        return spoil(data[key])
      end
      data[key] = random:pick(junk)
    end
    marches.sweep(random, marches.turned_scene, 600, function(scene)
      local dump = scene.march:dump()
      spoil(dump)
      local ok, march = pcall(wf.march, dump)
      if ok then
        local x, y = march:position(marches.time(march, 0.4))
        assert(math.abs(x) + math.abs(y) < 2 ^ 26 and #march:timetable() > 0)
      else
        refused = refused + 1
        assert.matches("^[%w.%[%]]+: ", march)
      end
    end)
    assert(refused > 900, refused)
  end)
end)
