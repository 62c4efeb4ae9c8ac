-- Prints the reference manual, from the LuaCATS types.
local declarations = require("spec.support.declarations")

-- The files of types in the manual's order, with their headings. Any others follow.
local CHAPTERS = {
  { "cell", "Coordinates" },
  { "layout", "Layouts" },
  { "map", "Maps" },
  { "region", "Regions" },
  { "layer", "Layers" },
  { "random", "Random numbers" },
  { "outline", "Outlines" },
  { "files", "Map files" },
  { "mover", "Movers" },
  { "reach", "Reaches" },
  { "path", "Paths" },
  { "field", "Fields" },
  { "crowd", "Crowds" },
  { "danger", "Danger zones" },
  { "sight", "Sight and fog" },
  { "march", "Marches" },
  { "script", "Rule scripts" },
  { "svg", "Pictures" },
  { "love", "Helpers for LÖVE" },
}

local OPERATORS =
  { add = "a + b", sub = "a - b", mul = "a * b", unm = "-a", len = "#a", call = "a(b)" }

local pages, known = {}, {}

local function add(text, ...)
  pages[#pages + 1] = text:format(...)
end

local function anchor(heading)
  return (heading:lower():gsub("Ö", "ö"):gsub("[^%w\128-\255 _-]", ""):gsub(" ", "-"))
end

-- A type as Markdown, with links to the classes and aliases in it.
local function linked(kind)
  local escaped = kind:gsub("[][<>|*]", "\\%0")
  return (
    escaped:gsub("wayfare%.([%w_.]+)", function(name)
      return known["wayfare." .. name] and ("[%s](#%s)"):format(name, anchor("wayfare." .. name))
    end)
  )
end

local function add_table(heading, rows)
  local lines = { ("| %s | Type | Meaning |"):format(heading), "|---|---|---|" }
  for _, row in ipairs(rows) do
    local name = row.name == "" and ""
      or ("`%s`%s"):format(row.name, row.optional and " (optional)" or "")
    lines[#lines + 1] = ("| %s | %s | %s |"):format(
      name,
      linked(row.type),
      (row.text:gsub("|", "\\|"))
    )
  end
  if rows[1] then
    add("%s", table.concat(lines, "\n"))
  end
end

local function add_text(entry)
  if entry.lines[1] then
    add("%s", table.concat(entry.lines, "\n"))
  end
end

local function function_heading(entry)
  return ("%s(%s)"):format(entry.title, entry.arguments)
end

local WRITERS = {}

function WRITERS.alias(entry)
  add("### %s", entry.name)
  add("= %s", linked(entry.type))
  add_text(entry)
end

-- A class that a file reopens only to add methods has nothing to say there.
local function is_defined_here(entry)
  return entry.lines[1] or entry.fields[1] or entry.operators[1]
end

function WRITERS.class(entry)
  if not is_defined_here(entry) then
    return
  end
  add("### %s", entry.name)
  add_text(entry)
  if entry.parent ~= "" then
    add("It is also a %s.", linked(entry.parent))
  end
  add_table("Field", entry.fields)
  local operators = {}
  for i, operator in ipairs(entry.operators) do
    local operand = operator.operand ~= "" and "With `b`: " .. linked(operator.operand)
    operators[i] = { name = OPERATORS[operator.name], type = operator.type, text = operand or "" }
  end
  add_table("Operator", operators)
end

WRITERS["function"] = function(entry)
  add("### %s", function_heading(entry))
  add_text(entry)
  add_table("Argument", entry.params)
  add_table("Returns", entry.returns)
end

local function in_order(files)
  local ranks = {}
  for rank, chapter in ipairs(CHAPTERS) do
    ranks[chapter[1]] = rank
  end
  for i, file in ipairs(files) do
    file.rank = ranks[file.name] or #CHAPTERS + i
    file.heading = ranks[file.name] and CHAPTERS[file.rank][2]
      or file.name:gsub("^%l", string.upper)
  end
  table.sort(files, function(a, b)
    return a.rank < b.rank
  end)
  return files
end

local function add_index(files)
  local lines = { "| Subject | Functions and methods |", "|---|---|" }
  for _, file in ipairs(files) do
    local links = {}
    for _, entry in ipairs(file.entries) do
      if entry.kind == "function" then
        links[#links + 1] = ("[%s](#%s)"):format(entry.title, anchor(function_heading(entry)))
      end
    end
    lines[#lines + 1] = ("| [%s](#%s) | %s |"):format(
      file.heading,
      anchor(file.heading),
      table.concat(links, ", ")
    )
  end
  add("%s", table.concat(lines, "\n"))
end

-- Notes the types that can be linked to. A class that several files add fields to is listed once,
-- in the file that describes it.
local function gather_types(files)
  for _, file in ipairs(files) do
    for _, entry in ipairs(file.entries) do
      if entry.kind == "alias" or entry.kind == "class" and is_defined_here(entry) then
        local main, extra = known[entry.name] or entry, known[entry.name] and entry
        if extra and extra.lines[1] then
          main, extra = extra, main
        end
        while extra and extra.fields[1] do
          table.insert(main.fields, table.remove(extra.fields, 1))
        end
        known[entry.name] = main
      end
    end
  end
end

local files = in_order(declarations.read())
gather_types(files)
add("# Reference")
add([[
Every public function, method, field and option, where `wf` is `require("wayfare")`. A `?` after a
type means that the value may be nil. `./dev reference` writes this page from the annotations in
[lua/wayfare/types](../lua/wayfare/types), which are installed with the library and give completion
in any editor that uses lua-language-server.]])
add_index(files)
for _, file in ipairs(files) do
  add("## %s", file.heading)
  for _, entry in ipairs(file.entries) do
    WRITERS[entry.kind](entry)
  end
end
print(table.concat(pages, "\n\n"))
