local check = require("spec.support.check")
local new_random = require("spec.support.random")
local wf = require("wayfare")
local worlds = require("spec.support.worlds")

local S = wf.square

describe("a map's vectors and lines", function()
  it("go the short way, and are the same both ways, on every frame", function()
    for seed = 1, 80 do
      local random = new_random(seed)
      local map =
        worlds.map(random, { terrains = { "plain", false }, wrap = seed % 2 == 0 and "xy" or nil })
      local cells = worlds.cells(map)
      for _ = 1, 12 do
        local a, b = random:pick(cells), random:pick(cells)
        local vector, line, back = map:vector(a, b), map:line(a, b), map:line(b, a)
        assert(map:wrap(a + vector) == b and map:vector(b, a) == -vector)
        assert(a:distance(a + vector) == map:distance(a, b))
        local straight = a:line(a + vector)
        assert(#line == #straight and #back == #line)
        for i, cell in ipairs(straight) do
          assert(map:wrap(line[i]) == map:wrap(cell) and line[i] == back[#line + 1 - i])
          assert(line[i] == (map:wrap(cell) or line[i]))
        end
      end
    end
  end)

  it("cross a seam, and may leave the map", function()
    local map = wf.map { grid = "square", width = 8, height = 2, fill = "plain", wrap = "x" }
    assert.equal(S(1, 0), map:vector(S(7, 0), S(0, 0)))
    assert.same({ S(7, 0), S(0, 1), S(1, 2) }, map:line(S(-1, 0), S(1, 2)))
    check.fails("b: expected a square", map.line, map, S(0, 0), wf.hex(0, 0))
    check.fails("too many for one list", map.line, map, S(0, 0), S(0, 2 ^ 23))
  end)
end)
