-- How the native module words its messages, which the parts written in Lua share.
local check = require("spec.support.check")
local shell = require("spec.support.shell")
local wf = require("wayfare")
local internal = require("wayfare.core").internal

local IN_LOCALE = [[
local wf = require("wayfare")
local map = wf.map { grid = "square", rows = { ".." } }
local layout = wf.layout { kind = "orthogonal", width = 1.5, height = 1 }
local mover, layer = map:mover { default = 2.5 }, map:scratch_layer()
local from, rate = map:cell(0, 0), 1.5
assert(os.setlocale("comma", "numeric"))
print(layout, mover:path(from, map:cell(1, 0)), select(2, pcall(layer.diffuse, layer, rate)))
]]

describe("a message", function()
  it("shows each kind of value in a few words", function()
    assert.equal("nil", internal.describe(nil))
    for shown, value in pairs {
      ["false"] = false,
      ["3"] = 3.0,
      ["0.3"] = 0.1 + 0.2,
      ["-inf"] = -math.huge,
      ["NaN"] = 0 / 0,
      ['"a?b"'] = "a\nb",
      ['"x' .. ("é"):rep(29) .. '..."'] = "x" .. ("é"):rep(40),
      ["hex(1, 2)"] = wf.hex(1, 2),
      ["a table"] = {},
      ["a Random"] = wf.random(1),
    } do
      assert.equal(shown, internal.describe(value))
    end
  end)

  it("names the first unknown key, and what may have been meant", function()
    local function unknown(options)
      return internal.unknown_key(options, { "zoom", "x", "y" })
    end
    assert.is_nil(unknown { zoom = 1, y = 2 })
    assert.equal('zom: unknown key (did you mean "zoom"?)', unknown { zom = 1, zzz = 2, x = 3 })
    assert.equal('angle: unknown key (expected "zoom", "x" or "y")', unknown { angle = 1 })
    assert.equal('7: unknown key (expected "zoom", "x" or "y")', unknown { [7] = 1 })
  end)

  it("writes a key's path as Lua would, wherever the key is", function()
    local map = wf.map { grid = "square", rows = { "." } }
    local odd = { ["deep water"] = print }
    check.fails('cost["deep water"]: expected', map.mover, map, { cost = odd })
    check.fails('cover["deep water"]: expected', map.vision, map, { cover = odd })
    map.properties.level2 = odd
    check.fails('properties.level2["deep water"]: a function cannot be saved', map.dump, map)
  end)

  it("has a decimal point in every locale", function()
    local folder = shell.folder { ["program.lua"] = IN_LOCALE }
    finally(function()
      shell.remove(folder)
    end)
    local options = { folder = folder, env = { LOCPATH = folder } }
    if shell.run("localedef -i de_DE -f ISO-8859-1 ./comma", options).status ~= 0 then
      return pending("needs localedef and the source of de_DE")
    end
    local out = shell.must(shell.quote(shell.lua) .. " program.lua", options)
    assert.matches("^Layout%(orthogonal, 1%.5 x 1%)\tPath%(2 cells, cost 2%.5%)\t.*got 1%.5", out)
  end)
end)
