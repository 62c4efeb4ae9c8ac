-- What the driver calls. A target is { seeds, words, run }. `run(input, measure)` raises on a
-- finding, and else returns what it read, or nil and why it was refused.
local mutate = require("spec.fuzz.mutate")

local function unmeasured(...)
  return 0, 0, pcall(...)
end

return function(name, measure)
  local target = require("spec.fuzz.targets." .. name)
  -- The seeds load every module, which no input should pay for. Each must also be a good file.
  for _, seed in ipairs(target.seeds) do
    assert(target.run(seed, unmeasured))
  end
  local function run(input)
    target.run(input, measure)
  end
  return run, mutate(target.words)
end
