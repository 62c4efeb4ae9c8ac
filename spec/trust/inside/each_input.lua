-- Records the calls that the operations make, and repeats them with one bad value at a time: in
-- each argument of each function, and in each option. Random arguments seldom get that far, since
-- the first bad one ends the call. It fails if the operations leave out a function or an option.
local injector = require("spec.trust.inside.injector")

local api = require("spec.trust.inside.api")
local bad_values = require("spec.trust.inside.bad_values")
local collector = require("spec.support.collector")
local held = require("wayfare.core").internal.held

local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local MEMORY_FOR_A_CALL = 2 ^ 20

local recorded
for _, target in ipairs(api.functions()) do
  target.holder[target.key] = function(...)
    if recorded then
      recorded[#recorded + 1] = { target = target, arguments = { ... }, count = select("#", ...) }
    end
    return target.action(...)
  end
end

local function calls_of(operation)
  local act, calls = operation(), {}
  recorded = calls
  act()
  recorded = nil
  return calls
end

-- Values of every kind, and the extremes of the kind that the good value has.
local function lists_for(good)
  local kind = type(good) == "userdata" and getmetatable(good)
  local is_cell = kind == "wayfare.Square" or kind == "wayfare.Hex"
  local extremes = type(good) == "number" and bad_values.numbers or is_cell and bad_values.cells
  return { bad_values.others, extremes or { -1, 0 / 0, 2 ^ 31, bad_values.cells[1] } }
end

local problems, tried, trials = {}, {}, 0

local function spoil(call, name, holder, key)
  local good = holder[key]
  local count = holder == call.arguments and math.max(call.count, key) or call.count
  for _, list in ipairs(lists_for(good)) do
    for _, value in ipairs(list) do
      holder[key], trials = value, trials + 1
      injector.cap(MEMORY_FOR_A_CALL)
      local ok, problem = pcall(call.target.action, unpack(call.arguments, 1, count))
      injector.cap()
      if not ok and not bad_values.is_explained(problem) then
        problems[#problems + 1] = ("%s = %s: %s"):format(name, type(value), tostring(problem))
      end
    end
  end
  holder[key] = good
end

local operations, subjects = require("spec.trust.inside.operations"), {}
for subject in pairs(operations) do
  subjects[#subjects + 1] = subject
end
table.sort(subjects)

local function spoil_calls(operation)
  for _, call in ipairs(calls_of(operation)) do
    tried[call.target.name] = true
    api.each_input(call.target, call.arguments, function(name, holder, key)
      if not tried[name] then
        tried[name] = true
        spoil(call, name, holder, key)
      end
    end)
  end
end

collector.collect()
local before = held()
for _, subject in ipairs(subjects) do
  for _, entry in ipairs(operations[subject]) do
    spoil_calls(entry.operation)
  end
end
collector.collect()
if held() ~= before then
  problems[#problems + 1] = ("%d bytes of core memory leaked"):format(held() - before)
end

local names = 0
for name in pairs(api.names()) do
  names = names + 1
  problems[#problems + 1] = not tried[name] and name .. " is in no operation" or nil
end
table.sort(problems)
print(table.concat(problems, "\n"))
print(("%d names, %d trials"):format(names, trials))
assert(#problems == 0, "see above")
