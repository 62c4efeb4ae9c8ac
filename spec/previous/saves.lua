-- saves.lua write FOLDER: saves seeded maps, fogs and marches, each with a digest of its content.
-- saves.lua open FOLDER: opens each, and checks its content and that it is saved as the same bytes.
-- `./dev test-previous` writes with the last release, so this uses only what that one has.
local json = require("dkjson")
local new_digest = require("spec.scenes.digest")
local new_random = require("spec.support.random")
local shell = require("spec.support.shell")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local mode, folder = arg[1], arg[2]

local TERRAINS = { "plain", "plain", "plain", "forest", "wall", "é", 'a "b"\n', "\255", false }
local NUMBERS = { 0, 0, 1, -3, 0.1, 1 / 3, 255, 65536, -1e6, 1e-9 }
local LAYOUTS = { square = { "orthogonal", "isometric", "oblique" }, hex = { "pointy", "flat" } }

local function layout_of(random, kind)
  return {
    kind = kind,
    width = random:pick({ 32, 27.7, 100 / 3 }),
    height = random:pick({ 16, 32, 20.5 }),
    side = (kind == "pointy" or kind == "flat") and random:pick({ 6, 7.25 }) or nil,
    skew = kind == "oblique" and { random:int(-4, 4), 0.5 } or nil,
    origin = { random:int(-9, 9), 0.1 },
    rise = random:pick({ 0, 8, 2.5 }),
  }
end

-- Gives a map terrains, layers, edges, links, objects and properties.
local function furnish(map, random)
  local cells = map:find():cells()
  for i, cell in ipairs(cells) do
    if i > 1 then
      map:set_terrain(cell, random:chance(0.7) and random:pick(TERRAINS) or "kind " .. i)
    end
  end
  cells = map:find():cells()
  for _, cell in ipairs(cells) do
    local neighbor = random:pick(map:neighbors(cell))
    map:layer("height"):set(cell, random:int(0, 3))
    map:layer("toll"):set(cell, random:pick(NUMBERS))
    if neighbor and random:chance(0.3) then
      map:set_edge(random:pick({ "river", "fence" }), cell, neighbor, true)
    end
    if cell ~= cells[1] and random:chance(0.1) then
      map:link(random:pick({ "stairs", "ferry" }), cell, cells[1], random:pick({ 1, 2.5, 0.001 }))
    end
  end
  map.objects[1] = { name = "spawn", cell = cells[1], x = 1 / 3, properties = { hidden = false } }
  map.properties.title = "a\0b \255 é"
  map.properties.numbers = { 2 ^ 53, 1e300, 5e-324, -math.huge, random:pick(NUMBERS) }
  map.properties.keys = { [true] = 0 / 0, [7] = {}, [cells[1]] = "cell", ["$square"] = 1 }
  return map
end

