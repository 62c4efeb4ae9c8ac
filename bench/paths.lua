-- Paths on the Moving AI maps, beside libtcod's A*, a plain A* in C and, if given, two more peers.
local Scene = require("bench.support.scene")
local measure = require("bench.support.measure")
local outsiders = require("bench.support.outsiders")
local trials = require("bench.support.trials")

local KINDS = {
  { name = "8-equal", ways = 8, peer = "tcod", target = 130, cold_target = 30 },
  { name = "8-weighted", ways = 8, weighted = true, peer = "tcod", target = 15 },
  { name = "hex-equal", ways = 6, peer = "plain", target = 10 },
  { name = "hex-weighted", ways = 6, weighted = true, peer = "plain", target = 10 },
  { name = "4-equal", ways = 4, peer = "plain", target = 10 },
  { name = "4-weighted", ways = 4, weighted = true, peer = "plain", target = 10 },
}
local PEER_NAMES = { tcod = "libtcod", plain = "plain A*" }

local parser = require("argparse")("./dev bench paths")
parser:option("--maps", "Maps of the data's movingai folder."):args("+")
parser:option("--only", "One kind of path, such as 8-equal or hex-weighted.")
parser:option("--queries", "Evenly spread scenarios a map.", "200"):convert(tonumber)
parser:option("--warthog", "A built warthog-jps program.")
parser:option("--jumper", "A checkout of Jumper.")
local args = parser:parse()

---@param kind table
---@param scene Scene
---@return table<string, number> seconds
local function time_all(kind, scene)
  local peer, expected = trials.peer(scene, "plain")
  if kind.peer == "tcod" then
    local costs
    peer, costs = trials.peer(scene, "tcod")
    for i = 1, #scene.queries do
      -- On weighted maps libtcod's path is often dearer than the best. It must never be cheaper.
      scene:check(expected[i], kind.weighted and math.min(costs[i], expected[i]) or costs[i], 0.05)
    end
  end
  local cold, cold_peer = trials.cold(scene, kind.peer)
  return {
    peer = peer,
    cold = cold,
    cold_peer = cold_peer,
    still = trials.still(scene, expected),
    units = trials.units(scene),
    edits = trials.edits(scene),
    lasting = trials.edits(scene, true),
  }
end

---@param scene Scene
---@param still number
local function time_outsiders(scene, still)
  if args.warthog then
    local theirs, ours = outsiders.warthog(scene, args.warthog), outsiders.beside_warthog(scene)
    local times = ("  wall clock: warthog %.1f, over wayfare's %.1f"):format(
      theirs * 1e6,
      ours * 1e6
    )
    measure.target(times, theirs / ours, "at least", 1)
  end
  if args.jumper then
    local seconds = outsiders.jumper(scene, args.jumper)
    measure.row("  Jumper %.0f, over wayfare: %.0f", seconds * 1e6, seconds / still)
  end
end

---@param kind table
local function run(kind)
  local peer = PEER_NAMES[kind.peer]
  measure.section(("Paths, %s: microseconds a query"):format(kind.name))
  local titles = "%-16s %9s %9s %9s %9s %9s %9s %7s"
  measure.row(titles, "map", peer, "first 100", "prepared", "50 units", "edits", "lasting", "ratio")
  local ratios = { still = {}, units = {}, edits = {}, lasting = {} }
  local cold = {}
  for i, name in ipairs(args.maps or Scene.FOUR) do
    kind.queries = args.queries
    local scene = Scene.new(name, kind)
    local time = time_all(kind, scene)
    local line = ("%-16s"):format(name)
    for _, column in ipairs({ "peer", "cold", "still", "units", "edits", "lasting" }) do
      line = line .. ("%10.1f"):format(time[column] * 1e6)
      if ratios[column] then
        ratios[column][i] = time[column == "still" and "peer" or "still"] / time[column]
      end
    end
    cold[i] = time.cold_peer / time.cold
    measure.row("%s %7.1f", line, ratios.still[i])
    if kind == KINDS[1] then
      time_outsiders(scene, time.still)
    end
  end
  local mean = measure.geometric_mean
  measure.target("times as fast as " .. peer, mean(ratios.still), "at least", kind.target)
  measure.target(
    "the same for a new mover's first 100",
    mean(cold),
    "at least",
    kind.cold_target or 1
  )
  measure.target("share of that speed with 50 units", mean(ratios.units), "at least", 0.5)
  measure.target("share of that speed with edits", mean(ratios.edits), "at least", 0.5)
  measure.target("share of that speed with lasting edits", mean(ratios.lasting), "at least", 0.5)
end

for _, kind in ipairs(KINDS) do
  if kind.name == (args.only or kind.name) then
    run(kind)
  end
end
