local shell = require("spec.support.shell")
local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

local USE = [[
local wf = require(%q)
local map = wf.map{ grid = "hex", width = 5, height = 5, fill = "plain" }
print(#map:neighbors(map:cell(2, 2)), wf.hex(1, 2))
]]
local ANSWER = "6\thex(1, 2)"
local BINARY = "lib/wayfare/native/" .. stage.target .. ".so"

describe("the bundle", function()
  local set

  before_each(function()
    set = stage.new()
    set:install("lib/wayfare")
    set:write("main.lua", USE:format("lib.wayfare"))
  end)

  after_each(function()
    set:remove()
  end)

  local function unpacked()
    return stage.shell("find %s -name 'wayfare-*' -type f", set.home)
  end

  it("runs from a game's folder, and writes nothing", function()
    set:expect(ANSWER)
    assert.equal("", unpacked())
  end)

  for name, folder in pairs({
    ["wayfare"] = "wayfare",
    ["vendor/wayfare"] = "vendor/wayfare",
    ["vendor.wayfare.init"] = "vendor/wayfare",
    ["third-party.a b.grid_init"] = "third-party/a b/grid_init",
  }) do
    it(("loads as %q"):format(name), function()
      set:install(folder)
      set:write("main.lua", USE:format(name))
      set:expect(ANSWER)
    end)
  end

  it("follows the game's require path", function()
    local path = 'love.filesystem.setRequirePath("lib/?.lua;lib/?/init.lua")\n'
    set:write("main.lua", path .. USE:format("wayfare"))
    set:expect(ANSWER, "love", set:zip())
  end)

  it("runs in plain LuaJIT", function()
    local path = ("package.path = %q"):format(set.game .. "/?.lua;" .. set.game .. "/?/init.lua")
    set:expect(ANSWER, "luajit", "-e", path, set.game .. "/main.lua")
  end)

  for _, option in ipairs { "-bg", "-bs" } do
    it("runs when it is compiled with luajit " .. option, function()
      local rules = 'wf.ruleset("r.lua", { read = function() return "return { n = 7 }" end }).n'
      set:write("main.lua", USE:format("lib.wayfare") .. ("print(%s)"):format(rules))
      local compile = "cd %s && find . -name '*.lua' -execdir luajit %s {} {} ';'"
      stage.shell(compile, set.game .. "/lib", option)
      assert.matches("^\27LJ", shell.read(set.game .. "/lib/wayfare/core.lua"))
      local path = ("package.path = %q"):format(set.game .. "/?.lua;" .. set.game .. "/?/init.lua")
      set:expect(ANSWER .. "\n7", "luajit", "-e", path, set.game .. "/main.lua")
      set:expect(ANSWER .. "\n7")
      set:expect(ANSWER .. "\n7", "love", set:zip())
    end)
  end

  it("takes the binary that LÖVE's require finds, if its own does not load", function()
    set:copy(set.game .. "/" .. BINARY, "wayfare/core.so")
    set:write(BINARY, "for another C library")
    set:expect(ANSWER)
  end)

  it("runs from a .love in another folder, and unpacks its binary once", function()
    local archive = set:zip()
    set:expect(ANSWER, "love", archive)
    local first = stage.shell("ls -i %s", unpacked())
    set:expect(ANSWER, "love", archive)
    assert.equal(first, stage.shell("ls -i %s", unpacked()))
  end)

  it("replaces an unpacked binary that was damaged", function()
    local archive = set:zip()
    set:expect(ANSWER, "love", archive)
    stage.shell("truncate -s 5000 %s", unpacked())
    set:expect(ANSWER, "love", archive)
  end)

  it("runs fused", function()
    set:write("main.lua", "assert(love.filesystem.isFused())\n" .. USE:format("lib.wayfare"))
    local program = set.root .. "/fused"
    stage.shell('cat "$(command -v love)" %s >%s && chmod +x %s', set:zip(), program, program)
    set:expect(ANSWER, program)
  end)

  it("runs in many threads that all unpack it at once", function()
    set:write(
      "worker.lua",
      [[package.path, package.cpath = "", ""
        local wf = require("lib.wayfare")
        love.thread.getChannel("sums"):push(wf.hex(0, 0):distance(wf.hex(..., 0)))]]
    )
    set:write(
      "main.lua",
      [[local threads, sum = {}, 0
        for i = 1, 8 do
          threads[i] = love.thread.newThread("worker.lua")
          threads[i]:start(i)
        end
        for _, thread in ipairs(threads) do
          thread:wait()
          assert(not thread:getError(), thread:getError())
          sum = sum + love.thread.getChannel("sums"):pop()
        end
        print(sum)]]
    )
    set:expect("36", "love", set:zip())
    assert.is_nil(unpacked():find("\n"))
  end)

  it("sets no global, claims no other module name, and lives beside another copy", function()
    set:install("mods/wayfare")
    set:write(
      "main.lua",
      [[setmetatable(_G, { __newindex = function(_, name) error("global " .. name) end })
        for _, prefix in ipairs{ "lib.wayfare", "mods.wayfare" } do
          local wf = require(prefix)
          local map = wf.map{ grid = "square", rows = { "ab" } }
          local again = assert(wf.load("a.lua", { read = function() return map:serialize() end }))
          print(again:terrain(wf.square(1, 0)), type(require(prefix .. ".love").camera))
        end
        for name in pairs(package.loaded) do
          assert(not name:find("^wayfare"), name)
        end
        print(require("lib.wayfare.files") == require("mods.wayfare.files"))]]
    )
    set:expect("b\tfunction\nb\tfunction\nfalse")
  end)

  describe("says what to do about a binary that is", function()
    local function expect_failure(cause, ...)
      local result = set:run(...)
      assert.equal(1, result.status)
      assert.matches("wayfare: cannot load " .. BINARY .. ": " .. cause, result.out, 1, true)
      return result.out
    end

    it("missing", function()
      os.remove(set.game .. "/" .. BINARY)
      assert.matches("./dev bundle", expect_failure("the file is missing"), 1, true)
    end)

    it("for another system", function()
      set:write(BINARY, "MZ" .. ("\0"):rep(4096))
      expect_failure("it is not wayfare for linux", "love", set:zip())
    end)

    it("cut short", function()
      stage.shell("truncate -s 20000 %s", set.game .. "/" .. BINARY)
      expect_failure("the file is cut short")
    end)

    it("of another version", function()
      set:write("lib/wayfare/version.lua", 'return "0.0.1"')
      expect_failure("it is version " .. require("wayfare").version)
    end)

    it("in an archive, with nowhere to unpack it", function()
      stage.shell("touch %s", set.home .. "/.local")
      expect_failure("it is inside an archive", "love", set:zip())
    end)
  end)
end)
