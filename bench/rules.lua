-- Paths, reaches and fields under each rule, on weighted benchmark maps with roads, rivers and
-- heights: beside plain ones, and beside the last release, whose answers they must equal.
local Scene = require("bench.support.scene")
local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")
local new_country = require("bench.support.country")

local parser = require("argparse")("./dev bench rules")
parser:option("--maps", "Maps of the data's movingai folder."):args("+")
parser:option("--ways", "Only 6 or only 8 neighbors."):convert(tonumber)
parser:option("--only", "The cases whose names hold this.")
parser:option("--query", "Only path, reach or field.")
parser:option("--queries", "Evenly spread scenarios a map.", "40"):convert(tonumber)
local args = parser:parse()

local ROAD = { layer = "road" }
local STEPS = {
  road = { from = ROAD, to = ROAD, cost = 1 / 3 },
  river = { edge = "river", add = 2 },
}
local CLIMB = { layer = "height", up = 1, down = 2, cost = 1 }
local CIVILIZATION = {
  { from = ROAD, to = ROAD, edge = "bridge", cost = 1 / 2 },
  { edge = "river", drain = true },
  { from = ROAD, to = ROAD, cost = 1 / 2 },
}

---@class Case
---@field name string
---@field rules? table|fun(country: Country): table
---@field options? table|fun(country: Country): table
---@field goals? integer How many.
---@field paths_only? boolean
---@field is_new? boolean The last release lacks it.
---@field over_plain? number The most that a path may take beside a plain one, if it is not 2.
---@field over_baseline? number The target for paths, if it is not the usual pair.

---@type Case[]
local CASES = {
  { name = "plain", over_baseline = 1 },
  { name = "roads", rules = { steps = { STEPS.road } } },
  {
    name = "free roads",
    rules = { steps = { { from = ROAD, to = ROAD, cost = 0 } } },
    is_new = true,
    over_plain = math.huge,
  },
  { name = "rivers", rules = { steps = { STEPS.river } } },
  { name = "walls", rules = { walls = "fence" }, is_new = true },
  {
    name = "layer values",
    rules = { steps = { { to = { layer = "height", is = { 3, 5 } }, add = 1 } } },
    is_new = true,
  },
  { name = "climbing", rules = { climb = CLIMB } },
  { name = "links", rules = { links = { "stairs" } } },
  {
    name = "leaps over walls",
    rules = function(country)
      local by = country.origin:neighbor(1) * 2
      return { leaps = { { by = by, symmetric = true, over = "wall", cost = 3 } } }
    end,
    is_new = true,
  },
  {
    name = "leaps of a knight",
    rules = function(country)
      local by = country.origin:neighbor(1) * 2 + country.origin:neighbor(2)
      return { walk = false, leaps = { { by = by, symmetric = true } } }
    end,
    is_new = true,
  },
  {
    name = "footprint",
    rules = function(country)
      local around = country.origin:neighbors()
      local far = country.map.grid == "square" and around[1] + around[2] or nil
      return { footprint = { around[1], around[2], far } }
    end,
  },
  {
    name = "zones",
    rules = { zoc = "forbid" },
    options = function(country)
      return { enemies = country.enemies }
    end,
  },
  {
    name = "zoc_cost, no_zoc",
    rules = { zoc_cost = 2 },
    options = function(country)
      return { enemies = country.enemies, no_zoc = country.allies }
    end,
    is_new = true,
  },
  {
    name = "solid",
    options = function(country)
      return { solid = country.enemies }
    end,
    is_new = true,
  },
  {
    name = "extra_cost",
    options = function(country)
      return { extra_cost = country.map:layer("threat") }
    end,
  },
  { name = "straight", rules = { ties = "straight" }, is_new = true, over_plain = 1.5 },
  { name = "bends", rules = { ties = "bends" }, is_new = true, over_plain = math.huge },
  {
    name = "pivot",
    rules = { pivot = { cost = 1, back = 2 } },
    options = function(country)
      return { facing = country.origin:neighbor(1) }
    end,
    is_new = true,
    over_plain = 8,
    paths_only = true,
  },
  { name = "near", options = { near = 2 }, paths_only = true },
  { name = "four goals", goals = 4, paths_only = true },
  {
    name = "roads, rivers, climbing",
    rules = { steps = { STEPS.river, STEPS.road }, climb = CLIMB },
  },
  {
    name = "turns, zones, allies",
    rules = { zoc = "stop" },
    options = function(country)
      return { per_turn = 6, enemies = country.enemies, allies = country.allies }
    end,
    over_baseline = 8,
    paths_only = true,
  },
  {
    name = "turns, no_stop",
    rules = { no_stop = "marsh" },
    options = { per_turn = 6 },
    is_new = true,
    over_plain = math.huge,
    paths_only = true,
  },
  {
    name = "Civilization",
    rules = { steps = CIVILIZATION, zoc = "same_enemy", shortfall = "any_left" },
    options = function(country)
      return { per_turn = 2, enemies = country.enemies, allies = country.allies }
    end,
    over_baseline = 6,
  },
}

---@param value table|function|nil
---@param country Country
---@return table?
local function resolve(value, country)
  return type(value) == "function" and value(country) or value
end

---Each makes one pass over the queries, and gives a digest of the answers.
---@type table<string, fun(mover: wayfare.Mover, country: Country, case: Case): number, integer>
local PASSES = {}

