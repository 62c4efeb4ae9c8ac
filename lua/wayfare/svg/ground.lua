-- Draws what lies on the ground: terrain, grid lines, regions, shadow and edges.
local colors = require("wayfare.svg.colors")
local new_pen = require("wayfare.svg.pen")
local strings = require("wayfare.strings")
local trace = require("wayfare.svg.trace")

local ground = {}

local BLACK = colors.named.black
local REGION_COLORS = { "blue", "red", "yellow", "purple", "teal", "orange", "pink" }
local EDGE_COLORS = { river = "#2b7fd0", bridge = "#8a5a2b", door = "#b5651d", wall = BLACK }
local REGION_OPACITY, SHADOW_OPACITY, GRID_OPACITY = 0.5, 0.55, 0.16
local MOST_TERRAIN_KEYS = 40

---The color in which a terrain is drawn.
---@param stage wayfare.svg.Stage
---@param terrain string
---@return string
local function terrain_color(stage, terrain)
  local known = stage.options.colors
  known[terrain] = known[terrain] or colors.terrain(terrain)
  return known[terrain]
end

---@param stage wayfare.svg.Stage
---@param cell wayfare.Cell In view.
---@return string
local function cell_color(stage, cell)
  return terrain_color(stage, stage.map:terrain(cell) --[[@as string]])
end

---A region's fill: its color, paled, so that it does not turn muddy on green and brown.
---@param region table
---@return string
local function tint(region)
  return colors.mix(region.color, colors.named.white, 0.8 * (1 - region.opacity))
end

---The color that a cell ends up with.
---@param stage wayfare.svg.Stage
---@param cell wayfare.Cell
---@return string
function ground.color(stage, cell)
  local color, seen = cell_color(stage, cell), stage.options.seen
  for _, region in ipairs(stage.options.regions) do
    color = region.cells:has(cell) and colors.mix(color, tint(region), region.opacity) or color
  end
  return seen and not seen:has(cell) and colors.mix(color, BLACK, SHADOW_OPACITY) or color
end

---@param stage wayfare.svg.Stage
---@return number
local function outline_width(stage)
  return math.max(1, math.min(2.5, stage.size / 16))
end

---@param stage wayfare.svg.Stage
---@return boolean
local function wants_grid(stage)
  if stage.options.grid == nil then
    return stage.size >= 12 and #stage.area <= 10000
  end
  return stage.options.grid
end

---Half of each cell's sides: the others are its neighbors', or on the map's border.
---@param stage wayfare.svg.Stage
---@return string
local function grid_lines(stage)
  local pen = new_pen()
  for cell in stage.area:each() do
    local points = stage:points(stage.layout:corners(cell))
    for i = #points, #points / 2 + 3, -1 do
      points[i] = nil
    end
    pen:line(points)
  end
  return pen:text()
end

---@param stage wayfare.svg.Stage
---@param region table
local function draw_region(stage, region)
  local cells = stage.area * region.cells
  if #cells > 0 then
    stage:add("path", {
      d = trace.region(stage, cells),
      fill = tint(region),
      fill_opacity = region.opacity,
      stroke = region.outline ~= false and region.color,
      stroke_width = outline_width(stage),
    })
  end
end

---The commonest terrain lies under all the others, so that no hairline shows between two.
---@param stage wayfare.svg.Stage
---@param names string[] The terrains in view.
local function draw_level(stage, names)
  local commonest, counts = names[1], stage.counts
  for _, name in ipairs(names) do
    commonest = counts[name] > counts[commonest] and name or commonest
  end
  local border, paths = trace.region(stage, stage.area), trace.terrains(stage, commonest)
  stage:add("path", { d = border, fill = terrain_color(stage, commonest) })
  for _, name in ipairs(names) do
    if name ~= commonest then
      stage:add("path", { d = paths[name], fill = terrain_color(stage, name) })
    end
  end
  for _, region in ipairs(stage.options.regions) do
    draw_region(stage, region)
  end
  if wants_grid(stage) then
    border = border .. "M0 0" .. grid_lines(stage)
  end
  stage:add("path", { d = border, stroke = BLACK, stroke_opacity = GRID_OPACITY })
  local hidden = stage.options.seen and stage.area - stage.options.seen
  if hidden and #hidden > 0 then
    stage:add(
      "path",
      { d = trace.region(stage, hidden), fill = BLACK, fill_opacity = SHADOW_OPACITY }
    )
  end
end

