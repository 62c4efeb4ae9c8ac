-- The picture of docs/modding.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local BASE, WINTER = "examples/realm/base.lua", "examples/realm/mods/winter/mod.lua"

local map = assert(wf.load("examples/realm/map.lua"))
local camp = map:cell(5, 0)

local function draw(title, scripts)
  local rules = assert(wf.ruleset(scripts))
  local reach = map:mover(rules.movement.infantry):reach(camp, rules.points.infantry)
  return svg.draw(map, {
    title = title,
    regions = { { cells = reach, color = "yellow", name = "one move" } },
    units = { { at = camp, name = "infantry" } },
  })
end

picture("modding", svg.sheet { draw("the base game", BASE), draw("with winter", { BASE, WINTER }) })
