-- Layouts against the centers and picks that Tiled itself gives.
local check = require("spec.support.check")
local wf = require("wayfare")

-- The layout of a map named like "hexagonal-14x12-x-even.tmx", and the cell of each of its tiles.
local function frame_of(name)
  local kind, width, height, axis, parity = name:match("^(%a+)%-(%d+)x(%d+)%-?(%a?)%-?(%a*)")
  local options = { kind = kind, width = tonumber(width), height = tonumber(height) }
  if axis == "" then
    options.origin = { kind == "isometric" and (5 - 1) * width / 2 or 0, 0 }
    return wf.layout(options), wf.square
  end
  local from = wf.square_from
  options.kind = "isometric"
  if kind == "hexagonal" then
    from, options.kind = wf.hex_from, axis == "y" and "pointy" or "flat"
    options.side = options.width == 14 and 6 or 16
  end
  if parity == "even" then
    options.origin = axis == "y" and { width / 2, 0 } or { 0, height / 2 }
  end
  return wf.layout(options),
    function(col, row)
      return from(parity .. (axis == "y" and "-r" or "-q"), col, row)
    end
end

describe("layouts in Tiled's pixel frame", function()
  local path = check.data("tiled/geometry/truth.tsv")
  if not path then
    return pending("the outside test data is absent")
  end

  it("agree on every center and pick", function()
    local file, rows = assert(io.open(path)), 0
    local truth = file:read("*a")
    file:close()
    for name, kind, col, row, x, y in truth:gmatch("(%S+%.tmx)" .. ("\t(%S+)"):rep(5)) do
      local layout, cell_of = frame_of(name)
      local cell = cell_of(tonumber(col), tonumber(row))
      if kind == "center" then
        assert.same({ tonumber(x), tonumber(y) }, { layout:center(cell) }, name)
      else
        assert.equal(cell, layout:pick(tonumber(x), tonumber(y)), name)
      end
      rows = rows + 1
    end
    assert.equal(14 * 90, rows)
  end)
end)
