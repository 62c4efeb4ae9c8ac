-- Coordinates, picking and culling beside the same in plain Lua tables; and how spreads scale.
local measure = require("bench.support.measure")
local svg = require("wayfare.svg")
local wf = require("wayfare")

local COUNT = 1000
local floor, abs, max, min = math.floor, math.abs, math.max, math.min

-- The plain peer: a hex is a table, and a table key is a number made from it.
local Plain = {}
Plain.__index = Plain

local function plain(q, r)
  return setmetatable({ q = q, r = r }, Plain)
end

function Plain.__add(a, b)
  return plain(a.q + b.q, a.r + b.r)
end

function Plain:distance(other)
  local q, r = other.q - self.q, other.r - self.r
  return max(abs(q), abs(r), abs(q + r))
end

function Plain:key()
  return self.q * 65537 + self.r
end

function Plain:range(radius)
  local cells = {}
  for r = -radius, radius do
    for q = max(-radius, -r - radius), min(radius, radius - r) do
      cells[#cells + 1] = plain(self.q + q, self.r + r)
    end
  end
  return cells
end

-- Pointy hexes of 28 by 32, by rounding in cube coordinates.
local function plain_pick(x, y)
  local r = (y - 16) / 24
  local q = (x - 14) / 28 - r / 2
  local whole_q, whole_r, whole_s = floor(q + 0.5), floor(r + 0.5), floor(0.5 - q - r)
  local off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s + q + r)
  if off_q > off_r and off_q > off_s then
    return plain(-whole_r - whole_s, whole_r)
  end
  return plain(whole_q, off_r > off_s and -whole_q - whole_s or whole_r)
end

local layout = wf.layout { kind = "pointy", width = 28, height = 32 }
local hexes, plains, xs, ys, by_hex, by_key = {}, {}, {}, {}, {}, {}
for i = 1, COUNT do
  xs[i], ys[i] = i * 37 % 1280 + 0.37, i * 91 % 720 + 0.4
  hexes[i], plains[i] = layout:pick(xs[i], ys[i]), plain_pick(xs[i], ys[i])
  assert(hexes[i] == wf.hex(plains[i].q, plains[i].r), "the two ways of picking disagree")
  by_hex[hexes[i]], by_key[plains[i]:key()] = i, i
end

-- Results are stored, so that LuaJIT cannot drop the work.
local results = {}

local function compare(name, count, native, peer)
  local ours, theirs = measure.race(native, peer)
  local format = "%-34s %8.0f ns, plain Lua %8.0f ns: %6.2f times its speed"
  measure.row(format, name, ours / count * 1e9, theirs / count * 1e9, theirs / ours)
end

local function compare_each(name, native, peer)
  compare(name, COUNT, function()
    for i = 1, COUNT do
      results[i] = native(i)
    end
  end, function()
    for i = 1, COUNT do
      results[i] = peer(i)
    end
  end)
end

measure.section("Coordinates, for one call")
local serial = 0
compare_each("a new coordinate", function(i)
  serial = serial % 1000000 + 1
  return wf.hex(serial, i)
end, function(i)
  serial = serial % 1000000 + 1
  return plain(serial, i)
end)
compare_each("a + b", function(i)
  return hexes[i] + hexes[1]
end, function(i)
  return plains[i] + plains[1]
end)
compare_each("a.q", function(i)
  return hexes[i].q
end, function(i)
  return plains[i].q
end)
compare_each("a:distance(b)", function(i)
  return hexes[i]:distance(hexes[1])
end, function(i)
  return plains[i]:distance(plains[1])
end)
compare_each("units[cell]", function(i)
  return by_hex[hexes[i]]
end, function(i)
  return by_key[plains[i]:key()]
end)
compare_each("layout:pick(x, y)", function(i)
  return layout:pick(xs[i], ys[i])
end, function(i)
  return plain_pick(xs[i], ys[i])
end)

measure.section("Bulk calls")
compare("a:range(10), for each cell", 331, function()
  results[1] = hexes[1]:range(10)
end, function()
  results[1] = plains[1]:range(10)
end)

local function plain_threat(units)
  local threatened, count = {}, 0
  for _, unit in ipairs(units) do
    for _, cell in ipairs(unit:range(5)) do
      count, threatened[cell:key()] = count + (threatened[cell:key()] and 0 or 1), true
    end
  end
  return count
end

local field =
  wf.map { grid = "hex", width = 80, height = 60, origin = { -10, -10 }, fill = "plain" }
local units, plain_units = {}, {}
for i = 1, 50 do
  units[i], plain_units[i] = hexes[i], plains[i]
end
assert(#field:region(units):spread(0, 5) == plain_threat(plain_units), "the two threats disagree")
compare("within 5 of any of 50 units", 1, function()
  results[1] = field:region(units):spread(0, 5)
end, function()
  results[1] = plain_threat(plain_units)
end)

local function frame()
  local count = 0
  for _ in layout:visible(0, 0, 1920, 1080) do
    count = count + 1
  end
  return count
end
measure.row(
  "layout:visible at 1920 x 1080: %d cells in %.0f us",
  frame(),
  measure.race(frame) * 1e6
)

measure.section("Spreads and outlines")
local function open_map(side)
  return wf.map { grid = "square", width = side, height = side, fill = "plain" }
end

local function spread(region, least, most)
  return function()
    results[1] = region:spread(least, most, "euclidean")
  end
end

local small, large, middle = open_map(64), open_map(4096), wf.square(2048, 2048)
local on_small, on_large = measure.race(
  spread(small:region(wf.square(32, 32):range(5)), 2, 3),
  spread(large:region(middle:range(5)), 2, 3)
)
measure.row("61 cells, 2 to 3, on 64 x 64: %.1f us", on_small * 1e6)
measure.target("the same on 4096 x 4096, as a multiple", on_large / on_small, "at most", 2)

local scattered = {}
for i = 1, 20000 do
  scattered[i] = middle + wf.square(i * i % 509, i * 7 % 503)
end
local crowd = large:region(scattered)
for _, band in ipairs({ { 0, 3 }, { 0, 300 }, { 0, math.huge }, { 299, 300 } }) do
  local seconds = measure.race(spread(crowd, band[1], band[2]))
  local format = "%d scattered cells, %g to %g: %d cells in %.1f ms"
  measure.row(format, #crowd, band[1], band[2], #results[1], seconds * 1e3)
end

local disc = large:region(middle):spread(0, 1000, "euclidean")
local seconds = measure.race(function()
  results[1] = disc:outline()
end)
measure.row("outline of %d cells: %d sides in %.1f ms", #disc, #results[1], seconds * 1e3)

measure.section("Pictures")
local island = open_map(256)
for cell in island:region(wf.square(128, 128)):spread(100, math.huge, "euclidean"):each() do
  island:set_terrain(cell, "water")
end
seconds = measure.race(function()
  results[1] = svg.draw(island)
end)
measure.row("an island of 256 x 256: %d bytes in %.0f ms", #results[1], seconds * 1e3)
local blank = open_map(1024)
seconds = measure.race(function()
  results[1] = svg.draw(blank)
end)
measure.row("a blank map of 1024 x 1024: %d bytes in %.0f ms", #results[1], seconds * 1e3)
