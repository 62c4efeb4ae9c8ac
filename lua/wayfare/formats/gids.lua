-- Packed gids: the numbers of a layer's tiles, as every reader hands them to the core's filler.
local gids = {}

---@alias wayfare.formats.Packed string|userdata Gids, of `gids.BYTES` each.
---@alias wayfare.formats.Filler userdata|table

gids.BYTES = 4

---Puts a rectangle of gids on the map. The filler stops at each new gid, to have it defined.
---@param filler wayfare.formats.Filler
---@param packed wayfare.formats.Packed
---@param x integer counted from the map's first tile
---@param y integer
---@param width integer
---@param define fun(gid: integer) calls `filler:define`
function gids.put(filler, packed, x, y, width, define)
  local gid, done = filler:put(packed, x, y, width, 0)
  while gid do
    define(gid)
    gid, done = filler:put(packed, x, y, width, done)
  end
end

return gids
