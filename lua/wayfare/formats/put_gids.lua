-- Drives the core's filler, which asks for the definition of each gid when it first meets it.

---@alias wayfare.formats.Packed string|userdata Gids, of four bytes each.
---@alias wayfare.formats.Filler userdata|table

---@param filler wayfare.formats.Filler
---@param packed wayfare.formats.Packed
---@param x integer counted from the map's first tile
---@param y integer
---@param width integer
---@param define fun(gid: integer) calls `filler:define`
return function(filler, packed, x, y, width, define)
  local gid, done = filler:put(packed, x, y, width, 0)
  while gid do
    define(gid)
    gid, done = filler:put(packed, x, y, width, done)
  end
end
