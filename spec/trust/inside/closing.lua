-- Makes objects and runs queries while the state closes, after the map's scratch memory has gone.
local collector = require("spec.support.collector")
local wf = require("wayfare")

local mover = wf.map({ grid = "square", width = 9, height = 9, fill = "a" }):mover { default = 1 }
local from, to = wf.square(0, 0), wf.square(8, 8)

collectgarbage("stop")
collector.finalizer(function()
  local late = mover.map:copy():mover { default = 2 }
  print(mover:path(from, to).cost, late:path(from, to).cost)
end)
mover:path(from, to)
