-- A small LDtk project, as the editor writes one but for the keys that wayfare has no use for.
local ldtk = {}

ldtk.LEVEL = [[
{ "identifier": "Cave", "iid": "c-1", "pxWid": 48, "pxHei": 32,
  "fieldInstances": [{ "__identifier": "music", "__type": "String", "__value": "drip" }],
  "layerInstances": [
  { "__identifier": "Things", "__type": "Entities", "__cWid": 6, "__cHei": 4, "__gridSize": 8,
    "entityInstances": [
    { "__identifier": "Door", "iid": "d-1", "__tags": ["wood"], "__pivot": [0.5, 1],
      "px": [32, 32], "width": 32, "height": 16, "fieldInstances": [
      { "__identifier": "locked", "__type": "Bool", "__value": true },
      { "__identifier": "key", "__type": "Point", "__value": { "cx": 5, "cy": 1 } },
      { "__identifier": "unset", "__type": "Point", "__value": null },
      { "__identifier": "route", "__type": "Array<Point>", "__value": [{ "cx": 0, "cy": 3 }] }]}]},
  { "__identifier": "Moss", "__type": "Tiles", "__cWid": 6, "__cHei": 4, "__gridSize": 8,
    "__pxTotalOffsetX": 4, "gridTiles": [{ "px": [8, 0], "t": 3 }] },
  { "__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16,
    "intGridCsv": [
      1,0,2,
      0,7,0] }] }]]

ldtk.SEPARATE = [[
{ "identifier": "Field", "layerInstances": null, "externalRelPath": "world/Field.ldtkl" }]]

local PROJECT = [[
{ "jsonVersion": "1.5.3", "defs": {
  "layers": [{ "identifier": "Ground", "intGridValues": [
    { "value": 2, "identifier": "water" }, { "value": 1, "identifier": "wall" },
    { "value": 7, "identifier": null }] }],
  "entities": [{ "identifier": "Door" }, { "identifier": "Pit", "renderMode": "Ellipse",
    "fieldDefs": [{ "identifier": "deep", "__type": "Bool" }] }] },
  "levels": [
%s] }
]]

-- The text of a project with these levels.
function ldtk.project(...)
  return PROJECT:format(table.concat({ ... }, ",\n"))
end

return ldtk