-- Every grid with every layout, offset and wrap, and then the hex shapes.
local function descriptions(random)
  local all = {}
  for _, grid in ipairs({ "square", "hex" }) do
    for _, offset in ipairs({ false, "odd-r", "even-r", "odd-q", "even-q" }) do
      for _, wrap in ipairs({ false, "x", "y", "xy" }) do
        for i = 0, #LAYOUTS[grid] do
          all[#all + 1] = {
            grid = grid,
            offset = offset or nil,
            wrap = wrap or nil,
            layout = i > 0 and layout_of(random, LAYOUTS[grid][i]) or nil,
            origin = { random:int(-3, 3), random:int(-3, 3) },
            width = random:pick({ 4, 6, 10, 70 }),
            height = 2 * random:int(2, 5),
            fill = "plain",
          }
        end
      end
    end
  end
  all[#all + 1] = { grid = "hex", shape = "hexagon", radius = 4, fill = "plain" }
  all[#all + 1] = { grid = "hex", shape = "triangle", size = 6, fill = "plain" }
  all[#all + 1] = { grid = "hex", shape = "parallelogram", width = 5, height = 4, fill = "plain" }
  return all
end

local function new_fog(map, random)
  local fog, cells, vision = map:fog(), map:find():cells(), map:vision({ opaque = "wall" })
  for _, id in ipairs({ 1, 2.5, "scout", "\255", "gone" }) do
    fog:update(id, vision:view(random:pick(cells), random:int(0, 3)))
  end
  fog:remove("gone")
  fog:explore(random:pick(cells))
  return fog
end

-- A straight march and one on a path, and each after a redirect and a recall.
local function new_marches(map, random)
  local cells = map:find():cells()
  local from, to = cells[1], cells[#cells]
  local marches = {
    wf.march({
      from = from,
      to = to,
      wrap = map.wraps and map or nil,
      speed = { random:pick({ 1, 0.3, 7 }), 2 },
      depart = random:pick({ 0, 1 / 3, 1798200000 }),
      metric = random:pick({ "euclidean", map.grid == "hex" and "steps" or "octile" }),
      round = random:pick({ false, 0.5 }),
      bonus = random:pick({ false, { beyond = 2, factor = 1.5 } }),
    }),
    wf.march({
      path = map:mover({ cost = { forest = 2.5 }, default = 1 }):path(from, to, { partial = true }),
      duration = 10 / 3,
      arrive = 100,
    }),
  }
  for i = 1, 2 do
    local now = marches[i].depart + marches[i].duration * 0.4
    marches[#marches + 1] = marches[i]:redirect(now, random:pick(cells), { speed = 1.5 })
    marches[#marches + 1] = marches[i]:recall(now)
  end
  return marches
end

-- Each adds all that can be read from an object to a digest.
local read = {}

function read.map(digest, map)
  local layout, keys = map.layout, map.properties.keys
  digest:add(map.grid, map.offset, map.wraps, map.origin, map.width, map.height)
  digest:add(layout.kind, layout.width, layout.height, layout.side, layout.skew)
  digest:add(layout.origin, layout.rise, map:edges(), map:links(), map.objects, map.properties)
  digest:add(keys[true] ~= keys[true], keys[7], keys[map.objects[1].cell])
  for _, cell in ipairs(worlds.cells(map)) do
    digest:add(map:terrain(cell), map:layer("height"):get(cell), map:layer("toll"):get(cell))
  end
end

-- What each viewer sees shows when it is removed, so this changes the fog.
function read.fog(digest, fog)
  digest:add(fog:explored():cells(), fog:visible():cells())
  for _, id in ipairs({ 1, 2.5, "scout", "\255" }) do
    digest:add(fog:remove(id):cells())
  end
end

function read.march(digest, march)
  digest:add(march.from, march.to, march.home, march.distance, march.duration, march.depart)
  digest:add(march.arrive, march.speed, march.returning, march:timetable())
  for eighths = 0, 8 do
    local now = march.depart + march.duration * eighths / 8
    digest:add(march:cell(now), march:progress(now), march:position(now))
  end
end

local function content_of(kind, object)
  local digest = new_digest()
  read[kind](digest, object)
  return digest:text()
end

-- The dump as JSON with sorted keys.
local function json_of(object)
  local dump, keys = object:dump(), {}
  local function add_keys(value)
    for key, item in pairs(type(value) == "table" and value or {}) do
      if type(key) == "string" and not keys[key] then
        keys[key], keys[#keys + 1] = true, key
      end
      add_keys(item)
    end
  end
  add_keys(dump)
  table.sort(keys)
  return json.encode(dump, { keyorder = keys })
end

local function write()
  local index = {}
  local function save(kind, name, object, text)
    shell.write(folder .. "/" .. name, text)
    index[#index + 1] = ("%s %s %s\n"):format(kind, name, content_of(kind, object))
  end
  local random = new_random(1)
  for i, description in ipairs(descriptions(random)) do
    local map = furnish(wf.map(description), random)
    local fog = new_fog(map, random)
    save("map", ("map-%d.lua"):format(i), map, map:serialize())
    save("map", ("map-%d.json"):format(i), map, json_of(map))
    save("fog", ("fog-%d.json"):format(i), fog, json_of(fog))
    for j, march in ipairs(new_marches(map, random)) do
      save("march", ("march-%d-%d.json"):format(i, j), march, json_of(march))
    end
  end
  shell.write(folder .. "/version", wf.version)
  shell.write(folder .. "/index", table.concat(index))
end

local function open()
  local writer = shell.read(folder .. "/version")
  assert(writer ~= wf.version, "this version wrote the saves itself")
  local counts, map = { map = 0, fog = 0, march = 0 }, nil
  for kind, name, content in shell.read(folder .. "/index"):gmatch("(%S+) (%S+) (%S+)\n") do
    local text = shell.read(folder .. "/" .. name)
    map = kind == "map" and assert(wf.load(folder .. "/" .. name)) or map -- a fog follows its map
    local object = kind == "map" and map
      or kind == "fog" and map:fog((json.decode(text)))
      or wf.march((json.decode(text)))
    local saved = name:find("%.lua$") and object:serialize() or json_of(object)
    assert(saved == text, name .. " is saved as other bytes")
    assert(content_of(kind, object) == content, name .. " has other content")
    counts[kind] = counts[kind] + 1
  end
  local summary = "saves: %d of maps, %d of fogs and %d of marches from %s open whole in %s"
  print(summary:format(counts.map, counts.fog, counts.march, writer, wf.version))
end

({ write = write, open = open })[mode]()
