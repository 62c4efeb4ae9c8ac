-- The public functions and their options, as the types declare them and as a game finds them. Only
-- wayfare.love is left out, since it needs LÖVE.
local declarations = require("spec.support.declarations")

local api = { aliases = {}, fields = {} }

-- Functions and operators by "OWNER.NAME", and classes by name.
local declared, parents, has_methods = {}, {}, {}
for _, file in ipairs(declarations.read()) do
  for _, entry in ipairs(file.name ~= "love" and file.entries or {}) do
    if entry.kind == "function" then
      declared[entry.owner .. "." .. entry.name], has_methods[entry.owner] = entry, true
    elseif entry.kind == "alias" then
      api.aliases[entry.name] = entry.type
    else
      api.fields[entry.name] = api.fields[entry.name] or {}
      parents[entry.name] = entry.parent ~= "" and entry.parent or parents[entry.name]
      for _, field in ipairs(entry.fields) do
        table.insert(api.fields[entry.name], field)
      end
      for _, operator in ipairs(entry.operators) do
        declared[entry.name .. ".__" .. operator.name] = false
      end
    end
  end
end

-- A class's own fields, and then those that it inherits.
function api.fields_of(class)
  local all = {}
  while class do
    for _, field in ipairs(api.fields[class]) do
      all[#all + 1] = field
    end
    class = parents[class]
  end
  return all
end

-- Every function that a game can reach, as { name, action, holder, key }, sorted by name. A method
-- has an `owner` too, and a declared function its `entry`.
function api.functions()
  local all = {}
  local function add(owner, holder, is_method)
    for key, action in pairs(holder) do
      if type(action) == "function" then
        local name = owner .. "." .. key
        all[#all + 1] = { name = name, action = action, holder = holder, key = key }
        all[#all].owner, all[#all].entry = is_method and owner, declared[name]
      end
    end
  end
  add("wayfare", (require("wayfare")))
  add("wayfare.svg", (require("wayfare.svg")))
  for _, metatable in pairs(debug.getregistry()) do
    local owner = type(metatable) == "table" and rawget(metatable, "__metatable")
    if api.fields[owner] then
      add(owner, metatable, true)
      add(owner, rawget(metatable, 2) or {}, true)
    end
  end
  table.sort(all, function(a, b)
    return a.name < b.name
  end)
  return all
end

-- The options that a value of this type can have, as { name, key, type }: the fields of the
-- classes that it names and that are plain tables.
local options_of = setmetatable({}, {
  __index = function(known, kind)
    local options = {}
    for name in kind:gsub("fun%(.*", ""):gmatch("wayfare%.[%w_.]+") do
      for _, option in ipairs(api.aliases[name] and known[api.aliases[name]] or {}) do
        options[#options + 1] = option
      end
      local is_plain = api.fields[name] and not has_methods[name]
      for _, field in ipairs(is_plain and api.fields_of(name) or {}) do
        local option = { name = name .. "." .. field.name, key = field.name, type = field.type }
        options[#options + 1] = not field.name:find("^%[") and option or nil
      end
    end
    known[kind] = options
    return options
  end,
})

local function each_option(kind, value, visit)
  if type(value) ~= "table" or not options_of[kind][1] then
    return
  end
  for _, option in ipairs(options_of[kind]) do
    if value[option.key] ~= nil then
      visit(option.name, value, option.key)
      each_option(option.type, value[option.key], visit)
    end
  end
  for _, item in ipairs(value) do
    each_option(kind, item, visit)
  end
end

-- Calls `visit(name, table, key)` for each argument of a call, and each option within them.
function api.each_input(target, arguments, visit)
  for i, parameter in ipairs(target.entry and target.entry.params or {}) do
    local at = target.owner and i + 1 or i
    visit(("%s(%s)"):format(target.name, parameter.name), arguments, at)
    each_option(parameter.type, arguments[at], visit)
  end
end

-- The set of the names of all declared functions, operators and options.
function api.names()
  local names = {}
  local function add_options(kind)
    for _, option in ipairs(options_of[kind]) do
      names[option.name] = true
      add_options(option.type)
    end
  end
  for name, entry in pairs(declared) do
    names[name] = true
    for _, parameter in ipairs(entry and entry.params or {}) do
      add_options(parameter.type)
    end
  end
  return names
end

return api
