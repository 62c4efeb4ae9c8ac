-- The bundle in a host that supplies the native module itself. This runs on every Lua.
local shell = require("spec.support.shell")

local MODULE = os.getenv("LUA_CPATH"):match("^[^;]*"):gsub("%?", "wayfare/core")
local OPEN = ('package.loadlib(%q, "luaopen_wayfare_core")'):format(MODULE)
local HOSTS = {
  ["that the host has linked in"] = 'package.preload["wayfare.core"] = ' .. OPEN,
  ["that the host has opened"] = 'package.loaded["wayfare.core"] = ' .. OPEN .. "()",
  ["that require finds"] = ("package.cpath = %q"):format(os.getenv("LUA_CPATH")),
}

local GAME = [[
local wf = require(%q)
local rules = wf.ruleset("r.lua", { read = function() return "return { default = 2 }" end })
local map = wf.map{ grid = "hex", rows = { "..." } }
assert(not (jit and jit.status()) or debug.getinfo(map.terrain).what == "Lua", "no FFI")
io.write(map:mover(rules):path(map:cell(0, 0), map:cell(2, 0)).cost)
]]

describe("a bundle without binaries", function()
  local folder

  before_each(function()
    folder = shell.folder()
  end)

  after_each(function()
    shell.remove(folder)
  end)

  local function play(name, host)
    local paths = 'package.path, package.cpath = "?.lua;?/init.lua", ""\n'
    shell.write(folder .. "/main.lua", paths .. host .. "\n" .. GAME:format(name))
    return shell.run(shell.quote(shell.lua) .. " main.lua", { folder = folder })
  end

  local function install(place)
    shell.must("./dev bundle --only none " .. shell.quote(folder .. place))
  end

  for name, place in pairs { ["wayfare"] = "", ["lib.wayfare"] = "/lib" } do
    for kind, host in pairs(HOSTS) do
      it(("takes a module %s, as %s, if it is of the same version"):format(kind, name), function()
        install(place)
        assert.same({ status = 0, out = "4", err = "" }, play(name, host))
        shell.write(folder .. place .. "/wayfare/version.lua", 'return "0.0.1"')
        assert.matches("the Lua files are version 0.0.1", play(name, host).err, 1, true)
      end)
    end
  end

  it("says what to do if there is no module", function()
    install("")
    local remedy = rawget(_G, "jit") and "the file is missing" or "link wayfare into the program"
    assert.matches("wayfare: cannot load .*" .. remedy, play("wayfare", "").err)
  end)
end)
