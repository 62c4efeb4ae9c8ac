-- Rooms and corridors, as in Rogue. Try: wayfare show examples/generators/rooms.lua --seed 1
local wf = require("wayfare")

-- The map is cut into plots of this size, with a room in each.
local PLOT_WIDTH, PLOT_HEIGHT = 12, 8

---Digs from `a` along its row, and then along the column of `b`.
---@param map wayfare.Map
---@param a wayfare.Square
---@param b wayfare.Square
local function dig(map, a, b)
  local bend = wf.square(b.x, a.y)
  map:fill(a:line(bend), "path")
  map:fill(bend:line(b), "path")
end

---@param seed integer
---@param width? integer
---@param height? integer
---@return wayfare.Map
local function generate(seed, width, height)
  width, height = width or 48, height or 32
  local map = wf.map { grid = "square", width = width, height = height, fill = "wall" }
  local rng, rooms, above = wf.random(seed), {}, {}

  for top = 0, height - PLOT_HEIGHT, PLOT_HEIGHT do
    local beside
    for left = 0, width - PLOT_WIDTH, PLOT_WIDTH do
      local w, h = rng:int(4, PLOT_WIDTH - 3), rng:int(3, PLOT_HEIGHT - 2)
      local col, row = left + rng:int(1, PLOT_WIDTH - w - 1), top + rng:int(1, PLOT_HEIGHT - h - 1)
      rooms[#rooms + 1] = map:rectangle(col, row, w, h)
      local center = wf.square(col + math.floor(w / 2), row + math.floor(h / 2))

      -- A corridor to one earlier room connects them all. A second one makes a loop.
      local earlier = {}
      earlier[#earlier + 1] = beside
      earlier[#earlier + 1] = above[left]
      for i, other in ipairs(rng:shuffle(earlier)) do
        if i == 1 or rng:float() < 0.25 then
          dig(map, center, other)
        end
      end
      beside, above[left] = center, center
    end
  end

  for _, room in ipairs(rooms) do
    map:fill(room, "floor")
  end
  return map
end

return { generate = generate }
