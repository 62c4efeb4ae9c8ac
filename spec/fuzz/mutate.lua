-- Changes one token of a text: a number to one at an edge, or a word to another.
local new_random = require("spec.support.random")

local NUMBERS = {}
for number in
  ([[
  0 1 2 3 7 -1 -2 -0.0 0.5 1.5 -0.5 0.001 128 129 255 256 10000 65535 65536 8192 16777215 16777216
  -16777216 16777217 67108864 268435456 2147483647 2147483648 -2147483649 4294967295 4294967296
  9007199254740993 9223372036854775807 -9223372036854775808 1e15 1e-15 1e100 1e308 -1e308 1e999
  5e-324 0.30000000000000004
]]):gmatch("%S+")
do
  NUMBERS[#NUMBERS + 1] = number
end

local VALUES = { "true", "false", "null", "[]", "{}", "[0,0]", '""', "1", '"1"', "[[]]", "{{}}" }

local function find_all(text, pattern)
  local found = {}
  for from, to in text:gmatch("()" .. pattern .. "()") do
    found[#found + 1] = { from = from, to = to }
  end
  return found
end

return function(words)
  -- Without `by`, a token becomes another from the same text.
  local changes = {
    { pattern = "%-?%d[%d.]*", by = NUMBERS },
    { pattern = "%-?%d[%d.]*", by = NUMBERS },
    { pattern = "%-?%d[%d.]*", by = VALUES },
    { pattern = "%-?%d[%d.]*" },
    { pattern = "[%a$][%w-]*", by = words },
    { pattern = "[%a$][%w-]*" },
    { pattern = '"[^"]*"', by = VALUES },
    { pattern = "%[[^][]*%]", by = VALUES },
    { pattern = "{[^{}]*}", by = VALUES },
    { pattern = "{[^{}]*}" },
    { pattern = "<[^<>]*/>" },
    { pattern = "[^\n]*\n" },
  }
  return function(text, seed)
    local random = new_random(seed)
    local change = random:pick(changes)
    local tokens = find_all(text, change.pattern)
    if not tokens[1] then
      return text .. random:pick(words)
    end
    local old, other = random:pick(tokens), random:pick(tokens)
    local new = change.by and random:pick(change.by) or text:sub(other.from, other.to - 1)
    return text:sub(1, old.from - 1) .. new .. text:sub(old.to)
  end
end
