---@meta

---How one kind of unit moves. Most games need only `cost` and a few other keys.
---
---With `zoc`, "stop" ends the move on entering a zone, "forbid" bars steps from a zone to a zone,
---and "same_enemy" ends the move on a step within one enemy's zone. With `shortfall`, a step that
---costs more than is left is never taken ("strict"), is taken if any points are left ("any_left"),
---or is taken as the first step of a full turn ("first_step").
---@class wayfare.MoveRules
---@field cost? table<string, number|false>|wayfare.CostFunction Points to enter each terrain; false if impassable.
---@field default? number|false For the terrains that `cost` leaves out. Without it, one on the map is an error.
---@field diagonal? false|number|"octile"|"alternating" On squares: the factor on a diagonal step's cost. Default false.
---@field corners? "never"|"one"|"always" A diagonal may pass no impassable cell (the default), one, or two.
---@field steps? wayfare.StepRule[] Rules for roads, rivers and the like. Only the first that matches a step applies.
---@field walls? false|string|string[] The names of the solid edges. No step, footprint or zone of control crosses one.
---@field climb? wayfare.ClimbRule How far it can step up and down, and what climbing costs.
---@field links? string|string[] The names of the links, such as stairs and portals, that it may take.
---@field leaps? wayfare.Leap[] Jumps and slides, to cells that need not be neighbors.
---@field walk? boolean If false, it has no ordinary steps, only leaps and links. Default true.
---@field pivot? wayfare.Pivot The unit faces one way, and pays to turn. Not with `leaps` or `walk = false`.
---@field zoc? false|"stop"|"forbid"|"same_enemy" What the zone of control next to an enemy does. Default false.
---@field zoc_cost? number Added to each step into a zone of control, with or without `zoc`.
---@field no_stop? false|string|string[] Terrains that can be crossed, but not stopped on.
---@field shortfall? "strict"|"any_left"|"first_step" When it may take a step that it cannot pay. Default "strict".
---@field ties? wayfare.Ties Which of equally good routes a path takes. Default "order".
---@field footprint? wayfare.Cells The cells that a large unit covers when it stands on (0, 0).
---@field step? wayfare.StepFunction A function for any other rule. It makes queries much slower.

---Chooses among equally good routes. "order" takes the first in a fixed order, "straight" one near
---the straight line, and "bends" one with the fewest changes of direction.
---@alias wayfare.Ties "order"|"straight"|"bends"

---Called once for each terrain. It returns the cost, false for impassable, or nil for `default`.
---@alias wayfare.CostFunction fun(terrain: string): number|false|nil

---Called for each step that the other rules allow. It returns the step's cost, or false to forbid
---the step. It may read the map, but not edit it.
---@alias wayfare.StepFunction fun(from: wayfare.Cell, to: wayfare.Cell, cost: number, map: wayfare.Map): number|false

---A terrain, a list of terrains, or the cells where a layer has certain values.
---@alias wayfare.Ground string|string[]|wayfare.LayerCondition

---Holds on the cells where a layer has certain values. Without `is`, `min` and `max`, it holds
---where the layer is not 0.
---@class wayfare.LayerCondition
---@field layer string The name of the layer.
---@field is? number|number[] This value, or one of these. Not with `min` or `max`.
---@field min? number At least this.
---@field max? number At most this.

---A rule for the steps that meet all of its conditions: `from`, `to` and `edge`. Its other keys are
---effects, and may be combined.
---@class wayfare.StepRule
---@field from? wayfare.Ground A condition on the cell that is left.
---@field to? wayfare.Ground A condition on the cell that is entered.
---@field edge? string|string[] The step crosses an edge with one of these names; a diagonal, both ways around.
---@field cost? number Replaces the terrain's cost, even that of an impassable one.
---@field add? number Is added to the cost, before the diagonal factor.
---@field drain? boolean The step ends the move. The unit must still be able to pay for it.
---@field forbid? boolean The step cannot be taken.

