-- A host may set a locale in which Lua's `<` puts "a" before "B".
local shell = require("spec.support.shell")

local PROGRAM = [[
local svg, wf = require("wayfare.svg"), require("wayfare")
assert(os.setlocale(arg[1], "collate"))
local function read(number)
  return ("return { a = %s, B = %s }"):format(number, number)
end
for _, conflict in ipairs(wf.rule_conflicts(wf.ruleset({ "1", "2", "3" }, { read = read }))) do
  print(conflict.key)
end
local map = wf.map { grid = "square", rows = { "aB", "B." } }
print(svg.draw(map, { regions = { { cells = map:find("a") } } }))
]]

describe("the locale", function()
  local folder
  setup(function()
    folder = shell.folder { ["program.lua"] = PROGRAM }
  end)
  teardown(function()
    shell.remove(folder)
  end)

  it("changes no picture, and no order of conflicts", function()
    local options = { folder = folder, env = { LOCPATH = folder } }
    if shell.run("localedef -i en_US -f ISO-8859-1 ./english", options).status ~= 0 then
      return pending("needs localedef and the source of en_US")
    end
    local line = shell.quote(shell.lua) .. " program.lua "
    assert.equal(shell.must(line .. "C", options), shell.must(line .. "english", options))
  end)
end)
