-- Breaks an object into the shapes that the core rasterizes: polygons, polylines and ellipses.

---An object, and where it lies among the map's cells.
---@class wayfare.formats.PlacedObject
---@field object wayfare.TiledObject
---@field node table
---@field layer wayfare.formats.NamedLayer
---@field points? number[] Of a polygon or polyline: x1, y1, x2, y2, ...
---@field box? wayfare.formats.Box Of any other shape.

---A parallelogram, in pixels: a corner, and the two sides that start there.
---@class wayfare.formats.Box
---@field x number
---@field y number
---@field across_x number
---@field across_y number
---@field down_x number
---@field down_y number

---@alias wayfare.formats.PutShape fun(shape: "polygon"|"polyline"|"ellipse", points: number[])

---@param box wayfare.formats.Box
---@param points number[] as shares of the box's sides; they become pixels
---@return number[] points
local function in_box(box, points)
  for i = 1, #points, 2 do
    local across, down = points[i], points[i + 1]
    points[i] = box.x + across * box.across_x + down * box.down_x
    points[i + 1] = box.y + across * box.across_y + down * box.down_y
  end
  return points
end

---A capsule is a circle at each end of its box, and the rectangle between their middles.
---@param box wayfare.formats.Box
---@param width number
---@param height number
---@param put wayfare.formats.PutShape
local function put_capsule(box, width, height, put)
  local radius = math.min(width, height) / 2
  local s, t = radius / width, radius / height
  put("ellipse", in_box(box, { s, t, 0, t, s, 0 }))
  put("ellipse", in_box(box, { 1 - s, 1 - t, 1, 1 - t, 1 - s, 1 }))
  local between = width > height and { s, 0, 1 - s, 0, 1 - s, 1, s, 1 }
    or { 0, t, 1, t, 1, 1 - t, 0, 1 - t }
  put("polygon", in_box(box, between))
end

---@param placed wayfare.formats.PlacedObject
---@param put wayfare.formats.PutShape
return function(placed, put)
  local object, box, points = placed.object, placed.box, placed.points
  if points then
    return put(object.shape == "polygon" and #points > 4 and "polygon" or "polyline", points)
  end
  ---@cast box -nil
  if object.shape == "point" then
    put("polyline", { box.x, box.y })
  elseif box.across_x * box.down_y == box.across_y * box.down_x then -- it has no area
    put("polyline", in_box(box, { 0, 0, 1, 1 }))
  elseif object.shape == "ellipse" then
    put("ellipse", in_box(box, { 0.5, 0.5, 1, 0.5, 0.5, 1 }))
  elseif object.shape == "capsule" then
    put_capsule(box, math.abs(object.width), math.abs(object.height), put)
  else
    put("polygon", in_box(box, { 0, 0, 1, 0, 1, 1, 0, 1 }))
  end
end
