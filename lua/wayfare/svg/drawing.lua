-- A picture that is being drawn: the cells in view, their pixels, and the elements so far.
local core = require("wayfare.core")
local xml = require("wayfare.svg.xml")

local WIDEST = 840 -- pixels that a map is shrunk to by default, but a cell keeps at least two
local MOST_CELLS = 2 ^ 22

---@class wayfare.svg.LegendEntry
---@field shape "tile"|"area"|"line"|"dashes"|"disc"
---@field color string
---@field name string

---@class wayfare.svg.Drawing
---@field map wayfare.Map
---@field options table Checked.
---@field layout wayfare.Layout
---@field heights wayfare.Layer?
---@field area wayfare.Region The cells in view.
---@field back_to_front wayfare.Cell[]? The same cells, if they have heights.
---@field counts table<string, integer> Of those cells, by terrain.
---@field base_level number The level on which columns stand.
---@field scale number
---@field cell_size number About how many pixels a cell is across.
---@field left number The picture's top left, in the layout's pixels.
---@field top number
---@field width number In the picture's pixels.
---@field height number
---@field parts string[]
---@field legend wayfare.svg.LegendEntry[]
---@field in_legend table<string, boolean> Its entries, as a set.
local Drawing = {}
Drawing.__index = Drawing

---The picture's pixels for x1, y1, x2, y2, ... of the layout.
---@param ... number
---@return number[]
function Drawing:points(...)
  local points = { ... }
  for i = 1, #points, 2 do
    points[i] = (points[i] - self.left) * self.scale
    points[i + 1] = (points[i + 1] - self.top) * self.scale
  end
  return points
end

---The picture's pixel for fractional coordinates, at the level of the cell there.
---@param x number
---@param y number
---@return number x
---@return number y
function Drawing:project(x, y)
  local layout = self.layout
  local round = layout.grid == "hex" and core.hex_round or core.square_round
  local level = self.heights and self.heights:get(round(x, y))
  local point = self:points(layout:project(x, y, level))
  return point[1], point[2]
end

---Whether a cell is in view. Its aliases across a seam are not.
---@param cell wayfare.Cell
---@return boolean
function Drawing:shows(cell)
  return self.area:has(cell) and self.map:wrap(cell) == cell
end

---@param name string
---@param attributes table
---@param content? string
function Drawing:add(name, attributes, content)
  self.parts[#self.parts + 1] = xml.element(name, attributes, content)
end

---Adds an entry to the legend, if it has a name and is not there yet.
---@param shape string
---@param color string
---@param name string?
function Drawing:add_to_legend(shape, color, name)
  if name and not self.in_legend[shape .. color .. name] then
    self.legend[#self.legend + 1] = { shape = shape, color = color, name = name }
    self.in_legend[shape .. color .. name] = true
  end
end

---@param bounds number[] Left, top, right and bottom.
---@param x number
---@param y number
---@param width number
---@param height number
local function extend(bounds, x, y, width, height)
  bounds[1], bounds[2] = math.min(bounds[1] or x, x), math.min(bounds[2] or y, y)
  bounds[3] = math.max(bounds[3] or x, x + width)
  bounds[4] = math.max(bounds[4] or y, y + height)
end

---The rectangle in which the centers of the cells to draw lie.
---@param self wayfare.svg.Drawing
---@return number[] bounds
local function find_view(self)
  local layout, crop, view = self.layout, self.options.crop, {}
  extend(view, layout:bounds(self.map))
  if not crop or #crop == 0 then
    return view
  end
  local margin, wanted = (self.options.margin or 1) + 0.01, {}
  local across, down = margin * layout.width, margin * layout.height
  for cell in crop:each() do
    local x, y = layout:center(cell)
    extend(wanted, x - across, y - down, 2 * across, 2 * down)
  end
  for i = 1, 4 do
    view[i] = (i <= 2 and math.max or math.min)(view[i], wanted[i])
  end
  return view
end

---The cells in the cropped view, back to front.
---@param self wayfare.svg.Drawing
---@return wayfare.Cell[]
local function cells_in_view(self)
  local map, layout, view, cells = self.map, self.layout, find_view(self), {}
  for cell in layout:visible(view[1], view[2], view[3] - view[1], view[4] - view[2], map) do
    local x, y = layout:center(cell)
    if x > view[1] and y > view[2] and x < view[3] and y < view[4] and map:wrap(cell) == cell then
      cells[#cells + 1] = cell
    end
  end
  return cells
end

---@param self wayfare.svg.Drawing
local function choose_cells(self)
  local map, heights = self.map, self.heights
  if not self.options.crop and map.width * map.height > MOST_CELLS then
    error(("map: too large to draw whole (the limit is %d cells): crop it"):format(MOST_CELLS), 0)
  end
  if not (self.options.crop or heights) then
    self.area, self.counts = map:find(), map:terrains()
    return
  end
  local cells = cells_in_view(self)
  self.area, self.back_to_front = map:region(cells), heights and cells
  for cell in self.area:each() do
    local name = map:terrain(cell) --[[@as string]]
    self.counts[name] = (self.counts[name] or 0) + 1
    self.base_level = math.min(self.base_level, heights and heights:get(cell) or 0)
  end
end

---@param self wayfare.svg.Drawing
local function choose_scale(self)
  local layout, bounds = self.layout, {}
  for _, cell in ipairs(self.back_to_front or core.internal.border(self.area)) do
    extend(bounds, layout:box(cell, self.base_level))
    if self.heights then
      extend(bounds, layout:box(cell, self.heights))
    end
  end
  if #self.area == 0 then
    extend(bounds, 0, 0, layout.width, layout.height)
  end
  local width, height = bounds[3] - bounds[1], bounds[4] - bounds[2]
  if height >= 2 ^ 53 then
    error("heights: too high to draw", 0)
  end
  local size = math.sqrt(layout.width * layout.height)
  local natural = (size < 28 or size > 48) and 32 / size or 1
  local fitting = math.max(2, math.floor(WIDEST / width * layout.width)) / layout.width
  self.scale = self.options.scale or math.min(natural, fitting)
  self.cell_size = size * self.scale * (layout.kind == "isometric" and 0.7 or 1)
  self.left, self.top = bounds[1], bounds[2]
  self.width, self.height = width * self.scale, height * self.scale
end

---@param map wayfare.Map
---@param options table Checked.
---@return wayfare.svg.Drawing
return function(map, options)
  local self = setmetatable({
    map = map,
    options = options,
    layout = options.layout or map.layout,
    heights = options.heights,
    counts = {},
    base_level = 0,
    parts = {},
    legend = {},
    in_legend = {},
  }, Drawing)
  choose_cells(self)
  choose_scale(self)
  return self
end
