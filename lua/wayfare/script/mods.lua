-- Reads each mod's about.lua, and sorts the mods by what they need.
local check = require("wayfare.check")
local files = require("wayfare.files")
local run_data = require("wayfare.script.data")
local suggest = require("wayfare.core").internal.suggest
local tables = require("wayfare.tables")

local mods = {}

---@param place string
---@param list any
---@param what string the list should be
---@param item string each item should be
---@return string[] copy
local function check_texts(place, list, what, item)
  return check.list(place, list, what, function(text, item_place)
    return type(text) == "string" and text or check.expected(item_place, item, text)
  end)
end

---@param about table
local function check_about(about)
  if about.name ~= nil and (type(about.name) ~= "string" or about.name == "") then
    check.expected("name", "text", about.name)
  end
  for _, key in ipairs { "needs", "after" } do
    if about[key] ~= nil then
      check_texts(key, about[key], 'a list of names, such as { "seasons" }', "the name of a mod")
    end
  end
end

---Reads and checks the about.lua in a mod's folder. It may be absent, but mod.lua may not.
---@param folder string
---@param read wayfare.ReadFile
---@return wayfare.Mod? mod
---@return string? problem "path:line: cause"
local function read_about(folder, read)
  local inside = folder == "" and "" or folder .. "/"
  local script, path = files.beside(inside, "mod.lua"), files.beside(inside, "about.lua")
  local found, unread = read(script)
  if not found then
    return nil, ("%s: %s (expected a mod's folder)"):format(script, unread or "cannot be read")
  end
  local text = read(path)
  local about, problem = run_data(type(text) == "string" and text or "return {}", path)
  if not about then
    return nil, problem
  end
  local ok, cause = pcall(check_about, about)
  if not ok then
    return nil, ("%s:1: %s"):format(path, cause)
  end
  about.name = about.name or files.normalize(folder):match("[^/]+$") or folder
  about.path = script
  return about
end

---@param mod wayfare.Mod
---@param format string
---@param ... string
---@return nil, string
local function refuse(mod, format, ...)
  return nil, files.beside(mod.path, "about.lua") .. ": " .. format:format(...)
end

---The first mod that this one must follow and that has no place yet.
---@param mod wayfare.Mod
---@param unplaced table<string, wayfare.Mod> by name
---@return wayfare.Mod?
---@return string? verb
local function awaited_by(mod, unplaced)
  for _, key in ipairs { "needs", "after" } do
    for _, name in ipairs(mod[key] or {}) do
      if unplaced[name] then
        return unplaced[name], key == "needs" and "needs" or "comes after"
      end
    end
  end
  return nil
end

---Every unplaced mod awaits another, so a walk from any of them ends in a cycle.
---@param mod wayfare.Mod
---@param unplaced table<string, wayfare.Mod>
---@return nil, string
local function refuse_cycle(mod, unplaced)
  local seen, links = {}, {}
  while not seen[mod] do
    seen[mod], mod = true, assert(awaited_by(mod, unplaced))
  end
  local first = mod
  repeat
    local awaited, verb = assert(awaited_by(mod, unplaced))
    mod, links[#links + 1] = awaited, ('%s "%s"'):format(verb, awaited.name)
  until mod == first
  return refuse(mod, 'the mods form a cycle: "%s" %s', mod.name, table.concat(links, ", which "))
end

---A topological sort (Kahn's) that always takes the earliest mod that is ready.
---@param list wayfare.Mod[] It is emptied.
---@param unplaced table<string, wayfare.Mod>
---@return wayfare.Mod[]?, string?
local function sort(list, unplaced)
  local ordered = {}
  while list[1] do
    local at = 1
    while list[at] and awaited_by(list[at], unplaced) do
      at = at + 1
    end
    if not list[at] then
      return refuse_cycle(list[1], unplaced)
    end
    unplaced[list[at].name] = nil
    ordered[#ordered + 1] = table.remove(list, at)
  end
  return ordered
end

---@param folders string[]
---@param options? wayfare.OrderOptions
---@return wayfare.Mod[]?, string?
function mods.order(folders, options)
  folders = check_texts("folders", folders, "a list of folders", "a path")
  local read = check.options(options, { "read" }).read or files.read
  if type(read) ~= "function" then
    check.expected("read", "a function", read)
  end
  local list, by_name = {}, {}
  for i, folder in ipairs(folders) do
    local mod, problem = read_about(folder, read)
    if not mod then
      return nil, problem
    elseif by_name[mod.name] then
      local paths = by_name[mod.name].path .. " and " .. mod.path
      return refuse(mod, 'two mods are named "%s": %s', mod.name, paths)
    end
    list[i], by_name[mod.name] = mod, mod
  end
  for _, mod in ipairs(list) do
    for _, name in ipairs(mod.needs or {}) do
      if not by_name[name] then
        local near = suggest(name, tables.sorted_keys(by_name))
        local hint = near and near ~= mod.name and (' (did you mean "%s"?)'):format(near) or ""
        return refuse(mod, '"%s" needs "%s", which is not among the mods%s', mod.name, name, hint)
      end
    end
  end
  return sort(list, by_name)
end

---Orders the mods in a list of scripts among the places that they have. Other scripts keep theirs.
---@param paths string[]
---@param folder_of fun(path: string): string? gives nil for a script that is not a mod
---@param read? wayfare.ReadFile
---@return (string|wayfare.Mod)[]? scripts
---@return string? problem why the mods have no order
function mods.order_among(paths, folder_of, read)
  local scripts, folders, places = {}, {}, {}
  for i, path in ipairs(paths) do
    local folder = folder_of(path)
    scripts[i], folders[#folders + 1], places[#places + 1] = path, folder, folder and i
  end
  local ordered, problem = mods.order(folders, { read = read })
  for i, mod in ipairs(ordered or {}) do
    scripts[places[i]] = mod
  end
  return ordered and scripts, problem
end

return mods
