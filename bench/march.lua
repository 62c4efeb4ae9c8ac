-- The positions of 100,000 marches, beside the same job in plain Lua, and their queue of arrivals.
local baseline = require("bench.support.baseline")
local measure = require("bench.support.measure")
local seeded = require("spec.support.random")
local wf = require("wayfare")

local COUNT, SIDE, TRIP = 100000, 128, 24
local NOW = 1798200000.5

local random = seeded(1)

-- The plain versions are as lean as they can be: one loop each, with no call and no check.
local function plain_straight(marches, now, xs, ys)
  for i = 1, #marches do
    local march = marches[i]
    local progress = (now - march.depart) / march.duration
    if progress > 1 then
      progress = 1
    elseif progress < 0 then
      progress = 0
    end
    xs[i], ys[i] = march.x + march.dx * progress, march.y + march.dy * progress
  end
end

local function plain_along_paths(marches, now, xs, ys)
  local floor = math.floor
  for i = 1, #marches do
    local march = marches[i]
    local times, x, y = march.times, march.xs, march.ys
    local low, high = 1, #times
    while high - low > 1 do
      local middle = floor((low + high) / 2)
      if times[middle] <= now then
        low = middle
      else
        high = middle
      end
    end
    local part = (now - times[low]) / (times[high] - times[low])
    if part > 1 then
      part = 1
    elseif part < 0 then
      part = 0
    end
    xs[i], ys[i] = x[low] + (x[high] - x[low]) * part, y[low] + (y[high] - y[low]) * part
  end
end

local function one_by_one(marches, now, xs, ys)
  for i = 1, #marches do
    xs[i], ys[i] = marches[i]:position(now)
  end
end

local function random_trip()
  local from = wf.square(random:int(TRIP, SIDE - TRIP - 1), random:int(TRIP, SIDE - TRIP - 1))
  return from, from + wf.square(random:int(1, TRIP), random:int(-TRIP, TRIP))
end

-- A departure that leaves the march under way at NOW.
local function departure(duration)
  return NOW - duration * random:int(1, 999) / 1000
end

local function straight_options()
  local from, to = random_trip()
  local speed = 1 / random:int(300, 1800)
  local depart = departure(from:distance(to, "euclidean") / speed)
  return { from = from, to = to, speed = speed, depart = depart }
end

local function plain_straight_march(options)
  local x, y = options.from:unpack()
  local to_x, to_y = options.to:unpack()
  local depart = options.depart
  local duration = options.from:distance(options.to, "euclidean") / options.speed
  return { x = x, y = y, dx = to_x - x, dy = to_y - y, depart = depart, duration = duration }
end

local COST = { plain = 1, forest = 2, hill = 3 }
local map = wf.map { grid = "square", width = SIDE, height = SIDE, fill = "plain" }
for _ = 1, SIDE * SIDE / 2 do
  local cell = wf.square(random:int(0, SIDE - 1), random:int(0, SIDE - 1))
  map:set_terrain(cell, random:pick({ "forest", "hill" }))
end
local mover, paths = map:mover { cost = COST }, {}
for i = 1, 1000 do
  paths[i] = mover:path(random_trip())
end

local function path_options()
  local path, speed = random:pick(paths), 1 / random:int(300, 1800)
  return { path = path, speed = speed, depart = departure(path.cost / speed) }
end

local function plain_path_march(options)
  local plain, cost = { times = {}, xs = {}, ys = {} }, 0
  for i, cell in options.path:each() do
    cost = cost + (i > 1 and COST[map:terrain(cell)] or 0)
    plain.times[i], plain.xs[i], plain.ys[i] = options.depart + cost / options.speed, cell:unpack()
  end
  return plain
end

-- Each kind is made in a run of its own, so that neither scatters the other in memory.
local function make_all(make, from)
  collectgarbage()
  local list = {}
  for i = 1, COUNT do
    list[i] = make(from[i])
  end
  return list
end

