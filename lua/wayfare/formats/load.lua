-- wf.load: picks the reader for a file or a table.
local Document = require("wayfare.formats.document")
local Source = require("wayfare.formats.source")
local core = require("wayfare.core")
local files = require("wayfare.files")
local strings = require("wayfare.strings")

local KINDS = {
  tmx = "xml",
  tsx = "xml",
  xml = "xml",
  tmj = "json",
  json = "json",
  ldtk = "json",
  ldtkl = "json",
  lua = "lua",
  map = "movingai",
  csv = "csv",
  tsv = "csv",
  txt = "text",
}

local OGMO = "an Ogmo file, which wayfare does not read: write its grid layer as CSV"

-- Files that are not read, by a key that only they have, and what to do about each.
local UNSUPPORTED = {
  { "ogmoVersion", OGMO },
  { "offsetX", OGMO },
  { "uniqueIdentifer", "LDtk's simple export: load the .ldtk project, or a layer's .csv" },
  { "pxWid", "one level of an LDtk project: load the .ldtk file, with the option level" },
}

---Fails on an option that the format does not use, since ignoring it would hide a mistake.
---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@param format string
---@param ... string
local function refuse_options(source, options, format, ...)
  for _, key in ipairs({ ... }) do
    if options[key] ~= nil then
      source:fail(nil, "%s: the option does not apply to %s", key, format)
    end
  end
end

---@param source wayfare.formats.Source
---@param options wayfare.LoadOptions
---@param map wayfare.Map from a file that states its own grid
---@return wayfare.Map
local function check_grid(source, options, map)
  for _, key in ipairs({ "grid", "offset" }) do
    local found = map[key] or "none"
    if options[key] and options[key] ~= found then
      source:fail(nil, "%s: the option says %s, but the file says %s", key, options[key], found)
    end
  end
  return map
end

---Builds a save, or a table for wf.map, and finds the line of the key that is at fault.
---@param document wayfare.formats.Document
---@return wayfare.Map
local function read_description(document)
  local ok, result = pcall(core.map, document.root)
  if not ok then
    local path = {}
    for word in tostring(result):match("^[^:]*"):gmatch("[%w_]+") do
      path[#path + 1] = word:find("^%d+$") and tonumber(word) or word
    end
    document.source:fail(document:line_of_path(path), "%s", tostring(result))
  end
  return result
end

---@param document wayfare.formats.Document
---@param options wayfare.LoadOptions
---@return wayfare.Map
local function read_document(document, options)
  local source, root = document.source, document.root
  for _, unsupported in ipairs(root.orientation and {} or UNSUPPORTED) do
    if root[unsupported[1]] ~= nil then
      document:fail(root, nil, "this is %s", unsupported[2])
    end
  end
  if root.jsonVersion and not root.orientation then
    refuse_options(source, options, "an LDtk project", "terrain", "wang")
    return check_grid(source, options, require("wayfare.formats.ldtk.map")(document, options))
  elseif root.type == "level" and document.syntax == "xml" then
    document:fail(root, nil, "this is %s", OGMO)
  elseif root.type ~= "map" and type(root.type) == "string" then
    local message = "expected a map, got a Tiled file of type %s"
    document:fail(root, "type", message, strings.describe(root.type))
  elseif root.format == nil and (root.type or root.orientation or root.tilesets) then
    refuse_options(source, options, "a Tiled map", "level")
    return check_grid(source, options, require("wayfare.formats.tiled.map")(document, options))
  end
  local format = "a save or a table for wf.map"
  refuse_options(source, options, format, "layer", "terrain", "empty", "legend", "wrap")
  refuse_options(source, options, format, "paint", "wang", "level")
  if root.format == nil and (root.layers or root.edges or root.links) then
    document:fail(root, nil, "format: missing (a save has format = 1, a Tiled map an orientation)")
  elseif root[1] ~= nil then
    document:fail(root, nil, "expected a map, got a list (rows of tiles go under `tiles`)")
  end
  return check_grid(source, options, read_description(document))
end

---@param source wayfare.formats.Source
---@return string
local function kind_of(source)
  return KINDS[files.extension(source.name)]
    or source:guess_syntax()
    or source.text:find("^%s*type%s+octile") and "movingai"
    or "text"
end

---@param path string
---@param options wayfare.LoadOptions
---@return wayfare.Map
local function read_file(path, options)
  local source, cause = Source.open(path, options.read)
  if not source then
    Source.raise(("%s: %s"):format(path, cause))
  end
  ---@cast source -nil
  local zero = source.text:find("\0", 1, true)
  if zero then
    source:fail(source:line_at(zero), "not text: save it as TMX, JSON, Lua, CSV or plain text")
  elseif not source.text:find("%S") then
    source:fail(1, "the file is empty")
  end
  local kind = kind_of(source)
  if kind == "xml" or kind == "json" or kind == "lua" then
    return read_document(Document.parse(source, kind), options)
  end
  refuse_options(source, options, "a grid of text", "layer", "terrain", "paint", "wang", "level")
  if kind == "movingai" then
    refuse_options(source, options, "a Moving AI map", "empty")
  elseif kind == "csv" then
    return require("wayfare.formats.csv").read(source, options)
  end
  return require("wayfare.formats." .. kind)(source, options)
end

---The options, with each number among the legend's keys as its text, unless that text is a key too.
---@param options wayfare.LoadOptions
---@return wayfare.LoadOptions
local function with_text_keys(options)
  local given, legend, has_numbers = options.legend or {}, {}, false
  for key, terrain in pairs(given) do
    local text = type(key) == "number" and ("%.0f"):format(key + 0) or key
    has_numbers = has_numbers or text ~= key
    if text == key or given[text] == nil then
      legend[text] = terrain
    end
  end
  return has_numbers and setmetatable({ legend = legend }, { __index = options }) or options
end

---@param path string|table
---@param options wayfare.LoadOptions?
---@return wayfare.Map? map
---@return string? problem
return function(path, options)
  if type(path) ~= "string" and type(path) ~= "table" then
    error("path: expected a file's name or a table, got " .. strings.describe(path), 2)
  end
  if options == nil then
    options = {}
  end
  local ok, misuse = pcall(core.internal.check_load_options, options)
  if not ok then
    error(misuse, 2)
  end
  options = with_text_keys(options)
  if type(path) == "table" then
    return Source.catch(read_document, Document.of(path), options)
  elseif path:find("\n") and not options.read then
    error("path: expected a file's name, got its text (to load text, give the option read)", 2)
  end
  return Source.catch(read_file, path, options)
end
