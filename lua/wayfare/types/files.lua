---@meta

---@class wayfare
local wf = {}

---@class wayfare.Map
local Map = {}

---How `wf.load` reads a file. An option that the file's format has no use for is refused.
---@class wayfare.LoadOptions
---@field read? wayfare.ReadFile Reads the map, and the files that it refers to.
---@field grid? wayfare.Grid Of a text, CSV or Moving AI map. Default "square".
---@field offset? wayfare.Offset Of a text, CSV or Moving AI map.
---@field wrap? "x"|"y"|"xy" The axes on which the map wraps.
---@field legend? table<string|integer, wayfare.Terrain> Terrains by symbol, number or name.
---@field empty? wayfare.Terrain The terrain where the file has nothing. Default: a hole.
---@field layer? string|string[] The only tile layers, groups or IntGrid layers to read.
---@field terrain? string|wayfare.NameTile The property that names it. Default "terrain".
---@field wang? string The Tiled terrain set whose colors name the tiles.
---@field level? string The level of an LDtk project. Default: the first.
---@field paint? wayfare.PaintRule[] Rules that are applied in order, after the other options.

---Chooses some tiles or objects, and gives their cells a terrain. With `terrain` alone it paints
---every cell. With several other keys, one and the same tile or object must match them all. A list
---means any of its names.
---@class wayfare.PaintRule
---@field terrain wayfare.Terrain What those cells become.
---@field objects? string|string[] Chooses objects by their layer, group, name or class.
---@field layer? string|string[] Chooses the tiles in this layer or group.
---@field property? string|string[] Chooses by a property that is true on them or their layer.
---@field shapes? true Chooses the tiles that have collision shapes.
---@field optional? boolean Lets the rule name what the file does not have.

---Reads a file in place of the disk. It returns the text, or nil and the cause.
---@alias wayfare.ReadFile fun(path: string): string?, string?

---Names a Tiled tile's terrain, and is called once for each tile in use. It returns a name, false
---for a hole, or nil to fall back on the tile's class or gid.
---@alias wayfare.NameTile fun(tile: wayfare.TiledTile): wayfare.Terrain?

---A tile of a Tiled tileset, as the function `terrain` of `wf.load` gets it.
---@class wayfare.TiledTile
---@field gid integer Its number in the map, without the flags that flip it.
---@field id? integer Its number in its tileset.
---@field tileset? string The name of its tileset.
---@field class? string Its class, if it has one.
---@field properties table<string, any> Its custom properties.
---@field shapes? true True if it has collision shapes.
---@field wang? table<string, table<string, integer>> By terrain set: how often it has each color.

---An object of a Tiled map or an entity of an LDtk level, as `map.objects` lists them.
---@class wayfare.TiledObject
---@field id? integer|string Its number in Tiled, or its iid in LDtk.
---@field name string Its name, or "".
---@field class? string Its own class, or that of its template or tile.
---@field properties table<string, any> Its own, and those of its template, tile and layer.
---@field cell wayfare.Cell The cell under its center, a tile's foot or a polygon's position.
---@field layer string The name of its object layer.
---@field shape "rectangle"|"point"|"ellipse"|"capsule"|"polygon"|"polyline"|"text"|"tile"
---@field x number Its position in the pixels of `map.layout`, with its layer's offset.
---@field y number The same, downward.
---@field width number As the editor shows it.
---@field height number As the editor shows it.
---@field rotation number Degrees clockwise around its position.
---@field visible boolean Whether the editor shows it.
---@field gid? integer The tile of a tile object, without the flags that flip it.
---@field points? number[][] The corners of a polygon or polyline, each `{ x, y }` in pixels.
---@field tags? string[] The tags of an LDtk entity.

---A map as plain data, which JSON libraries return unchanged. `wf.map` turns it back into a map.
---@class wayfare.MapDump
---@field format integer The version of the format: 1, or 2 if the layout is rotated.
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

---Reads a map from a file: Tiled's TMX, JSON or Lua, LDtk, text, CSV, Moving AI, a table for
---`wf.map`, or a save. A bad file gives `nil, "name:line: cause"`. A bad option raises an error.
---@param path string|table A file's name, or a table that is already loaded.
---@param options? wayfare.LoadOptions
---@return wayfare.Map? map
---@return string? problem
function wf.load(path, options) end

---Everything in the map as plain data, which `wf.map` turns back into a map. Equal content gives an
---equal dump, whatever edits led to it.
---@return wayfare.MapDump
function Map:dump() end

---Everything in the map as Lua text. Write it to a .lua file, and `wf.load` reads it back.
---@return string
function Map:serialize() end
