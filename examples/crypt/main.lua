-- A hero carries a torch through the crypt, and the fog lifts: ./dev lua examples/crypt/main.lua
local wf = require("wayfare")

local map = assert(wf.load("examples/crypt/map.lua"))
local rules = assert(wf.ruleset({ "examples/crypt/rules.lua" }))
local eye, fog = map:vision(rules.vision.hero), map:fog()
local light, guard = map:scratch_layer(), wf.square(22, 5)
local torches = map:region({ wf.square(16, 1), wf.square(23, 7) })

local SYMBOLS = {
  visible = { floor = ".", wall = "#", door = "+", smoke = ":" },
  explored = { wall = "%", door = "+" },
  hidden = {},
}

---@param hero wayfare.Cell
local function draw(hero)
  for row = 0, map.height - 1 do
    local line = {}
    for col = 0, map.width - 1 do
      local cell = wf.square(col, row)
      local state = fog:state(cell)
      local thing = cell == hero and "@" or cell == guard and "G" or torches:has(cell) and "!"
      line[col + 1] = state == "visible" and thing or SYMBOLS[state][map:terrain(cell)] or " "
    end
    print((table.concat(line):gsub(" +$", "")))
  end
end

-- Light adds up, so it is made anew whenever a torch or a door has moved.
---@param hero wayfare.Cell
local function relight(hero)
  light:fill(0)
  eye:light(light, hero, 2.5)
  for torch in torches:each() do
    eye:light(light, torch, 3.5)
  end
end

---@param hero wayfare.Cell
---@param story string
local function look(hero, story)
  relight(hero)
  local _, _, discovered = fog:update("hero", eye:view(hero, 12, { light = light }))
  print(("\n%s, and discovers %d cells."):format(story, #discovered))
  draw(hero)
  if eye:sees(guard, hero, 8, { facing = wf.square(-1, 0), arc = 120, light = light }) then
    print("The guard, who faces west, sees the hero's torch.")
  end
end

look(wf.square(3, 4), "The hero wakes")
look(wf.square(10, 4), "The hero enters the hall")
look(wf.square(17, 4), "The hero comes to a door")
map:set_terrain(wf.square(18, 4), "floor")
look(wf.square(17, 4), "The hero opens it")
