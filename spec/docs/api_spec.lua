local declarations = require("spec.support.declarations")
local shell = require("spec.support.shell")

local MODULES = { "wayfare", "wayfare.love", "wayfare.svg" }

-- Native types that only the Lua layer ever holds.
local INTERNAL = { ["wayfare.Filler"] = true }

-- The method tables of the native types, from their metatables in the registry.
local function add_native_types(owners)
  for key, metatable in pairs(debug.getregistry()) do
    local name = type(key) == "userdata"
      and type(metatable) == "table"
      and rawget(metatable, "__name")
    if name and name:find("^wayfare%.") and not INTERNAL[name] then
      owners[name] = metatable[2]
    end
  end
end

-- The classes of wayfare.love are written in Lua: each is a local of the function that makes it.
local function add_lua_classes(owners, constructor, declared)
  for i = 1, debug.getinfo(constructor, "u").nups do
    local name, class = debug.getupvalue(constructor, i)
    if name and declared["wayfare." .. name] and type(class) == "table" then
      owners["wayfare." .. name] = class
    end
  end
end

-- The set of "OWNER.NAME" for every function that users can reach.
local function real_functions(declared)
  local owners, names = {}, {}
  for _, module in ipairs(MODULES) do
    owners[module] = require(module)
  end
  for _, constructor in pairs(owners["wayfare.love"]) do
    add_lua_classes(owners, constructor, declared)
  end
  add_native_types(owners)
  for owner, members in pairs(owners) do
    for name, value in pairs(members) do
      if type(value) == "function" and not name:find("^_") then
        names[owner .. "." .. name] = true
      end
    end
  end
  return names
end

local function missing(from, wanted)
  local names = {}
  for name in pairs(wanted) do
    names[#names + 1] = not from[name] and name or nil
  end
  table.sort(names)
  return table.concat(names, ", ")
end

local function lines_of(text)
  local set = {}
  for line in text:gmatch("[^\n]+") do
    set[line] = true
  end
  return set
end

describe("the public API", function()
  local classes, functions, described = {}, {}, {}

  lazy_setup(function()
    for _, entry in ipairs(declarations.entries()) do
      if entry.kind == "function" then
        functions[entry.owner .. "." .. entry.name] = true
        described[entry.owner .. "." .. entry.name] = entry.lines[1]
      else
        classes[entry.name] = true
      end
    end
  end)

  it("has an entry in the types for every function and method", function()
    assert.equal("", missing(functions, real_functions(classes)))
  end)

  it("has a function for every entry in the types", function()
    assert.equal("", missing(real_functions(classes), functions))
  end)

  it("describes every function", function()
    assert.equal("", missing(described, functions))
  end)

  it("is the one in spec/docs/api.txt, which `./dev reference --pin` rewrites", function()
    local pinned, present =
      lines_of(shell.read("spec/docs/api.txt")), lines_of(declarations.listing())
    assert.same(
      { added = "", removed = "" },
      { added = missing(pinned, present), removed = missing(present, pinned) }
    )
  end)
end)
