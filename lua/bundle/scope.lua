-- The `require` of the bundle's own files. It finds wayfare's modules under whatever name the game
-- gave the folder, so two copies never meet.
local prefix = (...):sub(1, -#".scope" - 1):gsub("/", ".")

-- core.lua cannot check this: it does not run if the host has preloaded a module of its name.
local version, core = require(prefix .. ".version"), require(prefix .. ".core")
if core.version ~= version then
  local message = "wayfare: the program has version %s of wayfare.core, and the Lua files are "
    .. "version %s.\nUse the same version of both."
  error(message:format(core.version, version), 0)
end

---@param name string
---@return any
return function(name)
  local rest = name == "wayfare" and "" or name:match("^wayfare(%..*)$")
  return (require(rest and prefix .. rest or name))
end
