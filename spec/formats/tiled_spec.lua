local check = require("spec.support.check")
local files = require("spec.support.files")
local new_random = require("spec.support.random")
local shell = require("spec.support.shell")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local FLAG = 0x10000000

local function random_plan(random)
  local plan = { chunk = random:chance(0.5) and random:int(1, 3) or nil, layers = {} }
  plan.width, plan.height =
    random:int(1, 4) * (plan.chunk or 1), random:int(1, 3) * (plan.chunk or 2)
  plan.origin = plan.chunk and { random:int(-20, 20), random:int(-20, 20) } or { 0, 0 }
  for i = 1, random:int(1, 3) do
    local gids = {}
    for n = 1, plan.width * plan.height do
      gids[n] = random:pick({ 0, 0, 1, 2, 3, 4, 5, 6, 4097, 8193 })
      gids[n] = gids[n] + (random:chance(0.3) and random:int(1, 15) * FLAG or 0)
    end
    plan.layers[i] = { name = "layer " .. i, gids = gids }
  end
  return plan
end

-- The topmost tile that has a name, else the topmost tile.
local function expected_picture(plan)
  local text = ""
  for n = 1, plan.width * plan.height do
    local named, any
    for _, layer in ipairs(plan.layers) do
      local gid = layer.gids[n] % FLAG
      named, any = tiled.CLASSES[gid] or named, gid > 0 and gid or any
    end
    text = text .. (named or any or "-") .. (n % plan.width == 0 and "/" or " ")
  end
  return text:sub(1, -2)
end

local function tmx(content, attributes)
  local usual = 'orientation="orthogonal" tilewidth="8" tileheight="8"'
  return ('<map width="3" height="1" %s>\n%s</map>'):format(attributes or usual, content)
end

local function layer(name, gids, attributes)
  local form = '<layer name="%s" %s><data encoding="csv">%s</data></layer>\n'
  return form:format(name, attributes or "", gids)
end

local TILES = [[
<tileset firstgid="1" name="land">
 <tile id="0" type="grass"><properties>
  <property name="height" type="float" value="1.5"/>
  <property name="solid" type="bool" value="false"/>
 </properties></tile>
 <tile id="1" class="rock"><properties>
  <property name="terrain" value="wall"/><property name="height" type="int" value="4"/>
 </properties></tile>
 <tile id="2"><properties><property name="cover" type="int" value="2"/></properties></tile>
</tileset>
<tileset firstgid="11" name="sea" tilecount="1"><tile id="40" type="reef"/></tileset>
]]

local function picture(content, options)
  return files.picture(files.load("a.tmx", tmx(TILES .. content), options))
end

