---@meta

---How one kind of unit moves. A step costs (terrain or rule cost + add) x diagonal factor + climb.
---@class wayfare.MoveRules
---@field cost? table<string, number|false>|wayfare.CostFunction Paid on entering a terrain.
---@field default? number|false For terrains not in `cost`. Without it, one on the map raises.
---@field diagonal? false|number|"octile"|"alternating" Squares: the factor of a diagonal step.
---@field corners? "never"|"one"|"always" Impassable terrain beside a diagonal. Default "never".
---@field steps? wayfare.StepRule[] The first rule that matches a step decides it.
---@field walls? false|string|string[] The edges that are solid: no step, footprint or zone crosses one.
---@field climb? wayfare.ClimbRule Limits and prices changes of height.
---@field links? string[] The names of the links that this mover may take.
---@field leaps? wayfare.Leap[] Further steps, to cells that need not be neighbors.
---@field walk? boolean False: no ordinary steps, only leaps and links.
---@field pivot? wayfare.Pivot Gives the unit a facing. Not with `leaps` or `walk = false`.
---@field zoc? false|"stop"|"forbid"|"same_enemy" What the zone around an enemy does.
---@field zoc_cost? number Added last to each step into a zone, with or without `zoc`.
---@field no_stop? false|string|string[] Terrains that can be crossed, but not stopped on.
---@field shortfall? "strict"|"any_left"|"first_step" Who may take a step that they cannot pay.
---@field ties? wayfare.Ties Which of equal routes a path takes. Default "order".
---@field footprint? wayfare.Cells The cells that a large unit covers when it stands on (0, 0).
---@field step? wayfare.StepFunction The slow way out for anything else.

---The first in a fixed order, one near the straight line, or one with the fewest bends.
---@alias wayfare.Ties "order"|"straight"|"bends"

---Called once for each terrain. It returns the cost, false for impassable, or nil for `default`.
---@alias wayfare.CostFunction fun(terrain: string): number|false|nil

---Called for each step that the other rules allow. It returns the cost, or false to forbid. The
---map is read-only meanwhile.
---@alias wayfare.StepFunction fun(from: wayfare.Cell, to: wayfare.Cell, cost: number, map: wayfare.Map): number|false

---A terrain, a list of terrains, or the cells where a layer has certain values.
---@alias wayfare.Ground string|string[]|wayfare.LayerCondition

---Holds where the layer has these values; without `is`, `min` and `max`, where it is not 0.
---@class wayfare.LayerCondition
---@field layer string
---@field is? number|number[] This value, or one of these. Not with `min` or `max`.
---@field min? number At least this.
---@field max? number At most this.

---Matches the steps that meet all of its conditions. Its effects combine.
---@class wayfare.StepRule
---@field from? wayfare.Ground A condition on the cell that is left.
---@field to? wayfare.Ground A condition on the cell that is entered.
---@field edge? string|string[] The step crosses one of these; a diagonal, one on each way round.
---@field cost? number Replaces the terrain's cost, even that of an impassable one.
---@field add? number Is added to the cost, before the diagonal factor.
---@field drain? boolean The step, still to be paid, ends the move.
---@field forbid? boolean The step cannot be taken.

---A step by a vector. It must land on passable terrain, and by default passes over anything.
---@class wayfare.Leap
---@field by wayfare.Cell The vector: not zero, and with components from -64 to 64.
---@field symmetric? boolean Also each rotation and mirror image of it.
---@field cost? number Replaces the cost of the terrain that it lands on.
---@field over? string|string[] The cells between its ends must have one of these terrains.
---@field slide? integer It goes 1 to this many times `by`, past free cells only. Not with `over`.

---How a unit with a facing turns. It steps only ahead, unless these say otherwise.
---@class wayfare.Pivot
---@field cost? number Of turning by one direction. Default 1.
---@field back? number It may step backward, at this many times the cost: from 1 to 1000.
---@field in_place? boolean False: it turns only by a step one direction left or right of ahead.

---How a mover treats height.
---@class wayfare.ClimbRule
---@field layer string The layer that holds the heights.
---@field up? number The most levels up in one step. Default: no limit.
---@field down? number The most levels down in one step. Default: no limit.
---@field cost? number Paid for each level up. Default 0.

---Points by cell: a table keyed by cells, a layer of the map, or the counts of a Danger.
---@alias wayfare.CostLayer table<wayfare.Cell, number>|wayfare.Layer|wayfare.Danger

---What is on the map for one query. The cells on which the unit starts are exempt.
---@class wayfare.Around
---@field enemies? wayfare.Cells Cannot be entered, and have zones of control.
---@field allies? wayfare.Cells Can be crossed, but not stopped on.
---@field blocked? wayfare.Cells Cannot be entered.
---@field drain_on? wayfare.Cells Entering one ends the move.
---@field solid? wayfare.Cells Are impassable terrain, at corners too. No start is exempt.
---@field no_zoc? wayfare.Cells Are in no zone of control.
---@field extra_cost? wayfare.CostLayer Added to each step that enters the cell; never below 0.
---@field extra_weight? number Multiplies `extra_cost`. Default 1.

---The options of `follow`.
---@class wayfare.FollowOptions: wayfare.Around
---@field facing? wayfare.Cell Which way it faces at the start. A mover that pivots needs it.
---@field per_turn? number The points of a full turn, for "first_step". Default: the budget.
---@field ties? wayfare.Ties For `reach:path`. Default: the mover's.

---The options of `reach`.
---@class wayfare.ReachOptions: wayfare.FollowOptions
---@field turns? integer All that this many turns can enter: the budget, then `per_turn` each.

