local seeded = require("spec.support.random")
local sight = require("spec.support.sight")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local TERRAINS = { ".", ".", ".", ".", ".", ".", ".", "f", "h", "#", "#", "#", false }
local METRICS = {
  square = { "euclidean", "manhattan", "chebyshev", "octile" },
  hex = { "steps", "euclidean" },
}
local RADII = { 0, 1, 1.5, 2, 3, 4.2, 5, math.huge, math.huge, math.huge, math.huge }

local function add_walls(random, map, share)
  for _, cell in ipairs(worlds.cells(map)) do
    for _, neighbor in ipairs(cell:neighbors()) do
      if random:chance(share) and (map:wrap(neighbor) or cell) ~= cell then
        map:set_edge(random:pick({ "wall", "door", "river" }), cell, neighbor, true)
      end
    end
  end
end

-- Each adds one feature to a scene's map, rules or options.
local FEATURES = {
  walls = function(random, map, rules)
    rules.edges = { "wall", "door" }
    add_walls(random, map, 0.06)
  end,
  units = function(random, map, _, options)
    options.blocked = {}
    for i = 1, 4 do
      options.blocked[i] = random:pick(worlds.cells(map))
    end
  end,
  height = function(random, map, rules)
    rules.height = { layer = "z", ground = { h = 1 }, above = { f = 1 }, eye = random:int(0, 1) }
    for _, cell in ipairs(worlds.cells(map)) do
      map:layer("z"):set(cell, random:pick({ 0, 0, 0, 0, 1, 2, -1 }))
    end
  end,
  corners = function(_, _, rules)
    rules.corners = "never"
  end,
  hinder = function(random, _, rules)
    rules.hinder, rules.hinder_limit = { f = 1, h = 0.25, ["#"] = 0.5 }, random:int(0, 4) / 4
  end,
  -- After `height`.
  ray = function(random, _, rules)
    rules.height.ray, rules.height.eye = true, random:int(-1, 5) / 2
    rules.height.target = rules.height.eye
  end,
  target = function(random, _, rules)
    rules.height.target = random:int(-1, 5) / 2
  end,
  light = function(random, map, _, options)
    options.light = map:layer("light")
    for _, cell in ipairs(worlds.cells(map)) do
      options.light:set(cell, random:pick({ 0, 0, -1, 0.1, 2 }))
    end
  end,
  cover = function(random, _, rules)
    rules.cover = { f = random:int(0, 2), ["#"] = 4 }
  end,
  cone = function(random, map, _, options)
    options.facing = wf[map.grid](random:int(1, 2), random:int(-2, 2)):rotate(random:int(0, 5))
    options.arc = random:int(0, 12) * 30
  end,
  radius = function(_, _, rules)
    rules.model, rules.opaque = "radius", nil
  end,
}

