-- Seeded random numbers and noise. Their bits are pinned in spec/scenes.
local check = require("spec.support.check")
local json = require("dkjson")
local naive_map = require("spec.support.naive_map")
local wf = require("wayfare")

local S, fails = wf.square, check.fails

-- Pearson's statistic for outcomes that should be equally likely, and how many there were.
local function chi_square(draws, draw)
  local counts, kinds, sum = {}, 0, 0
  for i = 1, draws do
    local outcome = draw(i)
    kinds, counts[outcome] = kinds + (counts[outcome] and 0 or 1), (counts[outcome] or 0) + 1
  end
  for _, count in pairs(counts) do
    sum = sum + (count - draws / kinds) ^ 2 / (draws / kinds)
  end
  return sum, kinds
end

describe("a generator", function()
  it("is SplitMix64", function()
    -- From the state 0 the first outputs are e220a8397b1dcdaf and 6e789e6aa1b965f4.
    local rng = wf.random { format = 1, state = "0000000000000000" }
    assert.equal(0xe220a839, math.floor(rng:float() * 2 ^ 32))
    assert.equal(0xa1b965f4, rng:int(0, 2 ^ 32 - 1))
  end)

  it("makes every outcome equally likely", function()
    local rng = wf.random(1)
    local region = wf.map({ grid = "square", rows = { "a.aa", ".aaa" } }):find("a")
    for name, draw in pairs({
      int = function()
        return rng:int(-2, 3)
      end,
      float = function()
        return math.floor(rng:float() * 6)
      end,
      list = function()
        return rng:pick({ 1, 2, 3, 4, 5, 6 })
      end,
      region = function()
        return rng:pick(region)
      end,
      shuffle = function()
        return table.concat(rng:shuffle({ 1, 2, 3 }))
      end,
      seeds = function(i)
        return wf.random(i):int(1, 6)
      end,
    }) do
      rng = wf.random(1)
      local statistic, kinds = chi_square(6000, draw)
      assert.equal(6, kinds, name)
      assert.is_true(statistic < 20.5, name) -- which chance passes once in 1,000
    end
  end)

  it("picks from a region as from its list, and nil from nothing", function()
    naive_map.each_frame(function(map)
      local region, a, b = map:find("b"), wf.random(5), wf.random(5.0)
      assert(a:pick(region) == b:pick(region:cells()) and a:float() == b:float())
    end)
    assert.is_nil(wf.random(1):pick({}))
    assert.equal(7, wf.random(1):int(7, 7))
  end)

  it("goes on from the frozen sample of a dump, and writes it back", function()
    local file = assert(io.open("spec/samples/random.json", "rb"))
    local saved = json.decode(file:read("*a"))
    file:close()
    local rng, original = wf.random(saved), wf.random(2026)
    original:float()
    assert.same(saved, rng:dump())
    assert.same(saved, original:dump())
    assert.same({ 106, 851, 777 }, { rng:int(1, 1000), rng:int(1, 1000), rng:int(1, 1000) })
  end)

  it("refuses bad arguments, and draws nothing", function()
    local rng = wf.random(1)
    fails("seed: expected a whole number", wf.random)
    fails("seed: expected a whole number", wf.random, 0.5)
    fails("by a newer wayfare", wf.random, { format = 2, future = true })
    fails(
      "state: expected 16 hexadecimal digits",
      wf.random,
      { format = 1, state = "0x00000000000000" }
    )
    fails("state: expected a string", wf.random, { format = 1, state = 5 })
    fails("max: expected at least min (3), got 2", rng.int, rng, 3, 2)
    fails("max: int needs both min and max", rng.int, rng, 6)
    fails("min: expected a whole number", rng.int, rng, 0 / 0, 1)
    fails("list: expected a list or a Region", rng.pick, rng, "abc")
    fails("list: expected a list, got a table with the key", rng.pick, rng, { [S(0, 0)] = true })
    fails("list: expected a list, got a table with a gap", rng.shuffle, rng, { 1, nil, 3 })
    assert.same(wf.random(1):dump(), rng:dump())
  end)
end)

describe("noise", function()
  local function noise(description, options)
    description.fill = "plain"
    local map = wf.map(description)
    local layer = map:scratch_layer()
    layer:noise(options)
    return layer, map
  end

  it("is from 0 to 1 and smooth, across seams too, on every frame", function()
    for _, grid in ipairs({ "square", "hex" }) do
      for _, offset in ipairs({ false, "odd-r", "even-r", "odd-q", "even-q" }) do
        local frame = { grid = grid, offset = offset or nil, width = 46, height = 46 }
        frame.wrap, frame.origin = "xy", { -7, 3 }
        local layer, map = noise(frame, { scale = 12, octaves = 2 })
        local least, most, steepest = 1, 0, 0
        for cell in map:find():each() do
          local value = layer:get(cell)
          least, most = math.min(least, value), math.max(most, value)
          for _, beside in ipairs(map:neighbors(cell)) do
            steepest = math.max(steepest, layer:get(beside) - value)
          end
        end
        assert.is_true(least >= 0 and most <= 1 and most - least > 0.4)
        assert.is_true(steepest < 0.2, steepest)
      end
    end
  end)

  it("has features about `scale` wide", function()
    for _, scale in ipairs({ 4, 16, 64 }) do
      local layer = noise(
        { grid = "square", width = 20000, height = 1 },
        { scale = scale, octaves = 1 }
      )
      local high = layer:find(0.5)
      local width = #high / #high:components() / scale
      assert.is_true(width > 1.5 and width < 2.5, width)
    end
  end)

  it("is evenly spread and unrelated from cell to cell at scale 1", function()
    local options = { scale = 1, octaves = 1 }
    local values = noise({ grid = "square", width = 100, height = 100 }, options):values()
    local statistic, kinds = chi_square(5000, function(i)
      return math.floor(values[2 * i - 1] * 3) * 3 + math.floor(values[2 * i] * 3)
    end)
    assert.is_true(kinds == 9 and statistic < 26.1, statistic)
  end)

  it("depends on the seed and the tile, so that maps side by side join up", function()
    local large, _ = noise({ grid = "hex", width = 20, height = 20, origin = { -10, -10 } })
    local frame = { grid = "hex", width = 5, height = 5, origin = { -3, 1 } }
    local small, map = noise(frame)
    local other = noise(frame, { seed = 2 })
    for cell in map:find():each() do
      assert(small:get(cell) == large:get(cell) and small:get(cell) ~= other:get(cell))
    end
  end)
end)
