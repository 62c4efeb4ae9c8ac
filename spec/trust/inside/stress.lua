-- stress.lua CALLS [SEED]: calls every function of the module and of its types, with good and bad
-- arguments, while the collector, finalizers, metamethods and a failing allocator get in the way.
local injector = require("spec.trust.inside.injector")

local Generator = require("spec.trust.inside.generator")
local api = require("spec.trust.inside.api")
local bad_values = require("spec.trust.inside.bad_values")
local collector = require("spec.support.collector")
local held = require("wayfare.core").internal.held
local new_random = require("spec.support.random")
local new_world = require("spec.trust.inside.world")
local snapshot = require("spec.trust.inside.snapshot")
local wf = require("wayfare")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local CALLS_IN_A_ROUND, MEMORY_FOR_A_CALL = 500, 2 ^ 20
local wanted, first_seed = tonumber(arg[1]), tonumber(arg[2]) or 1

-- Some functions load their modules when first called. If memory runs out just then, the `require`
-- of LuaJIT and Lua 5.1 refuses those modules ever after.
for _, action in pairs(wf) do
  pcall(action)
end
wf.map({ grid = "hex", rows = { "." } }):serialize()
assert(wf.load("a.txt", { read = Generator.read }))

local TARGETS = api.functions()
local counts, problems = { calls = 0, answers = 0, intrusions = 0 }, {}

