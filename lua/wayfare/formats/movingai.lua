-- Reads the maps of the Moving AI benchmarks: a header, the line "map", then a character a cell.
local core = require("wayfare.core")
local rows = require("wayfare.formats.rows")
local strings = require("wayfare.strings")

local LEGEND = {
  ["."] = "ground",
  G = "ground",
  S = "swamp",
  W = "water",
  T = "trees",
  ["@"] = "wall",
  O = "wall",
}

local WESNOTH = "this is a Wesnoth map: name it .csv, delete any lines above its rows, and load it "
  .. 'with grid = "hex", offset = "even-q"'

---Wesnoth has the same extension. Its rows are codes such as Gg^Fp, and may follow a header.
---@param line string
---@return boolean
local function is_wesnoth(line)
  local first = line:match("^border_size%s*=") or line:match("^usage%s*=")
  return (first or line:match("^%d* ?[%u_][%a^_/|\\]+%s*,")) ~= nil
end

---@param source wayfare.formats.Source
---@param lines string[]
---@return { width: integer, height: integer } size
---@return integer line of the word "map"
local function read_header(source, lines)
  local size, size_line = {}, 1
  for n, line in ipairs(lines) do
    local key, value = rows.trim(line):lower():match("^(%S*)%s*(.*)$")
    if key == "width" or key == "height" then
      size[key], size_line = value:find("^%d+$") and tonumber(value .. ".0"), n
      if not size[key] then
        source:fail(n, "%s: expected a whole number, got %s", key, strings.describe(value))
      end
    elseif key == "map" and value == "" then
      if not (size.width and size.height) then
        source:fail(n, "the header gives no %s", size.width and "height" or "width")
      end
      local ok, cause = pcall(core.internal.check_size, size.width, size.height)
      if not ok then
        source:fail(size_line, "%s", cause)
      end
      return size, n
    elseif is_wesnoth(rows.trim(line)) then
      source:fail(n, "%s", WESNOTH)
    elseif key ~= "type" and key ~= "" then
      local expected = 'expected "type", "height", "width" or "map" in a Moving AI header, got %s'
      source:fail(n, expected .. " (name a plain grid .txt or .csv)", strings.describe(line))
    end
  end
  return size, source:fail(math.max(#lines, 1), 'the file is cut off before the line "map"')
end

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(source, options)
  local lines = source:lines()
  local size, start = read_header(source, lines)
  local list, numbers, width_of = {}, {}, rows.width_under(options.legend)
  for n = start + 1, #lines do
    local row = rows.trim(lines[n])
    if row ~= "" then
      local cells = width_of(row)
      if #list == size.height then
        source:fail(n, "more rows than the header's height, %d", size.height)
      elseif cells ~= size.width then
        local cut = n == #lines and cells < size.width and "the file is cut off: " or ""
        source:fail(n, "%s%d cells, but the header's width is %d", cut, cells, size.width)
      end
      list[#list + 1], numbers[#list + 1] = row, n
    end
  end
  if #list < size.height then
    source:fail(#lines, "the file is cut off after %d of its %d rows", #list, size.height)
  end
  return rows.build(source, list, numbers, options, options.legend or LEGEND)
end
