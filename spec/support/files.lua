-- Loads maps from texts, and checks what came of it.
local assert = require("luassert")
local wf = require("wayfare")

local files = {}

-- wf.load on a file with this text. `options.beside` holds the other files, by path.
function files.try(name, text, options)
  local given, beside = {}, options and options.beside or {}
  for key, value in pairs(options or {}) do
    given[key] = value
  end
  given.beside, given.name = nil, nil
  given.read = function(path)
    return path == name and text or beside[path]
  end
  return wf.load(name, given)
end

function files.load(name, text, options)
  local map, problem = files.try(name, text, options)
  return map or error(problem, 2)
end

-- Asserts `nil, "place: cause"`, where the place is "name:line" and the cause holds a plain text.
function files.refuses(place, cause, text, options)
  local map, problem = files.try(options and options.name or place:match("^[^:]*"), text, options)
  assert.is_nil(map, cause)
  assert.equal(place .. ": ", problem:sub(1, #place + 2), problem)
  assert.is_truthy(problem:find(cause, #place, true), problem)
end

-- The terrains, with spaces between cells, "/" between rows and "-" for a hole.
function files.picture(map)
  local rows = {}
  for row = 0, map.height - 1 do
    local names = {}
    for col = 0, map.width - 1 do
      names[col + 1] = map:terrain(map:cell(map.origin[1] + col, map.origin[2] + row)) or "-"
    end
    rows[row + 1] = table.concat(names, " ")
  end
  return table.concat(rows, "/")
end

-- The line on which a plain text stands for the nth time.
function files.line_of(text, wanted, nth)
  local at = 0
  for _ = 1, nth or 1 do
    at = assert(text:find(wanted, at + 1, true), wanted)
  end
  return select(2, text:sub(1, at):gsub("\n", "")) + 1
end

-- The ASCII text as editors and shells save it, by the name of each way.
function files.resavings(text)
  return {
    ["CRLF"] = (text:gsub("\n", "\r\n")),
    ["CR"] = (text:gsub("\n", "\r")),
    ["CR CRLF"] = (text:gsub("\n", "\r\r\n")),
    ["byte order mark"] = "\239\187\191" .. text,
    ["UTF-16 LE"] = "\255\254" .. text:gsub(".", "%0\1"):gsub("\1", string.char(0)),
    ["UTF-16 BE"] = "\254\255" .. text:gsub(".", "\1%0"):gsub("\1", string.char(0)),
    ["blank lines around"] = "\n\n" .. text .. "\n\n",
    ["blank lines between"] = (text:gsub("\n", "\n\n")),
    ["trailing spaces"] = (text:gsub("\n", "  \n")),
    ["no last line end"] = (text:gsub("\n$", "")),
    ["end-of-file mark"] = text .. "\26",
  }
end

-- Calls the function while `require` finds none of these modules.
function files.without(modules, action)
  local loaded = {}
  for _, name in ipairs(modules) do
    loaded[name], package.loaded[name], package.preload[name] = package.loaded[name], nil, error
  end
  local ok, problem = pcall(action)
  for _, name in ipairs(modules) do
    package.loaded[name], package.preload[name] = loaded[name], nil
  end
  if not ok then
    error(problem, 0)
  end
end

return files
