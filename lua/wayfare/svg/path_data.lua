-- Writes the data (`d`) of a <path>. To keep it short, moves are relative, in tenths of a pixel.
local strings = require("wayfare.strings")

---@class wayfare.svg.PathData
---@field x number In tenths.
---@field y number
---@field parts string[]
local PathData = {}
PathData.__index = PathData

---@param command "m"|"l"
---@param x number
---@param y number
---@return wayfare.svg.PathData
function PathData:add(command, x, y)
  x, y = math.floor(x * 10 + 0.5), math.floor(y * 10 + 0.5)
  local dx, dy = (x - self.x) / 10, (y - self.y) / 10
  local text
  if command == "l" and dy == 0 then
    text = "h" .. strings.rounded(dx)
  elseif command == "l" and dx == 0 then
    text = "v" .. strings.rounded(dy)
  else
    text = command .. strings.rounded(dx) .. (dy < 0 and "" or " ") .. strings.rounded(dy)
  end
  self.parts[#self.parts + 1], self.x, self.y = text, x, y
  return self
end

---Draws through x1, y1, x2, y2, ...
---@param points number[]
---@return wayfare.svg.PathData
function PathData:line(points)
  for i = 1, #points, 2 do
    self:add(i == 1 and "m" or "l", points[i], points[i + 1])
  end
  return self
end

---The same, and back to the start.
---@param points number[]
---@return wayfare.svg.PathData
function PathData:polygon(points)
  self:line(points)
  self.parts[#self.parts + 1] = "z"
  self.x, self.y = math.floor(points[1] * 10 + 0.5), math.floor(points[2] * 10 + 0.5)
  return self
end

---@return string
function PathData:text()
  return table.concat(self.parts)
end

---@return wayfare.svg.PathData
return function()
  return setmetatable({ x = 0, y = 0, parts = {} }, PathData)
end
