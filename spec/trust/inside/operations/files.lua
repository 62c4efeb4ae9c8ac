-- The operations of saves and map files.
local catalog = require("spec.trust.inside.operations.catalog")
local ldtk = require("spec.support.ldtk")
local new_world = require("spec.trust.inside.world")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local call = catalog.call
local SQUARES, HEXES = catalog.SQUARES, catalog.HEXES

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
  ["a.tmx"] = tiled.text(TILES, "tmx", "base64"),
  ["a.tmj"] = tiled.text(TILES, "tmj", "csv"),
  ["a.ldtk"] = ldtk.project(ldtk.LEVEL),
}

local function read(path)
  return FILES[path]
end

for _, file in ipairs({
  {
    "a.txt",
    { grid = "hex", offset = "even-r", wrap = "x", legend = { ["."] = "a", ["#"] = "b" } },
  },
  { "a.csv", { empty = "sea" } },
  { "a.map", {} },
  { "a.lua", {} },
  { "a.tmx", { layer = { "ground" } } },
  { "a.tmj", { terrain = "height" } },
  { "a.ldtk", { level = "Cave", layer = "Ground" } },
}) do
  call("files", "loading " .. file[1], { SQUARES }, function()
    file[2].read = read
    return wf.load, file[1], file[2]
  end)
end

call("files", "painting", { SQUARES }, function()
  local root = tiled.table(TILES, "csv")
  local objects =
    { { width = 40, height = 9, rotation = 30 }, { width = 9, height = 40, ellipse = true } }
  root.layers[2] = { type = "objectgroup", name = "Walls", objects = objects }
  local wangtiles = { { tileid = 1, wangid = { 0, 1, 0, 1, 0, 1, 0, 1 } } }
  root.tilesets[1].wangsets =
    { { name = "Land", colors = { { name = "sand" } }, wangtiles = wangtiles } }
  root.tilesets[1].tiles[1].objectgroup = { objects = { { width = 9, height = 9 } } }
  local paint = {
    { terrain = "a", layer = "ground", shapes = true },
    { terrain = "b", objects = "Walls" },
    { terrain = "c", property = "collides", optional = true },
  }
  return wf.load, root, { paint = paint, wang = "Land" }
end)
