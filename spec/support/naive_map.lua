-- Seeded maps for the whole-map calls, and those calls done cell by cell.
local new_random = require("spec.support.random")
local worlds = require("spec.support.worlds")

local naive_map = {}

local TERRAINS = { { "a", "b" }, { "a", "a", "a", "b", "c", false }, { "a", "b", "b", false } }

-- Calls `test(map, random, tiles)` on every grid, offset and wrap: narrow, small and larger.
function naive_map.each_frame(test)
  local seed = 0
  for _, grid in ipairs({ "square", "hex" }) do
    for _, offset in ipairs({ false, "odd-r", "even-r", "odd-q", "even-q" }) do
      for _, wrap in ipairs({ false, "x", "y", "xy" }) do
        for _, sides in ipairs({ { 1, 2 }, { 1, 5 }, { 6, 13 } }) do
          seed = seed + 1
          local random = new_random(seed)
          local map = worlds.map(random, {
            grid = grid,
            offset = offset,
            wrap = wrap,
            least = sides[1],
            most = sides[2],
            terrains = random:pick(TERRAINS),
          })
          local ok, problem = pcall(test, map, random, worlds.cells(map))
          assert(ok, ("seed %d: %s"):format(seed, tostring(problem)))
        end
      end
    end
  end
end

-- About half of the tiles, holes too: in one of the forms of *cells*, and as a set.
function naive_map.some(map, random, tiles)
  local list, set = {}, {}
  local form = random:int(1, 3)
  for _, cell in ipairs(tiles) do
    if random:chance(0.55) and (form < 3 or map:terrain(cell)) then
      table.insert(list, random:int(1, #list + 1), cell)
      set[cell] = true
    end
  end
  list[#list + 1] = list[1]
  return ({ list, set, map:region(list) })[form], set
end

-- Raises unless two lists have the same items. Quicker than assert.same.
function naive_map.same(expected, actual)
  assert(#expected == #actual, ("expected %d items, got %d"):format(#expected, #actual))
  for i = 1, #expected do
    if expected[i] ~= actual[i] then
      error(("item %d: expected %s, got %s"):format(i, tostring(expected[i]), tostring(actual[i])))
    end
  end
end

-- The components of a region, as lists, by flood fill.
function naive_map.components(map, region, count)
  local cells, label, parts, order = region:cells(), {}, {}, {}
  for _, first in ipairs(cells) do
    if not label[first] then
      local part, queue = {}, { first }
      parts[#parts + 1], label[first], order[part] = part, part, #parts
      for _, cell in ipairs(queue) do
        for _, beside in ipairs(map:neighbors(cell, count)) do
          if region:has(beside) and not label[beside] then
            queue[#queue + 1], label[beside] = beside, part
          end
        end
      end
    end
    table.insert(label[first], first)
  end
  table.sort(parts, function(a, b)
    return #a > #b or #a == #b and order[a] < order[b]
  end)
  return parts
end

return naive_map
