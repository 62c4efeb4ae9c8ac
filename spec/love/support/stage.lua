-- Sets up games in a scratch folder and runs them in real LÖVE, with nothing installed in reach.
local assert = require("luassert")
local shell = require("spec.support.shell")

local stage = {}
stage.__index = stage

-- LÖVE is LuaJIT whichever Lua runs the specs, so one run is enough.
stage.wanted = rawget(_G, "jit") ~= nil

local function fill_in(command, ...)
  local words = { ... }
  for i, word in ipairs(words) do
    words[i] = shell.quote(word)
  end
  return command:format(unpack(words))
end

-- The output of a command that must succeed. Each %s stands for a word, which gets quoted.
function stage.shell(command, ...)
  return (shell.must(fill_in(command, ...)):gsub("\n$", ""))
end

-- This system, as the bundle names it.
stage.target = stage.wanted and (jit.os .. "-" .. jit.arch):lower()

local bundle
function stage.bundle()
  bundle = bundle or stage.shell("./dev bundle build/staged --only %s", stage.target)
  return bundle
end

-- Without this handler an error would leave LÖVE waiting on its blue screen.
local CONF = [[
package.path, package.cpath = "", ""
function love.errorhandler(message)
  print(message)
  os.exit(1)
end
]]

local HEADLESS = [[
function love.conf(t)
  t.identity = "staged"
  for _, name in ipairs{ "window", "graphics", "audio", "sound", "joystick", "video" } do
    t.modules[name] = false
  end
end
function love.run() return function() return 0 end end
]]

-- A scratch folder with game/ and home/.
function stage.new()
  local root = shell.folder { ["game/conf.lua"] = CONF .. HEADLESS, ["home/.keep"] = "" }
  return setmetatable({ root = root, game = root .. "/game", home = root .. "/home" }, stage)
end

function stage:remove()
  shell.remove(self.root)
end

function stage:write(name, text)
  shell.write(self.game .. "/" .. name, text)
end

function stage:copy(source, name)
  local path = self.game .. "/" .. name
  stage.shell("mkdir -p %s && cp -RT %s %s", path:match("^(.*)/"), source, path)
end

-- Copies the bundle into the game as this folder.
function stage:install(name)
  self:copy(stage.bundle(), name)
end

-- Packs the game and removes its folder. Returns the path of the .love.
function stage:zip()
  local archive = self.root .. "/my game.love"
  stage.shell("cd %s && zip -qr %s . && rm -r %s", self.game, archive, self.game)
  return archive
end

-- Runs a program, by default LÖVE on the game's folder, from the home folder.
function stage:run(...)
  local words = ... and { ... } or { "love", self.game }
  local command = 'env -i PATH="$PATH" HOME="$PWD" XDG_RUNTIME_DIR="$PWD" '
    .. (self.has_window and "xvfb-run -a -s '-screen 0 1400x900x24' " or "")
    .. "timeout 300"
    .. fill_in((" %s"):rep(#words), unpack(words))
  return shell.run(command, { folder = self.home })
end

-- Asserts that the run succeeds and prints exactly this.
function stage:expect(text, ...)
  local result = self:run(...)
  assert.equal(text .. "\n", result.out, result.err)
  assert.equal(0, result.status)
end

-- Makes a test of each case in spec/love/inside/NAME.lua. They all run in one LÖVE with a window.
-- `prepare` gets the stage, and returns true to have the game run as a .love.
function stage.cases(it, name, prepare)
  local result
  local function run()
    local set = stage.new()
    set.has_window = true
    set:write("conf.lua", "function love.conf(t) t.modules.audio = false end\n")
    set:write("main.lua", "")
    set:install("wayfare")
    set:copy("spec/love/inside/" .. name .. ".lua", "cases.lua")
    set:copy("spec/love/support/driver.lua", "driver.lua")
    local zipped = prepare and prepare(set)
    set:write("conf.lua", CONF .. shell.read(set.game .. "/conf.lua") .. 'require("driver")\n')
    result = set:run("love", zipped and set:zip() or set.game)
    set:remove()
  end
  dofile("spec/love/inside/" .. name .. ".lua")(function(title)
    it(title, function()
      if not result then
        run()
      end
      local passed = ("\n" .. result.out):find("\npassed: " .. title .. "\n", 1, true)
      assert(passed, result.out:gsub("passed: [^\n]*\n", "") .. result.err)
    end)
  end)
end

return stage
