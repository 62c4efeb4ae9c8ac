-- Draws what stands above the ground: links, paths, lines, units and labels.
local colors = require("wayfare.svg.colors")
local ground = require("wayfare.svg.ground")
local new_pen = require("wayfare.svg.pen")
local options = require("wayfare.svg.options")
local strings = require("wayfare.strings")
local xml = require("wayfare.svg.xml")

local WHITE = colors.named.white
local PATH_COLORS = { "red", "blue", "purple", "orange", "teal", "pink" }
local UNIT_COLORS = { "blue", "red", "purple", "orange", "teal", "pink" }
local LINK_COLORS = { "purple", "teal", "orange", "pink" }

---@param palette string[]
---@param n integer
---@return string
local function nth_color(palette, n)
  return colors.named[palette[(n - 1) % #palette + 1]]
end

---Text of one or more lines, centered on a point and shrunk to fit a width.
---@param stage wayfare.svg.Stage
---@param text string
---@param at { x: number, y: number, width: number, size: number, color: string, bold: boolean? }
local function write(stage, text, at)
  local lines, size = {}, at.size
  for line in text:gmatch("[^\r\n]+") do
    lines[#lines + 1], size = line, math.min(size, at.width / xml.text_width(line))
  end
  size = math.min(size, at.size * 1.8 / math.max(1, #lines))
  for i, line in ipairs(lines) do
    stage:add("text", {
      x = at.x,
      y = at.y + size * (0.35 + 1.1 * (i - (#lines + 1) / 2)),
      fill = at.color,
      font_size = size,
      font_weight = at.bold and "bold",
    }, xml.escape(line))
  end
end

---@param stage wayfare.svg.Stage
---@param disc { x: number, y: number, radius: number, color: string, label: string? }
local function draw_disc(stage, disc)
  local x, y, radius = disc.x, disc.y, disc.radius
  local rim = math.min(1.5, radius / 4)
  stage:add(
    "circle",
    { cx = x, cy = y, r = radius, fill = disc.color, stroke = WHITE, stroke_width = rim }
  )
  if disc.label then
    local ink = colors.ink(disc.color)
    local at = { x = x, y = y, width = radius * 1.5, size = radius * 1.2, color = ink, bold = true }
    write(stage, disc.label, at)
  end
end

---A line with a light casing, so that it shows on any terrain.
---@param stage wayfare.svg.Stage
---@param pen wayfare.svg.Pen
---@param color string
---@param width number
---@param dashed boolean?
local function stroke(stage, pen, color, width, dashed)
  if #pen.parts > 0 then
    local d, dashes = pen:text(), dashed and xml.number(width) .. " " .. xml.number(width * 2.2)
    stage:add("path", { d = d, stroke = WHITE, stroke_opacity = 0.7, stroke_width = width * 1.7 })
    stage:add("path", { d = d, stroke = color, stroke_width = width, stroke_dasharray = dashes })
  end
end

---An arrowhead at the end of the segment x1, y1, x2, y2.
---@param stage wayfare.svg.Stage
---@param segment number[]
---@param color string
---@param width number Of the line.
local function draw_head(stage, segment, color, width)
  local x, y = segment[3], segment[4]
  local dx, dy = x - segment[1], y - segment[2]
  local length = math.sqrt(dx * dx + dy * dy)
  if length > 0 then
    dx, dy = dx / length * width * 1.7, dy / length * width * 1.7
    local points = { x + dx, y + dy, x - dx - dy, y - dy + dx, x - dx + dy, y - dy - dx }
    stage:add("path", { d = new_pen():polygon(points):text(), fill = color })
  end
end

---@param stage wayfare.svg.Stage
---@param from number[] Fractional coordinates.
---@param to number[]
---@return number[] segment
local function segment_between(stage, from, to)
  local x, y = stage:place(from[1], from[2])
  return { x, y, stage:place(to[1], to[2]) }
end

---An arrowhead that points along a vector, just outside a unit's disc on these coordinates.
---@param stage wayfare.svg.Stage
---@param at number[]
---@param facing wayfare.Cell
---@param color string
---@param entering? boolean It points at the disc, and not away from it.
local function draw_facing(stage, at, facing, color, entering)
  local x, y = stage:place(at[1], at[2])
  local tail = stage:points(stage.layout:project(0, 0))
  local tip = stage:points(stage.layout:project(facing:unpack()))
  local dx, dy = tip[1] - tail[1], tip[2] - tail[2]
  if dx ~= 0 or dy ~= 0 then
    local scale = stage.size * 0.47 / math.sqrt(dx * dx + dy * dy)
    dx, dy = dx * scale, dy * scale
    if entering then
      x, y = x - 2 * dx, y - 2 * dy
    end
    draw_head(stage, { x, y, x + dx, y + dy }, color, stage.size / 12)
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
---@param stage wayfare.svg.Stage
---@param pens { steps: wayfare.svg.Pen, leaps: wayfare.svg.Pen, at: wayfare.Cell? }
---@param a wayfare.Cell
---@param b wayfare.Cell
---@return number[] segment
local function draw_step(stage, pens, a, b)
  local step, segment =
    find_step(stage.map, a, b), segment_between(stage, { a:unpack() }, { b:unpack() })
  if not step then
    pens.leaps:line(segment)
    return segment
  elseif not (stage:shows(a) or stage:shows(b)) then
    return segment
  elseif pens.at ~= a then
    pens.steps:go("m", segment[1], segment[2])
  end
  if a + step ~= b then
    local ends = stage:points(stage.layout:center(a))
    local beyond = stage:points(stage.layout:center(a + step))
    local dx, dy = (beyond[1] - ends[1]) * 0.6, (beyond[2] - ends[2]) * 0.6
    pens.steps:go("l", segment[1] + dx, segment[2] + dy)
    segment[1], segment[2] = segment[3] - dx, segment[4] - dy
    pens.steps:go("m", segment[1], segment[2])
  end
  pens.steps:go("l", segment[3], segment[4])
  pens.at = b
  return segment
end

---@param stage wayfare.svg.Stage
---@param path table
local function draw_path(stage, path)
  local cells, color, width = {}, path.color, math.max(1.5, stage.size / 9)
  local pens, last = { steps = new_pen(), leaps = new_pen() }, nil
  for i, cell in ipairs(path.cells.cells) do
    cells[i] = stage.map:wrap(cell) or cell
    if i > 1 and cells[i - 1] ~= cells[i] then
      last = draw_step(stage, pens, cells[i - 1], cells[i])
    end
  end
  stroke(stage, pens.steps, color, width, path.dashed)
  stroke(stage, pens.leaps, color, width, true)
  local turns = path.turns == nil and path.cells.turns or path.turns or {}
  local facings = path.cells.facings
  if last and not turns[#cells] and not facings[1] then
    draw_head(stage, last, color, width)
  end
  for i, cell in ipairs(cells) do
    local turn = turns[i] ~= turns[i + 1] and turns[i]
    if stage:shows(cell) and facings[i] then
      draw_facing(stage, { cell:unpack() }, facings[i], color, i > 1 and i < #cells)
    end
    if stage:shows(cell) and (i == 1 or turn or facings[i] and i == #cells) then
      local x, y = stage:place(cell:unpack())
      local radius = turn and math.max(6, stage.size * 0.27) or width * 1.5
      local label = turn and options.text(turn, "turns") or nil
      draw_disc(stage, { x = x, y = y, radius = radius, color = color, label = label })
    end
  end
  stage:key(path.dashed and "dashes" or "line", color, path.name)
end

---@param stage wayfare.svg.Stage
---@param line table
local function draw_line(stage, line)
  local segment, width = segment_between(stage, line.from, line.to), math.max(1, stage.size / 16)
  stroke(stage, new_pen():line(segment), line.color, width, line.dashed)
  if line.arrow then
    draw_head(stage, segment, line.color, width * 1.3)
  end
  stage:key(line.dashed and "dashes" or "line", line.color, line.name)
end

---@param stage wayfare.svg.Stage
local function draw_links(stage)
  local chosen = stage.options.links or {}
  local links = stage.options.links == false and {} or stage.map:links()
  for n, name in ipairs(strings.keys(links)) do
    for _, link in ipairs(chosen[name] == false and {} or links[name]) do
      if stage:shows(link.from) or stage:shows(link.to) then
        draw_line(stage, {
          from = { link.from:unpack() },
          to = { link.to:unpack() },
          color = chosen[name] or nth_color(LINK_COLORS, n),
          name = name,
          dashed = true,
          arrow = true,
        })
      end
    end
  end
end

---@param stage wayfare.svg.Stage
---@param unit table
local function draw_unit(stage, unit)
  local radius = math.max(3, stage.size * 0.34)
  for _, position in ipairs(unit.at) do
    local x, y = stage:place(position[1], position[2])
    if x >= 0 and y >= 0 and x <= stage.width and y <= stage.height then
      if unit.facing then
        draw_facing(stage, position, unit.facing, unit.color)
      end
      draw_disc(stage, { x = x, y = y, radius = radius, color = unit.color, label = unit.label })
    end
  end
  stage:key("disc", unit.color, unit.name)
end

---Whether a column in the picture stands in front of a cell's center.
---@param stage wayfare.svg.Stage
---@param cell wayfare.Cell
---@return boolean
local function is_hidden(stage, cell)
  local x, y = stage.layout:center(cell, stage.heights)
  local front = stage.heights and stage.layout:pick(x, y, stage.heights)
  return front ~= nil and front ~= cell and stage:shows(front)
end

---@param stage wayfare.svg.Stage
local function draw_labels(stage)
  local layout = stage.layout
  local width = layout.width * stage.scale * (layout.kind == "isometric" and 0.6 or 0.8)
  local size = math.min(12, stage.size * 0.4)
  for cell in stage.area:each() do
    local label = stage.options.labels(cell)
    if label and not is_hidden(stage, cell) then
      local x, y = stage:place(cell:unpack())
      local ink = colors.ink(ground.color(stage, cell))
      local at = { x = x, y = y, width = width, size = size, color = ink }
      write(stage, options.text(label, ("labels[%s]"):format(tostring(cell))), at)
    end
  end
end

---@param stage wayfare.svg.Stage
---@param list table[]?
---@param palette string[]
---@param draw fun(stage: wayfare.svg.Stage, item: table)
local function draw_each(stage, list, palette, draw)
  for n, item in ipairs(list or {}) do
    item.color = item.color or nth_color(palette, n)
    draw(stage, item)
  end
end

---@param stage wayfare.svg.Stage
return function(stage)
  local given = stage.options
  if given.labels then
    draw_labels(stage)
  end
  draw_links(stage)
  draw_each(stage, given.paths, PATH_COLORS, draw_path)
  draw_each(stage, given.lines, { "black" }, draw_line)
  draw_each(stage, given.units, UNIT_COLORS, draw_unit)
end
