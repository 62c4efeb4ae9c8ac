local files = require("spec.support.files")
local wf = require("wayfare")

local ORTHOGONAL = 'orientation="orthogonal" tilewidth="16" tileheight="16"'

local function load_tmx(attributes, content, beside)
  local text = ('<map width="4" height="4" %s>%s</map>'):format(attributes, content)
  return files.load("maps/a.tmx", text, { beside = beside })
end

local function object_in(attributes, object, before)
  local content = (before or "") .. "<objectgroup>" .. object .. "</objectgroup>"
  return load_tmx(attributes, content).objects[1]
end

describe("a Tiled object", function()
  it("has a name, a class, properties and a cell", function()
    local map = load_tmx(
      ORTHOGONAL,
      [[<group offsetx="16"><objectgroup name="units" offsety="16">
          <object id="7" name="hero" class="spawn" x="20" y="4" visible="0">
            <properties><property name="team" type="int" value="2"/></properties><point/>
          </object>
        </objectgroup></group>]]
    )
    assert.same({
      {
        id = 7,
        name = "hero",
        class = "spawn",
        properties = { team = 2 },
        cell = wf.square(1, 1),
        layer = "units",
        shape = "point",
        x = 36,
        y = 20,
        width = 0,
        height = 0,
        rotation = 0,
        visible = false,
      },
    }, map.objects)
  end)

  it("is in the cell that it was snapped to", function()
    local isometric = 'orientation="isometric" tilewidth="64" tileheight="32"'
    local oblique = 'orientation="oblique" tilewidth="16" tileheight="16" skewx="30"'
    local hexagonal = 'orientation="hexagonal" tilewidth="14" tileheight="12" hexsidelength="6"'
    for _, case in ipairs({
      { ORTHOGONAL, 'x="32" y="16" width="16" height="16"' },
      { ORTHOGONAL, 'x="32" y="32" width="16" height="16" gid="1"' },
      { ORTHOGONAL, 'x="32" y="32" width="16" height="48" gid="2147483649"' },
      { ORTHOGONAL, 'x="32" y="32" gid="1"' },
      { ORTHOGONAL, 'x="48" y="16" width="16" height="16" rotation="90"' },
      { ORTHOGONAL, 'x="48" y="32" width="16" height="16" rotation="-90" gid="1"' },
      { ORTHOGONAL, 'x="40" y="24" width="16" height="16" gid="5"' },
      { isometric, 'x="64" y="32" width="32" height="32"' },
      { isometric, 'x="96" y="64" width="64" height="96" gid="1"' },
      { oblique, 'x="32" y="16" width="16" height="16"' },
      { hexagonal, 'x="35" y="9" width="14" height="12"' },
      { hexagonal, 'x="35" y="21" width="14" height="12" gid="1"' },
    }) do
      local tilesets = '<tileset firstgid="1"/><tileset firstgid="5" objectalignment="center"/>'
      local object = object_in(case[1], "<object " .. case[2] .. "/>", tilesets)
      local expected = case[1] == hexagonal and wf.hex_from("odd-r", 2, 1) or wf.square(2, 1)
      assert.equal(expected, object.cell, case[1] .. " " .. case[2])
    end
  end)

  it("stands where its picture is drawn", function()
    local large = 'tilewidth="48" tileheight="48"'
    local moved = ('<tileset firstgid="1" %s><tileoffset x="-16" y="16"/></tileset>'):format(large)
    local object =
      object_in(ORTHOGONAL, '<object gid="1" x="16" y="32" width="48" height="48"/>', moved)
    assert.same({ wf.square(1, 2), 16, 32 }, { object.cell, object.x, object.y })
    object = object_in(ORTHOGONAL, '<object gid="1" x="32" width="96" height="96"/>', moved)
    assert.equal(wf.square(3, 1), object.cell) -- the offset grows with the picture
  end)

  it("has the size of its tile, or of that tile's own image, if it has none", function()
    local tileset = [[<tileset firstgid="1" tilewidth="48" tileheight="48">
      <tile id="1"><image width="80" height="20"/></tile></tileset>]]
    local object = object_in(ORTHOGONAL, '<object gid="1" y="48"/>', tileset)
    assert.same({ wf.square(1, 2), 48, 48 }, { object.cell, object.width, object.height })
    object = object_in(ORTHOGONAL, '<object gid="2" y="48"/>', tileset)
    assert.same({ wf.square(2, 2), 80, 20 }, { object.cell, object.width, object.height })
  end)

  it("stays on its tile when a group moves both", function()
    local content = [[<group offsety="-16"><group offsetx="32">
      <layer><data encoding="csv">2,2,2,2, 2,2,2,2, 2,1,2,2, 2,2,2,2</data></layer>
      <objectgroup><object x="24" y="40"/></objectgroup></group></group>]]
    local map = load_tmx(ORTHOGONAL, content)
    local hero = map.objects[1]
    assert.same({ "1", 56, 24 }, { map:terrain(hero.cell), hero.x, hero.y })
  end)

  it("is upright if it is a text", function()
    local isometric = 'orientation="isometric" tilewidth="64" tileheight="32"'
    local text = '<object x="16" y="112" width="192" height="16"><text>O</text></object>'
    assert.equal(wf.square(2, 2), object_in(isometric, text).cell)
  end)

  it("has the properties of its layer and groups, under its own", function()
    local function having(...)
      local form = ('<property name="%s" value="%s"/>'):rep(select("#", ...) / 2)
      return "<properties>" .. form:format(...) .. "</properties>"
    end
    local form = "<group>%s<objectgroup>%s<object>%s</object><object/></objectgroup></group>"
    local content = form:format(
      having("a", "group", "b", "group"),
      having("b", "layer", "c", "layer"),
      having("c", "own")
    )
    local objects = load_tmx(ORTHOGONAL, content).objects
    assert.same({ a = "group", b = "layer", c = "own" }, objects[1].properties)
    assert.same({ a = "group", b = "layer", c = "layer" }, objects[2].properties)
  end)

  it("has its corners in pixels", function()
    local line = '<object x="8" y="4" rotation="%d"><polyline points="0,0 10,0 -2,6"/></object>'
    assert.same({ { 8, 4 }, { 18, 4 }, { 6, 10 } }, object_in(ORTHOGONAL, line:format(0)).points)
    for degrees = -350, 350, 35 do
      local point = object_in(ORTHOGONAL, line:format(degrees)).points[2]
      assert.near(8 + 10 * math.cos(math.rad(degrees)), point[1], 1e-12)
      assert.near(4 + 10 * math.sin(math.rad(degrees)), point[2], 1e-12)
    end
  end)

  it("turns by what is left of a huge rotation", function()
    local line = '<object rotation="%s"><polyline points="10,0"/></object>'
    local expected = object_in(ORTHOGONAL, line:format(280)).points
    for _, degrees in ipairs({ "1e18", "1e19", "1e22" }) do
      assert.same(expected, object_in(ORTHOGONAL, line:format(degrees)).points)
    end
  end)

  it("costs no more for the tilesets that its template does not use", function()
    local function instructions(tilesets, objects)
      local content = ('<tileset firstgid="1"/>'):rep(tilesets)
        .. ("<objectgroup>%s</objectgroup>"):format(('<object template="t.tx"/>'):rep(objects))
      local template = '<template><tileset firstgid="1"/><object gid="1"/></template>'
      local count = 0
      debug.sethook(function()
        count = count + 1
      end, "", 100)
      local ok, problem = pcall(load_tmx, ORTHOGONAL, content, { ["maps/t.tx"] = template })
      debug.sethook()
      assert.is_true(ok, problem)
      return count
    end
    local jit = rawget(_G, "jit")
    if jit and jit.status() then -- compiled code calls no hooks
      jit.off()
      jit.flush()
      finally(function()
        jit.on()
      end)
    end
    instructions(1, 1) -- loads the modules
    assert.is_true(instructions(300, 300) < 1.2 * (instructions(300, 1) + instructions(1, 300)))
  end)

  it("refuses a template whose tileset is false", function()
    local text = '<map width="1" height="1" %s><objectgroup><object template="t.tj"/></objectgroup>'
    local options = { name = "a.tmx", beside = { ["t.tj"] = '{"tileset":false}' } }
    text = text:format(ORTHOGONAL) .. "</map>"
    files.refuses("t.tj:1", "tileset: expected a table", text, options)
  end)

  it("inherits no more than the limit, with all the others", function()
    -- A list that has one name many times is read in full, and takes no room.
    local entry, properties, objects = { name = "a", value = 1 }, {}, {}
    for i = 1, 2049 do
      properties[i], objects[i] = entry, { gid = 1 }
    end
    local map, problem = wf.load {
      orientation = "orthogonal",
      width = 1,
      height = 1,
      tilewidth = 8,
      tileheight = 8,
      tilesets = { { firstgid = 1, tiles = { { id = 0, properties = properties } } } },
      layers = { { type = "objectgroup", objects = objects } },
    }
    assert.is_nil(map)
    assert.equal("table: properties: too many copies are inherited (the limit is 4194304)", problem)
  end)

  it("inherits from its template, and that from its tile", function()
    local beside = {
      ["things.tsx"] = [[<tileset><tile id="1" type="chest"><properties>
        <property name="gold" value="tile"/><property name="lock" value="tile"/>
        <property name="trap" value="tile"/></properties></tile></tileset>]],
      ["kits/chest.tx"] = [[<template><tileset firstgid="1" source="../things.tsx"/>
        <object name="box" gid="2" width="16" height="16"><properties>
        <property name="lock" value="template"/><property name="trap" value="template"/>
        </properties></object></template>]],
      ["kits/zone.tj"] = [[{ "type": "template",
        "object": { "type": "zone", "ellipse": true, "width": 40, "height": 8 } }]],
    }
    local content = [[<tileset firstgid="21" source="../things.tsx"/><objectgroup>
      <object template="../kits/chest.tx" x="16" y="16">
        <properties><property name="trap" value="own"/></properties></object>
      <object template="../kits/zone.tj" name="camp" height="40"/></objectgroup>]]
    local objects = load_tmx(ORTHOGONAL, content, beside).objects
    local chest, zone = objects[1], objects[2]
    assert.same(
      { "box", "chest", 22, wf.square(1, 0) },
      { chest.name, chest.class, chest.gid, chest.cell }
    )
    assert.same({ gold = "tile", lock = "template", trap = "own" }, chest.properties)
    assert.same({ "zone", "ellipse", wf.square(1, 1) }, { zone.class, zone.shape, zone.cell })
  end)
end)

