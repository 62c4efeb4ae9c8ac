-- Draws a map, with a result on it, as text. On hexes and staggered maps every other row or column
-- is pushed by half a cell.
local choose_symbols = require("wayfare.cli.symbols")
local choose_window = require("wayfare.cli.window")
local colorize = require("wayfare.cli.colorize")
local output = require("wayfare.cli.output")
local strings = require("wayfare.strings")
local system = require("wayfare.cli.system")
local tables = require("wayfare.tables")

local terminal = {}

---Cells to mark. Where overlays overlap, the later one is drawn.
---@class wayfare.cli.Overlay
---@field cells wayfare.Cells
---@field style wayfare.cli.Style
---@field symbol? string One character, drawn in place of the terrain's.
---@field label? fun(cell: wayfare.Cell): string? Drawn in place of the symbol where it fits.
---@field name? string Its words in the legend.
---@field label_name? string What the labels mean, for the legend.
---@field path? wayfare.Path A picture draws this as a line, in place of the cells.
---@field facing? wayfare.Cell A picture points an arrowhead this way.

---@class wayfare.cli.DrawOptions
---@field only? wayfare.Region Other cells are dark, or blank without color.
---@field notes? table<string, string> Words after a terrain's name in the legend.

---@class wayfare.cli.Drawing
---@field map wayfare.Map
---@field overlays wayfare.cli.Overlay[]
---@field options wayfare.cli.DrawOptions
---@field window wayfare.cli.Window
---@field marks table<wayfare.Cell, integer> The topmost overlay on each marked cell.
---@field symbols table<string, string>
---@field colorize wayfare.cli.Colorize
---@field colored boolean
---@field gutter integer The width of the row numbers.
---@field shown table<string|integer, boolean> The terrains and overlays whose symbols were drawn.
---@field labeled table<integer, boolean> The overlays whose labels were drawn.

---@param text string
---@param size integer
---@return string
local function centered(text, size)
  local spare = size - strings.count_code_points(text)
  return (" "):rep(math.floor(spare / 2)) .. text .. (" "):rep(math.ceil(spare / 2))
end

---@param drawing wayfare.cli.Drawing
---@param cell wayfare.Cell
---@return string text
---@return string|false|nil terrain
---@return wayfare.cli.Style? style
local function appearance(drawing, cell)
  local terrain, only = drawing.map:terrain(cell), drawing.options.only
  local overlay = drawing.overlays[drawing.marks[cell]]
  local text = terrain and drawing.symbols[terrain] or ""
  if overlay then
    local label = overlay.label and drawing.window.scale == 1 and overlay.label(cell)
    if label and strings.count_code_points(label) < drawing.window.cell_width then
      text, drawing.labeled[drawing.marks[cell]] = label, true
    else
      text, drawing.shown[drawing.marks[cell]] = overlay.symbol or text, true
    end
  elseif only and not only:has(cell) then
    return drawing.colored and text or "", terrain, "dark"
  end
  if terrain and (drawing.colored or text == drawing.symbols[terrain]) then
    drawing.shown[terrain] = true
  end
  return text, terrain, overlay and overlay.style
end

---The cell to draw for each block of tiles that holds a mark: the one in the highest overlay.
---@param drawing wayfare.cli.Drawing
---@return table<number, wayfare.Cell>
local function marked_blocks(drawing)
  local window, blocks = drawing.window, {}
  for cell in drawing.map:region(drawing.marks):each() do
    local col, row = drawing.map:tile(cell)
    local block = math.floor((row - window.top) / window.scale) * drawing.map.width
      + math.floor((col - window.left) / window.scale)
    if drawing.marks[cell] > (drawing.marks[blocks[block]] or 0) then
      blocks[block] = cell
    end
  end
  return blocks
end

---Whether the row or column (by `axis`, "r" or "q") of this number is pushed.
---@param drawing wayfare.cli.Drawing
---@param axis string
---@param number integer
---@return boolean
local function is_pushed(drawing, axis, number)
  local parity = number % 2 == 1 and "odd-" or "even-"
  return drawing.window.scale == 1 and drawing.map.offset == parity .. axis
end

