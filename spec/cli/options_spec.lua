local command = require("spec.support.command")
local files = require("spec.support.files")
local ldtk = require("spec.support.ldtk")
local shell = require("spec.support.shell")

local TMX = [[
<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1"><tile id="1"><properties><property name="solid" value="yes"/></properties>
</tile><wangsets><wangset name="Land"><wangcolor name="sand"/>
<wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/></wangset></wangsets></tileset>
<layer name="a"><data encoding="csv">1,0,0</data></layer>
<layer name="b"><data encoding="csv">0,2,0</data></layer>
<layer name="c"><data encoding="csv">0,0,3</data></layer>
<objectgroup name="Walls"><object x="16" width="8" height="8"/></objectgroup></map>]]

describe("the command's options for reading a map", function()
  local here

  lazy_setup(function()
    here = {
      folder = shell.folder({
        ["a.tmx"] = TMX,
        ["a.ldtk"] = ldtk.project(ldtk.SEPARATE, ldtk.LEVEL),
        ["paint.lua"] = [[return { layer = "a", empty = "sea", legend = { ["1"] = "one" },
          paint = { { terrain = "wall", objects = "Walls" } } }]],
        ["function.lua"] = "return { terrain = function(tile) return 'id' .. tile.id end }",
        ["slip.lua"] = "return { paint = { { terain = 'wall' } } }",
        ["broken.lua"] = "\nreturn {",
      }),
    }
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  local function picture(arguments)
    return files.picture(files.load("a.lua", command.text("convert " .. arguments .. " -", here)))
  end

  it("include layers, a terrain set and a level", function()
    assert.equal("sand - 3", picture("a.tmx --layer a --layer c --wang Land"))
    assert.equal("wall - water/- 7 -", picture("a.ldtk --level Cave"))
  end)

  it("may come from a file, under those of the command line", function()
    assert.equal("one sea wall", picture("a.tmx --options paint.lua"))
    assert.equal(
      "one two wall",
      picture("a.tmx --options paint.lua --layer a --layer b --legend 2=two")
    )
    assert.equal("id0 id1 id2", picture("a.tmx --options function.lua"))
  end)

  it("name a file of options that is bad, and never draw over it", function()
    command.refuses("gone.lua: No such file", "show a.tmx --options gone.lua", here)
    command.refuses("broken.lua:2: ", "show a.tmx --options broken.lua", here)
    command.refuses("slip.lua: paint[1].terain: unknown key", "show a.tmx --options slip.lua", here)
    shell.write(here.folder .. "/read.lua", "return { read = print }")
    command.refuses("read.lua: read: the command reads", "show a.tmx --options read.lua", here)
    command.refuses("a.tmx: with --seed, expected a script", "show a.tmx --seed 1", here)
    command.refuses("a.ldtk: this is a map", "check a.ldtk", here)
    command.refuses("is an input", "show a.tmx --options paint.lua --svg paint.lua", here)
  end)

  it("warn of a terrain property that no tile has", function()
    assert.equal("1 yes 3", picture("a.tmx --terrain solid"))
    local result = command.run("convert a.tmx - --terrain sollid", here)
    assert.same({ 0, "1 2 3" }, { result.status, files.picture(files.load("a.lua", result.out)) })
    assert.matches('^wayfare: warning: .*"sollid".*did you mean "solid"%?\n$', result.err)
  end)
end)
