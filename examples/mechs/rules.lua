-- In the style of BattleTech: a unit faces one side of its hex, and turning by a side costs a
-- point. Each gait is a mover of its own.
local GROUND = { clear = 1, rough = 2, woods = 2, heavy_woods = 3, water = 2 }

local function on_foot(pivot, steps)
  return {
    cost = GROUND,
    shortfall = "first_step", -- a whole move always buys one hex
    pivot = pivot,
    steps = steps,
  }
end

return {
  movement = {
    walking = on_foot { cost = 1, back = 1 },
    running = on_foot({ cost = 1 }, { { to = "water", forbid = true } }),
    jumping = { default = 1 }, -- over anything, and it lands facing any way
  },
  points = { walking = 4, running = 6, jumping = 4 },

  -- Whether an attack from this hex hits a unit's back.
  is_behind = function(attacker, target, facing)
    return target:line(attacker)[2] == target - facing
  end,
}
