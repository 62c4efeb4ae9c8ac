-- The pictures of docs/coordinates.md, docs/layouts.md and docs/pictures.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local hex, square = wf.hex, wf.square
local HEX, SQUARE = hex(0, 0), square(0, 0)

local function hexagon(radius, offset)
  return wf.map {
    grid = "hex",
    shape = "hexagon",
    radius = radius,
    offset = offset,
    fill = "floor",
  }
end

local function block(grid, offset, first, width, height)
  local origin = { first, first }
  return wf.map {
    grid = grid,
    offset = offset,
    origin = origin,
    width = width,
    height = height,
    fill = "floor",
  }
end

local function squares(reach)
  return block("square", nil, -reach, 2 * reach + 1, 2 * reach + 1)
end

local function components(cell)
  return table.concat({ cell:unpack() }, ",")
end

local function in_system(system)
  return function(cell)
    return table.concat({ cell:to(system) }, ",")
  end
end

local function numbered(cells)
  local labels = {}
  for i, cell in ipairs(cells) do
    labels[cell] = i
  end
  return labels
end

local function marked(cells, color)
  return { { cells = cells, color = color } }
end

-- A sheet with a picture for each item.
local function each(items, columns, draw)
  local pictures = {}
  for i, item in ipairs(items) do
    pictures[i] = draw(item)
  end
  return svg.sheet(pictures, columns)
end

local function draw_axes()
  local function axes(title, map, zero, scale, labels)
    local x, y = zero:neighbor(1), zero:neighbor(2)
    local names = zero.grid == "hex" and { "+q", "+r" } or { "+x", "+y" }
    return svg.draw(map, {
      title = title,
      scale = scale,
      labels = labels,
      regions = {
        { cells = { x, x * 2 }, name = names[1], color = "red" },
        { cells = { y, y * 2 }, name = names[2], color = "blue" },
      },
    })
  end
  picture(
    "axes",
    svg.sheet({
      axes("Squares: x, y", squares(2), SQUARE, 1.3, components),
      axes("Pointy hexes: q, r", hexagon(2), HEX, 1.625, components),
      axes("Flat hexes: q, r", hexagon(2, "odd-q"), HEX, 1.485, components),
    })
  )
end

local function draw_systems()
  local offsets = { "odd-r", "even-r", "odd-q", "even-q" }
  local function tiles(grid, offset, system, scale)
    local map = block(grid, offset, -1, 4, 4)
    local options = { title = system, scale = scale, labels = in_system(system) }
    options.regions = marked(map:cell(0, 0), "yellow")
    return svg.draw(map, options)
  end
  picture(
    "offsets",
    each(offsets, 4, function(offset)
      return tiles("hex", offset, offset, 1.3)
    end)
  )
  picture(
    "staggered",
    each(offsets, 2, function(offset)
      return tiles("square", offset, offset, 1.15)
    end)
  )
  picture(
    "doubled",
    svg.sheet({
      tiles("hex", "odd-r", "doubled-width", 1.3),
      tiles("hex", "odd-q", "doubled-height", 1.3),
    })
  )
  picture(
    "triples",
    each({ "cube", "x+y-z", "x-y+z", "x-y-z", "ijk" }, 5, function(system)
      local options = { title = system, scale = 1.6, labels = in_system(system) }
      options.regions = marked(HEX, "yellow")
      return svg.draw(hexagon(1), options)
    end)
  )
end

local function draw_directions()
  local function around(title, map, zero, cells)
    local units = { { at = zero } }
    return svg.draw(
      map,
      { title = title, labels = numbered(cells), regions = marked(cells), units = units }
    )
  end
  picture(
    "directions",
    svg.sheet({
      around("neighbors()", squares(2), SQUARE, SQUARE:neighbors()),
      around("neighbors(8)", squares(2), SQUARE, SQUARE:neighbors(8)),
      around("neighbors()", hexagon(2), HEX, HEX:neighbors()),
      around("diagonals()", hexagon(2), HEX, HEX:diagonals()),
    })
  )
  picture(
    "shapes",
    svg.sheet({
      around("range(2)", hexagon(3), HEX, HEX:range(2)),
      around("ring(2)", hexagon(3), HEX, HEX:ring(2)),
      around("spiral(2)", hexagon(3), HEX, HEX:spiral(2)),
      around("cone(hex(1, 0), 3)", hexagon(3), HEX, HEX:cone(hex(1, 0), 3)),
    })
  )
