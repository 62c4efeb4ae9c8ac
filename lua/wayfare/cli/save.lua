-- Writes a file whole or not at all, by renaming a temporary file into place.
local system = require("wayfare.cli.system")

---@param path string
---@param text string
---@return string? problem
local function write(path, text)
  local file, problem = io.open(path, "wb")
  if not file then
    return problem
  end
  local _, unwritten = file:write(text)
  local _, unclosed = file:close()
  return unwritten or unclosed
end

---@param path string
---@param mode? openmode
---@return boolean
---@return string? problem
local function opens(path, mode)
  local file, problem = io.open(path, mode)
  return file ~= nil and file:close() == true, problem
end

-- Removes this user's temporary files for $1 whose process has ended, and prints this process's id.
local CLEAN_UP = [[
for temp in "$1".wayfare-*.tmp; do
  id=${temp##*.wayfare-}
  test -O "$temp" && ! kill -0 "${id%.tmp}" && rm -f -- "$temp"
done; echo $PPID]]

---The name under which this process writes `path`. What a killed run left is removed.
---@param path string
---@return string
local function temporary_name(path)
  local temp = ("%s.wayfare-%s.tmp"):format(path, system.line(CLEAN_UP, path) or 0)
  os.remove(temp)
  return temp
end

---@param temp string
---@param path string
---@return string? problem
local function move_into_place(temp, path)
  local _, problem = os.rename(temp, path)
  if problem and opens(path) then -- Windows will not rename over a file
    local old = temp .. ".old"
    os.remove(old)
    if os.rename(path, old) then
      _, problem = os.rename(temp, path)
      if problem then
        os.rename(old, path)
      else
        os.remove(old)
      end
    end
  end
  return problem
end

---@param path string
---@param text string
---@return string? problem
local function replace(path, text)
  if system.succeeds('test -e "$1" && ! test -f "$1"', path) then
    return write(path, text) -- a pipe or a device, which must stay what it is
  end
  path = system.line('test -L "$1" && readlink -f -- "$1"', path) or path
  local temp = temporary_name(path)
  if opens(path) then
    local writable, problem = opens(path, "r+b")
    if not writable then
      return problem
    end
    system.succeeds('cp -p -- "$1" "$2"', path, temp) -- for its permissions
  end
  local problem = write(temp, text) or move_into_place(temp, path)
  if problem then
    os.remove(temp)
  end
  return problem
end

---Raises "path: cause" on failure, and then a file that was there is as it was.
---@param path string
---@param text string
return function(path, text)
  local problem = replace(path, text)
  if problem then
    error(("%s: %s"):format(path, problem:match(".*: (.*)$") or problem), 0)
  end
end
