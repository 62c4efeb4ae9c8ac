-- Every kind of operation, by subject. Each sets up anew, and returns a function that acts,
-- one that looks at the objects involved, and its world.
local new_world = require("spec.trust.inside.world")
local svg = require("wayfare.svg")
local tiled = require("spec.support.tiled")
local trouble = require("spec.trust.inside.trouble")
local wf = require("wayfare")

local operations = {}

local SQUARES, HEXES = { "square" }, { "hex", "x" }
local BOTH = { SQUARES, HEXES }

-- `set_up` gets a world of each kind, and returns the action, then any object that it changes.
local function define(subject, name, kinds, set_up)
  operations[subject] = operations[subject] or {}
  for _, kind in ipairs(kinds) do
    local function operation()
      local world = new_world(kind[1], kind[2], kind[3])
      local action, changed = set_up(world, world.map, world.from, world.to)
      local function look()
        return { subject == "maps" and world.map or false, world:ask(), changed }
      end
      return action, look, world
    end
    table.insert(operations[subject], { name = name .. " on " .. kind[1], operation = operation })
  end
end

-- For the usual action: one call, whose function and arguments `set_up` returns.
local function call(subject, name, kinds, set_up)
  define(subject, name, kinds, function(...)
    local action, a, b, c, d, e = set_up(...)
    return function()
      return action(a, b, c, d, e)
    end,
      getmetatable(a) == "wayfare.Fog" and a or nil
  end)
end

