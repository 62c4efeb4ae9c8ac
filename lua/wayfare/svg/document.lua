-- Writes the SVG document: a drawing with its title and legend, or a sheet of pictures. The
-- background is opaque, so that a picture looks the same on light and dark pages.
local colors = require("wayfare.svg.colors")
local strings = require("wayfare.strings")
local xml = require("wayfare.svg.xml")

local document = {}

local TEXT, BACKGROUND, BORDER = colors.named.black, "#fcfbf8", "#d8d5cc"
local PADDING, GAP = 14, 10
local OVERFLOW = 6 -- pixels around the map in which lines and discs still show
local TITLE_SIZE, TITLE_HEIGHT = 14, 26
local ENTRY_SIZE, ENTRY_HEIGHT, LEAST_LEGEND_WIDTH = 12, 20, 180

---@param width number
---@param height number
---@param parts string[]
---@return string
local function root_element(width, height, parts)
  width, height = math.ceil(width), math.ceil(height)
  return xml.element("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    width = width,
    height = height,
    viewBox = ("0 0 %s %s"):format(strings.rounded(width), strings.rounded(height)),
    font_family = "Helvetica, Arial, sans-serif",
  }, "\n" .. table.concat(parts, "\n") .. "\n") .. "\n"
end

---A sample of 14 by 14 pixels, whose left end is at (x, y).
---@param entry wayfare.svg.LegendEntry
---@param x number
---@param y number
---@return string
local function swatch(entry, x, y)
  local color = entry.color
  if entry.shape == "disc" then
    return xml.element("circle", { cx = x + 7, cy = y, r = 6, fill = color })
  elseif entry.shape == "line" or entry.shape == "dashes" then
    return xml.element("path", {
      d = ("M%s %sh14"):format(strings.rounded(x), strings.rounded(y)),
      stroke = color,
      stroke_width = 3,
      stroke_dasharray = entry.shape == "dashes" and "3.3 2",
    })
  end
  return xml.element("rect", {
    x = x,
    y = y - 7,
    width = 14,
    height = 14,
    rx = 3,
    fill = entry.shape == "area" and colors.mix(BACKGROUND, color, 0.35) or color,
    stroke = entry.shape == "area" and color or colors.mix(color, TEXT, 0.25),
  })
end

---@param entry wayfare.svg.LegendEntry
---@return number
local function entry_width(entry)
  return 19 + xml.text_width(entry.name) * ENTRY_SIZE
end

---Lays the legend out in rows below `top`, and returns its bottom.
---@param parts string[]
---@param legend wayfare.svg.LegendEntry[]
---@param top number
---@param width number
---@return number
local function add_legend(parts, legend, top, width)
  local x, y = 0.0, top + ENTRY_HEIGHT
  for _, entry in ipairs(legend) do
    if x > 0 and x + entry_width(entry) > width then
      x, y = 0, y + ENTRY_HEIGHT
    end
    local label = { x = PADDING + x + 19, y = y + 4, font_size = ENTRY_SIZE, fill = TEXT }
    parts[#parts + 1] = swatch(entry, PADDING + x, y)
      .. xml.element("text", label, xml.escape(entry.name))
    x = x + entry_width(entry) + 12
  end
  return #legend > 0 and y + 6 or top
end

---The map, in a viewport that cuts off whatever leaves a cropped view.
---@param drawing wayfare.svg.Drawing
---@param x number
---@param y number
---@return string
local function viewport(drawing, x, y)
  local width, height = drawing.width + 2 * OVERFLOW, drawing.height + 2 * OVERFLOW
  return xml.element("svg", {
    x = x - OVERFLOW,
    y = y - OVERFLOW,
    width = width,
    height = height,
    viewBox = ("%d %d %s %s"):format(
      -OVERFLOW,
      -OVERFLOW,
      strings.rounded(width),
      strings.rounded(height)
    ),
    fill = "none",
    stroke_linecap = "round",
    stroke_linejoin = "round",
    text_anchor = "middle",
  }, "\n" .. table.concat(drawing.parts, "\n") .. "\n")
end

---@param drawing wayfare.svg.Drawing
---@return string
function document.picture(drawing)
  local title, legend =
    drawing.options.title, drawing.options.legend == false and {} or drawing.legend
  local width = math.max(drawing.width, title and xml.text_width(title) * TITLE_SIZE * 1.05 or 0)
  for _, entry in ipairs(legend) do
    width = math.max(width, entry_width(entry), LEAST_LEGEND_WIDTH)
  end
  width = math.ceil(width)
  local parts, top = {}, PADDING + (title and TITLE_HEIGHT or 0)
  if title then
    local style =
      { x = PADDING, y = PADDING + 12, font_size = TITLE_SIZE, font_weight = "bold", fill = TEXT }
    parts[1] = xml.element("text", style, xml.escape(title))
  end
  parts[#parts + 1] = viewport(drawing, PADDING + math.floor((width - drawing.width) / 2), top)
  local height = add_legend(parts, legend, top + math.ceil(drawing.height), width) + PADDING
  width = width + 2 * PADDING
  local background = {
    x = 0.5,
    y = 0.5,
    width = width - 1,
    height = height - 1,
    rx = 8,
    fill = BACKGROUND,
    stroke = BORDER,
  }
  table.insert(parts, 1, xml.element("rect", background))
  if title then
    table.insert(parts, 1, xml.element("title", {}, xml.escape(title)))
  end
  return root_element(width, height, parts)
end

---@param pictures { text: string, width: number, height: number }[]
---@param columns integer
---@return string
function document.sheet(pictures, columns)
  local parts, x, y, width, height = {}, 0.0, 0.0, 1.0, 1.0
  for i, picture in ipairs(pictures) do
    if i > 1 and (i - 1) % columns == 0 then
      x, y = 0, height + GAP
    end
    local transform = ("translate(%s %s)"):format(strings.rounded(x), strings.rounded(y))
    parts[i] = xml.element("g", { transform = transform }, picture.text)
    width, height = math.max(width, x + picture.width), math.max(height, y + picture.height)
    x = x + picture.width + GAP
  end
  return root_element(width, height, parts)
end

return document