describe("a Tiled map", function()
  for _, encoding in ipairs(tiled.ENCODINGS) do
    it("equals the obvious reading with " .. encoding .. " data", function()
      for seed = 1, 15 do
        local plan = random_plan(new_random(seed))
        local maps = { assert(wf.load(tiled.table(plan, encoding))) }
        for _, syntax in ipairs(tiled.SYNTAXES) do
          maps[#maps + 1] = files.load("a." .. syntax, tiled.text(plan, syntax, encoding))
        end
        for _, map in ipairs(maps) do
          assert.equal(expected_picture(plan), files.picture(map))
          assert.same(plan.origin, map.origin)
          assert.same(wf.map(map:dump()):terrains(), map:terrains())
        end
      end
    end)
  end

  it("names a tile by its property, else its class, else its gid", function()
    assert.equal("grass wall 3", picture(layer("a", "1,2,3")))
    assert.equal("reef 11 grass", picture(layer("a", "51,11,268435457")))
  end)

  it("reads hidden layers and groups, or only the layer that is asked for", function()
    local content = layer("ground", "1,1,0")
      .. "<group><group>"
      .. layer("top", "2,3,0", 'visible="0"')
      .. "</group></group><imagelayer/><unknown/>"
    assert.equal("wall grass -", picture(content))
    assert.equal("wall 3 void", picture(content, { layer = "top", empty = "void" }))
    local cause = 'no tile layer is named "Top" (the map has "ground", "top")'
    files.refuses("a.tmx:1", cause, tmx(content), { layer = "Top" })
  end)

  it("takes terrains from another property, a function or a legend", function()
    local content, seen = layer("a", "1,2,3") .. layer("b", "1,0,0"), {}
    assert.equal("1.5 4 3", picture(content, { terrain = "height" }))
    assert.equal("false rock 3", picture(content, { terrain = "solid" }))
    assert.equal("grass - sand", picture(content, { legend = { wall = false, ["3"] = "sand" } }))
    local function terrain(tile)
      seen[#seen + 1] = tile
      return ({ "first", nil, false })[tile.gid]
    end
    assert.equal("first rock -", picture(content, { terrain = terrain }))
    assert.equal(3, #seen)
    local properties = { terrain = "wall", height = 4 }
    assert.same(
      { gid = 2, id = 1, tileset = "land", class = "rock", properties = properties },
      seen[2]
    )
    check.fails("terrain: expected it to return", picture, content, { terrain = pairs })
  end)

  it("makes layers of numeric properties, where the topmost tile that has one wins", function()
    local map = files.load("a.tmx", tmx(TILES .. layer("a", "1,1,0") .. layer("b", "2,3,0")))
    local expected =
      { { name = "cover", rows = { "0 2 0" } }, { name = "height", rows = { "4 1.5 0" } } }
    assert.same(expected, map:dump().layers)
  end)

  it("spans its chunks, with holes between them", function()
    local gids = ("1,"):rep(16) .. "2" .. (",1"):rep(15)
    local chunks = '<chunk x="-16" y="0" width="16" height="2">%s</chunk>'
      .. '<chunk x="4" y="-1" width="1" height="1">3</chunk>'
    local map = files.load("a.tmx", tmx(TILES .. layer("a", chunks:format(gids)) .. layer("b", "")))
    assert.same({ { -16, -1 }, 21, 3 }, { map.origin, map.width, map.height })
    assert.equal("wall", map:terrain(map:cell(-16, 1)))
    assert.same({ grass = 31, wall = 1, ["3"] = 1 }, map:terrains())
  end)

  it("finds tilesets of any format beside the file that names them", function()
    local beside = {
      ["sets/a.tsx"] = '<tileset name="a"><tile id="0" type="xml"/></tileset>',
      ["sets/b.tsj"] = '{ "type": "tileset", "tiles": [{ "id": 0, "type": "json" }] }',
      ["maps/c.json"] = '{ "tileproperties": { "0": { "terrain": "old" } } }',
      ["maps/d.lua"] = 'return { tiles = { { id = 0, class = "lua" } } }',
    }
    local tilesets = '<tileset firstgid="3" source="./c.json"/>'
      .. '<tileset firstgid="1" source="../sets/a.tsx"/>'
      .. '<tileset firstgid="2" source="..\\sets\\b.tsj"/>'
    local map = files.load("maps/a.tmx", tmx(tilesets .. layer("a", "1,2,3")), { beside = beside })
    assert.equal("xml json old", files.picture(map))

    local root = tiled.table({ width = 1, height = 1, layers = { { gids = { 1 } } } })
    root.tilesets = { { firstgid = 1, filename = "d.tsx", exportfilename = "d.lua" } }
    map = files.load("maps/a.lua", tiled.write(root, "lua"), { beside = beside })
    assert.equal("lua", files.picture(map))
  end)

  it("takes a layer with no data for an empty one", function()
    local start = '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
    for _, data in ipairs({ "", "<data/>", '<data encoding="base64">\n</data>' }) do
      local text = start .. "<layer>" .. data .. "</layer></map>"
      assert.equal("sea sea", files.picture(files.load("a.tmx", text, { empty = "sea" })))
    end
    local root = tiled.table({ width = 2, height = 1, layers = { { name = "ground" } } })
    assert.equal("- -", files.picture(files.load("a.tmj", tiled.write(root, "tmj"))))
  end)

  it("keeps Tiled's centers for hexes whose side is longer than the tile", function()
    local root = tiled.table({ width = 3, height = 3, layers = {} })
    root.orientation, root.hexsidelength = "hexagonal", 40
    for axis, expected in pairs({ y = { 64, 52 }, x = { 52, 64 } }) do
      root.staggeraxis = axis
      local map = assert(wf.load(root))
      assert.same(expected, { map.layout:center(map:cell(1, 1)) })
      assert.equal(map:cell(1, 1), map.layout:pick(expected[1], expected[2]))
    end
  end)

  it("lays out odd sizes and skews as Tiled does", function()
    local function layout(attributes)
      return files.load("a.tmx", tmx("", attributes)).layout
    end
    local staggered = layout('orientation="staggered" tilewidth="33" tileheight="17"')
    assert.same({ 32, 16 }, { staggered.width, staggered.height })
    local isometric = layout('orientation="isometric" tilewidth="33" tileheight="16"')
    assert.same({ 16, 8 }, { isometric:center(wf.square(0, 0)) })
    local oblique =
      layout('orientation="oblique" tilewidth="20" tileheight="10" skewx="-4" skewy="2"')
    assert.same({ 2.5 * 20 - 1.5 * 4, 1.5 * 10 + 2.5 * 2 }, { oblique:center(wf.square(2, 1)) })
  end)
end)

describe("the files that Tiled wrote", function()
  local folder = check.data("tiled")
  if not folder then
    return pending("need the outside test data")
  end

  it("all hold the same map", function()
    local truth = shell.read(folder .. "/forms/truth.txt"):gsub("\n$", ""):gsub("\n", "/")
    local names = shell.glob("*", folder .. "/forms/maps")
    assert.equal(27, #names)
    for _, name in ipairs(names) do
      local map = assert(wf.load(folder .. "/forms/maps/" .. name))
      assert.equal(truth, files.picture(map), name)
      assert.same(name:find("^infinite") and { -16, -32 } or { 0, 0 }, map.origin)
    end
  end)

  it("give Tiled's centers and picks", function()
    local maps, count = {}, 0
    for line in shell.read(folder .. "/geometry/truth.tsv"):gmatch("\n([^\n]+)") do
      local name, kind, col, row, x, y = line:match(("(%S+)%s*"):rep(6))
      maps[name] = maps[name] or assert(wf.load(folder .. "/geometry/" .. name))
      local map = maps[name]
      local from = map.grid == "hex" and wf.hex_from or wf.square_from
      col, row, x, y = tonumber(col), tonumber(row), tonumber(x), tonumber(y)
      local cell = map.offset and from(map.offset, col, row) or wf.square(col, row)
      if kind == "center" then
        assert.same({ x, y }, { map.layout:center(cell) }, line)
      else
        assert.equal(cell, map.layout:pick(x, y), line)
      end
      count = count + 1
    end
    assert.is_true(count > 1000)
  end)

  it("include examples that load, and survive a save", function()
    local names = shell.glob("*.tmx", folder .. "/examples")
    assert.equal(6, #names)
    for _, name in ipairs(names) do
      local map = assert(wf.load(folder .. "/examples/" .. name))
      local again = files.load("save.lua", map:serialize())
      assert.is_truthy(next(map:terrains()))
      assert.equal(files.picture(map), files.picture(again))
      assert.same({ map.layout, map.objects }, { again.layout, again.objects })
    end
  end)
end)
