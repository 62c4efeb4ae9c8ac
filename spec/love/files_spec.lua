local check = require("spec.support.check")
local shell = require("spec.support.shell")
local stage = require("spec.love.support.stage")
local wf = require("wayfare")
if not stage.wanted then
  return
end

-- Tiled's Lua export of a 3 x 1 map. Its tileset lies in another folder.
local function tiled_export(layer)
  return ([[
    return {
      version = "1.10", luaversion = "5.1", orientation = "orthogonal",
      width = 3, height = 1, tilewidth = 16, tileheight = 16,
      tilesets = { { name = "land", firstgid = 1, filename = "../tiles/land.tsx",
                     exportfilename = "./../tiles/land.lua" } },
      layers = { { type = "tilelayer", name = "ground", x = 0, y = 0, width = 3, height = 1, %s } },
    }]]):format(layer)
end

local TILESET = [[
  return { name = "land", tilewidth = 16, tileheight = 16, tilecount = 2,
           tiles = { { id = 0, type = "grass" }, { id = 1, type = "water" } } }]]

local SHOW = [[
local wf = require("lib.wayfare")
local function show(path)
  local map, problem = wf.load(path)
  local names = {}
  for col = 0, map and map.width - 1 or -1 do
    names[col + 1] = map:terrain(map:cell(col, 0))
  end
  print(problem or table.concat(names, " "))
end
]]

describe("in a .love with no rocks installed", function()
  local set

  before_each(function()
    set = stage.new()
    set:install("lib/wayfare")
  end)

  after_each(function()
    set:remove()
  end)

  local function expect(text, source)
    set:write("main.lua", SHOW .. source)
    set:expect(text, "love", set:zip())
  end

  it("wf.load opens Tiled's Lua exports, and the tilesets that they name", function()
    local packed = 'encoding = "base64", compression = %q, data = %q'
    set:write("tiles/land.lua", TILESET)
    set:write("maps/plain.lua", tiled_export('encoding = "lua", data = { 1, 2, 1 }'))
    set:write("maps/base64.lua", tiled_export('encoding = "base64", data = "AQAAAAIAAAABAAAA"'))
    set:write("maps/zlib.lua", tiled_export(packed:format("zlib", "eJxjZGBgYAJiRiAGAAAsAAU=")))
    set:write(
      "maps/gzip.lua",
      tiled_export(packed:format("gzip", "H4sIAAAAAAACA2NkYGBgAmJGIAYAGOrpGgwAAAA="))
    )
    expect(
      ("grass water grass"):rep(4, "\n"),
      [[show("maps/plain.lua") show("./maps/base64.lua")
        show("tiles/../maps/zlib.lua") show("maps\\gzip.lua")]]
    )
  end)

  local forms = check.data("tiled/forms/truth.txt")
  local with_data = forms and it or pending
  with_data("wf.load agrees with the installed library on exports that Tiled wrote", function()
    local folder, calls, lines = forms:match("^(.*)/"), {}, {}
    set:copy(folder, "forms")
    for name in stage.shell("cd %s && ls maps/*.lua", folder):gmatch("[^\n]+") do
      if not name:find("zstd") and not name:find("external") then -- its tileset is XML
        table.insert(calls, ('io.write(assert(wf.load("forms/%s")):serialize())'):format(name))
        table.insert(lines, assert(wf.load(folder .. "/" .. name)):serialize())
      end
    end
    assert.is_true(#lines > 0)
    expect(table.concat(lines), table.concat(calls, "\n") .. " print()")
  end)

  it("wf.load opens text, CSV and Moving AI maps", function()
    set:write("a.txt", "ab\n")
    set:write("b.csv", "sand,rock\n")
    set:write("c.map", "type octile\nheight 1\nwidth 2\nmap\n.@\n")
    expect("a b\nsand rock\nground wall", 'show("a.txt") show("b.csv") show("c.map")')
  end)

  it("wf.load opens Tiled's JSON once dkjson.lua is in the game", function()
    set:copy(assert(package.searchpath("dkjson", package.path)), "dkjson.lua")
    set:write(
      "a.tmj",
      [=[{ "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8,
          "tileheight": 8, "tilesets": [{ "firstgid": 1, "name": "land", "tilecount": 9 }],
          "layers": [{ "type": "tilelayer", "width": 2, "height": 1, "data": [3, 4] }] }]=]
    )
    expect("3 4", 'show("a.tmj")')
  end)

  it("wf.load opens a save from the save folder", function()
    expect(
      "a b c",
      [[love.filesystem.write("save.lua", wf.map{ grid = "hex", rows = { "abc" } }:serialize())
        show("save.lua")]]
    )
  end)

  it("wf.load opens a file that the player drops on the window", function()
    local path = set.home .. "/dropped.lua"
    shell.write(path, wf.map { grid = "hex", rows = { "xy" } }:serialize())
    expect("x y", ("show(%q)"):format(path))
  end)

  it("wf.load names a missing file, and the rock that a format needs", function()
    set:write("maps/island.tmx", '<?xml version="1.0"?><map/>')
    set:write("main.lua", SHOW .. 'show("maps/nowhere.lua") show("maps/island.tmx")')
    local result = set:run("love", set:zip())
    assert.matches("^maps/nowhere.lua: .*\nmaps/island.tmx:1: .*expat", result.out:lower())
  end)

  it("wf.ruleset reads rules and mods, which cannot reach LÖVE", function()
    set:write("rules/base.lua", "return { speed = 1, ring = require('wayfare').hex(0, 0):ring(1) }")
    set:write("mods/fast.lua", "return { speed = 2, sees = type(love) }")
    set:write("mods/spin.lua", "\nwhile true do end")
    expect(
      "2\t6\tnil\nmods/spin.lua:2:",
      [[local rules = assert(wf.ruleset{ "./rules/base.lua", "rules/../mods/fast.lua" })
        print(rules.speed, #rules.ring, rules.sees)
        print(select(2, wf.ruleset{ "mods/spin.lua" }):match("^%S+"))]]
    )
  end)
end)
