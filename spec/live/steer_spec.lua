local check = require("spec.support.check")
local new_scene = require("spec.support.scenes")
local wf = require("wayfare")

local S = wf.square

local function corridor(options)
  local map = wf.map { grid = "square", rows = { "...#." }, wrap = options.wrap }
  local mover = map:mover { cost = { ["."] = 1, ["#"] = false }, links = { "stairs" } }
  return map, mover:field(S(0, 0), { live = options.live })
end

-- The vector by way of pixels, where the cells of both grids are 1 apart.
local function slow_heading(map, field, x, y)
  local cell = wf[map.grid .. "_round"](x, y)
  local to = field:next(cell)
  if not to then
    return 0, 0
  end
  for _, center in ipairs(cell:neighbors(map.grid == "square" and 8 or nil)) do
    if map:wrap(center) == to then
      local a, b = center:unpack()
      local dx, dy = a - x, b - y
      local across, down = dx, dy
      if map.grid == "hex" then
        across, down = dx + dy / 2, dy * math.sqrt(3) / 2
      end
      local length = math.sqrt(across ^ 2 + down ^ 2)
      return dx / length, dy / length
    end
  end
end

describe("field:steer", function()
  it("points to the center of the next cell, on every kind of map", function()
    local moving = 0
    for seed = 1, 60 do
      local scene = new_scene(seed, { plain = true, least = 6, most = 8 })
      local field = scene.mover:field(scene:some_cells(2), { live = seed % 2 == 0 })
      local xs, ys = {}, {}
      for i = 1, 40 do
        local x, y = scene:cell():unpack()
        xs[i], ys[i] = x + scene.random:int(-20, 20) / 8, y + scene.random:int(-20, 20) / 8
      end
      local dxs, dys = field:steer(xs, ys)
      for i = 1, #xs do
        local dx, dy = slow_heading(scene.map, field, xs[i], ys[i])
        assert(math.abs(dx - dxs[i]) + math.abs(dy - dys[i]) < 1e-12, "seed " .. seed)
        moving = moving + (dx == 0 and dy == 0 and 0 or 1)
      end
    end
    assert.is_true(moving > 600)
  end)

  it("gives 0, 0 on a goal, on a wall, off the map and before a link", function()
    local map, field = corridor { live = true }
    map:link("stairs", S(4, 0), S(1, 0), 1)
    local dxs, dys = field:steer({ 0.25, 3, -1, 1e300, 4, 2 }, { 0, 0, 0, 0, 0, 0 })
    assert.same({ { 0, 0, 0, 0, 0, -1 }, { 0, 0, 0, 0, 0, 0 } }, { dxs, dys })
    assert.equal(S(1, 0), field:next(S(4, 0)))
  end)

  it("goes the short way across a seam, from any alias", function()
    local _, field = corridor { wrap = "x" }
    assert.same({ 1, 1, -1 }, (field:steer({ 4, -6.25, 11 }, { 0, 0, 0 })))
  end)

  it("refills its tables, and makes no garbage", function()
    for _, live in ipairs { false, true } do
      local _, field = corridor { live = live }
      local xs, ys, dxs, dys = { 1, 2 }, { 0, 0 }, { 7, 7, 7 }, {}
      assert.equal(
        0,
        check.garbage(function()
          field:steer(xs, ys, dxs, dys)
        end)
      )
      assert.same({ { -1, -1 }, { 0, 0 } }, { dxs, dys })
      assert.equal(dys, select(2, field:steer({}, {}, dxs, dys)))
      assert.same({}, dxs)
    end
  end)

  it("names a bad argument, and then writes nothing", function()
    local _, field = corridor {}
    local dxs = { 7, 7, 7 }
    check.fails("ys[2]: expected a finite number", field.steer, field, { 1, 2 }, { 0, "0" }, dxs)
    check.fails("xs[1]: expected a finite number", field.steer, field, { 0 / 0 }, { 0 }, dxs)
    check.fails("ys: expected 2 numbers, as in xs, got 1", field.steer, field, { 1, 2 }, { 0 }, dxs)
    check.fails("dys: expected a table, got 3", field.steer, field, { 1 }, { 0 }, dxs, 3)
    check.fails("dys: expected a table of its own", field.steer, field, { 1 }, { 0 }, dxs, dxs)
    assert.same({ 7, 7, 7 }, dxs)
  end)
end)
