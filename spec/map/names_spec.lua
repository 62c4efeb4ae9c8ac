-- A name of edges or links that is no longer used makes room for another.
local check = require("spec.support.check")
local new_random = require("spec.support.random")
local scripts = require("spec.support.scripts")
local wf = require("wayfare")

local S = wf.square
local A, B, C = S(0, 0), S(1, 0), S(2, 0)

local function corridor()
  return wf.map { grid = "square", rows = { "..." } }
end

local function set(map, name, present)
  map:set_edge(name, A, B, present)
  map:link(name, C, A, present and 0.5)
end

describe("the names of edges and links", function()
  it("are limited only while they are in use, in a copy too", function()
    local map = corridor()
    for i = 1, 256 do
      set(map, "kept " .. i, true)
    end
    map = map:copy()
    check.fails("too many names of edges", map.set_edge, map, "more", A, B, true)
    check.fails("too many names of links", map.link, map, "more", A, B, 1)
    set(map, "kept 7", false)
    for i = 1, 300 do
      set(map, "passing " .. i, true)
      set(map, "passing " .. i, false)
    end
    assert.same({ 255, 255 }, { #map:dump().edges, #map:dump().links })
  end)

  it("can go and come back while movers and visions name them", function()
    local random, map, present = new_random(1), corridor(), {}
    for i = 1, 254 do
      set(map, "kept " .. i, true)
    end
    local mover =
      map:mover { default = 1, links = { "a" }, steps = { { edge = "a", forbid = true } } }
    local vision = map:vision { edges = "a" }
    for _ = 1, 1500 do
      local name = random:pick { "a", "b", "c", "d" }
      local wanted = not present[name] and #map:dump().edges < 256
      set(map, name, wanted)
      present[name] = wanted
      if random:chance(0.15) then
        assert.equal(present.a and 0.5 or 2, mover:path(C, A).cost)
        assert.equal(not present.a, mover:path(A, C) ~= nil)
        assert.equal(not present.a, vision:sees(A, C))
      end
    end
  end)

  it("are freed for a script, but not those that its failure would bring back", function()
    local map = corridor()
    for i = 1, 256 do
      set(map, "kept " .. i, true)
    end
    set(map, "kept 1", false)
    local before = map:dump()
    local rules = scripts.load [[
      local S = wf.square
      return { rename = function(map, old, new)
        map:set_edge(old, S(0, 0), S(1, 0), false)
        map:set_edge(new, S(0, 0), S(1, 0), true)
      end }]]
    local function rename(old, new)
      rules.rename(wf.writable(map), old, new)
    end
    check.fails("too many names of edges", rename, "kept 1", "new")
    assert.same(before, map:dump())
    rename("kept 2", "new")
    assert.is_true(map:edge("new", A, B))
  end)
end)
