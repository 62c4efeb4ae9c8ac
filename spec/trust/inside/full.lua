-- Lets a script's memory run out after each allocation of a call in turn, and then calls again.
-- LuaJIT and older Luas are left with a half-resized table if the wrong one is refused.
local injector = require("spec.trust.inside.injector")

local wf = require("wayfare")

-- Each table is filled so that its array part grows while it has a hash part too.
local SCRIPT = [[
  local wf = require("wayfare")
  local ballast, kept, filled = ("x"):rep(1e5), {}, 0
  local function work(callbacks)
    local made = {}
    for i = 1, 40 do
      kept[i % 2 == 0 and i - 1 or i + 1], kept["key" .. i] = true, wf.hex(i, 0)
      filled = i
      made[i] = function() return #ballast end
    end
    return made, callbacks
  end
  local function count()
    local keys = 0
    for _ in next, kept do keys = keys + 1 end
    for i = 1, filled do
      assert(kept[i % 2 == 0 and i - 1 or i + 1] and kept["key" .. i], "a value is lost")
    end
    return keys, filled
  end
  return { work = work, count = count, halt = function() return ballast:rep(1e3) end }]]

local function read()
  return SCRIPT
end

local callbacks = {}
for i = 1, 40 do
  callbacks[i] = function()
    return i
  end
end

local n, halts, came = 0, 0, true
while came do
  local rules = assert(wf.ruleset("a.lua", { read = read }))
  assert(not pcall(rules.halt) and rules.count() == 0) -- which collects the garbage of loading
  injector.include_script(rules.work)
  local ok, problem
  n = n + 1
  came, ok, problem = injector.call("full", n, function()
    return rules.work(callbacks)
  end)
  assert(ok or problem:find("not enough memory") or problem:find("too large"), problem)
  halts = halts + (ok and 0 or 1)

  local keys, filled = rules.count()
  assert(keys == 2 * filled or keys == 2 * filled + 1 or keys == 2 * filled + 2, n)
  local made, back = rules.work(callbacks)
  for i = 1, 40 do
    assert(made[i]() == 1e5 and back[i] == callbacks[i], n)
  end
  assert(rules.count() == 80, n)
end
print(("%d trials, %d halts"):format(n, halts))
