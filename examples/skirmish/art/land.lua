-- Draws the terrain. It works from each cell's corners and neighbors, so it suits any layout.
local pen = require("art.pen")
local sprites = require("art.sprites")

local graphics = love.graphics

local Land = {}
Land.__index = Land

local BANK, SOIL, BEDROCK = 6, 14, 16 -- pixels down
local GROUND = { forest = "woods", mountain = "scree", farm = "wheat" }
local WET = { water = true, bridge = true }
local PAVED = { road = true, bridge = true, keep = true }

-- What stands on a terrain: sprite, x and y from the center, and size.
local SCENERY = {
  forest = {
    { "tree", -2, -9, 0.9 },
    { "tree", 15, -1, 0.9 },
    { "tree", -16, 2, 0.9 },
    { "tree", 2, 11, 1 },
  },
  mountain = { { "mountain", 12, -4, 0.7 }, { "mountain", -2, 6, 1 } },
  hill = { { "hill", 9, -3, 0.85 }, { "hill", -6, 8, 1 } },
  village = { { "house", 10, -3, 0.9 }, { "house", -8, 10, 1 } },
  keep = { { "keep", 0, 6, 1.1 } },
}

local function scenery(terrain, random)
  local props = {}
  for i, prop in ipairs(SCENERY[terrain] or {}) do
    local name = prop[1] ~= "tree" and prop[1] or random:random() < 0.7 and "pine" or "oak"
    props[i] = {
      sprite = sprites[name],
      x = prop[2] + random:random(-2, 2),
      y = prop[3] + random:random(-1, 1),
      size = prop[4] * (0.92 + 0.22 * random:random()),
      light = 0.94 + 0.1 * random:random(),
    }
  end
  return props
end

-- Where the roads from a cell meet its border. They run along rows and columns of tiles.
local function road_ends(map, layout, cell)
  local ends, col, row = {}, map:tile(cell)
  for _, neighbor in ipairs(map:neighbors(cell)) do
    local other_col, other_row = map:tile(neighbor)
    if PAVED[map:terrain(neighbor)] and (col == other_col or row == other_row) then
      local x1, y1, x2, y2 = layout:edge(cell, neighbor)
      table.insert(ends, { (x1 + x2) / 2, (y1 + y2) / 2 })
    end
  end
  return ends
end

-- The center lines of a cell's roads: one curve through it, or spokes at a junction.
local function road_lines(ends, x, y)
  if #ends == 2 then
    local curve = love.math.newBezierCurve(ends[1][1], ends[1][2], x, y, ends[2][1], ends[2][2])
    return { curve:render(2) }
  end
  local lines = {}
  for i, point in ipairs(ends) do
    lines[i] = { x, y, point[1], point[2] }
  end
  return lines
end

-- The sides of a cell that face the viewer and drop: to the water, or off the board.
local function cliffs(map, layout, cell)
  local list = {}
  for _, neighbor in ipairs(cell:neighbors()) do
    local x1, y1, x2, y2 = layout:edge(cell, neighbor)
    local beyond = map:terrain(neighbor)
    if x2 < x1 and (not beyond or WET[beyond] and not WET[map:terrain(cell)]) then
      local light = y2 < y1 and 1 or y2 > y1 and 0.74 or 0.88
      table.insert(list, { x1, y1, x2, y2, light = light, rim = not beyond })
    end
  end
  return list
end

local function new_tile(map, layout, cell, random)
  local terrain, x, y = map:terrain(cell), layout:center(cell)
  local tile = { terrain = terrain, x = x, y = y, corners = { layout:corners(cell) } }
  local east, south = map.layout:center(cell) -- the same however the view is turned
  tile.light = 0.92 + 0.14 * love.math.noise(east / 170, south / 130) + 0.035 * random:random()
  tile.props, tile.cliffs = scenery(terrain, random), cliffs(map, layout, cell)
  tile.roads = PAVED[terrain] and road_lines(road_ends(map, layout, cell), x, y) or {}
  tile.specks = {}
  for i = 1, 3 do
    local angle, far = i * 2.1 + random:random(), 0.5 + random:random() / 2
    tile.specks[i] =
      { x + math.cos(angle) * far * 19, y + math.sin(angle) * far * 13, random:random() }
  end
  return tile
end

function Land.new(painter)
  local map, random = painter.map, love.math.newRandomGenerator(7)
  local land = setmetatable({ painter = painter, tiles = {} }, Land)
  land.all, land.water = map:find(), map:find("water") + map:find("bridge")
  land.dry = land.all - land.water
  for cell in land.all:each() do
    land.tiles[cell] = new_tile(map, painter.layout, cell, random)
  end
  return land
end

local function wall(cliff, color, top, bottom)
  local x1, y1, x2, y2 = cliff[1], cliff[2], cliff[3], cliff[4]
  pen.color(color, 1, cliff.light)
  graphics.polygon("fill", x1, y1 + top, x2, y2 + top, x2, y2 + bottom, x1, y1 + bottom)
end

-- The thickness of the board.
function Land:draw_rim(cell)
  local tile = self.tiles[cell]
  for _, cliff in ipairs(tile.cliffs) do
    if cliff.rim then
      wall(cliff, "bedrock", 0, SOIL + BEDROCK)
      wall(cliff, WET[tile.terrain] and "depths" or "soil", 0, SOIL)
      wall(cliff, WET[tile.terrain] and "foam" or "tuft", 0, WET[tile.terrain] and 1.2 or 3)
    end
  end
