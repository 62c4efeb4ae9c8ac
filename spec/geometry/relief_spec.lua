-- Layouts given a map, or a layer of heights.
local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square, text = wf.square, geometry.text

local LAYOUTS = {
  { kind = "isometric", width = 16, height = 8 },
  { kind = "isometric", width = 16, height = 8, rise = 3 },
  { kind = "orthogonal", width = 8, height = 8, rise = 2 },
  { kind = "oblique", width = 8, height = 8, skew = { -4, 2 }, rise = 2 },
  { kind = "pointy", width = 12, height = 8, rise = 3 },
  { kind = "flat", width = 12, height = 8, rise = 3 },
  { kind = "isometric", width = 16, height = 8, rotate = 1 },
  { kind = "pointy", width = 12, height = 8, rise = 3, rotate = 5 },
  { kind = "oblique", width = 8, height = 8, skew = { -4, 2 }, rise = 2, rotate = 2 },
}

-- A hilly map, and what a painter would draw for it: each face of each column, back to front.
local function scene(seed)
  local random = new_random(seed)
  local layout = wf.layout(LAYOUTS[seed % #LAYOUTS + 1])
  local map = worlds.map(random, { grid = layout.grid, terrains = { ".", ".", ".", false } })
  local heights, floor, faces = map:layer("height"), 0, {}
  for _, cell in ipairs(worlds.cells(map)) do
    heights:set(cell, random:pick({ 0, 0, 0, 1, 1.5, 4, seed % 2 - 1 }))
    floor = math.min(floor, heights:get(cell))
  end
  for cell in layout:visible(-50, -50, 130, 130) do
    if map:terrain(cell) then
      local top, drop = { layout:corners(cell, heights) }, (heights:get(cell) - floor) * layout.rise
      for i = 1, drop > 0 and #top or 0, 2 do
        local x1, y1, x2, y2 = top[i], top[i + 1], top[(i + 1) % #top + 1], top[(i + 2) % #top + 1]
        if x2 < x1 then
          local outline = { x2, y2, x1, y1, x1, y1 + drop, x2, y2 + drop }
          faces[#faces + 1] = { cell = cell, name = "side", outline = outline }
        end
      end
      faces[#faces + 1] = { cell = cell, name = "top", outline = top }
    end
  end
  return { layout = layout, map = map, heights = heights, faces = faces, random = random }
end

describe("raised tiles", function()
  local layout = wf.layout { kind = "isometric", width = 64, height = 32, rise = 10 }

  it("are drawn higher by a level or a layer", function()
    local heights, cell = wf.map({ grid = "square", rows = { ".." } }):layer("h"), square(1, 0)
    heights:set(cell, 2)
    for _, level in ipairs({ 2, heights }) do
      assert.same({ 32, -4, 64, 32 }, { layout:box(cell, level) })
      assert.same({ 64, 12 }, { layout:center(cell, level) })
      assert.same({ 64, -4, 96, 12, 64, 28, 32, 12 }, { layout:corners(cell, level) })
      assert.same({ 14, -38 }, { layout:focus(cell, 100, 100, level) })
    end
    assert.same({ 64, 12 }, { layout:project(1, 0, 2) })
    assert.same({ 1, 0 }, { layout:unproject(64, 12, 2) })
    assert.same({ 64, -4, 96, 12 }, { layout:edge(cell, square(1, -1), heights) })
    assert.same({ 0, -20, 96, 68 }, { layout:bounds(heights) })
    check.fails("level: expected a number or a Layer", layout.box, layout, cell, "h")
  end)

  it("are picked where a painter would show them", function()
    for seed = 1, 72 do
      local world = scene(seed)
      for _ = 1, 80 do
        local x, y = world.random:int(-20, 40) + 0.137, world.random:int(-20, 40) + 0.419
        local front = { name = "off map" }
        for _, face in ipairs(world.faces) do
          front = geometry.holds(face.outline, x, y) and face or front
        end
        local cell, name = world.layout:pick(x, y, world.heights)
        assert(cell == front.cell and name == front.name, ("seed %d at %g, %g"):format(seed, x, y))
      end
    end
  end)

  it("are visible where any of their column is", function()
    for seed = 1, 72 do
      local world = scene(seed)
      for _ = 1, 8 do
        local x, y = world.random:int(-20, 20), world.random:int(-20, 20)
        local width, height = world.random:int(1, 20), world.random:int(1, 20)
        local view, shown = geometry.rectangle(x, y, width, height), {}
        for _, face in ipairs(world.faces) do
          if shown[#shown] ~= face.cell and geometry.meet(view, face.outline) then
            shown[#shown + 1] = face.cell
          end
        end
        local found = geometry.collect(world.layout:visible(x, y, width, height, world.heights))
        assert.equal(text(shown), text(found), "seed " .. seed)
      end
    end
  end)

  it("follow edits at once", function()
    local map = wf.map { grid = "square", width = 9, height = 9, fill = "." }
    local heights = map:layer("height")
    assert.same({ square(0, 0), "top" }, { layout:pick(32, 16, heights) })
    heights:set(square(1, 1), 3)
    assert.same({ square(1, 1), "top" }, { layout:pick(32, 16, heights) })
    heights:set(square(8, 8), 1e300)
    assert.same({ square(8, 8), "side" }, { layout:pick(32, 16, heights) })
    map:set_terrain(square(8, 8), false)
    assert.same({ square(1, 1), "top" }, { layout:pick(32, 16, heights) })
  end)

  it("are refused if endless copies of a column could be in view", function()
    local heights = wf.map({ grid = "square", rows = { "." }, wrap = "xy" }):layer("height")
    heights:fill(1e12)
    check.fails("map: too many cells in view", layout.pick, layout, 0, 0, heights)
  end)

  it("make no garbage once warm", function()
    local world = scene(6)
    local function frame()
      for cell in world.layout:visible(-40, -40, 120, 120, world.heights) do
        local x, y = world.layout:center(cell, world.heights)
        world.layout:pick(x, y, world.heights)
      end
    end
    assert.equal(0, check.garbage(frame))
  end)
end)

describe("a layout given a map", function()
  it("picks and lists as without one, less holes and what is off it", function()
    for seed = 1, 12 do
      local world = scene(seed)
      local layout, map = world.layout, world.map
      for y = -8, 24 do
        for x = -8, 24 do
          local cell = layout:pick(x, y)
          assert(layout:pick(x, y, map) == (map:terrain(cell) and cell or nil))
        end
      end
      local cells = geometry.filter(
        geometry.collect(layout:visible(-30, -9, 70, 50)),
        function(cell)
          return map:terrain(cell)
        end
      )
      assert.equal(text(cells), text(geometry.collect(layout:visible(-30, -9, 70, 50, map))))
    end
  end)

  it("takes a view of any size if the map does not wrap", function()
    local map = wf.map { grid = "hex", rows = { "..", ".." } }
    assert.equal(4, #geometry.collect(map.layout:visible(-1e9, -1e9, math.huge, math.huge, map)))
  end)

  it("refuses anything else", function()
    local layout = wf.layout(LAYOUTS[1])
    check.fails("map: expected a Map or a Layer", layout.pick, layout, 0, 0, {})
    check.fails(
      "cannot draw a hex map",
      layout.bounds,
      layout,
      wf.map { grid = "hex", rows = { "." } }
    )
  end)
end)
