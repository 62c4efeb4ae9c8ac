-- The Moving AI benchmarks (Sturtevant, 2012) come with the optimal length of each scenario.
local check = require("spec.support.check")
local read_scenarios = require("spec.support.scenarios")
local wf = require("wayfare")

local MAPS = "16room_000 AR0011SR Aftershock Berlin_0_256 arena brc202d den520d random512-10-0"
local COST = { ground = 1, swamp = 1 }

-- Whether each tile is passable, by y * width + x.
local function open_tiles(map)
  local open = {}
  for y = 0, map.height - 1 do
    for x = 0, map.width - 1 do
      open[y * map.width + x] = COST[map:terrain(wf.square(x, y))] ~= nil
    end
  end
  return open
end

-- The length of the path, or nil if a step is no legal one.
local function walk(path, open, width)
  local length, cells = 0, path:cells()
  local x, y = cells[1]:unpack()
  for i = 2, #cells do
    local to_x, to_y = cells[i]:unpack()
    local square = (to_x - x) ^ 2 + (to_y - y) ^ 2
    local clear = open[to_y * width + to_x] and open[y * width + to_x] and open[to_y * width + x]
    if not clear or square < 1 or square > 2 then
      return nil
    end
    length, x, y = length + math.sqrt(square), to_x, to_y
  end
  return length
end

describe("every Moving AI scenario", function()
  for name in MAPS:gmatch("%S+") do
    local file = check.data("movingai/" .. name .. ".map")
    local spec = file and it or pending
    spec("has its published length and a legal path on " .. name, function()
      local map = assert(wf.load(file))
      local mover = map:mover { cost = COST, default = false, diagonal = "octile" }
      local open, scenarios = open_tiles(map), read_scenarios(file .. ".scen")
      assert.is_true(#scenarios > 100)
      for i, scenario in ipairs(scenarios) do
        local from, to = wf.square(scenario.x, scenario.y), wf.square(scenario.to_x, scenario.to_y)
        local path = mover:path(from, to)
        local right = path
          and path[1] == from
          and path[#path] == to
          and math.abs(path.cost - scenario.length) <= 0.006
          and math.abs(path.cost - (walk(path, open, map.width) or -1)) <= 1e-5
        assert.is_true(right, "scenario " .. i)
      end
    end)
  end
end)
