-- A camera that pans and zooms. "World" pixels are a layout's; "screen" pixels are the mouse's.
local check = require("wayfare.check")

local Camera = {}
Camera.__index = Camera

local function clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

---@return number x, number y, number width, number height
local function screen_area(camera)
  local area = camera.viewport
  if area then
    return area[1], area[2], area[3], area[4]
  end
  return 0, 0, love.graphics.getDimensions()
end

---Where the world's origin is on screen. It is a whole pixel, so that tiles show no seams.
---@return number x, number y
local function origin(camera)
  local x, y, width, height = screen_area(camera)
  return math.floor(x + width / 2 - camera.x * camera.zoom + 0.5),
    math.floor(y + height / 2 - camera.y * camera.zoom + 0.5)
end

function Camera:attach()
  love.graphics.push("all")
  if self.viewport then
    love.graphics.intersectScissor(screen_area(self))
  end
  love.graphics.translate(origin(self))
  love.graphics.scale(self.zoom)
end

function Camera.detach()
  love.graphics.pop()
end

function Camera:to_world(x, y)
  local left, top = origin(self)
  return (check.finite("x", x) - left) / self.zoom, (check.finite("y", y) - top) / self.zoom
end

function Camera:to_screen(x, y)
  local left, top = origin(self)
  return left + check.finite("x", x) * self.zoom, top + check.finite("y", y) * self.zoom
end

function Camera:view()
  local x, y, width, height = screen_area(self)
  x, y = self:to_world(x, y)
  return x, y, width / self.zoom, height / self.zoom
end

function Camera:look_at(x, y)
  check.finite("x", x)
  check.finite("y", y)
  local bounds = self.bounds
  self.x = bounds and clamp(x, bounds[1], bounds[1] + bounds[3]) or x
  self.y = bounds and clamp(y, bounds[2], bounds[2] + bounds[4]) or y
end

function Camera:pan(dx, dy)
  dx, dy = check.finite("dx", dx) / self.zoom, check.finite("dy", dy) / self.zoom
  self:look_at(self.x - dx, self.y - dy)
end

function Camera:zoom_by(factor, x, y)
  local zoom = clamp(self.zoom * check.positive("factor", factor), self.min_zoom, self.max_zoom)
  if x ~= nil or y ~= nil then
    local left, top, width, height = screen_area(self)
    local shift = 1 / self.zoom - 1 / zoom
    self:look_at(
      self.x + (check.finite("x", x) - left - width / 2) * shift,
      self.y + (check.finite("y", y) - top - height / 2) * shift
    )
  end
  self.zoom = zoom
end

function Camera:fit(x, y, width, height)
  local _, _, across, down = screen_area(self)
  across, down = across / check.positive("width", width), down / check.positive("height", height)
  self:look_at(check.finite("x", x) + width / 2, check.finite("y", y) + height / 2)
  self.zoom = clamp(math.min(across, down), self.min_zoom, self.max_zoom)
end

---@param place string
---@param list any
---@return number[]? copy
local function check_rectangle(place, list)
  if list == nil then
    return nil
  elseif type(list) ~= "table" or #list ~= 4 then
    check.expected(place, "{ x, y, width, height }", list)
  end
  return {
    check.finite(place .. "[1]", list[1]),
    check.finite(place .. "[2]", list[2]),
    check.positive(place .. "[3]", list[3]),
    check.positive(place .. "[4]", list[4]),
  }
end

local KEYS = { "x", "y", "zoom", "min_zoom", "max_zoom", "bounds", "viewport" }

---@param options? wayfare.CameraOptions
---@return wayfare.Camera
return function(options)
  options = check.options(options, KEYS)
  local zoom = check.positive("zoom", options.zoom or 1)
  local camera = setmetatable({
    min_zoom = check.positive("min_zoom", options.min_zoom or math.min(zoom, 0.25)),
    max_zoom = check.positive("max_zoom", options.max_zoom or math.max(zoom, 4)),
    bounds = check_rectangle("bounds", options.bounds),
    viewport = check_rectangle("viewport", options.viewport),
  }, Camera)
  if camera.max_zoom < camera.min_zoom then
    check.expected("max_zoom", "at least min_zoom", camera.max_zoom)
  end
  camera.zoom = clamp(zoom, camera.min_zoom, camera.max_zoom)
  camera:look_at(options.x or 0, options.y or 0)
  return camera --[[@as wayfare.Camera]]
end
