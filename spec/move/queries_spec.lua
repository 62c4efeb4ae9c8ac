-- Caps on paths, goals and territories, and `connected`: against the naive mover, and by example.
local Naive = require("spec.support.naive_mover")
local check = require("spec.support.check")
local new_scene = require("spec.support.scenes")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local counters = require("wayfare.core").internal.counters
local S, units = wf.square, Naive.units

-- luassert is too slow for so many comparisons.
local function expect(wanted, got, what)
  if wanted ~= got then
    error(("%s: expected %s, got %s"):format(what, tostring(wanted), tostring(got)), 2)
  end
end

-- Runs the action twice on each scene, with an edit between.
local function each_scene(first, count, options, action)
  for seed = first, first + count - 1 do
    local ok, message = pcall(function()
      local scene = new_scene(seed, options)
      action(scene)
      scene:edit()
      action(scene)
    end)
    assert(ok, ("seed %d: %s"):format(seed, tostring(message)))
  end
end

local function text_of(path)
  local words = { path and path.cost, path and tostring(path.goal) }
  for i = 1, path and #path or 0 do
    words[i + 2] = tostring(path[i])
  end
  return table.concat(words, " ")
end

-- Of the goals in range of a cell, the one with the least start cost, then the first by tile.
local function goal_near(scene, naive, cell, goals, options)
  local is_goal, costs, best = {}, options.start_cost or {}, nil
  for _, goal in ipairs(goals) do
    is_goal[goal] = true
  end
  for _, goal in ipairs(scene.cells) do
    local in_range = is_goal[goal] and naive:distance(cell, goal) <= (options.near or 0)
    if in_range and (not best or (costs[goal] or 0) < (costs[best] or 0)) then
      local seen = not options.vision
      for _, offset in ipairs(seen and {} or naive.footprint) do
        seen = seen or options.vision:sees(cell + offset, goal)
      end
      best = seen and goal or best
    end
  end
  return best
end

local function maybe_vision(scene, options)
  local has_eye = options.near and scene.random:chance(0.3)
  options.vision = has_eye and scene.map:vision { opaque = { "wall", "forest" } } or nil
end

-- By each cell where a path within the caps may end: a score, the lower the better.
local function scores_within(naive, from, options)
  local scores = {}
  if options.per_turn then
    local left, per_turn = units(options.left or options.per_turn), units(options.per_turn)
    for cell, arrival in pairs(naive:turns(from, left, per_turn)) do
      scores[cell] = arrival.turn <= options.turns and arrival.turn * 1e9 - arrival.left or nil
    end
    return scores
  end
  for cell, cost in pairs(naive:costs(from)) do
    local within = not options.limit or naive:rounded(cost) <= units(options.limit)
    scores[cell] = within and naive:can_stop(cell) and cost or nil
  end
  return scores
end

-- The least gap to a goal, which is 0 in range of one, and the least score at that gap.
local function best_end(naive, scores, goals, options)
  local best_gap, best_score, gaps = math.huge, math.huge, {}
  for cell, score in pairs(scores) do
    local gap = math.huge
    for _, goal in ipairs(goals) do
      gap = math.min(gap, math.max(naive:distance(cell, goal) - (options.near or 0), 0))
    end
    gaps[cell] = gap
    if gap < best_gap or (gap == best_gap and score < best_score) then
      best_gap, best_score = gap, score
    end
  end
  return best_gap, best_score, gaps
end

