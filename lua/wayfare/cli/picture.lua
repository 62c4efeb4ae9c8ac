-- Draws the layers of a terminal drawing as SVG.
local LARGE = 64 -- a map with a longer side is cropped to the result

local TINTS = { area = "blue", danger = "red" }
local DISCS = { start = "blue", goal = "orange", enemy = "red", ally = "teal", blocked = "gray" }

---@param options wayfare.svg.Options
---@param layer wayfare.cli.Layer
---@param cells wayfare.Region
local function add_layer(options, layer, cells)
  if layer.path then
    table.insert(options.paths, { cells = layer.path, name = layer.name, color = "purple" })
  elseif TINTS[layer.style] then
    table.insert(options.regions, { cells = cells, name = layer.name, color = TINTS[layer.style] })
  elseif DISCS[layer.style] then
    local color = DISCS[layer.style]
    table.insert(
      options.units,
      { at = cells, label = layer.symbol, name = layer.name, color = color, facing = layer.facing }
    )
  end
end

---@param map wayfare.Map
---@param layers wayfare.cli.Layer[]
---@param title string
---@return string svg
return function(map, layers, title)
  local options = { title = title, regions = {}, paths = {}, units = {}, labels = {} }
  local covered = map:region({})
  for _, layer in ipairs(layers) do
    local cells = map:region(layer.cells)
    if #cells > 0 then
      add_layer(options, layer, cells)
    end
    for cell in cells:each() do
      options.labels[cell] = TINTS[layer.style] and layer.label and layer.label(cell) or nil
    end
    covered = covered + cells
  end
  options.crop = #covered > 0 and math.max(map.width, map.height) > LARGE and covered or nil
  options.margin = options.crop and 3
  return require("wayfare.svg").draw(map, options)
end
