-- `leaps` and `walk`.
local agreement = require("spec.support.agreement")
local check = require("spec.support.check")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local internal = require("wayfare.core").internal
local S = wf.square
local COST = { ["."] = 1, f = 2, ["~"] = false, ["#"] = false }
local KNIGHT = { by = S(1, 2), symmetric = true }

local function open(side, grid)
  return wf.map { grid = grid or "square", width = side, height = side, fill = "." }
end

local function row(text)
  return wf.map { grid = "square", rows = { text } }
end

local function leaper(map, ...)
  return map:mover { cost = COST, walk = false, walls = "wall", leaps = { ... } }
end

describe("leaps agree with the naive search", function()
  it("alone", function()
    agreement.each_scene(1, 15, { plain = true, leaps = 1, most = 8 }, agreement.all)
  end)

  it("mixed with every other rule", function()
    agreement.each_scene(101, 140, { leaps = 1 }, agreement.all)
  end)

  it("with landmarks", function()
    assert.is_true(
      agreement.count_with_landmarks(301, 302, { leaps = 1, least = 18, most = 20 }) >= 1
    )
  end)
end)

describe("a leap", function()
  it("takes a knight to every square of a chessboard, and to the far corner in six", function()
    local knight = leaper(open(8), KNIGHT)
    assert.equal(64, #knight:reach(S(0, 0), 6))
    assert.equal(6, knight:path(S(0, 0), S(7, 7)).cost)
    assert.equal(4, knight:path(S(0, 0), S(1, 1)).cost)
  end)

  it("has each rotation and mirror image once", function()
    local function count(by)
      local map = open(15, by.grid)
      return #leaper(map, { by = by, symmetric = true }):reach(map:cell(7, 7), 1) - 1
    end
    assert.same({ 4, 4, 8 }, { count(S(2, 0)), count(S(2, 2)), count(S(1, 2)) })
    assert.same({ 6, 6, 12 }, { count(wf.hex(2, 0)), count(wf.hex(1, 1)), count(wf.hex(1, 2)) })
  end)

  it("sees an edit of the cells that it passes, far from both ends", function()
    local map = wf.map { grid = "square", rows = { "." .. ("~"):rep(63) .. "." } }
    local mover = leaper(map, { by = S(64, 0), over = "~" })
    local flow = mover:field(S(64, 0), { live = true })
    local function crosses()
      assert.equal(flow:has(S(0, 0)), mover:path(S(0, 0), S(64, 0)) ~= nil)
      return flow:has(S(0, 0))
    end
    mover:prepare()
    for _, open_again in ipairs { false, true } do
      map:set_terrain(S(30, 0), open_again and "~" or "#")
      assert.equal(open_again, crosses())
    end
    for _, open_again in ipairs { false, true } do
      map:set_edge("wall", S(30, 0), S(31, 0), not open_again)
      assert.equal(open_again, crosses())
    end
  end)

  it("is kept by smoothing and by straight routes", function()
    local map = wf.map { grid = "square", rows = { "...~...", "...~..." } }
    local mover =
      map:mover { cost = COST, ties = "straight", leaps = { { by = S(2, 0), over = "~" } } }
    local path = mover:path(S(0, 0), S(6, 0))
    assert.same({ S(0, 0), S(2, 0), S(4, 0), S(6, 0) }, mover:smooth(path))
  end)

  it("is left to the game by steering", function()
    local flow = leaper(open(3), KNIGHT):field(S(1, 2))
    assert.same({ S(1, 2), { 0 }, { 0 } }, { flow:next(S(0, 0)), flow:steer({ 0 }, { 0 }) })
  end)

  it("is explained", function()
    local map = row("..f~.#")
    local function text(leap, x, options)
      local rules = { cost = COST, walk = false, walls = "wall", leaps = { KNIGHT, leap } }
      rules.steps = { { edge = "river", forbid = true }, { to = "f", add = 1 } }
      return map:mover(rules):explain({ S(0, 0), S(x, 0) }, options)[1].text
    end
    local slide = { by = S(1, 0), slide = 5 }
    map:set_edge("river", S(0, 0), S(1, 0), true)
    assert.equal('costs 1 (leaps[2], cost["."])', text(slide, 1))
    assert.equal("costs 3 (leaps[2], cost.f, steps[2])", text(slide, 2))
    assert.equal("costs 5 (leaps[2])", text({ by = S(4, 0), cost = 5 }, 4))
    assert.equal("forbidden (not adjacent)", text(KNIGHT, 1))
    assert.equal("forbidden (leaps[2].over)", text({ by = S(4, 0), over = "~" }, 4))
    assert.equal('forbidden (cost["#"])', text({ by = S(5, 0), cost = 1 }, 5))
    assert.equal('forbidden (cost["~"])', text(slide, 4))
    for _, key in ipairs { "enemies", "allies", "blocked", "solid" } do
      assert.equal(("forbidden (%s)"):format(key), text(slide, 2, { [key] = S(1, 0) }))
    end
    map:set_edge("wall", S(0, 0), S(1, 0), true)
    assert.equal("forbidden (walls)", text(slide, 2))
    assert.equal("costs 3 (leaps[2], cost.f, steps[2])", text({ by = S(2, 0) }, 2))
  end)

  it("works in a rule script", function()
    local plan = scripts.func [[
      local map, S = ..., wf.square
      local rules = { default = 1, walk = false, leaps = { { by = S(1, 1), slide = 7 } } }
      return map:mover(rules):path(S(0, 0), S(7, 7)), rules]]
    local path, rules = plan(open(8))
    assert.same({ S(0, 0), S(7, 7) }, path:cells())
    assert.equal(8, #open(8):mover(rules):reach(S(0, 0), 1))
  end)

  it("is refused, with its key, if it makes no sense", function()
    local map = open(2)
    local function refused(text, ...)
      check.fails(text, leaper, map, ...)
    end
    refused("leaps[1].by", {})
    refused("leaps[2].by", KNIGHT, { by = S(0, 0) })
    refused("leaps[1].by", { by = S(65, 0) })
    refused("leaps[1].by", { by = wf.hex(1, 1) })
    refused("leaps[1].slide", { by = S(1, 0), slide = 0 })
    refused("leaps[1].cost", { by = S(1, 0), cost = -1 })
    refused("leaps[1].symetric", { by = S(1, 0), symetric = true })
    refused("`slide`", { by = S(1, 0), slide = 2, over = "~" })
    refused("255", { by = S(1, 2), symmetric = true, slide = 32 })
    check.fails("`footprint`", map.mover, map, {
      default = 1,
      footprint = S(1, 0),
      leaps = { { by = S(1, 0), slide = 255 } },
    })
    check.fails("walk: expected true or false", map.mover, map, { default = 1, walk = 0 })
  end)

  it("is blocked where it would cross a seam and leave the map", function()
    local map = wf.map { grid = "square", width = 4, height = 2, fill = ".", wrap = "x" }
    local mover = map:mover { default = 1, leaps = { { by = S(3, 2) } } }
    assert.equal("blocked", select(2, mover:follow({ S(2, 0), S(1, 2) }, 5)))
  end)

  it("heeds the units where it lands on credit", function()
    local map = wf.map { grid = "square", width = 3, height = 40, fill = "." }
    local mover = map:mover { default = 3, shortfall = "any_left", leaps = { { by = S(0, 10) } } }
    assert.is_true(mover:reach(S(0, 0), 1):has(S(0, 10)))
    assert.is_false(mover:reach(S(0, 0), 1, { enemies = S(0, 10) }):has(S(0, 10)))
  end)

  it("is put to a `step` function once in a path, whose answers may change", function()
    local calls = 0
    local function step()
      calls = calls + 1
      return 1 + calls * 7 % 5
    end
    local mover = open(12):mover { default = 1, walk = false, leaps = { KNIGHT }, step = step }
    assert.is_true(mover:path(S(0, 0), S(11, 11)).complete)
  end)

  it("takes no unit of a crowd through another, or across its diagonal", function()
    local function crowd_of(map, leap)
      return map:mover({ default = 1, walk = false, leaps = { leap } }):crowd()
    end
    local bishops = crowd_of(open(2), { by = S(1, 1), symmetric = true })
    bishops:set(1, S(0, 0), S(1, 1))
    bishops:set(2, S(1, 0), S(0, 1))
    assert.equal(1, bishops:step())
    local rooks = crowd_of(row("....."), { by = S(1, 0), symmetric = true, slide = 4 })
    rooks:set(1, S(0, 0), S(4, 0))
    rooks:set(2, S(2, 0))
    rooks:step()
    assert.is_true(rooks:at(1).x < rooks:at(2).x)
  end)

  it("keeps movers that differ in it from sharing a graph", function()
    local map, movers = open(2), {}
    for i, rules in ipairs {
      {},
      { walk = false },
      { leaps = { { by = S(2, 0) } } },
      { leaps = { { by = S(0, 2) } } },
      { leaps = { { by = S(2, 0), symmetric = true } } },
      { leaps = { { by = S(2, 0), cost = 2 } } },
      { leaps = { { by = S(2, 0), slide = 1 } } },
      { leaps = { { by = S(2, 0), slide = 2 } } },
      { leaps = { { by = S(2, 0), over = "a" } } },
      { leaps = { { by = S(2, 0), over = "b" } } },
    } do
      rules.default = 1
      movers[i] = map:mover(rules)
      assert.equal(1, internal.counters(movers[i]).movers, i)
    end
    assert.equal(10, #movers)
  end)
end)
