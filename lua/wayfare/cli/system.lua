-- Asks a POSIX shell, where there is one, for what Lua's standard library cannot tell.
local system = {}

local POSIX = package.config:sub(1, 1) == "/"

---@param script string
---@param ... string Its $1, $2 and so on.
---@return string
local function command(script, ...)
  local words = {}
  for i, word in ipairs({ ... }) do
    words[i] = "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  return ("set -- %s; { %s; } 2>/dev/null"):format(table.concat(words, " "), script)
end

---Whether a shell script succeeds. False where there is no shell.
---@param script string
---@param ... string Its $1, $2 and so on.
---@return boolean
function system.succeeds(script, ...)
  local status = POSIX and os.execute(command(script, ...))
  return status == true or status == 0
end

---The first line that a shell script prints. Nil where there is no shell.
---@param script string
---@param ... string Its $1, $2 and so on.
---@return string?
function system.line(script, ...)
  local pipe = POSIX and io.popen(command(script, ...))
  if not pipe then
    return nil
  end
  local line = pipe:read("*l")
  pipe:close()
  return line
end

---An environment variable, if it is set and not empty.
---@param name string
---@return string?
function system.setting(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

---Whether to write color: on a terminal or if FORCE_COLOR is set, and never if NO_COLOR is.
---@return boolean
function system.wants_color()
  if system.setting("NO_COLOR") then
    return false
  end
  return system.setting("FORCE_COLOR") ~= nil
    or os.getenv("TERM") ~= "dumb" and system.succeeds("test -t 1")
end

---The characters that fit on a line: COLUMNS, else the terminal's width, else 100.
---@return integer
function system.columns()
  local size = system.setting("COLUMNS")
    or system.succeeds("test -t 1") and system.line("stty size </dev/tty")
  return math.floor(math.max(20, tonumber((size or ""):match("[1-9]%d*$")) or 100))
end

return system
