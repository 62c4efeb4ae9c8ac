---@meta

---@class wayfare.Map
local Map = {}

---One name, a list of names, or a table keyed by names (a false value is absent).
---@alias wayfare.Names string|string[]|table<string, boolean>

---@alias wayfare.VisionModel "line"|"radius"|"flood"
---@alias wayfare.FogState "visible"|"explored"|"hidden"

---How one kind of unit sees. In the "line" model it sees along straight lines, which walls block.
---In the "radius" model nothing blocks. In the "flood" model it sees as far as it could walk, with
---the radius as its points. A key that belongs to another model is an error.
---
---Hindrance is the sum of `hinder` over the cells between the viewer and the target.
---@class wayfare.VisionRules
---@field model? wayfare.VisionModel Default "line".
---@field metric? wayfare.Metric Measures radius and cover. Default "euclidean"; on hexes "steps".
---@field cover? table<string, number|false> Terrains that are seen only from within this distance.
---@field opaque? wayfare.Names Line model: the terrains that block sight.
---@field edges? wayfare.Names Line model: the names of the edges that block sight.
---@field height? wayfare.VisionHeight Line model: high cells hide lower ones.
---@field corners? "always"|"never" Line model: "never" seals diagonal walls. Default "always".
---@field hinder? table<string, number|false> Line model: how much each terrain hinders sight.
---@field hinder_limit? number Line model: the most hindrance that a line may cross. Default: any.
---@field cost? table<string, number|false>|fun(terrain: string): number|false Flood model.
---@field default? number|false Flood model: the cost of terrains that are not in `cost`.
---@field diagonal? false|number|"octile"|"alternating" Flood model on squares: as for a mover.
---@field fringe? boolean Flood model: whether it sees one step beyond the flood. Default true.

---How height blocks sight. A cell hides a target behind it if the cell's top is above the eye, and
---at least as high as the target's top. With `ray`, it hides the target if its top is above the
---line from the eye to the target.
---@class wayfare.VisionHeight
---@field layer? string The name of the layer that holds the level of the ground.
---@field ground? table<string, number> How much each terrain raises the ground, as hills do.
---@field above? table<string, number> How tall each terrain stands on its ground, as trees do.
---@field eye? number How far the eye is above the viewer's ground. Default 0.
---@field ray? boolean Traces a sloping line, in place of comparing levels.
---@field target? number With `ray`: how far above the target's ground the line ends. Default 0.

---The options of one query of sight.
---@class wayfare.SightOptions
---@field metric? wayfare.Metric Replaces the metric of the rules.
---@field facing? wayfare.Cell Limits sight to a cone that points along this vector.
---@field arc? number The cone's whole width, from 0 to 360 degrees. Default 90; on hexes 60.
---@field blocked? wayfare.Cells Line model: units or other cells that hide what is behind them.
---@field light? wayfare.Layer Only cells where it is above 0 are seen, and the walls beside them.

---What lies on one line of sight.
---@class wayfare.Trace
---@field seen boolean What `sees` gives.
---@field cells wayfare.Cell[] The cells on the map that lie between the two ends of `map:line`.
---@field hindrance number The sum of `hinder` over all of those cells.
---@field blocker? wayfare.Cell Where sight is lost. Nil if only to radius, cone, cover or darkness.
---@field edge? string If an edge blocks the line, its name. The blocker is the cell behind it.

---Answers what one kind of unit sees on one map. It notices edits of the map.
---@class wayfare.Vision
local Vision = {}

---What one side sees now and has seen before.
---@class wayfare.Fog
local Fog = {}

---A fog as plain, JSON-safe data. Each set of cells is a list of run lengths, in tile order: so
---many tiles that are not in the set, so many that are, and so on.
---@class wayfare.FogDump
---@field format 1
---@field grid wayfare.Grid
---@field offset? wayfare.Offset
---@field origin integer[]
---@field width integer
---@field height integer
---@field explored integer[] Every cell that was ever seen.
---@field viewers { id: string|number|table, cells: integer[] }[] In order of id, numbers first.

---Makes a vision from rules of sight. Later changes to the table have no effect.
---@param rules? wayfare.VisionRules By default only holes block sight.
---@return wayfare.Vision
function Map:vision(rules) end

---A fog in which every cell is hidden, or the one that a dump describes.
---@param dump? wayfare.FogDump From a map of the same shape.
---@return wayfare.Fog
function Map:fog(dump) end

---The cells seen from a cell, with the walls that bound them. Empty if `from` is off the map.
---@param from wayfare.Cell
---@param radius? number 0 or more. Default: no limit.
---@param options? wayfare.SightOptions
---@return wayfare.Region
function Vision:view(from, radius, options) end

---The same as `view(from, radius, options):has(to)`, without making the view.
---@param from wayfare.Cell
---@param to wayfare.Cell
---@param radius? number 0 or more. Default: no limit.
---@param options? wayfare.SightOptions
---@return boolean
function Vision:sees(from, to, radius, options) end

---Follows one line of sight, and says what it passes through and what stops it.
---@param from wayfare.Cell
---@param to wayfare.Cell
---@param radius? number 0 or more. Default: no limit.
---@param options? wayfare.SightOptions
---@return wayfare.Trace
function Vision:trace(from, to, radius, options) end

---Adds a lamp's light to a layer. Each clear cell that is seen from the lamp gains `strength * (1 -
---distance / (radius + 1))`.
---@param layer wayfare.Layer
---@param from wayfare.Cell Where the lamp is.
---@param radius? number 0 or more. Default: no limit.
---@param strength? number Default 1.
---@param options? wayfare.SightOptions As for `view`. `facing` makes the lamp a cone.
function Vision:light(layer, from, radius, strength, options) end

---Sets what one viewer sees, in place of what it saw before.
---@param id any Names the viewer. Only strings and numbers can be dumped.
---@param cells wayfare.Cells
---@return wayfare.Region revealed The cells that became visible.
---@return wayfare.Region concealed The cells that stopped being visible.
---@return wayfare.Region discovered The revealed cells that were hidden until now.
function Fog:update(id, cells) end

---Takes a viewer away. An unknown id changes nothing.
---@param id any
---@return wayfare.Region concealed The cells that stopped being visible.
function Fog:remove(id) end

---Marks cells as explored without a viewer, as when the player finds a map.
---@param cells wayfare.Cells
---@return wayfare.Region discovered The cells that were hidden until now.
function Fog:explore(cells) end

---Whether a cell is seen now, was seen before, or neither. Off the map it is "hidden".
---@param cell wayfare.Cell
---@return wayfare.FogState
function Fog:state(cell) end

---The cells that some viewer sees now.
---@return wayfare.Region
function Fog:visible() end

---The cells that are not hidden, the visible ones included.
---@return wayfare.Region
function Fog:explored() end

---The explored cells and each viewer's cells, for `map:fog` to restore.
---@return wayfare.FogDump
function Fog:dump() end
