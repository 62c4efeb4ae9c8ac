-- Whole-map calls against the same loops over plain Lua arrays, on a cave.
local caves = require("examples.generators.caves")
local measure = require("bench.support.measure")
local memcpy = require("native.memcpy")
local wf = require("wayfare")

local TARGET = measure.runtime == "LuaJIT" and 1 or 10
local floor = math.floor

---@param count integer
---@param value any
---@return any[]
local function array(count, value)
  local items = {}
  for i = 1, count do
    items[i] = value
  end
  return items
end

---Value noise as a Lua programmer would write it for speed, from a table of random numbers.
---@param out number[]
---@param side integer
---@param lattice number[] 256 x 256 of them
local function plain_noise(out, side, lattice)
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      local sum, weight, step = 0, 4 / 7, 1 / 16
      for _ = 1, 3 do
        local col, row = floor(x * step), floor(y * step)
        local s, t, at = x * step - col, y * step - row, row * 256 + col + 1
        s, t = s * s * (3 - 2 * s), t * t * (3 - 2 * t)
        local upper = lattice[at] + (lattice[at + 1] - lattice[at]) * s
        local lower = lattice[at + 256] + (lattice[at + 257] - lattice[at + 256]) * s
        sum, weight, step = sum + weight * (upper + (lower - upper) * t), weight / 2, step * 2
      end
      out[y * side + x + 1] = sum
    end
  end
end

---Labels by flood fill. The border is all wall, so no step leaves the array.
---@param open integer[] 1 on floor
---@param side integer
---@param labels integer[]
---@param stack integer[]
local function plain_components(open, side, labels, stack)
  for i = 1, side * side do
    labels[i] = open[i] - 1
  end
  local count, steps = 0, { 1, side, -1, -side }
  for first = 1, side * side do
    if labels[first] == 0 then
      local top = 1
      count = count + 1
      stack[1], labels[first] = first, count
      while top > 0 do
        local at = stack[top]
        top = top - 1
        for n = 1, 4 do
          local beside = at + steps[n]
          if labels[beside] == 0 then
            top = top + 1
            stack[top], labels[beside] = beside, count
          end
        end
      end
    end
  end
end

