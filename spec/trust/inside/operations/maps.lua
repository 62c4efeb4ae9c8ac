-- The operations of maps, layers and random numbers.
local catalog = require("spec.trust.inside.operations.catalog")
local wf = require("wayfare")

local call, define = catalog.call, catalog.define
local SQUARES, HEXES, BOTH = catalog.SQUARES, catalog.HEXES, catalog.BOTH

for name, description in pairs({
  rows = { grid = "square", rows = { "aé", "c " }, properties = { a = 1 } },
  legend = { grid = "hex", rows = { "ab" }, legend = { a = "plain", b = false } },
  tiles = { grid = "hex", tiles = { { 1, "a" }, { false, 1000 } } },
  size = { grid = "square", width = 3, height = 2, fill = "plain", wrap = "xy" },
  triangle = { grid = "hex", shape = "triangle", size = 2, fill = "plain", objects = { {} } },
  offset = {
    grid = "square",
    rows = { "ab" },
    offset = "odd-r",
    origin = { 1, 2 },
    layout = { kind = "oblique", width = 8, height = 8, skew = { 1, 2 }, origin = { 0, 1 } },
  },
  shape = { grid = "hex", shape = "hexagon", radius = 1, fill = "plain" },
}) do
  call("maps", "a map from " .. name, { SQUARES }, function()
    return wf.map, description
  end)
end
call("maps", "set_terrain", { SQUARES }, function(world, map, from)
  world:get("mover", "plain"):prepare()
  for col = 0, 3 do
    map:set_terrain(map:cell(col, 3), "terrain " .. col)
  end
  return map.set_terrain, map, from, ("long"):rep(20)
end)
call("maps", "a new layer", { HEXES }, function(_, map, from)
  return function()
    map:layer("depth"):set(from, 2)
  end
end)
call("maps", "filling a layer", { SQUARES }, function(_, map)
  return map:layer("depth").fill, map:layer("depth"), 3
end)
call("maps", "set_edge", { HEXES }, function(_, map, from)
  return map.set_edge, map, "fence", from, map:cell(1, 0), true
end)
call("maps", "link", { SQUARES }, function(_, map, from, to)
  return map.link, map, "ferry", from, to, 2
end)
call("maps", "reading a map", { HEXES }, function(_, map, from)
  return function()
    local beside = map:cell(1, 0)
    local reads = { map:distance(from, beside, "steps"), map:edge("river", from, beside) }
    reads.link, reads.tile = map:link_cost("stairs", from, beside), map:tile(beside)
    reads.height, reads.origin = map:layer("height"):get(from), map.origin
    return map:terrains(), map:neighbors(from), map:edges(), map:links(), map.layout, reads
  end
end)

call("maps", "filling cells", BOTH, function(_, map, from)
  return map.fill, map, from:range(2), "a new terrain"
end)
call("maps", "a copy", { HEXES }, function(_, map, from)
  map.properties.units = { [from] = { name = "scout" } }
  return map.copy, map
end)
call("maps", "tiles and values", { SQUARES }, function(_, map)
  return function()
    return map:tiles(), map:layer("height"):values(), map:layer("height"):values({})
  end
end)
call("maps", "finding cells", { HEXES }, function(_, map)
  return function()
    local land = map:find({ "plain", "forest" })
    return land:at(3), land:components(), map:rectangle(4, 1, 4, 2), map:layer("height"):find(1)
  end
end)
for _, method in ipairs({ "add", "count_neighbors", "diffuse", "noise", "scale", "set_values" }) do
  for _, name in ipairs({ "height", "depth", false }) do
    local title = ("%s of the layer %s"):format(method, name or "with no name")
    define("maps", title, { SQUARES }, function(world, map, from, to)
      local layer = name and map:layer(name) or map:scratch_layer()
      local argument = method == "add" and world:get("mover", "plain"):field(to)
        or method == "set_values" and map:layer("height"):values()
        or method == "noise" and { seed = 2, scale = 3, octaves = 2 }
        or ({ count_neighbors = { from, to }, diffuse = 0.5, scale = 2 })[method]
      if method == "set_values" then
        argument[2] = 7
      elseif name ~= "depth" then
        layer:set(from, 2)
      end
      return function()
        return layer[method](layer, argument)
      end, layer
    end)
  end
end
call("maps", "a field that starts from a layer", { SQUARES }, function(world, map, from, to)
  local mover, layer = world:get("mover", "plain"), map:scratch_layer()
  layer:noise()
  return mover.field, mover, { from, to }, { start_cost = layer, extra_cost = layer }
end)
define("maps", "random numbers", { SQUARES }, function(_, map)
  local random, cells = wf.random(1), map:find()
  return function()
    return wf.random(random:dump()), map:scratch_layer(), random:pick(cells)
  end,
    random
end)
call("maps", "drawing numbers", { SQUARES }, function()
  return function()
    local random, list = wf.random(1), { "a", "b", "c" }
    random:shuffle(list)
    return random:int(1, 6), random:float(), list
  end
end)
call("maps", "a line", { HEXES }, function(_, map, from, to)
  return function()
    return map:line(from, to * 3), map:vector(from, to * 99)
  end
end)