---@param drawing wayfare.cli.Drawing
---@return string
local function ruler(drawing)
  local window, line = drawing.window, ""
  local digits = math.max(#tostring(window.left), #tostring(window.right))
  local every = digits < window.cell_width and 1 or digits < 10 and 5 or 10
  local margin = drawing.gutter + 1
  for col = window.left, window.right, window.scale do
    local x = math.floor((col - window.left) / window.scale)
    if (window.scale == 1 and col or x) % every == 0 then
      local number = centered(tostring(col), window.cell_width):gsub(" +$", "")
      line = line .. (" "):rep(margin + x * window.cell_width - #line) .. number
    end
  end
  return drawing.colorize(line, nil, "ruler")
end

---The map's lines. Where columns are pushed, a cell is two lines high.
---@param drawing wayfare.cli.Drawing
---@return string[]
local function grid_lines(drawing)
  local map, window, lines = drawing.map, drawing.window, {}
  local tall = is_pushed(drawing, "q", 0) or is_pushed(drawing, "q", 1)
  local blocks, blank = marked_blocks(drawing), (" "):rep(window.cell_width)
  local function put(y, x, text)
    lines[y] = lines[y] or { (" "):rep(drawing.gutter + 1) }
    for gap = #lines[y] + 1, x + 1 do
      lines[y][gap] = blank
    end
    lines[y][x + 2] = text
  end
  for row = window.top, window.bottom, window.scale do
    local y = math.floor((row - window.top) / window.scale)
    local first = tall and 2 * y + 1 or y + 1
    put(
      first,
      -1,
      drawing.colorize((" "):rep(drawing.gutter - #tostring(row)) .. row, nil, "ruler")
        .. (" "):rep(is_pushed(drawing, "r", row) and 1 + math.floor(window.cell_width / 2) or 1)
    )
    for col = window.left, window.right, window.scale do
      local x = math.floor((col - window.left) / window.scale)
      local text, terrain, style =
        appearance(drawing, blocks[y * map.width + x] or assert(map:cell(col, row)))
      local line = is_pushed(drawing, "q", col) and first + 1 or first
      put(line, x, drawing.colorize(centered(text, window.cell_width), terrain, style))
      if tall then
        put(line + 1, x, drawing.colorize(blank, terrain, style))
      end
    end
  end
  local texts = { ruler(drawing) }
  for y, line in ipairs(lines) do
    texts[y + 1] = table.concat(line):gsub(" +$", "")
  end
  return texts
end

---Appends the legend of what was drawn, in lines of at most `columns` characters.
---@param drawing wayfare.cli.Drawing
---@param lines string[]
---@param columns integer
local function add_legend(drawing, lines, columns)
  local used = math.huge
  local function add(symbol, words, terrain, style)
    local key = drawing.colored and centered(symbol, 3) or symbol
    local entry = drawing.colorize(key, terrain, style) .. " " .. output.printable(words)
    local size = strings.count_code_points(key) + 1 + strings.count_code_points(words)
    if used + 2 + size > columns then
      lines[#lines + 1], used = entry, size
    else
      lines[#lines], used = lines[#lines] .. "  " .. entry, used + 2 + size
    end
  end
  for _, name in ipairs(tables.sorted_keys(drawing.symbols)) do
    local note = (drawing.options.notes or {})[name]
    if drawing.shown[name] and (note or name ~= drawing.symbols[name]) then
      add(drawing.symbols[name], note and ("%s (%s)"):format(name, note) or name, name)
    end
  end
  used = math.huge
  for i = #drawing.overlays, 1, -1 do
    local overlay = drawing.overlays[i]
    if drawing.labeled[i] and overlay.label_name then
      add("N", overlay.label_name, nil, overlay.style)
    end
    if drawing.shown[i] and overlay.name and (overlay.symbol or drawing.colored) then
      add(overlay.symbol or " ", overlay.name, nil, overlay.style)
    end
  end
end

---@param map wayfare.Map
---@param window wayfare.cli.Window
---@return string?
local function caption(map, window)
  local parts = {}
  if window.cropped then
    local format = "tiles %d,%d to %d,%d of %d x %d"
    parts[1] =
      format:format(window.left, window.top, window.right, window.bottom, map.width, map.height)
  end
  if window.scale > 1 then
    parts[#parts + 1] = ("each symbol stands for %d x %d tiles"):format(window.scale, window.scale)
  end
  return parts[1] and "(" .. table.concat(parts, "; ") .. ")"
end

---The map as text, with rulers and a legend. A large map is cropped to the marked cells, and scaled
---down if that is still too large.
---@param map wayfare.Map
---@param overlays? wayfare.cli.Overlay[]
---@param options? wayfare.cli.DrawOptions
---@return string
function terminal.draw(map, overlays, options)
  overlays, options = overlays or {}, options or {}
  local marks, focus = {}, {}
  for i, overlay in ipairs(overlays) do
    for cell in map:region(overlay.cells):each() do
      marks[cell], focus[cell] = i, true
    end
  end
  for cell in (options.only or map:region({})):each() do
    focus[cell] = true
  end
  local names, columns, colored =
    tables.sorted_keys(map:terrains()), system.columns(), system.wants_color()
  local gutter = math.max(#tostring(map.origin[2]), #tostring(map.origin[2] + map.height - 1))
  local drawing = {
    map = map,
    overlays = overlays,
    options = options,
    window = choose_window(map, focus, columns - gutter - 1),
    marks = marks,
    symbols = choose_symbols(names),
    colorize = colored and colorize or tostring,
    colored = colored,
    gutter = gutter,
    shown = {},
    labeled = {},
  }
  local lines = grid_lines(drawing)
  lines[#lines + 1] = lines[#lines] ~= "" and "" or nil
  lines[#lines + 1] = caption(map, drawing.window)
  add_legend(drawing, lines, columns)
  return table.concat(lines, "\n") .. "\n"
end

return terminal
