-- Draws a line with rounded bends and an arrowhead.

local BEND_PIECES = 6
local BEND_SHARE = 0.4 -- of the shorter of the two legs

local line = {}

---Appends to `line` the curve that cuts the corner at points[i], and returns the new length.
---@param points number[]
---@param i integer
---@param length integer
---@return integer
local function bend(points, i, length)
  local x, y = points[i], points[i + 1]
  local ax, ay, bx, by = points[i - 2] - x, points[i - 1] - y, points[i + 2] - x, points[i + 3] - y
  local a, b = math.sqrt(ax * ax + ay * ay), math.sqrt(bx * bx + by * by)
  if math.abs(ax * by - ay * bx) < 1e-6 * a * b and ax * bx + ay * by < 0 then
    return length
  end
  local cut = BEND_SHARE * math.min(a, b)
  for piece = 0, BEND_PIECES do
    local t = piece / BEND_PIECES
    local from, to = (1 - t) ^ 2 * cut / a, t ^ 2 * cut / b
    line[length + 1], line[length + 2] = x + ax * from + bx * to, y + ay * from + by * to
    length = length + 2
  end
  return length
end

---Draws the head that points at the last point, and returns where the line should end.
---@return number x, number y
local function head(points, count, width)
  local x, y = points[count - 1], points[count]
  local dx, dy = x - points[count - 3], y - points[count - 2]
  local leg = math.sqrt(dx * dx + dy * dy)
  local size = width * 1.5
  local back = math.min(size, leg * (1 - BEND_SHARE) * 0.9)
  dx, dy = dx / leg, dy / leg
  x, y = x - dx * back, y - dy * back
  dx, dy = dx * size, dy * size
  love.graphics.polygon("fill", x + dx * 1.5, y + dy * 1.5, x - dy, y + dx, x + dy, y - dx)
  return x, y
end

---@param points number[] x1, y1, x2, y2, ..., with no point twice in a row
---@param count integer how many of these numbers to use
---@param pointed boolean whether it has a head
return function(points, count, pointed)
  if count < 4 then
    return
  end
  local x, y, length = points[count - 1], points[count], 2
  line[1], line[2] = points[1], points[2]
  for i = 3, count - 3, 2 do
    length = bend(points, i, length)
  end
  if pointed then
    x, y = head(points, count, love.graphics.getLineWidth())
  end
  line[length + 1], line[length + 2] = x, y
  for i = #line, length + 3, -1 do
    line[i] = nil
  end
  local join = love.graphics.getLineJoin()
  love.graphics.setLineJoin("bevel") -- a miter has no end where a route doubles back
  love.graphics.line(line)
  love.graphics.setLineJoin(join)
end
