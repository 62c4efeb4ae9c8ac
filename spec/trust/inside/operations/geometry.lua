-- The operations of cells, regions, layouts and pictures.
local catalog = require("spec.trust.inside.operations.catalog")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local call = catalog.call
local SQUARES, HEXES, BOTH = catalog.SQUARES, catalog.HEXES, catalog.BOTH

local function gather(...)
  local list = {}
  for item in ... do
    list[#list + 1] = item
  end
  return list
end

call("geometry", "regions", BOTH, function(_, map, from, to)
  return function()
    local region = map:region({ from, to })
    return region + map:find("wall") - from, region * { to }, region:cells(), gather(region:each())
  end
end)
call("geometry", "spread and outline", BOTH, function(_, map, from)
  local region = map:region(from)
  return function()
    return region:spread(1, 2), region:spread(2, 3, "euclidean"), region:outline()
  end
end)
call("geometry", "shapes", BOTH, function(_, _, from, to)
  local far = to * 1000
  return function()
    return far:ring(1), far:cone(from, 1), from:line(to), from:supercover(to), far:rotate(1)
  end
end)
call("geometry", "ranges", BOTH, function(_, _, from, to)
  return function()
    return (to * 99):range(1), from:spiral(1), from:walk(to), from:window(1)
  end
end)
call("geometry", "single cells", BOTH, function(_, map, from, to)
  local grid, far = map.grid, to * 777
  local axis = grid == "hex" and "q" or "x"
  return function()
    local made = { wf[grid](70, 9), wf[grid .. "_from"]("odd-r", 71, 9), far + to, far - to }
    made.round, made.next, made.between =
      wf[grid .. "_round"](72.2, 9), far:neighbor(1), far:lerp(to, 0.5)
    local numbers = { far:direction(from), far:distance(to), far:within(to, 1), far:to("odd-r") }
    return made,
      numbers,
      far:neighbors(),
      far:diagonals(),
      far:reflect(axis, to),
      -far,
      far:unpack()
  end
end)
call("geometry", "layouts", { SQUARES }, function(_, map, from)
  return function()
    local layout, height =
      wf.layout({ kind = "isometric", width = 8, height = 4, rotate = 1 }), map:layer("height")
    local cells = gather(layout:visible(0, 0, 8, 4, height))
    cells.depth, cells.along = layout:depth(1, 2, 3), layout:along({ from, from * 2 }, 0.5, height)
    return layout, cells, layout:pick(9, 5, height), layout:bounds(map), layout:corners(from)
  end
end)
call("geometry", "points of a layout", { HEXES }, function(_, _, from)
  return function()
    local layout = wf.layout({ kind = "flat", width = 8, height = 8, side = 3, rise = 2 })
    return { layout:focus(from, 9, 9, 1) }, { layout:unproject(1, 2, 1) }, layout:dump()
  end
end)
call("geometry", "a picture", { HEXES }, function(_, map, from, to)
  local beside = map:cell(1, 0)
  local options = {
    title = "A picture",
    layout = map.layout,
    scale = 1,
    crop = { from, beside },
    margin = 0,
    heights = "height",
    colors = { plain = "green" },
    grid = true,
    legend = true,
    seen = from,
    edges = { river = "blue" },
    links = false,
    labels = { [from] = "a" },
    regions = { { cells = from, name = "b", color = "red", opacity = 0.2, outline = true } },
    paths = {
      { cells = { from, beside }, name = "c", color = "red", dashed = true, turns = { 1, 2 } },
    },
    lines = { { from = from, to = to, name = "d", color = "red", dashed = true, arrow = true } },
    units = { { at = from, facing = beside - from, label = "e", name = "f", color = "red" } },
  }
  return function()
    return svg.sheet({ svg.draw(map, options) }, 1), svg.terrain_color("plain")
  end
end)
