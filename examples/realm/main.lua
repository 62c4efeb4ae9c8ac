-- A game that takes mods. It asks its rules a few questions, and says who gave each answer.
--
--   ./dev lua examples/realm/main.lua [winter] [siege]
local wf = require("wayfare")

local folder = arg[0]:match("^.*[/\\]") or ""

local paths = { folder .. "base.lua" }
for i, mod in ipairs(arg) do
  paths[i + 1] = ("%smods/%s/mod.lua"):format(folder, mod)
end
local rules, problem = wf.ruleset(paths)
if not rules then
  io.stderr:write(problem, "\n")
  os.exit(1)
end

local function report(key, answer)
  print(("%-48s %s"):format(answer, wf.rule_source(rules, key):sub(#folder + 1)))
end

local map = assert(wf.load(folder .. "map.lua"))
local camp, keep = map:cell(4, 0), map:cell(10, 2)

for _, kind in ipairs { "infantry", "cavalry", "catapult" } do
  if rules.movement[kind] then
    local mover = map:mover(rules.movement[kind])
    local path = mover:path(camp, keep, { per_turn = rules.points[kind], near = 1 })
    report("movement." .. kind, ("%s: at the gate in turn %d"):format(kind, path.turns))
  end
end

report(
  "blast",
  ("a fireball on the bridge burns %d cells"):format(#rules.blast(map, map:cell(7, 3)))
)

local winner = rules.winner(map, { [keep] = { kind = "cavalry", side = "red" } })
report("winner", "red cavalry in the keep: " .. (winner and winner .. " wins" or "play goes on"))
