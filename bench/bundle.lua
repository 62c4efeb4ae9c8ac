-- The bundle's binary, which zig builds, beside the module that this system's compiler builds.
local measure = require("bench.support.measure")
local random = require("spec.support.random")

local jit = rawget(_G, "jit")
if not jit then
  print("\nThe bundle is for LuaJIT: WAYFARE_LUA=jit ./dev bench bundle")
  return
end

local SIDE, QUERIES = 256, 20
local RACES = 5 -- the difference is small, and one race is too noisy to show it
local MIX = { "p", "p", "p", "p", "p", "p", "p", "f", "f", "#" }
local EVEN, ROUGH = { p = 1, f = 1, ["#"] = false }, { p = 1, f = 3, ["#"] = false }

local command = ("./dev bundle build/timed --only %s-%s"):format(jit.os, jit.arch):lower()
assert(io.popen(command):read("*l"), "no bundle was made")
local builds = { require("wayfare"), require("build.timed.wayfare.init") }

---The same map and open cells for each build.
---@param wf wayfare
---@param grid wayfare.Grid
---@return wayfare.Map
---@return wayfare.Cell[]
local function new_world(wf, grid)
  local dice, cells = random(1), {}
  local map = wf.map { grid = grid, width = SIDE, height = SIDE, fill = "p" }
  for i = 0, SIDE * SIDE - 1 do
    map:set_terrain(map:cell(i % SIDE, math.floor(i / SIDE)), dice:pick(MIX))
  end
  for i = 1, QUERIES + 1 do
    cells[i] = map:cell(dice:int(0, SIDE - 1), dice:int(0, SIDE - 1))
    map:set_terrain(cells[i], "p")
  end
  return map, cells
end

---@param rules wayfare.MoveRules
---@param method string
---@param argument? number in place of a second cell
---@return fun(map: wayfare.Map): function
local function moving(rules, method, argument)
  return function(map)
    local mover = map:mover(rules)
    mover:prepare()
    return function(from, to)
      return mover[method](mover, from, argument or method == "path" and to or nil)
    end
  end
end

---@param map wayfare.Map
---@return function
local function viewing(map)
  local eye = map:vision { opaque = "#" }
  return function(from)
    return eye:view(from, 30)
  end
end

---@return function
local function adding()
  return function(from, to)
    return (from + to):distance(from) + from.x
  end
end

local WORK = {
  { "paths, equal costs", "square", moving({ cost = EVEN, diagonal = "octile" }, "path") },
  { "paths, weighted", "square", moving({ cost = ROUGH, diagonal = "octile" }, "path") },
  { "paths, hexes", "hex", moving({ cost = ROUGH }, "path") },
  { "reaches", "hex", moving({ cost = ROUGH, zoc = "stop" }, "reach", 8) },
  { "fields", "square", moving({ cost = ROUGH }, "field") },
  { "views", "square", viewing },
  { "cells", "square", adding },
}

measure.section("The bundle beside a native build")
local slowest = 0
for _, work in ipairs(WORK) do
  local actions = {}
  for i, wf in ipairs(builds) do
    local map, cells = new_world(wf, work[2])
    local query = work[3](map)
    actions[i] = function()
      for n = 1, QUERIES do
        query(cells[n], cells[n + 1])
      end
    end
  end
  local native, bundled = math.huge, math.huge
  for _ = 1, RACES do
    local first, second = measure.race(actions[1], actions[2])
    native, bundled = math.min(native, first), math.min(bundled, second)
  end
  slowest = math.max(slowest, bundled / native)
  local row = "%-20s native %8.2f us  bundle %8.2f us  %.2f times as long"
  measure.row(row, work[1], native / QUERIES * 1e6, bundled / QUERIES * 1e6, bundled / native)
end
measure.target("the slowest", slowest, "at most", 1.1)
