-- Turns the elements of a TMX, TSX or TX file into the tables of Tiled's JSON and Lua forms.
local check = require("wayfare.check")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")

local NUMBERS = tables.set_of([[
  x y width height tilewidth tileheight hexsidelength skewx skewy firstgid id gid rotation
  offsetx offsety tileid
]])
local LAYER_TYPES = { layer = "tilelayer", objectgroup = "objectgroup", group = "group" }
local SHAPES = tables.set_of("point ellipse capsule text")

-- The lists of JSON, by the tag of their elements.
local LISTS = {
  tileset = "tilesets",
  tile = "tiles",
  object = "objects",
  wangset = "wangsets",
  wangcolor = "colors",
  wangtile = "wangtiles",
  terrain = "terrains",
}

-- Elements that only gather others.
local WRAPPERS = tables.set_of("wangsets terraintypes")

-- The attributes that list a tile's colors in a terrain set.
local COLORS = tables.set_of("wangid terrain")

local read_properties

---@param source wayfare.formats.Source
---@param element wayfare.formats.Element a <property>, or an <item> of a list
---@return any
local function read_value(source, element)
  local kind = element.attributes.type
  local text = element.attributes.value or table.concat(element.text)
  if kind == "class" then
    return element[1] and read_properties(source, element[1]) or {}
  elseif kind == "list" then
    local list = {}
    for i, item in ipairs(element) do
      list[i] = read_value(source, item)
    end
    return list
  elseif kind == "bool" then
    return text:lower() == "true" or text == "1"
  elseif kind == "int" or kind == "float" or kind == "object" then
    local number = text:find("%S") == nil and 0 or tonumber(text)
    if not check.in_range(number) then
      local name = strings.describe(element.attributes.name or "item")
      local message = "property %s: expected a number, got %s"
      source:fail(element.line, message, name, strings.describe(text))
    end
    return kind == "object" and { id = number } or number
  end
  return text
end

---@param source wayfare.formats.Source
---@param element wayfare.formats.Element
---@return table<string, any>
function read_properties(source, element)
  local properties = {}
  for _, child in ipairs(element) do
    if child.tag == "property" then
      properties[child.attributes.name or ""] = read_value(source, child)
    end
  end
  return properties
end

---@param text string such as "0,0 16,8"
---@return table[]
local function read_points(text)
  local points = {}
  for pair in text:gmatch("%S+") do
    local x, y = pair:match("^([^,]*),?(.*)$")
    points[#points + 1] = { x = tonumber(x) or x, y = tonumber(y) or y }
  end
  return points
end

---@param text string such as "0,,1,1", in which an empty place is -1
---@return (number|string)[]
local function read_colors(text)
  local colors = {}
  for field in (text .. ","):gmatch("([^,]*),") do
    colors[#colors + 1] = field == "" and -1 or tonumber(field) or field
  end
  return colors
end

---@param node table
---@param key string
---@param item table
local function append(node, key, item)
  node[key] = type(node[key]) == "table" and node[key] or {}
  node[key][#node[key] + 1] = item
end

---@param source wayfare.formats.Source
---@param root wayfare.formats.Element
---@return table root
---@return table<table, integer> lines
return function(source, root)
  local lines = {}
  local convert

  ---@param node table a layer or a chunk
  ---@param element wayfare.formats.Element
  ---@param encoding string?
  local function add_data(node, element, encoding)
    node.data = encoding
        and (element.text[2] and table.concat(element.text) or element.text[1] or "")
      or element.gids
    lines[node] = element.line
    for _, child in ipairs(element) do
      if child.tag == "chunk" then
        local chunk = convert(child)
        add_data(chunk, child, encoding)
        append(node, "chunks", chunk)
      end
    end
  end

  ---@param node table
  ---@param child wayfare.formats.Element
  ---@param parent string the tag around it
  local function add_child(node, child, parent)
    local tag = child.tag
    if tag == "properties" then
      node.properties = read_properties(source, child)
    elseif tag == "data" then
      node.encoding, node.compression = child.attributes.encoding, child.attributes.compression
      add_data(node, child, node.encoding)
    elseif tag == "tileoffset" or tag == "objectgroup" and parent == "tile" then
      node[tag] = convert(child)
    elseif tag == "image" then
      node.imagewidth = tonumber(child.attributes.width or "")
      node.imageheight = tonumber(child.attributes.height or "")
    elseif WRAPPERS[tag] then
      for _, item in ipairs(child) do
        add_child(node, item, tag)
      end
    elseif LAYER_TYPES[tag] then
      local layer = convert(child)
      layer.type = LAYER_TYPES[tag]
      append(node, "layers", layer)
    elseif node.type == "template" and (tag == "tileset" or tag == "object") then
      node[tag] = convert(child)
    elseif LISTS[tag] then
      append(node, LISTS[tag], convert(child))
    elseif tag == "polygon" or tag == "polyline" then
      node[tag] = read_points(child.attributes.points or "")
      for _, point in ipairs(node[tag]) do
        lines[point] = child.line
      end
    elseif SHAPES[tag] then
      node[tag] = true
    end
  end

  ---@param element wayfare.formats.Element
  ---@return table
  function convert(element)
    ---@type table
    local node = element.attributes
    for i = 1, #node do
      local key = node[i]
      node[key] = NUMBERS[key] and tonumber(node[key])
        or COLORS[key] and read_colors(node[key])
        or node[key]
    end
    if node.visible then
      node.visible = node.visible ~= "0"
    end
    lines[node] = element.line
    for i = 1, #element do
      add_child(node, element[i], element.tag)
    end
    return node
  end

  root.attributes.type = root.tag
  return convert(root), lines
end
