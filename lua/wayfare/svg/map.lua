-- Draws the map itself: terrain, grid lines, tinted regions, unseen cells and edges.
local borders = require("wayfare.svg.borders")
local colors = require("wayfare.svg.colors")
local new_path_data = require("wayfare.svg.path_data")
local tables = require("wayfare.tables")

local svg_map = {}

local BLACK = colors.named.black
local REGION_COLORS = { "blue", "red", "yellow", "purple", "teal", "orange", "pink" }
local EDGE_COLORS = { river = "#2b7fd0", bridge = "#8a5a2b", door = "#b5651d", wall = BLACK }
local REGION_OPACITY, SHADOW_OPACITY, GRID_OPACITY = 0.5, 0.55, 0.16
local MOST_IN_LEGEND = 40

---The color in which a terrain is drawn.
---@param drawing wayfare.svg.Drawing
---@param terrain string
---@return string
local function terrain_color(drawing, terrain)
  local known = drawing.options.colors
  known[terrain] = known[terrain] or colors.terrain(terrain)
  return known[terrain]
end

---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell In view.
---@return string
local function terrain_color_at(drawing, cell)
  return terrain_color(drawing, drawing.map:terrain(cell) --[[@as string]])
end

---A region's fill: its color, paled, so that it does not turn muddy on green and brown.
---@param region table
---@return string
local function tint(region)
  return colors.mix(region.color, colors.named.white, 0.8 * (1 - region.opacity))
end

---A cell's color, with the regions and the shadow over it.
---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell
---@return string
function svg_map.cell_color(drawing, cell)
  local color, seen = terrain_color_at(drawing, cell), drawing.options.seen
  for _, region in ipairs(drawing.options.regions) do
    color = region.cells:has(cell) and colors.mix(color, tint(region), region.opacity) or color
  end
  return seen and not seen:has(cell) and colors.mix(color, BLACK, SHADOW_OPACITY) or color
end

---@param drawing wayfare.svg.Drawing
---@return number
local function outline_width(drawing)
  return math.max(1, math.min(2.5, drawing.cell_size / 16))
end

---@param drawing wayfare.svg.Drawing
---@return boolean
local function wants_grid(drawing)
  if drawing.options.grid == nil then
    return drawing.cell_size >= 12 and #drawing.area <= 10000
  end
  return drawing.options.grid
end

---Draws half of each cell's sides. Its neighbors and the map's border draw the others.
---@param drawing wayfare.svg.Drawing
---@return string
local function grid_lines(drawing)
  local data = new_path_data()
  for cell in drawing.area:each() do
    local points = drawing:points(drawing.layout:corners(cell))
    for i = #points, #points / 2 + 3, -1 do
      points[i] = nil
    end
    data:line(points)
  end
  return data:text()
end

---@param drawing wayfare.svg.Drawing
---@param region table
local function draw_region(drawing, region)
  local cells = drawing.area * region.cells
  if #cells > 0 then
    drawing:add("path", {
      d = borders.region(drawing, cells),
      fill = tint(region),
      fill_opacity = region.opacity,
      stroke = region.outline ~= false and region.color,
      stroke_width = outline_width(drawing),
    })
  end
end

---Draws a map with no heights. The commonest terrain fills the whole area first, so that
---antialiasing leaves no gap between two terrains.
---@param drawing wayfare.svg.Drawing
---@param names string[] The terrains in view.
local function draw_flat(drawing, names)
  local commonest, counts = names[1], drawing.counts
  for _, name in ipairs(names) do
    commonest = counts[name] > counts[commonest] and name or commonest
  end
  local border, paths = borders.region(drawing, drawing.area), borders.terrains(drawing, commonest)
  drawing:add("path", { d = border, fill = terrain_color(drawing, commonest) })
  for _, name in ipairs(names) do
    if name ~= commonest then
      drawing:add("path", { d = paths[name], fill = terrain_color(drawing, name) })
    end
  end
  for _, region in ipairs(drawing.options.regions) do
    draw_region(drawing, region)
  end
  if wants_grid(drawing) then
    border = border .. "M0 0" .. grid_lines(drawing)
  end
  drawing:add("path", { d = border, stroke = BLACK, stroke_opacity = GRID_OPACITY })
  local hidden = drawing.options.seen and drawing.area - drawing.options.seen
  if hidden and #hidden > 0 then
    drawing:add(
      "path",
      { d = borders.region(drawing, hidden), fill = BLACK, fill_opacity = SHADOW_OPACITY }
    )
  end
end

