-- The pictures of docs/generation.md.
local picture = require("picture")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local function draw(name, seed, width, height, options)
  local generate = assert(wf.ruleset("examples/generators/" .. name .. ".lua")).generate
  options.title = "seed " .. seed
  return svg.draw(generate(seed, width, height), options)
end

for _, name in ipairs({ "caves", "rooms" }) do
  local pictures = {}
  for seed = 1, 2 do
    pictures[seed] = draw(name, seed, 48, 32, { grid = false, scale = 0.25 })
  end
  picture("generate-" .. name, svg.sheet(pictures))
end
local colors = { river = "#2563eb", town = "red" }
picture("generate-world", draw("world", 1, 80, 52, { grid = false, colors = colors }))
