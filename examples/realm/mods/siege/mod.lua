-- Siege: catapults, a larger blast that spares water, and a keep that falls only to infantry.
local catapult = require("catapult")

return function(rules)
  rules.movement.catapult, rules.points.catapult = catapult.movement, catapult.points
  rules.points.cavalry = 5
  rules.blast_radius = 2

  local blast = rules.blast
  function rules.blast(map, center)
    return blast(map, center) - map:find("water")
  end

  local winner = rules.winner
  function rules.winner(map, units)
    local infantry = {}
    for cell, unit in pairs(units) do
      infantry[cell] = unit.kind == "infantry" and unit or nil
    end
    return winner(map, infantry)
  end
end
