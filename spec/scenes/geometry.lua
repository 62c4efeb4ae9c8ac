-- The scenes of coordinates, regions and layouts.
local wf = require("wayfare")

local geometry = {}

local METRICS = {
  square = { "manhattan", "chebyshev", "octile", "euclidean" },
  hex = { "steps", "euclidean" },
}
local KINDS = { square = { "orthogonal", "isometric", "oblique" }, hex = { "pointy", "flat" } }

local function cell_within(world, random, most)
  return wf[world.map.grid](random:int(-most, most), random:int(-most, most))
end

function geometry.lines(world, random, digest)
  local round = wf[world.map.grid .. "_round"]
  for _ = 1, 10 do
    local a = cell_within(world, random, random:pick { 3, 8000000 })
    local b = a + cell_within(world, random, 12)
    digest:add(a:line(b), a:supercover(b), a:walk(b), a:direction(b))
    for _, share in ipairs { 0, 0.5, 1 / 3, -0.7 } do
      digest:add(a:lerp(b, share))
      digest:add(round(a:lerp(b, share)))
    end
  end
end

function geometry.shapes(world, random, digest)
  local map = world.map
  for _, metric in ipairs(METRICS[map.grid]) do
    local center, far = cell_within(world, random, 50), cell_within(world, random, 4000000)
    local radius, angle = random:int(5, 16) / 3, random:int(1, 24) * 15
    digest:add(center:range(radius, metric), center:spiral(radius, metric))
    digest:add(center:ring(random:int(5, 20), metric), center:cone(far, radius, angle, metric))
    digest:add(center:cone(center:neighbor(2), 5, angle, metric))
    digest:add(center:distance(far, metric), far:rotate(random:int(-7, 7), center))
    digest:add(map:distance(world:cell(random), world:cell(random), metric))
    local spread = map:region(world:some_cells(random, 3)):spread(1.5, radius, metric)
    digest:add(spread:cells(), (spread * map:find("forest")):outline())
  end
end

local function draw_layout(kind, random, rotate)
  local scale = random:pick { 1, 1 / 7 }
  return wf.layout {
    kind = kind,
    rotate = rotate,
    width = random:int(20, 90) * scale,
    height = random:int(20, 90) * scale,
    skew = kind == "oblique" and { 7 * scale, -3 * scale } or nil,
    origin = { random:int(-99, 99) / 10, random:int(-99, 99) / 10 },
  }
end

-- Corners and the middles of sides lie on borders, where the last bit decides.
local function add_picks(digest, layout, cell, heights)
  local corners = { layout:corners(cell) }
  for i = 1, #corners, 2 do
    local x, y = corners[i], corners[i + 1]
    local next_x, next_y = corners[i + 2] or corners[1], corners[i + 3] or corners[2]
    digest:add(x, y, layout:pick(x, y), layout:pick((x + next_x) / 2, (y + next_y) / 2))
    digest:add(layout:pick(x, y, heights))
    digest:add(layout:unproject(x, y, 0.3))
  end
end

function geometry.picking(world, random, digest)
  local heights = world.map:layer("height")
  for _, kind in ipairs(KINDS[world.map.grid]) do
    local layout = draw_layout(kind, random)
    for _, cell in ipairs { world.origin, world:cell(random), cell_within(world, random, 99999) } do
      add_picks(digest, layout, cell, heights)
      digest:add({ layout:box(cell, 1.1) }, { layout:focus(cell, 801, 600) }, layout:center(cell))
      digest:add(layout:edge(cell, cell:neighbor(3)))
    end
    digest:add(layout:dump(), { layout:bounds(heights) }, layout:project(0.1, -7 / 3, 0.9))
    local x, y = layout:center(world:cell(random))
    for cell in layout:visible(x, y, layout.width * 3, layout.height * 2.5, heights) do
      digest:add(cell)
    end
  end
end

function geometry.rotated(world, random, digest)
  local heights = world.map:layer("height")
  for _, kind in ipairs(KINDS[world.map.grid]) do
    local layout, cell = draw_layout(kind, random, random:int(1, 3)), world:cell(random)
    add_picks(digest, layout, cell, heights)
    digest:add(layout:depth(0.1, -7 / 3, 0.9), layout:along({ cell, world.origin }, 0.7, heights))
    local x, y = layout:center(cell)
    for seen in layout:visible(x, y, layout.width * 2, layout.height * 1.5, heights) do
      digest:add(seen)
    end
  end
end

return geometry
