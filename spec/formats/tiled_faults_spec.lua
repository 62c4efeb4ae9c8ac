local files = require("spec.support.files")
local internal = require("wayfare.core").internal
local tiled = require("spec.support.tiled")
local wf = require("wayfare")

local function new_root(encoding, chunk)
  local layers =
    { { name = "low", gids = { 1, 2, 3, 4 } }, { name = "top", gids = { 0, 0, 1, 0 } } }
  return tiled.table({ width = 2, height = 2, layers = layers, chunk = chunk }, encoding)
end

-- The bytes that a call allocates in Lua and leaves in the core.
local function memory_of(action)
  collectgarbage("stop")
  local before = collectgarbage("count") * 1024 + internal.held()
  local ok, problem = pcall(action)
  local used = collectgarbage("count") * 1024 + internal.held() - before
  collectgarbage("restart")
  assert.is_true(ok, problem)
  return used
end

for _, syntax in ipairs(tiled.SYNTAXES) do
  -- Asserts the cause, at the line where a word stands for the nth time.
  local function refuses(cause, root, encoding, word, nth)
    local text = tiled.write(root, syntax, encoding)
    local place = ("a.%s:%d"):format(syntax, files.line_of(text, word, nth))
    assert.is_true(memory_of(function()
      files.refuses(place, cause, text)
    end) < 4e6)
  end
  local DATA = syntax == "tmx" and "<data" or "data"

  describe("a bad ." .. syntax .. " file", function()
    it("is refused wherever it is cut off", function()
      local text = tiled.write(new_root("zlib"), syntax):gsub("\n$", "")
      for length = #"return {", #text - 1 do
        local map, problem = files.try("a." .. syntax, text:sub(1, length))
        assert.is_nil(map)
        assert.matches("^a%.%a+:%d+: ", problem)
      end
    end)

    it("has a missing tileset", function()
      local root = new_root("csv")
      root.tilesets = { { firstgid = 1, source = "../gone.tsx", tiles = {} } }
      refuses("cannot read the tileset ../gone.tsx", root, "csv", "gone.tsx")
    end)

    it("has too little or too much data", function()
      for _, encoding in ipairs(tiled.ENCODINGS) do
        for found, gids in pairs({ ["3"] = { 1, 1, 1 }, [""] = { 1, 1, 1, 1, 1 } }) do
          local root = new_root(encoding)
          local plan = { width = 2, height = 2, layers = { { name = "top", gids = gids } } }
          root.layers[2] = tiled.table(plan, encoding).layers[1]
          local cause = 'layer "top": wrong data length: 2 x 2 needs 4 tiles, but the data has '
          refuses(cause .. found, root, encoding, DATA, 2)
        end
      end
    end)

    it("has damaged data", function()
      for _, encoding in ipairs({ "zlib", "gzip", "zstd" }) do
        local root = new_root(encoding)
        root.layers[1].data = root.layers[1].data:sub(1, 16)
        refuses(encoding .. " data is damaged or cut off", root, encoding, DATA)
        root.layers[1].data = "AA!A"
        refuses("not base64", root, encoding, DATA)
      end
      for _, gid in ipairs({ -1, 1.5, 4294967296 }) do
        local root = new_root("csv")
        root.layers[2].data[2] = gid
        refuses("expected gids from 0 to 4294967295", root, "csv", DATA, 2)
      end
    end)

    it("has data that inflates past its layer", function()
      local zeros = ("\0"):rep(8e6)
      for _, encoding in ipairs({ "zlib", "gzip", "zstd" }) do
        local root = new_root(encoding)
        root.layers[1].data = tiled.base64(tiled.compressors[encoding](zeros))
        refuses("but the data has more", root, encoding, DATA)
      end
    end)

    it("claims a size that its data does not have, or that no map can", function()
      local root = new_root("zlib")
      root.width, root.height, root.layers[1].width, root.layers[1].height = 8192, 8192, 8192, 8192
      refuses("wrong data length", root, "zlib", DATA)
      root.width = 8193
      refuses("too large (the limit is 67108864 cells)", root, "zlib", "8193")
      root.width = 100
      local word, nth = syntax == "tmx" and DATA or "8192", syntax == "tmx" and 1 or 3
      refuses("reach outside the map", root, "zlib", word, nth)
    end)

    it("has chunks too far apart", function()
      local root = new_root("base64", 1)
      local chunk = root.layers[2].chunks[1]
      chunk.x, chunk.y = -77777, 88888
      local text = tiled.write(root, syntax)
      local line = files.line_of(text, "77777") - (syntax == "tmx" and 0 or 4)
      files.refuses(("a.%s:%d"):format(syntax, line), "the chunks are too far apart", text)
    end)

    it("has an unknown orientation or compression", function()
      local root = new_root("zlib")
      root.layers[1].compression = "lzma"
      refuses('compression: expected one of "zlib"', root, "zlib", "lzma")
      root.orientation = "round"
      refuses('orientation: expected one of "orthogonal"', root, "zlib", "round")
    end)
  end)
