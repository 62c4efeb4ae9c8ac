-- Builds a map from one level of an LDtk project.
local core = require("wayfare.core")
local entities = require("wayfare.formats.ldtk.entities")
local gids = require("wayfare.formats.gids")
local layers = require("wayfare.formats.ldtk.layers")
local lookup = require("wayfare.formats.lookup")
local open_level = require("wayfare.formats.ldtk.levels")
local paint = require("wayfare.formats.paint")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")

---@param project wayfare.formats.Document
---@param key "layers"|"entities"
---@return table<string, table> definitions by identifier
local function read_definitions(project, key)
  local definitions = {}
  for _, node in ipairs(project:list(project:table(project.root, "defs"), key)) do
    definitions[project:text(node, "identifier")] = node
  end
  return definitions
end

---@param project wayfare.formats.Document
---@param definition table of an IntGrid layer
---@return table<integer, string> identifiers by value
local function read_identifiers(project, definition)
  local identifiers = {}
  for i, node in ipairs(project:list(definition, "intGridValues")) do
    local identifier = project:text(node, "identifier", "")
    identifiers[project:integer(node, "value", 0, i)] = identifier ~= "" and identifier or nil
  end
  return identifiers
end

---@param document wayfare.formats.Document
---@param level table
---@param list wayfare.formats.LdtkLayer[]
---@param options wayfare.LoadOptions
---@return wayfare.formats.LdtkLayer[] chosen the IntGrid layers to read, which share one grid
local function choose_layers(document, level, list, options)
  local chosen, known, candidates, cause = {}, {}, {}, nil
  for _, layer in ipairs(list) do
    if layer.is_int_grid then
      chosen[#chosen + 1], known[#known + 1] = layer, layer.name
    end
    -- A layer of entities is never chosen, but the message for its name has a remedy.
    candidates[#candidates + 1] = (layer.is_int_grid or layer.holds == "objects") and layer or nil
  end
  if options.layer then
    chosen, cause = lookup.layers(candidates, options.layer, "layer", "IntGrid layer")
  elseif chosen[2] then
    cause = "layer: the level has several IntGrid layers: choose among " .. lookup.list_names(known)
  elseif not list[1] then
    cause = "the level has no layers"
  elseif not (chosen[1] or options.paint or options.empty) then
    cause = "the level has no IntGrid layer: give its terrain with the option paint or empty"
  end
  local first = chosen[1] --[[@as wayfare.formats.LdtkLayer]]
  for _, layer in ipairs(chosen) do
    if layer.size ~= first.size or layer.width ~= first.width or layer.height ~= first.height then
      local message = "layer: %s and %s have different grids: read one, and paint the other"
      cause = cause or message:format(strings.describe(first.name), strings.describe(layer.name))
    end
  end
  if cause then
    document:fail(level, "layerInstances", "%s", cause)
  end
  return chosen
end

---The bool fields that the project's entities may have, as properties.
---@param project wayfare.formats.Document
---@param classes table<string, table>
---@return table<string, false>
local function declared_bools(project, classes)
  local bools = {}
  for _, class in ipairs(tables.sorted_keys(classes)) do
    for _, field in ipairs(project:list(classes[class], "fieldDefs")) do
      if field.__type == "Bool" then
        bools[project:text(field, "identifier")] = false
      end
    end
  end
  return bools
end

local NO_PROPERTIES, TILE = {}, { shape = "rectangle" }

---Other layers may have another grid or offset than the map, so their cells are painted as shapes.
---@param target wayfare.formats.Paintable
---@param layer wayfare.formats.LdtkLayer
---@param terrain wayfare.Terrain
local function put_layer(target, layer, terrain)
  layers.each_run(target.document, layer, function(x, y, width)
    local box = { x = x, y = y, across_x = width, across_y = 0, down_x = 0, down_y = layer.size }
    local placed = { object = TILE, node = layer.node, layer = layer, box = box }
    paint.put_object(target, placed, terrain)
  end)
end

---@param project wayfare.formats.Document
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(project, options)
  for i, rule in ipairs(options.paint or {}) do
    if rule.shapes and not rule.optional then
      project.source:fail(nil, "paint[%d].shapes: the option does not apply to an LDtk project", i)
    end
  end
  local document, node = open_level(project, options)
  local list = layers.read(document, node)
  local chosen = choose_layers(document, node, list, options)
  local grid, values = chosen[1] or list[1], {}
  for i, layer in ipairs(chosen) do
    values[i] = layers.values(document, layer)
  end
  local layout = document:call(grid.node, "__gridSize", core.layout, {
    kind = "orthogonal",
    width = grid.size,
    height = grid.size,
    origin = { grid.x, grid.y },
  })
  local classes = read_definitions(project, "entities")
  local objects, placed = entities.read(document, list, layout, classes)
  local map = document:call(grid.node, "__cWid", core.map, {
    grid = "square",
    layout = layout,
    width = grid.width,
    height = grid.height,
    fill = false,
    wrap = options.wrap,
    objects = objects,
    properties = entities.fields(document, node, grid, layout),
  })
  local filler = core.internal.filler(map, options.empty or false)
  local definitions, legend = read_definitions(project, "layers"), options.legend or {}
  for i, layer in ipairs(chosen) do
    local identifiers = read_identifiers(project, definitions[layer.name] or {})
    filler:forget()
    gids.put(filler, values[i], 0, 0, grid.width, function(value)
      local name = identifiers[value] or ("%d"):format(value)
      local terrain = legend[name] == nil and name or legend[name]
      document:call(layer.node, "intGridCsv", filler.define, filler, value, terrain)
    end)
  end
  local target
  target = {
    document = document,
    node = node,
    layout = layout,
    filler = filler,
    layers = list,
    objects = placed,
    classes = tables.sorted_keys(classes),
    layer_properties = function()
      return NO_PROPERTIES
    end,
    each_properties = function(visit)
      visit(declared_bools(project, classes))
    end,
    put_tiles = function(layer, terrain, test)
      if not test then -- LDtk's tiles have no properties or shapes, so none passes a test
        put_layer(target, layer, terrain)
      end
    end,
  }
  paint.apply(target, options.paint or {})
  filler:finish()
  return map
end
