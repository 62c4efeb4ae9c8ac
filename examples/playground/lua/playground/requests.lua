-- What the page asks. page/worker.js calls these, and page/types.d.ts describes the answers.
local check = require("playground.check")
local draw_picture = require("playground.picture")
local explain = require("playground.explain")
local finding_of = require("wayfare.lint.finding")
local json = require("dkjson")
local load_map = require("playground.load_map")
local scenes = require("playground.scene")
local svg = require("wayfare.svg")
local tables = require("wayfare.tables")

local requests = {}

-- The page makes an element for each item of a list.
local MOST_ITEMS = 200

---A column and a row.
---@alias playground.Tile integer[]

---A project of page/project.js, with its files' texts apart.
---@class playground.Project
---@field id string
---@field files { name: string, use: string }[]
---@field read wayfare.ReadFile
---@field strokes string The paint on the map, as JSON.
---@field seed integer
---@field unit string
---@field enemy string The unit that all enemies are.
---@field points? number
---@field sight number
---@field range number
---@field facing integer Counts turns to the right.
---@field from? playground.Tile
---@field goal? playground.Tile
---@field enemies playground.Tile[]
---@field allies playground.Tile[]
---@field show { reach: boolean, view: boolean, danger: boolean }
---@field span integer The most tiles that are drawn across.
---@field center? playground.Tile

---What last worked in the open project, and so is drawn while a file has a mistake.
---@type { id: string?, map: wayfare.Map?, rules: wayfare.Rules?, scene: playground.Scene? }
local good = {}

---@param settings string JSON
---@param strokes string JSON
---@param ... string the text of each file
---@return playground.Project
local function read_project(settings, strokes, ...)
  local project, texts = json.decode(settings), {}
  for i, text in ipairs { ... } do
    texts[project.files[i].name] = text
  end
  project.strokes = strokes
  function project.read(path)
    return texts[path], not texts[path] and "it is not among the open files" or nil
  end
  return project
end

---@generic T
---@param list T[]
---@return T[]
local function first_items(list)
  return table.move(list, 1, math.min(#list, MOST_ITEMS), 1, {})
end

---The map's terrains and those that the unit has a cost for, with their colors.
---@param scene playground.Scene
---@return { name: string, color: string }[]
local function palette(scene)
  local names, list = scene.map:terrains(), {}
  local costs = scene.movement and scene.movement.cost
  for name in pairs(type(costs) == "table" and costs or {}) do
    names[name] = 0
  end
  for i, name in ipairs(first_items(tables.sorted_keys(names))) do
    list[i] = { name = name, color = svg.terrain_color(name) }
  end
  return list
end

---The scene under these rules, or else under the last that worked, or else under none.
---@param project playground.Project
---@param map wayfare.Map
---@param rules? wayfare.Rules
---@return playground.Scene
---@return string? problem Why these rules did not work.
local function best_scene(project, map, rules)
  local ok, result = pcall(scenes.new, project, map, rules or good.rules or {})
  if ok then
    good.rules = rules or good.rules
    return result
  end
  local still_ok, scene = pcall(scenes.new, project, map, good.rules or {})
  return still_ok and scene or scenes.new(project, map, {}), tostring(result)
end

---@param ... string as for `read_project`
---@return string report
function requests.draw(...)
  local project = read_project(...)
  good = good.id == project.id and good or { id = project.id }
  local map, map_finding, generated = load_map(project)
  good.map = map or good.map
  local checked = check(project, map)
  local rules, findings = checked.rules, first_items(checked.findings)
  if map_finding then
    table.insert(findings, 1, map_finding)
  end
  local report = { findings = findings, printed = first_items(checked.printed) }
  if not good.map then
    return json.encode(report)
  end

  local units = scenes.units(rules or good.rules or {})
  project.unit = scenes.choose(units, project.unit)
  project.enemy = scenes.choose(units, project.enemy)
  local scene, problem = best_scene(project, good.map, rules)
  if problem and not checked.has_error then
    findings[#findings + 1] = finding_of(problem, checked.scripts)
  end
  good.scene = scene
  report.scene = {
    stale = problem ~= nil or not (map and rules),
    units = first_items(units),
    unit = project.unit,
    enemy = project.enemy,
    points = scene.own_points,
    moves = scene.mover ~= nil,
    pivots = (scene.facing or scene.enemy_facing) ~= nil,
    sees = scene.vision ~= nil,
    generated = generated,
    from = { scene.map:tile(scene.from) },
    terrains = palette(scene),
    summary = explain.summary(scene),
    steps = first_items(explain.route(scene)),
    picture = draw_picture(scene, project),
  }
  return json.encode(report)
end

---@param place string JSON: a `pixel` of the layout or a `tile`, and the tile that a drag was `at`.
---@return string spot
function requests.point(place)
  local asked, scene = json.decode(place), good.scene
  if not scene then
    return "null"
  end
  local map = scene.map
  local cell
  if asked.pixel then
    cell = map.layout:pick(asked.pixel[1], asked.pixel[2], scene.heights or map)
  else
    cell = map:cell(asked.tile[1], asked.tile[2])
  end
  -- Beyond a seam `pick` gives an alias, where nothing is drawn.
  if not cell or map:wrap(cell) ~= cell then
    return "null"
  end
  local line, start = {}, asked.at and map:cell(asked.at[1], asked.at[2]) or cell
  for between in map:region(start:line(cell)):each() do
    line[#line + 1] = { map:tile(between) }
  end
  return json.encode {
    tile = { map:tile(cell) },
    corners = { map.layout:corners(cell, scene.heights) },
    line = line,
    text = explain.cell(scene, cell),
  }
end

---The map with its paint, as a Lua file.
---@param ... string as for `read_project`
---@return string text
function requests.serialize(...)
  local map, finding = load_map(read_project(...))
  return map and map:serialize() or error(assert(finding).message, 0)
end

return requests
