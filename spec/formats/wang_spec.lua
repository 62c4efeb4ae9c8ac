local check = require("spec.support.check")
local files = require("spec.support.files")
local wf = require("wayfare")

local function tmx(tileset)
  return ([[<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
    <layer><data encoding="csv">1,2,3,4</data></layer>
    <tileset firstgid="1"><tile id="3" type="well"/>
    %s</tileset></map>]]):format(tileset)
end

local FORMS = {
  ["a.tmx"] = tmx([[<wangsets><wangset name="Land"><wangcolor name="sand"/><wangcolor name="rock"/>
    <wangtile tileid="0" wangid="0,1,0,1,0,1,0,2"/><wangtile tileid="1" wangid="0,2,0,2,0,1,0,1"/>
    <wangtile tileid="2" wangid="0,0,0,2,0,0,0,0"/></wangset>
    <wangset name="Roads"><wangcolor name=""/><wangtile tileid="0" wangid="1,0,0,0,1,0,0,0"/>
    </wangset></wangsets>]]),
  ["a.tmj"] = [[{ "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 8,
    "tileheight": 8, "layers": [{ "type": "tilelayer", "data": [1, 2, 3, 4] }],
    "tilesets": [{ "firstgid": 1, "tiles": [{ "id": 3, "type": "well" }], "wangsets": [
      { "name": "Land", "colors": [{ "name": "sand" }, { "name": "rock" }], "wangtiles": [
        { "tileid": 0, "wangid": [0,1,0,1,0,1,0,2] }, { "tileid": 1, "wangid": [0,2,0,2,0,1,0,1] },
        { "tileid": 2, "wangid": [0,0,0,2,0,0,0,0] }] },
      { "name": "Roads", "colors": [{ "name": "" }],
        "wangtiles": [{ "tileid": 0, "wangid": [1,0,0,0,1,0,0,0] }] }] }] }]],
}

describe("the option wang", function()
  for name, text in pairs(FORMS) do
    it("names a tile by its commonest color, the first of equals, in " .. name, function()
      assert.equal("sand sand rock well", files.picture(files.load(name, text, { wang = "Land" })))
      local options = { wang = "Roads", legend = { ["1"] = "road" } }
      assert.equal("road 2 3 well", files.picture(files.load(name, text, options)))
    end)

    it("is not needed for the function terrain to count colors, in " .. name, function()
      local seen = {}
      files.load(name, text, {
        terrain = function(tile)
          seen[tile.gid] = tile.wang or "none"
        end,
      })
      assert.same({ Land = { sand = 3, rock = 1 }, Roads = { ["1"] = 2 } }, seen[1])
      assert.equal("none", seen[4])
    end)
  end

  it("reads the terrains of Tiled before 1.5", function()
    local text = tmx([[<terraintypes><terrain name="sand"/><terrain name="rock"/></terraintypes>
      <tile id="0" terrain="1,1,1,0"/><tile id="1" terrain=",,,0"/>]])
    assert.equal(
      "rock sand 3 well",
      files.picture(files.load("a.tmx", text, { wang = "Terrains" }))
    )
  end)

  it("refuses a set that is not there, and a color that is not in the set", function()
    local text = FORMS["a.tmx"]
    files.refuses(
      "a.tmx:1",
      '(the map has "Land", "Roads"); did you mean "Land"?',
      text,
      { wang = "land" }
    )
    text = text:gsub("0,2,0,2", "0,3,0,2")
    files.refuses("a.tmx:5", "wangid: a color is not in the terrain set", text, { wang = "Land" })
    assert.equal("1 2 3 well", files.picture(files.load("a.tmx", text, { wang = "Roads" })))
  end)

  it("names every tile of Tiled's desert", function()
    local path = check.data("tiled/examples/desert.tmx")
    if not path then
      return pending("needs the outside test data")
    end
    local map = assert(wf.load(path, { wang = "Desert" }))
    assert.same({ Desert = 1408, Cobblestone = 155, Brick = 32, Dirt = 5 }, map:terrains())
  end)
end)