local function make_objects(generator, world)
  local map, from, to = world.map, world.from, world.to
  local mover = world:get("mover", "plain")
  local march = wf.march({ from = from, to = to, speed = 0.5, depart = 0 })
  local rules = assert(wf.ruleset("base.lua", { read = Generator.read }))
  local crowd = mover:crowd()
  crowd:set(1, from, to)
  crowd:set(2, to, from)
  -- stylua: ignore
  local objects = {
    map, map.layout, map:layer("height"), map:find("forest"), map:fog(), mover, mover:field(to),
    mover:path(from, to, { partial = true }), mover:reach(from, 3), mover:search(from, to), march,
    map:danger({ { mover = mover, from = from, budget = 2 } }), wf.march_list({ march }),
    wf.square(1, 2), wf.hex(1, 2), wf.remove, wf.random(1), map:scratch_layer(),
    world:get("mover", "rich"):field(to, { live = true }), crowd,
  }
  for _, name in ipairs({ "level", "rich", "large", "asking", "leaping", "pivoting", "free" }) do
    objects[#objects + 1] = world:get("mover", name)
  end
  for _, name in ipairs({ "line", "walled", "high", "combat", "flood" }) do
    objects[#objects + 1] = world:get("vision", name)
  end
  for _, object in ipairs(objects) do
    generator:keep(getmetatable(object), object, map)
  end
  generator.scripts = assert(wf.ruleset("base.lua", { read = Generator.read, memory = 2e6 }))
  generator:keep("wayfare.Rules", rules, map)
  generator:keep("wayfare.MapDump", map:dump(), map)
  generator:keep("wayfare.RandomDump", wf.random(1):dump(), map)
  generator:keep("wayfare.MarchDump", march:dump(), map)
  for _, name in ipairs({ "echo", "call", "walk", "append", "keep" }) do
    generator:keep("function", generator.scripts[name], map)
    objects[#objects + 1] = generator.scripts[name]
  end
  objects[#objects + 1] = map.layout:visible(0, 0, 99, 99, map)
  return objects
end

-- One of each kind of object, finalized and then brought back by another finalizer.
local function finalized_objects(random, grid)
  local dead = collector.raise(function()
    return make_objects(Generator.new(random), new_world(grid))
  end)
  for _, object in ipairs(dead) do
    dead[getmetatable(object) or "function"] = object
  end
  assert(not pcall(dead[1].terrains, dead[1]), "the map was not finalized")
  return dead
end

-- The arguments for one call, and how many.
local function arguments_for(generator, target)
  local random, arguments = generator.random, {}
  if target.owner then
    local object, map = generator:recall(target.owner)
    generator.map, arguments[1] = map or generator.map, generator:spoiled(object)
  end
  local count = target.owner and 1 or 0
  for _, parameter in ipairs(target.entry and target.entry.params or {}) do
    for _ = 1, parameter.name == "..." and random:int(2, 3) or 1 do
      count = count + 1
      if not parameter.optional or random:chance(0.6) then
        arguments[count] = generator:make(parameter.type, parameter.name)
      end
    end
  end
  for _ = 1, target.entry and 0 or random:int(1, 2) do
    count = count + 1
    local kind = random:pick({ target.owner or "wayfare.Map", "wayfare.Cells", "integer" })
    arguments[count] = random:chance(0.8) and generator:make(kind) or generator:bad_value()
  end
  return arguments, random:chance(generator.spoil) and random:int(0, count + 2) or count
end

local function keep_results(generator, target, map, ...)
  for i = 1, math.min(select("#", ...), 3) do
    local value = select(i, ...)
    local declared = target.entry and target.entry.returns[i]
    local kind = type(value) == "userdata" and getmetatable(value)
    if kind == "wayfare.Map" then
      if pcall(value.terrains, value) and value.width * value.height < 2000 then
        generator:keep(kind, value, value)
      end
    elseif kind or type(value) == "function" then
      generator:keep(kind or "function", value, map)
    elseif type(value) == "table" and declared and declared.type:find("Dump$") then
      generator:keep(declared.type, value, map)
    end
  end
end

-- Makes one call. `run` is like pcall, but first returns one more value.
local function call(generator, run)
  local random = generator.random
  local target = random:pick(TARGETS)
  if random:chance(0.05) then
    target = { name = "a returned function", action = generator:recall("function") }
  elseif target.name:find("__gc$") then
    target = { name = target.name, key = target.key, action = target.action, owner = "nothing" }
    generator.spoil = 0
  end
  local arguments, count = arguments_for(generator, target)
  if target.owner == "nothing" then
    arguments[1] = random:pick(generator.dead) -- only the debug library could finalize the living
  end
  local map = generator.map
  local script = target.owner and random:chance(0.05) and generator.scripts
  local writes = script and target.owner == "wayfare.Map" and random:chance(0.5)
  local function action()
    if script and writes then
      return script.method(target.key, wf.writable(arguments[1]), unpack(arguments, 2, count))
    elseif script then
      return script.method(target.key, unpack(arguments, 1, count))
    end
    return target.action(unpack(arguments, 1, count))
  end
  local function finish(_, ok, ...)
    injector.cap()
    counts.calls = counts.calls + 1
    if ok then
      counts.answers, target.answered = counts.answers + 1, true
      keep_results(generator, target, map, ...)
    elseif not generator.meddled and not bad_values.is_explained((...)) then
      problems[target.name .. ": " .. tostring((...))] = true
    end
  end
  generator.again = action
  injector.cap(MEMORY_FOR_A_CALL)
  finish(run(action))
end

local function plainly(action)
  return false, pcall(action)
end

-- What a finalizer, a metamethod or a callback does in the middle of a call.
local function meddler(generator, world)
  local random = generator.random
  local actions = {
    function()
      world:meddle(random:int(1, 1000))
    end,
    function()
      generator.map:set_terrain(
        generator:cell(),
        random:pick({ false, "wall", "new " .. random:int(1, 99) })
      )
    end,
    function()
      generator.again()
    end,
    function()
      call(generator, plainly)
    end,
    function()
      for _, made in ipairs(generator.tables) do
        for key, value in next, made do
          rawset(made, key, random:chance(0.5) and generator:bad_value(value) or nil)
        end
      end
      collectgarbage()
    end,
  }
  return function()
    if generator.meddles > 0 then
      generator.meddles, generator.meddled = generator.meddles - 1, true
      counts.intrusions = counts.intrusions + 1
      pcall(random:pick(actions))
    end
  end
end

local function runner(generator, continuous)
  local random = generator.random
  return function(action)
    local n = random:int(1, random:pick({ 2, 6, 30 }))
    generator.meddles, generator.meddled = 3, false
    if random:chance(0.1) then
      return injector.call(random:pick({ "once", "twice", "forever" }), n, action)
    elseif continuous then
      collector.finalizer(generator.meddle)
    elseif random:chance(0.4) then
      return injector.interrupt(n, action, generator.meddle)
    end
    return plainly(action)
  end
end

local function play_round(seed)
  local random = new_random(seed)
  local grid, continuous = random:pick({ "square", "hex" }), seed % 2 == 0
  local world = new_world(grid, random:pick({ false, "x", "xy" }), random:pick({ 1, 1, 2, 4 }))
  local generator = Generator.new(random)
  generator.dead, generator.meddle, generator.meddles =
    finalized_objects(random, grid), meddler(generator, world), 0
  make_objects(generator, world)
  injector[continuous and "collect_continuously" or "collect_whole_cycles"]()
  local run = runner(generator, continuous)
  for _ = 1, CALLS_IN_A_ROUND do
    generator.map, generator.tables, generator.spoil =
      world.map, {}, random:pick({ 0, 0, 0.05, 0.15, 0.4 })
    call(generator, function(action)
      local function stop_meddling(...)
        generator.meddles = 0
        return ...
      end
      return stop_meddling(run(action))
    end)
  end
  injector.collect_whole_cycles()
  local afresh, kept = { pcall(world.ask_afresh, world) }, { pcall(world.ask, world) }
  if afresh[1] ~= kept[1] or kept[1] and snapshot(afresh) ~= snapshot(kept) then
    problems[("seed %d: old movers and visions disagree with new ones"):format(seed)] = true
  end
end

collector.collect() -- the maps that loaded the modules
local before = held()
for round = 1, math.ceil(wanted / CALLS_IN_A_ROUND) do
  play_round(first_seed + round - 1)
end
collector.collect()
problems[("%d bytes of core memory leaked"):format(held() - before)] = held() ~= before or nil

for _, target in ipairs(TARGETS) do
  local can_answer = not target.name:find("__newindex$") and not target.name:find("__gc$")
  problems[target.name .. " never answered"] = can_answer and not target.answered or nil
end
for problem in pairs(problems) do
  print(problem)
end
local summary = "%d functions, %d calls, %d answers, %d intrusions"
print(summary:format(#TARGETS, counts.calls, counts.answers, counts.intrusions))
assert(next(problems) == nil, "see above")
