-- A digest of exact values. Its sums stay below 2^53, so integers and doubles give the same result.
local Digest = {}
Digest.__index = Digest

local TAGS = { ["nil"] = 1, boolean = 2, whole = 3, double = 4, string = 5, table = 6, cell = 7 }

-- `word` is a whole number from 0 to 2^30.
local function mix(self, word)
  self.high = (self.high * 1000003 + word) % 2147483647
  self.low = (self.low * 786433 + word) % 2147483629
end

-- The whole numbers m and e with x = m * 2^e and 2^52 <= m < 2^53. Scaling by two loses nothing.
local function split(x)
  local exponent = 0
  while x < 2 ^ 44 do
    x, exponent = x * 256.0, exponent - 8
  end
  while x < 2 ^ 52 do
    x, exponent = x * 2.0, exponent - 1
  end
  while x >= 2 ^ 53 do
    x, exponent = x / 2, exponent + 1
  end
  return x, exponent
end

local add = {}

-- Every bit counts, the sign of zero too. 3 and 3.0 are alike, since some Luas have only one.
function add.number(self, x)
  assert(x == x, "an answer is NaN")
  local sign = (x < 0 or 1 / x < 0) and 1 or 0
  x = math.abs(x)
  if x < 2 ^ 29 and x % 1 == 0 then
    mix(self, TAGS.whole)
    return mix(self, x * 2 + sign)
  end
  local mantissa, exponent = 0, 0
  if x < math.huge then
    mantissa, exponent = split(x)
  end
  mix(self, TAGS.double)
  mix(self, (exponent + 2048) * 2 + sign)
  mix(self, math.floor(mantissa / 2 ^ 26))
  mix(self, mantissa % 2 ^ 26)
end

add["nil"] = function(self)
  mix(self, TAGS["nil"])
end

function add.boolean(self, value)
  mix(self, TAGS.boolean)
  mix(self, value and 1 or 0)
end

function add.string(self, text)
  mix(self, TAGS.string)
  mix(self, #text)
  for i = 1, #text do
    mix(self, text:byte(i))
  end
end

function add.userdata(self, cell)
  local a, b = cell:unpack()
  mix(self, TAGS.cell)
  mix(self, (a + 2 ^ 24) * 2 + (cell.grid == "hex" and 1 or 0))
  mix(self, b + 2 ^ 24)
end

-- A list, with any string keys after it in order.
function add.table(self, value)
  local names = {}
  for key in pairs(value) do
    names[#names + 1] = type(key) == "string" and key or nil
  end
  table.sort(names)
  mix(self, TAGS.table)
  mix(self, #value)
  mix(self, #names)
  for i = 1, #value do
    self:add(value[i])
  end
  for _, name in ipairs(names) do
    self:add(name, value[name])
  end
end

-- Takes nil, booleans, numbers, strings, cells and tables of them.
function Digest:add(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    add[type(value)](self, value)
    if self.watch then
      self.watch(value)
    end
  end
  return self
end

-- Takes all that a result's `each` gives.
function Digest:each(result)
  self:add(#result)
  for a, b, c, d in result:each() do
    self:add(a, b, c, d)
  end
end

-- Takes what a query for a path returned.
function Digest:path(path, why)
  self:add(why)
  if path then
    self:add(path.cost, path.turns, path.complete)
    self:each(path)
  end
end

function Digest:text()
  return ("%08x%08x"):format(self.high, self.low)
end

-- `watch`, if given, is called with each value.
return function(watch)
  return setmetatable({ high = 1, low = 1, watch = watch }, Digest)
end
