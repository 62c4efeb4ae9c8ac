-- Loads or generates a project's map, and paints it.
local finding_of = require("wayfare.lint.finding")
local json = require("dkjson")
local new_cache = require("playground.cache")
local strings = require("wayfare.strings")
local wf = require("wayfare")

local cached = new_cache()

---@param project playground.Project
---@param use string
---@return string? name
local function file_for(project, use)
  for _, file in ipairs(project.files) do
    if file.use == use then
      return file.name
    end
  end
  return nil
end

---A browser gives chosen files without their folders, so a tileset is found by its name alone.
---@param project playground.Project
---@return wayfare.ReadFile
local function read_by_name(project)
  return function(path)
    local wanted = path:lower():match("[^/]*$")
    for _, file in ipairs(project.read(path) and {} or project.files) do
      if file.name:lower():match("[^/]*$") == wanted then
        return project.read(file.name)
      end
    end
    return project.read(path)
  end
end

local function ignore() end

---@param path? string
---@param read wayfare.ReadFile
---@return wayfare.LoadOptions
local function read_options(path, read)
  local options, problem = wf.ruleset({ path }, { read = read, print = ignore })
  if not options then
    error(problem, 0)
  end
  options.read = read
  return options
end

---@param path string
---@param options_path? string
---@param seed integer
---@param read wayfare.ReadFile
---@return wayfare.Map
---@return boolean generated
local function open(path, options_path, seed, read)
  local ok, map, problem = pcall(wf.load, path, read_options(options_path, read))
  if not ok then
    error(("%s: %s"):format(options_path or path, map), 0)
  elseif map then
    return map, false
  end
  -- A file that is no map may be a script that generates one.
  local script = wf.ruleset(path, { read = read, print = ignore })
  if not script or type(script.generate) ~= "function" then
    error(problem, 0)
  end
  local made = script.generate(seed)
  if getmetatable(made) ~= "wayfare.Map" then
    error("generate: expected it to return a Map, got " .. strings.describe(made), 0)
  end
  return made, true
end

---@param map wayfare.Map
---@param strokes string JSON
local function paint(map, strokes)
  for _, stroke in ipairs(json.decode(strokes)) do
    local cells = {}
    for _, tile in ipairs(stroke.tiles) do
      cells[#cells + 1] = map:cell(tile[1], tile[2])
    end
    map:fill(cells, stroke.terrain)
  end
end

local painted = {}

---@param project playground.Project
---@return wayfare.Map? map The same one, until a file or the paint changes.
---@return wayfare.lint.Finding? finding Why there is none.
---@return boolean? generated
return function(project)
  local path, options_path = file_for(project, "map"), file_for(project, "options")
  if not path then
    return nil, { level = "error", script = "", message = "no file is used as the map" }
  end
  local key = json.encode { path, options_path or "", project.seed }
  local loaded = cached(key, read_by_name(project), function(read)
    return { pcall(open, path, options_path, project.seed, read) }
  end)
  local ok, result, generated = table.unpack(loaded)
  if not ok then
    -- The advice to install a rock is of no use in a browser.
    local rock = "reading (.-) needs %S+ install it %b(), or "
    return nil,
      finding_of(tostring(result):gsub(rock, "the playground does not read %1: "), { path })
  elseif #result:find() == 0 then
    return nil, finding_of("the map has only holes", { path })
  end
  if painted.source ~= result or painted.strokes ~= project.strokes then
    local map = result:copy()
    paint(map, project.strokes)
    painted = { source = result, strokes = project.strokes, map = map }
  end
  return painted.map, nil, generated
end
