-- A dragon breathes fire toward the pixel that was clicked.
--
--     lua examples/breath/main.lua 110 -30 > breath.svg
--
-- The picture goes to standard output, and the report to standard error.
local svg = require("wayfare.svg")
local wf = require("wayfare")

local REACH = 4

local map = wf.map { grid = "hex", shape = "hexagon", radius = 5, fill = "plain" }
for _, cell in ipairs(wf.hex(3, -3):range(1)) do
  map:set_terrain(cell, "forest")
end

local dragon = wf.hex(-1, 0)
local knights = { [wf.hex(2, -1)] = "Bors", [wf.hex(1, 2)] = "Kay", [wf.hex(-4, 1)] = "Lamorak" }

---@param problem string
local function quit(problem)
  io.stderr:write(problem, "\n")
  os.exit(2)
end

---The cell under the pixel on the command line.
---@return wayfare.Hex
local function clicked_cell()
  local x, y = tonumber(arg[1] or ""), tonumber(arg[2] or "")
  if not (x and y and math.abs(x) + math.abs(y) < math.huge) then
    quit("usage: main.lua X Y")
  end
  local cell = map.layout:pick(x, y, map)
  if not cell or cell == dragon then
    quit("click on the map, beside the dragon")
  end
  return cell
end

local target = clicked_cell()
local fire = map:region(dragon:cone(target, REACH))

io.stderr:write(("The dragon breathes toward %s.\n"):format(tostring(target)))
for cell in (fire * knights):each() do
  io.stderr:write(("%s is burned, %d steps away.\n"):format(knights[cell], dragon:distance(cell)))
end
io.stderr:write(("Forests on fire: %d.\n"):format(#(fire * map:find("forest"))))

io.write(svg.draw(map, {
  title = "Dragon breath",
  regions = { { cells = fire, name = "fire", color = "orange" } },
  lines = { { from = dragon, to = target, name = "aim", arrow = true } },
  units = {
    { at = dragon, label = "D", name = "dragon", color = "red" },
    { at = knights, name = "knight", color = "blue" },
  },
}))
