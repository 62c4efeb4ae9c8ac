-- Lays roads, rivers, hills, stairs, traps and armies over a benchmark map.
local new_random = require("spec.support.random")

---@class Country
---@field map wayfare.Map
---@field starts wayfare.Cell[]
---@field goals wayfare.Cell[]
---@field enemies wayfare.Cell[]
---@field allies wayfare.Cell[]
---@field origin wayfare.Cell

---A line that wanders by a cell now and then.
---@param along integer
---@param number integer
---@return integer
local function wander(along, number)
  return math.floor(4 * math.sin(along / 11 + number) + 0.5)
end

---Roads every 32 cells both ways, a river every 48 with a bridge under each road and a broken
---fence along it, and hills of up
---to six levels with a cliff here and there.
---@param map wayfare.Map
local function add_land(map)
  local road, height = map:layer("road"), map:layer("height")
  for y = 0, map.height - 1 do
    for x = 0, map.width - 1 do
      local cell = map:cell(x, y)
      local crosswise = (y - wander(x, math.floor((y + 16) / 32))) % 32 < 2
      if map:terrain(cell) ~= "wall" then
        local lengthwise = (x - wander(y, math.floor((x + 16) / 32))) % 32 < 2
        local hills = 2 + math.sin(x / 13) + math.sin(y / 17 + x / 41)
        local cliff = math.sin(x / 9) * math.sin(y / 7) > 0.9 and 2 or 0
        road:set(cell, (crosswise or lengthwise) and 1 or 0)
        height:set(cell, math.floor(hills + 0.5) + cliff)
      end
      for _, other in ipairs(map:neighbors(cell)) do
        local col, row = map:tile(other)
        local bank = math.floor((x - wander(y, 0) + 8) / 48)
        if bank < math.floor((col - wander(row, 0) + 8) / 48) then
          map:set_edge("river", cell, other, true)
          map:set_edge("bridge", cell, other, crosswise)
          map:set_edge("fence", cell, other, y % 32 >= 8)
        end
      end
    end
  end
end

---@param scene Scene
---@param library? wayfare
---@return Country
return function(scene, library)
  local map, starts, goals = scene:map(library)
  local random, taken = new_random(3), {}
  for i = 1, #starts do
    taken[starts[i]], taken[goals[i]] = true, true
  end
  local function free_cell()
    local cell
    repeat
      cell = map:cell(random:int(0, map.width - 1), random:int(0, map.height - 1))
    until map:terrain(cell) ~= "wall" and not taken[cell]
    taken[cell] = true
    return cell
  end
  add_land(map)
  local country = { map = map, starts = starts, goals = goals, enemies = {}, allies = {} }
  country.origin = starts[1] - starts[1]
  for i = 1, 25 do
    country.enemies[i], country.allies[i] = free_cell(), free_cell()
  end
  for _ = 1, 4 do
    local a, b = free_cell(), free_cell()
    map:link("stairs", a, b, 5)
    map:link("stairs", b, a, 5)
  end
  map:link("stairs", free_cell(), free_cell(), 1)
  for _, enemy in ipairs(country.enemies) do
    for cell in map:region(enemy:range(4)):each() do
      map:layer("threat"):set(cell, 2)
    end
  end
  return country
end
