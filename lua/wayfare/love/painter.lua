-- Draws cells, routes and fog in LÖVE's current color. It skips what is off screen, and reuses
-- its tables, so that a frame makes no garbage.
local arrow = require("wayfare.love.arrow")
local check = require("wayfare.check")
local new_shape = require("wayfare.love.shape")

local Painter = {}
Painter.__index = Painter

local MOST_MEMOIZED = 2 ^ 16

---Caches the results of a function. The cache is emptied once it is larger than any view needs.
---@param make fun(key: any): any
---@return fun(key: any): any
local function memoize(make)
  local answers, count = {}, 0
  return function(key)
    if answers[key] == nil then
      if count == MOST_MEMOIZED then
        answers, count = {}, 0
      end
      answers[key], count = make(key) or false, count + 1
    end
    return answers[key]
  end
end

local neighbors_of = memoize(function(cell)
  return cell:neighbors()
end)
local all_neighbors_of = memoize(function(square)
  return square:neighbors(8)
end)
local text_of = memoize(tostring)

---The rectangle of the world that is on screen.
local function view_of(painter)
  if painter.camera then
    return painter.camera:view()
  end
  local width, height = love.graphics.getDimensions()
  return 0, 0, width, height
end

function Painter:visible(margin)
  local x, y, width, height = view_of(self)
  margin = check.finite("margin", margin or 0)
  x, y, width, height = x - margin, y - margin, width + 2 * margin, height + 2 * margin
  return self.layout:visible(x, y, width, height, self.heights or self.map)
end

function Painter:pick(x, y)
  if self.camera then
    x, y = self.camera:to_world(x, y)
  end
  local cell = self.layout:pick(x, y, self.heights or self.map)
  return cell and self.canonical(cell)
end

-- Gives `has` and `each` to cells that lack them: a list, a table of keys, a Path or one cell.
local members = {}
local scratch_set = {}

function scratch_set.has(_, cell)
  return members[scratch_set.canonical(cell)] ~= nil
end

function scratch_set.each()
  return next, members
end

local function is_cell(value)
  local kind = getmetatable(value)
  return kind == "wayfare.Square" or kind == "wayfare.Hex"
end

local function add_member(painter, cell)
  if not is_cell(cell) then
    check.expected("cells", "a cell", cell)
  end
  local canonical = painter.canonical(cell)
  if canonical then
    members[canonical] = true
  end
end

---@param cells any
---@return table set with `has` and `each`
---@return integer count of its members; 0 for the scratch set, whose filling has visited them all
local function as_set(painter, cells)
  local is_path = getmetatable(cells) == "wayfare.Path"
  if type(cells) == "userdata" and not is_path and not is_cell(cells) and cells.has then
    return cells, #cells
  end
  for cell in pairs(members) do
    members[cell] = nil
  end
  if is_path then
    for _, cell in cells:each() do
      add_member(painter, cell)
    end
  elseif type(cells) == "table" then
    for key, value in pairs(cells) do
      if value then
        add_member(painter, type(key) == "number" and value or key)
      end
    end
  else
    add_member(painter, cells)
  end
  scratch_set.canonical = painter.canonical
  return scratch_set, 0
end

---Calls draw(painter, cell, set, argument) for each of the cells, or at least those on screen.
local function each_shown(painter, cells, draw, argument)
  local set, count = as_set(painter, cells)
  local _, _, width, height = view_of(painter)
  local layout, map = painter.layout, painter.map
  if map.wraps or count > width * height / (layout.width * layout.height) then
    for cell in painter:visible() do
      if set:has(cell) then
        draw(painter, cell, set, argument)
      end
    end
  else
    for cell in set:each() do
      if map:terrain(cell) then
        draw(painter, cell, set, argument)
      end
    end
  end
end

local function fill_cell(painter, cell, _, inset)
  local x, y = painter.layout:center(cell, painter.heights)
  love.graphics.polygon("fill", painter.shape:polygon(x, y, inset))
end

function Painter:fill(cells, inset)
  each_shown(self, cells, fill_cell, check.finite("inset", inset or 0))
end

local on_border = {}

