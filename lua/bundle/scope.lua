-- The `require` of the bundle's own files. It finds wayfare's modules under whatever name the game
-- gave the folder, so two copies never meet.
local prefix = (...):sub(1, -#".scope" - 1):gsub("/", ".")

---@param name string
---@return any
return function(name)
  local rest = name == "wayfare" and "" or name:match("^wayfare(%..*)$")
  return (require(rest and prefix .. rest or name))
end
