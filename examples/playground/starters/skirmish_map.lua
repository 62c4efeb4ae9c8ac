-- The battlefield of boards.lua. Seed 1 lays it out on hexes, 2 isometrically, and 3 on squares.
local boards = require("boards")

return {
  generate = function(seed)
    return boards[(seed - 1) % #boards + 1].map
  end,
}
