-- Draws the overlays of a terminal drawing as SVG.
local picture = {}

local LARGE = 64 -- a map with a longer side is cropped to the result

local TINTS = { area = "blue", danger = "red" }
local DISCS = { start = "blue", goal = "orange", enemy = "red", ally = "teal", blocked = "gray" }

---@param options wayfare.svg.Options
---@param overlay wayfare.cli.Overlay
---@param cells wayfare.Region
local function add_overlay(options, overlay, cells)
  if overlay.path then
    table.insert(options.paths, { cells = overlay.path, name = overlay.name, color = "purple" })
  elseif TINTS[overlay.style] then
    table.insert(
      options.regions,
      { cells = cells, name = overlay.name, color = TINTS[overlay.style] }
    )
  elseif DISCS[overlay.style] then
    local color = DISCS[overlay.style]
    table.insert(options.units, {
      at = cells,
      label = overlay.symbol,
      name = overlay.name,
      color = color,
      facing = overlay.facing,
    })
  end
end

---Draws a map with the options of svg.draw. A large one is cropped to the cells of `focus`.
---@param map wayfare.Map
---@param options wayfare.svg.Options
---@param focus wayfare.Region
---@return string svg
function picture.draw_around(map, options, focus)
  options.crop = #focus > 0 and math.max(map.width, map.height) > LARGE and focus or nil
  options.margin = options.crop and 3
  return require("wayfare.svg").draw(map, options)
end

---@param map wayfare.Map
---@param overlays wayfare.cli.Overlay[]
---@param title string
---@return string svg
function picture.draw(map, overlays, title)
  local options = { title = title, regions = {}, paths = {}, units = {}, labels = {} }
  local covered = map:region({})
  for _, overlay in ipairs(overlays) do
    local cells = map:region(overlay.cells)
    if #cells > 0 then
      add_overlay(options, overlay, cells)
    end
    for cell in cells:each() do
      options.labels[cell] = TINTS[overlay.style] and overlay.label and overlay.label(cell) or nil
    end
    covered = covered + cells
  end
  return picture.draw_around(map, options, covered)
end

return picture
