-- wf.load: picks the reader for a file.
local Source = require("wayfare.formats.source")
local files = require("wayfare.files")

local READERS = { map = "movingai", txt = "text" }

---@param path string
---@param options wayfare.LoadOptions
---@return wayfare.Map
local function load_file(path, options)
  local bytes, cause = (options.read or files.read)(path)
  if type(bytes) ~= "string" then
    Source.refuse(("%s: %s"):format(path, tostring(cause or "cannot be read")))
  end
  local source = Source.new(path, bytes)
  local reader = READERS[path:lower():match("%.(%w+)$")]
  if not reader then
    source:fail(nil, "not a kind of file that wayfare reads")
  end
  return require("wayfare.formats." .. reader)(source, options)
end

---@param path string
---@param options wayfare.LoadOptions?
---@return wayfare.Map? map
---@return string? problem
return function(path, options)
  return Source.attempt(load_file, path, options or {})
end
