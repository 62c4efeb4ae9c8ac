-- The reads through LuaJIT's FFI, against the ordinary calls that it makes with its compiler off.
if not rawget(_G, "jit") then
  return
end

local check = require("spec.support.check")
local collector = require("spec.support.collector")
local pinned = require("spec.scenes.pinned")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local function luajit(arguments)
  return shell.must(shell.quote(shell.lua) .. " " .. arguments)
end

-- Prints whether a loop over all the reads becomes one trace. A call of the C API would end it.
local LOOP = [[
local wf = require("wayfare")
local map = wf.map { grid = "hex", rows = { "..", ".." } }
local cell, mover, layout = map:cell(1, 1), map:mover { default = 1 }, map.layout
local layer, region, reach = map:layer("h"), map:find(), mover:reach(cell, 1)
local field, live = mover:field(cell), mover:field(cell, { live = true })
local danger = map:danger { { mover = mover, from = cell, budget = 1 } }
local function run(count)
  for _ = 1, count do
    assert(cell.q and cell.grid and cell:unpack() and cell:distance(cell, "steps"))
    assert(map:terrain(cell) and map:distance(cell, cell) and layer:get(cell))
    assert(region:has(cell) and danger:has(cell) and reach:has(cell) and reach:cost(cell))
    assert(field:has(cell) and field:cost(cell) and live:has(cell) and live:cost(cell))
    assert(layout:center(cell) and layout:box(cell, layer))
  end
end
run(1)
jit.on()
jit.flush()
local util, ends = require("jit.util"), {}
jit.attach(function(what, trace)
  ends[what == "stop" and util.traceinfo(trace).linktype or what] = true
end, "trace")
run(1000)
io.write(ends.loop and not ends.stitch and "compiled" or "not compiled")]]

describe("on LuaJIT", function()
  it("reads give the same answers and errors with the compiler on and off", function()
    local on, off = luajit("-jon spec/luajit/reads.lua"), luajit("-joff spec/luajit/reads.lua")
    local next_line = on:gmatch("[^\n]+")
    for line in off:gmatch("[^\n]+") do
      local compiled = next_line()
      assert(line == compiled, ("off: %s\non:  %s"):format(line, tostring(compiled)))
    end
    assert.truthy(off:find("reads.lua:%d+: self[^\n]* has been collected"))
  end)

  it("a loop over reads is compiled whole, if the compiler was on at the start", function()
    assert.equal("compiled", luajit("-jon -e " .. shell.quote(LOOP)))
    assert.equal("not compiled", luajit("-joff -e " .. shell.quote(LOOP)))
  end)

  it("a host can withhold the libraries that this needs", function()
    for _, host in ipairs { "package.preload.ffi = nil", "package.loaded.debug = nil" } do
      assert.equal("not compiled", luajit(("-jon -e '%s' -e %s"):format(host, shell.quote(LOOP))))
    end
  end)

  it("the scenes give the pinned answers with the compiler off", function()
    local scenes = 'io.write(require("spec.scenes.all").run("cold").all)'
    assert.equal(pinned.all, luajit("-joff -e " .. shell.quote(scenes)))
  end)

  it("a terrain's number can pass to another name", function()
    local map = wf.map { grid = "square", rows = { ".." } }
    local cell = map:cell(0, 0)
    for i = 1, 66000 do
      map:set_terrain(cell, "t" .. i)
      assert(map:terrain(cell) == "t" .. i)
    end
  end)

  local function reader()
    local map = wf.map { grid = "square", rows = { "." } }
    local cell, layer = map:cell(0, 0), map:layer("height")
    return function()
      return map, map:terrain(cell), layer:get(cell), cell.x, map.layout:box(cell, layer)
    end
  end

  it("reads make no garbage", function()
    assert.equal(0, check.garbage(reader()))
  end)

  it("reads keep no map alive", function()
    local weak = setmetatable({}, { __mode = "k" })
    coroutine.wrap(function()
      weak[reader()()] = true
    end)()
    rawget(_G, "jit").flush() -- compiled code holds on to what it has seen
    collector.collect()
    assert.is_nil(next(weak))
  end)
end)
