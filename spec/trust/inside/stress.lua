-- stress.lua CALLS [SEED]: calls every function of the module and of its types, with good and bad
-- arguments, while the collector, finalizers, metamethods and a failing allocator get in the way.
local trouble = require("spec.trust.inside.trouble")

local Maker = require("spec.trust.inside.maker")
local collector = require("spec.support.collector")
local declarations = require("spec.support.declarations")
local held = require("wayfare.core").internal.held
local new_random = require("spec.support.random")
local new_world = require("spec.trust.inside.world")
local portrait = require("spec.trust.inside.portrait")
local wf = require("wayfare")

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local CALLS_IN_A_ROUND, MEMORY_FOR_A_CALL = 500, 2 ^ 20
local wanted, first_seed = tonumber(arg[1]), tonumber(arg[2]) or 1

-- Every function that a game can reach, with its declaration if it has one.
local function discover()
  local declared, targets = {}, {}
  for _, file in ipairs(declarations.read()) do
    for _, entry in ipairs(file.name ~= "love" and file.entries or {}) do
      declared[("%s.%s"):format(entry.owner or "", entry.name)] = entry
    end
  end
  local function add(owner, functions, is_method)
    for key, action in pairs(functions) do
      if type(action) == "function" then
        local name = owner .. "." .. key
        local target = { name = name, action = action, owner = is_method and owner, answers = 0 }
        targets[#targets + 1], target.entry = target, declared[name]
      end
    end
  end
  add("wayfare", wf)
  add("wayfare.svg", require("wayfare.svg"))
  for _, metatable in pairs(debug.getregistry()) do
    local owner = type(metatable) == "table" and rawget(metatable, "__metatable")
    if type(owner) == "string" and declared["." .. owner] then
      add(owner, metatable, true)
      add(owner, rawget(metatable, 2) or {}, true)
    end
  end
  table.sort(targets, function(a, b)
    return a.name < b.name
  end)
  return targets
end

-- Some functions load their modules when first called. If memory runs out just then, the `require`
-- of LuaJIT and Lua 5.1 refuses those modules ever after.
for _, action in pairs(wf) do
  pcall(action)
end
wf.map({ grid = "hex", rows = { "." } }):serialize()
assert(wf.load("a.txt", { read = Maker.read }))

local TARGETS = discover()
local counts, complaints = { calls = 0, answers = 0, intrusions = 0 }, {}

local function furnish(maker, world)
  local map, from, to = world.map, world.from, world.to
  local mover = world:get("mover", "plain")
  local march = wf.march({ from = from, to = to, speed = 0.5, depart = 0 })
  local rules = assert(wf.ruleset("base.lua", { read = Maker.read }))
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
    maker:keep(getmetatable(object), object, map)
  end
  maker.scripts = assert(wf.ruleset("base.lua", { read = Maker.read, memory = 2e6 }))
  maker:keep("wayfare.Rules", rules, map)
  maker:keep("wayfare.MapDump", map:dump(), map)
  maker:keep("wayfare.RandomDump", wf.random(1):dump(), map)
  maker:keep("wayfare.MarchDump", march:dump(), map)
  for _, name in ipairs({ "echo", "call", "walk" }) do
    maker:keep("function", maker.scripts[name], map)
    objects[#objects + 1] = maker.scripts[name]
  end
  objects[#objects + 1] = map.layout:visible(0, 0, 99, 99, map)
  return objects
end

-- One of each kind of object, finalized and then brought back by another finalizer.
local function raise_dead(random, grid)
  local dead = collector.raise(function()
    return furnish(Maker.new(random), new_world(grid))
  end)
  for _, object in ipairs(dead) do
    dead[getmetatable(object) or "function"] = object
  end
  assert(not pcall(dead[1].terrains, dead[1]), "the map was not finalized")
  return dead
end

-- The arguments for one call, and how many.
local function arguments_for(maker, target)
  local random, arguments = maker.random, {}
  if target.owner then
    local object, map = maker:recall(target.owner)
    maker.map, arguments[1] = map or maker.map, maker:spoiled(object)
  end
  local count = target.owner and 1 or 0
  for _, parameter in ipairs(target.entry and target.entry.params or {}) do
    for _ = 1, parameter.name == "..." and random:int(2, 3) or 1 do
      count = count + 1
      if not parameter.optional or random:chance(0.6) then
        arguments[count] = maker:make(parameter.type, parameter.name)
      end
    end
  end
  for _ = 1, target.entry and 0 or random:int(1, 2) do
    count = count + 1
    local kind = random:pick({ target.owner or "wayfare.Map", "wayfare.Cells", "integer" })
    arguments[count] = random:chance(0.8) and maker:make(kind) or maker:wild()
  end
  return arguments, random:chance(maker.spoil) and random:int(0, count + 2) or count
end

local function keep_results(maker, target, map, ...)
  for i = 1, math.min(select("#", ...), 3) do
    local value = select(i, ...)
    local declared = target.entry and target.entry.returns[i]
    local kind = type(value) == "userdata" and getmetatable(value)
    if kind == "wayfare.Map" then
      if pcall(value.terrains, value) and value.width * value.height < 2000 then
        maker:keep(kind, value, value)
      end
    elseif kind or type(value) == "function" then
      maker:keep(kind or "function", value, map)
    elseif type(value) == "table" and declared and declared.type:find("Dump$") then
      maker:keep(declared.type, value, map)
    end
  end
end

-- An error that Lua itself words has slipped past the checks of arguments.
local function judge(target, problem)
  local text = type(problem) == "string" and problem or "an error that is a " .. type(problem)
  if type(problem) ~= "string" or text:find("lua/wayfare/[^ ]* [ab][ta][td][e ]") then
    complaints[target.name .. ": " .. text] = true
  end
end

-- Makes one call. `run` is like pcall, but first returns one more value.
local function call(maker, run)
  local random = maker.random
  local target = random:pick(TARGETS)
  if random:chance(0.05) then
    target = { name = "a returned function", action = maker:recall("function"), answers = 0 }
  elseif target.name:find("__gc$") then
    target = { name = target.name, action = target.action, owner = "nothing", answers = 0 }
    maker.spoil = 0
  end
  local arguments, count = arguments_for(maker, target)
  if target.owner == "nothing" then
    arguments[1] = random:pick(maker.dead) -- only the debug library could finalize the living
  end
  local map = maker.map
  local script = target.owner and random:chance(0.05) and maker.scripts
  local function action()
    if script then
      return script.method(target.name:match("[^.]*$"), unpack(arguments, 1, count))
    end
    return target.action(unpack(arguments, 1, count))
  end
  local function finish(_, ok, ...)
    trouble.cap()
    counts.calls = counts.calls + 1
    if ok then
      counts.answers, target.answers = counts.answers + 1, target.answers + 1
      keep_results(maker, target, map, ...)
    elseif not maker.meddled then
      judge(target, (...))
    end
  end
  maker.again = action
  trouble.cap(MEMORY_FOR_A_CALL)
  finish(run(action))
end

local function plainly(action)
  return false, pcall(action)
end

-- What a finalizer, a metamethod or a callback does in the middle of a call.
local function meddler(maker, world)
  local random = maker.random
  local deeds = {
    function()
      world:meddle(random:int(1, 1000))
    end,
    function()
      maker.map:set_terrain(
        maker:cell(),
        random:pick({ false, "wall", "new " .. random:int(1, 99) })
      )
    end,
    function()
      maker.again()
    end,
    function()
      call(maker, plainly)
    end,
    function()
      for _, made in ipairs(maker.tables) do
        for key, value in next, made do
          rawset(made, key, random:chance(0.5) and maker:wild(value) or nil)
        end
      end
      collectgarbage()
    end,
  }
  return function()
    if maker.meddles > 0 then
      maker.meddles, maker.meddled = maker.meddles - 1, true
      counts.intrusions = counts.intrusions + 1
      pcall(random:pick(deeds))
    end
  end
end

local function runner(maker, restless)
  local random = maker.random
  return function(action)
    local n = random:int(1, random:pick({ 2, 6, 30 }))
    maker.meddles, maker.meddled = 3, false
    if random:chance(0.1) then
      return trouble.call(random:pick({ "once", "twice", "forever" }), n, action)
    elseif restless then
      collector.finalizer(maker.meddle)
    elseif random:chance(0.4) then
      return trouble.interrupt(n, action, maker.meddle)
    end
    return plainly(action)
  end
end

local function play_round(seed)
  local random = new_random(seed)
  local grid, restless = random:pick({ "square", "hex" }), seed % 2 == 0
  local world = new_world(grid, random:pick({ false, "x", "xy" }), random:pick({ 1, 1, 2, 4 }))
  local maker = Maker.new(random)
  maker.dead, maker.meddle, maker.meddles = raise_dead(random, grid), meddler(maker, world), 0
  furnish(maker, world)
  trouble[restless and "never_rest" or "hasten_collector"]()
  local run = runner(maker, restless)
  for _ = 1, CALLS_IN_A_ROUND do
    maker.map, maker.tables, maker.spoil = world.map, {}, random:pick({ 0, 0, 0.05, 0.15, 0.4 })
    call(maker, function(action)
      local function stop_meddling(...)
        maker.meddles = 0
        return ...
      end
      return stop_meddling(run(action))
    end)
  end
  trouble.hasten_collector()
  local afresh, kept = { pcall(world.ask_afresh, world) }, { pcall(world.ask, world) }
  if afresh[1] ~= kept[1] or kept[1] and portrait(afresh) ~= portrait(kept) then
    complaints[("seed %d: old movers and visions disagree with new ones"):format(seed)] = true
  end
end

collector.collect() -- the maps that loaded the modules
local before = held()
for round = 1, math.ceil(wanted / CALLS_IN_A_ROUND) do
  play_round(first_seed + round - 1)
end
collector.collect()
complaints[("%d bytes of core memory leaked"):format(held() - before)] = held() ~= before or nil

for _, target in ipairs(TARGETS) do
  local can_answer = not target.name:find("__newindex$") and not target.name:find("__gc$")
  complaints[target.name .. " never answered"] = can_answer and target.answers == 0 or nil
end
for complaint in pairs(complaints) do
  print(complaint)
end
local summary = "%d functions, %d calls, %d answers, %d intrusions"
print(summary:format(#TARGETS, counts.calls, counts.answers, counts.intrusions))
assert(next(complaints) == nil, "see above")
