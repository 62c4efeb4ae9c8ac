local check = require("spec.support.check")
local json = require("dkjson")
local seeded = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square = wf.square

local function blank(grid, width, height)
  return wf.map { grid = grid, width = width, height = height, fill = "." }
end

local function states(fog, map)
  local letters = {}
  for i, cell in ipairs(worlds.cells(map)) do
    letters[i] = fog:state(cell):sub(1, 1)
  end
  return table.concat(letters)
end

local function sample()
  local file = assert(io.open("spec/samples/fog.json"))
  local text = file:read("*a")
  file:close()
  return json.decode(text, 1, nil, nil, nil)
end

describe("a fog", function()
  it("is the union of its viewers, and remembers, through changes and dumps", function()
    for seed = 1, 12 do
      local random = seeded(seed)
      local map = worlds.map(random, { terrains = { ".", ".", ".", "#" }, least = 8, most = 30 })
      local vision, fog, cells = map:vision { opaque = "#" }, map:fog(), worlds.cells(map)
      local none, views = map:region({}), {}
      local visible, explored = none, none
      for _ = 1, 40 do
        local id = random:pick({ 1, 2, 2.5, "1", "scout" })
        views[id] = random:chance(0.8) and vision:view(random:pick(cells), random:int(0, 6)) or nil
        local now = none
        for _, view in pairs(views) do
          now = now + view
        end
        if views[id] then
          local given = random:chance(0.5) and views[id] or views[id]:cells()
          local revealed, concealed, discovered = fog:update(id, given)
          assert.are.equal(now - visible, revealed)
          assert.are.equal(visible - now, concealed)
          assert.are.equal(now - explored, discovered)
        else
          assert.are.equal(visible - now, fog:remove(id))
        end
        visible, explored = now, explored + now
        fog = random:chance(0.2) and map:fog(json.decode(json.encode(fog:dump()))) or fog
        assert.are.equal(visible, fog:visible())
        assert.are.equal(explored, fog:explored())
      end
      for _, cell in ipairs(cells) do
        local state = visible:has(cell) and "visible" or explored:has(cell) and "explored"
        assert.are.equal(state or "hidden", fog:state(cell))
      end
    end
  end)

  it("explores without a viewer", function()
    local map = blank("square", 4, 1)
    local fog = map:fog()
    fog:update("a", square(0, 0))
    assert.are.equal(map:region(square(1, 0)), fog:explore({ square(0, 0), square(1, 0) }))
    assert.are.equal("vehh", states(fog, map))
    assert.are.equal("hidden", fog:state(square(9, 9)))
  end)

  it("takes any value as an id, but dumps only strings and numbers", function()
    local map, unit = blank("square", 2, 1), {}
    local fog = map:fog()
    fog:update(unit, square(0, 0))
    check.fails("id: only viewers whose ids are strings or finite numbers", fog.dump, fog)
    assert.are.equal(1, #fog:remove(unit))
    assert.are.equal("eh", states(map:fog(fog:dump()), map))
  end)

  it("counts more viewers on one cell than 16 bits hold", function()
    local map = blank("square", 1, 1)
    local fog, cell = map:fog(), map:find()
    for id = 1, 65536 do
      fog:update(id, cell)
    end
    assert.are.equal("v", states(fog, map))
  end)

  it("makes no garbage when it is drawn", function()
    local map = blank("hex", 8, 8)
    local fog = map:fog()
    fog:update(1, map:find())
    local made = check.garbage(function()
      for cell in (fog:visible() and fog:explored()):each() do
        fog:state(cell)
      end
    end)
    assert.are.equal(0, made)
  end)

  it("keeps true counts when finalizers update it in the middle of an update", function()
    local map, random = blank("square", 20, 20), seeded(1)
    local fog, vision, cells, finalized = map:fog(), map:vision(), worlds.cells(map), 0
    local function update()
      local ok, problem = pcall(fog.update, fog, 1, vision:view(random:pick(cells), 4))
      assert(ok or problem:find("a finalizer changed it"), problem)
    end
    local function finalize()
      finalized = finalized + 1
      update()
    end
    local newproxy = rawget(_G, "newproxy")
    for _ = 1, 10000 do
      local _ = newproxy and rawset(getmetatable(newproxy(true)), "__gc", finalize)
        or setmetatable({}, { __gc = finalize })
      update()
    end
    collectgarbage()
    collectgarbage()
    assert.is_true(finalized > 5000)
    fog:remove(1)
    assert.are.equal(0, #fog:visible())
    assert.are.equal(map:find(), fog:explored())
  end)

  it("refuses bad arguments, and stays as it was", function()
    local map = blank("square", 2, 1)
    local fog = map:fog()
    fog:update(1, square(0, 0))
    check.fails("id: expected", fog.update, fog, nil, {})
    check.fails("id: expected", fog.remove, fog, 0 / 0)
    check.fails("cells: expected", fog.update, fog, 1)
    check.fails("visible: takes no argument", fog.visible, fog, square(1, 0))
    check.fails("use fog:state(cell)", fog.explored, fog, square(1, 0))
    check.fails("cells[2]: expected", fog.update, fog, 1, { square(1, 0), 3 })
    check.fails("another shape", fog.update, fog, 1, blank("square", 3, 1):find())
    assert.are.equal("vh", states(fog, map))
  end)
end)

describe("a fog's dump", function()
  local map = blank("hex", 4, 3)

  it("reads and writes the frozen sample", function()
    local fog = map:fog(sample())
    assert.are.equal("evvheehhhhev", states(fog, map))
    assert.same(sample(), fog:dump())
    fog:remove(7)
    assert.are.equal("eevheehhhhev", states(fog, map))
  end)

  it("keeps through JSON the ids that JSON would change", function()
    local large = 4611686018427387904 -- 2^62, and an integer where the runtime has them
    local ids = { 1 / 3, 123456789012345, large, large + 1024, "\255", "é" }
    local fog = map:fog()
    for i, id in ipairs(ids) do
      fog:update(id, map:cell(i % 4, math.floor(i / 4)))
    end
    assert.same({ ["$bytes"] = "ff" }, fog:dump().viewers[6].id)
    for _, library in ipairs({ json, (require("cjson")) }) do
      local copy = map:fog(library.decode(library.encode(fog:dump())))
      assert.same(fog:dump(), copy:dump())
      for _, id in ipairs(ids) do
        assert.are.equal(1, #copy:remove(id))
      end
    end
  end)

  it("is refused with the place of the fault", function()
    local cases = {
      ["format: this fog was saved in format 2, by a newer wayfare"] = {
        format = 2,
        novelty = true,
      },
      ["dump: it is of a map of 5 x 3 odd-r hexes"] = { width = 5 },
      ["explored: expected an even count"] = { explored = { 1 } },
      ["explored[2]: expected a whole number from 0 to 11"] = { explored = { 1, 12 } },
      ["explored[1]: expected a whole number"] = { explored = { 0.5, 1 } },
      ["viewers: expected a list"] = { viewers = 3 },
      ["viewers[1].id: expected"] = { viewers = { { cells = {} } } },
      ["viewers[1].cells: expected a list"] = { viewers = { { id = 1 } } },
      ["viewers[2].id: 1 is there twice"] = { viewers = { { id = 1, cells = {} }, { id = 1 } } },
      ["viewer: unknown key"] = { viewer = {} },
    }
    for text, changes in pairs(cases) do
      local dump = sample()
      for key, value in pairs(changes) do
        dump[key] = value
      end
      check.fails(text, map.fog, map, dump)
    end
    check.fails("dump: expected a table", map.fog, map, "text")
  end)
end)
