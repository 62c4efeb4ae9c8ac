-- Draws the borders of areas by contour tracing, so that the text of an area grows with its border
-- and not with its number of cells.
local internal = require("wayfare.core").internal
local new_path_data = require("wayfare.svg.path_data")

local borders = {}

local SIDES = {
  square = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } },
  hex = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 } },
}

---A number for each cell on a border, by y and x. It has a bit for each side that is on the
---border, and one more for each of those that has been drawn.
---@alias wayfare.svg.Border table<integer, table<integer, integer>>

local ON_BORDER = { 1, 2, 4, 8, 16, 32 }
local DRAWN = { 64, 128, 256, 512, 1024, 2048 }

---@param border wayfare.svg.Border
---@param x integer
---@param y integer
---@param bit integer
---@return boolean
local function has(border, x, y, bit)
  local row = border[y]
  return (row and row[x] or 0) % (2 * bit) >= bit
end

---The next side of the border, going clockwise around the area.
---@param border wayfare.svg.Border
---@param sides integer[][]
---@param x integer
---@param y integer
---@param side integer
---@return integer x
---@return integer y
---@return integer side
local function advance(border, sides, x, y, side)
  local right, left = side % #sides + 1, (side - 2) % #sides + 1
  if has(border, x, y, ON_BORDER[right]) then
    return x, y, right
  end
  x, y = x + sides[right][1], y + sides[right][2]
  if #sides == 6 then
    return x, y, left
  elseif not has(border, x, y, ON_BORDER[side]) then
    return x + sides[side][1], y + sides[side][2], left
  end
  return x, y, side
end

---@param drawing wayfare.svg.Drawing
---@param border wayfare.svg.Border
---@param corners number[] From a cell's center.
---@param x integer
---@param y integer
---@param side integer
---@return number[] points Where the loop that has this side turns.
local function follow(drawing, border, corners, x, y, side)
  local sides, points = SIDES[drawing.map.grid], {}
  repeat
    border[y][x] = border[y][x] + DRAWN[side]
    local previous = side
    x, y, side = advance(border, sides, x, y, side)
    if side ~= previous then
      local center, corner = drawing:points(drawing.layout:project(x, y)), side % #sides * 2
      points[#points + 1] = center[1] + corners[corner + 1]
      points[#points + 1] = center[2] + corners[corner + 2]
    end
  until has(border, x, y, DRAWN[side])
  return points
end

---@param drawing wayfare.svg.Drawing
---@param cell wayfare.Cell
---@return number[] corners from its center
local function corners_of(drawing, cell)
  local corners = drawing:points(drawing.layout:corners(cell))
  local center = drawing:points(drawing.layout:center(cell))
  for i = 1, #corners do
    corners[i] = corners[i] - center[2 - i % 2]
  end
  return corners
end

---@param drawing wayfare.svg.Drawing
---@param cells wayfare.Cell[] Those on the border.
---@param bits integer[] Their sides that are.
---@return string
local function draw(drawing, cells, bits)
  local border, data, corners = {}, new_path_data(), corners_of(drawing, cells[1])
  for i, cell in ipairs(cells) do
    local x, y = cell:unpack()
    border[y] = border[y] or {}
    border[y][x] = bits[i]
  end
  local count = #SIDES[drawing.map.grid]
  for _, cell in ipairs(cells) do
    local x, y = cell:unpack()
    for side = 1, count do
      if has(border, x, y, ON_BORDER[side]) and not has(border, x, y, DRAWN[side]) then
        data:polygon(follow(drawing, border, corners, x, y, side))
      end
    end
  end
  return data:text()
end

---The path around a region, on a map with no heights.
---@param drawing wayfare.svg.Drawing
---@param region wayfare.Region With at least one cell.
---@return string
function borders.region(drawing, region)
  return draw(drawing, internal.border(region))
end

---The path around each terrain in view.
---@param drawing wayfare.svg.Drawing
---@param except string
---@return table<string, string> paths By terrain.
function borders.terrains(drawing, except)
  local cells, bits = internal.border(drawing.area, drawing.map)
  local groups, paths = {}, {}
  for i, cell in ipairs(cells) do
    local name = drawing.map:terrain(cell)
    if name and name ~= except then
      local group = groups[name] or { cells = {}, bits = {} }
      groups[name], group.cells[#group.cells + 1], group.bits[#group.bits + 1] =
        group, cell, bits[i]
    end
  end
  for name, group in pairs(groups) do
    paths[name] = draw(drawing, group.cells, group.bits)
  end
  return paths
end

return borders
