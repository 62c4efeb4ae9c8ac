-- The dumps of fog and marches, as JSON. After "0" it is fog, else a march's dump or its options.
local cjson = require("cjson")
local laws = require("spec.fuzz.laws")
local wf = require("wayfare")

local MAP = wf.map { grid = "hex", width = 4, height = 3, fill = "plain" }

local function restore_fog(dump)
  return MAP:fog(dump)
end

local function check_fog(fog)
  local dump = laws.survives_json(fog, restore_fog):dump()
  dump.viewers = {}
  local copy = restore_fog(dump)
  for i = 0, MAP.width * MAP.height - 1 do
    local cell = MAP:cell(i % MAP.width, math.floor(i / MAP.width))
    local expected = fog:state(cell) == "hidden" and "hidden" or "explored"
    laws.check(copy:state(cell) == expected, "%s is %s with no viewers", cell, copy:state(cell))
  end
end

local function check_course(march)
  local copy, before = laws.survives_json(march, wf.march), 0
  for eighths = -1, 9 do
    local now = math.min(math.max(march.depart + march.duration * eighths / 8, -1e30), 1e30)
    local progress, x, y = march:progress(now), march:position(now)
    laws.check(progress >= before and progress <= 1, "progress is %g at %g", progress, now)
    laws.check(x - x == 0 and y - y == 0, "the position is %g, %g at %g", x, y, now)
    local copy_x, copy_y = copy:position(now)
    laws.check(copy_x == x and copy_y == y, "the copy is elsewhere at %g", now)
    laws.check(copy:cell(now) == march:cell(now), "the copy is in another cell at %g", now)
    before = progress
  end
  laws.check(march:cell(march.arrive) == march.to, "it ends in %s", march:cell(march.arrive))
end

local function check_timetable(march)
  local cells, times = march:timetable()
  laws.check(cells[1] == march.from and cells[#cells] == march.to, "the timetable has other ends")
  for i = 2, #times do
    laws.check(times[i] >= times[i - 1] and times[i] <= march.arrive, "time %d is out of order", i)
  end
end

-- What comes of a march must be sound too, unless it is refused for passing a limit.
local function check_march(march)
  check_course(march)
  if march.from:distance(march.to) < 1000 then
    check_timetable(march)
  end
  local now = march.depart + march.duration * 0.4
  for _, turn in ipairs({ march.recall, march.redirect }) do
    local ok, turned = pcall(turn, march, now, turn == march.redirect and march.home or nil)
    if not ok then
      laws.explains(turned, "")
    elseif turned then
      check_course(turned)
    end
  end
  local time = march:intercept { from = march.to, speed = 1, depart = march.depart }
  laws.check(not time or time >= march.depart and time <= march.arrive, "met at %s", time)
end

local function new_march(data)
  if data.format == nil then
    local new_cell = data.grid == "hex" and wf.hex or wf.square
    for _, key in ipairs({ "from", "to" }) do
      data[key] = type(data[key]) == "table" and new_cell(data[key][1], data[key][2]) or nil
    end
    data.grid = nil
  end
  return wf.march(data)
end

local function run(input, measure)
  local parsed, data = pcall(cjson.decode, input:sub(2))
  if not parsed or type(data) ~= "table" then
    return nil, data
  end
  local is_fog = input:sub(1, 1) == "0"
  local ok, result = laws.in_proportion(measure, input, is_fog and restore_fog or new_march, data)
  if not ok then
    laws.explains(result, input)
    return nil, result
  end
  local check = is_fog and check_fog or check_march
  check(result)
  return result
end

local seeds = {
  "0" .. laws.sample("fog.json"),
  '1{"grid":"hex","from":[1,2],"to":[-4,9],"duration":7.5,"arrive":100,"metric":"steps"}',
  [[1{"grid":"hex","from":[1,2],"to":[7,-9],"speed":[0.5,3],"depart":0.25,"round":1,
    "wrap":{"width":10,"height":8,"origin":[-3,-2],"offset":"even-q"}}]],
  [[1{"from":[0,0],"to":[30,7],"speed":2,"depart":1798200000,"metric":"octile","wrap":{"width":41},
    "bonus":[{"beyond":2,"factor":3},{"beyond":5,"factor":0.5}]}]],
}
for _, dump in pairs(cjson.decode(laws.sample("march.json"))) do
  local march = wf.march(dump)
  local turned = march:redirect(march.depart + march.duration / 3, march.from)
  seeds[#seeds + 1] = "1" .. cjson.encode(dump)
  seeds[#seeds + 1] = "1" .. cjson.encode(turned:dump())
end

return {
  run = run,
  seeds = seeds,
  words = laws.words([[
    format grid square hex offset odd-r even-r odd-q even-q origin width height explored viewers id
    cells wrap from to distance metric euclidean manhattan chebyshev octile steps path weights
    depart arrive speed duration round bonus beyond factor turned shift home since returning true
    false $number $bytes \u0000 \u00ff e-300 e300
  ]]),
}
