-- Reads the public API from the LuaCATS files in lua/wayfare/types, in the order it is written.
local shell = require("spec.support.shell")

local declarations = {}

-- Splits "TYPE words". A type has spaces only in brackets, quotes or beside : , and |.
local function split_type(text)
  local depth = 0
  local unquoted = text:gsub('%b""', function(literal)
    return ("x"):rep(#literal)
  end)
  for at, character in unquoted:gmatch("()(.)") do
    if character:find("[({<[]") then
      depth = depth + 1
    elseif character:find("[)}>%]]") then
      depth = depth - 1
    elseif
      character == " "
      and depth == 0
      and not text:sub(at - 1, at + 1):find("^[:,|]")
      and text:sub(at + 1, at + 1) ~= "|"
    then
      return text:sub(1, at - 1), (text:sub(at + 1):gsub("^#%s*", ""))
    end
  end
  return text, ""
end

-- Reads "NAME TYPE words", as a field or a parameter has it.
local function named(text)
  local name, rest = text:match("^(%b[]) (.*)$")
  if not name then
    name, rest = text:match("^(%S+) ?(.*)$")
  end
  local kind, words = split_type(rest)
  return {
    name = name:gsub("%?$", ""),
    optional = name:find("%?$") ~= nil,
    type = kind,
    text = words,
  }
end

local TAGS = {}

function TAGS.class(entry, text)
  entry.kind = "class"
  entry.name, entry.parent = text:gsub("^%b() ", ""):match("^([%w_.]+):? ?(.*)$")
end

function TAGS.alias(entry, text)
  local alias = named(text)
  entry.kind, entry.name, entry.type = "alias", alias.name, alias.type
  table.insert(entry.lines, alias.text ~= "" and alias.text or nil)
end

function TAGS.field(entry, text)
  table.insert(entry.fields, named(text))
  return entry.fields[#entry.fields]
end

function TAGS.param(entry, text)
  table.insert(entry.params, named(text))
  return entry.params[#entry.params]
end

TAGS["return"] = function(entry, text)
  local kind, rest = split_type(text)
  local name, words = rest:match("^([%l_.][%w_.]*) ?(.*)$")
  table.insert(entry.returns, { name = name or "", type = kind, text = words or rest })
  return entry.returns[#entry.returns]
end

function TAGS.operator(entry, text)
  local name, operand, result = text:match("^(%a+)%(?(.-)%)?: *(.*)$")
  table.insert(entry.operators, { name = name, operand = operand, type = (split_type(result)) })
end

local function new_entry()
  return { lines = {}, fields = {}, params = {}, returns = {}, operators = {} }
end

-- The classes, aliases and functions of one file. A function has the `owner` class that it is in.
local function parse(text)
  local entries, classes, entry, continued = {}, {}, new_entry(), nil
  local function finish()
    entries[#entries + 1] = entry.kind and entry
    entry, continued = new_entry(), nil
  end
  for line in (text .. "\n"):gmatch("(.-)\n") do
    local tag, rest = line:match("^%-%-%-@(%a+) *(.*)$")
    if entry.kind and (tag == "class" or tag == "alias") then
      finish()
    end
    if tag then
      continued = TAGS[tag] and TAGS[tag](entry, rest)
    elseif line:find("^%-%-%-|") then
      local choice, words = split_type(line:match("| *(.*)$"))
      entry.type = entry.type == "" and choice or entry.type .. "|" .. choice
      table.insert(entry.lines, words ~= "" and ("- `%s`: %s"):format(choice, words) or nil)
    elseif line:find("^%-%-%-") and continued then
      continued.text = continued.text .. " " .. line:match("^%-+%s*(.*)$")
    elseif line:find("^%-%-%-") then
      table.insert(entry.lines, line:sub(4))
    else
      local variable = line:match("^local ([%w_]+) = {}")
      local receiver, joint, name, arguments =
        line:match("^function ([%w_]+)([.:])([%w_]+)%((.-)%)")
      if variable then
        classes[variable] = entry.name
      elseif receiver then
        entry.kind, entry.owner, entry.name, entry.arguments =
          "function", classes[receiver], name, arguments
        entry.title = receiver:lower() .. joint .. name
      end
      finish()
    end
  end
  return entries
end

-- A list of { name =, entries = }, one for each file.
function declarations.read()
  local files = {}
  for i, path in ipairs(shell.glob("lua/wayfare/types/*.lua")) do
    files[i] =
      { name = path:match("([^/]*)%.lua$"), entries = parse(shell.read(shell.root .. "/" .. path)) }
  end
  return files
end

-- The entries of all the files.
function declarations.entries()
  local entries = {}
  for _, file in ipairs(declarations.read()) do
    for _, entry in ipairs(file.entries) do
      entries[#entries + 1] = entry
    end
  end
  return entries
end

-- Every public name, one to a line and sorted: functions, fields, options and operators. A class
-- lists the fields that it inherits too, so that a change of parent cannot drop one unseen.
function declarations.listing()
  local lines, entries, classes = {}, declarations.entries(), {}
  for _, entry in ipairs(entries) do
    if entry.kind == "class" then
      classes[entry.name] = entry
    end
  end
  local function add_fields(name, class)
    for _, field in ipairs(class.fields) do
      lines[#lines + 1] = name .. (field.name:find("^%[") and "" or ".") .. field.name
    end
    for parent in (class.parent or ""):gmatch("[%w_.]+") do
      add_fields(name, classes[parent] or new_entry())
    end
  end
  for _, entry in ipairs(entries) do
    if entry.kind == "function" then
      local call = entry.title:match("[.:].*")
      lines[#lines + 1] = ("%s%s(%s)"):format(entry.owner, call, entry.arguments)
    end
    add_fields(entry.name, entry)
    for _, operator in ipairs(entry.operators) do
      lines[#lines + 1] = ("%s.__%s(%s)"):format(entry.name, operator.name, operator.operand)
    end
  end
  table.sort(lines)
  return table.concat(lines, "\n") .. "\n"
end

return declarations
