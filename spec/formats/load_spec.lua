local check = require("spec.support.check")
local files = require("spec.support.files")
local new_random = require("spec.support.random")
local shell = require("spec.support.shell")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local LUA_MAP = [[
-- A pond. return {}
return {
  grid = "hex", -- [not] a "square
  legend = { ["."] = "plain", ["}"] = "water" },
  rows = {
    ".}.",
    "..}",
  },
}
]]

-- A file of each format, by name.
local function samples()
  local plan =
    { width = 4, height = 2, layers = { { name = "a", gids = { 1, 2, 3, 4, 0, 1, 1, 2 } } } }
  local map = files.load("pond.lua", LUA_MAP)
  map:layer("height"):set(wf.hex(0, 0), 1.5)
  map:set_edge("river", wf.hex(0, 0), wf.hex(1, 0), true)
  map:link("tunnel", wf.hex(0, 0), wf.hex(2, 1), 2)
  map.properties[wf.hex(1, 1)] = 1 / 3
  local texts = {
    ["a.map"] = "type octile\nheight 2\nwidth 3\nmap\n.@T\nSW.\n",
    ["a.txt"] = ".#f\n..#\n",
    ["a.csv"] = 'plain,"deep water"\nwall,plain\n',
    ["pond.lua"] = LUA_MAP,
    ["save.lua"] = map:serialize(),
  }
  for _, syntax in ipairs(tiled.SYNTAXES) do
    for _, encoding in ipairs({ "csv", "zlib" }) do
      plan.chunk = encoding == "zlib" and 2 or nil
      texts[encoding .. "." .. syntax] = tiled.text(plan, syntax, encoding) .. "\n"
    end
  end
  return texts
end

