local check = require("spec.support.check")
local marches = require("spec.support.marches")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local square = wf.square

local function assert_same_place(scene, a, time_a, b, time_b, within)
  local x, y = a:position(time_a)
  assert.near(0, marches.gap(scene, "euclidean", x, y, b:position(time_b)), within)
end

describe("march:recall", function()
  local march = wf.march { from = square(0, 0), to = square(30, 0), duration = 7200, depart = 0 }

  it("is home at 1,200 from a march of 7,200 recalled at 600", function()
    local back = march:recall(600)
    assert.same({ 600, 1200, 600 }, { back.depart, back.arrive, back.duration })
    assert.same({ square(3, 0), square(0, 0), 2.5 }, { back.from, back.to, back.distance })
    assert.same({ 1.25, 0 }, { back:position(900) })
    assert.is_true(back.returning)
  end)

  it("says why not", function()
    assert.same({ nil, "arrived" }, { march:recall(7200) })
    assert.same({ nil, "returning" }, { march:recall(600):recall(700) })
    assert.same({ nil, "arrived" }, { march:recall(600):recall(1200) })
  end)

  it("is home at once if the troop has not left", function()
    for _, now in ipairs { -50, 0 } do
      local back = march:recall(now)
      assert.same({ now, 0, 1 }, { back.arrive, back.distance, back:progress(now) })
    end
  end)

  it("does not round the time away", function()
    local out = wf.march { from = march.from, to = march.to, speed = 1, round = 10, depart = 0 }
    assert.equal(5, out:recall(2.5).arrive)
  end)

  it("retraces the way out", function()
    local random = seeded(1)
    for i = 1, 400 do
      local scene = marches.scene(random, i % 2 == 0 and "path" or "straight")
      scene.options.bonus = nil
      local out = wf.march(scene.options)
      local now = marches.time(out, random:int(1, 11) / 12)
      local back = out:recall(now)
      for part = 0, back and 7 or -1 do
        local span = back.duration * part / 7
        assert_same_place(scene, out, now - span, back, now + span, 1e-5)
      end
    end
  end)

  it("goes straight home after a redirect, in all the time since it first left", function()
    local back = march:redirect(960, square(4, 30)):recall(1680)
    assert.same({ square(4, 3), square(0, 0), 3360 }, { back.from, back.to, back.arrive })
    assert.near(5, back.distance, 1e-12)
  end)
end)

describe("march:redirect", function()
  local march = wf.march { from = square(0, 0), to = square(8, 0), speed = 0.5, depart = 0 }

  it("starts between cells, at the same speed", function()
    local turned = march:redirect(4.5, square(0, 3))
    assert.same({ 2.25, 0 }, { turned:position(4.5) })
    assert.same({ square(2, 0), square(0, 0) }, { turned.from, turned.home })
    assert.same({ 3.75, 4.5, 12 }, { turned.distance, turned.depart, turned.arrive })
  end)

  it("takes another pace", function()
    assert.equal(5, march:redirect(4, square(5, 4), { speed = { 5, 9 } }).arrive)
    assert.equal(6, march:redirect(4, square(5, 4), { duration = 2 }).arrive)
    assert.equal(18, march:redirect(4, square(5, 4), { metric = "manhattan" }).arrive)
  end)

  it("waits for a departure that is still to come", function()
    assert.equal(0, march:redirect(-9, square(1, 1)).depart)
  end)

  it("sends a returning troop out again", function()
    local again = march:recall(4):redirect(6, march.to)
    assert.same({ false, 20 }, { again.returning, again.arrive })
  end)

  it("goes the short way from where the troop is, not from its cell's center", function()
    local wrap = { width = 10 }
    for _, x in ipairs { 1, -1 } do
      local out =
        wf.march { from = square(0, 0), to = square(x, 0), speed = 1, depart = 0, wrap = wrap }
      assert.equal(4.75, out:redirect(0.25, square(5, 0)).distance)
    end
  end)

  it("changes nothing if the goal is the same, bonuses included", function()
    local random = seeded(2)
    for _ = 1, 300 do
      local scene = marches.scene(random, "straight")
      local out = scene.march
      local turned = out:redirect(marches.time(out, random:int(1, 11) / 12), out.to) or out
      assert.near(out.arrive, turned.arrive, 1e-9)
    end
  end)

  it("never makes the troop jump", function()
    local random = seeded(3)
    marches.sweep(random, marches.turned_scene, 200, function(scene)
      local out = scene.march
      local now, goal = marches.time(out, random:int(0, 11) / 12), random:pick(scene.cells)
      local here = out:cell(now)
      local turned = out:redirect(
        now,
        scene.mover and scene.map:wrap(here) and scene.mover:path(here, goal) or goal
      )
      if turned and turned.arrive > now then
        assert.same({ here, goal }, { turned.from, turned.to })
        assert_same_place(scene, out, now, turned, now, 1e-9)
        assert_same_place(scene, out, now, turned, marches.time(turned, 1e-7), 1e-2)
      end
    end)
  end)

  it("joins a path, and pays only for the rest of a step that is under way", function()
    local map = wf.map { grid = "square", rows = { ".f." } }
    local mover = map:mover { cost = { ["."] = 1, f = 4 } }
    local path = mover:path(square(0, 0), square(2, 0))
    local out = wf.march { path = path, speed = 1, depart = 0 }
    local turned = out:redirect(1, path)
    assert.equal(5, turned.arrive)
    assert.near(2, select(2, turned:timetable())[2], 1e-9)
    check.fails(
      "to: the path starts at square(0, 0), but the march is at square(1, 0)",
      out.redirect,
      out,
      3,
      path
    )
  end)

  it("says why not", function()
    assert.same({ nil, "arrived" }, { march:redirect(16, square(0, 0)) })
    check.fails("to: expected a square or a Path", march.redirect, march, 1, wf.hex(0, 0))
    check.fails("depart: unknown key", march.redirect, march, 1, march.to, { depart = 1 })
    local still = wf.march { from = march.from, to = march.from, duration = 9, depart = 0 }
    check.fails("speed: missing", still.redirect, still, 1, march.to)
  end)
end)

