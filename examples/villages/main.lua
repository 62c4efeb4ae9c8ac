-- The back end of a small browser game, on SQLite. Try: lua examples/villages/main.lua --help
local folder = arg[0]:match("^.*[/\\]") or "./"
package.path = folder .. "../?.lua;" .. package.path

local Database = require("villages.database")
local game = require("villages.game")
local wf = require("wayfare")

local BAR_WIDTH = 20

---@param text string
---@return integer?
---@return string
local function to_count(text)
  local fits = text:find("^%d+$") and #text <= 15
  return fits and tonumber(text) or nil, ("expected a whole number, got '%s'"):format(text)
end

---@param text string
---@return wayfare.Hex?
---@return string
local function to_hex(text)
  local q, r = text:match("^(%-?%d+),(%-?%d+)$")
  local ok, cell = pcall(wf.hex, tonumber(q or ""), tonumber(r or ""))
  return ok and cell or nil, ("expected a field such as 3,-2, got '%s'"):format(text)
end

---@param text string
---@return string?
---@return string
local function to_name(text)
  return text:find("^%C+$") and text or nil, "a name is one line of text"
end

---@return table
local function parse()
  local parser = require("argparse")("villages", "A browser game's back end.")
  parser:command_target("command")
  parser:option("--db", "The database file.", "villages.db")
  parser:option("--now", "The Unix time. Default: the clock's."):convert(to_count)

  local found = parser:command("found", "Found a village.")
  found:argument("name"):convert(to_name)
  found:option("--player", "Its owner."):count(1):convert(to_name)
  found:option("--at", "Its field, as Q,R."):count(1):convert(to_hex)

  local send = parser:command("send", "Send a troop to another village.")
  send:argument("from"):convert(to_name)
  send:argument("to"):convert(to_name)
  send:option("--spears", "18 minutes a field.", "0"):convert(to_count)
  send:option("--riders", "9 minutes a field.", "0"):convert(to_count)

  parser:command("recall", "Call a troop home."):argument("march"):convert(to_count)
  parser:command("status", "Show every march's progress.")
  parser:command("settle", "Let the troops that have arrived join their villages.")

  local watch = parser:command("watch", "Show when a village's watchtower sees foreign marches.")
  watch:argument("village"):convert(to_name)
  watch:option("--radius", "How many fields it sees.", "3"):convert(to_count)

  local near = parser:command("near", "List the villages around a field.")
  near:option("--at", "The field, as Q,R."):count(1):convert(to_hex)
  near:option("--radius", "In fields."):count(1):convert(to_count)

  -- argparse would take the field in `--at -3,2` for an option.
  local words = {}
  for _, word in ipairs(arg) do
    local joins = words[#words] == "--at"
    words[#words + (joins and 0 or 1)] = joins and "--at=" .. word or word
  end
  return parser:parse(words)
end

---@param format string
---@param ... any
local function say(format, ...)
  print(format:format(...))
end

---@param row villages.Troop
---@return string
local function troop(row)
  return ("%d spears, %d riders"):format(row.spears, row.riders)
end

---@type table<string, fun(db: villages.Database, args: table, now: integer)>
local commands = {}

function commands.found(db, args)
  game.found(db, args.name, args.player, args.at)
  say("%s founded %s at %d,%d", args.player, args.name, args.at:unpack())
end

function commands.send(db, args, now)
  local sent = game.send(db, args.from, args.to, args, now)
  say("march %d: %d fields, arrives at %d", sent.id, sent.march.distance, sent.march.arrive)
end

function commands.recall(db, args, now)
  say("march %d: home at %d", args.march, game.recall(db, args.march, now).arrive)
end

function commands.status(db, _, now)
  for _, row in ipairs(game.marches(db)) do
    local march = row.march
    local progress = march:progress(now)
    local filled = math.floor(progress * BAR_WIDTH)
    local bar = ("#"):rep(filled) .. ("-"):rep(BAR_WIDTH - filled)
    local way = march.returning and "back" or row.home_name
    local place = ("%d,%d"):format(march:cell(now):unpack())
    say("march %d: %s to %s, %s", row.id, way, row.goal_name, troop(row))
    say(
      "  [%s] %d%% at %s, %d s left",
      bar,
      math.floor(progress * 100),
      place,
      march:remaining(now)
    )
  end
end

function commands.settle(db, _, now)
  for _, row in ipairs(game.settle(db, now)) do
    say("march %d: %s reached %s at %d", row.id, troop(row), row.name, row.arrive)
  end
end

function commands.watch(db, args, now)
  for _, row in ipairs(game.watch(db, args.village, args.radius, now)) do
    local ends = row.leaves and ("%.0f"):format(row.leaves) or "it arrives"
    say("march %d of %s: in sight from %.0f until %s", row.id, row.player, row.enters, ends)
  end
end

function commands.near(db, args)
  for _, row in ipairs(game.near(db, args.at, args.radius)) do
    say("%s (%s) at %d,%d: %s", row.name, row.player, row.q, row.r, troop(row))
  end
end

local args = parse()
local ok, problem = pcall(function()
  local file = assert(io.open(folder .. "schema.sql"))
  local schema = file:read("*a")
  file:close()
  local db = Database.open(args.db, schema)
  commands[args.command](db, args, args.now or os.time())
  db:close()
end)
if not ok then
  io.stderr:write("villages: ", tostring(problem), "\n")
  os.exit(1)
end