---A jump or a slide. It must land on passable terrain. Without `over` or `slide`, it passes over
---anything.
---@class wayfare.Leap
---@field by wayfare.Cell The vector from its start to its end: not zero, and with components from -64 to 64.
---@field symmetric? boolean Adds every rotation and mirror image of `by`.
---@field cost? number Replaces the cost of the terrain that it lands on.
---@field over? string|string[] The cells between its ends must have one of these terrains.
---@field slide? integer It goes 1 to this many times `by` in a single step, past free cells only. Not with `over`.

---How a unit with a facing turns. It steps only ahead, unless these say otherwise.
---@class wayfare.Pivot
---@field cost? number The cost of turning to the next direction, left or right. Default 1.
---@field back? number It may step backward, at this many times the cost: from 1 to 1000.
---@field in_place? boolean If false, it turns only by a step that leads one direction left or right of ahead.

---How a mover treats height.
---@class wayfare.ClimbRule
---@field layer string The name of the layer that holds the heights.
---@field up? number The most levels up in one step. Default: no limit.
---@field down? number The most levels down in one step. Default: no limit.
---@field cost? number Paid for each level up. Default 0.

---A number of points for each cell: a table keyed by cells, a layer of the map, or the counts of a
---Danger.
---@alias wayfare.CostLayer table<wayfare.Cell, number>|wayfare.Layer|wayfare.Danger

---The units and other things that are on the map for one query. `enemies`, `allies`, `blocked` and
---`drain_on` ignore the cells on which the unit starts, so they may include the unit itself.
---@class wayfare.Around
---@field enemies? wayfare.Cells Cannot be entered, and have zones of control.
---@field allies? wayfare.Cells Can be crossed, but not stopped on.
---@field blocked? wayfare.Cells Cannot be entered.
---@field drain_on? wayfare.Cells End the move when they are entered, as traps do.
---@field solid? wayfare.Cells Count as impassable terrain, so they also bar diagonal steps past their corners.
---@field no_zoc? wayfare.Cells Are in no zone of control.
---@field extra_cost? wayfare.CostLayer Added to each step that enters the cell. It must not be negative.
---@field extra_weight? number Multiplies `extra_cost`. Default 1.

---The options of `follow`.
---@class wayfare.FollowOptions: wayfare.Around
---@field facing? wayfare.Cell The vector along which the unit faces at the start. Only for a mover that pivots.
---@field per_turn? number The points of a full turn, for "first_step" and `turns`. Default: the budget.
---@field ties? wayfare.Ties Which of equal routes `reach:path` takes. Default: the mover's.

---The options of `reach`.
---@class wayfare.ReachOptions: wayfare.FollowOptions
---@field turns? number How many turns it covers, or `math.huge`. The first has the budget, and later ones `per_turn`.

---The options of `connected`: those of `path` that decide whether there is a route.
---@class wayfare.ConnectedOptions: wayfare.Around
---@field facing? wayfare.Cell The vector along which the unit faces at the start. Only for a mover that pivots.
---@field arrive? wayfare.Cell The facing in which such a mover must end. Default: any.
---@field per_turn? number The points of a full turn. The route takes the fewest turns, then leaves the most points.
---@field left? number The points left in the current turn. Default `per_turn`.
---@field limit? number The most that the route may cost. Not with `per_turn`.
---@field turns? number With `per_turn`: the most turns that it may take, counting the current one, or `math.huge`.
---@field near? integer The route ends within this many steps of a goal, counted as if on open ground.
---@field vision? wayfare.Vision With `near`: the end must also see that goal.

---The options of `path` and `search`.
---@class wayfare.PathOptions: wayfare.ConnectedOptions
---@field partial? boolean If no goal can be reached, the path leads to the nearest cell that can.
---@field ties? wayfare.Ties Which of equal routes to take. Default: the mover's.

---The options of `explain`.
---@class wayfare.ExplainOptions: wayfare.Around
---@field facing? wayfare.Cell The vector along which the unit faces at the start. Only for a mover that pivots.

