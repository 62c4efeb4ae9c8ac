---@meta

---@class wayfare.Map
local Map = {}

---One name, a list of names, or a table keyed by names (a false value is absent).
---@alias wayfare.Names string|string[]|table<string, boolean>

---@alias wayfare.VisionModel "line"|"radius"|"flood"
---@alias wayfare.FogState "visible"|"explored"|"hidden"

---How a unit sees: along straight lines ("line"), with nothing to block it ("radius"), or as far as
---the radius pays for ("flood"). A key that belongs to another model is an error.
---@class wayfare.VisionRules
---@field model? wayfare.VisionModel Default "line".
---@field metric? wayfare.Metric Of radius and cover. Default "euclidean"; on hexes "steps".
---@field cover? table<string, number|false> Terrains that are seen only from within this distance.
---@field opaque? wayfare.Names Line model: the terrains that block sight.
---@field edges? wayfare.Names Line model: the edges that block sight.
---@field height? wayfare.VisionHeight Line model: high cells hide lower ones.
---@field corners? "always"|"never" Line model: whether lines pass between diagonal opaque squares.
---@field hinder? table<string, number|false> Line model: by terrain, summed over the cells between.
---@field hinder_limit? number Line model: above this sum, sight is lost. Default: no limit.
---@field cost? table<string, number|false>|fun(terrain: string): number|false Flood model.
---@field default? number|false Flood model: the cost of terrains that are not in `cost`.
---@field diagonal? false|number|"octile"|"alternating" Flood model on squares: as for a mover.
---@field fringe? boolean Flood model: whether it sees one step beyond the flood. Default true.

---A cell hides what lies behind it if its top is above the eye and no lower than the target's top.
---With `ray`, it does so if its top is above the line from the eye to the target.
---@class wayfare.VisionHeight
---@field layer? string The layer that holds the level of the ground.
---@field ground? table<string, number> By terrain: raises the ground and a viewer, as hills do.
---@field above? table<string, number> By terrain: stands on the ground, as forests do.
---@field eye? number How far the eye is above the viewer's ground. Default 0.
---@field ray? boolean Traces a sloping line, in place of comparing levels.
---@field target? number With `ray`: how far above the target's ground the line ends. Default 0.

---What holds for one query.
---@class wayfare.SightOptions
---@field metric? wayfare.Metric Replaces the metric of the rules.
---@field facing? wayfare.Cell The direction of a view cone, such as `map:vector(from, target)`.
---@field arc? number The cone's whole width, from 0 to 360 degrees. Default 90; on hexes 60.
---@field blocked? wayfare.Cells Line model: units or other cells that hide what is behind them.
---@field light? wayfare.Layer Only the cells where it is above 0 are seen, with the walls by them.

---What lies on one line of sight.
---@class wayfare.Trace
---@field seen boolean What `sees` gives.
---@field cells wayfare.Cell[] Those between: `map:line` less its ends and what is not on the map.
---@field hindrance number Their whole sum under `hinder`.
---@field blocker? wayfare.Cell Where sight is lost, unless only to radius, cone, cover or darkness.
---@field edge? string The name of the edge before the blocker, if that is what blocks.

---Rules of sight, compiled for one map. It follows every edit of the map.
---@class wayfare.Vision
local Vision = {}

---What one side sees now and has seen before.
---@class wayfare.Fog
local Fog = {}

---A fog as plain, JSON-safe data. A set of cells is lengths of runs in tile order: out, in, out...
---@class wayfare.FogDump
---@field format 1
---@field grid wayfare.Grid
---@field offset? wayfare.Offset
---@field origin integer[]
---@field width integer
---@field height integer
---@field explored integer[] Every cell that was ever seen.
---@field viewers { id: string|number|table, cells: integer[] }[] In order of id, numbers first.

---Compiles rules of sight. Later changes to the table have no effect.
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

---Whether one cell sees another, through what, and what is in the way.
---@param from wayfare.Cell
---@param to wayfare.Cell
---@param radius? number 0 or more. Default: no limit.
---@param options? wayfare.SightOptions
---@return wayfare.Trace
function Vision:trace(from, to, radius, options) end

---Adds `strength * (1 - distance / (radius + 1))` to a layer, on each clear cell of a view.
---@param layer wayfare.Layer
---@param from wayfare.Cell Where the lamp is.
---@param radius? number 0 or more. Default: no limit.
---@param strength? number Default 1.
---@param options? wayfare.SightOptions As for the view.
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

---Marks cells as explored with no viewer, as a found map does.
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
