-- A form of argument that one call takes works in the calls like it.
local check = require("spec.support.check")
local wf = require("wayfare")

local S = wf.square

describe("an argument", function()
  local map = wf.map { grid = "square", rows = { "..~..", ".....", "###.#" } }
  local COST = { ["."] = 1, ["~"] = 1, ["#"] = false }
  local mover = map:mover { cost = COST }
  local start, EAST = S(0, 0), S(1, 0)

  it("that is a facing counts in `has` and `can_stop`, as in `cost`", function()
    local tank = map:mover { cost = COST, pivot = {}, no_stop = "~" }
    for turns = 1, 2 do
      local reach = tank:reach(start, 3, { facing = EAST, turns = turns })
      for cell in map:find():each() do
        for _, facing in ipairs(start:neighbors()) do
          local entered = reach:cost(cell, facing) ~= nil
          assert.equal(entered, reach:has(cell, facing))
          assert.equal(entered and map:terrain(cell) ~= "~", reach:can_stop(cell, facing))
        end
      end
    end
    local reach = tank:reach(start, 3, { facing = EAST })
    assert.is_true(reach:has(S(3, 0)) and reach:can_stop(S(3, 0)))
    assert.is_false(reach:has(S(3, 0), -EAST) or reach:can_stop(S(3, 0), -EAST))
    check.fails("facing: expected the vector", reach.has, reach, start, S(2, 0))
  end)

  it("after the cell is ignored by the reach of a unit that does not pivot", function()
    local reach = mover:reach(start, 1)
    assert.is_true(reach:has(EAST, 1) and reach:can_stop(EAST, 1))
  end)

  it("that names links may be one name", function()
    local mine = wf.map { grid = "square", rows = { ".#." } }
    mine:link("tunnel", start, S(2, 0), 5)
    assert.equal(5, mine:mover({ cost = COST, links = "tunnel" }):path(start, S(2, 0)).cost)
    assert.is_nil(mine:mover({ cost = COST, links = "stairs" }):path(start, S(2, 0)))
  end)

  it("that counts turns may be math.huge", function()
    local options, goal = { per_turn = 1, turns = math.huge }, S(3, 2)
    local reach = mover:reach(start, 1, options)
    assert.equal(#map:find { ".", "~" }, #reach)
    assert.equal(5, reach:turn(goal))
    assert.equal(5, mover:path(start, goal, options).turns)
    assert.is_true(mover:connected(start, goal, options))
    assert.equal(1, #mover:reach(start, 0, { turns = math.huge }))
    check.fails("turns: expected", mover.reach, mover, start, 1, { turns = -math.huge })
  end)

  it("that lists marches may be left out", function()
    local list = wf.march_list()
    assert.equal(0, #list)
    list:add(wf.march { from = start, to = EAST, speed = 1, depart = 0 })
    assert.equal(1, #list:take_due(1))
  end)

  it("of `pick` may be any result that lists cells", function()
    for _, result in ipairs {
      mover:reach(start, 3),
      mover:path(S(3, 2), start),
      mover:field(start),
      mover:field(start, { live = true }),
      map:danger { { mover = mover, from = start, budget = 1 } },
    } do
      local a, b = wf.random(5), wf.random(5)
      for _ = 1, 20 do
        assert.equal(b:pick(result:cells()), a:pick(result))
      end
    end
    assert.is_nil(wf.random(5):pick(map:danger {}))
  end)

  it("that is a legend with numbers as keys serves wf.load as it does wf.map", function()
    local legend = { [0] = "floor", [1] = "wall", [-1] = false, x = "exit" }
    local function load(name, text)
      local function read()
        return text
      end
      return assert(wf.load(name, { read = read, legend = legend })):tiles()
    end
    local built = wf.map { grid = "square", tiles = { { 0, 1 }, { -1, "x" } }, legend = legend }
    assert.same(built:tiles(), load("a.csv", "0,1\n-1,x\n"))
    assert.is_nil(legend["0"])
    legend["1"] = false
    assert.same({ { "floor", false, "exit" } }, load("a.txt", "01x\n"))
    legend[0.5] = "half"
    check.fails("legend: expected a whole number", load, "a.csv", "0")
  end)

  it("that is a goal on `no_stop` terrain is reached by a field and a crowd", function()
    local flier, chasm = map:mover { cost = COST, no_stop = "~" }, S(2, 0)
    assert.is_nil(flier:path(start, chasm))
    assert.equal(2, flier:field(chasm):cost(start))
    local crowd = flier:crowd()
    crowd:set("bat", start, chasm)
    assert.same({ 1, 0 }, { crowd:step(), (crowd:step()) })
    assert.equal(chasm, crowd:at("bat"))
  end)
end)
