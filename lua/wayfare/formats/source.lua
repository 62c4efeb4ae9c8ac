-- A source file that is being read: its text, and errors that name a line of it.
local encoding = require("wayfare.formats.encoding")
local files = require("wayfare.files")
local strings = require("wayfare.strings")

---@class wayfare.formats.Source
---@field name string
---@field text string Without a byte order mark, and with "\n" at the ends of lines.
---@field was_utf16 boolean
local Source = {}
Source.__index = Source

-- The metatable of the errors that are the file's fault.
local FileError = {}

-- What to install for each module: its rock and its Debian package.
local PACKAGES = {
  lxp = { "luaexpat", "lua-expat" },
  dkjson = { "dkjson", "lua-dkjson" },
  zlib = { "lua-zlib", "lua-zlib" },
}

local EXPORT_AS_LUA = "export the map from Tiled as Lua, with its tilesets embedded"

---@param name string
---@param bytes string
---@return wayfare.formats.Source
function Source.new(name, bytes)
  local text, was_utf16 = encoding.decode(bytes)
  return setmetatable({ name = name, text = text, was_utf16 = was_utf16 }, Source)
end

---Reads a file with the `read` of wf.load, or else from the disk.
---@param path string
---@param read function?
---@return wayfare.formats.Source? source
---@return string? cause
function Source.open(path, read)
  local bytes, cause = (read or files.read)(path)
  if type(bytes) == "string" then
    return Source.new(path, bytes), nil
  elseif bytes then
    error("read: expected it to return a string, got " .. strings.describe(bytes), 0)
  end
  cause = cause and tostring(cause) or "no such file"
  return nil, cause:sub(1, #path + 2) == path .. ": " and cause:sub(#path + 3) or cause
end

---The syntax that the text starts in, if it is that of a document.
---@return wayfare.formats.Syntax?
function Source:guess_syntax()
  local text = self.text
  local start = text:find("%S") or 1
  if text:find("^<[%a?!]", start) then
    return "xml"
  elseif text:find('^{%s*"', start) then
    return "json"
  end
  return text:find("%f[%w]return[%s{]") and "lua" or nil
end

---Stops reading with "name:line: cause".
---@param line integer?
---@param format string
---@param ... any
---@return any never so that a caller can end with `return`
function Source:fail(line, format, ...)
  local place = line and ("%s:%d"):format(self.name, line) or self.name
  Source.raise(place .. ": " .. format:format(...))
end

---Stops reading with a message that already names its place.
---@param message string
function Source.raise(message)
  error(setmetatable({ message = message }, FileError))
end

---Calls a reader. What is wrong with a file comes back as `nil, message`; other errors go on.
---@param reader function
---@param ... any
---@return any result
---@return string? message
function Source.catch(reader, ...)
  local ok, result = pcall(reader, ...)
  if ok then
    return result
  elseif getmetatable(result) == FileError then
    return nil, result.message
  end
  error(result, 0)
end

---Loads a library, or says how to get it or to do without it.
---@param line integer|fun(): integer?
---@param module "lxp"|"dkjson"|"zlib"
---@param what string
---@param alternative string?
---@return table
function Source:require_library(line, module, what, alternative)
  local ok, library = pcall(require, module)
  if not ok then
    local rock, debian = PACKAGES[module][1], PACKAGES[module][2]
    local message =
      "reading %s needs %s: install it (luarocks install %s, or apt install %s), or %s"
    local at = type(line) == "function" and line() or line
    self:fail(tonumber(at), message, what, rock, rock, debian, alternative or EXPORT_AS_LUA)
  end
  return library
end

---The line that holds the byte at `position`.
---@param position integer
---@return integer
function Source:line_at(position)
  local line, at = 1, self.text:find("\n", 1, true)
  while at and at < position do
    line, at = line + 1, self.text:find("\n", at + 1, true)
  end
  return line
end

---@return string[]
function Source:lines()
  local text, lines, from = self.text, {}, 1
  while from <= #text do
    local stop = text:find("\n", from, true) or #text + 1
    lines[#lines + 1], from = text:sub(from, stop - 1), stop + 1
  end
  return lines
end

return Source
