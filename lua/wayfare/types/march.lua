---@meta

---@class wayfare
local wf = {}

---A troop's journey, which can say where the troop is at any time. It never changes. Times are in
---whatever unit your clock has.
---@class wayfare.March
---@field from wayfare.Cell The cell in which it starts.
---@field to wayfare.Cell The cell at whose center it ends.
---@field home wayfare.Cell Where the troop first set out, before any redirect or recall.
---@field distance number Its length in its metric, or the cost of its path.
---@field duration number How long it takes.
---@field depart number When it starts.
---@field arrive number When it ends.
---@field speed? number The slowest speed given, or else the one that the duration implies, if any.
---@field returning boolean Whether it came from `recall`.
local March = {}

---A list of marches that gives all their positions in one call. It is also a queue of arrivals.
---@class wayfare.MarchList
---@field [integer] wayfare.March The marches, from 1.
---@operator len: integer
local MarchList = {}

---A change of speed on the way.
---@class wayfare.Bonus
---@field beyond number The distance after which it applies, until the next bonus.
---@field factor number Multiplies the speed: from 0.001 to 1000.

---The size, in tiles, of a world that wraps around and has no map.
---@class wayfare.MarchWrap
---@field width? integer Leave it out if the world does not wrap in x.
---@field height? integer Leave it out if the world does not wrap in y.
---@field origin? integer[] The first tile, as `{ col, row }`. Default `{ 0, 0 }`.
---@field offset? "odd-r"|"even-r"|"odd-q"|"even-q" As on a map: "odd-r" on hexes by default.

---How fast a march goes.
---@class wayfare.PaceOptions
---@field speed? number|number[] Cells, or a path's points, per time unit. The slowest counts.
---@field duration? number In place of `speed`: how long the march takes.
---@field bonus? wayfare.Bonus|wayfare.Bonus[]|false Up to 8 changes of speed, nearest first.
---@field round? number|false Rounds the duration to the nearest multiple of this. Halves go up.
---@field metric? wayfare.Metric How a straight march is measured. Default "euclidean".

---A march needs a route (`from` and `to`, or `path`), a pace (`speed` or `duration`) and a time
---(`depart` or `arrive`).
---@class wayfare.MarchOptions: wayfare.PaceOptions
---@field from? wayfare.Cell Where a straight march starts.
---@field to? wayfare.Cell Where it ends.
---@field path? wayfare.Path In place of `from` and `to`: the path to follow.
---@field depart? number When it starts.
---@field arrive? number In place of `depart`: when it is to end.
---@field wrap? wayfare.MarchWrap|wayfare.Map|false For a straight march: a world that wraps around.

---A troop that goes straight to meet a march.
---@class wayfare.InterceptOptions
---@field from wayfare.Cell Where it starts.
---@field speed number|number[] Cells per unit of time. Of a list, the slowest counts.
---@field depart number When it starts.
---@field bonus? wayfare.Bonus|wayfare.Bonus[]|false Its changes of speed.
---@field metric? wayfare.Metric Default: that of the march, or "euclidean" if that follows a path.

---A march as plain data. A number with more than 14 significant digits is written as a string.
---@class wayfare.MarchDump
---@field format 1 The version of the format.
---@field [string] any

---Makes a march, or restores one from its dump. Bad options and damaged dumps raise an error.
---@param options wayfare.MarchOptions|wayfare.MarchDump
---@return wayfare.March
function wf.march(options) end

---Gathers marches, to ask for all of their positions at once, and for which arrive next. Without
---an argument, the list starts empty.
---@param marches? wayfare.March[] Later changes to this table do not change the list.
---@return wayfare.MarchList
function wf.march_list(marches) end

---Whether `now` is at or after the arrival.
---@param now number
---@return boolean
function March:arrived(now) end

---The part of the duration that has passed: 0 until departure, and 1 from arrival on.
---@param now number
---@return number
function March:progress(now) end

---The time until arrival, or 0 from then on.
---@param now number
---@return number
function March:remaining(now) end

---Where the troop is, in fractional coordinates. They jump at the seam of a world that wraps.
---@param now number
---@return number x Or q.
---@return number y Or r.
function March:position(now) end

---The cell that the troop is in; on a border, the one that it is entering.
---@param now number
---@return wayfare.Cell
function March:cell(now) end

---Every cell that the march is in, from `from` to `to`, and the time at which it enters each.
---@return wayfare.Cell[] cells
---@return number[] times The first is `depart`.
function March:timetable() end

---A new march from where the troop is back to `home`. It takes as long as the troop has been away.
---@param now number
---@return wayfare.March? march
---@return "arrived"|"returning"? why
function March:recall(now) end

---A new march from where the troop is to another goal. It keeps the pace, unless the options change
---it.
---@param now number
---@param to wayfare.Cell|wayfare.Path A cell to go straight to, or a path from `march:cell(now)`.
---@param options? wayfare.PaceOptions
---@return wayfare.March? march
---@return "arrived"? why
function March:redirect(now, to, options) end

---A new march on the rest of the same route, at the pace that the options give, as for a speed-up.
---@param now number
---@param options? wayfare.PaceOptions
---@return wayfare.March? march
---@return "arrived"? why
function March:retime(now, options) end

---When the troop first comes within `radius` of a cell's center, and when it leaves again. Only the
---time from departure to arrival counts.
---@param center wayfare.Cell
---@param radius number
---@param metric? wayfare.Metric Default "euclidean".
---@return number? enters The first time that its position is that near; nil if it never is.
---@return number? leaves When it leaves again; nil if it is still that near on arrival.
function March:passes(center, radius, metric) end

---The earliest time and place at which another troop can meet the march on its way.
---@param options wayfare.InterceptOptions
---@return number? time
---@return wayfare.Cell|"too slow"|"arrived" cell Or why they cannot meet.
---@return number? x The exact place, as `position` gives it.
---@return number? y
function March:intercept(options) end

---Plain data that `wf.march` restores exactly, and that JSON carries unchanged.
---@return wayfare.MarchDump
function March:dump() end

---What `position` gives for each march. With both tables given it makes no garbage.
---@param now number
---@param xs? number[] Is filled with each x or q, and cut to the list's length.
---@param ys? number[] Likewise with each y or r.
---@return number[] xs
---@return number[] ys
function MarchList:positions(now, xs, ys) end

---Appends a march, even if it is in the list already.
---@param march wayfare.March
function MarchList:add(march) end

---Takes out the first occurrence of a march. The others keep their order.
---@param march wayfare.March
---@return boolean found
function MarchList:remove(march) end

---The march that arrives first, and of several the first in the list. It stays in the list.
---@return wayfare.March? march Nil if the list is empty.
function MarchList:next() end

---Takes out the marches that have arrived by `now`.
---@param now number
---@return wayfare.March[] due In order of arrival, and then of their place in the list.
function MarchList:take_due(now) end
