-- Timing and reporting for the benchmarks. Times are processor time.
local measure = {}

local ROUNDS, ROUND_SECONDS = 5, 0.05

---@param action fun()
---@return number seconds for one call
local function time_round(action)
  collectgarbage()
  local calls, batch, started = 0, 1, os.clock()
  repeat
    for _ = 1, batch do
      action()
    end
    calls, batch = calls + batch, batch * 2
  until os.clock() - started >= ROUND_SECONDS
  return (os.clock() - started) / calls
end

---Times the functions in turn, several times over, and returns the best seconds a call of each.
---@param ... fun()
---@return number ...
function measure.race(...)
  local actions, best = { ... }, {}
  for _ = 1, ROUNDS do
    for i, action in ipairs(actions) do
      best[i] = math.min(best[i] or math.huge, time_round(action))
    end
  end
  return (rawget(table, "unpack") or rawget(_G, "unpack"))(best)
end

---Times one call, and returns its first two results too.
---@param action fun(): any, any
---@return number seconds
---@return any
---@return any
function measure.once(action)
  local started = os.clock()
  local first, second = action()
  return os.clock() - started, first, second
end

---@param values number[]
---@return number
function measure.geometric_mean(values)
  local sum = 0
  for _, value in ipairs(values) do
    sum = sum + math.log(value)
  end
  return math.exp(sum / #values)
end

---The running Lua's name.
---@type string
measure.runtime = rawget(_G, "jit") and "LuaJIT" or _VERSION

---Prints a heading.
---@param title string
function measure.section(title)
  print(("\n%s (%s)"):format(title, measure.runtime))
end

---Prints one indented line.
---@param format string
---@param ... any
function measure.row(format, ...)
  print("  " .. format:format(...))
end

---Prints a figure beside its target.
---@param what string
---@param value number
---@param relation "at least"|"at most"
---@param target number
function measure.target(what, value, relation, target)
  local met = relation == "at least" and value >= target
    or relation == "at most" and value <= target
  measure.row(
    "%s: %.2f (target: %s %g, %s)",
    what,
    value,
    relation,
    target,
    met and "met" or "MISSED"
  )
end

return measure
