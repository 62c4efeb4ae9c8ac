-- All that can be seen of a value, as text.
local snapshot

local function members(set, ...)
  local seen = {}
  for cell in set:each() do
    seen[#seen + 1] = tostring(cell)
    for _, method in ipairs({ ... }) do
      seen[#seen + 1] = tostring(set[method](set, cell))
    end
  end
  return table.concat(seen, " ")
end

local function dumped(object)
  return snapshot(object:dump())
end

local KINDS = {
  ["wayfare.Map"] = function(map)
    return dumped(map) .. snapshot(map:terrains())
  end,
  ["wayfare.Layout"] = dumped,
  ["wayfare.March"] = dumped,
  ["wayfare.MarchList"] = function(list)
    return snapshot({ list:next(), list[#list], list:positions(1) })
  end,
  ["wayfare.Random"] = dumped,
  ["wayfare.Layer"] = function(layer)
    return snapshot(layer:values())
  end,
  ["wayfare.Fog"] = function(fog)
    return dumped(fog) .. members(fog:visible())
  end,
  ["wayfare.Region"] = members,
  ["wayfare.Reach"] = function(reach)
    return members(reach, "cost", "left", "turn", "can_stop")
  end,
  ["wayfare.Field"] = function(field)
    return members(field, "cost", "next")
  end,
  ["wayfare.Crowd"] = function(crowd)
    return snapshot({ #crowd, crowd:at(1), crowd:at(2), crowd:at(3), crowd:at(4) })
  end,
  ["wayfare.Danger"] = function(danger)
    return members(danger, "count")
  end,
  ["wayfare.Path"] = function(path)
    local facing = path:facing() or false
    return snapshot({ path:cells(), facing, path.cost, path.turns, path.complete, path.goal })
  end,
}

function snapshot(value)
  if type(value) == "table" then
    local entries = {}
    for key, item in pairs(value) do
      entries[#entries + 1] = snapshot(key) .. "=" .. snapshot(item)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  elseif type(value) == "userdata" then
    return (KINDS[getmetatable(value)] or tostring)(value)
  end
  return type(value) == "function" and "function" or tostring(value)
end

return snapshot
