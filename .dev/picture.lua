-- For the scripts in .dev/pictures: saves a picture as docs/pictures/NAME.svg.
--
--     local picture = require("picture")
--     picture("reach", map, options)     -- as svg.draw takes them
--     picture("both", svg.sheet({ a, b }))
local svg = require("wayfare.svg")

---@param name string
---@param subject wayfare.Map|string A map to draw, or a finished picture.
---@param options? wayfare.svg.Options
return function(name, subject, options)
  local text = type(subject) == "string" and subject or svg.draw(subject, options)
  local path = "docs/pictures/" .. name .. ".svg"
  local file = assert(io.open(path, "wb"))
  assert(file:write(text))
  assert(file:close())
  print(("%s (%d bytes)"):format(path, #text))
end
