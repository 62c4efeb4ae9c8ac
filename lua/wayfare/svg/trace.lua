-- Draws the borders of areas as closed loops, so that an area costs its border, not its cells.
local new_pen = require("wayfare.svg.pen")

local SIDES = {
  square = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } },
  hex = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 } },
}

---A number for each member, by y and x: the product of the primes of its sides drawn so far.
---@alias wayfare.svg.Area table<integer, table<integer, integer>>

local PRIMES = { 2, 3, 5, 7, 11, 13 }

---@param area wayfare.svg.Area
---@param x integer
---@param y integer
---@param step integer[]
---@return boolean
local function holds(area, x, y, step)
  local row = area[y + step[2]]
  return row ~= nil and row[x + step[1]] ~= nil
end

---The next side of the border, going clockwise around the area.
---@param area wayfare.svg.Area
---@param sides integer[][]
---@param x integer
---@param y integer
---@param side integer
---@return integer x
---@return integer y
---@return integer side
local function advance(area, sides, x, y, side)
  local right, left = side % #sides + 1, (side - 2) % #sides + 1
  if not holds(area, x, y, sides[right]) then
    return x, y, right
  end
  x, y = x + sides[right][1], y + sides[right][2]
  if #sides == 6 then
    return x, y, left
  elseif holds(area, x, y, sides[side]) then
    return x + sides[side][1], y + sides[side][2], left
  end
  return x, y, side
end

---@param stage wayfare.svg.Stage
---@param area wayfare.svg.Area
---@param corners number[] From a cell's center.
---@param x integer
---@param y integer
---@param side integer
---@return number[] points Where the loop that has this side turns.
local function follow(stage, area, corners, x, y, side)
  local sides, points = SIDES[stage.map.grid], {}
  repeat
    area[y][x] = area[y][x] * PRIMES[side]
    local previous = side
    x, y, side = advance(area, sides, x, y, side)
    if side ~= previous then
      local center, corner = stage:points(stage.layout:project(x, y)), side % #sides * 2
      points[#points + 1] = center[1] + corners[corner + 1]
      points[#points + 1] = center[2] + corners[corner + 2]
    end
  until area[y][x] % PRIMES[side] == 0
  return points
end

---The path around some cells, on level ground.
---@param stage wayfare.svg.Stage
---@param cells wayfare.Cell[] At least one.
---@return string
return function(stage, cells)
  local area, pen = {}, new_pen()
  for _, cell in ipairs(cells) do
    local x, y = cell:unpack()
    area[y] = area[y] or {}
    area[y][x] = 1
  end
  local corners = stage:points(stage.layout:corners(cells[1]))
  local center = stage:points(stage.layout:center(cells[1]))
  for i = 1, #corners do
    corners[i] = corners[i] - center[2 - i % 2]
  end
  for _, cell in ipairs(cells) do
    local x, y = cell:unpack()
    for side, step in ipairs(SIDES[stage.map.grid]) do
      if area[y][x] % PRIMES[side] ~= 0 and not holds(area, x, y, step) then
        pen:polygon(follow(stage, area, corners, x, y, side))
      end
    end
  end
  return pen:text()
end
