-- The bundle's `wayfare.core`. It is the module that the host has linked in, else the binary for
-- this system in the native/ folder, else a binary that `require` finds, as in an Android app.
local jit, love = rawget(_G, "jit"), rawget(_G, "love")
---@type any
local filesystem = type(love) == "table" and love.filesystem

local MODULE, own_name = "wayfare.core", ...
local version = require(own_name:sub(1, -#"core" - 1) .. "version")
local platform = jit and (jit.os .. "-" .. jit.arch):lower()
local extension = jit and jit.os == "Windows" and ".dll" or ".so"

local REBUILD = "Copy the whole folder into the game again, from a release or from ./dev bundle. "
  .. "For systems other than Linux, Windows and macOS, see wayfare's docs/love.md."

---@param path string
---@return string? bytes
local function read_from_disk(path)
  local file = io.open(path, "rb")
  if file then
    local bytes = file:read("*a")
    file:close()
    return bytes
  end
end

---Whether a 64-bit ELF file ends before its last table does. Loading one would kill the process.
---@param bytes string
---@return boolean
local function is_cut_short(bytes)
  local function number(offset, size)
    local value = 0
    for at = offset + size, offset + 1, -1 do
      value = value * 256 + (bytes:byte(at) or 0)
    end
    return value
  end
  return bytes:sub(1, 6) == "\127ELF\2\1" and number(40, 8) + number(58, 2) * number(60, 2) > #bytes
end

---No system loads a binary from inside an archive, so this copies it to the save folder. The copy
---is named after its content and put in place whole: another thread, or another version of the
---game, may be using one.
---@param bytes string
---@return string? path on disk
local function unpack_to_save_folder(bytes)
  local hash = love.data.encode("string", "hex", love.data.hash("sha1", bytes))
  local name = "wayfare-native/wayfare-" .. hash:sub(1, 16) .. extension
  local save = filesystem.getSaveDirectory() .. "/"
  if filesystem.read(name) ~= bytes then
    local temp = ("%s.%p"):format(name, bytes)
    filesystem.createDirectory("wayfare-native")
    if not (filesystem.write(temp, bytes) and os.rename(save .. temp, save .. name)) then
      filesystem.remove(temp)
      if filesystem.read(name) ~= bytes and not filesystem.write(name, bytes) then
        return nil
      end
    end
  end
  return save .. name
end

---LÖVE's paths are UTF-8, which package.loadlib misreads on Windows: C:/Users/José is not found.
---Once Windows has loaded a DLL by its wide path, the file's bare name is enough.
---@param path string
---@return string path for package.loadlib
local function loadable_path(path)
  if jit.os ~= "Windows" or not path:find("[\128-\255]") then
    return path
  end
  local ffi = require("ffi")
  ffi.cdef([[
    int wayfare_widen(unsigned page, unsigned flags, const char *text, int size, uint16_t *out,
                      int room) __asm__("MultiByteToWideChar");
    void *wayfare_load(const uint16_t *path) __asm__("LoadLibraryW");
  ]])
  local UTF8, wide = 65001, ffi.new("uint16_t[?]", #path + 1)
  ffi.C.wayfare_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
  return ffi.C.wayfare_load(wide) ~= nil and path:match("[^/]*$") or path
end

---The folder that `require` found this file in. The chunk's name is tried last, since in a
---precompiled file it is whatever the compiler was given.
---@return string
local function own_folder()
  local stem = own_name:gsub("%.", "/"):gsub("%%", "%%%%")
  local function search(templates, exists)
    for path in templates:gsub("%?", stem):gmatch("[^;]+") do
      if exists(path) then
        return path
      end
    end
  end
  local path = filesystem and search(filesystem.getRequirePath(), filesystem.getInfo)
    or search(package.path, read_from_disk)
    or debug.getinfo(1, "S").source
  return path:match("^@?(.-)[^/\\]*$")
end

---@param binary string a path in the game, or on disk
---@return function? open
---@return string? cause
---@return string? remedy
local function load_binary(binary)
  local in_game = filesystem and filesystem.read(binary)
  local bytes = in_game or read_from_disk(binary)
  if not bytes or is_cut_short(bytes) then
    return nil, bytes and "the file is cut short" or "the file is missing"
  end
  local path = binary
  if in_game then
    local real = filesystem.getRealDirectory(binary) .. "/" .. binary
    local on_disk = read_from_disk(real) == bytes and real or unpack_to_save_folder(bytes)
    if not on_disk then
      return nil,
        "it is inside an archive, and cannot be copied to " .. filesystem.getSaveDirectory(),
        "Make that folder writable, or run the game from an unzipped folder."
    end
    path = loadable_path(on_disk)
  end
  local open, cause = package.loadlib(path, "luaopen_wayfare_core")
  if open then
    return open
  end
  local first_line = tostring(cause):match("[^\r\n]*")
  return nil, ("it is not wayfare for %s (%s)"):format(platform, first_line)
end

---Asks as `require` does, but for C only: the Lua file of that name may be this one.
---@return function? open
local function search_for_binary()
  for _, searcher in ipairs(rawget(package, "searchers") or rawget(package, "loaders")) do
    local ok, open = pcall(searcher, MODULE)
    if ok and type(open) == "function" and debug.getinfo(open, "S").what == "C" then
      return open
    end
  end
  -- A host may have opened it with luaL_requiref. That comes last: it may be another copy's.
  local opened = package.loaded[MODULE]
  if type(opened) == "table" then
    return function()
      return opened
    end
  end
end

---@param what string
---@param cause? string
---@param remedy? string
local function fail(what, cause, remedy)
  error(("wayfare: cannot load %s: %s.\n%s"):format(what, cause, remedy or REBUILD), 0)
end

if package.preload[MODULE] then
  return package.preload[MODULE](MODULE)
elseif not jit then
  local remedy = ("For %s, install the rock, or link wayfare into the program."):format(_VERSION)
  return (search_for_binary() or fail(MODULE, "this folder's binaries are for LuaJIT", remedy))()
end

local binary = own_folder() .. "native/" .. platform .. extension
local open, cause, remedy = load_binary(binary)
if not open then
  return (search_for_binary() or fail(binary, cause, remedy))()
end
local core = open()
if core.version ~= version then
  fail(binary, ("it is version %s, and the Lua files are version %s"):format(core.version, version))
end
return core
