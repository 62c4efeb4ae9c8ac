local check = require("spec.support.check")
local dkjson = require("dkjson")
local files = require("spec.support.files")
local ldtk = require("spec.support.ldtk")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local S = wf.square
local PROJECT = ldtk.project(ldtk.LEVEL, ldtk.SEPARATE)
local FIELD = ldtk.LEVEL:gsub("1,0,2", "2,2,2")

local function picture(options, text)
  return files.picture(files.load("a.ldtk", text or PROJECT, options))
end

-- The project with one more IntGrid layer on top.
local function with_layer(width, height, size, values)
  local layer = [[{ "__identifier": "Extra", "__type": "IntGrid", "__cWid": %d, "__cHei": %d,
    "__gridSize": %d, "intGridCsv": [%s] },]]
  return (PROJECT:gsub('"layerInstances": %[', "%0" .. layer:format(width, height, size, values)))
end

describe("an LDtk project", function()
  it("gives the first level's IntGrid layer, by identifier or else by number", function()
    assert.equal("wall - water/- 7 -", picture())
    local options = { empty = "floor", legend = { water = false, ["7"] = "lava" } }
    assert.equal("wall floor -/floor lava floor", picture(options))
  end)

  it("has the layer's pixels, and the level's fields", function()
    local text = PROJECT:gsub('"__gridSize": 16', '%0, "__pxTotalOffsetY": -3')
    local map = files.load("a.ldtk", text, { wrap = "x" })
    assert.same({ 24, 21 }, { map.layout:center(S(1, 1)) })
    assert.same({ "x", { music = "drip" } }, { map.wraps, map.properties })
  end)

  it("gives its entities as objects, in the cells of the map's layer", function()
    local map = files.load("a.ldtk", PROJECT)
    assert.same({
      {
        id = "d-1",
        name = "",
        class = "Door",
        tags = { "wood" },
        properties = { locked = true, key = S(2, 0), route = { S(0, 1) } },
        cell = S(2, 1),
        layer = "Things",
        shape = "rectangle",
        x = 16,
        y = 16,
        width = 32,
        height = 16,
        rotation = 0,
        visible = true,
      },
    }, map.objects)
    assert.same(map.objects, files.load("save.lua", map:serialize()).objects)
  end)

  it("finds a level by identifier or iid, also in a file of its own", function()
    local options = { level = "Field", beside = { ["maps/world/Field.ldtkl"] = FIELD } }
    assert.equal(
      "water water water/- 7 -",
      files.picture(files.load("maps/a.ldtk", PROJECT, options))
    )
    assert.equal(picture(), picture({ level = "c-1" }, ldtk.project(ldtk.SEPARATE, ldtk.LEVEL)))
    files.refuses("a.ldtk:7", 'did you mean "Cave"?', PROJECT, { level = "cave" })
  end)

  it("may have several worlds", function()
    local worlds = '"levels": [], "worlds": [{ "identifier": "Up", "levels": [%s] },'
      .. '{ "identifier": "Down", "levels": [%s] }]'
    local text = ldtk.project():gsub('"levels": %b[]', worlds:format(ldtk.LEVEL, FIELD))
    assert.equal(picture(), picture({}, text))
    assert.equal("water water water/- 7 -", picture({ level = "Down/Cave" }, text))
    files.refuses("a.ldtk:7", 'give one of "Up/Cave", "Down/Cave"', text, { level = "Cave" })
  end)

  it("needs `layer` if it has several IntGrid layers", function()
    local text = with_layer(3, 2, 16, "0,1,1,0,0,0")
    files.refuses("a.ldtk:10", 'choose among "Ground", "Extra"', text)
    assert.equal("- 1 1/- - -", picture({ layer = "Extra" }, text))
    assert.equal("wall 1 1/- 7 -", picture({ layer = { "Extra", "Ground" } }, text))
    files.refuses("a.ldtk:10", 'no IntGrid layer is named "Moss"', text, { layer = "Moss" })
    files.refuses("a.ldtk:10", '"Things" is a layer of objects', text, { layer = "Things" })
    local both = { layer = { "Extra", "Ground" } }
    files.refuses("a.ldtk:10", "different grids", with_layer(1, 1, 48, "1"), both)
  end)

  it("is painted from its entities, and from layers of any grid", function()
    local text = with_layer(6, 4, 8, ("0,"):rep(12) .. "0,1,1,0,0,0, 0,0,0,0,0,0")
    local function marked(rule)
      rule.terrain = "#"
      return picture({ layer = "Ground", paint = { { terrain = "." }, rule } }, text)
    end
    assert.equal(". . ./. # #", marked({ objects = "Door" }))
    assert.equal(". . ./. # #", marked({ objects = "Things", property = "locked" }))
    assert.equal(". . ./# # .", marked({ layer = "Extra" }))
    assert.equal("# # ./. . .", marked({ layer = "Moss" }))
    assert.equal("# . #/. # .", marked({ layer = "Ground" }))
    -- The project defines these, though this level has none.
    assert.equal(". . ./. . .", marked({ objects = "Pit", property = "deep" }))
  end)

  it("takes its grid from the bottom layer if it has no IntGrid", function()
    local text = PROJECT:gsub('"IntGrid"', '"AutoLayer"')
    files.refuses("a.ldtk:10", "the level has no IntGrid layer", text)
    assert.equal("a a -/- - -", picture({ paint = { { terrain = "a", layer = "Moss" } } }, text))
  end)

  it("refuses the options of Tiled, and Tiled refuses its own", function()
    for key, value in pairs({
      wang = "a",
      terrain = "a",
      paint = { { terrain = "a", shapes = true } },
    }) do
      files.refuses("a.ldtk", "does not apply to an LDtk project", PROJECT, { [key] = value })
    end
    files.refuses("a.tmx", "level: the option does not apply", "<map/>", { level = "a" })
  end)

  it("reads the same however it was saved or named", function()
    local expected = files.load("a.ldtk", PROJECT):serialize()
    for way, text in pairs(files.resavings(PROJECT)) do
      assert.equal(expected, files.load("A.LDTK", text):serialize(), way)
    end
    assert.equal(expected, files.load("a.json", PROJECT):serialize())
    assert.equal(expected, wf.load((dkjson.decode(PROJECT))):serialize())
  end)
end)

