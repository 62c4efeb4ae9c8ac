-- Slow, obvious sight in whole numbers: one line of sight at a time, against every cell near it.
local wf = require("wayfare")

local sight = {}

local function set_of(list)
  local set = {}
  for _, item in ipairs(list or {}) do
    set[item] = true
  end
  return set
end

local function cross(ax, ay, bx, by)
  return ax * by - ay * bx
end

local function sign(n)
  return n > 0 and 1 or n < 0 and -1 or 0
end

-- Whether the segment from (0, 0) to (x, y) touches the one from a to b.
local function touches(x, y, ax, ay, bx, by)
  local side_a, side_b = sign(cross(x, y, ax, ay)), sign(cross(x, y, bx, by))
  if side_a == 0 and side_b == 0 then
    local along = (ax + bx) * x + (ay + by) * y
    return along > 0 and along < 2 * (x * x + y * y)
  end
  local ex, ey = bx - ax, by - ay
  return side_a * side_b <= 0 and cross(ex, ey, -ax, -ay) * cross(ex, ey, x - ax, y - ay) <= 0
end

-- Corner i of a cell lies between its neighbors i and i + 1, in halves or thirds of a cell.
local SHAPES = {
  square = { parts = 2, corners = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } },
  hex = {
    parts = 3,
    corners = { { 1, 1 }, { -1, 2 }, { -2, 1 }, { -1, -1 }, { 1, -2 }, { 2, -1 } },
  },
}

local Scene = {}
Scene.__index = Scene

function Scene:is_opaque(cell)
  local terrain = self.map:terrain(cell)
  return not terrain or self.opaque[terrain] or false
end

function Scene:ground(cell)
  local height = self.rules.height or {}
  local level = height.layer and self.map:layer(height.layer):get(cell) or 0
  return level + ((height.ground or {})[self.map:terrain(cell)] or 0)
end

function Scene:top(cell)
  if self:is_opaque(cell) then
    return math.huge
  end
  local above = (self.rules.height or {}).above or {}
  return self:ground(cell) + (above[self.map:terrain(cell)] or 0)
end

function Scene:hides(cell, from, to)
  if cell == from or cell == to then
    return false
  elseif self:is_opaque(cell) or self.blocked[self.map:wrap(cell)] then
    return true
  elseif (self.rules.height or {}).ray then
    return false
  end
  local eye = self:ground(from) + ((self.rules.height or {}).eye or 0)
  return self:top(cell) > eye and self:top(cell) >= self:top(to)
end

function Scene:has_wall(a, b)
  for _, name in ipairs(self.rules.edges or {}) do
    if self.map:wrap(a) and self.map:wrap(b) and self.map:edge(name, a, b) then
      return true
    end
  end
  return false
end

-- Calls `test(cell, x, y)` on the cells that lie within a cell of the line, until one is true.
local function any_near(from, to, test)
  local x, y = (to - from):unpack()
  for cy = math.min(0, y) - 1, math.max(0, y) + 1 do
    for cx = math.min(0, x) - 1, math.max(0, x) + 1 do
      local near = math.abs(cross(x, y, cx, cy)) <= math.abs(x) + math.abs(y)
      if near and test(from + wf[from.grid](cx, cy), cx, cy) then
        return true
      end
    end
  end
  return false
end

function Scene:wall_ends_at(cell, corner)
  local a, b = cell + wf.square(corner[1], 0), cell + wf.square(0, corner[2])
  local facing = a + b - cell
  return self:has_wall(cell, a)
    or self:has_wall(cell, b)
    or self:has_wall(facing, a)
    or self:has_wall(facing, b)
end

