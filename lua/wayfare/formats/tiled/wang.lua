-- The terrain sets of a tileset, which Tiled's files call Wang sets. A set has colors, and gives
-- one to some of the corners and sides of each of its tiles.
local wang = {}

---@class wayfare.formats.WangSet
---@field name string
---@field colors string[]
---@field tiles table<integer, { node: table, key: string }> By id: where its colors are listed.
---@field first integer The number of the first color in such a list.

---@param document wayfare.formats.Document
---@param node table
---@param key string
---@return string[]
local function read_colors(document, node, key)
  local colors = {}
  for i, color in ipairs(document:list(node, key)) do
    local name = document:text(color, "name", "")
    colors[i] = name ~= "" and name or ("%d"):format(i)
  end
  return colors
end

---Before Tiled 1.5 a tileset had one list of terrains, which the editor now shows as this set.
---@param tileset wayfare.formats.Tileset
---@return wayfare.formats.WangSet?
local function read_old_set(tileset)
  local colors, tiles = read_colors(tileset.document, tileset.node, "terrains"), {}
  for id, node in pairs(tileset.tiles) do
    tiles[id] = { node = node, key = "terrain" }
  end
  return colors[1] and { name = "Terrains", colors = colors, tiles = tiles, first = 0 }
end

---The sets that have colors. They are read when first asked for.
---@param tileset wayfare.formats.Tileset
---@return wayfare.formats.WangSet[]
function wang.sets(tileset)
  if not tileset.wang_sets then
    local document, sets = tileset.document, { read_old_set(tileset) }
    for _, node in ipairs(document:list(tileset.node, "wangsets")) do
      local name, colors = document:text(node, "name", ""), read_colors(document, node, "colors")
      local set = { name = name, colors = colors, tiles = {}, first = 1 }
      for _, tile in ipairs(document:list(node, "wangtiles")) do
        set.tiles[document:integer(tile, "tileid", 0)] = { node = tile, key = "wangid" }
      end
      sets[#sets + 1] = colors[1] and set
    end
    tileset.wang_sets = sets
  end
  return tileset.wang_sets
end

---@param document wayfare.formats.Document
---@param set wayfare.formats.WangSet
---@param id integer
---@param strict boolean whether to refuse a color that the set lacks
---@return table<string, integer> counts by color
---@return string? commonest of equals, the first in the set
local function count_colors(document, set, id, strict)
  local counts, best, tile = {}, nil, set.tiles[id]
  for _, number in ipairs(tile and document:table(tile.node, tile.key) or {}) do
    local at = type(number) == "number" and number - set.first + 1
    local color = set.colors[at]
    if color then
      counts[color] = (counts[color] or 0) + 1
      local most = best and counts[set.colors[best]] or 0
      best = (counts[color] > most or counts[color] == most and at < best) and at or best
    elseif strict and at ~= 0 then
      document:fail(tile.node, tile.key, "%s: a color is not in the terrain set", tile.key)
    end
  end
  return counts, set.colors[best]
end

---@param tileset wayfare.formats.Tileset
---@param id integer
---@param chosen string? the set that names terrains, in which an unknown color is an error
---@return table<string, table<string, integer>>? counts by set and color, if the tile is in a set
---@return table<string, string> commonest by set
function wang.colors(tileset, id, chosen)
  local counts, commonest, sets = {}, {}, wang.sets(tileset)
  tileset.document:count_entries(tileset.node, "wangsets", #sets)
  for _, set in ipairs(sets) do
    local found, color = count_colors(tileset.document, set, id, set.name == chosen)
    if color and not counts[set.name] then
      counts[set.name], commonest[set.name] = found, color
    end
  end
  return next(counts) and counts, commonest
end

return wang
