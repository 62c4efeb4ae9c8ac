-- A Moving AI map and its queries, set up alike for wayfare and for the peers.
local new_peer = require("native.paths")
local new_random = require("spec.support.random")
local read_scenarios = require("spec.support.scenarios")
local wf = require("wayfare")

---@class Scene
---@field name string
---@field path string The map's file.
---@field ways 4|6|8
---@field weighted boolean
---@field wrap? "x"|"y"|"xy"
---@field width integer
---@field height integer
---@field costs integer[] By tile, row by row from 1; 0 is a wall.
---@field queries table[] With x, y, to_x, to_y and the published length.
local Scene = {}
Scene.__index = Scene

Scene.FOUR = { "den520d", "brc202d", "Aftershock", "random512-10-0" }
Scene.TERRAINS = { [0] = "wall", "ground", "brush", "marsh" }

---About a third of the ground gets a cost of 2 or 3, in patches of 8 x 8.
---@param scene Scene
local function add_weights(scene)
  local random, patches = new_random(1), {}
  for i, cost in ipairs(scene.costs) do
    local x, y = (i - 1) % scene.width, math.floor((i - 1) / scene.width)
    local patch = math.floor(y / 8) * scene.width + math.floor(x / 8)
    patches[patch] = patches[patch] or random:pick({ 1, 1, 1, 1, 2, 3 })
    scene.costs[i] = cost * patches[patch]
  end
end

---@param name string
---@param options { ways: 4|6|8, weighted: boolean?, queries: integer }
---@return Scene
function Scene.new(name, options)
  local path = ("%s/movingai/%s.map"):format(os.getenv("WAYFARE_DATA") or "../shared/data", name)
  local map = assert(wf.load(path))
  local scene = setmetatable({ name = name, path = path, costs = {}, queries = {} }, Scene)
  scene.ways, scene.weighted = options.ways, options.weighted or false
  scene.width, scene.height = map.width, map.height
  for y = 0, map.height - 1 do
    for x = 0, map.width - 1 do
      local terrain = map:terrain(wf.square(x, y))
      scene.costs[#scene.costs + 1] = (terrain == "ground" or terrain == "swamp") and 1 or 0
    end
  end
  if scene.weighted then
    add_weights(scene)
  end
  local all = read_scenarios(path .. ".scen")
  for i = 1, options.queries do
    scene.queries[i] = all[math.ceil(#all * (i - 0.5) / options.queries)]
  end
  return scene
end

---@param x integer
---@param y integer
---@return integer
function Scene:cost(x, y)
  return self.costs[y * self.width + x + 1]
end

---@return string A byte for each tile.
function Scene:bytes()
  local bytes = {}
  for i, cost in ipairs(self.costs) do
    bytes[i] = string.char(cost)
  end
  return table.concat(bytes)
end

---@return any
function Scene:peer()
  return new_peer(self:bytes(), self.width, self.ways)
end

---A new map, and the ends of each query as cells.
---@param library? wayfare Another build's.
---@return wayfare.Map map
---@return wayfare.Cell[] starts
---@return wayfare.Cell[] goals
function Scene:map(library)
  local bytes, rows, legend = self:bytes(), {}, {}
  for y = 1, self.height do
    rows[y] = bytes:sub((y - 1) * self.width + 1, y * self.width)
  end
  for cost = 0, #Scene.TERRAINS do
    legend[string.char(cost)] = Scene.TERRAINS[cost]
  end
  local grid = self.ways == 6 and "hex" or "square"
  local map = (library or wf).map { grid = grid, rows = rows, legend = legend, wrap = self.wrap }
  local starts, goals = {}, {}
  for i, query in ipairs(self.queries) do
    starts[i], goals[i] = map:cell(query.x, query.y), map:cell(query.to_x, query.to_y)
  end
  return map, starts, goals
end

---The plain rules, with these added.
---@param more? table
---@return table
function Scene:rules(more)
  local rules = { cost = { wall = false, ground = 1, brush = 2, marsh = 3 } }
  rules.diagonal = self.ways == 8 and "octile" or nil
  for key, value in pairs(more or {}) do
    rules[key] = value
  end
  return rules
end

---A cold mover on a new map, and the ends of each query as cells.
---@param library? wayfare
---@return wayfare.Mover mover
---@return wayfare.Cell[] starts
---@return wayfare.Cell[] goals
function Scene:mover(library)
  local map, starts, goals = self:map(library)
  return map:mover(self:rules()), starts, goals
end

---Raises unless wayfare's answer is the peer's, or both found no path.
---@param cost number?
---@param expected number?
---@param tolerance number?
function Scene:check(cost, expected, tolerance)
  if math.abs((cost or -1) - (expected or -1)) > (tolerance or 1e-6) then
    error(
      ("%s: wayfare gave %s, the peer %s"):format(self.name, tostring(cost), tostring(expected))
    )
  end
end

return Scene