---The sides of a column that face the viewer, lit from the left.
---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell
---@param top number[] The corners of its top.
local function draw_column_sides(drawing, cell, top)
  local drop = (drawing.heights:get(cell) - drawing.base_level)
    * drawing.layout.rise
    * drawing.scale
  for i = 1, drop > 0 and #top or 0, 2 do
    local x1, y1, x2, y2 = top[i], top[i + 1], top[(i + 1) % #top + 1], top[(i + 2) % #top + 1]
    if x2 < x1 then
      local shade = y2 > y1 and 0.42 or y2 < y1 and 0.22 or 0.32
      drawing:add("path", {
        d = new_path_data():polygon({ x1, y1, x2, y2, x2, y2 + drop, x1, y1 + drop }):text(),
        fill = colors.mix(terrain_color_at(drawing, cell), BLACK, shade),
      })
    end
  end
end

---Outlines the sides of a raised cell that are on a region's border.
---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell
---@param region table
local function outline_column(drawing, cell, region)
  local data = new_path_data()
  for _, neighbor in ipairs(cell:neighbors()) do
    if not region.cells:has(neighbor) then
      data:line(drawing:points(drawing.layout:edge(cell, neighbor, drawing.heights)))
    end
  end
  if #data.parts > 0 then
    drawing:add(
      "path",
      { d = data:text(), stroke = region.color, stroke_width = outline_width(drawing) }
    )
  end
end

---Raised cells hide each other, so each is drawn whole, back to front.
---@param drawing wayfare.svg.Drawing
local function draw_raised(drawing)
  for _, cell in ipairs(drawing.back_to_front) do
    local top, color =
      drawing:points(drawing.layout:corners(cell, drawing.heights)),
      svg_map.cell_color(drawing, cell)
    draw_column_sides(drawing, cell, top)
    drawing:add("path", {
      d = new_path_data():polygon(top):text(),
      fill = color,
      stroke = wants_grid(drawing) and colors.mix(color, BLACK, GRID_OPACITY) or color,
    })
    for _, region in ipairs(drawing.options.regions) do
      if region.outline ~= false and region.cells:has(cell) then
        outline_column(drawing, cell, region)
      end
    end
  end
end

---@param drawing wayfare.svg.Drawing
---@param name string
---@param sides wayfare.Cell[][]
---@param color string
local function draw_edges(drawing, name, sides, color)
  local data, layout, map = new_path_data(), drawing.layout, drawing.heights or drawing.map
  for _, pair in ipairs(sides) do
    local a, b = pair[1], pair[2]
    if drawing:shows(a) then
      data:line(drawing:points(layout:edge(a, b, map)))
    end
    if drawing:shows(b) and (not drawing:shows(a) or a:distance(b) > 1) then
      data:line(drawing:points(layout:edge(b, a, map)))
    end
  end
  if #data.parts > 0 then
    drawing:add(
      "path",
      { d = data:text(), stroke = color, stroke_width = math.max(1, drawing.cell_size / 7) }
    )
    drawing:add_to_legend("line", color, name)
  end
end

---@param drawing wayfare.svg.Drawing
local function draw_all_edges(drawing)
  local chosen = drawing.options.edges or {}
  local edges = drawing.options.edges == false and {} or drawing.map:edges()
  for _, on_top in ipairs({ false, true }) do
    for _, name in ipairs(tables.sorted_keys(edges)) do
      if chosen[name] ~= false and (name == "bridge" or name == "door") == on_top then
        local default = colors.mix(colors.terrain(name), BLACK, 0.4)
        draw_edges(drawing, name, edges[name], chosen[name] or EDGE_COLORS[name] or default)
      end
    end
  end
end

---@param drawing wayfare.svg.Drawing
---@param names string[]
local function add_legend_entries(drawing, names)
  if #names > 1 or drawing.options.legend then
    for i = 1, math.min(#names, MOST_IN_LEGEND) do
      drawing:add_to_legend("tile", terrain_color(drawing, names[i]), names[i])
    end
  end
  if #names > MOST_IN_LEGEND then
    local rest = ("and %d more"):format(#names - MOST_IN_LEGEND)
    drawing:add_to_legend("tile", colors.named.white, rest)
  end
  for _, region in ipairs(drawing.options.regions) do
    drawing:add_to_legend("area", region.color, region.name)
  end
end

---@param drawing wayfare.svg.Drawing
function svg_map.draw(drawing)
  local options, names = drawing.options, tables.sorted_keys(drawing.counts)
  options.colors, options.regions = options.colors or {}, options.regions or {}
  for i, region in ipairs(options.regions) do
    region.color = region.color or colors.nth(REGION_COLORS, i)
    region.opacity = region.opacity or REGION_OPACITY
  end
  if drawing.heights then
    draw_raised(drawing)
  elseif #drawing.area > 0 then
    draw_flat(drawing, names)
  end
  add_legend_entries(drawing, names)
  draw_all_edges(drawing)
end

return svg_map
