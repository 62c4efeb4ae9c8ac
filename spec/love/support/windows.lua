-- Tests the bundle in lib/wayfare on Windows, in plain LuaJIT. `./dev wine` runs it.
local ffi = require("ffi")
assert(jit.os == "Windows" and jit.arch == "x64")

local wf = require("lib.wayfare")
local passed = 0

local function check(what, expected, actual)
  if expected ~= actual then
    error(("%s: expected %s, got %s"):format(what, expected, actual), 2)
  end
  passed = passed + 1
end

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  file:write(bytes)
  file:close()
end

check("a coordinate", "hex(3, -1)", tostring(wf.hex(1, 1) + wf.hex(2, -2)))
check("a ring", 18, #wf.hex(0, 0):ring(3))
local layout = wf.layout { kind = "isometric", width = 64, height = 32 }
check("picking", wf.square(-7, 9), layout:pick(layout:center(wf.square(-7, 9))))

local map = wf.map { grid = "square", width = 20, height = 20, fill = "plain" }
local mover = map:mover { cost = { plain = 1, wall = false } }
local corner, middle = wf.square(0, 0), wf.square(10, 10)
check("a reach", 61, #mover:reach(middle, 5))
check("turns", 4, mover:path(corner, middle, { per_turn = 5 }).turns)
check("a field", 20, mover:field(middle):cost(corner))
for y = 0, 18 do
  map:set_terrain(wf.square(5, y), "wall")
end
check("a path after edits", 38, mover:path(corner, middle).cost)
local eye = map:vision { opaque = { "wall" } }
check("sight", false, eye:sees(corner, middle))
check("a view", 13, #eye:view(middle, 2))
local march =
  wf.march { from = corner, to = wf.square(3, 4), speed = 0.3, depart = 4e12, round = 1 }
check("a march", 4e12 + 17, wf.march(march:dump()).arrive)

local _, message = pcall(wf.square, 0.5, 0)
check("an error across the DLL", "got 0.5", message:match("got .*"))

write("save.lua", (map:serialize():gsub("\n", "\r\n")))
check("a save", map:serialize(), assert(wf.load(".\\save.lua")):serialize())
write("rules.lua", "return { spin = function() while true do end end, speed = 3 }")
local rules = assert(wf.ruleset { "rules.lua" })
check("a rule script", 3, rules.speed)
check("a script's budget", "rules.lua:1:", select(2, pcall(rules.spin)):match("rules.lua:1:"))

-- A fused game of a player whose name is not ASCII. LÖVE is imitated; the folder is real.
ffi.cdef([[
  int MultiByteToWideChar(unsigned, unsigned, const char *, int, uint16_t *, int);
  int CreateDirectoryW(const uint16_t *, void *);
  int CopyFileW(const uint16_t *, const uint16_t *, int);
]])
local function wide(text)
  local out = ffi.new("uint16_t[?]", #text + 1)
  ffi.C.MultiByteToWideChar(65001, 0, text, -1, out, #text + 1)
  return out
end

local SAVE, BINARY = "José 王", "lib/wayfare/native/windows-x64.dll"
local bytes = assert(io.open(BINARY, "rb")):read("*a")
local function returning(value)
  return function()
    return value
  end
end
ffi.C.CreateDirectoryW(wide(SAVE), nil)

-- LÖVE gives the path of a dropped file as UTF-8, and a command line gives it in the code page.
ffi.C.CopyFileW(wide("save.lua"), wide(SAVE .. "/map.lua"), 0)
ffi.C.CopyFileW(wide("rules.lua"), wide(SAVE .. "/rules.lua"), 0)
ffi.C.CopyFileW(wide("save.lua"), wide("é.lua"), 0)
check("io.open cannot reach that folder", nil, (io.open(SAVE .. "/map.lua")))
check("a UTF-8 path", map:serialize(), assert(wf.load(SAVE .. "/map.lua")):serialize())
check("a script's UTF-8 path", 3, assert(wf.ruleset(SAVE .. "/rules.lua")).speed)
check("a path in the code page", 20, assert(wf.load("\233.lua")).width)
for _, path in ipairs { SAVE .. "/none.txt", "\233\233.txt" } do
  check("a missing file", path .. ": No such file or directory", select(2, wf.load(path)))
end

_G.love = {
  data = { hash = returning(""), encode = returning("0123456789abcdef") },
  filesystem = {
    getSaveDirectory = returning(SAVE),
    getRealDirectory = returning("game.exe"),
    getRequirePath = returning("?.lua"),
    getInfo = returning({}),
    remove = returning(true),
    read = function(name)
      return name:find("^lib") and bytes or nil
    end,
    createDirectory = function(name)
      return ffi.C.CreateDirectoryW(wide(SAVE .. "/" .. name), nil) ~= 0
    end,
    write = function(name)
      return ffi.C.CopyFileW(wide(BINARY), wide(SAVE .. "/" .. name), 0) ~= 0
    end,
  },
}
local copy = SAVE .. "/wayfare-native/wayfare-0123456789abcdef.dll"
package.loaded["lib.wayfare.core"] = nil
local core = require("lib.wayfare.core")
check("Lua alone cannot reach that folder", nil, package.loadlib(copy, "luaopen_wayfare_core"))
check("the unpacked DLL", 6, #core.hex(0, 0):neighbors())
check("which is a second copy", false, core.hex(0, 0) == wf.hex(0, 0))

print(("wine: %d checks passed on %s for Windows"):format(passed, jit.version))
