-- What must hold for any input.
local cjson = require("cjson")
local core = require("wayfare.core")
local wf = require("wayfare")

local laws = {}

-- A few bytes can describe a map of any size, and large ones would only slow the search.
local MOST_CELLS = 2 ^ 14
local cells_made = 0

-- About how many cells a description asks for.
local function cells_in(description)
  local rows = description.format == nil and description.rows
  if type(rows) == "table" and type(rows[1]) == "string" then
    return #rows * #rows[1]
  end
  local function side(key)
    local value = description[key]
    return type(value) == "number" and value > 0 and value + 0.0 or 0
  end
  local across = side("width") + side("height") + 2 * side("radius") + side("size")
  return description.shape and math.min(across ^ 2, 2 ^ 26) or side("width") * side("height")
end

local new_map = core.map
function core.map(description)
  local cells = cells_in(description)
  -- Short rows of text have been filled out by now.
  cells_made = (cells <= MOST_CELLS or description.rows and not description.format) and cells or 0
  if cells > MOST_CELLS and cells <= 2 ^ 26 then
    error("width: too large to fuzz", 0)
  end
  local ok, result = pcall(new_map, description)
  return ok and result or error(result, 0)
end

function laws.words(text)
  local words = {}
  for word in text:gmatch("%S+") do
    words[#words + 1] = word
  end
  return words
end

function laws.sample(name)
  local path = debug.getinfo(1, "S").source:sub(2)
  return (assert(require("wayfare.files").read(path:match("^(.*)fuzz") .. "samples/" .. name)))
end

function laws.check(holds, format, ...)
  if not holds then
    error(format:format(...), 2)
  end
end

-- Calls `action` as pcall does. Its time and memory must be in proportion to the input and the map.
function laws.in_proportion(measure, input, action, ...)
  cells_made = 0
  local lines, bytes, ok, result, problem = measure(action, ...)
  local room = input:lower():find("zstd") and 17e6 or 0 -- what its decoder starts with
  laws.check(lines <= 5000 + 200 * #input + 20 * cells_made, "ran %d lines", lines)
  laws.check(bytes <= 8e6 + 1000 * #input + 200 * cells_made + room, "took %d bytes", bytes)
  return ok, result, problem
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    if not same(value, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

-- Returns the copy that came back through JSON.
function laws.survives_json(object, restore)
  local dump = object:dump()
  local text = cjson.encode(dump)
  local copy = restore(cjson.decode(text))
  laws.check(same(dump, copy:dump()), "the dump changed: %s", text)
  return copy
end

function laws.saves(map)
  local dumped, problem = pcall(map.dump, map)
  if not dumped then -- a Lua file can put anything in properties, and any file can nest them
    local own_data = problem:find("^properties") or problem:find("^objects")
    return laws.check(own_data, "cannot be saved: %s", problem)
  end
  laws.survives_json(map, wf.map)
  local text = map:serialize()
  local copy = wf.map(assert(load(text, "=save", "t", {}))())
  laws.check(copy:serialize() == text, "the save changed: %s", text)
end

-- Lua's own words for a slip of ours, which a reader may have caught and passed on.
local SLIPS =
  { "attempt to %l", "bad argument #%d", "no integer rep%l", "table: 0x%x", "stack overflow%f[%W]" }

function laws.explains(problem, input)
  laws.check(type(problem) == "string", "the message is %s", tostring(problem))
  for _, slip in ipairs(SLIPS) do
    laws.check(not problem:find(slip) or input:find(slip), "a slip: %s", problem)
  end
  laws.check(not problem:find("[%z\1-\31]"), "not one line: %q", problem)
end

-- wf.load never raises. It gives a map that can be saved, or "name:line: cause".
function laws.loads(measure, input, name, options)
  local ok, map, problem = laws.in_proportion(measure, input, wf.load, name, options)
  laws.check(ok, "raised: %s", tostring(map))
  if map then
    laws.saves(map)
    return map
  elseif problem:find("^[%w.]+: %a+: the option ") then -- the fault is on no line of the file
    return nil, problem
  end
  local file, line = problem:match("^(.-):(%d+): .")
  laws.check(file, "names no line: %s", problem)
  laws.check(tonumber(line) >= 1 and tonumber(line) <= #input + 1, "no such line: %s", problem)
  local by_script = input:find("return") or problem:lower():find("^.-%.lua:%d")
  if not by_script then
    laws.explains(problem, input)
  end
  return nil, problem
end

return laws