end

local function draw_water(tile, time)
  pen.color("water", 1, tile.light)
  graphics.polygon("fill", tile.corners)
  graphics.setLineWidth(1.3)
  for _, speck in ipairs(tile.specks) do
    local swell = math.sin(time * 1.3 + speck[3] * 20)
    local x, y = speck[1] + swell * 2, speck[2]
    pen.color("foam", 0.3 + 0.3 * swell)
    graphics.line(x - 5, y, x - 2, y - 1.4, x + 2, y + 0.6, x + 5, y - 0.8)
  end
end

local function draw_furrows(tile)
  local corners, x, y = tile.corners, tile.x, tile.y
  local along_x, along_y = corners[3] - corners[1], corners[4] - corners[2]
  local across_x, across_y = corners[5] - corners[3], corners[6] - corners[4]
  local size = #corners == 8 and 0.4 or 0.62
  pen.color("stalk")
  graphics.setLineWidth(2)
  for row = -2, 2 do
    local middle_x, middle_y = x + across_x * row * size * 0.45, y + across_y * row * size * 0.45
    local dx, dy = along_x * size, along_y * size
    graphics.line(middle_x - dx, middle_y - dy, middle_x + dx, middle_y + dy)
  end
end

local function draw_ground(tile)
  for _, cliff in ipairs(tile.cliffs) do
    if not cliff.rim then
      wall(cliff, "soil", 0, BANK)
    end
  end
  pen.color(GROUND[tile.terrain] or "grass", 1, tile.light)
  graphics.polygon("fill", tile.corners)
  if tile.terrain == "farm" then
    draw_furrows(tile)
  elseif tile.terrain == "plain" then
    for _, speck in ipairs(tile.specks) do
      pen.sprite(speck[3] < 0.15 and sprites.flowers or sprites.tuft, speck[1], speck[2], 1)
    end
  end
end

local function draw_roads(tile, color, width)
  pen.color(color)
  graphics.setLineWidth(width)
  for _, road in ipairs(tile.roads) do
    graphics.line(road)
    graphics.circle("fill", road[1], road[2], width / 2)
    graphics.circle("fill", road[#road - 1], road[#road], width / 2)
  end
end

-- A bridge runs along its row of tiles, and arches in the middle.
local function draw_bridge(map, layout, cell)
  local col, row = map:tile(cell)
  local x, y = layout:center(cell)
  local east_x, east_y = layout:center(map:cell(col + 1, row))
  local north_x, north_y = layout:center(map:cell(col, row - 1))
  local south_x, south_y = layout:center(map:cell(col, row + 1))
  if south_y < north_y then -- the near side is the lower one on screen
    north_x, north_y, south_x, south_y = south_x, south_y, north_x, north_y
  end
  local function at(along, across, lift)
    return x + (east_x - x) * along + (south_x - north_x) * across / 9,
      y + (east_y - y) * along + (south_y - north_y) * across / 9 - lift - 14 * (0.36 - along ^ 2)
  end
  local function plank(color, light, from, to, near, far, drop)
    local x1, y1 = at(from, far, 0)
    local x2, y2 = at(to, far, 0)
    local x3, y3 = at(to, near, -drop)
    pen.color(color, 1, light)
    graphics.polygon("fill", x1, y1, x2, y2, x3, y3, at(from, near, -drop))
  end
  for i = -6, 5 do
    plank("plank", i % 2 == 0 and 1 or 0.9, i / 10, (i + 1) / 10, 1, -1, 0)
    plank("timber", 1, i / 10, (i + 1) / 10, 1, 1, 4)
  end
  graphics.setLineWidth(2)
  for across = -1, 1, 2 do
    for i = -2, 2 do
      local top_x, top_y = at(i * 0.28, across, 6)
      graphics.line(top_x, top_y - 1, at(i * 0.28, across, 0))
      graphics.line(top_x, top_y, at((i < 2 and i + 1 or 1) * 0.28, across, 6))
    end
  end
end

-- All that lies flat, in layers. The water moves with `time`.
function Land:draw(time)
  local painter, tiles = self.painter, self.tiles
  for cell in self.water:each() do
    draw_water(tiles[cell], time)
  end
  pen.color("foam", 0.4)
  graphics.setLineWidth(3)
  painter:outline(self.water)
  for cell in self.dry:each() do
    draw_ground(tiles[cell])
  end
  pen.color("ink", 0.06)
  graphics.setLineWidth(1)
  painter:grid()
  for cell in self.dry:each() do
    draw_roads(tiles[cell], "rut", 14)
  end
  for cell in self.dry:each() do
    draw_roads(tiles[cell], "road", 11)
  end
  for cell in self.water:each() do
    if tiles[cell].terrain == "bridge" then
      draw_bridge(painter.map, painter.layout, cell)
    end
  end
end

-- All that stands up. A unit in a forest takes the place of the front tree.
function Land:draw_scenery(cell, occupied)
  local tile = self.tiles[cell]
  for i, prop in ipairs(tile.props) do
    if not (occupied and tile.terrain == "forest" and i == #tile.props) then
      pen.sprite(prop.sprite, tile.x + prop.x, tile.y + prop.y, prop.size, prop.light)
    end
  end
end

return Land
