-- Draws a scene, or the part of it that is in view.
local svg = require("wayfare.svg")

local CELL_PIXELS = 36

-- With more tiles across than this, costs and grid lines are too small to make out.
local WIDEST_WITH_DETAIL = 32

-- The page finds this disc, and so learns where the layout's pixels lie in the picture.
local ANCHOR_COLOR = "#010203"

---At most `span` tiles each way, around a tile and within the map.
---@param map wayfare.Map
---@param span integer
---@param center playground.Tile
---@return integer[] window its first column and row, its width and its height
local function window_around(map, span, center)
  local width, height = math.min(span, map.width), math.min(span, map.height)
  local left, top = map.origin[1], map.origin[2]
  local col = math.max(left, math.min(center[1] - math.floor(width / 2), left + map.width - width))
  local row = math.max(top, math.min(center[2] - math.floor(height / 2), top + map.height - height))
  return { col, row, width, height }
end

---The layers that the unit's step rules look at, such as roads.
---@param scene playground.Scene
---@return wayfare.svg.Region[]
local function layer_regions(scene)
  local regions, listed = {}, {}
  for _, rule in ipairs(scene.movement and scene.movement.steps or {}) do
    local name = type(rule.to) == "table" and rule.to.layer
    if name and not listed[name] then
      local cells = scene.map:find() - scene.map:layer(name):find(0, 0)
      regions[#regions + 1] = {
        cells = cells,
        name = name,
        color = #regions % 2 == 0 and "gray" or "brown",
        opacity = 0.3,
      }
      listed[name] = true
    end
  end
  return regions
end

---@param scene playground.Scene
---@param reach? wayfare.Reach
---@return wayfare.svg.Region[]
local function regions_of(scene, reach)
  local regions = layer_regions(scene)
  if scene.danger then
    table.insert(regions, { cells = scene.danger, name = "danger", color = "red", opacity = 0.25 })
  end
  if reach then
    table.insert(regions, { cells = reach:stops(), name = "reach", color = "blue", opacity = 0.3 })
  end
  return regions
end

---@param scene playground.Scene
---@return wayfare.svg.Unit[]
local function units_of(scene)
  local name = scene.unit ~= "" and scene.unit or "the unit"
  local units =
    { { at = scene.from, facing = scene.facing, label = "@", name = name, color = "blue" } }
  if #scene.enemies > 0 then
    table.insert(units, {
      at = scene.enemies,
      facing = scene.enemy_facing,
      label = "E",
      name = "enemy",
      color = "red",
    })
  end
  if #scene.allies > 0 then
    table.insert(units, { at = scene.allies, label = "A", name = "ally", color = "teal" })
  end
  return units
end

---@param scene playground.Scene
---@param reach? wayfare.Reach
---@param with_detail boolean
---@return wayfare.svg.Options
local function marks(scene, reach, with_detail)
  local path = scene.path
  local options = {
    grid = with_detail,
    heights = scene.heights,
    seen = scene.view,
    regions = regions_of(scene, reach),
    units = units_of(scene),
  }
  if reach and with_detail then
    function options.labels(cell)
      return not (path and path:has(cell)) and reach:cost(cell) or nil
    end
  end
  if path and #path > 1 then
    options.paths =
      { { cells = path, name = "route", color = "purple", dashed = not path.complete } }
  end
  return options
end

---@param scene playground.Scene
---@param project playground.Project
---@return table picture
return function(scene, project)
  local map, layout = scene.map, scene.map.layout
  local window = project.center and window_around(map, project.span, project.center)
  if not window or #map:rectangle(table.unpack(window)) == 0 then
    window = window_around(map, project.span, { map:tile(scene.from) })
  end
  local cells = map:rectangle(table.unpack(window))
  local reach = project.show.reach and scene.reach or nil
  local options = marks(scene, reach, math.max(window[3], window[4]) <= WIDEST_WITH_DETAIL)
  local cropped = window[3] < map.width or window[4] < map.height
  local anchor = assert(cells:at(1))
  table.insert(options.units, { at = anchor, color = ANCHOR_COLOR })
  options.crop, options.margin = cropped and cells or nil, 0
  options.scale = CELL_PIXELS / math.sqrt(layout.width * layout.height)
  return {
    svg = svg.draw(map, options),
    scale = options.scale,
    anchor = { color = ANCHOR_COLOR, pixel = { layout:center(anchor, scene.heights) } },
    window = window,
    cropped = cropped,
  }
end
