local shell = require("spec.support.shell")
local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

describe("the game in docs/love.md", function()
  stage.cases(it, "manual", function(set)
    set:write("main.lua", shell.read("docs/love.md"):match("%-%- file: first/main.lua(.-)```"))
  end)
end)

-- A 10 x 7 isometric map as Tiled exports it: water, but for the tiles (2, 1) and (3, 1).
local ISLAND = [[
local data = {}
for i = 1, 70 do data[i] = (i == 13 or i == 14) and 2 or 1 end
return {
  version = "1.10", orientation = "isometric", width = 10, height = 7,
  tilewidth = 64, tileheight = 32,
  tilesets = { { name = "land", firstgid = 1, tilewidth = 64, tileheight = 32, tilecount = 2,
                 tiles = { { id = 0, properties = { terrain = "water" } },
                           { id = 1, properties = { terrain = "sand" } } } } },
  layers = { { type = "tilelayer", name = "ground", visible = true, x = 0, y = 0, width = 10,
               height = 7, encoding = "lua", data = data } },
}]]

describe("the recipe for STI in docs/love.md", function()
  stage.cases(it, "renderer", function(set)
    set:write("main.lua", shell.read("docs/love.md"):match("%-%- file: tiled/main.lua(.-)```"))
    set:write("maps/island.lua", ISLAND)
    set:copy("spec/love/support/sti.lua", "sti.lua")
  end)
end)
