-- The tables of an XML, JSON or Lua file, with checked getters that name the line at fault.
local Source = require("wayfare.formats.source")
local brackets = require("wayfare.formats.brackets")
local check = require("wayfare.check")
local files = require("wayfare.files")
local strings = require("wayfare.strings")

---@alias wayfare.formats.Syntax "xml"|"json"|"lua"

---@class wayfare.formats.Document
---@field source wayfare.formats.Source
---@field syntax wayfare.formats.Syntax
---@field root table
---@field lines table<table, integer> In XML, the line of each table.
---@field entries integer How many have been read from its tables. Repeated reads count again.
local Document = {}
Document.__index = Document

-- How deep the elements of XML and the brackets of JSON may be nested.
local MOST_DEPTH = 160

-- Each object gets a copy of what it inherits, so a small file could ask for millions of them.
local MOST_COPIES = 4194304

---@param source wayfare.formats.Source
---@param is_lua boolean
local function check_depth(source, is_lua)
  local position = brackets.too_deep(source.text, MOST_DEPTH, is_lua)
  if position then
    source:fail(source:line_at(position), "nested too deep (the limit is %d)", MOST_DEPTH)
  end
end

local PARSERS = {}

---@param source wayfare.formats.Source
function PARSERS.xml(source)
  local tree = require("wayfare.formats.xml")(source, MOST_DEPTH)
  return require("wayfare.formats.tiled.elements")(source, tree)
end

---@param source wayfare.formats.Source
function PARSERS.json(source)
  local alternative = files.extension(source.name) == "ldtk" and "ship a save from wayfare convert"
  local text, json = source.text, source:require_library(1, "dkjson", "JSON", alternative or nil)
  check_depth(source, false)
  local ok, root, position, cause = pcall(json.decode, text, 1, nil, nil, nil)
  if not ok then
    source:fail(1, "not JSON: %s", tostring(root):match(":%d+: (.*)$") or root)
  elseif cause then
    local kind = position > #text and "the file is cut off" or "not JSON"
    source:fail(source:line_at(position), "%s: %s", kind, (cause:gsub(" at line.*", "")))
  end
  local rest = text:find("%S", position)
  if rest then
    source:fail(source:line_at(rest), "not JSON: more text follows the end")
  elseif type(root) ~= "table" then
    source:fail(1, "expected a JSON object, got %s", strings.describe(root))
  end
  return root
end

