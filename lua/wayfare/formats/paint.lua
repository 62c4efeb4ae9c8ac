-- The option `paint`: rules that give a terrain to the cells under some tiles or objects.
local each_shape = require("wayfare.formats.shapes")
local lookup = require("wayfare.formats.lookup")
local strings = require("wayfare.strings")
local tables = require("wayfare.tables")

local paint = {}

---What the rules see of a Tiled map or an LDtk level.
---@class wayfare.formats.Paintable
---@field document wayfare.formats.Document
---@field node table Its line is given when a name is not found.
---@field layout wayfare.Layout
---@field filler wayfare.formats.Filler
---@field layers wayfare.formats.NamedLayer[]
---@field objects wayfare.formats.PlacedObject[]
---@field classes string[] Those that objects may have, though none here does.
---@field layer_properties fun(layer: any): table<string, any>
---@field each_properties fun(visit: fun(properties: table)) Of all but layers and objects.
---@field put_tiles fun(layer: any, terrain: wayfare.Terrain, test?: wayfare.formats.TileTest)

---@alias wayfare.formats.TileTest fun(tile: wayfare.TiledTile): boolean

-- Properties had no types in early versions of Tiled, and a new one is still a string by default.
local BOOLS = {
  [true] = true,
  ["true"] = true,
  True = true,
  TRUE = true,
  [false] = false,
  ["false"] = false,
  False = false,
  FALSE = false,
}

---Whether the properties meet the rule's condition on them, if it has one.
---@param properties table<string, any>
---@param rule wayfare.PaintRule
---@return boolean
local function has_property(properties, rule)
  for _, name in ipairs(rule.property and lookup.as_list(rule.property) or {}) do
    if BOOLS[properties[name]] then
      return true
    end
  end
  return not rule.property
end

---@param target wayfare.formats.Paintable
---@return table<string, true>
local function bool_properties(target)
  local found = {}
  local function visit(properties)
    for name, value in pairs(properties) do
      found[name] = BOOLS[value] ~= nil or found[name]
    end
  end
  target.each_properties(visit)
  for _, layer in ipairs(target.layers) do
    visit(target.layer_properties(layer))
  end
  for _, placed in ipairs(target.objects) do
    visit(placed.object.properties)
  end
  return found
end

---@param target wayfare.formats.Paintable
---@return table<string, true>
local function object_names(target)
  local found = {}
  for _, class in ipairs(target.classes) do
    found[class] = true
  end
  for _, layer in ipairs(target.layers) do
    local named = layer.holds == "objects" and layer or nil
    while named do
      found[named.name], named = true, named.group
    end
  end
  for _, placed in ipairs(target.objects) do
    found[placed.object.name], found[placed.object.class or ""] = true, true
  end
  return found
end

local NAMED = {
  { key = "objects", what = "object layer, object or class", find = object_names },
  { key = "property", what = "bool property", find = bool_properties },
}

---@param target wayfare.formats.Paintable
---@param rule wayfare.PaintRule
---@param place string
---@param known table<string, table<string, true>> by key of a rule, once one has asked
---@return string? cause if a name of objects or of a property matches nothing
local function find_missing(target, rule, place, known)
  for _, kind in ipairs(NAMED) do
    for _, name in ipairs(rule[kind.key] and lookup.as_list(rule[kind.key]) or {}) do
      known[kind.key] = known[kind.key] or kind.find(target)
      if not known[kind.key][name] then
        if kind.key == "objects" and lookup.layers(target.layers, name, place, "layer")[1] then
          local remedy = "%s.objects: %s is a layer of tiles: name it as `layer`"
          return remedy:format(place, strings.describe(name))
        end
        local others = tables.sorted_keys(known[kind.key])
        return lookup.not_found(place .. "." .. kind.key, kind.what, name, others)
      end
    end
  end
  return nil
end

---@param target wayfare.formats.Paintable
---@param rule wayfare.PaintRule
---@param layers wayfare.formats.NamedLayer[]
local function paint_tiles(target, rule, layers)
  for _, layer in ipairs(layers) do
    if layer.holds == "tiles" then
      local whole = not rule.property or has_property(target.layer_properties(layer), rule)
      local function test(tile)
        return (whole or has_property(tile.properties, rule)) and (tile.shapes or not rule.shapes)
      end
      target.put_tiles(layer, rule.terrain, (rule.shapes or not whole) and test or nil)
    end
  end
end

---@param placed wayfare.formats.PlacedObject
---@param wanted table<string, true>
---@return boolean
local function is_named(placed, wanted)
  local found, layer = wanted[placed.object.name] or wanted[placed.object.class], placed.layer
  while layer and not found do
    found, layer = wanted[layer.name], layer.group
  end
  return found
end

---Rasterizes shapes, and reports an error at the object's line.
---@param target wayfare.formats.Paintable
---@param placed wayfare.formats.PlacedObject
---@param terrain wayfare.Terrain
function paint.put_object(target, placed, terrain)
  local document, filler = target.document, target.filler
  each_shape(placed, function(shape, points)
    document:call(placed.node, nil, filler.put_shape, filler, shape, points, target.layout, terrain)
  end)
end

---@param target wayfare.formats.Paintable
---@param rule wayfare.PaintRule
local function paint_objects(target, rule)
  local wanted = {}
  for _, name in ipairs(lookup.as_list(rule.objects or {})) do
    wanted[name] = true
  end
  for _, placed in ipairs(target.objects) do
    local flagged = has_property(placed.object.properties, rule)
      or has_property(target.layer_properties(placed.layer), rule)
    if flagged and (not rule.objects or is_named(placed, wanted)) then
      paint.put_object(target, placed, rule.terrain)
    end
  end
end

---@param target wayfare.formats.Paintable
---@param rules wayfare.PaintRule[]
function paint.apply(target, rules)
  local document, filler, known = target.document, target.filler, {}
  for i, rule in ipairs(rules) do
    local place, layers, cause = ("paint[%d]"):format(i), target.layers, nil
    if rule.layer then
      layers, cause = lookup.layers(layers, rule.layer, place .. ".layer", "tile layer")
    end
    cause = not rule.optional and (cause or find_missing(target, rule, place, known))
    if cause then
      document:fail(target.node, nil, "%s", cause)
    end
    local of_tiles = rule.layer or rule.shapes
    if of_tiles or rule.property and not rule.objects then
      paint_tiles(target, rule, layers)
    end
    if rule.objects or rule.property and not of_tiles then
      paint_objects(target, rule)
    elseif not of_tiles then
      document:call(target.node, nil, filler.set_all, filler, rule.terrain)
    end
  end
end

return paint