end

local function draw_metrics()
  local metrics = { "manhattan", "chebyshev", "octile", "euclidean", "steps", "euclidean" }
  picture(
    "metrics",
    each({ 1, 2, 3, 4, 5, 6 }, 6, function(n)
      local zero, map = n > 4 and HEX or SQUARE, n > 4 and hexagon(8) or squares(8)
      local regions = marked(zero:range(7, metrics[n]))
      return svg.draw(map, { title = metrics[n], scale = 0.22, grid = true, regions = regions })
    end)
  )
end

local function draw_symmetry()
  local function images(title, map, cell, names, change)
    local labels, cells = { [cell] = "a" }, {}
    for i, name in ipairs(names) do
      cells[i] = change(cell, name)
      labels[cells[i]] = name == "antidiagonal" and "anti."
        or name == "diagonal" and "diag."
        or name
    end
    local regions = { { cells = cells }, { cells = cell, color = "red" } }
    local units = { { at = cell * 0, color = "gray" } }
    return svg.draw(map, { title = title, labels = labels, regions = regions, units = units })
  end
  local a, b = hex(2, -3), square(1, -3)
  picture(
    "symmetry",
    svg.sheet({
      images("a:rotate(turns)", hexagon(3), a, { 1, 2, 3, 4, 5 }, a.rotate),
      images("a:reflect(axis)", hexagon(3), a, { "q", "r", "s", "-q", "-r", "-s" }, a.reflect),
      images("a:reflect(axis)", squares(3), b, { "x", "y", "diagonal", "antidiagonal" }, b.reflect),
    })
  )
end

local function draw_lines()
  picture(
    "lines",
    each({ "square", "hex" }, 1, function(grid)
      local map = block(grid, nil, 0, 7, 4)
      local a, b = map:cell(0, 0), grid == "hex" and map:cell(6, 3) or map:cell(6, 2)
      return each({ "line", "supercover", "walk" }, 3, function(name)
        local regions, lines = marked(a[name](a, b)), { { from = a, to = b, arrow = true } }
        return svg.draw(map, { title = "a:" .. name .. "(b)", regions = regions, lines = lines })
      end)
    end)
  )
end

local function draw_map_shapes()
  local shapes = {
    { shape = "hexagon", radius = 2 },
    { shape = "triangle", size = 5 },
    { shape = "parallelogram", width = 4, height = 5 },
  }
  picture(
    "map-shapes",
    each(shapes, 3, function(options)
      options.grid, options.fill = "hex", "plain"
      return svg.draw(wf.map(options), { title = options.shape, scale = 1.25, labels = components })
    end)
  )
end

-- The lines around a rectangle of pixels.
local function frame(layout, x, y, width, height)
  local corners, lines = {}, {}
  for i, share in ipairs({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } }) do
    corners[i] = { layout:unproject(x + share[1] * width, y + share[2] * height) }
  end
  for i, from in ipairs(corners) do
    lines[i] = { from = from, to = corners[i % 4 + 1], color = "red" }
  end
  return lines
end

local function draw_layouts()
  local layouts = {
    { kind = "orthogonal", width = 44, height = 36 },
    { kind = "isometric", width = 72, height = 36 },
    { kind = "oblique", width = 44, height = 36, skew = { 16, 0 } },
    { kind = "pointy", width = 42, height = 48 },
    { kind = "flat", width = 42, height = 32 },
    { kind = "pointy", width = 60, height = 44, side = 32 },
  }
  picture(
    "layouts",
    each(layouts, 3, function(options)
      local layout = wf.layout(options)
      local map = wf.map {
        grid = layout.grid,
        shape = "parallelogram",
        width = 3,
        height = 3,
        fill = "floor",
      }
      local new = wf[layout.grid]
      return svg.draw(map, {
        title = options.side and "pointy, with a long side" or options.kind,
        layout = layout,
        scale = 1,
        labels = { [new(0, 0)] = "0,0", [new(2, 0)] = "2,0", [new(0, 2)] = "0,2" },
        lines = frame(layout, layout:box(new(0, 0))),
      })
    end)
  )