describe("wf.load", function()
  it("reads every format however it was saved", function()
    for name, text in pairs(samples()) do
      local expected = files.load(name, text):serialize()
      assert.equal(expected, files.load(name:upper(), text):serialize())
      for way, saved in pairs(files.resavings(text)) do
        assert.equal(expected, files.load(name, saved):serialize(), name .. ", " .. way)
      end
    end
  end)

  it("goes by the text when the extension says nothing", function()
    for name, text in pairs(samples()) do
      if name ~= "a.csv" then
        assert.equal(files.load(name, text):serialize(), files.load("level", text):serialize())
      end
    end
  end)

  it("gives a map or a message, and never raises, when a file is damaged", function()
    local marks = { "", "0", "-1", "9999", ".5", '"', "{", "}", "[", ",", "\n", "<", "x", "\255" }
    for name, text in pairs(samples()) do
      local random = new_random(#text)
      for _ = 1, 60 do
        local at = random:int(1, #text)
        local damaged = text:sub(1, at - 1) .. random:pick(marks) .. text:sub(at + random:int(0, 3))
        local map, problem = files.try(name, damaged)
        assert.is_true(map ~= nil or problem:sub(1, #name + 1) == name .. ":", problem)
      end
    end
  end)

  it("reads from the disk, and names a file that it cannot read", function()
    local folder = shell.folder({ ["a.txt"] = ".#\n" })
    finally(function()
      shell.remove(folder)
    end)
    assert.equal(". #", files.picture(wf.load(folder .. "/a.txt")))
    local missing = folder .. "/b.txt"
    assert.same({ nil, missing .. ": No such file or directory" }, { wf.load(missing) })
    assert.same({ nil, folder .. ": Is a directory" }, { wf.load(folder) })
  end)

  it("refuses what is empty or not text", function()
    files.refuses("a.tmx:1", "the file is empty", " \n")
    files.refuses("a.xlsx:1", "not text", "PK\3\4\0\0")
    files.refuses("a.txt:2", "not text", "..\n.\0")
  end)

  it("names the formats of other editors", function()
    local layers = '"width": 8, "height": 8, "offsetX": 0, "offsetY": 0, "layers": [] }'
    files.refuses("a.json:1", "an Ogmo file", '{ "ogmoVersion": "3.4.0", ' .. layers)
    files.refuses("a.json:1", "an Ogmo file", "{ " .. layers)
    files.refuses("a.oel:1", "an Ogmo file", '<level width="8" height="8"/>')
    files.refuses("data.json:1", "LDtk's simple export", '{ "uniqueIdentifer": "a" }')
  end)

  it("says how to read a map of Wesnoth", function()
    local text = "Gg, Ww^Bw|, Gg^Fp\n1 Kh      , _off^_usr, Gg\n"
    for _, start in ipairs({ "", "border_size=1\nusage=map\n\n" }) do
      files.refuses("a.map:1", "a Wesnoth map: name it .csv", start .. text)
    end
    local map = files.load("a.csv", text, { grid = "hex", offset = "even-q" })
    assert.equal("Gg Ww^Bw| Gg^Fp/1 Kh _off^_usr Gg", files.picture(map))
  end)

  it("says that a save has lost its format", function()
    files.refuses("a.lua:1", "format: missing", (samples()["save.lua"]:gsub("format = 1,", "")))
  end)

  it("says where a bare list of rows belongs", function()
    files.refuses("a.lua:1", "rows of tiles go under `tiles`", "return { { 0, 1 }, { 1, 0 } }")
    files.refuses("a.json:1", "rows of tiles go under `tiles`", "[[0, 1], [1, 0]]")
  end)

  it("raises on misuse", function()
    check.fails("path: expected", wf.load, 3)
    check.fails("got its text (to load text, give the option read)", wf.load, LUA_MAP)
    check.fails("options: expected a table", wf.load, "a.txt", "hex")
    check.fails('legnd: unknown key (did you mean "legend"?)', wf.load, "a.txt", { legnd = {} })
    for key, value in pairs({
      read = "a",
      layer = 1,
      terrain = true,
      empty = true,
      legend = { [true] = "plain" },
      grid = "cube",
      offset = "odd",
      wrap = "z",
    }) do
      check.fails(key .. ": expected", wf.load, "a.txt", { [key] = value })
    end
    check.fails('legend["."]: expected', wf.load, "a.txt", { legend = { ["."] = 1 } })
    check.fails("read: expected it to return a string", wf.load, "a.txt", { read = string.byte })
  end)

  it("refuses options that the file would ignore or contradict", function()
    local texts = samples()
    files.refuses("a.txt", "layer: the option does not apply", texts["a.txt"], { layer = "a" })
    files.refuses("a.map", "empty: the option does not apply", texts["a.map"], { empty = "sea" })
    files.refuses("pond.lua", "wrap: the option does not apply", LUA_MAP, { wrap = "x" })
    files.refuses("csv.tmx", "the file says square", texts["csv.tmx"], { grid = "hex" })
    assert.equal("hex", files.load("pond.lua", LUA_MAP, { grid = "hex", offset = "odd-r" }).grid)
  end)
end)

describe("a Lua map file", function()
  it("is a table for wf.map", function()
    local map = files.load("pond.lua", LUA_MAP)
    assert.equal("hex", map.grid)
    assert.equal("plain water plain/plain plain water", files.picture(map))
    assert.equal("a b", files.picture(wf.load({ grid = "square", rows = { "ab" } })))
  end)

  it("names the line of its fault", function()
    files.refuses("a.lua:7", "2 cells, but the first row has 3", (LUA_MAP:gsub('%.%.}"', '.}"')))
    files.refuses("a.lua:6", '"x" at tile 0,0', (LUA_MAP:gsub('"%.}%."', '"x}."')))
    files.refuses("a.lua:4", "did you mean", (LUA_MAP:gsub("legend", "legnd")))
    files.refuses("a.lua:6", "unfinished string", LUA_MAP:match('^(.-"%.})'))
    local absurd = 'return { grid = "hex", fill = "a", width = 1e5, height = 1e5 }'
    files.refuses("a.lua:1", "too large (the limit is 67108864 cells)", absurd)
  end)

  it("may hold more constants than one function of LuaJIT can", function()
    local map = files.load("pond.lua", LUA_MAP)
    map.properties.units = {}
    for i = 1, 40000 do
      map.properties.units["unit" .. i] = { at = wf.hex(i % 3, 0), name = "}, " .. i }
    end
    local text = map:serialize()
    assert.is_true(files.load("save.lua", text):serialize() == text)
    local place = "save.lua:" .. files.line_of(text, "unit9999 =")
    files.refuses(place, "'='", (text:gsub("unit9999 =", "%0 =")))
  end)

  it("means the same when its large tables are split", function()
    local forms =
      { "%d", "k%d = {}", "[-%d] = 'x,{'", "{ %d; nil, a = 1 }", "nil --[[%d,]]", "[[%d]]" }
    local random, members = new_random(1), {}
    for i = 1, 25000 do
      members[i] = random:pick(forms):format(i)
    end
    local text = ("return { a = math.max(1, 2), { %s, }, 3 }"):format(table.concat(members, ",\n"))
    local split = require("wayfare.formats.split_tables")(text)
    local compile = rawget(_G, "loadstring") or load
    assert.is_true(select(2, split:gsub("function%(%) return", "")) > 3)
    assert.same(compile(text)(), compile(split)())
  end)

  it("cannot reach the game, or run forever", function()
    files.refuses("a.lua:1", "io", 'return io.open("a.lua")')
    files.refuses("a.lua:1", "instructions", "while true do end")
  end)
end)
