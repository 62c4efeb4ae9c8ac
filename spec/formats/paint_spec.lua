local check = require("spec.support.check")
local files = require("spec.support.files")
local wf = require("wayfare")

-- One row of five tiles. Tile 2 is solid, 3 is decoration, 4 has a collision shape, 5 is both solid
-- and shaped.
local TMX = [[
<map orientation="orthogonal" width="5" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1">
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties>
  <objectgroup/></tile>
 <tile id="3"><objectgroup><object width="8" height="8"/></objectgroup></tile>
 <tile id="4"><properties><property name="solid" value="true"/>
  <property name="height" type="int" value="2"/></properties>
  <objectgroup><object width="8" height="8"/></objectgroup></tile>
</tileset>
<layer name="ground"><data encoding="csv">1,2147483650,4,5,0</data></layer>
<group name="above"><properties><property name="high" type="bool" value="true"/></properties>
 <layer name="flowers"><data encoding="csv">0,3,0,0,0</data></layer>
 <layer name="trees" visible="0"><data encoding="csv">2,0,0,0,0</data></layer>
 <objectgroup name="Nests"><object x="72" y="8"/></objectgroup>
</group>
<objectgroup name="Walls"><object name="gate" width="32" height="16"/>
 <object type="rock" x="32" width="16" height="16">
  <properties><property name="solid" type="bool" value="true"/></properties></object>
</objectgroup>
<objectgroup name="None"/>
</map>]]

local function marked(rule)
  rule.terrain = "#"
  local map = files.load("a.tmx", TMX, { paint = { { terrain = "." }, rule } })
  return (files.picture(map):gsub(" ", ""))
end

describe("a rule of paint", function()
  it("covers every cell if it has no condition", function()
    assert.equal("#####", marked({}))
  end)

  it("finds objects by layer, group, name or class", function()
    assert.equal("###..", marked({ objects = "Walls" }))
    assert.equal("....#", marked({ objects = "above" }))
    assert.equal("##...", marked({ objects = "gate" }))
    assert.equal("..#.#", marked({ objects = { "rock", "Nests" } }))
    assert.equal(".....", marked({ objects = "None" }))
  end)

  it("finds the tiles of layers and groups", function()
    assert.equal("####.", marked({ layer = "ground" }))
    assert.equal("##...", marked({ layer = { "trees", "flowers" } }))
    assert.equal("##...", marked({ layer = "above" }))
  end)

  it("finds a property on tiles, objects, layers and groups, whatever lies over them", function()
    assert.equal("####.", marked({ property = "solid" }))
    assert.equal("##..#", marked({ property = "high" }))
    assert.equal("#####", marked({ property = { "high", "solid" } }))
  end)

  it("finds tiles that have collision shapes", function()
    assert.equal("..##.", marked({ shapes = true }))
  end)

  it("needs all its conditions of one tile or object", function()
    assert.equal("...#.", marked({ shapes = true, property = "solid" }))
    assert.equal("#....", marked({ layer = "above", property = "solid" }))
    assert.equal(".....", marked({ layer = "above", shapes = true }))
    assert.equal("..#..", marked({ objects = "Walls", property = "solid" }))
  end)

  it("goes over the other options and the earlier rules, and sees every layer", function()
    local map = files.load("a.tmx", TMX, {
      layer = "ground",
      empty = "sea",
      legend = { ["5"] = "hill", tree = "unused" },
      paint = { { terrain = "tree", layer = "above" }, { terrain = false, layer = "trees" } },
    })
    assert.equal("- tree 4 hill sea", files.picture(map))
    assert.same({ tree = 1, ["4"] = 1, hill = 1, sea = 1 }, map:terrains())
    assert.equal(2, map:layer("height"):get(wf.square(3, 0)))
  end)

  it("finds collision shapes in JSON and in Lua", function()
    local json = [[{ "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8,
      "tileheight": 8, "layers": [{ "type": "tilelayer", "data": [1, 2] }],
      "tilesets": [{ "firstgid": 1, "tiles": [{ "id": 1,
      "objectgroup": { "objects": [{}] } }] }] }]]
    local lua = "return "
      .. json:gsub('"(%a+)":', "%1 ="):gsub("[][]", { ["["] = "{", ["]"] = "}" })
    local options = { paint = { { terrain = "#", shapes = true } } }
    assert.equal("1 #", files.picture(files.load("a.tmj", json, options)))
    lua = lua:gsub("objectgroup", "objectGroup")
    assert.equal("1 #", files.picture(files.load("a.lua", lua, options)))
  end)

  it("is refused if a name matches nothing, unless it is optional", function()
    for cause, rule in pairs({
      ['paint[1].objects: no object layer, object or class is named "walls"'] = {
        objects = "walls",
      },
      ['did you mean "gate"?'] = { objects = { "None", "gat" } },
      ['did you mean "trees"?'] = { layer = "tres" },
      ['did you mean "solid"?'] = { property = "sollid" },
      ['property is named "height" (the map has "high", "solid")'] = { property = "height" },
      ['"Walls" is a layer of objects: name it as `objects`'] = { layer = "Walls" },
      ['"trees" is a layer of tiles: name it as `layer`'] = { objects = "trees" },
    }) do
      rule.terrain = "#"
      files.refuses("a.tmx:1", cause, TMX, { paint = { rule } })
      rule.optional = true
      assert.equal(".....", marked(rule))
    end
    assert.equal("#....", marked({ layer = { "gone", "trees" }, optional = true }))
  end)

  it("raises on misuse, before the file is read", function()
    for cause, paint in pairs({
      ["paint: expected a list of rules"] = { terrain = "a" },
      ["paint[1]: expected a table"] = { "a" },
      ["paint[2].terrain: expected"] = { { terrain = "a" }, { layer = "a" } },
      ['paint[1].object: unknown key (did you mean "objects"?)'] = {
        { terrain = "a", object = "a" },
      },
      ["paint[1].layer: expected a name, or a list"] = { { terrain = "a", layer = {} } },
      ["paint[1].property[2]: expected a string"] = { { terrain = "a", property = { "a", 1 } } },
      ["paint[1].shapes: expected true"] = { { terrain = "a", shapes = false } },
      ["paint[1].layer: it selects tiles"] = { { terrain = "a", objects = "a", layer = "a" } },
      ["paint[1].shapes: it selects tiles"] = { { terrain = "a", objects = "a", shapes = true } },
    }) do
      check.fails(cause, wf.load, "absent.tmx", { paint = paint })
    end
    files.refuses("a.txt", "paint: the option does not apply", "..", { paint = {} })
  end)
end)

describe("the option layer", function()
  it("takes a list or a group, and keeps the order of the file", function()
    local function picture(layer)
      return files.picture(files.load("a.tmx", TMX, { layer = layer }))
    end
    assert.equal("1 3 4 5 -", picture({ "flowers", "ground" }))
    assert.equal("2 3 - - -", picture("above"))
    files.refuses("a.tmx:1", 'did you mean "ground"?', TMX, { layer = { "trees", "Ground" } })
  end)
end)

describe("the function terrain", function()
  it("learns whether a tile has collision shapes", function()
    local function by_shapes(tile)
      return tile.shapes and "wall" or "floor"
    end
    local map = files.load("a.tmx", TMX, { terrain = by_shapes })
    assert.equal("floor floor wall wall -", files.picture(map))
  end)
end)
