-- Peers that Debian does not have. Whoever runs the benchmark says where they are.
local wall_clock = require("native.clock")

local outsiders = {}

---@param text string
---@return string
local function quoted(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

---The mean seconds a query of the faster of warthog's two pruned jump point searches, by the wall
---clock that it reads itself. Each gets three runs.
---@param scene Scene
---@param program string The built `warthog-jps`.
---@return number
function outsiders.warthog(scene, program)
  local name = os.tmpname()
  local file = assert(io.open(name, "w"))
  file:write("version 1\n")
  for _, query in ipairs(scene.queries) do
    local ends = table.concat({ query.x, query.y, query.to_x, query.to_y, query.length }, "\t")
    file:write(("0\t%s.map\t%d\t%d\t%s\n"):format(scene.name, scene.width, scene.height, ends))
  end
  file:close()
  local best = math.huge
  for run = 1, 6 do
    local command = ("%s --alg %s --scen %s --map %s 2>/dev/null"):format(
      quoted(program),
      run % 2 == 0 and "jpsP" or "jpsP+",
      quoted(name),
      quoted(scene.path)
    )
    local output, count, total = assert(io.popen(command)), 0, 0
    for line in output:lines() do
      local nanoseconds, cost = line:match("^%d+\t.*\t(%d+)\t%d+\t([%d.]+)\t[%d.]+\t[^\t]*$")
      if nanoseconds then
        count, total = count + 1, total + tonumber(nanoseconds)
        scene:check(scene.queries[count].length, tonumber(cost), 0.02)
      end
    end
    output:close()
    assert(count == #scene.queries, "warthog did not answer every query: " .. command)
    best = math.min(best, total / count / 1e9)
  end
  os.remove(name)
  return best
end

---The same for wayfare, by the same clock and the best of as many runs. Like warthog's, each run is
---the first pass over the queries after preparing.
---@param scene Scene
---@return number
function outsiders.beside_warthog(scene)
  local best = math.huge
  for _ = 1, 3 do
    local mover, starts, goals = scene:mover()
    mover:prepare()
    collectgarbage()
    local started = wall_clock()
    for i = 1, #starts do
      mover:path(starts[i], goals[i])
    end
    best = math.min(best, (wall_clock() - started) / #starts)
  end
  return best
end

---The mean seconds a query of Jumper's jump point search. It cuts corners, so its answers are only
---checked to exist.
---@param scene Scene
---@param folder string A checkout of Jumper.
---@return number
function outsiders.jumper(scene, folder)
  package.path = folder .. "/?.lua;" .. package.path
  local rows = {}
  for y = 1, scene.height do
    rows[y] = {}
    for x = 1, scene.width do
      rows[y][x] = scene:cost(x - 1, y - 1)
    end
  end
  local finder = require("jumper.pathfinder")(require("jumper.grid")(rows), "JPS", 1)
  local started = os.clock()
  for _, query in ipairs(scene.queries) do
    assert(finder:getPath(query.x + 1, query.y + 1, query.to_x + 1, query.to_y + 1))
  end
  return (os.clock() - started) / #scene.queries
end

---The seconds that lacam0 takes to its first solution, by the wall clock that it reads itself, in
---the best of three runs with its tables found lazily and three with them found at once by threads.
---Also that solution's sum of arrival times.
---@param program string
---@param stem string The path of the map, without its ending.
---@param count integer
---@return number seconds
---@return number sum
function outsiders.lacam(program, stem, count)
  local name, best, sum = os.tmpname(), math.huge, nil
  for run = 1, 6 do
    local command = ("%s -m %s -i %s -N %d -t 60 -l -o %s %s"):format(
      quoted(program),
      quoted(stem .. ".map"),
      quoted(stem .. "-random-1.scen"),
      count,
      quoted(name),
      run % 2 == 0 and "--no_dist_table_init" or ""
    )
    os.execute(command)
    local file = assert(io.open(name))
    local log = file:read("*a")
    file:close()
    assert(log:find("solved=1"), "lacam0 found no solution: " .. command)
    best = math.min(best, tonumber(log:match("comp_time=([%d.]+)")) / 1e3)
    sum = tonumber(log:match("\nsoc=(%d+)"))
  end
  os.remove(name)
  return best, sum
end

return outsiders