-- Calls `check(map, rules, options, radius, random)` on seeded scenes with these features.
local function each_scene(count, shape, features, check)
  for seed = 1, count do
    local random = seeded(seed + 1000 * #features)
    shape.terrains = TERRAINS
    local map = worlds.map(random, shape)
    local rules, options = { opaque = { "#" } }, { metric = random:pick(METRICS[map.grid]) }
    for _, feature in ipairs(features) do
      FEATURES[feature](random, map, rules, options)
    end
    local ok, problem = pcall(check, map, rules, options, random:pick(RADII), random)
    assert(ok, ("seed %d: %s"):format(seed, tostring(problem)))
  end
end

local function agree(expected, actual, what, from, to)
  if expected ~= actual then
    error(("%s from %s to %s is %s"):format(what, tostring(from), tostring(to), tostring(actual)))
  end
end

local function named(features)
  return #features > 0 and table.concat(features, ", ") or "opaque terrain"
end

-- The reference does not model an opaque square that is partly lit past an edge, a closed gap, or
-- the jagged line half way round a staggered world.
local function is_modeled(scene, to)
  local map, rules = scene.map, scene.rules
  local partly = rules.edges or rules.corners or map.wraps and map.offset
  return not (map.grid == "square" and scene:is_opaque(to) and partly)
end

-- Why a blocker may be one, if it is not the reference's cell between.
local function can_block(scene, from, to, shot)
  if shot.edge then
    for _, neighbor in ipairs(shot.blocker:neighbors()) do
      if shot.edge ~= "river" and scene.map:edge(shot.edge, shot.blocker, neighbor) then
        return true
      end
    end
    return false
  end
  -- What lies more than half way round a staggered world blocks, whatever it holds.
  return scene:is_opaque(shot.blocker)
    or scene:hides(shot.blocker, from, to)
    or scene.map.wraps and scene.map.offset
end

local function check_traces(map, rules, options, radius)
  local vision, scene = map:vision(rules), sight.scene(map, rules, options)
  local uncovered = map:vision {
    opaque = rules.opaque,
    edges = rules.edges,
    corners = rules.corners,
    height = rules.height,
    hinder = rules.hinder,
    hinder_limit = rules.hinder_limit,
  }
  local daylight = { metric = options.metric, blocked = options.blocked }
  for _, from in ipairs(worlds.cells(map)) do
    local view = vision:view(from, radius, options)
    for _, to in ipairs(worlds.cells(map)) do
      local shot = vision:trace(from, to, radius, options)
      local cells, hindrance, blocker = scene:between(from, to)
      agree(vision:sees(from, to, radius, options), shot.seen, "seen", from, to)
      agree(view:has(to), shot.seen, "seen", from, to)
      if is_modeled(scene, to) then
        agree(scene:sees(from, to, radius), shot.seen, "seen", from, to)
      end
      agree(hindrance, shot.hindrance, "hindrance", from, to)
      for i = 1, #cells + 1 do
        agree(cells[i], shot.cells[i], "a cell", from, to)
      end
      agree(uncovered:sees(from, to, nil, daylight), not shot.blocker, "unblocked", from, to)
      if shot.blocker and (shot.edge or shot.blocker ~= blocker) then
        assert(can_block(scene, from, to, shot), tostring(from) .. tostring(to))
        local steps = map.grid == "hex" and "steps" or "chebyshev"
        assert(map:distance(from, shot.blocker, steps) <= map:distance(from, blocker or to, steps))
      end
    end
  end
end

for _, grid in ipairs({ "square", "hex" }) do
  describe("sight on the " .. grid .. " grid", function()
    local sets = {
      {},
      { "walls" },
      { "units" },
      { "height" },
      { "radius", "cover" },
      { "walls", "units", "height", "cover" },
      { "corners" },
      { "hinder" },
      { "height", "ray", "target" },
      { "light" },
      { "corners", "walls", "units", "height", "ray", "hinder", "light" },
    }
    for _, features in ipairs(sets) do
      it("equals the reference with " .. named(features), function()
        local shape = { grid = grid, least = 2, most = 11 }
        each_scene(30, shape, features, function(map, rules, options, radius, random)
          local vision, scene = map:vision(rules), sight.scene(map, rules, options)
          local cells = worlds.cells(map)
          for _ = 1, 3 do
            local from = random:pick(cells)
            local view = vision:view(from, radius, options)
            for _, to in ipairs(cells) do
              if is_modeled(scene, to) then
                agree(scene:sees(from, to, radius), view:has(to), "view", from, to)
              end
            end
          end
        end)
      end)
    end

    sets[#sets + 1] = { "cone", "walls" }
    for _, features in ipairs(sets) do
      it("has view and sees agree on every pair with " .. named(features), function()
        local shape = { grid = grid, least = 1, most = 10 }
        each_scene(20, shape, features, function(map, rules, options, radius)
          local vision, cells = map:vision(rules), worlds.cells(map)
          for _, from in ipairs(cells) do
            local view = vision:view(from, radius, options)
            for _, to in ipairs(cells) do
              agree(view:has(to), vision:sees(from, to, radius, options), "sees", from, to)
            end
          end
        end)
      end)
    end

    for _, features in ipairs({
      { "walls", "units", "corners", "cover", "light" },
      { "height" },
      { "height", "ray", "target", "hinder" },
    }) do
      it("traces every pair as the reference does with " .. named(features), function()
        each_scene(12, { grid = grid, least = 1, most = 6 }, features, check_traces)
      end)
    end

    for _, features in ipairs({
      {},
      { "walls" },
      { "walls", "units" },
      { "corners", "walls", "units" },
      { "corners", "hinder", "height", "ray" },
    }) do
      it("is symmetric for every pair of clear cells with " .. named(features), function()
        local shape = { grid = grid, least = 2, most = 16 }
        each_scene(30, shape, features, function(map, rules, options, radius)
          local vision, views = map:vision(rules), {}
          local clear = (map:find() - map:find("#")):cells()
          for i, from in ipairs(clear) do
            views[i] = vision:view(from, radius, options)
            for j = 1, i do
              agree(views[j]:has(from), views[i]:has(clear[j]), "view", from, clear[j])
            end
          end
        end)
      end)
    end
  end)
end

describe("sight on larger maps", function()
  local function scatter(random, width, height, share, offset)
    local grid = offset and "hex" or "square"
    local map = wf.map { grid = grid, offset = offset, width = width, height = height, fill = "." }
    for _ = 1, width * height * share do
      map:set_terrain(map:cell(random:int(0, width - 1), random:int(0, height - 1)), "#")
    end
    return map
  end

  local function any_cell(random, map)
    return map:cell(random:int(0, map.width - 1), random:int(0, map.height - 1))
  end

  -- Level ground hides nothing, but rules with heights never take the word-wide scan.
  local function sweeping(map, opaque)
    return map:vision { opaque = opaque, height = {} }
  end

  it("is symmetric shadowcasting, cell for cell", function()
    for seed = 1, 40 do
      local random = seeded(seed)
      local map = scatter(random, random:int(5, 100), random:int(5, 100), random:int(1, 20) / 100)
      local vision, from = map:vision { opaque = "#" }, any_cell(random, map)
      local expected = sight.shadowcast(map, from, "#")
      assert.are.equal(expected, vision:view(from))
      assert.are.equal(expected, sweeping(map, "#"):view(from))
    end
  end)

  it("scans what it sweeps under edits, few and many", function()
    local random = seeded(7)
    local map = scatter(random, 200, 150, 0.02)
    local vision, sweep = map:vision { opaque = { "#", "late" } }, sweeping(map, { "#", "late" })
    for round = 1, 400 do
      local from = any_cell(random, map)
      for _ = 1, round % 100 == 0 and 3000 or random:int(0, 3) do
        local cell = map:wrap(from + wf.square(random:int(-60, 60), random:int(-60, 60))) or from
        local terrain = random:pick({ "#", "late", false, ".", "a" .. round })
        map:set_terrain(cell, random:chance(0.05) and terrain or random:pick({ ".", "b" }))
      end
      local radius = random:pick({ 3, 10, 30, 31, 31.9, 32, 63, 64, 90.5, math.huge })
      local options = { metric = random:pick(METRICS.square), blocked = {} }
      for i = 1, random:int(-40, 40) do
        options.blocked[i] = from + wf.square(random:int(-40, 40), random:int(-40, 40))
      end
      assert.are.equal(sweep:view(from, radius, options), vision:view(from, radius, options))
    end
  end)

  it("scans the hexes that it sweeps", function()
    for seed = 1, 60 do
      local random = seeded(seed)
      local offset = random:pick({ "odd-r", "even-r", "odd-q", "even-q" })
      local sides = seed % 10 == 0 and { 20, 4096, 20 } or { random:int(5, 90), 70, 70 }
      local at = offset:find("r") and 1 or 2
      local share = seed % 10 == 0 and 0.0003 or random:pick({ 0.005, 0.03, 0.1, 0.3 })
      local map = scatter(random, sides[at], sides[at + 1], share, offset)
      local vision, sweep = map:vision { opaque = "#" }, sweeping(map, "#")
      for _ = 1, seed % 10 == 0 and 4 or 30 do
        local from, radius = any_cell(random, map), random:pick({ 2.7, 10, 30, 30.4, 31, 1e9 })
        local options = { metric = random:pick(METRICS.hex), blocked = {} }
        for i = 1, random:int(-10, 10) do
          options.blocked[i] = from + wf.hex(random:int(-9, 9), random:int(-9, 9))
        end
        assert.are.equal(sweep:view(from, radius, options), vision:view(from, radius, options))
      end
    end
  end)

  it("sweeps the rays and hindrances that it walks, at any height", function()
    for seed = 1, 24 do
      local random = seeded(seed)
      local map = worlds.map(random, { least = 30, most = 44, terrains = { ".", ".", ".", "f" } })
      local scale = random:pick({ 0.1, 1, 1e5, 1e300 })
      for _, cell in ipairs(worlds.cells(map)) do
        map:layer("z"):set(cell, random:chance(0.1) and random:int(-4, 4) * scale or 0)
      end
      local height = { layer = "z", ray = true, eye = math.min(3 * scale, 1e9), target = 0.1 }
      local vision = map:vision { height = height, hinder = { f = 0.1 }, hinder_limit = 0.6 }
      local from = random:pick(worlds.cells(map))
      local view = vision:view(from)
      for _, to in ipairs(worlds.cells(map)) do
        agree(vision:sees(from, to), view:has(to), "view", from, to)
      end
    end
  end)

  it("sees past a forest whatever rises above it, under edits few and many", function()
    local random = seeded(3)
    local map = worlds.map(random, { least = 12, most = 12, terrains = { ".", "f" } })
    local height = { layer = "z", ground = { h = 2 }, above = { f = 1 } }
    local vision, cells = map:vision { opaque = "#", height = height }, worlds.cells(map)
    for round = 1, 150 do
      local cell, from = random:pick(cells), random:pick(cells)
      local terrain = map:terrain(cell)
      map:set_terrain(cell, random:pick({ terrain, terrain, "h", "#" }))
      map:layer("z"):fill(round % 10 == 0 and 1 or 0)
      map:layer("z"):set(random:pick(cells), random:int(-1, 4))
      local view = vision:view(from)
      for _, to in ipairs(cells) do
        agree(vision:sees(from, to), view:has(to), "view", from, to)
      end
      map:set_terrain(cell, terrain)
    end
  end)

  it("stays exact at the greatest depth of a scan, and past it", function()
    for _, width in ipairs({ 8192, 8193 }) do
      local random = seeded(width)
      local map = scatter(random, width, 24, 0.0002)
      local vision = map:vision { opaque = "#" }
      for row = 0, 23, 4 do
        local from = map:cell(row % 8 == 0 and 0 or width - 1, row)
        assert.are.equal(sweeping(map, "#"):view(from), vision:view(from))
      end
    end
  end)
end)
