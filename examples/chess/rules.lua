-- The pieces of chess. Each move is a leap that costs the one point of a turn. White plays up the
-- board. Castling, en passant and check are left to the game.
local wf = require("wayfare")
local S = wf.square

local function piece(...)
  return { default = 1, walk = false, leaps = { ... } }
end

local function all_ways(x, y, slide)
  return { by = S(x, y), symmetric = true, slide = slide }
end

local movement = {
  king = piece(all_ways(1, 0), all_ways(1, 1)),
  queen = piece(all_ways(1, 0, 7), all_ways(1, 1, 7)),
  rook = piece(all_ways(1, 0, 7)),
  bishop = piece(all_ways(1, 1, 7)),
  knight = piece(all_ways(1, 2)),
  pawn = piece { by = S(0, -1) },
  unmoved_pawn = piece { by = S(0, -1), slide = 2 },
  capturing_pawn = piece({ by = S(-1, -1) }, { by = S(1, -1) }),
}

-- Where any piece but a pawn can go. The other side counts as `allies`, since those end a slide but
-- can be entered.
local function moves(map, name, from, ours, theirs)
  local reach = map:mover(movement[name]):reach(from, 1, { blocked = ours, allies = theirs })
  return map:region(reach) - map:region(from)
end

return { movement = movement, moves = moves }
