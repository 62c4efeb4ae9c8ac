-- Adds operations to the list of a subject. An operation sets up anew, and returns a function that
-- acts, one that looks at the objects involved, and its world.
local new_world = require("spec.trust.inside.world")

local operations = {}

-- `set_up` gets a world of each kind, and returns the action, then any object that it changes.
local function define(subject, name, kinds, set_up)
  operations[subject] = operations[subject] or {}
  for _, kind in ipairs(kinds) do
    local function operation()
      local world = new_world(kind[1], kind[2], kind[3])
      local action, changed = set_up(world, world.map, world.from, world.to)
      local function look()
        return { subject == "maps" and world.map or false, world:ask(), changed }
      end
      return action, look, world
    end
    table.insert(operations[subject], { name = name .. " on " .. kind[1], operation = operation })
  end
end

-- For the usual action: one call, whose function and arguments `set_up` returns.
local function call(subject, name, kinds, set_up)
  define(subject, name, kinds, function(...)
    local action, a, b, c, d, e = set_up(...)
    return function()
      return action(a, b, c, d, e)
    end,
      getmetatable(a) == "wayfare.Fog" and a or nil
  end)
end

-- A kind of world is the arguments of world.lua.
local SQUARES, HEXES = { "square" }, { "hex", "x" }

return {
  operations = operations,
  define = define,
  call = call,
  SQUARES = SQUARES,
  HEXES = HEXES,
  BOTH = { SQUARES, HEXES },
}
