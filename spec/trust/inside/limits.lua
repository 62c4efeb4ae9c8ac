-- limits.lua [all]: tries each stated limit from both sides, under a cap on memory. The lists of
-- 2^22 cells take seconds, so only `all` makes them; otherwise they must run into the cap.
local injector = require("spec.trust.inside.injector")

local svg = require("wayfare.svg")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local MEGABYTE, FAR = 2 ^ 20, 2 ^ 24
local A, B = wf.square(0, 0), wf.square(1, 0)
local tried, sound = 0, true

local function attempt(megabytes, action, amount)
  collectgarbage()
  injector.cap(megabytes * MEGABYTE)
  local ok, problem = pcall(action, amount)
  injector.cap()
  return ok and "allowed" or tostring(problem)
end

local function expect(name, amount, text, outcome)
  if not outcome:find(text, 1, true) then
    print(("%s, at %.14g: expected %q, got %q"):format(name, amount, text, outcome))
    sound = false
  end
end

-- The action must take `last` and refuse `past`, saying `text`. Each may use 2 megabytes, or what
-- `needs.last` and `needs.past` say.
local function limit(name, last, past, text, action, needs)
  needs, tried = needs or {}, tried + 1
  if needs.slow and arg[1] ~= "all" then
    expect(name, last, "not enough memory", attempt(2, action, last))
  else
    expect(name, last, "allowed", attempt(needs.last or 2, action, last))
  end
  expect(name, past, text, attempt(needs.past or 2, action, past))
end

local function plain(width, height, origin)
  return wf.map({ grid = "square", width = width, height = height, fill = "a", origin = origin })
end

local function list_of(count, make)
  local list = {}
  for i = 1, count do
    list[i] = make(i)
  end
  return list
end

local function nested(depth)
  return depth > 1 and { (nested(depth - 1)) } or {}
end