---Each case is a name, the call, and the plain loop, on flat arrays that are made before.
---@param side integer
---@param named boolean whether the layers are
---@return table[] layer_cases
---@return table[] map_cases
local function cases(side, named)
  local size = side * side
  local map = caves.generate(1, side, side)
  local layer = named and map:layer("a") or map:scratch_layer()
  local other, cave = named and map:layer("b") or map:scratch_layer(), map:find("floor")
  local field = map:mover({ cost = { floor = 1, wall = false } }):field(cave:at(1))
  layer:add(field)
  local costs = layer:values()
  layer:fill(0)
  layer:add(cave)
  local open, terrain, members = layer:values(), {}, {}
  for i = 1, size do
    terrain[i] = open[i] == 1 and "floor" or "wall"
    members[#members + 1] = open[i] == 1 and i or nil
  end
  other:noise()
  layer:noise { seed = 2 }
  local a, b, spare, found = layer:values(), other:values(), array(size, 0.5), array(size, 0)
  local lattice, turn, rng = other:values(), 0, wf.random(1)

  -- Edits alternate, so that each changes something.
  local function either(first, second)
    turn = turn + 1
    return turn % 2 == 0 and first or second
  end

  -- stylua: ignore
  local layer_cases = {
    { "noise", function() layer:noise { seed = either(1, 2) } end,
      function() plain_noise(spare, side, lattice) end },
    { "scale", function() layer:scale(either(2, 0.5)) end, function()
      local factor = either(2, 0.5)
      for i = 1, size do a[i] = a[i] * factor end
    end },
    { "add a layer", function() layer:add(other, 0.5) end, function()
      for i = 1, size do a[i] = a[i] + 0.5 * b[i] end
    end },
    { "add a field", function() layer:add(field, 0.5) end, function()
      for n = 1, #members do local i = members[n]; a[i] = a[i] + 0.5 * costs[i] end
    end },
    { "add a region", function() layer:add(cave, 0.5) end, function()
      for n = 1, #members do local i = members[n]; a[i] = a[i] + 0.5 end
    end },
    { "diffuse", function() layer:diffuse(0.5, cave) end, function()
      for n = 1, #members do
        local i = members[n]
        local own = a[i]
        spare[i] = own + 0.125 * (open[i + 1] * (a[i + 1] - own) + open[i - 1] * (a[i - 1] - own)
          + open[i + side] * (a[i + side] - own) + open[i - side] * (a[i - side] - own))
      end
      a, spare = spare, a
    end },
    { "find", function() other:find(0.4, 0.6) end, function()
      local count = 0
      for i = 1, size do
        if b[i] >= 0.4 and b[i] <= 0.6 then count = count + 1; found[count] = i end
      end
    end },
    { "count_neighbors", function() layer:count_neighbors(cave, 8) end, function()
      for i = side + 2, size - side - 1 do
        local up, down = i - side, i + side
        spare[i] = open[up - 1] + open[up] + open[up + 1] + open[i - 1] + open[i + 1]
          + open[down - 1] + open[down] + open[down + 1]
      end
    end },
    { "fill", function() layer:fill(either(0.5, 1.5)) end, function()
      local value = either(0.5, 1.5)
      for i = 1, size do a[i] = value end
    end },
  }
  local painted, tiles, values, stack = map:copy(), map:tiles(), layer:values(), array(size, 0)
  local names = array(size, "wall")
  -- stylua: ignore
  local map_cases = {
    { "map:find", function() map:find { "floor", "door" } end, function()
      local count = 0
      for i = 1, size do
        local name = terrain[i]
        if name == "floor" or name == "door" then count = count + 1; found[count] = i end
      end
    end },
    { "map:fill", function() painted:fill(cave, either("mud", "floor")) end, function()
      local name = either("mud", "floor")
      for n = 1, #members do names[members[n]] = name end
    end },
    { "map:rectangle", function() map:rectangle(1, 1, side - 2, side - 2) end, function()
      local count = 0
      for y = 1, side - 2 do
        for x = 1, side - 2 do count = count + 1; found[count] = y * side + x end
      end
    end },
    { "components", function() cave:components() end,
      function() plain_components(open, side, found, stack) end },
    { "pick from map:find", function() rng:pick(map:find("floor")) end, function()
      local count = 0
      for i = 1, size do
        if terrain[i] == "floor" then count = count + 1; found[count] = i end
      end
      return found[math.random(count)]
    end },
    { "pick from a region", function() rng:pick(cave) end },
    { "wf.map{ tiles }", function() wf.map { grid = "square", tiles = tiles } end },
    { "map:tiles", function() map:tiles() end },
    { "values", function() other:values(values) end },
    { "set_values", function() layer:set_values(values) end },
  }
  return layer_cases, map_cases
end

---@param prefix string
---@param list table[]
local function report(prefix, list)
  for _, case in ipairs(list) do
    local ours, plain = measure.race(case[2], case[3])
    local what = ("%-28s %9.1f us"):format(prefix .. case[1], ours * 1e6)
    if plain then
      measure.target(what .. ", times as fast as arrays", plain / ours, "at least", TARGET)
    else
      measure.row("%s", what)
    end
  end
end

---@param what string
---@param map wayfare.Map
---@param bytes integer
local function report_copy(what, map, bytes)
  local ours, warm, new = measure.race(function()
    map:copy()
  end, memcpy(bytes))
  measure.row("%-28s %9.1f us", what, ours * 1e6)
  measure.target("  times a memcpy between warm buffers", ours / warm, "at most", 3)
  measure.target("  times a memcpy into new memory", ours / new, "at most", 3)
end

---Copies are timed before the arrays are made, as collecting those would be counted too.
---@param side integer
local function report_copies(side)
  local map = caves.generate(1, side, side)
  report_copy("copy of terrain", map, side * side * 2)
  map:layer("a"):noise()
  map:layer("b"):noise()
  report_copy("copy with two layers", map, side * side * 18)
end

for _, side in ipairs({ 256, 810 }) do
  measure.section(("Whole maps of %d x %d"):format(side, side))
  report_copies(side)
  local layer_cases, map_cases = cases(side, false)
  report("", map_cases)
  report("scratch: ", layer_cases)
  report("named: ", (cases(side, true)))
end
