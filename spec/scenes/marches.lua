-- The scenes of marches.
local wf = require("wayfare")

local function add_march(digest, march, why)
  digest:add(why)
  if not march then
    return
  end
  digest:add(march.distance, march.duration, march.depart, march.arrive, march.speed, march:dump())
  digest:add(march:timetable())
  local restored = wf.march(march:dump())
  for _, share in ipairs { -0.1, 1 / 7, 0.5, 0.93, 1 } do
    local now = march.depart + march.duration * share
    digest:add(march:progress(now), march:remaining(now), march:cell(now), march:position(now))
    digest:add(restored:position(now))
  end
end

local function draw_march(world, random, along_path)
  local from, to = world:open_cell(random), world:open_cell(random)
  local options = {
    speed = { random:int(1, 99) / 70, 0.9 },
    bonus = random:chance(0.4) and { beyond = 10 / 3, factor = 1.7 },
    round = random:chance(0.3) and 0.1,
  }
  options[random:pick { "depart", "arrive" }] = random:pick { 0, -1 / 3, 1798200000123.456, 1e-7 }
  if along_path then
    options.path = world:mover(6):path(from, to, { partial = true })
  else
    options.from, options.to, options.wrap = from, to, world.map
  end
  return wf.march(options)
end

local marches = {}

function marches.courses(world, random, digest)
  local all = {}
  for i = 1, 6 do
    local march = draw_march(world, random, i % 3 == 0)
    local now = march.depart + march.duration * random:int(1, 12) / 11
    add_march(digest, march)
    add_march(digest, march:recall(now))
    add_march(digest, march:redirect(now, world:cell(random)))
    digest:add(march:intercept { from = world:cell(random), speed = 1.3, depart = march.depart })
    all[i] = march
  end
  digest:add(wf.march_list(all):positions(2.1))
end

function marches.arrivals(world, random, digest)
  local list = wf.march_list {}
  for i = 1, 6 do
    local march = draw_march(world, random, i % 2 == 0)
    local now = march.depart + march.duration * random:int(0, 10) / 11
    add_march(digest, march:retime(now, { speed = 1.7 }))
    digest:add(march:passes(world:cell(random), random:int(0, 20) / 3))
    list:add(march)
  end
  for _, march in ipairs(list:take_due(1e9)) do
    digest:add(march.arrive, march.to)
  end
end

return marches