local function kilobytes_made(action)
  collectgarbage("stop")
  action()
  local before = collectgarbage("count")
  action()
  local made = collectgarbage("count") - before
  collectgarbage("restart")
  return made
end

local function compare(title, make_options, make_plain, plain_positions)
  local options = make_all(make_options, {})
  local plains, marches = make_all(make_plain, options), make_all(wf.march, options)
  local xs, ys, plain_xs, plain_ys = {}, {}, {}, {}
  local list = wf.march_list(marches)
  local function bulk()
    list:positions(NOW, xs, ys)
  end
  local function gather()
    wf.march_list(marches)
  end
  local plain_time, single_time, bulk_time, gather_time = measure.race(function()
    plain_positions(plains, NOW, plain_xs, plain_ys)
  end, function()
    one_by_one(marches, NOW, xs, ys)
  end, bulk, gather)
  for i = 1, COUNT do
    assert(math.abs(xs[i] - plain_xs[i]) + math.abs(ys[i] - plain_ys[i]) < 1e-6, "answers differ")
  end
  measure.section(("Positions of %d marches, %s"):format(COUNT, title))
  measure.row("plain Lua           %6.2f ms", plain_time * 1e3)
  measure.row("march:position      %6.2f ms", single_time * 1e3)
  measure.row("list:positions      %6.2f ms", bulk_time * 1e3)
  measure.row("wf.march_list, once %6.2f ms", gather_time * 1e3)
  if measure.runtime == "Lua 5.4" then
    measure.target("times as fast as plain Lua", plain_time / bulk_time, "at least", 2)
  end
  measure.target("kilobytes of garbage", kilobytes_made(bulk), "at most", 0)
end

compare("straight", straight_options, plain_straight_march, plain_straight)
compare("along paths", path_options, plain_path_march, plain_along_paths)

-- The same options, with the cells of another build of the module.
local function march_in(module)
  return function(options)
    local from, to = module.square(options.from:unpack()), module.square(options.to:unpack())
    return module.march { from = from, to = to, speed = options.speed, depart = options.depart }
  end
end

local function each_takes(what, action)
  collectgarbage()
  measure.target("µs to " .. what, measure.once(action) / COUNT * 1e6, "at most", 2)
end

-- Each row is the mean of 100,000 calls on a list of about that many, its copying included.
local function queue()
  measure.section(("A queue of %d marches"):format(COUNT))
  local options = make_all(straight_options, {})
  local marches, spares = make_all(wf.march, options), make_all(wf.march, options)
  local list = wf.march_list(marches)
  measure.row("the first next, which builds the indexes: %.1f ms", measure.once(function()
    list:next()
  end) * 1e3)
  each_takes("add", function()
    for i = 1, COUNT do
      list:add(spares[i])
    end
  end)
  each_takes("remove, in scattered order", function()
    for i = 1, COUNT do
      assert(list:remove(spares[i * 7919 % COUNT + 1]))
    end
  end)
  each_takes("find the next, remove it and add another", function()
    for i = 1, COUNT do
      list:remove(list:next())
      list:add(spares[i])
    end
  end)
  each_takes("read list[i], in scattered order", function()
    for i = 1, COUNT do
      assert(list[i * 7919 % COUNT + 1])
    end
  end)
  if baseline then
    local xs, ys = {}, {}
    local function drawing(drawn)
      return function()
        drawn:positions(NOW, xs, ys)
      end
    end
    local old = baseline.march_list(make_all(march_in(baseline), options))
    local theirs, fresh, edited =
      measure.race(drawing(old), drawing(wf.march_list(marches)), drawing(list))
    measure.target("positions, times as long as in 0.1.0", fresh / theirs, "at most", 1)
    measure.target("the same after those edits", edited / theirs, "at most", 1)
  end
  each_takes("take one that is due", function()
    while #list > 0 do
      list:take_due(list:next().arrive + 10)
    end
  end)
end

queue()
