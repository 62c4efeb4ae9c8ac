-- Values that are wrong, extreme or foreign almost anywhere.
local wf = require("wayfare")

local LIMIT = 2 ^ 24

local cycle = {}
cycle[1], cycle.cost, cycle.steps = cycle, cycle, cycle

local function raise()
  error("a callback failed", 0)
end

-- stylua: ignore
local NUMBERS = {
  0, -1, -0.0, 0.5, 1 / 3, 0.001, 0.0009, 9, 31, 64, 257, 360, 10000, 10001, 65536, 1e6, 1e9, -1e9,
  LIMIT, -LIMIT, LIMIT + 1, 2 * LIMIT, -2 * LIMIT, 2 ^ 26, 2 ^ 31 - 1, 2 ^ 31, -2 ^ 31, 2 ^ 32,
  2.5e12, 1e14, 2 ^ 53, 2 ^ 63, -2 ^ 63, 1e30, -1e30, 1e300, 1.7e308, -1.7e308, 5e-324, 1e-30,
  1 / 0, -1 / 0, 0 / 0, rawget(math, "maxinteger"), rawget(math, "mininteger"),
}

-- stylua: ignore
local OTHERS = {
  true, false, "", "3", "x", "q", "\0", "a\0b", "\255\192", "%s%n%d", ("é"):rep(300), "__gc",
  "grid", {}, { {} }, { 1, 2 }, { 0 / 0, 1 / 0 }, { [2] = 1 }, { [true] = 1 }, { [2 ^ 53] = 1 },
  { format = 1 }, cycle,
  setmetatable({}, { __index = raise, __len = raise, __tostring = raise, __pairs = raise }),
  raise, type, function() end, coroutine.create(raise), io.stdin, wf.remove,
}

local CELLS = {}
for _, x in ipairs({ -LIMIT, -1, 0, 1000, LIMIT }) do
  CELLS[#CELLS + 1] = wf.square(x, x)
  CELLS[#CELLS + 1] = wf.square(x, -LIMIT)
  CELLS[#CELLS + 1] = wf.hex(x, -x)
  CELLS[#CELLS + 1] = wf.hex(0, x)
end

-- An error that Lua itself words has slipped past the checks of arguments.
local function is_explained(problem)
  return type(problem) == "string"
    and not problem:find("lua/wayfare/[^ ]* attempt ")
    and not problem:find("lua/wayfare/[^ ]* bad ")
end

return { numbers = NUMBERS, cells = CELLS, others = OTHERS, is_explained = is_explained }
