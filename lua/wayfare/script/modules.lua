-- Finds the files that a script requires. They must lie in or below the script's own folder.
local files = require("wayfare.files")

-- Windows opens a device for these names, in any folder and with any extension.
local DEVICES = { con = true, prn = true, aux = true, nul = true, ["com#"] = true, ["lpt#"] = true }

local LONGEST_NAME = 200

---@param name string such as "lib.spells"
---@return boolean
local function is_module_name(name)
  for part in (name .. "."):gmatch("(.-)[./]") do
    if not part:find("^[%w_%-\128-\255]+$") or DEVICES[part:lower():gsub("%d$", "#")] then
      return false
    end
  end
  return true
end

---@param script string its path
---@param read fun(path: string): string?
---@return fun(name: string): string?, string find gives the text and its path, or nil and why not
return function(script, read)
  return function(name)
    if #name > LONGEST_NAME or not is_module_name(name) then
      local shown = name:sub(1, LONGEST_NAME):gsub("%c", "?")
      return nil,
        ('require: "%s" is not the name of a file in this script\'s folder'):format(shown)
          .. ' (write "spells" for spells.lua, "lib.spells" for lib/spells.lua)'
    end
    local stem = files.beside(script, (name:gsub("%.", "/")))
    for _, path in ipairs { stem .. ".lua", stem .. "/init.lua" } do
      local text = read(path)
      if text then
        return text, path
      end
    end
    return nil, ('require: no module "%s": there is no file %s.lua'):format(name, stem)
  end
end
