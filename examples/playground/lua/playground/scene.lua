-- Puts a project's units on its map, and asks what the chosen one can reach and see.
local tables = require("wayfare.tables")
local wf = require("wayfare")

local scenes = {}

local DEFAULT_POINTS = 5

-- A unit that has no place yet gets the best of so many.
local TRIED_STARTS = 24

---@class playground.Scene
---@field map wayfare.Map
---@field unit string
---@field from wayfare.Cell
---@field goal? wayfare.Cell
---@field enemies wayfare.Region
---@field allies wayfare.Region
---@field own_points number What the rules give the unit.
---@field points number
---@field heights? wayfare.Layer
---@field movement? table The unit's rules.
---@field facing? wayfare.Cell
---@field enemy_facing? wayfare.Cell Only while their danger is shown.
---@field mover? wayfare.Mover
---@field reach? wayfare.Reach
---@field path? wayfare.Path
---@field steps? wayfare.Explanation[] Those of the path.
---@field vision? wayfare.Vision
---@field view? wayfare.Region
---@field danger? wayfare.Danger

---@param rules wayfare.Rules
---@param name string
---@return table
local function section(rules, name)
  return type(rules[name]) == "table" and rules[name] or {}
end

---The units that move or, if none does, those that see.
---@param rules wayfare.Rules
---@return string[]
function scenes.units(rules)
  local units = tables.sorted_keys(section(rules, "movement"))
  return units[1] and units or tables.sorted_keys(section(rules, "vision"))
end

---@param units string[]
---@param wanted string
---@return string unit the wanted one if there is such, or else the first
function scenes.choose(units, wanted)
  for _, unit in ipairs(units) do
    if unit == wanted then
      return unit
    end
  end
  return units[1] or ""
end

---Points are a game's own data. These are the two names that the examples use.
---@param rules wayfare.Rules
---@param unit string
---@return number
local function points_of(rules, unit)
  local points = section(rules, "points")[unit] or section(rules, "moves")[unit]
  return type(points) == "number" and points or DEFAULT_POINTS
end

---@param map wayfare.Map
---@param movement table
---@param turns integer
---@return wayfare.Cell? facing only for a unit that pivots
local function facing_of(map, movement, turns)
  local directions = map.grid == "hex" and wf.hex(0, 0):neighbors()
    or wf.square(0, 0):neighbors(movement.diagonal and 8 or 4)
  return movement.pivot and directions[turns % #directions + 1] or nil
end

---@param map wayfare.Map
---@param tile? playground.Tile
---@return wayfare.Cell?
local function cell_at(map, tile)
  local cell = tile and map:cell(tile[1], tile[2])
  return cell and map:terrain(cell) and cell or nil
end

---@param map wayfare.Map
---@param tiles playground.Tile[]
---@return wayfare.Region
local function region_of(map, tiles)
  local cells = {}
  for _, tile in ipairs(tiles) do
    cells[#cells + 1] = cell_at(map, tile)
  end
  return map:region(cells)
end

---The options of a query by the scene's unit.
---@param scene playground.Scene
---@param options table
---@return table
function scenes.around(scene, options)
  options.enemies, options.allies, options.facing = scene.enemies, scene.allies, scene.facing
  return options
end

---The best route to a cell, or to the nearest that has one.
---@param scene playground.Scene
---@param cell wayfare.Cell
---@return wayfare.Path
function scenes.route(scene, cell)
  local options = { per_turn = scene.points > 0 and scene.points or nil, partial = true }
  return assert(scene.mover:path(scene.from, cell, scenes.around(scene, options)))
end

---Of some cells spread over the map, the one from which the unit reaches most.
---@param scene playground.Scene
---@return wayfare.Cell
local function roomiest_cell(scene)
  local cells, best, most = scene.map:find(), nil, -1
  for i = 0, scene.mover and TRIED_STARTS - 1 or 0 do
    -- Steps of the golden ratio spread evenly, and do not fall into one column.
    local cell = assert(cells:at(math.floor((0.5 + i * 0.618034) % 1 * #cells) + 1))
    local reach = scene.mover and scene.mover:reach(cell, scene.points, scenes.around(scene, {}))
    if #(reach or {}) > most then
      best, most = cell, #(reach or {})
    end
  end
  return assert(best)
end

---Only an isometric map has room for columns.
---@param map wayfare.Map
---@return wayfare.Layer?
local function heights_of(map)
  local layer = map.layout.kind == "isometric" and map:layer("height")
  return layer and #layer:find(0, 0) < #map:find() and layer or nil
end

---@param scene playground.Scene
---@param project playground.Project
---@param rules wayfare.Rules
---@return wayfare.Danger?
---@return wayfare.Cell? facing that of the enemies, if they pivot
local function danger_of(scene, project, rules)
  local map, movement = scene.map, section(rules, "movement")[project.enemy]
  if not movement or #scene.enemies == 0 then
    return nil
  end
  local mover, attackers = map:mover(movement), {}
  local facing = facing_of(map, movement, project.facing)
  for cell in scene.enemies:each() do
    attackers[#attackers + 1] = {
      mover = mover,
      from = cell,
      budget = points_of(rules, project.enemy),
      range = project.range,
      facing = facing,
    }
  end
  local around = { enemies = scene.allies + scene.from, allies = scene.enemies }
  return map:danger(attackers, around), facing
end

---A unit's own rules of sight, or else the only ones that there are.
---@param rules wayfare.Rules
---@param unit string
---@return wayfare.VisionRules?
local function sight_of(rules, unit)
  local visions = section(rules, "vision")
  local names = tables.sorted_keys(visions)
  return visions[unit] or #names == 1 and visions[names[1]] or nil
end

---Raises if the rules of the unit or of the enemy have a mistake.
---@param project playground.Project
---@param map wayfare.Map
---@param rules wayfare.Rules
---@return playground.Scene
function scenes.new(project, map, rules)
  local movement, sight = section(rules, "movement")[project.unit], sight_of(rules, project.unit)
  local scene = {
    map = map,
    unit = project.unit,
    goal = cell_at(map, project.goal),
    enemies = region_of(map, project.enemies),
    allies = region_of(map, project.allies),
    own_points = points_of(rules, project.unit),
    points = project.points or points_of(rules, project.unit),
    heights = heights_of(map),
    movement = movement,
    mover = movement and map:mover(movement),
    facing = movement and facing_of(map, movement, project.facing),
    vision = sight and map:vision(sight),
  }
  scene.from = cell_at(map, project.from) or roomiest_cell(scene)
  if scene.mover then
    scene.reach = scene.mover:reach(scene.from, scene.points, scenes.around(scene, {}))
    scene.path = scene.goal and scenes.route(scene, scene.goal)
    scene.steps = scene.path and scene.mover:explain(scene.path, scenes.around(scene, {}))
  end
  scene.view = project.show.view and scene.vision and scene.vision:view(scene.from, project.sight)
    or nil
  if project.show.danger then
    scene.danger, scene.enemy_facing = danger_of(scene, project, rules)
  end
  return scene
end

return scenes
