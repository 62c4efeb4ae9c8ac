-- Looks up the names that wf.load's options give, and writes the message for one that is not found.
local internal = require("wayfare.core").internal
local strings = require("wayfare.strings")

local lookup = {}

local MOST_LISTED = 12

---A layer of a Tiled map or of an LDtk level.
---@class wayfare.formats.NamedLayer
---@field name string
---@field holds? "tiles"|"objects"
---@field group? wayfare.formats.NamedLayer The one that it is in.

---@param option string|string[]
---@return string[]
function lookup.as_list(option)
  return type(option) == "table" and option or { option }
end

---The first few of some names, for a message.
---@param list string[]
---@return string
function lookup.list_names(list)
  local shown, seen = {}, { [""] = true }
  for _, name in ipairs(list) do
    if not seen[name] and #shown <= MOST_LISTED then
      seen[name], shown[#shown + 1] = true, #shown < MOST_LISTED and strings.describe(name) or "..."
    end
  end
  return shown[1] and table.concat(shown, ", ") or "none"
end

---The cause to give when nothing has the name.
---@param place string the option
---@param what string
---@param name string
---@param known string[]
---@param owner string? what has the known names. Default "map".
---@return string
function lookup.not_found(place, what, name, known, owner)
  local near = internal.suggest(name, known)
  local hint = near and ("; did you mean %s?"):format(strings.describe(near)) or ""
  local message = "%s: no %s is named %s (the %s has %s)%s"
  local listed = lookup.list_names(known)
  return message:format(place, what, strings.describe(name), owner or "map", listed, hint)
end

---The tile layers that have one of the names. A name that no layer has selects a group's layers.
---@generic Layer: wayfare.formats.NamedLayer
---@param layers Layer[]
---@param option string|string[]
---@param place string
---@param what string
---@return Layer[] chosen in the order of `layers`
---@return string? cause if a name is not found
function lookup.layers(layers, option, place, what)
  local own, inherited, known, of_objects = {}, {}, {}, {}
  for _, layer in ipairs(layers) do
    if layer.holds == "tiles" then
      own[layer.name], known[#known + 1] = true, layer.name
      local group = layer.group
      while group and not inherited[group] do
        inherited[group], inherited[group.name], known[#known + 1] = true, true, group.name
        group = group.group
      end
    end
    of_objects[layer.name] = of_objects[layer.name] or layer.holds == "objects"
  end
  local wanted, cause = {}, nil
  for _, name in ipairs(lookup.as_list(option)) do
    wanted[name] = true
    if not (own[name] or inherited[name] or cause) then
      local remedy = "%s: %s is a layer of objects: name it as `objects` in a rule of paint"
      cause = of_objects[name] and remedy:format(place, strings.describe(name))
        or lookup.not_found(place, what, name, known)
    end
  end
  local chosen = {}
  for _, layer in ipairs(layers) do
    local found, group = wanted[layer.name], layer.group
    while group and not found do
      found, group = wanted[group.name] and not own[group.name], group.group
    end
    chosen[#chosen + 1] = found and layer.holds == "tiles" and layer or nil
  end
  return chosen, cause
end

return lookup
