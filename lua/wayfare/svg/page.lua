-- Puts a drawing on a card with its title and legend. The card is opaque, so the picture reads the
-- same on light and dark pages.
local colors = require("wayfare.svg.colors")
local xml = require("wayfare.svg.xml")

local page = {}

local INK, PAPER, RULE = colors.named.black, "#fcfbf8", "#d8d5cc"
local PADDING, BLEED, GAP = 14, 6, 10
local TITLE_SIZE, TITLE_HEIGHT, KEY_SIZE, KEY_HEIGHT, LEAST_KEYS_WIDTH = 14, 26, 12, 20, 180

---@param width number
---@param height number
---@param parts string[]
---@return string
local function document(width, height, parts)
  width, height = math.ceil(width), math.ceil(height)
  return xml.element("svg", {
    xmlns = "http://www.w3.org/2000/svg",
    width = width,
    height = height,
    viewBox = ("0 0 %s %s"):format(xml.number(width), xml.number(height)),
    font_family = "Helvetica, Arial, sans-serif",
  }, "\n" .. table.concat(parts, "\n") .. "\n") .. "\n"
end

---A sample of 14 by 14 pixels, whose left end is at (x, y).
---@param key wayfare.svg.Key
---@param x number
---@param y number
---@return string
local function swatch(key, x, y)
  local color = key.color
  if key.shape == "disc" then
    return xml.element("circle", { cx = x + 7, cy = y, r = 6, fill = color })
  elseif key.shape == "line" or key.shape == "dashes" then
    return xml.element("path", {
      d = ("M%s %sh14"):format(xml.number(x), xml.number(y)),
      stroke = color,
      stroke_width = 3,
      stroke_dasharray = key.shape == "dashes" and "3.3 2",
    })
  end
  return xml.element("rect", {
    x = x,
    y = y - 7,
    width = 14,
    height = 14,
    rx = 3,
    fill = key.shape == "area" and colors.mix(PAPER, color, 0.35) or color,
    stroke = key.shape == "area" and color or colors.mix(color, INK, 0.25),
  })
end

---@param key wayfare.svg.Key
---@return number
local function key_width(key)
  return 19 + xml.text_width(key.name) * KEY_SIZE
end

---Lays the legend out in rows below `top`, and returns its bottom.
---@param parts string[]
---@param keys wayfare.svg.Key[]
---@param top number
---@param width number
---@return number
local function add_legend(parts, keys, top, width)
  local x, y = 0.0, top + KEY_HEIGHT
  for _, key in ipairs(keys) do
    if x > 0 and x + key_width(key) > width then
      x, y = 0, y + KEY_HEIGHT
    end
    local label = { x = PADDING + x + 19, y = y + 4, font_size = KEY_SIZE, fill = INK }
    parts[#parts + 1] = swatch(key, PADDING + x, y)
      .. xml.element("text", label, xml.escape(key.name))
    x = x + key_width(key) + 12
  end
  return #keys > 0 and y + 6 or top
end

---The map, in a viewport that cuts off whatever leaves a cropped view.
---@param stage wayfare.svg.Stage
---@param x number
---@param y number
---@return string
local function viewport(stage, x, y)
  local width, height = stage.width + 2 * BLEED, stage.height + 2 * BLEED
  return xml.element("svg", {
    x = x - BLEED,
    y = y - BLEED,
    width = width,
    height = height,
    viewBox = ("%d %d %s %s"):format(-BLEED, -BLEED, xml.number(width), xml.number(height)),
    fill = "none",
    stroke_linecap = "round",
    stroke_linejoin = "round",
    text_anchor = "middle",
  }, "\n" .. table.concat(stage.parts, "\n") .. "\n")
end

---@param stage wayfare.svg.Stage
---@return string
function page.card(stage)
  local title, keys = stage.options.title, stage.options.legend == false and {} or stage.keys
  local width = math.max(stage.width, title and xml.text_width(title) * TITLE_SIZE * 1.05 or 0)
  for _, key in ipairs(keys) do
    width = math.max(width, key_width(key), LEAST_KEYS_WIDTH)
  end
  width = math.ceil(width)
  local parts, top = {}, PADDING + (title and TITLE_HEIGHT or 0)
  if title then
    local style =
      { x = PADDING, y = PADDING + 12, font_size = TITLE_SIZE, font_weight = "bold", fill = INK }
    parts[1] = xml.element("text", style, xml.escape(title))
  end
  parts[#parts + 1] = viewport(stage, PADDING + math.floor((width - stage.width) / 2), top)
  local height = add_legend(parts, keys, top + math.ceil(stage.height), width) + PADDING
  width = width + 2 * PADDING
  local card = {
    x = 0.5,
    y = 0.5,
    width = width - 1,
    height = height - 1,
    rx = 8,
    fill = PAPER,
    stroke = RULE,
  }
  table.insert(parts, 1, xml.element("rect", card))
  if title then
    table.insert(parts, 1, xml.element("title", {}, xml.escape(title)))
  end
  return document(width, height, parts)
end

---@param pictures { text: string, width: number, height: number }[]
---@param columns integer
---@return string
function page.sheet(pictures, columns)
  local parts, x, y, width, height = {}, 0.0, 0.0, 1.0, 1.0
  for i, picture in ipairs(pictures) do
    if i > 1 and (i - 1) % columns == 0 then
      x, y = 0, height + GAP
    end
    local transform = ("translate(%s %s)"):format(xml.number(x), xml.number(y))
    parts[i] = xml.element("g", { transform = transform }, picture.text)
    width, height = math.max(width, x + picture.width), math.max(height, y + picture.height)
    x = x + picture.width + GAP
  end
  return document(width, height, parts)
end

return page
