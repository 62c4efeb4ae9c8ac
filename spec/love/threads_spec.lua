local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

-- Makes one value of each kind, and gives it to everything that takes LÖVE's own objects.
local GAME = [[
local wf = require("wayfare")
local map = wf.map{ grid = "square", width = 4, height = 4, fill = "plain" }
local a, b = wf.square(1, 1), wf.square(3, 2)
local mover, eye = map:mover{ default = 1 }, map:vision{}
local march = wf.march{ from = a, to = b, speed = 1, depart = 5 }
local values = {
  a, wf.square(0, 0), wf.hex(-1, 2), map, map:layer("height"), map.layout, mover, eye, map:fog(),
  eye:view(a, 2), mover:reach(a, 2), mover:path(a, b), mover:field(b), mover:search(a, b),
  map:danger{ { mover = mover, from = a, budget = 1, range = 1 } }, march, wf.march_list{ march },
}
local channel, thread = love.thread.newChannel(), love.thread.newThread("\nreturn")
local uses = {
  function(value) channel:push(value) end,
  function(value) channel:push{ to = { value } } end,
  function(value) channel:push{ [value] = true } end,
  function(value) thread:start(value) end,
  function(value) love.event.push("moved", value) end,
  function(value) love.data.hash("md5", value) end,
}
local refused = 0
for _, value in ipairs(values) do
  for _, use in ipairs(uses) do
    local ok, problem = pcall(use, value)
    assert(not ok and problem:find("expected", 1, true), problem)
    refused = refused + 1
  end
end
channel:push{ b:unpack() }
print(refused, channel:getCount(), wf.square(unpack(channel:pop())))
]]

describe("LÖVE", function()
  it("refuses every wayfare value in a channel, a thread or an event, and carries on", function()
    local set = stage.new()
    finally(function()
      set:remove()
    end)
    set:install("wayfare")
    set:write("main.lua", GAME)
    set:expect(17 * 6 .. "\t1\tsquare(3, 2)")
  end)
end)
