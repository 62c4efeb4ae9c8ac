-- Slow, obvious geometry to test the fast kind against.
local wf = require("wayfare")

local geometry = {}

geometry.OFFSETS = { "odd-r", "even-r", "odd-q", "even-q" }

geometry.GRIDS = {
  {
    name = "square",
    new = wf.square,
    metrics = { "manhattan", "chebyshev", "octile", "euclidean" },
  },
  { name = "hex", new = wf.hex, metrics = { "steps", "euclidean" } },
}

-- Every cell whose two components are within ±reach, by rows.
function geometry.block(new, reach)
  local cells = {}
  for y = -reach, reach do
    for x = -reach, reach do
      cells[#cells + 1] = new(x, y)
    end
  end
  return cells
end

function geometry.filter(list, keep)
  local kept = {}
  for _, item in ipairs(list) do
    kept[#kept + 1] = keep(item) and item or nil
  end
  return kept
end

function geometry.map(list, change)
  local changed = {}
  for i, item in ipairs(list) do
    changed[i] = change(item)
  end
  return changed
end

function geometry.reversed(list)
  local reversed = {}
  for i, item in ipairs(list) do
    reversed[#list + 1 - i] = item
  end
  return reversed
end

function geometry.collect(iterator)
  local list = {}
  for item in iterator do
    list[#list + 1] = item
  end
  return list
end

-- A list of cells as text, which is quick to compare and easy to read in a failure.
function geometry.text(cells)
  return table.concat(geometry.map(cells, tostring), " ")
end

-- The same, whatever their order.
function geometry.set_text(cells)
  local names = geometry.map(cells, tostring)
  table.sort(names)
  return table.concat(names, " ")
end

-- Where a vector lies on a regular grid whose neighbors are 1 apart.
function geometry.point(vector)
  local x, y = vector:unpack()
  if vector.grid == "hex" then
    return x + y / 2, y * math.sqrt(3) / 2
  end
  return x, y
end

-- Degrees clockwise from +x or +q, from 0 up to 360.
function geometry.angle(vector)
  local x, y = geometry.point(vector)
  return math.deg((rawget(math, "atan2") or math.atan)(y, x)) % 360
end

-- Degrees between two vectors, from 0 to 180.
function geometry.angle_between(a, b)
  return math.abs((geometry.angle(a) - geometry.angle(b) + 180) % 360 - 180)
end

local function turn(polygon, i, x, y)
  local x1, y1 = polygon[i], polygon[i + 1]
  local x2, y2 = polygon[(i + 1) % #polygon + 1], polygon[(i + 2) % #polygon + 1]
  return (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1), x1 == x2 and y1 == y2
end

-- Whether a clockwise convex polygon x1, y1, x2, y2, ... holds a point, its border included.
function geometry.holds(polygon, x, y)
  for i = 1, #polygon, 2 do
    if turn(polygon, i, x, y) < 0 then
      return false
    end
  end
  return true
end

local function has_parting_side(a, b, touching_counts)
  for i = 1, #a, 2 do
    local most, no_side = -math.huge, false
    for j = 1, #b, 2 do
      local inward
      inward, no_side = turn(a, i, b[j], b[j + 1])
      most = math.max(most, inward)
    end
    if not no_side and (most < 0 or most == 0 and not touching_counts) then
      return true
    end
  end
  return false
end

-- Whether two clockwise convex polygons share some area, or any point if touching counts.
function geometry.meet(a, b, touching_counts)
  return not has_parting_side(a, b, touching_counts) and not has_parting_side(b, a, touching_counts)
end

function geometry.rectangle(x, y, width, height)
  return { x, y, x + width, y, x + width, y + height, x, y + height }
end

return geometry
