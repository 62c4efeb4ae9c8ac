-- Finds and reads files: through love.filesystem under LÖVE, else through io.
local core = require("wayfare.core")

local files = {}

---Resolves `.` and `..`, and turns backslashes into slashes.
---@param path string
---@return string
function files.normalize(path)
  path = path:gsub("\\", "/")
  local root, parts = path:match("^/?/?"), {}
  for part in path:gmatch("[^/]+") do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return root .. table.concat(parts, "/")
end

---What follows the last dot of a file's name, in lower case.
---@param path string
---@return string?
function files.extension(path)
  return path:lower():match("%.(%w+)$")
end

---The path that `relative` means when it is written in the file at `path`.
---@param path string
---@param relative string
---@return string
function files.beside(path, relative)
  local absolute = relative:find("^[/\\]") or relative:find("^%a:[/\\]")
  return files.normalize((absolute and "" or path:match("^.*[/\\]") or "") .. relative)
end

---@param path string
---@return string? text
---@return string? cause without the path
local function read_from_disk(path)
  if not rawget(_G, "io") then
    return nil, "this Lua has no io library: give the option `read`"
  end
  local file, problem = io.open(path, "rb")
  if not file then
    -- On Windows io.open takes the system's code page, as `arg` has it. LÖVE's paths are UTF-8.
    local text = core.internal.read_by_utf8_path and core.internal.read_by_utf8_path(path)
    if text then
      return text
    end
    return nil, tostring(problem):match(".*: (.*)$") or problem
  end
  local text, cause = file:read("*a")
  file:close()
  return text, cause
end

---The default `read` of `wf.load` and `wf.ruleset`.
---@param path string
---@return string? text
---@return string? cause without the path
function files.read(path)
  local love = rawget(_G, "love")
  local filesystem = type(love) == "table" and love.filesystem
  if filesystem and filesystem.getInfo(files.normalize(path)) then
    local text, cause = filesystem.read(files.normalize(path))
    return text, not text and cause or nil
  end
  return read_from_disk(path)
end

return files
