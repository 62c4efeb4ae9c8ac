-- The layers of an LDtk level. Each has a grid of its own.
local check = require("wayfare.check")
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

local layers = {}

local HOLDS = { IntGrid = "tiles", Tiles = "tiles", AutoLayer = "tiles", Entities = "objects" }

---@class wayfare.formats.LdtkLayer: wayfare.formats.NamedLayer
---@field node table
---@field is_int_grid boolean
---@field width integer In cells.
---@field height integer
---@field size integer Of a cell, in pixels.
---@field x number Its offset in pixels.
---@field y number

---@param document wayfare.formats.Document
---@param level table
---@return wayfare.formats.LdtkLayer[] list bottom first
function layers.read(document, level)
  local list, nodes = {}, document:list(level, "layerInstances")
  for i = 1, #nodes do
    local node = nodes[#nodes + 1 - i]
    local kind = document:text(node, "__type")
    list[i] = {
      node = node,
      name = document:text(node, "__identifier"),
      holds = HOLDS[kind],
      is_int_grid = kind == "IntGrid",
      width = document:integer(node, "__cWid", 1),
      height = document:integer(node, "__cHei", 1),
      size = document:integer(node, "__gridSize", 1),
      x = document:number(node, "__pxTotalOffsetX", 0),
      y = document:number(node, "__pxTotalOffsetY", 0),
    }
  end
  return list
end

---Two numbers, as LDtk writes positions.
---@param document wayfare.formats.Document
---@param node table
---@param key string
---@return number, number
function layers.pair(document, node, key)
  local pair = document:table(node, key)
  local x, y = pair[1], pair[2]
  if not (check.in_range(x) and check.in_range(y)) then
    document:expected(node, key, "two numbers")
  end
  return x, y
end

---The values of an IntGrid layer.
---@param document wayfare.formats.Document
---@param layer wayfare.formats.LdtkLayer
---@return wayfare.formats.Packed
function layers.values(document, layer)
  local node, name = layer.node, strings.describe(layer.name)
  if node.intGridCsv == nil and node.intGrid then
    document:fail(node, "intGrid", "layer %s: save the project with LDtk 0.8 or later", name)
  end
  document:call(node, "__cWid", internal.check_size, layer.width, layer.height)
  local values, count = document:table(node, "intGridCsv"), layer.width * layer.height
  if #values ~= count then
    local message = "layer %s: wrong data length: %d x %d needs %d values, but intGridCsv has %d"
    document:fail(node, "intGridCsv", message, name, layer.width, layer.height, count, #values)
  end
  local packed, _, position = internal.pack_gids(values, count)
  if not packed then
    local message = "layer %s: expected a whole number of 0 or more, got %s"
    local line = document:line_of(node, "intGridCsv", position)
    document.source:fail(line, message, name, strings.describe(values[position]))
  end
  return packed
end

---Visits what is not empty in a layer of tiles or values, as runs along its rows.
---@param document wayfare.formats.Document
---@param layer wayfare.formats.LdtkLayer
---@param visit fun(x: number, y: number, width: number) in the level's pixels
function layers.each_run(document, layer, visit)
  local node, size, width = layer.node, layer.size, layer.width
  if not layer.is_int_grid then
    for _, key in ipairs({ "gridTiles", "autoLayerTiles" }) do
      for _, tile in ipairs(document:list(node, key)) do
        local x, y = layers.pair(document, tile, "px")
        visit(layer.x + x, layer.y + y, size)
      end
    end
    return
  end
  layers.values(document, layer) -- to check them
  for row = 0, layer.height - 1 do
    local start
    for col = 0, width do
      if col < width and node.intGridCsv[row * width + col + 1] ~= 0 then
        start = start or col
      elseif start then
        visit(layer.x + start * size, layer.y + row * size, (col - start) * size)
        start = nil
      end
    end
  end
end

return layers
