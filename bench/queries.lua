-- `connected`, paths under a cap, and territories, on benchmark maps with hills and stairs.
local Scene = require("bench.support.scene")
local measure = require("bench.support.measure")
local new_country = require("bench.support.country")

local CASES = {
  { name = "plain" },
  { name = "cliffs", rules = { climb = { layer = "height", up = 1, down = 2, cost = 1 } } },
  { name = "stairs", rules = { links = { "stairs" } } },
}

---@param country Country
---@param mover wayfare.Mover
---@param method string
---@param options? table
---@return number microseconds for each query
local function time(country, mover, method, options)
  local query, starts, goals = mover[method], country.starts, country.goals
  local seconds = measure.race(function()
    for i = 1, #starts do
      query(mover, starts[i], goals[i], options)
    end
  end)
  return seconds * 1e6 / #starts
end

measure.section("A prepared mover: microseconds")
measure.row("%-24s %9s %9s %9s %9s", "", "path", "limit 20", "partial", "connected")
local worst, last = 0, nil
for _, name in ipairs(Scene.FOUR) do
  local scene = Scene.new(name, { ways = 8, weighted = true, queries = 200 })
  local country = new_country(scene)
  for _, case in ipairs(CASES) do
    local mover = country.map:mover(scene:rules(case.rules))
    mover:prepare()
    for i, start in ipairs(country.starts) do
      local goal = country.goals[i]
      assert(mover:connected(start, goal) == (mover:path(start, goal) ~= nil))
    end
    local connected = time(country, mover, "connected")
    measure.row(
      "%-24s %9.2f %9.2f %9.2f %9.2f",
      name .. ", " .. case.name,
      time(country, mover, "path"),
      time(country, mover, "path", { limit = 20 }),
      time(country, mover, "path", { limit = 20, partial = true }),
      connected
    )
    worst, last = math.max(worst, connected), { mover = mover, towns = country.allies }
  end
end
measure.target("most microseconds for connected", worst, "at most", 1)

measure.section("A field to within 2 of 25 towns, on the last map: milliseconds")
local field
local making, territory = measure.race(function()
  field = last.mover:field(last.towns, { near = 2 })
end, function()
  field:region(last.towns[1])
end)
measure.row("the field %.2f, one territory %.2f", making * 1e3, territory * 1e3)