local function ask_around(map, from, to)
  local mover = map:mover({ default = 1 })
  assert(mover:path(from, to).cost == 1 and #mover:reach(from, 1) >= 2)
  assert(mover:field(to, { limit = 2 }):cost(from) == 1)
  assert(map:vision():view(from, 3):has(to) and map:region(from):spread(1, 2):has(to))
end

for _, sign in ipairs({ 1, -1 }) do
  limit("x", FAR * sign, (FAR + 1) * sign, "16777216", function(x)
    assert(wf.square(x, 0).x == x)
  end)
  limit("s", FAR * sign, (FAR + 1) * sign, "16777216", function(s)
    assert(wf.hex(-sign, sign - s).s == s)
  end)
  limit("a map's corner", FAR * sign, (FAR + 1) * sign, "16777216", function(x)
    local map = plain(4, 4, { x - math.max(0, 3 * sign), x - math.max(0, 3 * sign) })
    ask_around(map, wf.square(x, x), wf.square(x - sign, x))
  end)
end
limit("a seed", 2 ^ 53 - 1, 2 ^ 53, "between -2^53 and 2^53", wf.random)
limit("octaves", 16, 17, "from 1 to 16", function(octaves)
  plain(4, 4, { FAR - 4, -FAR }):scratch_layer():noise({ octaves = octaves, scale = 1 })
end)
limit("a layer's values", 2048, 2049, "limit is 4194304", function(width)
  plain(width, 2048):layer("a"):values()
end, { slow = true, last = 100, past = 10 })
limit("a map's cells", 8192, 8193, "limit is 67108864", function(width)
  ask_around(plain(width, 8192), wf.square(8191, 8191), wf.square(8190, 8191))
end, { last = 150 })
limit("a map of one row", 2 * FAR + 1, 2 * FAR + 2, "limit on coordinates", function(width)
  ask_around(plain(width, 1, { -FAR, 0 }), wf.square(FAR, 0), wf.square(FAR - 1, 0))
end, { last = 80 })

local LIST = { last = 900, past = 20, slow = true }
limit("a line", 2 ^ 22, 2 ^ 22 + 1, "limit is 4194304", function(count)
  assert(#A:line(wf.square(count - 1, 5)) == count)
end, LIST)
limit("a ring", 2 ^ 20, 2 ^ 20 + 1, "limit is 4194304", function(radius)
  assert(#A:ring(radius) == 4 * radius)
end, LIST)
limit("a range", 1023, 1024, "limit is 4194304", function(radius)
  assert(#A:range(radius, "chebyshev") == (2 * radius + 1) ^ 2)
end, LIST)
local wide = { [2 ^ 22] = plain(2 ^ 22, 1):find(), [2 ^ 22 + 1] = plain(2 ^ 22 + 1, 1):find() }
limit("a region's cells", 2 ^ 22, 2 ^ 22 + 1, "limit is 4194304", function(count)
  local region = wide[count]
  wide[count] = nil -- it would keep all of its coordinates
  assert(#region:cells() == count)
end, LIST)
limit("a layout's view", 2048, 2049, "limit is 4194304", function(width)
  assert(
    wf.layout({ kind = "orthogonal", width = 1, height = 1 }):visible(0, 0, width, 2048)() == A
  )
end, { last = 8 })
limit("a picture", 2048, 2049, "limit is 4194304", function(width)
  assert(svg.draw(plain(width, 2048)):find("</svg>"))
end, { last = 40, past = 10 })

for _, sides in ipairs({ { 0.001, 0.00099 }, { 1e6, 1e6 + 1 } }) do
  limit("a cell's pixels", sides[1], sides[2], "width: ", function(width)
    local layout = wf.layout({ kind = "isometric", width = width, height = 1 })
    assert(layout:pick(layout:center(B)) == B)
  end)
end

limit("terrains", 65535, 65536, "limit is 65535", function(count)
  local map = plain(256, 256)
  for i = 0, count - 2 do
    map:set_terrain(map:cell(i % 256, math.floor(i / 256)), "t" .. i)
  end
  ask_around(map, A, B)
end, { last = 32, past = 32 })
for name, add in pairs({
  layers = function(map, key)
    map:layer(key):set(A, 1)
  end,
  edges = function(map, key)
    map:set_edge(key, A, B, true)
  end,
  links = function(map, key)
    map:link(key, A, B, 1)
  end,
}) do
  limit(name, 256, 257, "limit is 256", function(count)
    local map = plain(2, 1)
    for i = 1, count do
      add(map, "name " .. i)
    end
    assert(#wf.map(map:dump()):dump()[name] == count)
  end)
end

local function cost_of_step(rules, options)
  rules.default = rules.default or 1
  return plain(300, 1):mover(rules):path(A, B, options).cost
end

for _, sides in ipairs({ { 0.001, 0.0009 }, { 10000, 10000.001 } }) do
  for name, price in pairs({
    terrain = function(cost)
      return cost_of_step({ default = cost })
    end,
    rule = function(cost)
      return cost_of_step({ steps = { { to = "a", add = cost - 1 } } })
    end,
    ["step function"] = function(cost)
      return cost_of_step({
        step = function()
          return cost
        end,
      })
    end,
    link = function(cost)
      local map = plain(2, 1)
      map:link("a", A, B, cost)
      return map:link_cost("a", A, B)
    end,
  }) do
    limit("the cost of a " .. name, sides[1], sides[2], "0.001 to 10000", function(cost)
      assert(math.abs(price(cost) - cost) < 1e-6)
    end)
  end
end
limit("extra cost", 9999, 10000, "0.001 to 10000", function(extra)
  assert(cost_of_step({}, { extra_cost = { [B] = extra } }) == 10000)
end)
limit("the points of a reach with free steps", 29, 33, "300000", function(steps)
  local map = plain(steps + 2, 1)
  map:set_terrain(B, "rail")
  local mover = map:mover({ cost = { rail = 0 }, default = 10000 })
  assert(mover:reach(A, math.huge):cost(wf.square(steps + 1, 0)) == steps * 10000)
end)
limit("step rules", 1024, 1025, "1024", function(count)
  local steps = list_of(count, function(i)
    return { to = i == count and "a" or "t" .. i, cost = 7 }
  end)
  assert(cost_of_step({ steps = steps }) == 7)
end)
limit("a mover's links", 256, 257, "256", function(count)
  assert(cost_of_step({ links = list_of(count, tostring) }) == 1)
end)
limit("a footprint", 256, 257, "256", function(count)
  assert(cost_of_step({ footprint = A:line(wf.square(count - 1, 0)) }) == 1)
end)
limit("leaps", 255, 256, "255", function(count)
  local leaps = list_of(count, function(i)
    return { by = wf.square(i % 60 + 1, math.floor(i / 60)) }
  end)
  assert(cost_of_step({ leaps = leaps }) == 1)
end)
limit("a leap's length", 64, 65, "64", function(length)
  local leaps = { { by = wf.square(length, 0) }, { by = wf.square(1 - length, 0) } }
  assert(cost_of_step({ walk = false, leaps = leaps }) == 2)
end)
limit("queries in a step function", 32, 33, "limit is 32", function(depth)
  local mover
  mover = plain(2, 1):mover({
    default = 1,
    step = function()
      depth = depth - 1
      return depth > 0 and mover:path(A, B).cost or 1
    end,
  })
  assert(mover:path(A, B).cost == 1)
end)
limit("a start cost", -1e9, -1e9 - 1, "start_cost", function(cost)
  assert(
    plain(2, 1):mover({ default = 1 }):field(A, { start_cost = { [A] = cost } }):cost(B) == cost + 1
  )
end)

for _, key in ipairs({ "depart", "duration", "speed" }) do
  limit("a march's " .. key, 1e30, 1.001e30, key .. ": ", function(amount)
    local options = { from = A, to = B, depart = 0, duration = key ~= "speed" and 1 or nil }
    options[key] = amount
    assert(wf.march(wf.march(options):dump()):cell(1e30) == B)
  end)
end
local function march_with(bonus)
  return wf.march({ from = A, to = wf.square(99, 0), speed = 1, depart = 0, bonus = bonus })
end
limit("bonuses", 8, 9, "limit is 8", function(count)
  assert(march_with(list_of(count, function(i)
    return { beyond = i, factor = 2 }
  end)).duration == 50)
end)
for _, sides in ipairs({ { 0.001, 0.0009 }, { 1000, 1001 } }) do
  limit("a bonus's factor", sides[1], sides[2], "factor", function(factor)
    assert(math.abs(march_with({ beyond = 0, factor = factor }).duration * factor - 99) < 1e-6)
  end)
end

local function load_text(name, text)
  return assert(wf.load(name, {
    read = function()
      return text
    end,
  }))
end

local function tiles()
  return { width = 1, height = 1, layers = { { name = "ground", gids = { 1 } } } }
end

limit("tables in a save", 32, 33, "limit is 32", function(depth)
  local map = wf.map({ grid = "hex", rows = { "a" }, properties = { deep = nested(depth) } })
  assert(load_text("a.lua", map:serialize()).properties.deep)
end)
limit("values in a save", 2 ^ 22 - 2 ^ 12, 2 ^ 22 + 2 ^ 12, "4194304", function(count)
  local row = list_of(2 ^ 11 - 1, math.abs)
  local rows = list_of(count / 2 ^ 11, function()
    return row
  end)
  assert(#wf.map({ grid = "hex", rows = { "a" }, objects = rows }):dump().objects == #rows)
end, { last = 140, past = 140, slow = true })
limit("numeric tile properties", 256, 257, "256", function(count)
  local root = tiled.table(tiles(), "csv")
  root.tilesets[1].tiles[1].properties = list_of(count, function(i)
    return { name = "p" .. i, type = "int", value = i }
  end)
  assert(assert(wf.load(root)):layer("p" .. count):get(A) == count)
end)
if pcall(require, "lxp") and pcall(require, "dkjson") then
  limit("XML elements", 160, 161, "limit is 160", function(depth)
    local inner = ("<a>"):rep(depth - 1) .. ("</a>"):rep(depth - 1) .. "</map>"
    load_text("a.tmx", (tiled.text(tiles(), "tmx", "csv"):gsub("</map>", inner)))
  end)
  limit("JSON brackets", 160, 161, "limit is 160", function(depth)
    local inner = '{"a":' .. ("["):rep(depth - 1) .. ("]"):rep(depth - 1) .. ","
    load_text("a.tmj", (tiled.text(tiles(), "tmj", "csv"):gsub("{", inner, 1)))
  end)
  limit("groups", 64, 65, "limit is 64", function(depth)
    local groups = ("<group>"):rep(depth) .. "%0" .. ("</group>"):rep(depth)
    load_text("a.tmx", (tiled.text(tiles(), "tmx", "csv"):gsub("<layer.*</layer>", groups)))
  end)
end

local function script(body, options)
  options = options or {}
  options.read = function()
    return "return { run = function(n) " .. body .. " end }"
  end
  return assert(wf.ruleset("a.lua", options)).run
end

limit("tables that cross", 200, 201, "limit is 200", function(depth)
  assert(script("return n")(nested(depth)))
end)
limit("values for a coroutine", 200, 201, "200", function(count)
  local body =
    "return coroutine.wrap(function(...) return select('#', ...) end)(('x'):rep(n):byte(1, n))"
  assert(script(body)(count) == count)
end)
limit("a script's memory", 4e5, 2e6, "limit is 2000000", function(bytes)
  assert(script("return #('x'):rep(n)", { memory = 2e6 })(bytes) == bytes)
end)
limit("a script's instructions", 9e4, 11e4, "limit is 100000", function(turns)
  script("for _ = 1, n do end", { instructions = 1e5 })(turns)
end)

print(tried .. " limits")
assert(sound, "see above")
