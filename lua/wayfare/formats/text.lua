-- Reads a grid typed as plain text, in which each character is one cell.
local csv = require("wayfare.formats.csv")
local rows = require("wayfare.formats.rows")

---@param row string
---@return integer
local function count_characters(row)
  return select(2, row:gsub("[^\128-\191]", ""))
end

---Whether the spaces at the ends of lines are cells: the legend says so, or, when there is none,
---the rows are ragged without them.
---@param lines string[]
---@param legend table?
---@return boolean
local function has_space_cells(lines, legend)
  if legend then
    return legend[" "] ~= nil
  end
  local width, ragged, padded = nil, false, false
  for _, line in ipairs(lines) do
    padded = padded or rows.trim(line) ~= line
  end
  for _, line in ipairs(padded and lines or {}) do
    local count = count_characters(rows.trim(line))
    if count > 0 then
      ragged, width = ragged or count ~= (width or count), count
    end
  end
  return ragged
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
    if count_characters(key) == 1 then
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
  local keep_spaces = has_space_cells(lines, options.legend)
  local list, numbers = {}, {}
  for n, line in ipairs(lines) do
    local row = keep_spaces and line or rows.trim(line)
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
