-- The polygon that all of a layout's cells share, and the parts of it that the painter draws.
local wf = require("wayfare")

---@class wayfare.love.Shape
---@field [integer] wayfare.love.Corner clockwise
---@field points number[] scratch
local Shape = {}
Shape.__index = Shape

---A corner, relative to the cell's center, and the side that starts there.
---
---       \  previous side            Moving the corner by `back` brings its own side one
---        \                          pixel inward; moving it by `ahead` brings the previous
---    back ^                         side inward; moving it by `inward` brings both.
---          +---> ahead ---- side
---@class wayfare.love.Corner
---@field x number
---@field y number
---@field neighbor integer the one that the side faces, as a position in `cell:neighbors()`
---@field back number[]
---@field ahead number[]
---@field inward number[]

---@return number x, number y
local function direction(from, to)
  local x, y = to.x - from.x, to.y - from.y
  local length = math.sqrt(x * x + y * y)
  return x / length, y / length
end

local function measure_corner(corner, previous, following)
  local bx, by = direction(corner, previous)
  local ax, ay = direction(corner, following)
  local sine = math.abs(ax * by - ay * bx)
  if sine < 1e-6 then -- hexes drawn as bricks have corners in the middle of a straight line
    local normal = { -ay, ax }
    corner.back, corner.ahead, corner.inward = normal, normal, normal
  else
    corner.back, corner.ahead = { bx / sine, by / sine }, { ax / sine, ay / sine }
    corner.inward = { (ax + bx) / sine, (ay + by) / sine }
  end
end

---The cell at (x, y), `inset` pixels smaller on every side.
---@param x number
---@param y number
---@param inset number
---@return number[] points valid until the next call
function Shape:polygon(x, y, inset)
  for i, corner in ipairs(self) do
    self.points[2 * i - 1] = x + corner.x + corner.inward[1] * inset
    self.points[2 * i] = y + corner.y + corner.inward[2] * inset
  end
  return self.points
end

---Fills a quadrilateral between two corners and those corners moved by `width` times a vector.
local function band(x, y, width, first, first_by, second, second_by)
  local x1, y1, x2, y2 = x + first.x, y + first.y, x + second.x, y + second.y
  local x3, y3 = x2 + second_by[1] * width, y2 + second_by[2] * width
  local x4, y4 = x1 + first_by[1] * width, y1 + first_by[2] * width
  love.graphics.polygon("fill", x1, y1, x2, y2, x3, y3, x4, y4)
end

---Draws a band inside side `i` of the cell at (x, y). Its ends meet the bands of the sides before
---and after, or else those of the next cells.
---@param x number
---@param y number
---@param width number
---@param i integer
---@param on_border boolean[] whether each side has a band
function Shape:side(x, y, width, i, on_border)
  local before, after = (i - 2) % #self + 1, i % #self + 1
  local first, second = self[i], self[after]
  local first_by = on_border[before] and first.inward or first.back
  band(x, y, width, first, first_by, second, on_border[after] and second.inward or second.ahead)
end

---Fills corner `i`, where the bands of two other cells meet at a right angle.
---@param x number
---@param y number
---@param width number
---@param i integer
function Shape:notch(x, y, width, i)
  local corner = self[i]
  local ahead, inward, back = corner.ahead, corner.inward, corner.back
  x, y = x + corner.x, y + corner.y
  local x2, y2 = x + ahead[1] * width, y + ahead[2] * width
  local x3, y3 = x + inward[1] * width, y + inward[2] * width
  love.graphics.polygon("fill", x, y, x2, y2, x3, y3, x + back[1] * width, y + back[2] * width)
end

---@param layout wayfare.Layout
---@return wayfare.love.Shape
return function(layout)
  local cell = wf[layout.grid](0, 0)
  local points, x, y = { layout:corners(cell) }, layout:center(cell)
  local shape, count = setmetatable({ points = {} }, Shape), #points / 2
  for i = 1, count do
    local after = i % count + 1
    local x1, y1, x2, y2 =
      points[2 * i - 1], points[2 * i], points[2 * after - 1], points[2 * after]
    if x1 ~= x2 or y1 ~= y2 then -- hexes with `side = 0` are diamonds
      table.insert(shape, { x = x1 - x, y = y1 - y, neighbor = (i - 2) % count + 1 })
    end
  end
  for i, corner in ipairs(shape) do
    measure_corner(corner, shape[(i - 2) % #shape + 1], shape[i % #shape + 1])
  end
  return shape
end