---The options of `field`.
---@class wayfare.FieldOptions: wayfare.Around
---@field limit? number Leaves out the cells that cost more than this.
---@field near? integer Leads to any free cell within this many steps of a goal, counted as if on open ground.
---@field vision? wayfare.Vision With `near`: that cell must also see the goal.
---@field start_cost? table<wayfare.Cell, number>|wayfare.Layer Added to the routes that end on each goal. Default 0.
---@field live? boolean The field follows the map's edits, and always answers as a new one would.

---The options of `flee`.
---@class wayfare.FleeOptions: wayfare.Around
---@field limit? number Leaves out the cells from which it costs more to reach a threat.
---@field factor? number How strongly a far refuge draws the unit: above 1. Default 1.2.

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

---Makes a mover from rules of movement. Make it once and keep it: it notices edits of the map.
---@param rules wayfare.MoveRules
---@return wayfare.Mover
function Map:mover(rules) end

---Answers movement queries for one kind of unit on one map.
---@class wayfare.Mover
---@field map wayfare.Map The map that it moves on.
local Mover = {}

---Every cell that the unit can enter in one move, each by the route that leaves the most points.
---@param from wayfare.Cell
---@param budget number The points that the unit has to spend.
---@param options? wayfare.ReachOptions
---@return wayfare.Reach? reach
---@return "off map"? why
function Mover:reach(from, budget, options) end

---The best path to a cell. Given several cells, it leads to the one that is cheapest to reach.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.PathOptions
---@return wayfare.Path? path
---@return "unreachable"|"too far"|"off map"|nil why With `limit` or `turns`, it is never "unreachable".
function Mover:path(from, to, options) end

---Whether `path` would find a route. With no options, a prepared mover can usually look it up.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.ConnectedOptions
---@return boolean
function Mover:connected(from, to, options) end

---Starts a search that can be spread over frames. It finds the same route as `path`.
---@param from wayfare.Cell
---@param to wayfare.Cells
---@param options? wayfare.PathOptions
---@return wayfare.Search
function Mover:search(from, to, options) end

---Walks a given route as far as the rules allow and the unit may stop. Use it to check a route that
---the player drew, or a path that was planned under fog.
---@param route wayfare.Cell[]|wayfare.Path Begins with the unit's own cell.
---@param budget number The points that the unit has to spend.
---@param options? wayfare.FollowOptions
---@return wayfare.Path? path Nil only if the first cell is off the map.
---@return "budget"|"blocked"|"stopped"|"not adjacent"|"off map"|nil why Why it was cut short.
function Mover:follow(route, budget, options) end

---The cost from every cell to the nearest goal, for steering many units at once.
---@param goals wayfare.Cells
---@param options? wayfare.FieldOptions
---@return wayfare.Field
function Mover:field(goals, options) end

---A field that leads away from threats. It leads out of a dead end if a better refuge lies beyond.
---@param threats wayfare.Cells
---@param options? wayfare.FleeOptions
---@return wayfare.Field
function Mover:flee(threats, options) end

---Reduces a route to waypoints, its ends included, between which the unit can walk in straight
---lines.
---@param route wayfare.Cell[]|wayfare.Path
---@param options? wayfare.Around
---@return wayfare.Cell[]? waypoints
---@return "blocked"|"not adjacent"|"off map"|nil why If the route itself is not legal.
function Mover:smooth(route, options) end

---Says which rule prices or stops each step of a route. The route need not be legal.
---@param route wayfare.Cell[]|wayfare.Path
---@param options? wayfare.ExplainOptions
---@return wayfare.Explanation[] steps One for each cell after the first.
function Mover:explain(route, options) end

---Learns the whole map now, as on a loading screen, so that the first paths are as fast as later
---ones. It changes no answer.
function Mover:prepare() end

---A path query that is answered a little at a time.
---@class wayfare.Search
local Search = {}

---Looks at up to `cells` more cells, and gives `nil, "pending"` until the search is done. It starts
---over if an edit of the map may have changed what it has found.
---@param cells number
---@return wayfare.Path? path
---@return "pending"|"unreachable"|"too far"|"off map"|nil why
function Search:advance(cells) end