local function gather(...)
  local list = {}
  for item in ... do
    list[#list + 1] = item
  end
  return list
end

for name, description in pairs({
  rows = { grid = "square", rows = { "aé", "c " }, properties = { a = 1 } },
  legend = { grid = "hex", rows = { "ab" }, legend = { a = "plain", b = false } },
  tiles = { grid = "hex", tiles = { { 1, "a" }, { false, 1000 } } },
  size = { grid = "square", width = 3, height = 2, fill = "plain", wrap = "xy" },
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
    return map:terrains(), map:neighbors(from), map:edges(), map:links(), map.origin, map.layout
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
for _, method in ipairs({ "add", "count_neighbors", "diffuse", "noise", "set_values" }) do
  for _, name in ipairs({ "height", "depth", false }) do
    local title = ("%s of the layer %s"):format(method, name or "with no name")
    define("maps", title, { SQUARES }, function(world, map, from, to)
      local layer = name and map:layer(name) or map:scratch_layer()
      local argument = method == "add" and world:get("mover", "plain"):field(to)
        or method == "set_values" and map:layer("height"):values()
        or ({ count_neighbors = { from, to }, diffuse = 0.5 })[method]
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
call("maps", "a line", { HEXES }, function(_, map, from, to)
  return function()
    return map:line(from, to * 3), map:vector(from, to * 99)
  end
end)

call("geometry", "regions", BOTH, function(_, map, from, to)
  return function()
    local region = map:region({ from, to })
    return region + map:find("wall") - from, region * { to }, region:cells(), gather(region:each())
  end
end)
call("geometry", "spread and outline", BOTH, function(_, map, from)
  local region = map:region(from)
  return function()
    return region:spread(1, 2), region:spread(2, 3, "euclidean"), region:outline()
  end
end)
call("geometry", "shapes", BOTH, function(_, _, from, to)
  local far = to * 1000
  return function()
    return far:ring(1), far:cone(from, 1), from:line(to), from:supercover(to), far:rotate(1)
  end
end)
call("geometry", "ranges", { HEXES }, function(_, _, from, to)
  return function()
    return (to * 99):range(1), from:spiral(1), from:walk(to), from:window(1, "cube")
  end
end)
call("geometry", "layouts", { SQUARES }, function(_, map, from)
  return function()
    local layout, height =
      wf.layout({ kind = "isometric", width = 8, height = 4, rotate = 1 }), map:layer("height")
    local cells = gather(layout:visible(0, 0, 8, 4, height))
    cells.depth, cells.along = layout:depth(1, 2, 3), layout:along({ from, from * 2 }, 0.5, height)
    return layout, cells, layout:pick(9, 5, height), layout:bounds(map), layout:corners(from)
  end
end)
call("geometry", "a picture", { HEXES }, function(_, map, from)
  return svg.draw, map, { regions = { { cells = from } } }
end)

local function around(world)
  return {
    enemies = { world:cell(3, 1) },
    allies = { [world:cell(1, 0)] = true },
    blocked = world:cell(5, 3),
    drain_on = world.map:find("water"),
    solid = world:cell(2, 3),
    no_zoc = world:cell(3, 2),
    extra_cost = { [world:cell(0, 1)] = 2 },
  }
end

for _, name in ipairs({ "level", "plain", "rich", "large", "asking", "leaping", "free" }) do
  local kinds = name == "plain" and BOTH or name == "large" and { HEXES } or { SQUARES }
  local function query(subject, title, set_up)
    call(subject, ("%s of the %s mover"):format(title, name), kinds, function(world, _, from, to)
      local mover = world:get("mover", name)
      return mover[title:match("%S+")], mover, set_up(from, to, around(world), world)
    end)
  end
  call("movers", "making the mover " .. name, kinds, function(world, map)
    return function()
      return world:answers_of(map:mover(world.rules.mover[name]))
    end
  end)
  query("movers", "reach among units", function(from, _, options)
    return from, 3, options
  end)
  query("movers", "path after an edit", function(from, to, _, world)
    world.map:set_terrain(world:cell(1, 2), "mud")
    return from, to
  end)
  query("movers", "path in turns", function(from, to, options)
    options.per_turn, options.near, options.partial = 3, 1, true
    return from, { to, from + to }, options
  end)
  query("fields", "field", function(_, to)
    return to
  end)
  query("fields", "flee among units", function(from, _, options)
    options.limit = 4
    return from, options
  end)
end
for _, ties in ipairs({ "straight", "bends" }) do
  call("movers", "ties by " .. ties, { SQUARES }, function(world, _, from, to)
    local mover = world:get("mover", "plain")
    return function()
      local path = mover:path(from, to, { ties = ties, per_turn = 3 })
      return path, mover:reach(from, 20, { ties = ties }):path(to)
    end
  end)
end
call("movers", "routes", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  local route = mover:path(from, to):cells()
  return function()
    return mover:follow(route, 2), mover:smooth(route), mover:explain({ route[1], route[2] })
  end
end)
call("movers", "pivoting", BOTH, function(world, map, from, to)
  local mover, facing = world:get("mover", "pivoting"), wf[map.grid](0, 1)
  local route = mover:path(from, to, { facing = facing }):cells()
  local options, turning = { facing = facing }, { facing = facing, arrive = facing, per_turn = 3 }
  return function()
    return mover:path(from, to, turning),
      mover:reach(from, 3, options):path(from, -facing),
      mover:follow(route, 5, options),
      mover:explain({ route[1], route[2] }, options)
  end
end)
call("movers", "a reach over turns", BOTH, function(world, _, from)
  local mover, options = world:get("mover", "rich"), around(world)
  options.turns = 3
  return function()
    local reach = mover:reach(from, 2, options)
    return reach, reach:path(reach:cells()[#reach])
  end
end)
call("movers", "reading a reach", { SQUARES }, function(world, _, from)
  local reach = world:get("mover", "rich"):reach(from, 2)
  return function()
    return reach:stops(), reach:attack(1, 2), reach:cells(), reach:path(from):cells()
  end
end)
call("fields", "a field with prizes", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "rich")
  return function()
    local field = mover:field({ from, to }, { start_cost = { [to] = -2 }, limit = 3 })
    return field, field:path(world:cell(1, 0)), field:next(world:cell(1, 0), { from })
  end
end)
call("fields", "goals and territories", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local field = mover:field({ from, to }, { near = 1 })
    return field:goal(world:cell(1, 0)), field:region(to), field:path(from).goal
  end
end)
call("movers", "capped paths and connected", BOTH, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local short = mover:path(from, to, { limit = 2, partial = true })
    return short, mover:connected(from, to), mover:path(from, to, { per_turn = 2, turns = 1 })
  end
end)
for _, name in ipairs({ "rich", "asking", "leaping", "free" }) do
  local function live_field(world)
    local vision, heights = world:get("vision", "line"), world.map:layer("height")
    local options = { live = true, near = 1, vision = vision, extra_cost = heights }
    return world:get("mover", name):field(world.to, options)
  end
  call("live", "making a live field of the mover " .. name, { HEXES }, function(world)
    world:get("mover", name)
    world:get("vision", "line")
    return live_field, world
  end)
  define("live", "a stale live field, " .. name, { SQUARES }, function(world, map, from)
    local flow = live_field(world)
    map:set_terrain(world:cell(1, 2), "mud")
    map:layer("height"):set(world:cell(2, 2), 1)
    return function()
      local dxs = flow:steer({ 0.25, 1 }, { 0, 2 })
      dxs.goal, dxs.territory = flow:goal(from), flow:region(world.to)
      return dxs, flow:path(from), flow:next(from, { from }), map:region(flow), flow:cells()
    end,
      flow
  end)
end
for _, name in ipairs({ "rich", "asking" }) do
  local function new_crowd(world)
    local crowd, camp = world:get("mover", name):crowd(), { world.to, world:cell(4, 3) }
    crowd:set(1, world.from, camp)
    crowd:set(2, world:cell(1, 0), camp)
    crowd:set(3, world:cell(2, 0))
    return crowd
  end
  call("crowds", "making a crowd of the mover " .. name, { HEXES }, function(world)
    world:get("mover", name)
    return new_crowd, world
  end)
  define("crowds", "changing a unit of the mover " .. name, { SQUARES }, function(world, _, from)
    local crowd = new_crowd(world)
    return function()
      return crowd:set(name == "rich" and 2 or 4, world:cell(0, 2), from)
    end,
      crowd
  end)
  for ticks = 0, 1 do
    local title = ("tick %d of the mover %s"):format(ticks + 1, name)
    define("crowds", title, { ticks == 0 and SQUARES or HEXES }, function(world, map)
      local crowd = new_crowd(world)
      for _ = 1, ticks do
        crowd:step()
      end
      map:set_terrain(world:cell(3, 1), "mud")
      return function()
        return crowd:step()
      end, crowd
    end)
  end
end
call("fields", "danger", BOTH, function(world, map, from, to)
  local mover = world:get("mover", "plain")
  local units =
    { { mover = mover, from = to, budget = 1 }, { mover = mover, from = from, budget = 1 } }
  return function()
    local danger = map:danger(units)
    return danger:region(), danger:attackers(to), mover:path(from, to, { extra_cost = danger })
  end
end)

-- These maps are large enough for jump points, landmarks and several pages of labels.
local WIDE = { { "square", nil, 12 }, { "hex", "x", 12 } }
for _, name in ipairs({ "level", "plain" }) do
  call("routes", "prepare of the mover " .. name, WIDE, function(world)
    local mover = world:get("mover", name)
    return mover.prepare, mover
  end)
  call("routes", "long cold paths of the mover " .. name, { WIDE[1] }, function(world, _, from, to)
    local mover = world:get("mover", name)
    return function()
      return mover:path(from, to), mover:path(to, from), mover:path(from, world:cell(2, 43))
    end
  end)
  call("routes", "a long warm path of the mover " .. name, WIDE, function(world, map, from, to)
    local mover = world:get("mover", name)
    mover:prepare()
    map:set_terrain(world:cell(7, 5), "plain")
    map:set_terrain(world:cell(30, 20), "wall")
    return mover.path, mover, from, to
  end)
end
call("routes", "prepare of a mover that leaps", { WIDE[1] }, function(world)
  local mover = world:get("mover", "leaping")
  return mover.prepare, mover
end)
for _, name in ipairs({ "plain", "rich" }) do
  call("routes", "a sliced search of the mover " .. name, { WIDE[1] }, function(world, _, from, to)
    local search =
      world:get("mover", name):search(from, to, name == "rich" and around(world) or nil)
    return function()
      local path, why
      repeat
        path, why = search:advance(500)
      until why ~= "pending"
      return path, why
    end
  end)
end
call("routes", "connected, until it has learned the map", { WIDE[1] }, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    local answers = {}
    for i = 1, 12 do
      answers[i] = mover:connected(from, to)
    end
    return answers
  end
end)
call("routes", "a wide field and reach", { WIDE[1] }, function(world, _, from, to)
  local mover = world:get("mover", "plain")
  return function()
    return mover:field(to):path(from), mover:reach(from, 99):path(to)
  end
end)
call("routes", "starting a search", { HEXES }, function(world, _, from, to)
  local mover, options = world:get("mover", "rich"), around(world)
  return function()
    return mover:search(from, to, options):advance(math.huge)
  end
end)

for _, name in ipairs({ "line", "walled", "high", "combat", "radius", "flood" }) do
  call("sight", "making the vision " .. name, { SQUARES }, function(world, map)
    return function()
      return world:answers_of(map:vision(world.rules.vision[name]))
    end
  end)
  call("sight", "a cone of the vision " .. name, BOTH, function(world, map, from, to)
    local vision, options = world:get("vision", name), { facing = to - from, arc = 200 }
    options.blocked = name == "line" and { world:cell(2, 2) } or nil
    map:set_terrain(world:cell(1, 2), "mud")
    return function()
      return vision:view(from, nil, options), vision:sees(from, to, 9, options)
    end
  end)
end
call("sight", "a trace in the dark", BOTH, function(world, map, from, to)
  local vision = world:get("vision", "combat")
  return vision.trace, vision, from, to, 9, { light = map:layer("height") }
end)
call("sight", "ranges that need sight", BOTH, function(world, map, from, to)
  local mover, vision = world:get("mover", "plain"), world:get("vision", "combat")
  local reach, options = mover:reach(from, 1), { vision = vision }
  local unit = { mover = mover, from = to, budget = 1, range = 2, vision = vision }
  return function()
    return reach:attack(2, 3, options), reach:attack_from(to, 1, 9, options), map:danger({ unit })
  end
end)
call("sight", "goals that must be seen", BOTH, function(world, _, from, to)
  local mover, vision = world:get("mover", "plain"), world:get("vision", "combat")
  return function()
    return mover:path(from, to, { near = 2, vision = vision }),
      mover:search(from, to, { near = 2, vision = vision, partial = true }):advance(99),
      mover:field(to, { near = 2, vision = vision, start_cost = { [to] = 1 } })
  end
end)
call("sight", "a view of hexes past units", { { "hex" } }, function(world, _, from, to)
  local vision = world:get("vision", "line")
  return vision.view, vision, from, 9, { blocked = to }
end)
call("maps", "a lamp", BOTH, function(world, map, from)
  local vision = map:vision(world.rules.vision.line)
  return vision.light, vision, map:layer("light"), from, 3
end)
for _, change in ipairs({ { "update", "new" }, { "update", 1 }, { "remove", 1 }, { "explore" } }) do
  call("sight", "fog:" .. table.concat(change, " "), { SQUARES }, function(_, map, from, to)
    local fog = map:fog()
    fog:update(1, from:range(1))
    fog:update("two", map:find("forest"))
    return fog[change[1]], fog, change[2] or to, to:range(2)
  end)
end
call("sight", "a fog's dump", { HEXES }, function(_, map, from)
  local fog = map:fog()
  fog:update("scout", from:range(1))
  return function()
    return map:fog(fog:dump()), fog:explored()
  end
end)

call("marches", "a straight march", BOTH, function(_, map, from, to)
  local options = { from = from, to = to, speed = { 1, 2 }, depart = 1 / 3, wrap = map }
  return function()
    local march = wf.march(options)
    local met = march:intercept({ from = to, speed = 2, depart = 0 })
    return wf.march(march:dump()), march:recall(1), met, march:timetable()
  end
end)
call("marches", "a march on a path", { HEXES }, function(world, _, from, to)
  local path = world:get("mover", "plain"):path(from, to)
  return function()
    local march =
      wf.march({ path = path, speed = 1, depart = 0, bonus = { beyond = 1, factor = 2 } })
    local list = wf.march_list({ march, march:redirect(1, from), (march:recall(2)) })
    return wf.march(march:dump()), march:retime(1), march:passes(to, 1), list:positions(2)
  end
end)
for name, size in pairs({ add = 3, remove = 40, take_due = 40 }) do
  define("marches", "a list's " .. name, { SQUARES }, function(_, _, from, to)
    local march, all = wf.march({ from = from, to = to, duration = 9, depart = 0 }), {}
    for i = 1, size do
      all[i] = wf.march({ from = from, to = to, duration = i, depart = 0 })
    end
    local list = wf.march_list(all)
    list:take_due(size - 3) -- leaves it full, or mostly gaps, so that the next edit copies it
    local argument = ({ add = march, remove = all[size], take_due = size - 1 })[name]
    return function()
      return list[name](list, argument)
    end, list
  end)
end

call("files", "dump", { HEXES }, function(_, map)
  map.properties.spawn = { at = map:cell(1, 1), 1.5 }
  return map.dump, map
end)
call("files", "restoring a dump", { HEXES }, function(_, map)
  map.properties.spawn = { at = map:cell(1, 1), 1.5 }
  return wf.map, map:dump()
end)
call("files", "serialize", { SQUARES }, function(_, map)
  return map.serialize, map
end)

local TILES = { width = 2, height = 2, layers = { { name = "ground", gids = { 1, 2, 0, 4 } } } }
local FILES = {
  ["a.txt"] = ".#\n#.\n",
  ["a.csv"] = "plain,wall\nwall,\n",
  ["a.map"] = "type octile\nheight 1\nwidth 2\nmap\n.@\n",
  ["a.lua"] = new_world("hex").map:serialize(),
  ["base.lua"] = [[
    local wf = require("wayfare")
    return { cost = { plain = 1 }, home = wf.square(1, 2), walk = function(map, from, to)
      return map:mover({ default = 1 }):path(from, to):cells(), twice(map.width), function() end
    end }]],
  ["edit.lua"] = [[
    local wf = require("wayfare")
    return { edit = function(map, from, to)
      wf.state.edits = { (wf.state.edits or { 0 })[1] + 1 }
      map:set_terrain(from, "lava")
      map:layer("soot"):fill(2)
      map:link("tunnel", from, to, 3)
      map:set_edge("fence", from, map:neighbors(from)[1], true)
      return wf.state.edits
    end }]],
  ["bad.lua"] = 'return require("absent.module")',
  ["mod.lua"] = "return function(rules) rules.cost.plain = 2 end",
}
local NAMES = { "a.txt", "a.csv", "a.map", "a.lua" }
if pcall(require, "lxp") and pcall(require, "dkjson") then
  FILES["a.tmx"], FILES["a.tmj"] =
    tiled.text(TILES, "tmx", "base64"), tiled.text(TILES, "tmj", "csv")
  NAMES[5], NAMES[6] = "a.tmx", "a.tmj"
end

local function read(path)
  return FILES[path]
end

for _, name in ipairs(NAMES) do
  call("files", "loading " .. name, { SQUARES }, function()
    return wf.load, name, { read = read }
  end)
end

call("files", "painting", { SQUARES }, function()
  local root = tiled.table(TILES, "csv")
  local objects =
    { { width = 40, height = 9, rotation = 30 }, { width = 9, height = 40, ellipse = true } }
  root.layers[2] = { type = "objectgroup", name = "Walls", objects = objects }
  local paint = { { terrain = "a", layer = "ground" }, { terrain = "b", objects = "Walls" } }
  return wf.load, root, { paint = paint }
end)

local SCRIPTS = { "base.lua", "mod.lua" }
local OPTIONS = { read = read, expose = {} }
function OPTIONS.expose.twice(number)
  return { number, number }
end

call("rules", "loading a rule set", { SQUARES }, function()
  return wf.ruleset, SCRIPTS, OPTIONS
end)
call("rules", "loading a script that fails", { SQUARES }, function()
  return wf.ruleset, "bad.lua", OPTIONS
end)
call("rules", "calling a script", { SQUARES }, function(_, map, from, to)
  local walk = assert(wf.ruleset(SCRIPTS, OPTIONS)).walk
  trouble.invade(walk)
  return walk, map, from, to
end)
define("rules", "a writable call", { SQUARES }, function(_, map, from, to)
  local rules = assert(wf.ruleset("edit.lua", OPTIONS))
  trouble.invade(rules.edit)
  return function()
    return rules.edit(wf.writable(map), from, to)
  end, map
end)
define("rules", "reloading a rule set", { SQUARES }, function()
  local rules = assert(wf.ruleset("base.lua", OPTIONS))
  return function()
    return wf.reload_rules(rules, SCRIPTS)
  end, rules
end)

return operations
