-- Reads a grid typed as plain text, in which each character is one cell.
local csv = require("wayfare.formats.csv")
local internal = require("wayfare.core").internal
local rows = require("wayfare.formats.rows")
local tables = require("wayfare.tables")

---Whether `measure` gives the same value for every line. Lines for which it gives nil are skipped.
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
  return line ~= "" and rows.width(line) or nil
end

---@param line string
---@return string
local function trim_end(line)
  return line:match("^.*%S") or ""
end

---With no legend, the spaces at the ends of lines are cells if they fill some rows out to the
---width of the others.
---@param lines string[]
---@return boolean
local function ends_in_cells(lines)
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
  if not options.legend then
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
---@param options wayfare.LoadOptions
---@return string?
local function find_separator(text, options)
  local legend, candidates = options.legend, {}
  for _, character in ipairs(legend and { "\t", ";", ",", " " } or { "\t" }) do
    local is_empty = character == " " and options.empty ~= nil
    if not is_empty and (not legend or legend[character] == nil) then
      candidates[#candidates + 1] = character
    end
  end
  local first_row = rows.trim(text:match("^[^\n]*", text:find("%S") or 1))
  return csv.find_separator(first_row, candidates)
end

---One emoji is typed with or without a variation selector, depending on the keyboard.
---@param character string
---@return string
local function without_selector(character)
  return (character:gsub("\239\184[\142\143]", ""))
end

---Makes a legend answer for either spelling of an emoji.
---@param legend table<string, string|false>
---@param own_names boolean whether a character that it lacks becomes its own terrain
---@return table<string, string|false> legend
local function match_emoji(legend, own_names)
  local by_base = {}
  for _, key in ipairs(tables.sorted_keys(legend)) do
    by_base[without_selector(key)] = legend[key]
  end
  local function look_up(_, character)
    local base = without_selector(character)
    if own_names and by_base[base] == nil then
      by_base[base] = character
    end
    rawset(legend, character, by_base[base])
    return by_base[base]
  end
  return setmetatable(legend, { __index = look_up })
end

---The part of the legend that can apply here, as the rest may be meant for CSV files. A space is
---`empty`, unless the legend has it.
---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@return table<string, string|false>
local function legend_of(source, options)
  local part, inverted = {}, false
  for key, terrain in pairs(options.legend or {}) do
    ---@cast key string
    if rows.width(key) == 1 then
      part[key] = terrain
    end
    inverted = inverted or terrain and rows.width(terrain) == 1
  end
  if inverted and next(part) == nil then
    source:fail(nil, 'legend: the option needs characters as its keys, as in { ["#"] = "wall" }')
  elseif part[" "] == nil then
    part[" "] = options.empty
  end
  return match_emoji(part, not options.legend)
end

---Editors strip the spaces at the ends of lines. Where spaces are cells, this puts them back.
---@param source wayfare.formats.Source
---@param lines string[]
---@param measure fun(row: string): integer
---@return string[] rows from the first line that is not empty to the last
---@return integer[] lines
local function padded_rows(source, lines, measure)
  local list, numbers, width, height = {}, {}, 0, 0
  for n, line in ipairs(lines) do
    if list[1] or line ~= "" then
      list[#list + 1], numbers[#list + 1] = line, n
      width, height = math.max(width, measure(line)), line ~= "" and #list or height
    end
  end
  local ok, cause = pcall(internal.check_size, width, height)
  if not ok then
    source:fail(1, "%s", cause)
  end
  for y = #list, 1, -1 do
    list[y] = y <= height and list[y] .. (" "):rep(width - measure(list[y])) or nil
  end
  return list, numbers
end

---@param lines string[]
---@param options wayfare.LoadOptions
---@return string[] rows without blank lines
---@return integer[] lines
local function trimmed_rows(lines, options)
  local keep_ends = not options.legend and ends_in_cells(lines)
  local trim = is_indented(lines, options) and rows.trim or trim_end
  local list, numbers = {}, {}
  for n, line in ipairs(lines) do
    local row = keep_ends and line or trim(line)
    if row ~= "" then
      list[#list + 1], numbers[#list + 1] = row, n
    end
  end
  return list, numbers
end

---What to do about rows of different lengths.
---@param first_row string
---@param options wayfare.LoadOptions
---@return string
local function remedy(first_row, options)
  local is_spaced = first_row:find("%S %S") and not first_row:find("[!-~][!-~]")
  return is_spaced and not options.legend and "with a legend, spaces only separate cells"
    or 'to fill out short rows, set the option "empty" or put " " in the legend'
end

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(source, options)
  local separator = find_separator(source.text, options)
  if separator then
    return csv.read(source, options, separator)
  end
  local legend = legend_of(source, options)
  local list, numbers
  if rawget(legend, " ") ~= nil then
    list, numbers = padded_rows(source, source:lines(), rows.width_under(legend))
  else
    list, numbers = trimmed_rows(source:lines(), options)
  end
  return rows.build(source, list, numbers, options, legend, remedy(list[1], options))
end