function Scene:touches_wall(from, to)
  local parts, corners = SHAPES[from.grid].parts, SHAPES[from.grid].corners
  local x, y = ((to - from) * parts):unpack()
  return any_near(from, to, function(cell, cx, cy)
    cx, cy = cx * parts, cy * parts
    local solid = cell ~= from and cell ~= to
    solid = solid and (self:is_opaque(cell) or self.blocked[self.map:wrap(cell)])
    for i, neighbor in ipairs(cell:neighbors()) do
      local a, b = corners[i], corners[(i - 2) % #corners + 1]
      if
        self:has_wall(cell, neighbor)
          and touches(x, y, cx + a[1], cy + a[2], cx + b[1], cy + b[2])
        or solid
          and from.grid == "square"
          and self:wall_ends_at(cell, a)
          and touches(x, y, cx, cy, cx + a[1], cy + a[2])
      then
        return true
      end
    end
  end)
end

-- Whether the line touches the segment between two opaque squares that meet only at a corner.
function Scene:passes_gap(from, to)
  local x, y = (to - from):unpack()
  local function solid(cell)
    return self.map:wrap(cell) ~= from and self:is_opaque(cell)
  end
  return any_near(from, to, function(cell, cx, cy)
    for _, corner in ipairs(solid(cell) and SHAPES.square.corners or {}) do
      local a, b = cell + wf.square(corner[1], 0), cell + wf.square(0, corner[2])
      local gap = solid(a + b - cell) and not solid(a) and not solid(b)
      if gap and touches(x, y, cx, cy, cx + corner[1], cy + corner[2]) then
        return true
      end
    end
  end)
end

function Scene:hex_line_is_clear(from, to)
  local x, y = (to - from):unpack()
  local length, corners = from:distance(to), SHAPES.hex.corners
  return not any_near(from, to, function(cell, cx, cy)
    local between = cell:distance(from) < length and cell:distance(to) < length
    if not between or not self:hides(cell, from, to) then
      return false
    end
    local sides, found = {}, {}
    for i, corner in ipairs(corners) do
      sides[i] = sign(cross(x, y, 3 * cx + corner[1], 3 * cy + corner[2]))
      found[sides[i]] = true
    end
    for i, neighbor in ipairs(cell:neighbors()) do
      if sides[i] == 0 and sides[(i - 2) % 6 + 1] == 0 and self:hides(neighbor, from, to) then
        return true
      end
    end
    return found[1] and found[-1]
  end)
end

-- Follows the line with slope over / under, leaning by a hair, to the row before `depth`.
function Scene:square_line_is_clear(from, to, ahead, aside, depth, over, under, lean)
  for row = 1, depth - 1 do
    local col = lean * math.floor((2 * lean * over * row + under) / (2 * under))
    if self:hides(from + ahead * row + aside * col, from, to) then
      return false
    end
  end
  return math.abs(over) < under or math.abs(over) == under and lean * over < 0
end

-- A clear square needs light at its center, and an opaque one anywhere across its middle. Light
-- starts and ends at slopes (2 * col + 1) / (2 * row), so those are all that need trying.
function Scene:quadrant_shows(from, to, ahead, aside)
  local vector = to - from
  local depth = vector.x * ahead.x + vector.y * ahead.y
  local col = vector.x * aside.x + vector.y * aside.y
  if math.abs(col) > depth then
    return false
  end
  local function clear(over, under, lean)
    return self:square_line_is_clear(from, to, ahead, aside, depth, over, under, lean)
  end
  for row = 1, self:is_opaque(to) and depth or 0 do
    for over = -2 * row - 1, 2 * row - 1, 2 do
      local start = math.max(over, -2 * row)
      local within = start * depth >= (2 * col - 1) * row and start * depth < (2 * col + 1) * row
      if within and clear(start, 2 * row, 1) then
        return true
      end
    end
  end
  return clear(col, depth, 1) or clear(col, depth, -1)
end

function Scene:line_is_clear(from, to)
  if self.rules.edges and self:touches_wall(from, to) then
    return false
  elseif from.grid == "hex" then
    return self:hex_line_is_clear(from, to)
  elseif self.rules.corners == "never" and self:passes_gap(from, to) then
    return false
  end
  for _, ahead in ipairs(wf.square(0, 0):neighbors()) do
    if self:quadrant_shows(from, to, ahead, wf.square(-ahead.y, ahead.x)) then
      return true
    end
  end
  return false
end

-- The aliases of `to` that lie nearest to `from` on the screen.
function Scene:nearest_aliases(from, to)
  local map, least, nearest = self.map, math.huge, {}
  local col, row = map:tile(to)
  for down = -1, 1 do
    for across = -1, 1 do
      local c, r = col + across * map.width, row + down * map.height
      local alias = map.offset and wf[map.grid .. "_from"](map.offset, c, r) or wf.square(c, r)
      local distance = map:wrap(alias) == to and from:distance(alias, "euclidean") or math.huge
      if distance < least then
        least, nearest = distance, {}
      end
      nearest[#nearest + 1] = distance == least and alias or nil
    end
  end
  return nearest
end

function Scene:has_line(from, to)
  for _, alias in ipairs(self:nearest_aliases(from, to)) do
    if from == to or self:line_is_clear(from, alias) then
      return true
    end
  end
  return false
end

function Scene:distance(from, to)
  return self.map:distance(from, to, self.metric)
end

function Scene:adjoins_seen_hex(from, wall)
  for _, floor in ipairs(self.map:neighbors(wall)) do
    local near = self:distance(from, floor) <= self:distance(from, wall)
    if near and not self:is_opaque(floor) and not self:has_wall(floor, wall) then
      if self:has_line(from, floor) then
        return true
      end
    end
  end
  return false
end

-- The cells between, their hindrance, and the first at which it or the ray takes sight away. Levels
-- and hindrances must be halves or quarters, which doubles hold exactly.
function Scene:between(from, to)
  local line, height = self.map:line(from, to), self.rules.height or {}
  local cells, sum, blocker = {}, 0, nil
  local eye = self:ground(from) + (height.eye or 0)
  local rise = self:ground(to) + (height.target or 0) - eye
  for i = 2, #line - 1 do
    local terrain = self.map:terrain(line[i])
    if terrain then
      cells[#cells + 1], sum = line[i], sum + ((self.rules.hinder or {})[terrain] or 0)
      local top = self:ground(line[i]) + ((height.above or {})[terrain] or 0)
      local above_ray = height.ray and (top - eye) * (#line - 1) > rise * (i - 1)
      if above_ray or sum > (self.rules.hinder_limit or math.huge) then
        blocker = blocker or line[i]
      end
    end
  end
  return cells, sum, blocker
end

function Scene:sees_in_daylight(from, to, radius)
  local terrain = self.map:terrain(to)
  local cover = (self.rules.cover or {})[terrain] or math.huge
  if not terrain or self:distance(from, to) > math.min(radius, cover) then
    return false
  elseif select(3, self:between(from, to)) then
    return false
  end
  return self.rules.model == "radius"
    or self:has_line(from, to)
    or from.grid == "hex" and self:is_opaque(to) and self:adjoins_seen_hex(from, to)
end

function Scene:sees(from, to, radius)
  local seen = self:sees_in_daylight(from, to, radius)
  if not seen or not self.light then
    return seen
  elseif not self:is_opaque(to) then
    return self.light:get(to) > 0
  end
  for _, cell in ipairs(self.map:neighbors(to, to.grid == "square" and 8 or nil)) do
    if not self:is_opaque(cell) and self:sees(from, cell, radius) then
      return true
    end
  end
  return false
end

-- The reference for `map:vision(rules)` with these options, which hold no cone.
function sight.scene(map, rules, options)
  options = options or {}
  return setmetatable({
    map = map,
    rules = rules,
    opaque = set_of(rules.opaque),
    blocked = set_of(options.blocked),
    light = options.light,
    metric = options.metric or rules.metric or map.grid == "hex" and "steps" or "euclidean",
  }, Scene)
end

-- Albert Ford's symmetric shadowcasting as he describes it, with slopes as fractions.
function sight.shadowcast(map, from, opaque)
  local seen = { [from] = true }
  local function scan(ahead, aside, depth, start, finish)
    local first = math.floor((2 * depth * start[1] + start[2]) / (2 * start[2]))
    local last = math.ceil((2 * depth * finish[1] - finish[2]) / (2 * finish[2]))
    local was_wall
    for col = first, last do
      local cell = from + ahead * depth + aside * col
      local wall = (map:terrain(cell) or opaque) == opaque
      local slope = { 2 * col - 1, 2 * depth }
      if wall or col * start[2] >= depth * start[1] and col * finish[2] <= depth * finish[1] then
        seen[cell] = true
      end
      if was_wall and not wall then
        start = slope
      elseif was_wall == false and wall then
        scan(ahead, aside, depth + 1, start, slope)
      end
      was_wall = wall
    end
    if was_wall == false then
      scan(ahead, aside, depth + 1, start, finish)
    end
  end
  for _, ahead in ipairs(wf.square(0, 0):neighbors()) do
    scan(ahead, wf.square(-ahead.y, ahead.x), 1, { -1, 1 }, { 1, 1 })
  end
  return map:region(seen)
end

-- The rows of a map as one text, with `?` for each cell outside the region. Terrains are letters.
function sight.picture(map, region)
  local rows = {}
  for row = 0, map.height - 1 do
    local letters = {}
    for col = 0, map.width - 1 do
      local cell = map:cell(col, row)
      letters[col + 1] = region:has(cell) and map:terrain(cell) or "?"
    end
    rows[row + 1] = table.concat(letters)
  end
  return table.concat(rows, "/")
end

-- A map from rows separated by `/`, in which a space is a hole.
function sight.map(grid, text, wrap)
  local rows, legend = {}, { [" "] = false }
  for row in text:gmatch("[^/]+") do
    rows[#rows + 1] = row
  end
  for letter in text:gmatch("[^/ ]") do
    legend[letter] = letter
  end
  return wf.map { grid = grid, rows = rows, legend = legend, wrap = wrap }
end

return sight
