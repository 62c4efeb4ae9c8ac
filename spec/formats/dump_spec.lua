local check = require("spec.support.check")
local cjson = require("cjson")
local dkjson = require("dkjson")
local files = require("spec.support.files")
local new_random = require("spec.support.random")
local shell = require("spec.support.shell")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local NAMES = { "plain", "pond", "Pit", "p", "", "1", "_", 'é\n"\\]]', "\0\255", "$hex", "n" }
local NUMBERS = { 0, 1, -7, 0.1, 1 / 3, -2.5e-9, 1e14, 2 ^ 53, 1e300, 5e-324, 99999999999999 }

-- A list of edits, each a function of a map, none of which undoes another.
local function random_edits(random, map)
  local edits, cells = {}, worlds.cells(map)
  for _, cell in ipairs(cells) do
    local name, number = random:pick(NAMES), random:pick(NUMBERS) * random:pick({ 1, 1, 0.7 })
    local neighbor, far = map:wrap(random:pick(cell:neighbors())), random:pick(cells)
    local cost, terrain = random:int(1, 30000) / random:pick({ 3, 7, 1000 }), random:pick(NAMES)
    edits[#edits + 1] = function(target)
      target:set_terrain(cell, name ~= "p" and terrain)
      target:layer(name):set(cell, number)
      if neighbor and neighbor ~= cell then
        target:set_edge(name, cell, neighbor, true)
      end
      if far ~= cell then
        target:link(name, cell, far, cost)
      end
    end
  end
  return edits
end

local function random_map(seed, disturb)
  local random = new_random(seed)
  local map = worlds.map(random, { terrains = { false }, least = 1, most = 5 })
  local edits = random_edits(random, map)
  if disturb then
    disturb(map)
  end
  for i = 1, #edits do
    edits[disturb and #edits + 1 - i or i](map)
  end
  return map
end

-- Everything that a map answers, asked cell by cell.
local function answers(map)
  local found = { map.grid, map.offset or "", map.wraps or "", map.origin, map.layout:dump() }
  local cells = worlds.cells(map)
  for _, cell in ipairs(cells) do
    local facts = { terrain = map:terrain(cell) }
    for _, name in ipairs(NAMES) do
      facts[#facts + 1] = map:layer(name):get(cell)
      for i, other in ipairs(cells) do
        facts["edge " .. name .. i] = map:edge(name, cell, other) or nil
        facts["link " .. name .. i] = map:link_cost(name, cell, other)
      end
    end
    found[#found + 1] = facts
  end
  return found
end

local TRIPS = {
  direct = function(map)
    return wf.map(map:dump())
  end,
  dkjson = function(map)
    return files.load("a.json", dkjson.encode(map:dump()))
  end,
  cjson = function(map)
    return wf.map(cjson.decode(cjson.encode(map:dump())))
  end,
  lua = function(map)
    return files.load("a.lua", map:serialize())
  end,
}

local function small_map()
  return wf.map { grid = "square", rows = { "ab", "ba" } }
end

describe("a map's dump", function()
  for name, trip in pairs(TRIPS) do
    it("keeps every answer: " .. name, function()
      for seed = 1, 25 do
        local map = random_map(seed)
        local again = trip(map)
        assert.same(answers(map), answers(again))
        assert.equal(map:serialize(), again:serialize())
      end
    end)

    it("keeps the layout, objects and properties: " .. name, function()
      local map = wf.map {
        grid = "hex",
        rows = { "." },
        layout = { kind = "pointy", width = 3 ^ 0.5, height = 2, origin = { 0.1, -5 }, rise = 7 },
        objects = { { name = "hero", cell = wf.hex(1, -2) }, {} },
        properties = {
          numbers = NUMBERS,
          names = NAMES,
          limits = { math.huge, -math.huge, rawget(math, "mininteger") },
          units = { [wf.square(1, 2)] = "a", [wf.hex(1, 2)] = "b", [true] = false, [0.5] = 1 },
          sparse = { [1] = "a", [1000] = "b" },
          mixed = { "a", b = "c" },
          traps = {
            { n = 3 },
            { ["$hex"] = { 1, 2 } },
            { ["\255"] = 1 },
            { ["end"] = 1, ["1"] = 2 },
          },
        },
      }
      local again = trip(map)
      assert.equal(map.layout, again.layout)
      assert.same({ map.objects, map.properties }, { again.objects, again.properties })
      map.properties.odd = 0 / 0
      local odd = trip(map).properties.odd
      assert.is_true(odd ~= odd)
    end)
  end

  it("is the same whatever the edit history", function()
    local function disturb(map)
      local cells = worlds.cells(map)
      map:set_terrain(cells[1], "a passing terrain")
      map:layer("gone"):fill(3)
      map:layer("gone"):fill(-0.0)
      for _, cell in ipairs(cells) do
        local neighbor = map:wrap(cell:neighbors()[1])
        for _, present in ipairs(neighbor and neighbor ~= cell and { true, false } or {}) do
          map:set_edge("gone", cell, neighbor, present)
          map:link("gone", cell, neighbor, present and 1)
        end
      end
      assert.same({ {}, {} }, { map.objects, map.properties })
    end
    for seed = 1, 25 do
      assert.equal(random_map(seed):serialize(), random_map(seed, disturb):serialize())
    end
  end)

  it("shares nothing with the map", function()
    local map = small_map()
    map.properties.list = { 1 }
    local dump = map:dump()
    local again = wf.map(dump)
    dump.properties.list[1] = 2
    assert.same({ { 1 }, { 1 } }, { map.properties.list, again.properties.list })
  end)

  it("counts equal cells on a wide map", function()
    local map = wf.map { grid = "square", width = 4096, height = 2, fill = "sea" }
    map:set_terrain(wf.square(3, 0), false)
    map:layer("depth"):fill(2.5)
    map:layer("depth"):set(wf.square(4094, 1), -1)
    map:set_edge("net", wf.square(9, 0), wf.square(9, 1), true)
    local dump = map:dump()
    assert.same({ "sss_4092s", "4096s" }, dump.rows)
    assert.same({ "4096*2.5", "4094*2.5 -1 2.5" }, dump.layers[1].rows)
    assert.same({ "9.b4086.", "4096." }, dump.edges[1].rows)
    assert.same(dump, wf.map(dump):dump())
  end)

  it("has longer symbols for many terrains", function()
    for count, size in pairs({ [78] = 1, [79] = 2, [2704] = 2, [2705] = 3 }) do
      local map = wf.map { grid = "square", width = count + 1, height = 1, fill = false }
      for x = 1, count do
        map:set_terrain(wf.square(x, 0), "t" .. x)
      end
      assert.equal((count + 1) * size, #map:dump().rows[1])
      assert.equal(files.picture(map), files.picture(TRIPS.lua(map)))
    end
  end)

  it("is text that loads with more tables than a function can hold", function()
    local map = small_map()
    for i = 1, 66000 do
      map.objects[i] = { i }
    end
    local objects = TRIPS.lua(map).objects
    assert.equal(66000, #objects)
    for i, object in ipairs(objects) do
      assert(object[1] == i)
    end
  end)

  it("names what cannot be saved", function()
    local map = small_map()
    map.objects[1] = { on_touch = print }
    check.fails("objects[1].on_touch: a function cannot be saved", map.serialize, map)
    map.objects[1] = { [{}] = 1 }
    check.fails("objects[1]: a table cannot be saved as a key", map.dump, map)
    map.objects[1] = map.objects
    check.fails("objects: a table holds itself", map.dump, map)
  end)

  it("is refused when it is newer, or spoiled", function()
    local function overlay(first)
      return { { name = "a", rows = { first, "" } } }
    end
    for cause, change in pairs({
      ["format: this map was saved in format 3, by a newer wayfare"] = { format = 3, new = 1 },
      ["format: expected a whole number"] = { format = "1" },
      ["fill: unknown key"] = { fill = "a" },
      ["rows: 2 rows, but the height is 8192"] = { width = 8192, height = 8192 },
      ["rows[2]: fewer cells"] = { rows = { "ab", "b" } },
      ["rows[1]: more cells"] = { rows = { "99999999999999999999a", "ba" } },
      ["rows[1]: a count is 0"] = { rows = { "0aab", "ba" } },
      ["rows[1]: a symbol is cut off"] = { rows = { "a1", "ba" } },
      ["rows[2]: a symbol is not in the legend, near character 2"] = { rows = { "ab", "bc" } },
      ["legend: expected keys of one length"] = { legend = { a = "a", bb = "b" } },
      ["legend: it is empty"] = { legend = {} },
      ["layers[1].rows[1]: expected a number"] = { layers = overlay("1 1p9999") },
      ["layers[1].rows[1]: more cells"] = { layers = overlay("3*1") },
      ["edges[1].rows[1]: an edge leads off the map"] = { edges = overlay(".a") },
      ["edges[1].rows[1]: a symbol names no sides"] = { edges = overlay("d.") },
      ["links[1].rows[1]: expected col,row"] = { links = overlay("0,0>1,1") },
      ["links[1].rows[1]: a link does not start"] = { links = overlay("0,1>1,1=1") },
      ["links[1].rows[1]: a link must end"] = { links = overlay("0,0>2,1=1") },
      ["links[1].rows[1]: expected a cost"] = { links = overlay("0,0>1,1=-1") },
      ['links[2].name: "a" comes twice'] = { links = { overlay("")[1], overlay("")[1] } },
      ['properties.a: expected "$square"'] = { properties = { a = { ["$cube"] = 1 } } },
      ["properties.a: expected plain data"] = { properties = { a = cjson.null } },
      ["layout: the flat layout cannot"] = { layout = { kind = "flat", width = 1, height = 1 } },
    }) do
      local dump = small_map():dump()
      for key, value in pairs(change) do
        dump[key] = value
      end
      check.fails(cause, wf.map, dump)
    end
  end)

  it("names the line of a spoiled save", function()
    local text = small_map():serialize()
    files.refuses("a.lua:2", "saved in format 7", (text:gsub("format = 1", "format = 7")))
    files.refuses("a.lua:" .. files.line_of(text, '"ba"'), "fewer", (text:gsub('"ba"', '"b"')))
  end)
end)

describe("the frozen sample of format 1", function()
  local PATH = shell.root .. "/spec/samples/map-1.lua"

  it("reads as it always has", function()
    local map = assert(wf.load(PATH))
    assert.same(
      { "hex", "even-r", "x", { -1, 2 } },
      { map.grid, map.offset, map.wraps, map.origin }
    )
    assert.equal("plain pond - é/forest plain plain wall", files.picture(map))
    assert.equal(1 / 3, map:layer("height"):get(map:cell(0, 2)))
    assert.equal(-2.5, map:layer("height"):get(map:cell(2, 3)))
    assert.is_true(map:edge("river", map:cell(-1, 2), map:cell(2, 2)))
    assert.is_true(map:edge("river", map:cell(0, 2), map:cell(0, 3)))
    assert.equal(1 / 3, map:link_cost("ferry", map:cell(-1, 2), map:cell(1, 3)))
    assert.equal(wf.layout { kind = "pointy", width = 14, height = 12, side = 6 }, map.layout)
    assert.same({ { name = "start", cell = map:cell(0, 3) } }, map.objects)
    assert.same(
      { far = math.huge, key = "\255", owners = { [wf.square(1, 2)] = 7 } },
      map.properties
    )
  end)

  it("is written as it always was", function()
    assert.equal(shell.read(PATH), wf.load(PATH):serialize())
  end)
end)

describe("the frozen sample of format 2", function()
  local PATH = shell.root .. "/spec/samples/map-2.lua"

  it("reads and is written as it always was", function()
    local map = assert(wf.load(PATH))
    assert.equal(wf.layout { kind = "isometric", width = 64, height = 32, rotate = 3 }, map.layout)
    assert.equal("plain pond/wall plain", files.picture(map))
    assert.equal(shell.read(PATH), map:serialize())
  end)

  it("is format 1 once its layout has come full circle", function()
    local dump = wf.load(PATH):dump()
    dump.layout.rotate = 4
    dump = wf.map(dump):dump()
    assert.same({ 1 }, { dump.format, dump.layout.rotate })
  end)
end)
