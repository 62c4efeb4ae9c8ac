-- Seeded random numbers that are the same on every runtime (the Park-Miller generator).
local Random = {}
Random.__index = Random

-- A whole number from `least` to `most`.
function Random:int(least, most)
  self.state = self.state * 48271 % 2147483647
  return least + math.floor(self.state / 2147483647 * (most - least + 1))
end

function Random:chance(share)
  return self:int(1, 1000000) <= share * 1000000
end

function Random:pick(list)
  return list[self:int(1, #list)]
end

return function(seed)
  local random = setmetatable({ state = seed * 7919 % 2147483646 + 1 }, Random)
  for _ = 1, 3 do
    random:int(0, 1)
  end
  return random
end
