-- Rule scripts: the cost of a call, of searching under a script's rules, and of loading.
local data = require("wayfare.script.data")
local measure = require("bench.support.measure")
local new_random = require("spec.support.random")
local wf = require("wayfare")

local compile = rawget(_G, "loadstring") or load
local CALLS = 1000

local RULES = [[return {
  first = function(a, b) return a end,
  distance = function(a, b) return a:distance(b) end,
  step = function(from, to, cost, map) return cost end,
  edit = function(map, cell) map:layer("heat"):set(cell, 1) end,
  infantry = { cost = { plain = 1, forest = 2, hills = 3, wall = false }, diagonal = "octile" },
}]]

local function load_rules(state)
  return assert(wf.ruleset("rules.lua", {
    state = state,
    read = function()
      return RULES
    end,
  }))
end

local own, scripted = compile(RULES)(), load_rules()

-- Calls the function on each two neighbors of a list of `count` cells, round and round.
local function calls_of(action, count)
  local cells = {}
  for i = 0, CALLS do
    cells[i] = wf.hex(i % count % 31, math.floor(i % count / 31))
  end
  return function()
    for i = 1, CALLS do
      action(cells[i - 1], cells[i])
    end
  end
end

local function time_calls(what, name, count)
  local plain, guarded = measure.race(calls_of(own[name], count), calls_of(scripted[name], count))
  measure.row("%s: %.0f ns, plain %.0f ns", what, guarded / CALLS * 1e9, plain / CALLS * 1e9)
  if measure.runtime == "Lua 5.4" then
    measure.target("  times a plain call", guarded / plain, "at most", 30)
  end
end

local function time_searches()
  local random = new_random(1)
  local map = wf.map { grid = "square", width = 128, height = 128, fill = "plain" }
  for _ = 1, 5000 do
    local cell = map:cell(random:int(1, 126), random:int(1, 126))
    map:set_terrain(cell, random:pick { "forest", "hills", "wall" })
  end
  local from, to = map:cell(0, 0), map:cell(127, 127)
  local function search_with(rules)
    local mover = map:mover(rules)
    mover:prepare()
    return function()
      return mover:path(from, to).cost, #mover:reach(from, 30)
    end
  end
  local by_game, by_script = search_with(own.infantry), search_with(scripted.infantry)
  assert(by_game() == by_script())
  local game, script = measure.race(by_game, by_script)
  measure.row(
    "a path and a reach: %.0f us, with the game's own table %.0f us",
    script * 1e6,
    game * 1e6
  )
  measure.target("times the game's own (1, but for noise)", script / game, "at most", 1.05)
end

local function time_steps()
  local map, calls = wf.map { grid = "square", width = 128, height = 128, fill = "plain" }, 0
  local function flood_with(step)
    local mover = map:mover { default = 1, step = step }
    return function()
      mover:field(wf.square(0, 0))
    end
  end
  flood_with(function(_, _, cost)
    calls = calls + 1
    return cost
  end)()
  local game, script = measure.race(flood_with(own.step), flood_with(scripted.step))
  measure.row("a step: %.0f ns, the game's own %.0f ns", script / calls * 1e9, game / calls * 1e9)
end

local function time_writable(entries)
  local map, state = wf.map { grid = "square", width = 512, height = 512, fill = "plain" }, {}
  for i = 1, entries do
    state["key" .. i] = i
  end
  local edit, writable = load_rules({ format = 1, state = state }).edit, wf.writable(map)
  local seconds = measure.race(function()
    edit(writable, wf.square(1, 1))
  end)
  measure.row("one edit, with %d values in wf.state: %.1f us", entries, seconds * 1e6)
end

local function time_loading()
  measure.row("a small rule set: %.0f us", measure.race(load_rules) * 1e6)
  local row = ("1, 22, 3, 145, "):rep(256) .. "\n"
  local text = "return { data = {\n" .. row:rep(1024) .. "} }"
  local plain, contained = measure.race(function()
    compile(text)()
  end, function()
    assert(data(text, "map.lua"))
  end)
  measure.row("a million numbers: %.0f ms, by Lua itself %.0f ms", contained * 1e3, plain * 1e3)
  measure.target("times Lua's own load", contained / plain, "at most", 3)
end

measure.section("Calls into a script, with two coordinates")
time_calls("the same two, returning one", "first", 2)
time_calls("1,000 different ones, returning one", "first", CALLS)
time_calls("1,000 different ones, returning their distance", "distance", CALLS)
measure.section("Writable calls")
time_writable(0)
time_writable(1000)
measure.section("Loading scripts")
time_loading()
measure.section("Searching under a script's rules")
time_searches()
time_steps()
