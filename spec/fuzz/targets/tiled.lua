-- wf.load of Tiled files. The first byte picks the name, the second the options. Form feeds part
-- the map from its tileset, and that from its template.
local laws = require("spec.fuzz.laws")
local tiled = require("spec.support.tiled")

local NAMES = { [0] = "a.tmx", "a.tmj", "a.lua", "a" }
local PAINT = {
  { terrain = "a", layer = "ground", optional = true },
  { terrain = "b", shapes = true },
  { terrain = "c", property = "terrain", optional = true },
  { terrain = "d", objects = "" },
}
local OPTIONS = {
  [0] = {},
  { layer = "ground", empty = "sea" },
  { terrain = "height", wrap = "x" },
  { legend = { plain = false, ["3"] = "sand" } },
  { wang = "Land", layer = { "ground" } },
  { paint = PAINT },
  { paint = PAINT, wrap = "xy" },
  {
    terrain = function(tile)
      return tile.shapes and "wall" or tile.wang and "land"
    end,
  },
}

local function run(input, measure)
  local name, options = NAMES[(input:byte(1) or 0) % 4], OPTIONS[(input:byte(2) or 0) % 8]
  local map, tileset, template = input:sub(3):match("^([^\f]*)\f?([^\f]*)\f?(.*)$")
  function options.read(path)
    return path == name and map or path:find("%.t[xj]$") and template or tileset
  end
  return laws.loads(measure, input, name, options)
end

local TMX = [[
0%d<?xml version="1.0" encoding="UTF-8"?>
<map orientation="%s" width="2" height="2" tilewidth="14" tileheight="12" hexsidelength="6"
 staggeraxis="y" staggerindex="odd" skewx="3" infinite="0">
<properties><property name="a" type="list"><item type="float" value="1.5"/></property>
<property name="b" type="class"><properties><property name="c" type="object" value="1"/>
</properties></property></properties><tileset firstgid="1" source="land.tsx"/>
<group offsetx="4"><layer name="ground"><data encoding="csv">1,2,0,2147483651</data></layer>
<objectgroup><object id="1" template="unit.tx" x="8" y="9" rotation="30" visible="0"/>
<object x="1" y="2" width="3"><polygon points="0,0 4,5 9,1"/></object>
<object width="20" height="9" rotation="10"><ellipse/></object></objectgroup></group></map>
]] .. "\f" .. [[
<tileset name="land" objectalignment="top"><tile id="1" class="hill"><properties>
<property name="height" type="int" value="2"/><property name="terrain" type="bool" value="true"/>
</properties><objectgroup><object/></objectgroup></tile><tileoffset x="1"/><wangsets>
<wangset name="Land"><wangcolor name="a"/><wangtile tileid="0" wangid="0,1"/></wangset></wangsets>
</tileset>
]] .. "\f" .. [[
<template><tileset firstgid="1" source="land.tsx"/><object name="a" gid="2" height="9"/></template>
]]

local TMJ = [[
1%d{"type":"map","orientation":"%s","width":2,"height":1,"tilewidth":14,"tileheight":12,
"hexsidelength":6,"staggeraxis":"x","staggerindex":"even","skewy":-3,"infinite":false,
"properties":[{"name":"a","type":"list","value":[{"type":"object","value":1}]}],
"tilesets":[{"firstgid":1,"source":"land.tsj"},{"firstgid":5,"tiles":{"0":{"type":"wall"}},
"tileproperties":{"0":{"height":1.5}}}],"layers":[{"type":"group","offsety":2,"layers":[
{"type":"tilelayer","name":"ground","x":0,"data":[2,5]},{"type":"objectgroup","objects":[
{"id":1,"template":"unit.tj","x":8,"y":9,"rotation":30},{"polyline":[{"x":0,"y":1}]}]}]}]}
]] .. "\f" .. [[
{"type":"tileset","tiles":[{"id":1,"properties":[{"name":"terrain","value":"hill"}]}],
"wangsets":[{"name":"Land","colors":[{"name":"a"}],"wangtiles":[{"tileid":1,"wangid":[0,1]}]}]}
]] .. "\f" .. [[
{"type":"template","tileset":{"firstgid":1,"source":"land.tsj"},"object":{"gid":2,"width":9}}
]]

local seeds = {}
for i, orientation in ipairs(laws.words("orthogonal isometric oblique staggered hexagonal")) do
  seeds[#seeds + 1] = TMX:format(6 - i, orientation)
  seeds[#seeds + 1] = TMJ:format(i + 2, orientation)
end
for i, syntax in ipairs(tiled.SYNTAXES) do
  for j, encoding in ipairs(tiled.ENCODINGS) do
    local layers = { { name = "ground", gids = { 1, 2, 3, 4, 0, 1, 1, 7 } } }
    local map = { width = 4, height = 2, layers = layers, chunk = (i + j) % 2 == 0 and 2 or nil }
    seeds[#seeds + 1] = (i - 1) .. "0" .. tiled.text(map, syntax, encoding)
  end
end

return {
  run = run,
  seeds = seeds,
  words = laws.words([[
    map tileset tilesets template tile tiles layer layers tilelayer objectgroup imagelayer group
    object objects data chunk chunks properties property item value name class type list bool int
    float string encoding compression csv base64 zlib gzip zstd infinite firstgid gid id source
    filename exportfilename x y width height tilewidth tileheight offsetx offsety rotation visible
    shape point ellipse capsule text polygon polyline points objectalignment center terrain format
    wangsets wangset wangcolor colors wangtile wangtiles wangid tileid terrains tileoffset image
    orientation skewx skewy nil <![CDATA[ <!DOCTYPE <!-- &#10; \u0000 \ud800 \n 0/0 /* // ==
  ]]),
}