describe("a bad LDtk project", function()
  it("is refused wherever it is cut off", function()
    for length = 1, #PROJECT - 2, 7 do
      local text = PROJECT:sub(1, length)
      local _, problem = files.try("a.ldtk", text)
      assert.matches("^a%.ldtk:%d+: ", problem)
    end
    files.refuses("a.ldtk:23", "the file is cut off", PROJECT:match("^.*1,0,2,"))
  end)

  it("has a level whose file is missing, cut off or something else", function()
    local place = "a.ldtk:" .. files.line_of(PROJECT, "externalRelPath")
    local options = { name = "a.ldtk", level = "Field", beside = {} }
    files.refuses(place, "cannot read the level world/Field.ldtkl: no such file", PROJECT, options)
    options.beside["world/Field.ldtkl"] = "{}"
    files.refuses(place, "world/Field.ldtkl is not a level", PROJECT, options)
    options.beside["world/Field.ldtkl"] = FIELD:match("^.*2,2,2,")
    files.refuses("world/Field.ldtkl:16", "the file is cut off", PROJECT, options)
  end)

  it("has too few values, too many, or one that is no whole number", function()
    local line = files.line_of(PROJECT, "intGridCsv")
    local function refuses(at, cause, values)
      files.refuses("a.ldtk:" .. at, cause, (PROJECT:gsub("0,7,0", values)))
    end
    refuses(line, "wrong data length: 3 x 2 needs 6 values, but intGridCsv has 5", "0,7")
    refuses(line, "intGridCsv has 7", "0,7,0,0")
    refuses(line + 2, "expected a whole number of 0 or more, got -7", "0,-7,0")
    refuses(line + 2, "got 1.5", "0,1.5,0")
  end)

  it("is only a level, or has none", function()
    files.refuses("a.ldtkl:1", "load the .ldtk file, with the option level", ldtk.LEVEL)
    files.refuses("a.ldtk:7", "the project has no levels", ldtk.project())
  end)
end)

describe("LDtk's sample", function()
  local function compare(path, project, level, layer)
    local names = {}
    for _, definition in ipairs(project.defs.layers) do
      local values = definition.uid == layer.layerDefUid and definition.intGridValues or {}
      for _, value in ipairs(values) do
        names[value.value] = value.identifier
      end
    end
    local options = { level = level.identifier, layer = layer.__identifier, empty = "0" }
    local map, count = assert(wf.load(path, options)), 0
    assert.same({ layer.__cWid, layer.__cHei }, { map.width, map.height })
    for i, value in ipairs(layer.intGridCsv) do
      local cell = S((i - 1) % map.width, math.floor((i - 1) / map.width))
      assert.equal(names[value] or ("%d"):format(value), map:terrain(cell))
    end
    for _, other in ipairs(level.layerInstances) do
      for _, entity in ipairs(other.entityInstances) do
        count = count + 1
        local object = map.objects[count]
        assert.same({ entity.iid, entity.__identifier }, { object.id, object.class })
        assert.equal(entity.px[1], object.x + entity.__pivot[1] * object.width)
        assert.equal(entity.px[2], object.y + entity.__pivot[2] * object.height)
      end
    end
    assert.equal(count, #map.objects)
  end

  for name, layers in pairs({
    SeparateLevelFiles = 3,
    Typical_TopDown_example = 3,
    Test_file_for_API_showing_all_features = 12,
  }) do
    it(name .. " equals its own arrays", function()
      local path, compared = check.data("ldtk/" .. name .. ".ldtk"), 0
      if not path then
        return pending("needs the outside test data")
      end
      local project = dkjson.decode(shell.read(path))
      for _, level in ipairs(project.levels) do
        if level.externalRelPath then
          level = dkjson.decode(shell.read(check.data("ldtk/" .. level.externalRelPath)))
        end
        for _, layer in ipairs(level.layerInstances) do
          if layer.__type == "IntGrid" then
            compare(path, project, level, layer)
            compared = compared + 1
          end
        end
      end
      assert.equal(layers, compared)
    end)
  end
end)