describe("march:retime", function()
  local march = wf.march { from = square(0, 0), to = square(8, 0), speed = 0.5, depart = 0 }

  it("goes on from between cells at another pace", function()
    local hasty = march:retime(5, { speed = 2 })
    assert.same({ 5, 7.75, 5.5 }, { hasty.depart, hasty.arrive, hasty.distance })
    assert.same({ 4.5, 0 }, { hasty:position(6) })
    assert.equal(10.5, march:retime(5, { duration = march:remaining(5) / 2 }).arrive)
  end)

  it("keeps the departure of a march that has not left", function()
    local early = march:retime(-9, { speed = 1 })
    assert.same({ 0, 8 }, { early.depart, early.arrive })
  end)

  it("is the same route, in a time that follows the speed", function()
    local random = seeded(7)
    for i = 1, 400 do
      local scene = marches.turned_scene(random, i % 2 == 0 and "path" or "straight")
      local out, haste = scene.march, random:int(1, 4)
      local now = marches.time(out, random:int(0, 11) / 12)
      if now < out.arrive and out.speed and not out.returning then
        local rest = out:retime(now, { speed = out.speed * haste })
        assert.same({ out:cell(now), out.to, out.home }, { rest.from, rest.to, rest.home })
        assert.near(out:remaining(now) / haste, rest.duration, 1e-5)
        assert.same(rest:dump(), wf.march(rest:dump()):dump())
        for part = 0, 7 do
          local span = rest.duration * part / 7
          assert_same_place(scene, out, now + span * haste, rest, now + span, 1e-5)
        end
      end
    end
  end)

  it("crosses a link when the march would have", function()
    local map = wf.map { grid = "square", rows = { ".#.." } }
    map:link("gate", square(0, 0), square(2, 0), 8)
    local mover = map:mover { cost = { ["#"] = false }, default = 1, links = { "gate" } }
    local path = mover:path(square(0, 0), square(3, 0))
    local trek = wf.march { path = path, speed = 1, depart = 0 }
    for now = 0, 3 do
      assert.same({ now, 4, 8.5 }, (select(2, trek:retime(now):timetable())))
    end
    assert.same({ 5, 8.5 }, (select(2, trek:retime(5):timetable())))
    check.fails("metric: a march along a path", trek.retime, trek, 1, { metric = "octile" })
  end)

  it("hastens the way home, as a redirect would", function()
    local home = march:recall(8):retime(12, { speed = 2 })
    assert.same({ march.from, 13, false }, { home.to, home.arrive, home.returning })
  end)

  it("says why not", function()
    assert.same({ nil, "arrived" }, { march:retime(16, { speed = 1 }) })
    check.fails("to: unknown key", march.retime, march, 1, { to = march.from })
    check.fails("now: expected a number", march.retime, march)
  end)
end)
