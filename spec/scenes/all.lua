-- One fixed set of scenes, which needs nothing but wayfare.
local crowds = require("spec.scenes.crowds")
local files = require("spec.scenes.files")
local generation = require("spec.scenes.generation")
local geometry = require("spec.scenes.geometry")
local histories = require("spec.scenes.histories")
local marches = require("spec.scenes.marches")
local movement = require("spec.scenes.movement")
local new_digest = require("spec.scenes.digest")
local new_world = require("spec.scenes.world")
local seeded = require("spec.support.random")
local sight = require("spec.scenes.sight")

local scenes = {}

local SMALL = {
  { grid = "square", width = 17, height = 13 },
  { grid = "square", width = 12, height = 15, wrap = "xy", origin = { -5, -9 } },
  { grid = "square", width = 10, height = 20, offset = "odd-r", wrap = "x" },
  { grid = "square", width = 18, height = 11, offset = "even-q", origin = { 3, -2 } },
  { grid = "hex", width = 15, height = 14 },
  { grid = "hex", width = 14, height = 12, offset = "even-r", wrap = "xy" },
  { grid = "hex", width = 16, height = 12, offset = "odd-q", wrap = "x", origin = { -7, 1 } },
  { grid = "hex", width = 13, height = 13, offset = "even-q", wrap = "y" },
}

-- Large enough that movers build boards for jump points, and landmarks, unasked.
local LARGE = {
  { grid = "square", width = 150, height = 110 },
  { grid = "square", width = 90, height = 70, wrap = "x", origin = { -40, -40 } },
  { grid = "hex", width = 90, height = 80 },
}

local PARTS = {
  { "paths", SMALL, movement.paths },
  { "turns", SMALL, movement.turns },
  { "routes", SMALL, movement.routes },
  { "long_paths", LARGE, movement.long_paths },
  { "reaches", SMALL, movement.reaches },
  { "danger", SMALL, movement.danger },
  { "fields", SMALL, movement.fields },
  { "wide_fields", LARGE, movement.wide_fields },
  { "views", SMALL, sight.views },
  { "wide_views", LARGE, sight.views },
  { "fog", SMALL, sight.fog },
  { "lines", SMALL, geometry.lines },
  { "shapes", SMALL, geometry.shapes },
  { "picking", SMALL, geometry.picking },
  { "marches", SMALL, marches.courses },
  { "dumps", SMALL, files.dumps },
  { "scripts", SMALL, files.scripts },
}

-- `all` is the digest of the parts above, which is that of 0.1.0. Later parts stand alone.
local FIRST_PARTS = #PARTS
PARTS[#PARTS + 1] = { "random", SMALL, generation.random }
PARTS[#PARTS + 1] = { "noise", SMALL, generation.noise }
PARTS[#PARTS + 1] = { "combat", SMALL, sight.combat }
PARTS[#PARTS + 1] = { "ranges", SMALL, sight.ranges }
PARTS[#PARTS + 1] = { "later_rules", SMALL, movement.later_rules }
PARTS[#PARTS + 1] = { "ties", SMALL, movement.ties }
PARTS[#PARTS + 1] = { "long_ties", LARGE, movement.ties }
PARTS[#PARTS + 1] = { "arrivals", SMALL, marches.arrivals }
PARTS[#PARTS + 1] = { "rotated", SMALL, geometry.rotated }
PARTS[#PARTS + 1] = { "crowds", SMALL, crowds.ticks }
PARTS[#PARTS + 1] = { "steering", SMALL, crowds.steering }
PARTS[#PARTS + 1] = { "caps", SMALL, movement.caps }
PARTS[#PARTS + 1] = { "territories", SMALL, movement.territories }
PARTS[#PARTS + 1] = { "leaps", SMALL, movement.leaps }
PARTS[#PARTS + 1] = { "pivot", SMALL, movement.pivot }
PARTS[#PARTS + 1] = { "reach_turns", SMALL, movement.reach_turns }
PARTS[#PARTS + 1] = { "free_steps", SMALL, movement.free_steps }

scenes.histories = { "cold", "queried", "prepared", "reordered", "edited" }

scenes.parts = {}
for i, part in ipairs(PARTS) do
  scenes.parts[i] = part[1]
end

local function ignore() end
local NO_DIGEST = { add = ignore, each = ignore, path = ignore }

-- Each part has random numbers of its own, so a change to one leaves the other digests alone.
local function play(world, shapes, seed, digests)
  for _, part in ipairs(PARTS) do
    if part[2] == shapes then
      part[3](world, seeded(seed), digests[part[1]] or NO_DIGEST)
    end
  end
end

-- The digest of each part by name, and that of them all as `all`. `watchers` may hold, by the name
-- of a part, a function to call with each of its values.
function scenes.run(history, watchers)
  local digests = {}
  for _, name in ipairs(scenes.parts) do
    digests[name] = new_digest(watchers and watchers[name])
  end
  for _, shapes in ipairs { SMALL, LARGE } do
    for i, shape in ipairs(shapes) do
      local world = new_world(shape, i, shapes == LARGE)
      histories[history](world, seeded(100 + i), function()
        play(world, shapes, 200 + i, {})
      end)
      play(world, shapes, 300 + i, digests)
    end
  end
  local texts, all = {}, new_digest()
  for i, name in ipairs(scenes.parts) do
    texts[name] = digests[name]:text()
    if i <= FIRST_PARTS then
      all:add(texts[name])
    end
  end
  texts.all = all:text()
  return texts
end

return scenes