---@param source wayfare.formats.Source
function PARSERS.lua(source)
  local run = require("wayfare.script.data")
  local root, problem = run(source.text, source.name)
  if
    problem and (problem:find("than %d+ constants") or problem:find("constant table overflow"))
  then
    root, problem = run(require("wayfare.formats.split_tables")(source.text), source.name)
  end
  if not root then
    check_depth(source, true) -- each Lua has another message for deep nesting
    local cause = tostring(problem):match("^: (.*)$", #source.name + 1)
    return cause and source:fail(1, "%s", cause) or Source.raise(tostring(problem))
  end
  return root
end

---@param source wayfare.formats.Source
---@param syntax wayfare.formats.Syntax
---@return wayfare.formats.Document
function Document.parse(source, syntax)
  local root, lines = PARSERS[syntax](source)
  local self = { source = source, syntax = syntax, root = root, lines = lines or {}, entries = 0 }
  return setmetatable(self, Document)
end

---A document with no text, whose messages name keys in place of lines.
---@param root table
---@return wayfare.formats.Document
function Document.of(root)
  local source = Source.new("table", "")
  local self = { source = source, syntax = "lua", root = root, lines = {}, entries = 0 }
  return setmetatable(self, Document)
end

---The keys that lead from `root` to `node`, by breadth-first search.
---@param root table
---@param node table
---@return (string|integer)[]
local function path_to(root, node)
  local steps, queue = { [root] = {} }, { root }
  for _, parent in ipairs(queue) do
    for key, child in next, parent do
      if type(child) == "table" and not steps[child] and not steps[node] then
        steps[child], queue[#queue + 1] = { parent, key }, child
      end
    end
  end
  local path, step = {}, steps[node] or {}
  while step[1] do
    table.insert(path, 1, step[2])
    step = steps[step[1]]
  end
  return path
end

---@param path (string|integer)[]
---@return integer?
function Document:line_of_path(path)
  local source = self.source
  if source.text == "" then
    return nil
  end
  return source:line_at(brackets.find(source.text, path, self.syntax == "lua"))
end

---The line of `node`, or of the value under its keys.
---@param node table
---@param ... string|integer|nil
---@return integer?
function Document:line_of(node, ...)
  if self.syntax == "xml" then
    return self.lines[node] or 1
  end
  local path = path_to(self.root, node)
  for _, key in ipairs({ ... }) do
    path[#path + 1] = key
  end
  return self:line_of_path(path)
end

---@param node table
---@param key string?
---@param format string
---@param ... any
---@return any never
function Document:fail(node, key, format, ...)
  return self.source:fail(self:line_of(node, key), format, ...)
end

---The path that `node[key]` holds, as seen from this file.
---@param node table
---@param key string
---@return string
function Document:path(node, key)
  return files.beside(self.source.name, self:text(node, key))
end

---Reads the file whose path is `node[key]`.
---@param node table
---@param key string
---@param kind string what it should be, for a message
---@param read function? the option of wf.load
---@return wayfare.formats.Source
function Document:open(node, key, kind, read)
  local path, source, cause = self:path(node, key), nil, nil
  if files.extension(path) and not path:find("%c") then
    source, cause = Source.open(path, read)
  end
  cause = cause or ("not the name of a " .. kind)
  return source
    or self:fail(node, key, "cannot read the %s %s: %s", kind, path:gsub("%c", "?"), cause)
end

---Calls a function of the core, and reports its error at the key's line.
---@param node table
---@param key string?
---@param action function
---@param ... any
---@return any
function Document:call(node, key, action, ...)
  local ok, result = pcall(action, ...)
  if not ok then
    self:fail(node, key, "%s", tostring(result))
  end
  return result
end

---@param node table
---@param key string
---@param what string
function Document:expected(node, key, what)
  self:fail(node, key, "%s: expected %s, got %s", key, what, strings.describe(node[key]))
end

---A finite number. Like the other getters, it needs the key unless there is a default.
---@param node table
---@param key string
---@param default number?
---@return number
function Document:number(node, key, default)
  local value = node[key] == nil and default or node[key]
  if not check.in_range(value) then
    self:expected(node, key, "a number")
  end
  return value
end

---@param node table
---@param key string
---@param least integer
---@param default integer?
---@return integer
function Document:integer(node, key, least, default)
  local value = node[key] == nil and default or node[key]
  if not check.in_range(value, least, 2 ^ 32 - 1) or value % 1 ~= 0 then
    self:expected(node, key, ("a whole number from %d to 4294967295"):format(least))
  end
  return math.floor(value)
end

---@param node table
---@param key string
---@param default string?
---@return string
function Document:text(node, key, default)
  local value = node[key] == nil and default or node[key]
  if type(value) ~= "string" then
    self:expected(node, key, "a string")
  end
  return value
end

---@param node table
---@param key string
---@param choices string[]
---@param default string?
---@return string
function Document:choice(node, key, choices, default)
  local value = self:text(node, key, default)
  for i = 1, #choices do
    if value == choices[i] or value:lower() == choices[i] then
      return choices[i]
    end
  end
  return value, self:expected(node, key, 'one of "' .. table.concat(choices, '", "') .. '"')
end

---Counts entries that were read from `node[key]`, and fails past the limit on copies. The limit
---grows with the text, so that entries which are written out never reach it.
---@param node table
---@param key string
---@param count integer
function Document:count_entries(node, key, count)
  self.entries = self.entries + count
  if self.entries > MOST_COPIES + #self.source.text then
    self:fail(node, key, "%s: too many copies are inherited (the limit is %d)", key, MOST_COPIES)
  end
end

---A table, which is empty if the key is absent.
---@param node table
---@param key string
---@return table
function Document:table(node, key)
  if node[key] ~= nil and type(node[key]) ~= "table" then
    self:expected(node, key, "a table")
  end
  return node[key] or {}
end

---A list of tables, which is empty if the key is absent.
---@param node table
---@param key string
---@return table[]
function Document:list(node, key)
  local list, count = self:table(node, key), 0
  for _ in pairs(list) do
    count = count + 1
    if type(list[count]) ~= "table" then
      self:fail(node, key, "%s: expected a list of tables", key)
    end
  end
  self:count_entries(node, key, count)
  return list
end

return Document