describe("a Tiled map's properties", function()
  it("are the same in each form", function()
    local expected = {
      story = "one\ntwo",
      level = 3,
      wind = 0.25,
      dark = true,
      boss = { id = 9 },
      loot = { gold = 5 },
      waves = { 1, "big" },
    }
    local xml = [[<properties><property name="story">one
two</property><property name="level" type="int" value="3"/>
      <property name="wind" type="float" value="0.25"/>
      <property name="dark" type="bool" value="true"/>
      <property name="boss" type="object" value="9"/>
      <property name="loot" type="class"><properties>
        <property name="gold" type="int" value="5"/></properties></property>
      <property name="waves" type="list"><item type="int" value="1"/><item value="big"/></property>
      </properties>]]
    local json = [[{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8,
      "tileheight": 8, "properties": [
      { "name": "story", "value": "one\ntwo" }, { "name": "level", "type": "int", "value": 3 },
      { "name": "wind", "type": "float", "value": 0.25 }, { "name": "dark", "value": true },
      { "name": "boss", "type": "object", "value": 9 },
      { "name": "loot", "type": "class", "value": { "gold": 5 } },
      { "name": "waves", "type": "list", "value": [{ "value": 1 }, { "value": "big" }] }] }]]
    local export =
      { orientation = "orthogonal", width = 1, height = 1, tilewidth = 8, tileheight = 8 }
    export.properties = expected
    assert.same(expected, load_tmx(ORTHOGONAL, xml).properties)
    assert.same(expected, files.load("a.tmj", json).properties)
    assert.same(expected, wf.load(export).properties)
  end)

  local function from_json(list)
    local start = '{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,'
    return files.load("a.tmj", start .. '"properties":' .. list .. "}").properties
  end

  it("may hold lists inside classes, and classes inside those", function()
    local properties = from_json([[ [{ "name": "chest", "type": "class", "value": { "loot": [
      { "type": "string", "value": "gold" }, { "type": "int", "value": 5 },
      { "type": "object", "value": 9 },
      { "type": "class", "value": { "type": "gem", "cuts": [{ "type": "int", "value": 2 }] } }
      ] } }] ]])
    local loot = { "gold", 5, { id = 9 }, { type = "gem", cuts = { 2 } } }
    assert.same({ chest = { loot = loot } }, properties)
  end)

  it("have their type's default if they have no value", function()
    local xml, json = {}, {}
    for i, kind in ipairs({ "int", "float", "bool", "string", "object", "list" }) do
      xml[i] = ('<property name="%s" type="%s"/>'):format(kind, kind)
      json[i] = ('{ "name": "%s", "type": "%s" }'):format(kind, kind)
    end
    local expected =
      { int = 0, float = 0, bool = false, string = "", object = { id = 0 }, list = {} }
    local map = load_tmx(ORTHOGONAL, "<properties>" .. table.concat(xml) .. "</properties>")
    assert.same(expected, map.properties)
    assert.same(expected, from_json("[" .. table.concat(json, ",") .. "]"))
  end)
end)
