-- Busted's output for `./dev test-previous`. It passes if the specs that fail are exactly those in
-- the list of differences, whose path is its argument, and each fails as the list says.
local KINDS =
  { ["corrected answer"] = true, ["now a feature"] = true, ["internal name"] = true, memory = true }

local function text_of(message)
  return type(message) == "table" and message.message or tostring(message)
end

-- What is wrong, as a list of texts.
local function compare(differences, failures)
  local problems, listed, seen = {}, {}, {}
  for _, difference in ipairs(differences) do
    assert(KINDS[difference.kind] and difference.why, "no reason for " .. difference.spec)
    listed[difference.spec] = difference
  end
  for _, failure in ipairs(failures) do
    local difference, message = listed[failure.name], text_of(failure.message)
    seen[failure.name] = true
    local rest = difference and message:gsub(difference.ignore or "^$", "")
    if not (rest and rest:find(difference.says, 1, true)) then
      local verdict = difference and "fails in another way than is listed" or "fails"
      problems[#problems + 1] = ("%s: %s\n%s"):format(verdict, failure.name, message)
    end
  end
  for _, difference in ipairs(differences) do
    if not seen[difference.spec] then
      problems[#problems + 1] = "is listed, but does not fail: " .. difference.spec
    end
  end
  return problems
end

return function(options)
  local busted = require("busted")
  local handler = require("busted.outputHandlers.base")()
  local differences = dofile(options.arguments[1])
  busted.subscribe({ "exit" }, function()
    local failures = handler.failures
    for _, failure in ipairs(handler.errors) do
      failures[#failures + 1] = failure
    end
    local problems = compare(differences, failures)
    for _, problem in ipairs(problems) do
      print(problem .. "\n")
    end
    local summary = "specs: %d passed, %d skipped, %d listed as different, %d problems"
    print(summary:format(handler.successesCount, handler.pendingsCount, #differences, #problems))
    os.exit(#problems == 0 and handler.successesCount > 0 and 0 or 1)
  end)
  return handler
end
