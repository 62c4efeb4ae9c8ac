-- What the readers of character grids share.
local core = require("wayfare.core")
local strings = require("wayfare.strings")

local rows = {}

---@param line string
---@return string
function rows.trim(line)
  local first = line:find("%S")
  return first and line:match("^.*%S", first) or ""
end

---How many cells a row has. One that is not UTF-8 is refused later, with its line.
---@param row string
---@return integer
function rows.width(row)
  return core.internal.count_tiles(row) or strings.count_code_points(row)
end

---The function that counts a row's cells under a legend. As in wf.map, one that names a part of a
---character, such as half a flag, makes each code point a cell.
---@param legend table?
---@return fun(row: string): integer
function rows.width_under(legend)
  for key in pairs(legend or {}) do
    if strings.count_code_points(key) == 1 and core.internal.count_tiles(key .. key) == 1 then
      return strings.count_code_points
    end
  end
  return rows.width
end

---Builds a map in which each character of the rows is one cell.
---@param source wayfare.formats.Source
---@param list string[]
---@param lines integer[] the line of each row
---@param options wayfare.LoadOptions
---@param legend table<any, string|false>?
---@param remedy string? for rows of different lengths
---@return wayfare.Map
function rows.build(source, list, lines, options, legend, remedy)
  local ok, result = pcall(core.map, {
    grid = options.grid or "square",
    offset = options.offset,
    wrap = options.wrap,
    rows = list,
    legend = legend,
  })
  if not ok then
    local row, cause = tostring(result):match("^rows%[(%d+)%]: (.*)$")
    if remedy and cause and cause:find("^%d+ cells, but") then
      cause = ("%s (%s)"):format(cause, remedy)
    end
    source:fail(lines[tonumber(row) or 1] or 1, "%s", cause or result)
  end
  return result
end

return rows
