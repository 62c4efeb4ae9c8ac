-- faults.lua SUBJECT [MOST]: makes each kind of trouble at each allocation of the subject's
-- operations. After MOST allocations in a row, it skips more and more of them.
local trouble = require("spec.trust.inside.trouble")

local collector = require("spec.support.collector")
local held = require("wayfare.core").internal.held
local operations = require("spec.trust.inside.operations")
local portrait = require("spec.trust.inside.portrait")

local subject, most = arg[1], tonumber(arg[2]) or math.huge
local trials, failures, intrusions = 0, 0, 0

local function expect(what, expected, actual)
  if expected ~= actual then
    error(("%s\nexpected: %s\nactual:   %s"):format(what, expected, actual), 0)
  end
end

local function gather(came, ok, ...)
  return came, ok, ok and { ... } or ...
end

-- Readers and rule sets give their problems as `nil, problem`.
local function problem_of(ok, answer)
  local problem = not ok and tostring(answer) or answer[1] == nil and answer[2]
  return type(problem) == "string" and (not ok or problem:find("memory")) and problem
end

-- Either the answer is right, or the error is clean, nothing has changed, and a retry works.
local function starve(operation, kind, n, truth)
  local act, look = operation()
  local came, ok, answer = gather(trouble.call(kind, n, act))
  local problem = problem_of(ok, answer)
  if problem then
    failures = failures + 1
    expect("the error", "not enough memory", problem:match("not enough memory") or problem)
    expect("the objects after the error", truth.before, portrait(look()))
    answer = { act() }
  end
  expect("the answer", truth.answer, portrait(answer))
  expect("the objects afterwards", truth.after, portrait(look()))
  return came
end

-- An edit in mid-call may change the answer, but no object may be left out of date.
local function intrude(operation, n)
  local act, _, world = operation()
  local came, _, answer = gather(trouble.interrupt(n, act, function()
    intrusions = intrusions + 1
    world:meddle(n)
    act()
  end))
  portrait(answer)
  expect("the objects afterwards", portrait(world:ask_afresh()), portrait(world:ask()))
  return came
end

local function truth_of(operation)
  local _, untouched = operation()
  local act, look = operation()
  return { before = portrait(untouched()), answer = portrait({ act() }), after = portrait(look()) }
end

local function sweep(name, operation, kind, truth)
  collector.collect()
  local before, n, came = held(), 0, true
  while came do
    n, trials = n + 1 + math.floor(n / most * (1 + trials % 3) / 2), trials + 1
    local ok
    if kind == "collect" then
      ok, came = pcall(intrude, operation, n)
    else
      ok, came = pcall(starve, operation, kind, n, truth)
    end
    assert(ok, ("%s, %s at allocation %d: %s"):format(name, kind, n, tostring(came)))
  end
  collector.collect()
  expect(("%s, %s: bytes of core memory"):format(name, kind), before, held())
end

local sound = true
trouble.hasten_collector()
for _, entry in ipairs(operations[subject]) do
  local truth = truth_of(entry.operation)
  for _, kind in ipairs({ "once", "twice", "forever", "collect" }) do
    local ok, problem = pcall(sweep, entry.name, entry.operation, kind, truth)
    if not ok then
      print(problem)
      sound = false
    end
  end
end
print(("%d trials, %d clean errors, %d intrusions"):format(trials, failures, intrusions))
assert(sound, "see above")
