-- A game that takes mods. It asks its rules a few questions, and says who gave each answer. Then it
-- plays three turns, with a save and a reload between them.
--
--   ./dev lua examples/realm/main.lua [fire] [winter] [siege]
local wf = require("wayfare")

local folder = arg[0]:match("^.*[/\\]") or ""

local function or_exit(value, problem)
  if not value then
    io.stderr:write(problem, "\n")
    os.exit(1)
  end
  return value
end

local folders = {}
for i, mod in ipairs(arg) do
  folders[i] = folder .. "mods/" .. mod
end
local scripts = or_exit(wf.order_mods(folders))
table.insert(scripts, 1, folder .. "base.lua")
local rules = or_exit(wf.ruleset(scripts))

local function report(key, answer)
  local script = wf.rule_source(rules, key)
  print(("%-48s %s"):format(answer, script:match("mods/[^/]*/[^/]*$") or "base.lua"))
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

-- A hook that fails leaves the map and the mods' state as they were, so the game goes on.
local function play_turn()
  for i, hook in ipairs(rules.on_turn) do
    local _, news = pcall(hook, wf.writable(map))
    report({ "on_turn", i }, tostring(news))
  end
end

play_turn()

local save = { map = map:dump(), state = wf.rule_state(rules) } -- plain data, fit for JSON
map, rules = wf.map(save.map), or_exit(wf.ruleset(scripts, { state = save.state }))
play_turn()

or_exit(wf.reload_rules(rules))
play_turn()