local function check_cap(scene)
  local random, from, options = scene.random, scene:cell(), scene:around()
  local goals, size = scene:some_cells(scene:maybe(0.3, 12) or 1), scene.map.width
  options.near = scene:maybe(0.3, random:int(0, 2))
  if random:chance(0.5) then
    options.per_turn, options.turns = random:pick { 1, 2, 2.5, 3 }, random:int(1, size)
    options.left = scene:maybe(0.5, random:pick { 0, 0.5, 2, 4 })
  else
    options.limit = random:int(0, 3 * size) / 2
  end
  local naive = scene:naive(options, { from })
  local scores = scores_within(naive, from, options)
  local gap, score, gaps = best_end(naive, scores, goals, options)
  expect(gap == 0, scene.mover:connected(from, goals, options), "connected")

  options.partial, options.ties = scene:maybe(0.4, true), scene:ties()
  local path, why = scene.mover:path(from, goals, options)
  expect(gap > 0 and not options.partial and "too far" or nil, why, "why")
  local search, slow, slow_why = scene.mover:search(from, goals, options), nil, "pending"
  while slow_why == "pending" do
    slow, slow_why = search:advance(3)
  end
  expect(why, slow_why, "why of the search")
  expect(text_of(path), text_of(slow), "search")
  if path then
    local last = path[#path]
    expect(gap, gaps[last], "gap")
    expect(score, scores[last], "score")
    expect(gap == 0, path.complete, "complete")
    expect(goal_near(scene, naive, last, goals, options), path.goal, "goal")
  end
  if gap == 0 then
    options.limit, options.turns = nil, nil
    expect(text_of(scene.mover:path(from, goals, options)), text_of(path), "without the cap")
  end
end

local function one_row(row, rules)
  local legend = { ["."] = "plain", ["#"] = "wall" }
  local map = wf.map { grid = "square", rows = { row }, legend = legend }
  rules = rules or {}
  rules.cost = { plain = 1, wall = false }
  return map:mover(rules), map
end

local function expanded_by(mover, action)
  local before = counters(mover).expanded
  action()
  return counters(mover).expanded - before
end

describe("`limit` and `turns` of a path", function()
  it("agree with the naive mover under every rule", function()
    each_scene(1, 100, nil, check_cap)
  end)

  it("agree with landmarks", function()
    each_scene(20001, 3, { least = 16, most = 20 }, function(scene)
      scene.mover:prepare()
      check_cap(scene)
    end)
  end)

  it("allow the cost of a route by jump points, and nothing less", function()
    local jumped = 0
    each_scene(30001, 8, { plain = true, least = 40, most = 60 }, function(scene)
      local diagonal = scene.random:pick { "octile", "alternating" }
      local rules = { cost = { wall = false }, default = 1 }
      rules.diagonal = scene.map.grid == "square" and diagonal or nil
      local mover = scene.map:mover(rules)
      mover:prepare()
      jumped = jumped + (counters(mover).jump_points and 1 or 0)
      for _ = 1, 8 do
        local from, to, blocked = scene:cell(), scene:cell(), scene:maybe(0.5, scene:some_cells(30))
        local free = mover:path(from, to, { blocked = blocked })
        local options = { blocked = blocked, limit = free and free.cost or 50 }
        expect(text_of(free), text_of(mover:path(from, to, options)), "at the limit")
        if options.limit > 0 then
          options.limit = options.limit - 0.001
          expect("too far", select(2, mover:path(from, to, options)), "below it")
          options.partial = true
          expect(true, mover:path(from, to, options).cost <= options.limit, "partial")
        end
      end
    end)
    assert.is_true(jumped > 0)
  end)

  it("hold for a search through edits", function()
    each_scene(40001, 20, { least = 8, most = 14 }, function(scene)
      local from, goals, options = scene:cell(), scene:some_cells(3), scene:around()
      options.per_turn, options.partial = scene:maybe(0.5, 3), scene:maybe(0.5, true)
      options[options.per_turn and "turns" or "limit"] = scene.random:int(1, 6)
      local search = scene.mover:search(from, goals, options)
      search:advance(scene.random:int(1, 40))
      scene:edit()
      local wanted = scene.mover:path(from, goals, options)
      expect(text_of(wanted), text_of(search:advance(math.huge)), "search")
    end)
  end)

  it("bound the work, wherever the goal is", function()
    local map = wf.map { grid = "square", width = 400, height = 400, fill = "plain" }
    map:fill(map:rectangle(205, 1, 1, 399), "wall")
    local mover = map:mover { cost = { plain = 1, wall = false }, diagonal = "octile" }
    for _, options in ipairs { { limit = 12 }, { per_turn = 4, turns = 3 } } do
      for _, to in ipairs { S(207, 200), S(399, 399), { S(399, 0), S(207, 200) } } do
        for _, partial in ipairs { false, true } do
          options.partial = partial
          local expanded = expanded_by(mover, function()
            local path = mover:path(S(200, 200), to, options)
            assert.is_falsy(path and path.complete)
          end)
          assert.is_true(expanded <= 27 * 27, expanded)
        end
      end
    end
  end)

  it("give the reason `too far` even where there is no route at all", function()
    local mover = one_row("...#.")
    assert.same({ nil, "too far" }, { mover:path(S(0, 0), S(4, 0), { limit = math.huge }) })
    assert.same({ nil, "too far" }, { mover:path(S(0, 0), {}, { limit = 9 }) })
    assert.same({ nil, "off map" }, { mover:path(S(0, 0), S(9, 9), { limit = 9 }) })
    for _, per_turn in ipairs { 1, 1e9, math.huge } do
      local options = { per_turn = per_turn, turns = 2 ^ 31 - 1 }
      assert.equal(2, mover:path(S(0, 0), S(2, 0), options).cost)
    end
  end)

  it("name the keys that are wrong or contradict each other", function()
    local mover = one_row("..")
    for _, method in ipairs { "path", "search", "connected" } do
      local function refuses(text, options)
        check.fails(text, mover[method], mover, S(0, 0), S(1, 0), options)
      end
      refuses("limit: it cannot be used with `per_turn`", { limit = 1, per_turn = 1 })
      refuses("turns: it needs `per_turn`", { turns = 1, limit = 1 })
      refuses("limit: expected", { limit = -1 })
      refuses("turns: expected", { turns = 0, per_turn = 1 })
      refuses("turns: expected", { turns = 1.5, per_turn = 1 })
    end
    check.fails("partial", mover.connected, mover, S(0, 0), S(1, 0), { partial = true })
  end)
end)

local function check_territories(scene, field, goals, options)
  local naive, regions, total = scene:naive({}, {}), {}, 0
  for _, goal in ipairs(scene.cells) do
    regions[goal] = field:region(goal)
    total = total + #regions[goal]
  end
  expect(#field, total, "the cells of all territories")
  for _, cell in ipairs(scene.cells) do
    local path = field:path(cell)
    local goal = path and goal_near(scene, naive, path[#path], goals, options)
    expect(goal, field:goal(cell), "goal")
    if path then
      expect(goal, path.goal, "the path's goal")
      expect(true, regions[goal]:has(cell), "territory")
    end
  end
end

describe("goals and territories", function()
  it("follow from where the paths of a field end, live or not", function()
    each_scene(50001, 40, { most = 8 }, function(scene)
      local goals, options = scene:some_cells(6), scene:around()
      options.near, options.limit = scene:maybe(0.7, scene.random:int(0, 3)), scene:maybe(0.2, 3)
      options.start_cost, options.live = scene:maybe(0.5, {}), scene.random:chance(0.4)
      maybe_vision(scene, options)
      for _, goal in ipairs(options.start_cost and goals or {}) do
        options.start_cost[goal] = scene.random:pick { -2, 0, 0, 1 }
      end
      local field = scene.mover:field(goals, options)
      if options.live or not options.vision then
        scene:edit()
      end
      check_territories(scene, field, goals, options)
    end)
  end)

  it("of a path is the first by tile that its end is near, and sees", function()
    each_scene(60001, 60, { most = 9 }, function(scene)
      local goals, options = scene:some_cells(9), { near = scene.random:int(0, 3) }
      maybe_vision(scene, options)
      local path = scene.mover:path(scene:cell(), goals, options)
      local goal = path and goal_near(scene, scene:naive({}, {}), path[#path], goals, options)
      expect(goal, path and path.goal, "goal")
    end)
  end)

  it("is the end of any other complete path", function()
    local mover = one_row("....")
    assert.equal(S(2, 0), mover:reach(S(0, 0), 2):path(S(2, 0)).goal)
    assert.equal(S(1, 0), mover:follow({ S(0, 0), S(1, 0) }, 1).goal)
    assert.is_nil(mover:follow({ S(0, 0), S(1, 0) }, 0).goal)
    assert.equal(S(3, 0), mover:flee(S(0, 0)):goal(S(1, 0)))
  end)

  it("are nil and empty off the map", function()
    local field = one_row("..."):field(S(0, 0), { near = 1 })
    assert.is_nil(field:goal(S(9, 9)))
    assert.equal(0, #field:region(S(9, 9)))
    check.fails("goal: expected", field.region, field, "home")
  end)
end)

describe("connected", function()
  it("agrees with the naive mover, prepared, edited or neither", function()
    each_scene(70001, 50, { most = 8 }, function(scene)
      if scene.random:chance(0.7) then
        scene.mover:prepare()
      end
      for _ = 1, 2 do
        local from = scene:cell()
        local scores, other = scores_within(scene:naive({}, { from }), from, {}), scene:cell()
        for _, to in ipairs(scene.cells) do
          expect(scores[to] ~= nil, scene.mover:connected(from, to), "one goal")
          local either = (scores[to] or scores[other]) ~= nil
          expect(either, scene.mover:connected(from, { other, to }), "two goals")
        end
      end
    end)
  end)

  it("agrees among ledges and pits", function()
    each_scene(80001, 10, { plain = true, least = 6, most = 9 }, function(scene)
      for _, cell in ipairs(scene.cells) do
        scene.map:layer("height"):set(cell, scene.random:int(0, 5))
      end
      scene.rules.climb = { layer = "height", up = 1 }
      local mover, naive = scene.map:mover(scene.rules), scene:naive({}, {})
      mover:prepare()
      for _, from in ipairs(scene:some_cells(12)) do
        local costs = naive:costs(from)
        for _, to in ipairs(scene.cells) do
          expect(costs[to] ~= nil, mover:connected(from, to), "connected")
        end
      end
    end)
  end)

  it("knows which way a cliff leads, and sees a new wall at once", function()
    local mover, map = one_row("....", { climb = { layer = "height", up = 1 } })
    map:layer("height"):set(S(0, 0), 5)
    mover:prepare()
    local expanded = expanded_by(mover, function()
      assert.is_true(mover:connected(S(0, 0), S(3, 0)))
      assert.is_false(mover:connected(S(3, 0), S(0, 0)))
    end)
    assert.equal(0, expanded)
    assert.is_false(mover:connected(S(3, 0), S(1, 0), { blocked = S(2, 0) }))
    assert.is_false(mover:connected(S(3, 0), S(9, 9)))
    map:set_terrain(S(2, 0), "wall")
    assert.is_false(mover:connected(S(1, 0), S(3, 0)))
  end)

  it("needs no search once prepared, and learns the map again after an edit", function()
    local map = wf.map { grid = "hex", width = 60, height = 60, fill = "plain" }
    local mover = map:mover { cost = { plain = 1, wall = false } }
    local function ask()
      assert.is_true(mover:connected(map:cell(0, 0), map:cell(59, 59)))
    end
    mover:prepare()
    assert.equal(0, expanded_by(mover, ask))
    map:set_terrain(map:cell(30, 30), "wall")
    assert.is_true(expanded_by(mover, ask) > 0)
    for _ = 1, 100 do
      ask()
    end
    assert.equal(0, expanded_by(mover, ask))
  end)
end)

describe("a rule script", function()
  it("has caps, goals, territories and `connected`", function()
    local run = scripts.func([[
      local map, a, b = ...
      local mover = map:mover { default = 1 }
      local field = mover:field({ a, b }, { near = 1 })
      return select(2, mover:path(a, b, { limit = 2 })), mover:path(a, b, { near = 1 }).goal,
        field:goal(wf.square(4, 0)), #field:region(a), mover:connected(a, b)]])
    local _, map = one_row("......")
    assert.same({ "too far", S(5, 0), S(5, 0), 3, true }, { run(map, S(0, 0), S(5, 0)) })
  end)
end)
