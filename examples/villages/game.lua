-- The rules of a small browser game: villages on hexes, and troops that march between them.
-- Times are whole Unix seconds. Nothing runs between two calls.
local json = require("dkjson")
local wf = require("wayfare")

local game = {}

local SPEEDS = { spears = 1 / 1080, riders = 1 / 540 } -- fields a second
local GARRISON = { spears = 100, riders = 20 }

---@alias villages.Troop { spears: integer, riders: integer }

---@param format string
---@param ... any
local function refuse(format, ...)
  error(format:format(...), 0)
end

---@param db villages.Database
---@param name string
---@return table
local function find_village(db, name)
  return db:run("SELECT * FROM villages WHERE name = ?", name)[1]
    or refuse("there is no village named '%s'", name)
end

---@param db villages.Database
---@param village integer
---@param spears integer
---@param riders integer
local function add_troops(db, village, spears, riders)
  local statement = "UPDATE villages SET spears = spears + ?, riders = riders + ? WHERE id = ?"
  db:run(statement, spears, riders, village)
end

---@param row table
---@return wayfare.March
local function restore(row)
  local ok, march = pcall(wf.march, (json.decode(row.dump)))
  return ok and march or refuse("march %d is damaged: %s", row.id, march)
end

---@param db villages.Database
---@param name string
---@param player string
---@param cell wayfare.Hex
function game.found(db, name, player, cell)
  db:transaction(function()
    local taken =
      db:run("SELECT name FROM villages WHERE name = ? OR q = ? AND r = ?", name, cell:unpack())[1]
    if taken then
      refuse("the village '%s' already has that name or field", taken.name)
    end
    local statement = [[
      INSERT INTO villages (name, player, q, r, s, spears, riders) VALUES (?, ?, ?, ?, ?, ?, ?)]]
    db:run(statement, name, player, cell.q, cell.r, cell.s, GARRISON.spears, GARRISON.riders)
  end)
end

---@param home table
---@param troop villages.Troop
---@return number[]
local function muster(home, troop)
  local speeds = {}
  for _, kind in ipairs({ "spears", "riders" }) do
    if troop[kind] > home[kind] then
      refuse("'%s' has only %d %s", home.name, home[kind], kind)
    end
    speeds[#speeds + 1] = troop[kind] > 0 and SPEEDS[kind] or nil
  end
  return speeds[1] and speeds or refuse("a troop needs some spears or riders")
end

---@param db villages.Database
---@param from string
---@param to string
---@param troop villages.Troop
---@param now integer
---@return { id: integer, march: wayfare.March }
function game.send(db, from, to, troop, now)
  return db:transaction(function()
    local home, goal = find_village(db, from), find_village(db, to)
    local march = wf.march {
      from = wf.hex(home.q, home.r),
      to = wf.hex(goal.q, goal.r),
      metric = "steps",
      speed = muster(home, troop),
      depart = now,
      round = 1,
    }
    add_troops(db, home.id, -troop.spears, -troop.riders)
    local statement = [[
      INSERT INTO marches (home, goal, spears, riders, arrive, dump) VALUES (?, ?, ?, ?, ?, ?)]]
    local dump = json.encode(march:dump())
    db:run(statement, home.id, goal.id, troop.spears, troop.riders, march.arrive, dump)
    return { id = db.connection:getlastautoid(), march = march }
  end)
end

---@param db villages.Database
---@param id integer
---@param now integer
---@return wayfare.March
function game.recall(db, id, now)
  return db:transaction(function()
    local row = db:run("SELECT * FROM marches WHERE id = ?", id)[1]
      or refuse("there is no march %d under way", id)
    local back, why = restore(row):recall(now)
    if not back then
      return refuse("march %d cannot be recalled: %s", id, why)
    end
    local statement = "UPDATE marches SET goal = home, arrive = ?, dump = ? WHERE id = ?"
    db:run(statement, back.arrive, json.encode(back:dump()), id)
    return back
  end)
end

---Lets every march that is due take effect, in order of arrival. The effect and the deletion are
---in one transaction, so neither a crash nor another worker can lose or repeat an arrival.
---@param db villages.Database
---@param now integer
---@return table[] arrivals
function game.settle(db, now)
  return db:transaction(function()
    local due = db:run(
      [[SELECT marches.*, name FROM marches JOIN villages ON villages.id = goal
        WHERE arrive <= ? ORDER BY arrive, marches.id]],
      now
    )
    for _, row in ipairs(due) do
      add_troops(db, row.goal, row.spears, row.riders)
      db:run("DELETE FROM marches WHERE id = ?", row.id)
    end
    return due
  end)
end

---Every march that is not yet settled, with `march`, `player`, `home_name` and `goal_name`.
---@param db villages.Database
---@return table[]
function game.marches(db)
  local rows = db:run([[
    SELECT marches.*, home.player, home.name AS home_name, goal.name AS goal_name FROM marches
    JOIN villages AS home ON home.id = marches.home JOIN villages AS goal ON goal.id = marches.goal
    ORDER BY arrive, marches.id]])
  for _, row in ipairs(rows) do
    row.march = restore(row)
  end
  return rows
end

---The other players' marches that a village's watchtower sees or has yet to see, soonest first.
---Each has the fields `enters` and, unless it ends in sight, `leaves`.
---@param db villages.Database
---@param name string
---@param radius integer
---@param now integer
---@return table[]
function game.watch(db, name, radius, now)
  local tower, sightings = find_village(db, name), {}
  for _, row in ipairs(game.marches(db)) do
    row.enters, row.leaves = row.march:passes(wf.hex(tower.q, tower.r), radius, "steps")
    if row.enters and row.player ~= tower.player and now <= (row.leaves or row.arrive) then
      sightings[#sightings + 1] = row
    end
  end
  table.sort(sightings, function(a, b)
    return a.enters < b.enters or a.enters == b.enters and a.id < b.id
  end)
  return sightings
end

---The villages within `radius` fields, in the order of the index.
---@param db villages.Database
---@param center wayfare.Hex
---@param radius integer
---@return table[]
function game.near(db, center, radius)
  local window = center:window(radius)
  local q, r, s = window.q, window.r, window.s
  local statement = [[
    SELECT * FROM villages
    WHERE q BETWEEN ? AND ? AND r BETWEEN ? AND ? AND s BETWEEN ? AND ? ORDER BY q, r]]
  return db:run(statement, q.min, q.max, r.min, r.max, s.min, s.max)
end

return game
