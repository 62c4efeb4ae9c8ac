-- Finds a level of an LDtk project, in the project's file or in one of its own.
local Document = require("wayfare.formats.document")
local lookup = require("wayfare.formats.lookup")
local strings = require("wayfare.strings")

---A level is named by its identifier, by "world/identifier", or by its iid.
---@param project wayfare.formats.Document
---@param name string?
---@return table level as the project lists it
local function find(project, name)
  local root, known, found, long_names = project.root, {}, {}, {}
  local worlds = project:list(root, "worlds")
  for _, world in ipairs(worlds[1] and worlds or { root }) do
    for _, level in ipairs(project:list(world, "levels")) do
      if not name then
        return level
      end
      local short = project:text(level, "identifier")
      local long = project:text(world, "identifier", "World") .. "/" .. short
      known[#known + 1] = short
      if name == short or name == long or name == level.iid then
        found[#found + 1], long_names[#found + 1] = level, long
      end
    end
  end
  if not name then
    project:fail(root, "levels", "the project has no levels")
  elseif found[2] then
    local message = "level: several are named %s: give one of %s"
    project:fail(root, "worlds", message, strings.describe(name), lookup.list_names(long_names))
  elseif not found[1] then
    project:fail(root, "levels", "%s", lookup.not_found("level", "level", name, known, "project"))
  end
  return found[1]
end

---@param project wayfare.formats.Document
---@param options wayfare.LoadOptions
---@return wayfare.formats.Document document that holds the level
---@return table level
return function(project, options)
  local level = find(project, options.level)
  if level.layerInstances then
    return project, level
  end
  local key = "externalRelPath"
  local document = Document.parse(project:open(level, key, "level", options.read), "json")
  if not document.root.layerInstances then
    project:fail(level, key, "%s is not a level", document.source.name)
  end
  return document, document.root
end