end

describe("nesting", function()
  local FORMS = {
    tmx = {
      '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">%s</map>',
      "\n<group>",
      "</group>",
    },
    tmj = {
      '{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,'
        .. '"layers":[%s]}',
      '\n{"type":"group","layers":[',
      "]}",
    },
    lua = {
      'return {orientation="orthogonal",width=1,height=1,tilewidth=8,tileheight=8,layers={%s}}',
      '\n{type="group",layers={',
      "}}",
    },
  }

  it("goes 64 groups deep", function()
    for syntax, form in pairs(FORMS) do
      local function nested(depth)
        return form[1]:format(form[2]:rep(depth) .. form[3]:rep(depth))
      end
      assert.equal(1, files.load("a." .. syntax, nested(64)).width)
      files.refuses("a." .. syntax .. ":66", "nested too deep (the limit is 64)", nested(65))
      local _, problem = files.try("a." .. syntax, nested(50000))
      assert.matches("^a%.%a+:%d+: nested too deep %(the limit is 160%)", problem)
    end
    files.refuses("a.tmj:1", "nested too deep (the limit is 160)", ("["):rep(100000))
    files.refuses("a.tmx:1", "nested too deep (the limit is 160)", ("<a>"):rep(100000))
  end)

  it("does not follow a table that holds itself, or entities", function()
    local root, group = new_root("csv"), { type = "group" }
    root.layers, group.layers = { group }, { group }
    assert.same({ nil, "table: a group is used twice" }, { wf.load(root) })
    files.refuses("a.tmx:1", "DOCTYPE", '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>')
  end)
end)

describe("a Tiled file that is no map, or has a bad part,", function()
  it("is named", function()
    files.refuses("a.tsx:1", 'got a Tiled file of type "tileset"', "<tileset/>")
    local root = new_root("csv")
    root.layers[1].type = "tile layer"
    files.refuses(
      "a.tmj:" .. files.line_of(tiled.write(root, "tmj"), "tile layer"),
      "type: expected",
      tiled.write(root, "tmj")
    )
    root = new_root("csv")
    root.tilesets[1].source = "b.tsx"
    local options = { name = "a.tmx", beside = { ["b.tsx"] = "<tileset>\n<tile>" } }
    files.refuses("b.tsx:2", "cut off", tiled.write(root, "tmx", "csv"), options)
    options.beside["b.tsx"] = "<map/>"
    files.refuses("a.tmx:3", "b.tsx is not a tileset", tiled.write(root, "tmx", "csv"), options)
  end)

  it("has more terrains than a map can", function()
    local gids = {}
    for gid = 1, 65536 do
      gids[gid] = gid
    end
    local root = tiled.table({ width = 256, height = 256, layers = { { gids = gids } } })
    assert.matches("too many terrains %(the limit is 65535%)", select(2, wf.load(root)))
  end)
end)

describe("without the libraries", function()
  local LIBRARIES = { "lxp", "dkjson", "zlib" }

  it("a Lua export loads, and other forms say what to install", function()
    local zlib = tiled.write(new_root("zlib"), "lua")
    files.without(LIBRARIES, function()
      for _, encoding in ipairs({ "csv", "base64" }) do
        local map = files.load("a.lua", tiled.write(new_root(encoding), "lua"))
        assert.equal("plain forest/plain wall", files.picture(map))
      end
      files.refuses("a.tmx:1", "luarocks install luaexpat, or apt install lua-expat", "<map/>")
      files.refuses("a.tmj:1", "or export the map from Tiled as Lua", "{}")
      files.refuses("a.lua:" .. files.line_of(zlib, "data"), "needs lua-zlib", zlib)
    end)
  end)

  it("love.data inflates, and is never given data that must be too long", function()
    local inflate, calls = require("zlib").inflate, 0
    local function decompress(_, _, bytes)
      calls = calls + 1
      return (inflate()(bytes))
    end
    local root = new_root("gzip")
    local good = tiled.write(root, "lua")
    root.layers[1].data = tiled.base64(tiled.compressors.gzip(("\0"):rep(1e6)))
    rawset(_G, "love", { data = { decompress = decompress } })
    finally(function()
      rawset(_G, "love", nil)
    end)
    files.without(LIBRARIES, function()
      assert.equal("plain forest/plain wall", files.picture(files.load("a.lua", good)))
      assert.matches("but the data has more", select(2, wf.load(root)))
    end)
    assert.equal(2, calls)
  end)
end)
