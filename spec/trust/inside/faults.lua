-- faults.lua SUBJECT [MOST]: injects each kind of fault at each allocation of the subject's
-- operations. After MOST allocations in a row, it skips more and more of them.
local injector = require("spec.trust.inside.injector")

local collector = require("spec.support.collector")
local held = require("wayfare.core").internal.held
local operations = require("spec.trust.inside.operations")
local snapshot = require("spec.trust.inside.snapshot")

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
local function fail_allocation(operation, kind, n, expected)
  local act, look = operation()
  local came, ok, answer = gather(injector.call(kind, n, act))
  local problem = problem_of(ok, answer)
  if problem then
    failures = failures + 1
    expect("the error", "not enough memory", problem:match("not enough memory") or problem)
    expect("the objects after the error", expected.before, snapshot(look()))
    answer = { act() }
  end
  expect("the answer", expected.answer, snapshot(answer))
  expect("the objects afterwards", expected.after, snapshot(look()))
  return came
end

-- An edit in mid-call may change the answer, but no object may be left out of date.
local function interrupt(operation, n)
  local act, _, world = operation()
  local came, _, answer = gather(injector.interrupt(n, act, function()
    intrusions = intrusions + 1
    world:meddle(n)
    act()
  end))
  snapshot(answer)
  expect("the objects afterwards", snapshot(world:ask_afresh()), snapshot(world:ask()))
  return came
end

local function expected_of(operation)
  local _, untouched = operation()
  local act, look = operation()
  return { before = snapshot(untouched()), answer = snapshot({ act() }), after = snapshot(look()) }
end

local function sweep(name, operation, kind, expected)
  collector.collect()
  local before, n, came = held(), 0, true
  while came do
    n, trials = n + 1 + math.floor(n / most * (1 + trials % 3) / 2), trials + 1
    local ok
    if kind == "collect" then
      ok, came = pcall(interrupt, operation, n)
    else
      ok, came = pcall(fail_allocation, operation, kind, n, expected)
    end
    assert(ok, ("%s, %s at allocation %d: %s"):format(name, kind, n, tostring(came)))
  end
  collector.collect()
  expect(("%s, %s: bytes of core memory"):format(name, kind), before, held())
end

local sound = true
injector.collect_whole_cycles()
for _, entry in ipairs(operations[subject]) do
  local expected = expected_of(entry.operation)
  for _, kind in ipairs({ "once", "twice", "forever", "collect" }) do
    local ok, problem = pcall(sweep, entry.name, entry.operation, kind, expected)
    if not ok then
      print(problem)
      sound = false
    end
  end
end
print(("%d trials, %d clean errors, %d intrusions"):format(trials, failures, intrusions))
assert(sound, "see above")
