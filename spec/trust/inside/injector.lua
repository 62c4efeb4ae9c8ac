-- Injects failed allocations and finalizers into a call. Require it before wayfare.
assert(not package.loaded["wayfare.core"], "wayfare already has the real allocator")
local allocator = require("allocator")
local collector = require("spec.support.collector")

local injector =
  { cap = allocator.cap, call = allocator.call, include_script = allocator.include_script }

local jit = rawget(_G, "jit")
if jit then
  require("wayfare") -- while the compiler is on, so that its reads go through the FFI
  jit.off() -- the compiler allocates when it pleases
  -- LuaJIT itself crashes if memory runs out in one of these, unless it was called from C.
  for _, name in ipairs({ "char", "lower", "reverse", "sub", "upper" }) do
    rawset(string, name, allocator.shield(string[name]))
  end
  rawset(_G, "tostring", allocator.shield(tostring))
end

-- From now on each step of the collector goes as far as running finalizers.
function injector.collect_whole_cycles()
  if _VERSION >= "Lua 5.4" then
    collectgarbage("generational")
  else
    collectgarbage("setpause", 200)
    collectgarbage("setstepmul", _VERSION == "Lua 5.1" and 0 or 1e8)
  end
end

-- From now on the collector starts each cycle as soon as the last has ended.
function injector.collect_continuously()
  if _VERSION >= "Lua 5.5" then
    collectgarbage("incremental")
    collector.set_pause(100)
  elseif _VERSION == "Lua 5.4" then
    collectgarbage("incremental", 100, 100, 8)
  else
    collectgarbage("setpause", 100)
    collectgarbage("setstepmul", 400)
  end
end

-- As `call`, but a finalizer runs `intruder` as soon after the nth allocation as Lua can.
function injector.interrupt(n, action, intruder)
  local function finish(...)
    intruder = nil
    collectgarbage("restart")
    return ...
  end
  collectgarbage("stop")
  collector.finalizer(function()
    if intruder then
      pcall(intruder)
    end
  end)
  return finish(allocator.call("collect", n, action))
end

return injector
