local check = require("spec.support.check")
local collector = require("spec.support.collector")
local wf = require("wayfare")

describe("a result that a finalizer brings back without its map", function()
  local from, to = wf.square(0, 0), wf.square(2, 0)
  local raised = collector.raise(function()
    local map = wf.map { grid = "square", rows = { "..." } }
    local mover = map:mover { default = 1 }
    local danger = map:danger { { mover = mover, from = from, budget = 1 } }
    return { reach = mover:reach(from, 2), field = mover:field(to), danger = danger }
  end)

  it("still knows its own cells", function()
    assert.same(
      { 2, 2, 1 },
      { raised.reach:cost(to), raised.field:cost(from), raised.danger:count(to) }
    )
  end)

  it("refuses what needs the map's scratch memory", function()
    check.fails("this Map has been collected", raised.reach.stops, raised.reach)
    check.fails("this Map has been collected", raised.reach.path, raised.reach, to)
    check.fails("this Map has been collected", raised.field.path, raised.field, from)
    check.fails("this Map has been collected", raised.danger.region, raised.danger)
  end)
end)