local function outline_cell(painter, cell, set, width)
  local shape, neighbors = painter.shape, neighbors_of(cell)
  local x, y = painter.layout:center(cell, painter.heights)
  for i, corner in ipairs(shape) do
    on_border[i] = not set:has(neighbors[corner.neighbor])
  end
  for i, corner in ipairs(shape) do
    if on_border[i] then
      shape:side(x, y, width, i, on_border)
    elseif #neighbors == 4 and not on_border[(i - 2) % 4 + 1] then
      local diagonal = all_neighbors_of(cell)[(2 * corner.neighbor - 3) % 8 + 1]
      if not set:has(diagonal) then
        shape:notch(x, y, width, i)
      end
    end
  end
end

function Painter:outline(cells)
  each_shown(self, cells, outline_cell, love.graphics.getLineWidth())
end

local points = {}

function Painter:arrow(route)
  if type(route) ~= "table" then
    check.native("route", route, "Path")
  end
  local count, map, previous = 0, self.map, nil
  for i = 1, #route do
    local cell = route[i]
    local x, y = self.layout:center(cell, self.heights)
    if previous and map.wraps and map:distance(previous, cell) < previous:distance(cell) then
      arrow(points, count, false)
      count = 0
    end
    if count == 0 or x ~= points[count - 1] or y ~= points[count] then
      points[count + 1], points[count + 2], count = x, y, count + 2
    end
    previous = cell
  end
  arrow(points, count, true)
end

local function print_centered(text, x, y)
  local font = love.graphics.getFont()
  love.graphics.print(text, x - font:getWidth(text) / 2, y - font:getHeight() / 2)
end

local function mark_turn(painter, cell, turn, radius)
  local x, y = painter.layout:center(cell, painter.heights)
  local red, green, blue, alpha = love.graphics.getColor()
  local gray = 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 and 0.1 or 1
  love.graphics.circle("fill", x, y, radius)
  love.graphics.setColor(gray, gray, gray, alpha)
  print_centered(text_of(turn), x, y)
  love.graphics.setColor(red, green, blue, alpha)
end

function Painter:turns(path, radius)
  check.native("path", path, "Path")
  radius = check.positive("radius", radius or love.graphics.getFont():getHeight() * 0.7)
  local current = 1
  for i, _, turn in path:each() do
    if turn > current then
      mark_turn(self, path[i - 1], turn - 1, radius)
      current = turn
    end
  end
end

function Painter:fog(fog, explored)
  check.native("fog", fog, "Fog")
  local red, green, blue, alpha = love.graphics.getColor()
  explored = check.finite("explored", explored or alpha / 2)
  for cell in self:visible() do
    local state = fog:state(cell)
    if state ~= "visible" then
      love.graphics.setColor(red, green, blue, state == "hidden" and alpha or explored)
      fill_cell(self, cell, nil, 0)
    end
  end
  love.graphics.setColor(red, green, blue, alpha)
end

function Painter:grid(labels)
  local label_of = self.labels[labels or false]
  if labels and not label_of then
    check.expected("labels", '"cell" or "tile"', labels)
  end
  for cell in self:visible() do
    local x, y = self.layout:center(cell, self.heights)
    love.graphics.polygon("line", self.shape:polygon(x, y, 0))
    if label_of then
      print_centered(label_of(cell), x, y)
    end
  end
end

---@param map wayfare.Map
---@param options? wayfare.PainterOptions
---@return wayfare.Painter
return function(map, options)
  check.native("map", map, "Map")
  options = check.options(options, { "camera", "layout", "heights" })
  local layout, camera = options.layout or map.layout, options.camera
  check.native("layout", layout, "Layout")
  if layout.grid ~= map.grid then
    check.expected("layout", ("a layout for a %s grid"):format(map.grid), layout)
  elseif camera ~= nil and not (type(camera) == "table" and camera.view and camera.to_world) then
    check.expected("camera", "a camera", camera)
  elseif options.heights ~= nil then
    check.native("heights", options.heights, "Layer")
  end
  return setmetatable({
    map = map,
    layout = layout,
    camera = camera,
    heights = options.heights,
    shape = new_shape(layout),
    canonical = memoize(function(cell)
      return map:wrap(cell)
    end),
    labels = {
      cell = memoize(function(cell)
        return ("%d,%d"):format(cell:unpack())
      end),
      tile = memoize(function(cell)
        return ("%d,%d"):format(map:tile(cell))
      end),
    },
  }, Painter) --[[@as wayfare.Painter]]
end
