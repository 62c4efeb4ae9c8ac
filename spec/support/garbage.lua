-- Ways to make garbage that holds native memory. Each gives a function that makes the ith piece.
local wf = require("wayfare")

local garbage = {}

local function plain(side)
  return wf.map({ grid = "square", width = side, height = side, fill = "plain" })
end

local function corner(map, i)
  return map:cell(i % 40, math.floor(i / 40) % 40)
end

function garbage.maps()
  return function()
    plain(512)
  end
end

function garbage.layers()
  return function(i)
    local map = plain(256)
    map:layer("height"):set(corner(map, i), 1)
  end
end

function garbage.results()
  local map = plain(512)
  local mover, vision, goal = map:mover({ default = 1 }), map:vision(), wf.square(3, 2)
  return function(i)
    local from = corner(map, i)
    if i % 4 == 0 then
      mover:path(from, from + goal)
    elseif i % 4 == 1 then
      mover:reach(from, 3)
    elseif i % 4 == 2 then
      mover:field(from, { limit = 3 })
    else
      vision:view(from, 4)
    end
  end
end

function garbage.movers()
  local map = plain(64)
  return function()
    map:mover({ default = 1 }):prepare()
  end
end

function garbage.searches()
  local map = plain(512)
  local mover, goal = map:mover({ default = 1 }), map:cell(500, 500)
  return function(i)
    mover:search(corner(map, i), goal, { per_turn = 5 }):advance(200)
  end
end

function garbage.fogs()
  local map = plain(512)
  local vision = map:vision()
  return function(i)
    map:fog():update(1, map:vision():view(corner(map, i), 9) + vision:view(corner(map, i + 7), 9))
  end
end

function garbage.rulesets()
  local options = {}
  function options.read()
    return "local kept = ('x'):rep(3e5) return { size = function() return #kept end }"
  end
  return function()
    assert(wf.ruleset("a.lua", options))
  end
end

return garbage
