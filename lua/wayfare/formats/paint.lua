-- Drives the core's painter, which asks for the meaning of each gid when it first meets it.

---@alias wayfare.formats.Packed string|userdata Gids, of four bytes each.

---@param painter userdata|table
---@param packed wayfare.formats.Packed
---@param x integer counted from the map's first tile
---@param y integer
---@param width integer
---@param add_ink fun(gid: integer)
return function(painter, packed, x, y, width, add_ink)
  local gid, done = painter:paint(packed, x, y, width, 0)
  while gid do
    add_ink(gid)
    gid, done = painter:paint(packed, x, y, width, done)
  end
end