function PASSES.path(mover, country, case)
  local options, count, digest = resolve(case.options, country), #country.starts, 0
  for i, start in ipairs(country.starts) do
    local goals = country.goals[i]
    if case.goals then
      goals = {}
      for n = 1, case.goals do
        goals[n] = country.goals[(i + 7 * n) % count + 1]
      end
    end
    local path = mover:path(start, goals, options)
    digest = digest + (path and (options and options.per_turn and path.turns or path.cost) or 0)
  end
  return digest, count
end

---Counted by the cell, since rules change how far points go.
function PASSES.reach(mover, country, case)
  local options, cells = resolve(case.options, country), 0
  for _, start in ipairs(country.starts) do
    cells = cells + #mover:reach(start, 12, options)
  end
  return cells, cells
end

function PASSES.field(mover, country, case)
  local options = resolve(case.options, country)
  local around = options
    and { enemies = options.enemies, extra_cost = options.extra_cost, solid = options.solid }
  local cells = #mover:field({ country.goals[10], country.goals[20] }, around)
  return cells, cells
end

---@param scene Scene
---@param country Country
---@param case Case
---@param query string
---@return fun(): number, integer
---@return wayfare.Mover
local function pass_of(scene, country, case, query)
  local mover = country.map:mover(scene:rules(resolve(case.rules, country)))
  return function()
    return PASSES[query](mover, country, case)
  end, mover
end

---Seconds for each thing counted: on a new mover, on a prepared one, on a prepared plain one at the
---same moment, and on the last release's.
---@param scene Scene
---@param countries { ours: Country, plain: Country, old: Country? }
---@param case Case
---@param query string
---@return { cold: number, warm: number, plain: number, old: number? }
local function time_case(scene, countries, case, query)
  collectgarbage()
  collectgarbage() -- the last case's mover must not lend this one its graph
  local pass, mover = pass_of(scene, countries.ours, case, query)
  local cold, digest, count = measure.once(pass)
  mover:prepare()
  local plain_pass = pass_of(scene, countries.plain, CASES[1], query)
  local _, plain_count = plain_pass()
  local old, old_pass
  if countries.old and not case.is_new then
    local old_mover, old_digest
    old_pass, old_mover = pass_of(scene, countries.old, case, query)
    old_mover:prepare()
    old, old_digest = measure.once(old_pass)
    scene:check(digest, old_digest)
  end
  -- A slow pass is timed once.
  local warm, plain, raced = measure.race(pass, plain_pass, old and old < 0.1 and old_pass or nil)
  old = raced or old
  return {
    cold = cold / count,
    warm = warm / count,
    plain = plain / plain_count,
    old = old and old / count,
  }
end

---@param ways 6|8
---@param queries string[]
---@return table<string, table<Case, table[]>> by query, case and map
local function time_all(ways, queries)
  local times = { path = {}, reach = {}, field = {} }
  for _, name in ipairs(args.maps or Scene.FOUR) do
    local scene = Scene.new(name, { ways = ways, weighted = true, queries = args.queries })
    local countries = { ours = new_country(scene), plain = new_country(scene) }
    countries.old = baseline and new_country(scene, baseline) or nil
    countries.keeper = countries.plain.map:mover(scene:rules()) -- keeps the plain graph prepared
    countries.keeper:prepare()
    for _, query in ipairs(queries) do
      for _, case in ipairs(CASES) do
        if
          case.name:find(args.only or "", 1, true) and (query == "path" or not case.paths_only)
        then
          times[query][case] = times[query][case] or {}
          table.insert(times[query][case], time_case(scene, countries, case, query))
        end
      end
    end
  end
  return times
end

---@param by_map table[]
---@param key string
---@return number
local function mean_of(by_map, key)
  local values = {}
  for i, time in ipairs(by_map) do
    values[i] = time[key] or 0 / 0
  end
  return measure.geometric_mean(values)
end

---@param query string
---@param by_case table<Case, table[]>
local function report(query, by_case)
  local scale = query == "path" and 1e6 or 1e9
  measure.row(
    "%-24s %9s %9s %9s %10s %9s",
    "",
    "new mover",
    "prepared",
    "0.1.0",
    "over plain",
    "speed-up"
  )
  for i, case in ipairs(CASES) do
    local times = by_case[case]
    if times then
      local cold, warm, old = mean_of(times, "cold"), mean_of(times, "warm"), mean_of(times, "old")
      local plain = mean_of(times, "plain")
      local most = query ~= "path" and 1.5
        or case.over_plain
        or case.over_baseline and math.huge
        or 2
      local least = (query == "path" or i == 1) and (case.over_baseline or 10) or 0
      measure.row(
        "%-24s %9.1f %9.1f %9.1f %10.2f %9.1f%s%s",
        case.name,
        cold * scale,
        warm * scale,
        old * scale,
        warm / plain,
        old / warm,
        warm / plain > most and (" MISSED: at most %g over plain"):format(most) or "",
        old / warm < least and (" MISSED: a speed-up of %g"):format(least) or ""
      )
    end
  end
end

local TITLES = {
  path = "Paths, %s: microseconds a query",
  reach = "Reaches of 12 points, %s: nanoseconds a cell",
  field = "Fields over the whole map, %s: nanoseconds a cell",
}

for _, ways in ipairs(args.ways and { args.ways } or { 6, 8 }) do
  local queries = args.query and { args.query } or { "path", "reach", "field" }
  local times = time_all(ways, queries)
  for _, query in ipairs(queries) do
    measure.section(TITLES[query]:format(ways == 6 and "hexes" or "8 neighbors"))
    report(query, times[query])
  end
end