end

local function draw_visible()
  local views = {
    { map = block("square", "odd-r", 0, 5, 10), 80, 56, 128, 64 },
    { map = block("hex", "odd-q", 0, 9, 6), 52, 49, 120, 70 },
  }
  picture(
    "visible",
    each(views, 2, function(view)
      local layout, cells = view.map.layout, {}
      for cell in layout:visible(view[1], view[2], view[3], view[4]) do
        cells[#cells + 1] = cell
      end
      return svg.draw(view.map, {
        title = layout.kind,
        scale = 1.25,
        labels = numbered(cells),
        regions = marked(cells),
        lines = frame(layout, view[1], view[2], view[3], view[4]),
      })
    end)
  )
end

local function hills()
  local levels = { "2233210", "2343210", "1232100", "1121000", "0110020", "0000000" }
  local legend =
    { ["0"] = "plain", ["1"] = "plain", ["2"] = "hill", ["3"] = "rock", ["4"] = "snow" }
  local layout = wf.layout { kind = "isometric", width = 64, height = 32, rise = 14 }
  local map = wf.map { grid = "square", rows = levels, legend = legend, layout = layout }
  local heights = map:layer("height")
  for cell in map:find():each() do
    heights:set(cell, tonumber(levels[cell.y + 1]:sub(cell.x + 1, cell.x + 1)))
  end
  return map, layout, heights
end

local function draw_raised()
  local map, layout, heights = hills()
  local x, y = layout:center(square(4, 3))
  local point = { layout:unproject(x + 4, y + 2) }
  picture("raised", map, {
    title = "The front column wins",
    heights = heights,
    regions = { { cells = layout:pick(x + 4, y + 2, heights), name = "picked", color = "red" } },
    lines = {
      { from = { point[1] + 1.4, point[2] - 1.4 }, to = point, arrow = true, name = "pointer" },
    },
  })
end

local function draw_rotated()
  local map, layout, heights = hills()
  local options = layout:dump()
  picture(
    "rotated",
    each({ 0, 1, 2, 3 }, 2, function(turns)
      options.rotate = turns
      return svg.draw(map, {
        title = "rotate = " .. turns,
        layout = options,
        heights = heights,
        scale = 0.8,
        regions = marked({ square(5, 4), square(6, 5) }, "red"),
      })
    end)
  )
end

local function draw_overview()
  local rows = {
    "~~..ff..^^^.",
    "~...fff..^^.",
    "...=====.h..",
    ".f.=...==hh.",
    "ff.=.ff.====",
    "ff...f....~~",
    "f.....~~~~~~",
  }
  local legend = {
    ["."] = "plain",
    ["~"] = "water",
    ["="] = "road",
    ["^"] = "mountain",
    f = "forest",
    h = "hill",
  }
  local map = wf.map { grid = "hex", rows = rows, legend = legend }
  local archer, foe = map:cell(3, 3), map:cell(9, 3)
  picture("drawing", map, {
    title = "The archer's turn",
    scale = 1.4,
    regions = {
      { cells = map:region(archer):spread(2, 3), name = "in range", color = "purple" },
    },
    paths = { { cells = archer:line(map:cell(8, 4)), name = "route", color = "blue" } },
    units = { { at = archer, label = "A", name = "archer" }, { at = foe, name = "foe" } },
    labels = { [map:cell(11, 4)] = "exit" },
  })
end

draw_axes()
draw_systems()
draw_directions()
draw_metrics()
draw_symmetry()
draw_lines()
draw_map_shapes()
draw_layouts()
draw_visible()
draw_raised()
draw_rotated()
draw_overview()
