-- The naive mover for a unit that pivots. Its nodes are poses, { cell, direction }, where the
-- direction is a position in `vectors`.
local Naive = require("spec.support.naive_mover")

local Pivoting = setmetatable({}, { __index = Naive })
Pivoting.__index = Pivoting

local TURNS = { { "clockwise", 1 }, { "anticlockwise", -1 } }

-- Makes a naive mover one that starts with this facing.
function Pivoting.new(naive, facing)
  local self = setmetatable(naive, Pivoting)
  self.pivot, self.poses = self.rules.pivot, {}
  self.first = self:node(self.start, facing)
  return self
end

-- The poses on a cell, clockwise.
function Pivoting:nodes(cell)
  if not self.poses[cell] then
    self.poses[cell] = {}
    for direction in ipairs(self.vectors) do
      self.poses[cell][direction] = { cell = cell, direction = direction }
    end
  end
  return self.poses[cell]
end

function Pivoting:pose(cell, direction)
  return cell and self:nodes(cell)[(direction - 1) % #self.vectors + 1]
end

function Pivoting:node(cell, facing)
  for direction, vector in ipairs(self.vectors) do
    if vector == facing then
      return self:pose(cell, direction)
    end
  end
end

function Pivoting:place(pose)
  return pose.cell, self.vectors[pose.direction]
end

function Pivoting:can_stop(pose)
  return Naive.can_stop(self, pose.cell)
end

-- As for a cell, and a turn in place has `stays`.
function Pivoting:steps(pose)
  if self.known[pose] then
    return self.known[pose]
  end
  local steps, pivot, ahead = {}, self.pivot, self.vectors[pose.direction]
  local turning = Naive.units(pivot.cost or 1)
  local function add(by, cell, turn, cost, ends)
    local to = self:pose(cell, pose.direction + turn)
    steps[#steps + 1] = { by = by, to = to, cost = cost, ends = ends, stays = cell == pose.cell }
  end
  for _, step in ipairs(Naive.steps(self, pose.cell)) do
    if step.by == "link" or step.by == ahead then
      add(step.by == "link" and "link" or "ahead", step.to, 0, step.cost, step.ends)
    elseif step.by == -ahead and pivot.back then
      local cost = math.floor((step.cost - step.added) * pivot.back + 0.5) + step.added
      add("back", step.to, 0, cost, step.ends)
    end
    for _, turn in ipairs(pivot.in_place == false and TURNS or {}) do
      if step.by == select(2, self:place(self:pose(pose.cell, pose.direction + turn[2]))) then
        add(turn[1], step.to, turn[2], step.cost + turning, step.ends)
      end
    end
  end
  for _, turn in ipairs(pivot.in_place ~= false and TURNS or {}) do
    add(turn[1], pose.cell, turn[2], turning, false)
  end
  self.known[pose] = steps
  return steps
end

-- Only for `arriving`, since there are no fields.
function Pivoting:each_way(pose, _, visit)
  local cell, ahead = self:place(pose)
  local behind = self.wrap[cell - ahead]
  visit(self:pose(behind, pose.direction), "ahead")
  visit(self:pose(self.wrap[cell + ahead], pose.direction), "back")
  for _, turn in ipairs(TURNS) do
    local from = self.pivot.in_place ~= false and cell or behind
    visit(self:pose(from, pose.direction - turn[2]), turn[1])
  end
  for _, other in ipairs(self.rules.links and self.cells or {}) do
    visit(self:pose(other, pose.direction), "link")
  end
end

return Pivoting
