-- The entities of an LDtk level as objects, and the fields of entities and levels as properties.
local layers = require("wayfare.formats.ldtk.layers")

local entities = {}

---A point becomes a cell. It counts the cells of its entity's layer, which may not be the map's.
---@param document wayfare.formats.Document
---@param value any of a field, or of an item in one
---@param layer wayfare.formats.LdtkLayer
---@param layout wayfare.Layout
---@return any
local function read_value(document, value, layer, layout)
  if type(value) ~= "table" or value.cx == nil then
    return value
  end
  local x = layer.x + (document:number(value, "cx") + 0.5) * layer.size
  local y = layer.y + (document:number(value, "cy") + 0.5) * layer.size
  return document:call(value, nil, layout.pick, layout, x, y)
end

---@param document wayfare.formats.Document
---@param node table an entity or a level
---@param layer wayfare.formats.LdtkLayer
---@param layout wayfare.Layout
---@return table<string, any>
function entities.fields(document, node, layer, layout)
  local properties = {}
  for _, field in ipairs(document:list(node, "fieldInstances")) do
    local value = read_value(document, field.__value, layer, layout)
    if type(value) == "table" then
      local copy, count = {}, 0
      for key, item in pairs(value) do -- an item that is not set leaves a gap in a list
        copy[key], count = read_value(document, item, layer, layout), count + 1
      end
      document:count_entries(field, "__value", count)
      value = copy
    end
    properties[document:text(field, "__identifier")] = value
  end
  return properties
end

---@param document wayfare.formats.Document
---@param node table
---@param layer wayfare.formats.LdtkLayer
---@param layout wayfare.Layout
---@param definition table of its class, in the project
---@return wayfare.formats.PlacedObject
local function read_entity(document, node, layer, layout, definition)
  local x, y = layers.pair(document, node, "px")
  local pivot_x, pivot_y = layers.pair(document, node, "__pivot")
  local width, height = document:number(node, "width"), document:number(node, "height")
  x, y = layer.x + x - pivot_x * width, layer.y + y - pivot_y * height
  local object = {
    id = node.iid and document:text(node, "iid"),
    name = "",
    class = document:text(node, "__identifier"),
    properties = entities.fields(document, node, layer, layout),
    tags = document:table(node, "__tags"),
    cell = document:call(node, "px", layout.pick, layout, x + width / 2, y + height / 2),
    layer = layer.name,
    shape = definition.renderMode == "Ellipse" and "ellipse" or "rectangle",
    x = x,
    y = y,
    width = width,
    height = height,
    rotation = 0,
    visible = true,
  }
  local box = { x = x, y = y, across_x = width, across_y = 0, down_x = 0, down_y = height }
  return { object = object, node = node, layer = layer, box = box }
end

---@param document wayfare.formats.Document
---@param list wayfare.formats.LdtkLayer[]
---@param layout wayfare.Layout
---@param definitions table<string, table> of the project's entities, by identifier
---@return wayfare.TiledObject[] objects
---@return wayfare.formats.PlacedObject[] placed the same
function entities.read(document, list, layout, definitions)
  local objects, placed = {}, {}
  for _, layer in ipairs(list) do
    for _, node in ipairs(document:list(layer.node, "entityInstances")) do
      local entity =
        read_entity(document, node, layer, layout, definitions[node.__identifier] or {})
      objects[#objects + 1], placed[#placed + 1] = entity.object, entity
    end
  end
  return objects, placed
end

return entities
