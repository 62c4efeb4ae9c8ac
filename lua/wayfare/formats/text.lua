-- Reads a grid typed as plain text, in which each character is one cell.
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

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@return wayfare.Map
return function(source, options)
  local lines = source:lines()
  local keep_spaces = has_space_cells(lines, options.legend)
  local list, numbers = {}, {}
  for n, line in ipairs(lines) do
    local row = keep_spaces and line or rows.trim(line)
    if row ~= "" then
      list[#list + 1], numbers[#list + 1] = row, n
    end
  end
  return rows.build(source, list, numbers, options, options.legend)
end
