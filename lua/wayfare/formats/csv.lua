-- Reads a grid of fields, as spreadsheets save it. Each field is one cell.
local core = require("wayfare.core")
local gids = require("wayfare.formats.gids")
local new_terrain_of = require("wayfare.formats.csv_terrain")
local rows = require("wayfare.formats.rows")
local strings = require("wayfare.strings")

local csv = {}

local EMPTY_FIELD = ("\0"):rep(gids.BYTES)
local KEEP_EMPTY = 'or set the option "empty" to keep it (false makes holes)'

---@class wayfare.formats.Record
---@field position integer
---@field packed string The numbers of its fields.
---@field count integer
---@field filled integer The last field that is not empty.

---The first row, with nothing inside its quotes. A quoted field may go on over several lines.
---@param text string
---@return string
local function first_row(text)
  local pieces, from = {}, text:find("[^ \n]") or 1
  local at = text:find('["\n]', from)
  while at and text:sub(at, at) == '"' do
    local starts_field = text:sub(at - 1, at - 1):find('^[%s",;|]?$')
    local after = text:match(starts_field and '^"[^"]*"()' or '^"[^"\n]*"()', at)
    if after then
      pieces[#pieces + 1], from = text:sub(from, at), after - 1
    end
    at = text:find('["\n]', after or at + 1)
  end
  return table.concat(pieces) .. text:sub(from, (at or 0) - 1)
end

---Whether some row is several numbers with only spaces between them. Words with spaces
---between them do not count, since they may be one name.
---@param text string
---@return boolean
local function has_spaced_numbers(text)
  for line in text:gmatch("[^\n]+") do
    if line:find("%d +%-?%d") and not line:find("[^%d .-]") then
      return not text:find('[",;|\t]')
    end
  end
  return false
end

---The first of some characters that stands between the fields of the first row.
---@param text string
---@param candidates string[]
---@return string?
function csv.find_separator(text, candidates)
  local line = first_row(text)
  if line:find("[,;]") then -- tabs at the ends, or after these, only pad the fields
    line = rows.trim(line):gsub("([,;])%s+", "%1")
  end
  for _, separator in ipairs(candidates) do
    if line:find(separator, 1, true) then
      return separator
    end
  end
  return nil
end

---@param source wayfare.formats.Source
---@param position integer
---@param separator string
---@return wayfare.formats.Record[] records without blank lines
---@return table names by number
local function read_records(source, position, separator)
  local text, records, names = source.text, {}, {}
  while position <= #text do
    local after_blank = text:match("^ *\n()", position)
      or text:match("^ *$", position) and #text + 1
    if after_blank then
      position = after_blank
    else
      local packed, after, filled = core.internal.read_fields(text, position, separator, names)
      if not packed then
        source:fail(source:line_at(filled), "%s", after)
      end
      local count = math.floor(#packed / gids.BYTES)
      records[#records + 1] =
        { position = position, packed = packed, count = count, filled = filled }
      position = after
    end
  end
  return records, names
end

---Spreadsheets pad a table with empty rows and columns. After the grid those are dropped. Before it
---or inside it they would move the cells, so the reader does not guess.
---@param source wayfare.formats.Source
---@param records wayfare.formats.Record[]
---@return integer width
local function drop_padding(source, records)
  while records[1] and records[#records].filled == 0 do
    records[#records] = nil
  end
  local width, starts_filled = 0, not records[1]
  for _, record in ipairs(records) do
    if record.filled == 0 then
      source:fail(source:line_at(record.position), "the row is empty: delete it, %s", KEEP_EMPTY)
    end
    width = math.max(width, record.filled)
    starts_filled = starts_filled or record.packed:sub(1, gids.BYTES) ~= EMPTY_FIELD
  end
  if not starts_filled then
    local line = source:line_at(records[1].position)
    source:fail(line, "the first column is empty: delete it, %s", KEEP_EMPTY)
  end
  return width
end

---The width if empty fields are cells. LDtk and Tiled end every row but the last with a comma.
---@param records wayfare.formats.Record[]
---@return integer
local function full_width(records)
  local width = records[1] and records[1].count or 0
  local last = records[#records]
  if last and last.count == width - 1 and last.filled == last.count then
    width = last.count
  end
  for _, record in ipairs(records) do
    width = math.max(width, record.filled)
  end
  return width
end

---@param source wayfare.formats.Source
---@param records wayfare.formats.Record[]
---@param width integer
local function check_lengths(source, records, width)
  local first = records[1]
  for _, record in ipairs(records) do
    if record.count ~= first.count and math.min(record.count, first.count) < width then
      local message = "%d cells, but the first row has %d"
      source:fail(source:line_at(record.position), message, record.count, first.count)
    end
  end
end

---How many fields hold each text. Few files need this, so they are counted at the first call.
---@param records wayfare.formats.Record[]
---@return fun(id: integer): integer
local function counter(records)
  local counts
  return function(id)
    if not counts then
      counts = {}
      for _, record in ipairs(records) do
        for at = 1, #record.packed, gids.BYTES do
          local a, b, c, d = record.packed:byte(at, at + gids.BYTES - 1)
          local found = a + 256 * (b + 256 * (c + 256 * d))
          counts[found] = (counts[found] or 0) + 1
        end
      end
    end
    return counts[id]
  end
end

---Without a legend, a title above the grid would be read as a terrain and a row of holes.
---@param source wayfare.formats.Source
---@param records wayfare.formats.Record[]
---@param names table
local function refuse_title(source, records, names)
  local first = records[1]
  local alone = first.filled == 1 and first.count > 1 and records[2]
  if alone and names[1]:find(" ", 1, true) and counter(records)(1) == 1 then
    local line, title = source:line_at(first.position), strings.describe(names[1])
    source:fail(line, "%s looks like a title: delete the row, %s", title, KEEP_EMPTY)
  end
end

---@param source wayfare.formats.Source
---@param records wayfare.formats.Record[]
---@param names table
---@param description table for wf.map
---@param options wayfare.LoadOptions
---@return wayfare.Map
local function build(source, records, names, description, options)
  local record = records[1]
  local function check_row(ok, result)
    if not ok then
      source:fail(source:line_at(record.position), "%s", result)
    end
    return result
  end
  local map = check_row(pcall(core.map, description))
  local empty = options.empty or (options.legend or {})[""] or false
  local filler = core.internal.filler(map, empty)
  local terrain_of = new_terrain_of(options.legend, names, counter(records), empty)
  local function define(id)
    local terrain, cause = terrain_of(names[id])
    check_row(terrain ~= nil, cause)
    check_row(pcall(filler.define, filler, id, terrain))
  end
  for y = 1, #records do
    record = records[y]
    gids.put(filler, record.packed:sub(1, map.width * gids.BYTES), 0, y - 1, map.width, define)
  end
  filler:finish()
  return map
end

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@param separator string? by default, the one that the file uses
---@return wayfare.Map
function csv.read(source, options, separator)
  local text = source.text
  local stated, start = text:match('^"?sep=(.)"?\n()') -- Excel's own way to say it
  separator = stated or separator or csv.find_separator(text, { "\t", ";", ",", "|" })
  if not separator then
    local is_name = (options.legend or {})[rows.trim(first_row(text))] ~= nil
    separator = not is_name and has_spaced_numbers(text) and " " or ","
  end
  local records, names = read_records(source, start or 1, separator)
  local width
  if options.empty == nil and (options.legend or {})[""] == nil then
    width = drop_padding(source, records)
    if records[1] and not options.legend then
      refuse_title(source, records, names)
    end
  else
    width = full_width(records)
  end
  if not records[1] then
    source:fail(1, "the file has no cells")
  end
  check_lengths(source, records, width)
  local description = {
    grid = options.grid or "square",
    offset = options.offset,
    wrap = options.wrap,
    width = width,
    height = #records,
    fill = false,
  }
  return build(source, records, names, description, options)
end

return csv
