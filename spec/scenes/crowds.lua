-- Crowds, and units that steer along a live field.
local crowds = {}

local UNITS, TICKS = 24, 16

-- Two teams, some units with a goal of their own, and some with none.
function crowds.ticks(world, random, digest)
  for i, rules in ipairs(world.mover_rules) do
    if not rules.footprint and random:chance(0.5) then
      local crowd = world:mover(i):crowd()
      local camps = { world:some_cells(random, 8), world:open_cell(random):range(1) }
      for id = 1, UNITS do
        local goals = camps[id % 4] or id % 8 > 0 and world:open_cell(random) or nil
        digest:add(crowd:set(id, world:open_cell(random), goals))
      end
      for _ = 1, TICKS do
        digest:add(crowd:step(), crowd:at(random:int(1, UNITS)))
      end
      for id = 1, UNITS do
        digest:add(crowd:at(id))
      end
    end
  end
end

function crowds.steering(world, random, digest)
  local mover = world:mover(random:int(1, #world.mover_rules))
  local xs, ys = {}, {}
  for i = 1, 40 do
    local x, y = world:cell(random):unpack()
    xs[i], ys[i] = x + random:int(-9, 9) / 7, y + random:int(-9, 9) / 7
  end
  digest:add(mover:field(world:some_cells(random, 3), { live = true }):steer(xs, ys))
end

return crowds
