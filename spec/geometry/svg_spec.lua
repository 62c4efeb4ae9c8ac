local check = require("spec.support.check")
local geometry = require("spec.support.geometry")
local lxp = require("lxp")
local new_random = require("spec.support.random")
local svg = require("wayfare.svg")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local square = wf.square
local COLORS = { a = "#aa0000", b = "#00bb00", c = "#0000cc" }

-- The elements of a well-formed picture, in order, as their attributes with `tag` and `text`.
local function parse(text)
  local elements = {}
  local parser = lxp.new({
    StartElement = function(_, tag, attributes)
      elements[#elements + 1], attributes.tag, attributes.text = attributes, tag, ""
    end,
    CharacterData = function(_, data)
      elements[#elements].text = elements[#elements].text .. data:gsub("\n", "")
    end,
  })
  assert(parser:parse(text))
  assert(parser:parse())
  parser:close()
  return elements
end

local function draw(map, options)
  return parse(svg.draw(map, options))
end

local function with(elements, key, value)
  return geometry.filter(elements, function(element)
    return element[key] == value
  end)
end

local function texts(elements)
  return geometry.map(with(elements, "tag", "text"), function(element)
    return element.text
  end)
end

-- A path's strokes, each as x1, y1, x2, y2, ...
local function strokes(d)
  local list, x, y = {}, 0, 0
  for command, a, b in d:gmatch("(%a)(%-?[%d.]*) ?(%-?[%d.]*)") do
    if command == "z" then
      x, y = list[#list][1], list[#list][2]
    else
      x, y = x + (command == "v" and 0 or a), y + (command == "v" and a or tonumber(b) or 0)
      list[#list + 1] = command == "m" and {} or nil
      table.insert(list[#list], x)
      table.insert(list[#list], y)
    end
  end
  return list
end

local function winding(loop, x, y)
  local turns = 0
  for i = 1, #loop, 2 do
    local x1, y1, x2, y2 =
      loop[i], loop[i + 1], loop[(i + 1) % #loop + 1], loop[(i + 2) % #loop + 1]
    if (y1 <= y) ~= (y2 <= y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) then
      turns = turns + (y2 > y1 and 1 or -1)
    end
  end
  return turns
end

-- A function that gives the last fill to be painted at a point of the map's viewport.
local function painter(elements)
  local shapes = {}
  for _, element in ipairs(with(elements, "tag", "path")) do
    shapes[#shapes + 1] = element.fill and { fill = element.fill, loops = strokes(element.d) }
      or nil
  end
  return function(x, y)
    local fill = nil
    for _, shape in ipairs(shapes) do
      local turns = 0
      for _, loop in ipairs(shape.loops) do
        turns = turns + winding(loop, x, y)
      end
      fill = turns ~= 0 and shape.fill or fill
    end
    return fill
  end
end

local function rotated(layout, turns)
  local options = layout:dump()
  options.rotate = turns
  return wf.layout(options)
end

local function top_left(map, layout, heights)
  local left, top = math.huge, math.huge
  for cell in map:find():each() do
    local x, y = layout:box(cell, heights)
    left, top = math.min(left, x), math.min(top, y)
  end
  return left, top
end

local function plain(options)
  options = options or {}
  options.grid, options.rows = "square", { "aaaa", "abba", "aaac" }
  return wf.map(options)
end

describe("svg.draw", function()
  it("paints each cell its terrain's color, and holes none", function()
    for seed = 1, 40 do
      local map = worlds.map(new_random(seed), { terrains = { "a", "a", "b", "c", false } })
      local layout = rotated(map.layout, seed % 2 == 0 and seed / 2 or 0)
      local fill_at = painter(draw(map, { colors = COLORS, scale = 1, layout = layout }))
      local left, top = top_left(map, layout)
      for _, cell in ipairs(worlds.cells(map)) do
        local x, y = layout:center(cell)
        local corners = { layout:corners(cell) }
        for i = 1, #corners, 2 do
          local px, py = x + (corners[i] - x) * 0.9, y + (corners[i + 1] - y) * 0.9
          assert(fill_at(px - left, py - top) == COLORS[map:terrain(cell)], "seed " .. seed)
        end
      end
    end
  end)

  it("paints raised tops where the layout picks them", function()
    local random = new_random(3)
    local map = worlds.map(
      random,
      { grid = "square", offset = "odd-r", wrap = false, terrains = { "a", "b", "c" }, least = 6 }
    )
    local heights, tops = map:layer("height"), 0
    for cell in map:find():each() do
      heights:set(cell, random:int(0, 3))
    end
    for _, layout in ipairs { map.layout, rotated(map.layout, 1) } do
      local fill_at =
        painter(draw(map, { colors = COLORS, scale = 1, heights = "height", layout = layout }))
      local left, top = top_left(map, layout, heights)
      for _ = 1, 300 do
        local x, y = random:int(0, 400) + 0.137, random:int(0, 160) + 0.419
        local cell, face = layout:pick(left + x, top + y, heights)
        assert.equal(cell == nil, fill_at(x, y) == nil)
        assert.equal(face == "top", cell ~= nil and fill_at(x, y) == COLORS[map:terrain(cell)])
        tops = tops + (face == "top" and 1 or 0)
      end
    end
    assert.is_true(tops > 100)
  end)

  it("tints a region, and shades what is not seen", function()
    local region = { cells = { square(0, 0), square(9, 9) }, color = "#123", opacity = 1 }
    local seen = square(0, 0):range(1)
    local fill_at = painter(draw(plain(), { colors = COLORS, regions = { region }, seen = seen }))
    assert.same(
      { "#112233", COLORS.a, "#1f2430" },
      { fill_at(16, 16), fill_at(48, 16), fill_at(80, 16) }
    )
  end)

  it("leads a path out at one seam and in at the other", function()
    local path = { cells = { square(1, 0), square(0, 0), square(-1, 0) }, color = "#123456" }
    local line = with(draw(plain({ wrap = "x" }), { paths = { path } }), "stroke", "#123456")[1]
    assert.equal("m48 16h-32h-19.2m134.4 0h-19.2", line.d)
  end)

  it("dashes a leap, and numbers the ends of turns", function()
    local cells = { square(0, 0), square(1, 0), square(3, 2), square(2, 2) }
    local path = { cells = cells, turns = { 1, 1, 2, 2 }, color = "#123456" }
    local elements = draw(plain(), { paths = { path }, legend = false })
    local lines = with(elements, "stroke", "#123456")
    assert.same({ { 16, 16, 48, 16 }, { 112, 80, 80, 80 } }, strokes(lines[1].d))
    assert.same({ { 48, 16, 112, 80 } }, strokes(lines[2].d))
    assert.is_truthy(lines[2]["stroke-dasharray"] and not lines[1]["stroke-dasharray"])
    assert.same({ "1", "2" }, texts(elements))
    assert.equal("48", with(elements, "text", "1")[1].x)
  end)

  it("takes the turns from a Path", function()
    local map = plain()
    local path =
      map:mover({ cost = {}, default = 1 }):path(square(0, 0), square(3, 2), { per_turn = 2 })
    assert.same(
      { "1", "2", "3" },
      texts(draw(map, { paths = { { cells = path } }, legend = false }))
    )
    assert.same(
      {},
      texts(draw(map, { paths = { { cells = path, turns = false } }, legend = false }))
    )
  end)

  it("points an arrowhead along each facing of a unit or a Path", function()
    local map, east, north = plain(), square(1, 0), square(0, -1)
    local tank = map:mover({ default = 1, pivot = { back = 1 } })
    local path = tank:path(square(2, 1), square(0, 1), { facing = east, arrive = north })
    local units = { { at = square(3, 2), facing = square(0, 5), color = "#123456" } }
    local paths, tips = { { cells = path, color = "#123456" } }, {}
    for _, mark in ipairs(with(draw(map, { paths = paths, units = units }), "fill", "#123456")) do
      local tip = mark.d and strokes(mark.d)[1]
      tips[#tips + 1] = tip and { math.floor(tip[1] + 0.5), math.floor(tip[2] + 0.5) }
    end
    assert.same({ { 100, 48 }, { 38, 48 }, { 16, 28 }, { 112, 100 } }, tips)
  end)

  it("puts units on cells and between them", function()
    local units =
      { { at = { [square(1, 0)] = true, [square(2, 0)] = false } }, { at = { 0.5, 2 } } }
    local discs = geometry.map(
      with(draw(plain(), { units = units }), "tag", "circle"),
      function(disc)
        return disc.cx .. " " .. disc.cy
      end
    )
    assert.same({ "48 16", "32 80" }, discs)
  end)

  it("draws edges on both sides of a seam, and links, unless they are hidden", function()
    local map = plain({ wrap = "x" })
    map:set_edge("river", square(0, 1), square(3, 1), true)
    map:link("stairs", square(0, 0), square(2, 2), 1)
    local elements = draw(map, { edges = { river = "#111" }, links = { stairs = "#222" } })
    assert.same(
      { { 0, 64, 0, 32 }, { 128, 32, 128, 64 } },
      strokes(with(elements, "stroke", "#111111")[1].d)
    )
    assert.same({ { 16, 16, 80, 80 } }, strokes(with(elements, "stroke", "#222222")[1].d))
    assert.same({ "a", "b", "c", "river", "stairs" }, texts(draw(map)))
    assert.same({ "a", "b", "c" }, texts(draw(map, { edges = false, links = { stairs = false } })))
  end)

  it("labels cells from a table or a function", function()
    local labels = { [square(-1, 0)] = 2 / 3, [square(1, 1)] = "x\ny", [square(0, 2)] = -10.0 }
    assert.same(
      { "0.67", "x", "y", "-10" },
      texts(draw(plain({ wrap = "x" }), { labels = labels, legend = false }))
    )
    local function first_row(cell)
      return cell.y == 0 and cell.x * 100
    end
    assert.same(
      { "0", "100", "200", "300" },
      texts(draw(plain(), { labels = first_row, legend = false }))
    )
  end)

  it("keeps users' text as text", function()
    local odd = [[</text><b a="1">&amp; ]] .. "é\240\159\144\137"
    local map = wf.map { grid = "square", width = 1, height = 1, fill = odd }
    local options = { title = odd, legend = true, labels = { [square(0, 0)] = odd } }
    options.units = { { at = square(0, 0), label = odd, name = odd } }
    assert.same({ odd, odd, odd, odd, odd }, texts(draw(map, options)))
    local mended = texts(draw(map, { title = "a\0\27b\255c\239\191\191\237\160\128" }))[1]
    assert.equal(("a  b?c??"):gsub("?", "\239\191\189"), mended)
  end)

  it("crops a map of any size", function()
    local map = wf.map { grid = "square", width = 3000, height = 3000, fill = "a" }
    local options = { crop = { square(1, 2000), square(3, 2001) }, margin = 2, labels = tostring }
    local names = texts(draw(map, options))
    assert.same({ 36, "square(0, 1998)", "square(5, 2003)" }, { #names, names[1], names[#names] })
    check.fails("map: too large to draw whole (the limit is 4194304 cells)", svg.draw, map)
  end)

  it("stays small for a large plain map, and draws one of holes", function()
    local text = svg.draw(wf.map { grid = "square", width = 150, height = 150, fill = "a" })
    assert.is_true(#text < 1000)
    assert.is_true(tonumber(parse(text)[1].width) < 900)
    local holes = wf.map { grid = "hex", width = 2, height = 2, fill = false }
    assert.same({}, with(draw(holes), "tag", "path"))
  end)

  it("makes no Lua value for the cells inside an area", function()
    local map = wf.map({ grid = "square", width = 512, height = 512, fill = "a" })
    local disc = map:region(map:cell(256, 256)):spread(0, 200)
    collectgarbage("stop")
    local before = collectgarbage("count")
    local ok, problem = pcall(svg.draw, map, { regions = { { cells = disc } }, seen = disc })
    local bytes = (collectgarbage("count") - before) * 1024
    collectgarbage("restart")
    assert.is_true(ok, problem)
    assert.is_true(bytes < 30 * 512 * 512, bytes)
  end)

  it("draws a long map that fills little of its picture", function()
    local map = wf.map { grid = "square", width = 4000, height = 1, fill = "a" }
    local elements = draw(map, { layout = { kind = "isometric", width = 64, height = 32 } })
    assert.equal(8, #strokes(with(elements, "tag", "path")[1].d)[1])
  end)

  it("leaves its options as they were, and does not depend on edit history", function()
    local options = { colors = { a = "red" }, regions = { { cells = square(0, 0) } } }
    local edited = plain()
    edited:set_terrain(square(0, 0), "gone")
    edited:set_terrain(square(0, 0), "a")
    assert.equal(svg.draw(plain(), options), svg.draw(edited, options))
    assert.same({ colors = { a = "red" }, regions = { { cells = square(0, 0) } } }, options)
  end)

  it("names a bad option", function()
    local cases = {
      ['titel: unknown key (did you mean "title"?)'] = { titel = "" },
      ["scale: expected a number from 0.001 to 1000, got 0"] = { scale = 0 },
      ["colors.a: expected"] = { colors = { a = 'red" onload="' } },
      ["regions: expected a list"] = { regions = { cells = {} } },
      ["regions[1].cells: expected a value"] = { regions = { {} } },
      ["regions[1].cells[1]: expected a square"] = { regions = { { cells = { 1 } } } },
      ["paths[1].cells[1]: expected a square"] = { paths = { { cells = { wf.hex(0, 0) } } } },
      ["lines[1].to: expected { x, y }"] = { lines = { { from = square(0, 0), to = { 1 } } } },
      ["labels[square(0, 0)]: expected a string"] = { labels = { [square(0, 0)] = {} } },
      ["layout: the flat layout cannot draw"] = {
        layout = { kind = "flat", width = 1, height = 1 },
      },
      ["layout: kind: expected"] = { layout = {} },
      ["heights: expected a Layer"] = { heights = 1 },
      ["options: expected a table"] = "title",
    }
    for message, options in pairs(cases) do
      check.fails(message, svg.draw, plain(), options)
    end
    check.fails("map: expected a Map", svg.draw, {})
  end)
end)

describe("svg.sheet", function()
  it("sets pictures in rows and columns", function()
    local picture = svg.draw(plain())
    local one, sheet = parse(picture)[1], parse(svg.sheet({ picture, picture, picture }, 2))
    assert.equal(2 * one.width + 10, tonumber(sheet[1].width))
    assert.equal(2 * one.height + 10, tonumber(sheet[1].height))
    assert.equal(3, #with(sheet, "tag", "g"))
    check.fails("pictures[2]: expected a picture", svg.sheet, { picture, "text" })
  end)
end)

describe("svg.terrain_color", function()
  it("names its argument if that is no text", function()
    check.fails("name: expected a string or a number, got nil", svg.terrain_color)
  end)

  it("knows usual names in any case or number, and shades those that hold one", function()
    assert.equal(svg.terrain_color("tree"), svg.terrain_color("Trees"))
    local red, _, blue = svg.terrain_color("cold_water"):match("(%x%x)(%x%x)(%x%x)")
    assert.is_true(blue > red)
    assert.not_equal(svg.terrain_color("water"), svg.terrain_color("cold_water"))
  end)

  it("tells tile numbers apart", function()
    local seen = {}
    for gid = 1, 99 do
      local color = svg.terrain_color(tostring(gid))
      assert.is_nil(seen[color])
      seen[color] = true
    end
  end)
end)