---The sides of a column that face the viewer, lit from the left.
---@param stage wayfare.svg.Stage
---@param cell wayfare.Cell
---@param top number[] The corners of its top.
local function draw_walls(stage, cell, top)
  local drop = (stage.heights:get(cell) - stage.floor) * stage.layout.rise * stage.scale
  for i = 1, drop > 0 and #top or 0, 2 do
    local x1, y1, x2, y2 = top[i], top[i + 1], top[(i + 1) % #top + 1], top[(i + 2) % #top + 1]
    if x2 < x1 then
      local shade = y2 > y1 and 0.42 or y2 < y1 and 0.22 or 0.32
      stage:add("path", {
        d = new_pen():polygon({ x1, y1, x2, y2, x2, y2 + drop, x1, y1 + drop }):text(),
        fill = colors.mix(cell_color(stage, cell), BLACK, shade),
      })
    end
  end
end

---Outlines the sides of a raised cell that are on a region's border.
---@param stage wayfare.svg.Stage
---@param cell wayfare.Cell
---@param region table
local function outline_column(stage, cell, region)
  local pen = new_pen()
  for _, neighbor in ipairs(cell:neighbors()) do
    if not region.cells:has(neighbor) then
      pen:line(stage:points(stage.layout:edge(cell, neighbor, stage.heights)))
    end
  end
  if #pen.parts > 0 then
    stage:add(
      "path",
      { d = pen:text(), stroke = region.color, stroke_width = outline_width(stage) }
    )
  end
end

---Raised cells hide each other, so each is drawn whole, back to front.
---@param stage wayfare.svg.Stage
local function draw_raised(stage)
  for _, cell in ipairs(stage.raised) do
    local top, color =
      stage:points(stage.layout:corners(cell, stage.heights)), ground.color(stage, cell)
    draw_walls(stage, cell, top)
    stage:add("path", {
      d = new_pen():polygon(top):text(),
      fill = color,
      stroke = wants_grid(stage) and colors.mix(color, BLACK, GRID_OPACITY) or color,
    })
    for _, region in ipairs(stage.options.regions) do
      if region.outline ~= false and region.cells:has(cell) then
        outline_column(stage, cell, region)
      end
    end
  end
end

---@param stage wayfare.svg.Stage
---@param name string
---@param sides wayfare.Cell[][]
---@param color string
local function draw_edges(stage, name, sides, color)
  local pen, layout, map = new_pen(), stage.layout, stage.heights or stage.map
  for _, pair in ipairs(sides) do
    local a, b = pair[1], pair[2]
    if stage:shows(a) then
      pen:line(stage:points(layout:edge(a, b, map)))
    end
    if stage:shows(b) and (not stage:shows(a) or a:distance(b) > 1) then
      pen:line(stage:points(layout:edge(b, a, map)))
    end
  end
  if #pen.parts > 0 then
    stage:add(
      "path",
      { d = pen:text(), stroke = color, stroke_width = math.max(1, stage.size / 7) }
    )
    stage:key("line", color, name)
  end
end

---@param stage wayfare.svg.Stage
local function draw_all_edges(stage)
  local chosen = stage.options.edges or {}
  local edges = stage.options.edges == false and {} or stage.map:edges()
  for _, on_top in ipairs({ false, true }) do
    for _, name in ipairs(strings.keys(edges)) do
      if chosen[name] ~= false and (name == "bridge" or name == "door") == on_top then
        local invented = colors.mix(colors.terrain(name), BLACK, 0.4)
        draw_edges(stage, name, edges[name], chosen[name] or EDGE_COLORS[name] or invented)
      end
    end
  end
end

---@param stage wayfare.svg.Stage
---@param names string[]
local function add_keys(stage, names)
  if #names > 1 or stage.options.legend then
    for i = 1, math.min(#names, MOST_TERRAIN_KEYS) do
      stage:key("tile", terrain_color(stage, names[i]), names[i])
    end
  end
  if #names > MOST_TERRAIN_KEYS then
    stage:key("tile", colors.named.white, ("and %d more"):format(#names - MOST_TERRAIN_KEYS))
  end
  for _, region in ipairs(stage.options.regions) do
    stage:key("area", region.color, region.name)
  end
end

---@param stage wayfare.svg.Stage
function ground.draw(stage)
  local given, names = stage.options, strings.keys(stage.counts)
  given.colors, given.regions = given.colors or {}, given.regions or {}
  for i, region in ipairs(given.regions) do
    region.color = region.color or colors.named[REGION_COLORS[(i - 1) % #REGION_COLORS + 1]]
    region.opacity = region.opacity or REGION_OPACITY
  end
  if stage.heights then
    draw_raised(stage)
  elseif #stage.area > 0 then
    draw_level(stage, names)
  end
  add_keys(stage, names)
  draw_all_edges(stage)
end

return ground
