-- Small seeded maps for property tests.
local wf = require("wayfare")

local worlds = {}

local OFFSETS = { "odd-r", "even-r", "odd-q", "even-q" }

-- Every cell within the map's bounds, holes too, in tile order.
function worlds.cells(map)
  local cells, origin = {}, map.origin
  for row = 0, map.height - 1 do
    for col = 0, map.width - 1 do
      cells[#cells + 1] = map:cell(origin[1] + col, origin[2] + row)
    end
  end
  return cells
end

-- A map of any grid, offset, origin and wrap, unless the options fix `grid`, `offset` or `wrap`
-- (false for none). `terrains` is the list to draw from, and sides run from `least` to `most`.
function worlds.map(random, options)
  local grid = options.grid or random:pick({ "square", "hex" })
  local offset, wrap = options.offset, options.wrap
  if offset == nil and (grid == "hex" or random:chance(0.25)) then
    offset = random:pick(OFFSETS)
  end
  if wrap == nil and random:chance(0.3) then
    wrap = random:pick({ "x", "y", "xy" })
  end
  local function side()
    local count = random:int(options.least or 3, options.most or 8)
    return (wrap and (offset or grid == "hex")) and count + count % 2 or count
  end
  local map = wf.map {
    grid = grid,
    offset = offset or nil,
    wrap = wrap or nil,
    origin = { random:int(-3, 3), random:int(-3, 3) },
    width = side(),
    height = side(),
    fill = false,
  }
  for _, cell in ipairs(worlds.cells(map)) do
    map:set_terrain(cell, random:pick(options.terrains))
  end
  return map
end

return worlds
