-- wf.load of LDtk projects. The first byte picks the options, and a form feed parts the project
-- from the file of its levels.
local laws = require("spec.fuzz.laws")
local ldtk = require("spec.support.ldtk")

local OPTIONS = {
  [0] = {},
  { level = "Field", empty = "floor", legend = { wall = false } },
  { layer = { "Ground" }, paint = { { terrain = "door", objects = "Door", property = "locked" } } },
  {
    wrap = "xy",
    paint = {
      { terrain = "a", layer = { "Moss", "Ground" } },
      { terrain = "b", objects = "Things" },
    },
  },
}

local function run(input, measure)
  local options = OPTIONS[(input:byte(1) or 0) % 4]
  local project, level = input:sub(2):match("^([^\f]*)\f?(.*)$")
  function options.read(path)
    return path == "a.ldtk" and project or level
  end
  return laws.loads(measure, input, "a.ldtk", options)
end

local whole = ldtk.project((ldtk.LEVEL:gsub("%s+", " ")))

return {
  run = run,
  seeds = {
    "0" .. whole,
    "1" .. ldtk.project(ldtk.SEPARATE) .. "\f" .. ldtk.LEVEL,
    "2" .. whole,
    "3" .. whole:gsub('"Door", "iid"', '"Pit", "iid"'),
    "0" .. whole:gsub('"levels": %b[]', '"worlds": [{ "identifier": "Up", %0 }]'),
  },
  words = laws.words([[
    jsonVersion defs layers entities worlds levels identifier iid externalRelPath layerInstances
    __identifier __type IntGrid Tiles AutoLayer Entities __cWid __cHei __gridSize __pxTotalOffsetX
    __pxTotalOffsetY intGrid intGridCsv intGridValues value gridTiles autoLayerTiles px __pivot
    entityInstances width height __tags fieldInstances fieldDefs __value Point Array<Point> Bool
    cx cy renderMode Ellipse null true false [] {} 1e308 -1 0.5
  ]]),
}
