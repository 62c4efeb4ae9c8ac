-- Steers the garbage collector in the same way on every runtime.
local collector = {}

-- Makes a piece of garbage that runs the function when it is collected.
function collector.finalizer(action)
  local newproxy = rawget(_G, "newproxy")
  if newproxy then
    getmetatable(newproxy(true)).__gc = action
  else
    setmetatable({}, { __gc = action })
  end
end

-- Sets how long it waits between cycles, as a percentage, and returns the old setting.
function collector.set_pause(pause)
  if _VERSION >= "Lua 5.5" then
    return collectgarbage("param", "pause", pause)
  end
  return collectgarbage("setpause", pause)
end

-- Frees all garbage, even that which other garbage with a finalizer holds.
function collector.collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

-- What `make` returns, after it has been finalized and brought back by another finalizer.
function collector.raise(make)
  local raised
  -- A cycle under way could find the value alive and the finalizer dead.
  collectgarbage()
  collectgarbage("stop")
  coroutine.wrap(function()
    local made = make()
    collector.finalizer(function()
      raised = made
    end)
  end)()
  collectgarbage("restart")
  collector.collect()
  return assert(raised, "it was not collected")
end

return collector
