-- Draws what lies over the map: links, paths, lines, units and labels.
local colors = require("wayfare.svg.colors")
local new_path_data = require("wayfare.svg.path_data")
local options = require("wayfare.svg.options")
local strings = require("wayfare.strings")
local svg_map = require("wayfare.svg.map")
local tables = require("wayfare.tables")
local xml = require("wayfare.svg.xml")

local WHITE = colors.named.white
local PATH_COLORS = { "red", "blue", "purple", "orange", "teal", "pink" }
local UNIT_COLORS = { "blue", "red", "purple", "orange", "teal", "pink" }
local LINK_COLORS = { "purple", "teal", "orange", "pink" }

---Text of one or more lines, centered on a point and shrunk to fit a width.
---@param drawing wayfare.svg.Drawing
---@param text string
---@param at { x: number, y: number, width: number, size: number, color: string, bold: boolean? }
local function draw_text(drawing, text, at)
  local lines, size = {}, at.size
  for line in text:gmatch("[^\r\n]+") do
    lines[#lines + 1], size = line, math.min(size, at.width / xml.text_width(line))
  end
  size = math.min(size, at.size * 1.8 / math.max(1, #lines))
  for i, line in ipairs(lines) do
    drawing:add("text", {
      x = at.x,
      y = at.y + size * (0.35 + 1.1 * (i - (#lines + 1) / 2)),
      fill = at.color,
      font_size = size,
      font_weight = at.bold and "bold",
    }, xml.escape(line))
  end
end

---@param drawing wayfare.svg.Drawing
---@param disc { x: number, y: number, radius: number, color: string, label: string? }
local function draw_disc(drawing, disc)
  local x, y, radius = disc.x, disc.y, disc.radius
  local rim = math.min(1.5, radius / 4)
  drawing:add(
    "circle",
    { cx = x, cy = y, r = radius, fill = disc.color, stroke = WHITE, stroke_width = rim }
  )
  if disc.label then
    local text_color = colors.text_on(disc.color)
    local at =
      { x = x, y = y, width = radius * 1.5, size = radius * 1.2, color = text_color, bold = true }
    draw_text(drawing, disc.label, at)
  end
end

---A line with a light outline, so that it shows on any terrain.
---@param drawing wayfare.svg.Drawing
---@param data wayfare.svg.PathData
---@param color string
---@param width number
---@param dashed boolean?
local function draw_stroke(drawing, data, color, width, dashed)
  if #data.parts > 0 then
    local d, dashes =
      data:text(), dashed and strings.rounded(width) .. " " .. strings.rounded(width * 2.2)
    drawing:add("path", { d = d, stroke = WHITE, stroke_opacity = 0.7, stroke_width = width * 1.7 })
    drawing:add("path", { d = d, stroke = color, stroke_width = width, stroke_dasharray = dashes })
  end
end

---An arrowhead at the end of the segment x1, y1, x2, y2.
---@param drawing wayfare.svg.Drawing
---@param segment number[]
---@param color string
---@param width number Of the line.
local function draw_arrowhead(drawing, segment, color, width)
  local x, y = segment[3], segment[4]
  local dx, dy = x - segment[1], y - segment[2]
  local length = math.sqrt(dx * dx + dy * dy)
  if length > 0 then
    dx, dy = dx / length * width * 1.7, dy / length * width * 1.7
    local points = { x + dx, y + dy, x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx }
    drawing:add("path", { d = new_path_data():polygon(points):text(), fill = color })
  end
end

---@param drawing wayfare.svg.Drawing
---@param from number[] Fractional coordinates.
---@param to number[]
---@return number[] segment
local function segment_between(drawing, from, to)
  local x, y = drawing:project(from[1], from[2])
  return { x, y, drawing:project(to[1], to[2]) }
end

---An arrowhead that points along a vector, just outside a unit's disc on these coordinates.
---@param drawing wayfare.svg.Drawing
---@param at number[]
---@param facing wayfare.Cell
---@param color string
---@param entering? boolean Whether it points at the disc. By default it points away.
local function draw_facing(drawing, at, facing, color, entering)
  local x, y = drawing:project(at[1], at[2])
  local tail = drawing:points(drawing.layout:project(0, 0))
  local tip = drawing:points(drawing.layout:project(facing:unpack()))
  local dx, dy = tip[1] - tail[1], tip[2] - tail[2]
  if dx ~= 0 or dy ~= 0 then
    local scale = drawing.cell_size * 0.47 / math.sqrt(dx * dx + dy * dy)
    dx, dy = dx * scale, dy * scale
    if entering then
      x, y = x - 2 * dx, y - 2 * dy
    end
    draw_arrowhead(drawing, { x, y, x + dx, y + dy }, color, drawing.cell_size / 12)
  end
end

---The vector of the single step from `a` to `b`, across a seam if need be; nil for a longer leap.
---@param map wayfare.Map
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return wayfare.Cell?
local function find_step(map, a, b)
  local found = nil
  for _, neighbor in ipairs(a:neighbors(map.grid == "square" and 8 or nil)) do
    if neighbor == b then
      return b - a
    end
    found = found or map:wrap(neighbor) == b and neighbor - a or nil
  end
  return found
end

---Draws one step of a path, and returns its last segment.
---@param drawing wayfare.svg.Drawing
---@param data { steps: wayfare.svg.PathData, leaps: wayfare.svg.PathData, at: wayfare.Cell? }
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return number[] segment
local function draw_step(drawing, data, a, b)
  local step, segment =
    find_step(drawing.map, a, b), segment_between(drawing, { a:unpack() }, { b:unpack() })
  if not step then
    data.leaps:line(segment)
    return segment
  elseif not (drawing:shows(a) or drawing:shows(b)) then
    return segment
  elseif data.at ~= a then
    data.steps:add("m", segment[1], segment[2])
  end
  if a + step ~= b then
    local ends = drawing:points(drawing.layout:center(a))
    local beyond = drawing:points(drawing.layout:center(a + step))
    local dx, dy = (beyond[1] - ends[1]) * 0.6, (beyond[2] - ends[2]) * 0.6
    data.steps:add("l", segment[1] + dx, segment[2] + dy)
    segment[1], segment[2] = segment[3] - dx, segment[4] - dy
    data.steps:add("m", segment[1], segment[2])
  end
  data.steps:add("l", segment[3], segment[4])
  data.at = b
  return segment
end

---@param drawing wayfare.svg.Drawing
---@param path table
local function draw_path(drawing, path)
  local cells, color, width = {}, path.color, math.max(1.5, drawing.cell_size / 9)
  local data, last = { steps = new_path_data(), leaps = new_path_data() }, nil
  for i, cell in ipairs(path.cells.cells) do
    cells[i] = drawing.map:wrap(cell) or cell
    if i > 1 and cells[i - 1] ~= cells[i] then
      last = draw_step(drawing, data, cells[i - 1], cells[i])
    end
  end
  draw_stroke(drawing, data.steps, color, width, path.dashed)
  draw_stroke(drawing, data.leaps, color, width, true)
  local turns = path.turns == nil and path.cells.turns or path.turns or {}
  local facings = path.cells.facings
  if last and not turns[#cells] and not facings[1] then
    draw_arrowhead(drawing, last, color, width)
  end
  for i, cell in ipairs(cells) do
    local turn = turns[i] ~= turns[i + 1] and turns[i]
    if drawing:shows(cell) and facings[i] then
      draw_facing(drawing, { cell:unpack() }, facings[i], color, i > 1 and i < #cells)
    end
    if drawing:shows(cell) and (i == 1 or turn or facings[i] and i == #cells) then
      local x, y = drawing:project(cell:unpack())
      local radius = turn and math.max(6, drawing.cell_size * 0.27) or width * 1.5
      local label = turn and options.text(turn, "turns") or nil
      draw_disc(drawing, { x = x, y = y, radius = radius, color = color, label = label })
    end
  end
  drawing:add_to_legend(path.dashed and "dashes" or "line", color, path.name)
end

---@param drawing wayfare.svg.Drawing
---@param line table
local function draw_line(drawing, line)
  local segment, width =
    segment_between(drawing, line.from, line.to), math.max(1, drawing.cell_size / 16)
  draw_stroke(drawing, new_path_data():line(segment), line.color, width, line.dashed)
  if line.arrow then
    draw_arrowhead(drawing, segment, line.color, width * 1.3)
  end
  drawing:add_to_legend(line.dashed and "dashes" or "line", line.color, line.name)
end

---@param drawing wayfare.svg.Drawing
local function draw_links(drawing)
  local chosen = drawing.options.links or {}
  local links = drawing.options.links == false and {} or drawing.map:links()
  for n, name in ipairs(tables.sorted_keys(links)) do
    for _, link in ipairs(chosen[name] == false and {} or links[name]) do
      if drawing:shows(link.from) or drawing:shows(link.to) then
        draw_line(drawing, {
          from = { link.from:unpack() },
          to = { link.to:unpack() },
          color = chosen[name] or colors.nth(LINK_COLORS, n),
          name = name,
          dashed = true,
          arrow = true,
        })
      end
    end
  end
end

---@param drawing wayfare.svg.Drawing
---@param unit table
local function draw_unit(drawing, unit)
  local radius = math.max(3, drawing.cell_size * 0.34)
  for _, position in ipairs(unit.at) do
    local x, y = drawing:project(position[1], position[2])
    if x >= 0 and y >= 0 and x <= drawing.width and y <= drawing.height then
      if unit.facing then
        draw_facing(drawing, position, unit.facing, unit.color)
      end
      draw_disc(drawing, { x = x, y = y, radius = radius, color = unit.color, label = unit.label })
    end
  end
  drawing:add_to_legend("disc", unit.color, unit.name)
end

---Whether a column in the picture stands in front of a cell's center.
---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell
---@return boolean
local function is_hidden(drawing, cell)
  local x, y = drawing.layout:center(cell, drawing.heights)
  local front = drawing.heights and drawing.layout:pick(x, y, drawing.heights)
  return front ~= nil and front ~= cell and drawing:shows(front)
end

---@param drawing wayfare.svg.Drawing
local function draw_labels(drawing)
  local layout = drawing.layout
  local width = layout.width * drawing.scale * (layout.kind == "isometric" and 0.6 or 0.8)
  local size = math.min(12, drawing.cell_size * 0.4)
  for cell in drawing.area:each() do
    local label = drawing.options.labels(cell)
    if label and not is_hidden(drawing, cell) then
      local x, y = drawing:project(cell:unpack())
      local text_color = colors.text_on(svg_map.cell_color(drawing, cell))
      local at = { x = x, y = y, width = width, size = size, color = text_color }
      draw_text(drawing, options.text(label, ("labels[%s]"):format(tostring(cell))), at)
    end
  end
end

---@param drawing wayfare.svg.Drawing
---@param list table[]?
---@param palette string[]
---@param draw fun(drawing: wayfare.svg.Drawing, item: table)
local function draw_each(drawing, list, palette, draw)
  for n, item in ipairs(list or {}) do
    item.color = item.color or colors.nth(palette, n)
    draw(drawing, item)
  end
end

---@param drawing wayfare.svg.Drawing
return function(drawing)
  local chosen = drawing.options
  if chosen.labels then
    draw_labels(drawing)
  end
  draw_links(drawing)
  draw_each(drawing, chosen.paths, PATH_COLORS, draw_path)
  draw_each(drawing, chosen.lines, { "black" }, draw_line)
  draw_each(drawing, chosen.units, UNIT_COLORS, draw_unit)
end
