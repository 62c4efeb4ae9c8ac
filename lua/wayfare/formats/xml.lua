-- Parses XML with LuaExpat into a tree of elements.

---@class wayfare.formats.Element
---@field tag string
---@field line integer
---@field attributes table<string, string>
---@field text string[] Its character data, in pieces.
---@field gids (number|string)[]? The <tile> elements of a layer's data, which may be millions.
---@field [integer] wayfare.formats.Element

local HOLDS_GIDS = { data = true, chunk = true }
local CUT_OFF = { ["no element found"] = true, ["unclosed token"] = true }

---@param source wayfare.formats.Source
---@param most_depth integer
---@param document table gets the root as its child
---@return table callbacks
local function tree_builder(source, most_depth, document)
  local open, depth = { [0] = document }, 0
  return {
    StartElement = function(parser, tag, attributes)
      local parent = open[depth]
      depth = depth + 1
      if depth > most_depth then
        source:fail(parser:pos(), "nested too deep (the limit is %d)", most_depth)
      elseif tag == "tile" and parent.gids then
        local gids, gid = parent.gids, attributes.gid
        gids[#gids + 1], open[depth] = gid and (tonumber(gid) or gid) or 0, parent
      else
        local gids = HOLDS_GIDS[tag] and {} or nil
        open[depth] =
          { tag = tag, line = parser:pos(), attributes = attributes, text = {}, gids = gids }
        parent[#parent + 1] = open[depth]
      end
    end,
    EndElement = function()
      depth = depth - 1
    end,
    CharacterData = function(_, piece)
      local element = open[depth]
      if not (element.gids and element.gids[1]) then
        element.text[#element.text + 1] = piece
      end
    end,
    StartDoctypeDecl = function(parser, _, _, _, has_definitions)
      if has_definitions then -- entities can expand to any size
        source:fail(parser:pos(), "a DOCTYPE with definitions of its own is not read")
      end
    end,
  }
end

---@param source wayfare.formats.Source
---@param most_depth integer
---@return wayfare.formats.Element root
return function(source, most_depth)
  local text, document = source.text, { text = {} }
  local blanks, rest = text:match("^(%s*)<%?xml[^>]*>()")
  if blanks and (blanks ~= "" or source.was_utf16) then
    -- Expat refuses a declaration that comes late, or names the encoding that the text once had.
    text = blanks .. text:sub(rest)
  end
  local parser =
    source:require_library(1, "lxp", "XML").new(tree_builder(source, most_depth, document))
  local ok, cause, line = parser:parse(text)
  if ok then
    ok, cause, line = parser:parse()
  end
  if not ok then
    source:fail(line, "%s: %s", CUT_OFF[cause] and "the file is cut off" or "not XML", cause)
  end
  parser:close()
  return document[1]
end
