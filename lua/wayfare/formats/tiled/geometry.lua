-- A Tiled map's orientation, as a grid, an offset and a layout in Tiled's own pixel frame.
local core = require("wayfare.core")

---@class wayfare.formats.Geometry
---@field orientation string
---@field grid wayfare.Grid
---@field offset string?
---@field layout wayfare.Layout
---@field project fun(x: number, y: number): number, number A vector of object units, in pixels.
---@field zero_x number The pixel at which the positions of objects start.

local floor = math.floor

---@param x number
---@param y number
---@return number, number
local function unchanged(x, y)
  return x, y
end

---Tiled rounds the size of staggered tiles down, so that their halves are whole pixels.
---@param document wayfare.formats.Document
---@param width integer
---@param height integer
---@param is_hex boolean
---@return table
local function staggered(document, width, height, is_hex)
  local map = document.root
  local by_rows = document:choice(map, "staggeraxis", { "x", "y" }, "y") == "y"
  local parity = document:choice(map, "staggerindex", { "odd", "even" }, "odd")
  local side = is_hex and document:integer(map, "hexsidelength", 0, 0) or 0
  local side_x, side_y = by_rows and 0 or side, by_rows and side or 0
  local half_x, half_y = math.modf((width - side_x) / 2), (math.modf((height - side_y) / 2))
  local pushed = parity == "even" and 1 or 0
  local origin = by_rows and { pushed * half_x, 0 } or { 0, pushed * half_y }
  -- With a side longer than the tile, Tiled's outlines overlap. Rectangles keep its centers.
  if half_x < 0 then
    side_x, origin[1], half_x = side_x + half_x, half_x / 2, 0
  elseif half_y < 0 then
    side_y, origin[2], half_y = side_y + half_y, half_y / 2, 0
  end
  return {
    grid = is_hex and "hex" or "square",
    offset = parity .. (by_rows and "-r" or "-q"),
    layout = {
      kind = is_hex and (by_rows and "pointy" or "flat") or "isometric",
      width = 2 * half_x + side_x,
      height = 2 * half_y + side_y,
      side = is_hex and side_x + side_y or nil,
      origin = origin,
    },
  }
end

local ORIENTATIONS = {}

function ORIENTATIONS.orthogonal(_, width, height)
  return { layout = { kind = "orthogonal", width = width, height = height } }
end

function ORIENTATIONS.isometric(document, width, height)
  local top = floor(document:integer(document.root, "height", 0) * (width / 2))
  local origin = { top - width / 2, 0 }
  return {
    layout = { kind = "isometric", width = width, height = height, origin = origin },
    zero_x = top,
    project = function(x, y)
      return (x - y) * width / (2 * height), (x + y) / 2
    end,
  }
end

function ORIENTATIONS.oblique(document, width, height)
  local skew_x = document:number(document.root, "skewx", 0)
  local skew_y = document:number(document.root, "skewy", 0)
  return {
    layout = {
      kind = "oblique",
      width = width,
      height = height,
      skew = { skew_x, skew_y },
      origin = { math.min(skew_x, 0), math.min(skew_y, 0) },
    },
    project = function(x, y)
      return x + y * skew_x / height, y + x * skew_y / width
    end,
  }
end

function ORIENTATIONS.staggered(document, width, height)
  return staggered(document, width, height, false)
end

function ORIENTATIONS.hexagonal(document, width, height)
  return staggered(document, width, height, true)
end

local NAMES = { "orthogonal", "isometric", "oblique", "staggered", "hexagonal" }

---@param document wayfare.formats.Document
---@return wayfare.formats.Geometry
return function(document)
  local map = document.root
  local orientation = document:choice(map, "orientation", NAMES)
  local width, height =
    document:integer(map, "tilewidth", 1), document:integer(map, "tileheight", 1)
  local found = ORIENTATIONS[orientation](document, width, height)
  return {
    orientation = orientation,
    grid = found.grid or "square",
    offset = found.offset,
    layout = document:call(map, "tilewidth", core.layout, found.layout),
    project = found.project or unchanged,
    zero_x = found.zero_x or 0,
  }
end
