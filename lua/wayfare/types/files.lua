---@meta

---@class wayfare
local wf = {}

---@class wayfare.Map
local Map = {}

---How `wf.load` reads a file. An option that the file's format has no use for is refused.
---@class wayfare.LoadOptions
---@field read? fun(path: string): string?, string? Gives a file's text, or nil and a cause. Tilesets and templates are read through it too.
---@field grid? wayfare.Grid The grid of a text, CSV or Moving AI map; "square" by default. Other files must agree with it.
---@field offset? wayfare.Offset The offset of a text, CSV or Moving AI map. Other files must agree with it.
---@field wrap? "x"|"y"|"xy" The axes along which the map wraps.
---@field legend? table<string, string|false> The terrain of each character or CSV field; false is a hole. On a Tiled map it renames terrains.
---@field empty? string|false The terrain of a cell with no tile, or of an empty CSV field. By default it is a hole.
---@field layer? string Tiled: the only tile layer to read.
---@field terrain? string|fun(tile: wayfare.TiledTile): string|false|nil Tiled: the property that names a tile's terrain, "terrain" by default; or a function that is called once for each tile in use, and returns a name, false for a hole, or nil for the class or gid.

---A tile of a Tiled tileset, as the function `terrain` of `wf.load` gets it.
---@class wayfare.TiledTile
---@field gid integer Its number in the map, with the flags cleared.
---@field id? integer Its number in its tileset.
---@field tileset? string The name of its tileset.
---@field class? string Its class, if it has one.
---@field properties table<string, any> Its custom properties.

---An object of a Tiled map, as `map.objects` lists them.
---@class wayfare.TiledObject
---@field id? integer Its number in the editor.
---@field name string Its name, or "".
---@field class? string Its own class, or that of its template or tile.
---@field properties table<string, any> Its custom properties, over those of its template and tile.
---@field cell wayfare.Cell The cell under its center; under the foot of a tile; under the position of a polygon or polyline. It may be off the map.
---@field layer string The name of its object layer.
---@field shape "rectangle"|"point"|"ellipse"|"capsule"|"polygon"|"polyline"|"text"|"tile" What was drawn.
---@field x number Its position in the pixels of `map.layout`, with the offsets of its layer and groups.
---@field y number The same, downward.
---@field width number As the editor shows it.
---@field height number As the editor shows it.
---@field rotation number Degrees clockwise around its position.
---@field visible boolean Whether the editor shows it.
---@field gid? integer The tile of a tile object, with the flags cleared.
---@field points? number[][] The corners of a polygon or polyline, each `{ x, y }` in the pixels of `map.layout`.

---A map as plain data, which JSON libraries return unchanged. `wf.map` turns it back into a map.
---@class wayfare.MapDump
---@field format integer The version of this form: 1.
---@field grid wayfare.Grid As `map.grid`.
---@field offset? wayfare.Offset As `map.offset`.
---@field origin integer[] As `map.origin`.
---@field width integer As `map.width`.
---@field height integer As `map.height`.
---@field wrap? "x"|"y"|"xy" As `map.wraps`.
---@field layout table The options of `map.layout`.
---@field legend table<string, string|false> The terrain of each symbol.
---@field rows string[] The symbols of each row of tiles.
---@field layers? { name: string, rows: string[] }[] The layers that are not all 0, by name.
---@field edges? { name: string, rows: string[] }[] The edges, by name.
---@field links? { name: string, rows: string[] }[] The links, by name.
---@field objects? table[] As `map.objects`.
---@field properties? table As `map.properties`.

---Reads a map: Tiled's TMX, JSON or Lua, plain text, CSV, Moving AI, a table for `wf.map`, or a save.
---A bad file gives `nil, "name:line: cause"`; a bad option raises an error.
---@param path string|table A file's name, or a table that is already loaded.
---@param options? wayfare.LoadOptions
---@return wayfare.Map? map
---@return string? problem
function wf.load(path, options) end

---Everything in the map as plain data. The same content gives the same dump, whatever its history.
---@return wayfare.MapDump
function Map:dump() end

---The dump as Lua text, which `wf.load` reads from a .lua file.
---@return string
function Map:serialize() end
