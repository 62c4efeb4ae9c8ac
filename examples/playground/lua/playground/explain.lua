-- Says in words what a scene shows, and what each step costs.
local scenes = require("playground.scene")
local strings = require("wayfare.strings")

local explain = {}

---@param map wayfare.Map
---@param cell wayfare.Cell
---@return string
local function name_of(map, cell)
  return ("%s at %d,%d"):format(map:terrain(cell) or "a hole", map:tile(cell))
end

---@param scene playground.Scene
---@return string
function explain.summary(scene)
  local path, facts = scene.path, {}
  facts[#facts + 1] = scene.reach and "can stop on " .. strings.plural(#scene.reach:stops(), "cell")
  facts[#facts + 1] = scene.view and "sees " .. strings.plural(#scene.view, "cell")
  if not facts[1] then
    return ""
  end
  local text = ("%s %s."):format(scene.unit, table.concat(facts, " and "))
  if path and path.complete then
    return ("%s The route costs %s and takes %s."):format(
      text,
      strings.rounded(path.cost),
      strings.plural(path.turns, "turn")
    )
  end
  return path and text .. " There is no route to the goal." or text
end

---Each step of the scene's route.
---@param scene playground.Scene
---@return { tile: playground.Tile, text: string }[]
function explain.route(scene)
  local list = {}
  for i, step in ipairs(scene.steps or {}) do
    local text = ("%s: %s"):format(name_of(scene.map, step.to), step.text)
    list[i] = { tile = { scene.map:tile(step.to) }, text = text }
  end
  return list
end

---The step into a cell: that of the scene's route, or else of the best route there.
---@param scene playground.Scene
---@param cell wayfare.Cell
---@return string
local function step_into(scene, cell)
  for _, step in ipairs(scene.steps or {}) do
    if step.to == cell then
      return step.text
    end
  end
  local path = scenes.route(scene, cell)
  local route = path:cells()
  route[#route + 1] = not path.complete and cell or nil
  local step = table.remove(scene.mover:explain(route, scenes.around(scene, {})))
  if path.complete or step.forbidden_by and step.forbidden_by ~= "not adjacent" then
    return step.text
  end
  return step.cost and step.text .. ", but no route ends there" or "no route leads there"
end

---@param scene playground.Scene
---@param cell wayfare.Cell
---@return string
function explain.cell(scene, cell)
  local text = name_of(scene.map, cell)
  if scene.mover and cell ~= scene.from and scene.map:terrain(cell) then
    -- A script's `step` may fail on a cell that the picture did not need.
    text = ("%s: %s"):format(text, select(2, pcall(step_into, scene, cell)))
  end
  local attackers = scene.danger and scene.danger:count(cell) or 0
  return attackers > 0 and ("%s; open to %s"):format(text, strings.plural(attackers, "attacker"))
    or text
end

return explain
