-- Which cells a Tiled object lies on, the slow and obvious way: its outline is worked out from
-- Tiled's own formulas, and cut against the outline of every cell. A point is { x, y }, in pixels.
local overlap = {}

local ARC_POINTS = 48

-- Where the editor draws a position of an object layer.
local function project(root, x, y)
  local width, height = root.tilewidth, root.tileheight
  if root.orientation == "isometric" then
    return (x - y) / height * width / 2 + math.floor(root.height * width / 2), (x + y) / 2
  end
  return x + y / height * (root.skewx or 0), y + x / width * (root.skewy or 0)
end

-- A box with rounded corners, as a polygon. With `outside` it holds the true curve; else the curve
-- holds it.
local function rounded(width, height, radius_x, radius_y, outside)
  local points, step = {}, math.pi / 2 / ARC_POINTS
  local grown = outside and 1 / math.cos(step / 2) or 1
  for quarter, corner in ipairs({ { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }) do
    local x = width / 2 + corner[1] * (width / 2 - radius_x)
    local y = height / 2 + corner[2] * (height / 2 - radius_y)
    for i = 0, ARC_POINTS do
      local angle = ((quarter - 1) * ARC_POINTS + i) * step
      points[#points + 1] =
        { x = x + grown * radius_x * math.cos(angle), y = y + grown * radius_y * math.sin(angle) }
    end
  end
  return points
end

local function own_points(root, object, outside)
  local width, height, shape = object.width, object.height, object.shape
  if shape == "polygon" or shape == "polyline" then
    return object[shape]
  elseif shape == "point" then
    return { { x = 0, y = 0 } }
  elseif shape == "ellipse" then
    return rounded(width, height, width / 2, height / 2, outside)
  elseif shape == "capsule" then
    return rounded(width, height, math.min(width, height) / 2, math.min(width, height) / 2, outside)
  end
  local x = object.gid and root.orientation == "isometric" and -width / 2 or 0
  local y = object.gid and -height or 0
  local x2, y2 = x + width, y + height
  return { { x = x, y = y }, { x = x2, y = y }, { x = x2, y = y2 }, { x = x, y = y2 } }
end

local function outline(root, object, outside)
  local at_x, at_y = project(root, object.x, object.y)
  local cos, sin = math.cos(math.rad(object.rotation)), math.sin(math.rad(object.rotation))
  if object.rotation % 90 == 0 then
    cos, sin = math.floor(cos + 0.5), math.floor(sin + 0.5)
  end
  local points = {}
  for i, point in ipairs(own_points(root, object, outside)) do
    local x, y = point.x, point.y
    if not object.gid and object.shape ~= "text" then
      x, y = project(root, object.x + x, object.y + y)
      x, y = x - at_x, y - at_y
    end
    points[i] = { at_x + x * cos - y * sin, at_y + x * sin + y * cos }
  end
  return points
end

-- Above 0 on the inner side of a clockwise outline's edge from a to b.
local function side(a, b, point)
  return (b[1] - a[1]) * (point[2] - a[2]) - (b[2] - a[2]) * (point[1] - a[1])
end

local function between(a, b, share)
  return { a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share }
end

-- Sutherland-Hodgman clipping, then the shoelace formula.
local function shared_area(points, corners)
  for i, a in ipairs(corners) do
    local b, kept = corners[i % #corners + 1], {}
    for j, from in ipairs(points) do
      local to = points[j % #points + 1]
      local s, t = side(a, b, from), side(a, b, to)
      kept[#kept + 1] = s >= 0 and from or nil
      kept[#kept + 1] = (s >= 0) ~= (t >= 0) and between(from, to, s / (s - t)) or nil
    end
    points = kept
  end
  local area = 0
  for j = 2, #points - 1 do
    area = area + side(points[1], points[j], points[j + 1]) / 2
  end
  return math.abs(area)
end

-- Cuts each segment wherever it meets the line of one of the cell's sides, and asks layout:pick
-- about each piece. Shares are powers of two apart, so that a point on a border is exactly on it.
local function passes_through(points, corners, layout, cell)
  for j = 1, #points - 1 do
    local cuts = { 0, 1 }
    for i, a in ipairs(corners) do
      local b = corners[i % #corners + 1]
      local s, t = side(a, b, points[j]), side(a, b, points[j + 1])
      cuts[#cuts + 1] = s * t < 0 and s / (s - t) or nil
    end
    table.sort(cuts)
    for i = 2, #cuts do
      local share = math.floor((cuts[i - 1] + cuts[i]) * 2 ^ 19) / 2 ^ 20
      local point = between(points[j], points[j + 1], share)
      if cuts[i] - cuts[i - 1] > 1e-5 and layout:pick(point[1], point[2]) == cell then
        return true
      end
    end
  end
  return #points == 1 and layout:pick(points[1][1], points[1][2]) == cell
end

-- A function that says whether the object lies on a cell, or nil if a curve is too close to call.
function overlap.of(root, object, layout)
  local inner, outer = outline(root, object, false), outline(root, object, true)
  return function(cell)
    local flat, corners = { layout:corners(cell) }, {}
    for i = 1, #flat, 2 do
      corners[#corners + 1] = { flat[i], flat[i + 1] }
    end
    if object.shape == "point" or object.shape == "polyline" then
      return passes_through(inner, corners, layout, cell)
    elseif shared_area(outer, corners) < 1e-9 then
      return false
    end
    return shared_area(inner, corners) > 1e-3 or nil
  end
end

return overlap
