-- Decides which part of a map to draw in a terminal, and how large.

---@class wayfare.cli.Window
---@field left integer The first tile.
---@field top integer
---@field right integer The last tile.
---@field bottom integer
---@field cell_width integer Characters across one drawn cell.
---@field scale integer Tiles along each side of one drawn cell.
---@field cropped? boolean

local SMALL_ROWS = 40 -- a map with more rows is cropped to the result
local MOST_LINES = 120 -- a drawing with more lines is scaled down
local MARGIN = 3 -- tiles of context around the result

---@param window wayfare.cli.Window
---@param map wayfare.Map
---@param focus table<wayfare.Cell, any>
local function crop(window, map, focus)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for cell in pairs(focus) do
    local col, row = map:tile(cell)
    left, right = math.min(left, col), math.max(right, col)
    top, bottom = math.min(top, row), math.max(bottom, row)
  end
  window.left, window.right =
    math.max(window.left, left - MARGIN), math.min(window.right, right + MARGIN)
  window.top, window.bottom =
    math.max(window.top, top - MARGIN), math.min(window.bottom, bottom + MARGIN)
  window.cropped = window.right - window.left + 1 < map.width
    or window.bottom - window.top + 1 < map.height
end

---@param map wayfare.Map
---@param focus table<wayfare.Cell, any> The cells that must be shown.
---@param columns integer Characters across.
---@return wayfare.cli.Window
return function(map, focus, columns)
  local window = { left = map.origin[1], top = map.origin[2], cell_width = 2, scale = 1 }
  window.right, window.bottom = window.left + map.width - 1, window.top + map.height - 1
  local wide = map.offset and 4 or 3
  local overhang = map.offset and 0.5 or 0 -- pushed rows stick out by half a cell
  if next(focus) and ((map.width + overhang) * 2 > columns or map.height > SMALL_ROWS) then
    crop(window, map, focus)
  end
  local across, down = window.right - window.left + 1, window.bottom - window.top + 1
  local lines = (map.offset or ""):find("q$") and down * 2 or down
  if (across + overhang) * wide <= columns and lines <= MOST_LINES then
    window.cell_width = wide
  elseif (across + overhang) * 2 > columns or lines > MOST_LINES then
    window.scale =
      math.max(2, math.ceil(across / math.floor(columns / 2)), math.ceil(down / MOST_LINES))
  end
  return window
end
