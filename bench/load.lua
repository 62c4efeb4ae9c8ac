-- Loading a 1024 x 1024 map from each form, beside what its parser and decompressor take alone, and
-- how time and memory grow with the map.
local dkjson = require("dkjson")
local internal = require("wayfare.core").internal
local lxp = require("lxp")
local measure = require("bench.support.measure")
local new_random = require("spec.support.random")
local shell = require("spec.support.shell")
local tiled = require("spec.support.tiled")
local wf = require("wayfare")
local zlib = require("zlib")

local SIDE, SMALL_SIDE, CHUNK, OBJECTS = 1024, 320, 16, 10000
local only = ...

-- Where the program zstd is installed, it compresses as Tiled does.
if shell.run("command -v zstd").status == 0 then
  tiled.compressors.zstd = function(bytes)
    local path = os.tmpname()
    shell.write(path, bytes)
    local compressed = shell.must("zstd -qc " .. shell.quote(path))
    os.remove(path)
    return compressed
  end
end

-- Stretches of one terrain, one to eight cells long.
local function make_map(side)
  local random, gids = new_random(side), {}
  while #gids < side * side do
    local gid = random:int(1, #tiled.CLASSES)
    for _ = 1, math.min(random:int(1, 8), side * side - #gids) do
      gids[#gids + 1] = gid
    end
  end
  return { width = side, height = side, layers = { { name = "ground", gids = gids } } }
end

local function ignore() end

local PARSERS = {
  tmx = function(text)
    local parser = lxp.new { StartElement = ignore, EndElement = ignore, CharacterData = ignore }
    assert(parser:parse(text))
    parser:close()
  end,
  tmj = dkjson.decode,
  lua = function(text)
    (rawget(_G, "loadstring") or load)(text)()
  end,
}

local function inflate(bytes)
  return zlib.inflate()(bytes)
end

local DECOMPRESSORS = { zlib = inflate, gzip = inflate, zstd = internal.decode_zstd }

-- The parser on the whole text, then the decompressor on data that is already out of base64.
local function libraries_alone(root, text, syntax, encoding)
  local decompress, layer, blocks = DECOMPRESSORS[encoding], root.layers[1], {}
  for i, piece in ipairs(decompress and (layer.chunks or { layer }) or {}) do
    blocks[i] = { internal.decode_base64(piece.data), piece.width * piece.height }
  end
  return function()
    PARSERS[syntax](text)
    for _, block in ipairs(blocks) do
      assert(decompress(block[1], block[2]))
    end
  end
end

local function loader(name, text, options)
  options = options or {}
  options.read = function()
    return text
  end
  return function()
    return assert(wf.load(name, options))
  end
end

-- The bytes that one call allocates in Lua and keeps in the core, with the collector stopped.
local function memory_of(action)
  collectgarbage()
  collectgarbage()
  collectgarbage("stop")
  local before = collectgarbage("count") * 1024 + internal.held()
  action()
  local used = collectgarbage("count") * 1024 + internal.held() - before
  collectgarbage("restart")
  return used
end

local large, small = make_map(SIDE), make_map(SMALL_SIDE)
local worst = { ratio = 0, time = 0, memory = 0 }
local census = {}
for _, gid in ipairs(large.layers[1].gids) do
  census[tiled.CLASSES[gid]] = (census[tiled.CLASSES[gid]] or 0) + 1
end

local function report(name, load_large, load_small, alone)
  for terrain, count in pairs(load_large():terrains()) do
    assert(census[terrain] == count, name .. " loads wrongly")
  end
  local time, small_time, alone_time = measure.race(load_large, load_small, alone)
  local scale = 10 / (SIDE / SMALL_SIDE) ^ 2
  local time_growth = time / small_time * scale
  local memory_growth = memory_of(load_large) / memory_of(load_small) * scale
  local beside = alone and ("%8.1f %6.2f"):format(alone_time * 1e3, time / alone_time) or ""
  measure.row("%-20s %8.1f %15s %8.1f %8.1f", name, time * 1e3, beside, time_growth, memory_growth)
  worst.ratio = math.max(worst.ratio, alone and time / alone_time or 0)
  worst.time, worst.memory =
    math.max(worst.time, time_growth), math.max(worst.memory, memory_growth)
end

local function is_wanted(name)
  return not only or name:find(only, 1, true)
end

local function report_tiled(encoding, chunk)
  local root, small_root
  large.chunk, small.chunk = chunk, chunk
  for _, syntax in ipairs(tiled.SYNTAXES) do
    local name = ("%s %s%s"):format(syntax, encoding, chunk and " chunks" or "")
    if is_wanted(name) and (encoding ~= "xml" or syntax == "tmx") then
      root = root or tiled.table(large, encoding)
      small_root = small_root or tiled.table(small, encoding)
      local text = tiled.write(root, syntax, encoding)
      local load_small = loader("small." .. syntax, tiled.write(small_root, syntax, encoding))
      local alone = libraries_alone(root, text, syntax, encoding)
      report(name, loader("large." .. syntax, text), load_small, alone)
    end
  end
  large.chunk, small.chunk = nil, nil
end

local function grid_loader(name, map, separator)
  local rows, legend = {}, {}
  for row = 1, map.height do
    rows[row] =
      table.concat(map.layers[1].gids, separator, (row - 1) * map.width + 1, row * map.width)
  end
  for gid, class in ipairs(tiled.CLASSES) do
    legend[tostring(gid)] = class
  end
  return loader(name, table.concat(rows, "\n"), { legend = legend })
end

local function ldtk_text(map)
  local values = {}
  for value, class in ipairs(tiled.CLASSES) do
    values[value] = { value = value, identifier = class }
  end
  local layer = {
    __identifier = "ground",
    __type = "IntGrid",
    __cWid = map.width,
    __cHei = map.height,
    __gridSize = 16,
    intGridCsv = map.layers[1].gids,
  }
  return dkjson.encode {
    jsonVersion = "1.5.3",
    defs = { layers = { { identifier = "ground", intGridValues = values } } },
    levels = { { layerInstances = { layer } } },
  }
end

-- Turned rectangles, ellipses and triangles, each in a box of `size` x `size` tiles.
local function scattered_objects(side, size)
  local random, objects, pixels = new_random(size), {}, size * 32
  local corners = { { x = 0, y = 0 }, { x = pixels, y = 0 }, { x = 0, y = pixels } }
  for i = 1, OBJECTS do
    objects[i] = {
      x = random:int(2 * pixels, side * 32 - 2 * pixels),
      y = random:int(2 * pixels, side * 32 - 2 * pixels),
      width = pixels,
      height = pixels,
      rotation = random:int(0, 359),
      ellipse = i % 3 == 1,
      polygon = i % 3 == 2 and corners or nil,
    }
  end
  local root = tiled.table({ width = side, height = side, layers = {} })
  root.layers[1] = { type = "objectgroup", name = "Walls", objects = objects }
  return root
end

-- Returns the seconds that painting adds to the load, for each cell of the objects' area.
local function report_paint(side, size)
  local root, paint = scattered_objects(side, size), { { terrain = "wall", objects = "Walls" } }
  local with, without = measure.race(function()
    assert(assert(wf.load(root, { paint = paint })):terrains().wall > OBJECTS)
  end, function()
    assert(wf.load(root))
  end)
  local cells = OBJECTS * size ^ 2 * (1 + math.pi / 4 + 1 / 2) / 3
  local added = with - without
  measure.row(
    "%6d %6d %12.0f %8.0f %8.0f %10.1f",
    side,
    size,
    cells,
    without * 1e3,
    added * 1e3,
    added / cells * 1e9
  )
  return added / cells
end

measure.section(("Loading %d x %d"):format(SIDE, SIDE))
measure.row("%-20s %8s %8s %6s %17s", "", "load", "parser", "", "10 x the cells:")
measure.row("%-20s %8s %8s %6s %8s %8s", "form", "ms", "alone", "ratio", "time", "memory")
for _, encoding in ipairs(tiled.ENCODINGS) do
  report_tiled(encoding)
end
report_tiled("csv", CHUNK)
report_tiled("zlib", CHUNK)
for _, form in ipairs({ { "text", "map.txt", "" }, { "spreadsheet", "map.csv", "," } }) do
  if is_wanted(form[1]) then
    report(form[1], grid_loader(form[2], large, form[3]), grid_loader(form[2], small, form[3]))
  end
end
if is_wanted("save") then
  local map = grid_loader("map.txt", large, "")()
  local text, small_text = map:serialize(), grid_loader("map.txt", small, "")():serialize()
  report("save", loader("large.lua", text), loader("small.lua", small_text))
  local seconds = measure.race(function()
    map:serialize()
  end)
  measure.row("writing that save: %.1f ms, %.2f bytes a cell", seconds * 1e3, #text / SIDE ^ 2)
end
if is_wanted("ldtk") then
  local text = ldtk_text(large)
  report("ldtk", loader("large.ldtk", text), loader("small.ldtk", ldtk_text(small)), function()
    dkjson.decode(text)
  end)
end
if worst.ratio > 0 then
  measure.target("worst load over its parser and decompressor", worst.ratio, "at most", 3)
end
if worst.time > 0 then
  measure.row("worst growth for 10 x the cells: time %.1f, memory %.1f", worst.time, worst.memory)
end

if is_wanted("paint") then
  measure.section(("Painting %d objects"):format(OBJECTS))
  measure.row(
    "%6s %6s %12s %8s %8s %10s",
    "map",
    "object",
    "cells",
    "load ms",
    "paint ms",
    "ns a cell"
  )
  report_paint(SIDE, 2)
  report_paint(4 * SIDE, 2)
  local some, many = report_paint(SIDE, 20), report_paint(SIDE, 64)
  measure.target("time for a cell, with 10 x the cells", many / some, "at most", 1.2)
end
