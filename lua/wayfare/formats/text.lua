-- Reads a grid typed as plain text, in which each character is one cell.
local csv = require("wayfare.formats.csv")
local rows = require("wayfare.formats.rows")

---Whether a measure is the same on every line for which it gives one.
---@param lines string[]
---@param measure fun(line: string): any
---@return boolean
local function all_alike(lines, measure)
  local first
  for _, line in ipairs(lines) do
    local value = measure(line)
    first = first or value
    if value and value ~= first then
      return false
    end
  end
  return true
end

---@param line string
---@return integer?
local function width_of(line)
  return line ~= "" and rows.count_characters(line) or nil
end

---@param line string
---@return string
local function trim_end(line)
  return line:match("^.*%S") or ""
end

---Whether the spaces at the ends of lines are cells. Without a legend to say so, they are when they
---fill some rows out to the width of the others.
---@param lines string[]
---@param legend table?
---@return boolean
local function ends_in_cells(lines, legend)
  if legend then
    return legend[" "] ~= nil
  end
  local padded, full = false, false
  for _, line in ipairs(lines) do
    padded, full = padded or line:sub(-1) == " ", full or line:sub(-1):find("%S") ~= nil
  end
  return padded
    and (
      full and all_alike(lines, width_of)
      or not all_alike(lines, function(line)
        return width_of(trim_end(line))
      end)
    )
end

---Whether the spaces at the starts of lines only indent the whole map, or draw its stagger.
---@param lines string[]
---@param options wayfare.LoadOptions
---@return boolean
local function is_indented(lines, options)
  if not options.legend or options.legend[" "] ~= nil then
    return false
  end
  return options.grid == "hex"
    or options.offset ~= nil
    or all_alike(lines, function(line)
      return line:find("%S")
    end)
end

---What stands between the cells, if anything does: a character that cannot be a cell itself.
---@param text string
---@param legend table?
---@return string?
local function find_separator(text, legend)
  local candidates = {}
  for _, character in ipairs(legend and { "\t", ";", ",", " " } or { "\t" }) do
    if not legend or legend[character] == nil then
      candidates[#candidates + 1] = character
    end
  end
  local first_row = rows.trim(text:match("^[^\n]*", text:find("%S") or 1))
  return csv.find_separator(first_row, candidates)
end

---The part of a legend that can apply here; the rest may be meant for CSV files.
---@param legend table<string, string|false>
---@return table<string, string|false>
local function single_characters(legend)
  local part = {}
  for key, terrain in pairs(legend) do
    if rows.count_characters(key) == 1 then
      part[key] = terrain
    end
  end
  return part
end

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(source, options)
  local separator = find_separator(source.text, options.legend)
  if separator then
    return csv.read(source, options, separator)
  end
  local lines = source:lines()
  local keep_ends = ends_in_cells(lines, options.legend)
  local trim = is_indented(lines, options) and rows.trim or trim_end
  local list, numbers = {}, {}
  for n, line in ipairs(lines) do
    local row = keep_ends and line or trim(line)
    if row ~= "" then
      list[#list + 1], numbers[#list + 1] = row, n
    end
  end
  if not list[1] then
    source:fail(1, "the file has no cells")
  end
  local legend = options.legend and single_characters(options.legend)
  return rows.build(source, list, numbers, options, legend)
end
