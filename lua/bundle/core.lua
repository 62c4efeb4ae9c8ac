-- The bundle's `wayfare.core`: loads the binary for this system from the native/ folder beside it.
local jit, love = rawget(_G, "jit"), rawget(_G, "love")
if not jit then
  error(
    "wayfare: this folder is for LÖVE and LuaJIT. For " .. _VERSION .. ", install the rock.",
    0
  )
end

local version = require((...):sub(1, -#"core" - 1) .. "version")
local platform = (jit.os .. "-" .. jit.arch):lower()
local extension = jit.os == "Windows" and ".dll" or ".so"
local folder = debug.getinfo(1, "S").source:match("^@?(.-)[^/\\]*$")
local binary = folder .. "native/" .. platform .. extension

local REBUILD = "Make the folder again with ./dev bundle, and copy all of it into the game. "
  .. "For systems other than Linux and 64-bit Windows, see wayfare's docs/love.md."

---@param cause string
---@param remedy? string
local function fail(cause, remedy)
  error(("wayfare: cannot load %s: %s.\n%s"):format(binary, cause, remedy or REBUILD), 0)
end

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
---@return string path on disk
local function unpack_to_save_folder(bytes)
  local filesystem = love.filesystem
  local hash = love.data.encode("string", "hex", love.data.hash("sha1", bytes))
  local name = "wayfare-native/wayfare-" .. hash:sub(1, 16) .. extension
  local save = filesystem.getSaveDirectory() .. "/"
  if filesystem.read(name) ~= bytes then
    local draft = ("%s.%p"):format(name, bytes)
    filesystem.createDirectory("wayfare-native")
    if not (filesystem.write(draft, bytes) and os.rename(save .. draft, save .. name)) then
      filesystem.remove(draft)
      if filesystem.read(name) ~= bytes and not filesystem.write(name, bytes) then
        fail(
          "it is inside an archive, and cannot be copied to " .. save,
          "Make that folder writable, or run the game from an unzipped folder."
        )
      end
    end
  end
  return save .. name
end

---LÖVE's paths are UTF-8, which package.loadlib misreads on Windows: C:/Users/José is not found.
---Once Windows has loaded a DLL by its wide path, the file's bare name is enough.
---@param path string
---@return string path for package.loadlib
local function reachable(path)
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

---@return string path of the binary, for package.loadlib
local function locate()
  local in_game = type(love) == "table" and love.filesystem and love.filesystem.read(binary)
  local bytes = in_game or read_from_disk(binary)
  if not bytes or is_cut_short(bytes) then
    fail(bytes and "the file is cut short" or "the file is missing")
  end
  if not in_game then
    return binary
  end
  local path = love.filesystem.getRealDirectory(binary) .. "/" .. binary
  return reachable(read_from_disk(path) == in_game and path or unpack_to_save_folder(in_game))
end

local open, cause = package.loadlib(locate(), "luaopen_wayfare_core")
if not open then
  local first_line = tostring(cause):match("[^\r\n]*")
  return fail(("it is not wayfare for %s (%s)"):format(platform, first_line))
end
local core = open()
if core.version ~= version then
  fail(("it is version %s, and the Lua files are version %s"):format(core.version, version))
end
return core