---The options of `connected`: those of `path` that decide whether there is a route.
---@class wayfare.ConnectedOptions: wayfare.Around
---@field facing? wayfare.Cell Which way it faces at the start. A mover that pivots needs it.
---@field arrive? wayfare.Cell The facing in which such a mover must end. Default: any.
---@field per_turn? number Counts in turns of this many points: fewest turns, then most points left.
---@field left? number The points left in the current turn. Default `per_turn`.
---@field limit? number The most that the route may cost. Not with `per_turn`.
---@field turns? integer With `per_turn`: the most turns that it may take, counting the current one.
---@field near? integer Ends within this many steps, on open ground, of a goal.
---@field vision? wayfare.Vision With `near`: the end must also see that goal.

---The options of `path` and `search`.
---@class wayfare.PathOptions: wayfare.ConnectedOptions
---@field partial? boolean If no goal can be reached, goes to the nearest cell that can.
---@field ties? wayfare.Ties Default: the mover's.

---The options of `explain`.
---@class wayfare.ExplainOptions: wayfare.Around
---@field facing? wayfare.Cell Which way it faces at the start. A mover that pivots needs it.

---The options of `field`.
---@class wayfare.FieldOptions: wayfare.Around
---@field limit? number Leaves out the cells that cost more.
---@field near? integer Leads to any free cell within this many steps, on open ground, of a goal.
---@field vision? wayfare.Vision With `near`: that cell must also see the goal.
---@field start_cost? table<wayfare.Cell, number>|wayfare.Layer What each goal costs; 0 if unlisted.
---@field live? boolean The field follows the map's edits, and always answers as a new one would.

---The options of `flee`.
---@class wayfare.FleeOptions: wayfare.Around
---@field limit? number Leaves out the cells from which it costs more to reach a threat.
---@field factor? number Above 1; the higher, the more a far refuge draws. Default 1.2.

---One step, with the keys of the rules and options that decided it, such as "steps[2]".
---@class wayfare.Explanation
---@field from wayfare.Cell The cell that is left.
---@field to wayfare.Cell The cell that is entered.
---@field cost? number What the step costs; nil if it cannot be taken.
---@field priced_by string[] The keys that made up the cost, in order, such as "cost.forest".
---@field forbidden_by? string The key that forbids it, or "hole", "off map" or "not adjacent".
---@field ended_by? string The key by which the step ends the move.
---@field text string All of this in one line.

---@class wayfare.Map
local Map = {}

---Compiles movement rules for this map. The mover stays right after any edit of the map.
---@param rules wayfare.MoveRules
---@return wayfare.Mover
function Map:mover(rules) end

---Answers movement queries for one kind of unit on one map.
---@class wayfare.Mover
---@field map wayfare.Map The map that it moves on.
local Mover = {}

---Every cell that can be entered in one move, each by the route that leaves most points.
---@param from wayfare.Cell
---@param budget number
---@param options? wayfare.ReachOptions
---@return wayfare.Reach? reach
---@return "off map"? why
function Mover:reach(from, budget, options) end

---The best path to a cell, or to the nearest of many.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.PathOptions
---@return wayfare.Path? path
---@return "unreachable"|"too far"|"off map"|nil why With `limit` or `turns`, never "unreachable".
function Mover:path(from, to, options) end

---Whether `path` would find a route. With no options, a prepared mover mostly needs no search.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.ConnectedOptions
---@return boolean
function Mover:connected(from, to, options) end

---Starts a search for the same path as `path` gives, to be spread over frames.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.PathOptions
---@return wayfare.Search
function Mover:search(from, to, options) end

---The longest legal start of a drawn route that ends where the unit may stop.
---@param route wayfare.Cell[]|wayfare.Path Begins with the unit's own cell.
---@param budget number
---@param options? wayfare.FollowOptions
---@return wayfare.Path? path Nil only if the first cell is off the map.
---@return "budget"|"blocked"|"stopped"|"not adjacent"|"off map"|nil why Why it was cut short.
function Mover:follow(route, budget, options) end

---The cost from every cell to the nearest goal, for steering many units at once.
---@param goals wayfare.Cells
---@param options? wayfare.FieldOptions
---@return wayfare.Field
function Mover:field(goals, options) end

---A field that leads away from threats, and out of dead ends where that pays.
---@param threats wayfare.Cells
---@param options? wayfare.FleeOptions
---@return wayfare.Field
function Mover:flee(threats, options) end

---Some of a route's cells, its ends included, between which the unit can walk in straight lines.
---@param route wayfare.Cell[]|wayfare.Path
---@param options? wayfare.Around
---@return wayfare.Cell[]? waypoints
---@return "blocked"|"not adjacent"|"off map"|nil why If the route itself is not legal.
function Mover:smooth(route, options) end

---Which rule prices or stops each step of a route, legal or not.
---@param route wayfare.Cell[]|wayfare.Path
---@param options? wayfare.ExplainOptions
---@return wayfare.Explanation[] steps One for each cell after the first.
function Mover:explain(route, options) end

---Does now, as on a loading screen, the preparation that paths would otherwise do bit by bit. It
---changes no answer.
function Mover:prepare() end

---A path query that is answered a little at a time.
---@class wayfare.Search
local Search = {}

---Searches at most `cells` more cells. It starts over if the map was edited since the last call.
---@param cells number
---@return wayfare.Path? path
---@return "pending"|"unreachable"|"too far"|"off map"|nil why
function Search:advance(cells) end
