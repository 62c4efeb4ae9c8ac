local seeded = require("spec.support.random")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local EXAMPLES = shell.root .. "/examples/"
local Database = dofile(EXAMPLES .. "villages/database.lua")
local game = dofile(EXAMPLES .. "villages/game.lua")

local MARCHES = 60

-- Loaded ahead of the example: runs a line of shell just before one of its statements.
local INTERRUPT = [[
package.path = %q .. "?.lua;" .. package.path
local Database, seen = require("villages.database"), 0
local run = Database.run
function Database:run(statement, ...)
  seen = seen + (statement:find(%q) and 1 or 0)
  if seen == %d then
    seen = math.huge
    os.execute(%q)
  end
  return run(self, statement, ...)
end]]

-- A line of shell that runs the example.
local function line(arguments, statement, count, interruption)
  local ahead = statement and INTERRUPT:format(EXAMPLES, statement, count, interruption) or "do end"
  local main = shell.quote(EXAMPLES .. "villages/main.lua")
  return ("%s -e %s %s %s"):format(shell.quote(shell.lua), shell.quote(ahead), main, arguments)
end

describe("the villages example", function()
  local here, db

  local function play(arguments)
    return shell.must(line(arguments), here)
  end

  local function refuses(text, arguments)
    local result = shell.run(line(arguments), here)
    assert.same({ status = 1, out = "", err = "villages: " .. text .. "\n" }, result)
  end

  local function census()
    local spears = db:run("SELECT spears FROM villages ORDER BY id")
    return { spears[1].spears, spears[2].spears, db:run("SELECT count(*) AS n FROM marches")[1].n }
  end

  local function send_many()
    for i = 1, MARCHES do
      game.send(db, "Ash", "Birch", { spears = 1, riders = 0 }, i)
    end
  end

  before_each(function()
    here = { folder = shell.folder() }
    db = Database.open(here.folder .. "/villages.db", shell.read(EXAMPLES .. "villages/schema.sql"))
    db:run("PRAGMA synchronous = OFF")
    game.found(db, "Ash", "red", wf.hex(0, 0))
    game.found(db, "Birch", "blue", wf.hex(4, -1))
  end)

  after_each(function()
    db:close()
    shell.remove(here.folder)
  end)

  it("has the schema that the manual shows", function()
    local schema = shell.read(EXAMPLES .. "villages/schema.sql"):gsub(" IF NOT EXISTS", "")
    assert.is_truthy(shell.read("docs/marches.md"):find(schema, 1, true))
  end)

  it("sends, reports, recalls and settles", function()
    assert.equal("red founded Cedar at -2,1\n", play("found Cedar --player red --at -2,1"))
    local sent = play("send Ash Birch --spears 10 --riders 5 --now 1798200000")
    assert.equal("march 1: 4 fields, arrives at 1798204320\n", sent)
    play("send Cedar Birch --riders 20 --now 1798200000")
    assert.equal("march 2: home at 1798201200\n", play("recall 2 --now 1798200600"))
    assert.equal(
      "march 2: back to Cedar, 0 spears, 20 riders\n"
        .. "  [################----] 80% at -2,1, 120 s left\n"
        .. "march 1: Ash to Birch, 10 spears, 5 riders\n"
        .. "  [#####---------------] 25% at 1,0, 3240 s left\n",
      play("status --now 1798201080")
    )
    refuses("march 2 cannot be recalled: returning", "recall 2 --now 1798201080")
    assert.equal("", play("settle --now 1798201199"))
    assert.equal(
      "march 2: 0 spears, 20 riders reached Cedar at 1798201200\n"
        .. "march 1: 10 spears, 5 riders reached Birch at 1798204320\n",
      play("settle --now 1798204320")
    )
    assert.equal("Birch (blue) at 4,-1: 110 spears, 25 riders\n", play("near --at 5,0 --radius 2"))
  end)

  it("has a watchtower that sees foreign marches, until they have passed", function()
    game.found(db, "Cedar", "green", wf.hex(8, -2))
    game.send(db, "Birch", "Ash", { spears = 1, riders = 0 }, 0)
    game.send(db, "Ash", "Birch", { spears = 1, riders = 0 }, 0)
    game.send(db, "Cedar", "Ash", { spears = 0, riders = 1 }, 0)
    local attack = "march 2 of red: in sight from 3240 until it arrives\n"
    assert.equal(
      "march 3 of green: in sight from 1620 until 2700\n" .. attack,
      play("watch Birch --radius 1 --now 0")
    )
    assert.equal(attack, play("watch Birch --radius 1 --now 2701"))
  end)

  it("refuses what the rules forbid, and changes nothing", function()
    refuses("'Ash' has only 100 spears", "send Ash Birch --spears 101")
    refuses("a troop needs some spears or riders", "send Ash Birch")
    refuses("there is no village named 'Elm'", "send Ash Elm --spears 1")
    refuses("there is no march 7 under way", "recall 7")
    refuses("the village 'Ash' already has that name or field", "found Elm --player red --at 0,0")
    assert.same({ 100, 100, 0 }, census())
  end)

  it("keeps names as text", function()
    local name = [[x'); DROP TABLE villages; -- ? %1 "é\]]
    play(("found %s --player %s --at 9,9"):format(shell.quote(name), shell.quote(name)))
    play("send Ash " .. shell.quote(name) .. " --spears 1")
    local row = game.near(db, wf.hex(9, 9), 0)[1]
    assert.same({ name, name, name }, { row.name, row.player, game.marches(db)[1].goal_name })
  end)

  it("finds exactly the villages in range, by one search of the index", function()
    local random, cells = seeded(1), wf.hex(-20, 0):range(5)
    for _, cell in ipairs(cells) do
      game.found(db, tostring(cell), "red", cell)
    end
    for _ = 1, 20 do
      local center, radius, found = random:pick(cells), random:int(0, 6), {}
      for _, row in ipairs(game.near(db, center, radius)) do
        found[wf.hex(row.q, row.r)] = true
      end
      for _, cell in ipairs(cells) do
        assert(center:within(cell, radius) == (found[cell] or false))
      end
    end
    local explainer = {
      run = function(_, statement, ...)
        return db:run("EXPLAIN QUERY PLAN " .. statement, ...)
      end,
    }
    local plan = game.near(explainer, cells[1], 3)
    assert.equal(1, #plan)
    assert.matches("^SEARCH .*USING INDEX villages_by_cell", plan[1].detail)
  end)

  it("keeps every arrival exactly once when it is killed while settling", function()
    send_many()
    for _, moment in ipairs { { "DELETE", 1 }, { "^UPDATE", 30 }, { "COMMIT", 1 } } do
      local doomed = line("settle --now 9999", moment[1], moment[2], "kill -9 $PPID")
      local killed = shell.run(doomed .. "; exit $?", here)
      assert.same({ 137, "" }, { killed.status, killed.out })
      assert.same({ 100 - MARCHES, 100, MARCHES }, census())
    end
    play("settle --now 9999")
    assert.equal("", play("settle --now 9999"))
    assert.same({ 100 - MARCHES, 100 + MARCHES, 0 }, census())
  end)

  it("keeps every arrival exactly once when two processes settle at once", function()
    send_many()
    -- The first stops in the middle of its work until the second has asked to begin.
    local wait = "n=0; while [ ! -e %s ] && [ $n -lt 600 ]; do sleep 0.05; n=$((n + 1)); done"
    local pause = "touch inside; " .. wait:format("asked") .. "; sleep 0.2"
    local first = line("settle --now 4350", "DELETE", 10, pause)
    local second = line("settle --now 9999", "BEGIN", 1, "touch asked")
    local both = "%s >first & %s; %s >second && wait $!"
    shell.must(both:format(first, wait:format("inside"), second), here)

    for name, before in pairs { first = 0, second = 30 } do
      local last = before
      for id in shell.read(here.folder .. "/" .. name):gmatch("march (%d+)") do
        last = last + 1
        assert.equal(last, tonumber(id))
      end
      assert.equal(before + 30, last)
    end
    assert.same({ 100 - MARCHES, 100 + MARCHES, 0 }, census())
  end)
end)
