-- Reads and checks the about.lua in a mod's folder.
local check = require("wayfare.check")
local files = require("wayfare.files")
local run_data = require("wayfare.script.data")

---@param key string
---@param names any
local function check_names(key, names)
  if names ~= nil then
    check.texts(key, names, 'a list of names, such as { "seasons" }', "the name of a mod")
  end
end

---@param about table
local function check_about(about)
  if about.name ~= nil and (type(about.name) ~= "string" or about.name == "") then
    check.expected("name", "text", about.name)
  end
  check_names("needs", about.needs)
  check_names("after", about.after)
end

---@param folder string
---@param read fun(path: string): string?
---@return wayfare.Mod? mod
---@return string? problem "path:line: cause"
return function(folder, read)
  local inside = folder == "" and "" or folder .. "/"
  local path = files.beside(inside, "about.lua")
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
  about.path = files.beside(inside, "mod.lua")
  return about
end
