-- Compares the rules with the base game's, for the mistakes of mods that raise no error: a
-- misspelled key, a level left out, a value of another kind.
local core = require("wayfare.core")
local keys = require("wayfare.script.keys")
local tables = require("wayfare.tables")

local MOST_NAMES = 1000

---@param value any
---@return string
local function kind_of(value)
  if type(value) == "table" then
    return value[1] ~= nil and "list" or "table"
  end
  return type(value) == "userdata" and "wayfare value" or type(value)
end

---The first item of the list that is no key of the set which replaced it.
---@param list any[]
---@param set table
---@return any
local function first_dropped(list, set)
  for _, item in ipairs(list) do
    if set[item] == nil then
      return item
    end
  end
  return nil
end

---@param new any
---@param old any
---@param is_compiled boolean Whether wayfare reads the value, and so has refused a wrong kind.
---@return string? problem
local function change_of_kind(new, old, is_compiled)
  local kind, before = kind_of(new), kind_of(old)
  if kind == before or new == false or old == false then
    return nil
  elseif type(new) == "table" and type(old) == "table" and not (next(new) and next(old)) then
    return nil
  elseif kind == "table" and before == "list" then
    local dropped = first_dropped(old, new)
    local example = type(dropped) == "string" and (', so "%s" is dropped'):format(dropped) or ""
    return dropped ~= nil and "a table of keys replaces the base game's list whole" .. example
      or nil
  end
  return not is_compiled and ("a %s, where the base game has a %s"):format(kind, before) or nil
end

---The table, one level down, in which the base game has this key with the most similar value.
---@param key string
---@param value any
---@param base table
---@param names string[] of `base`
---@return string?
local function likely_parent(key, value, base, names)
  local parent, most = nil, -1
  for _, name in ipairs(names) do
    local old = type(base[name]) == "table" and base[name][key] or nil
    if kind_of(old) == kind_of(value) then
      local shared = 0
      for inner in pairs(type(value) == "table" and value or {}) do
        shared = shared + (old and old[inner] ~= nil and 1 or 0)
      end
      if shared > most then
        parent, most = name, shared
      end
    end
  end
  return parent
end

---@param linter wayfare.lint.Linter
---@param key_path any[] to a key that the base game does not have
---@param value any
---@param base table that lacks it
---@param names string[] of `base`
---@return string? meant
local function meant_key(linter, key_path, value, base, names)
  local key, is_read = key_path[#key_path], linter.sections[key_path[1]]
  -- A unit's keys were checked when it was compiled, and a terrain on the map is spelled right.
  if #names > MOST_NAMES or #key_path == 3 and is_read or linter.terrains[key] then
    return nil
  end
  local parent = not is_read and likely_parent(key, value, base, names)
  if parent then
    return keys.join(parent, key)
  end
  -- `version = "2.0"` is no misspelling of the table `vision`.
  local near = core.internal.suggest(key, names)
  return near and not change_of_kind(value, base[near], false) and near or nil
end

---@param linter wayfare.lint.Linter
---@param key_path any[]
---@param value table
---@param base table what the first script alone has there
local function compare(linter, key_path, value, base)
  local names = tables.sorted_keys(base)
  for _, key in ipairs(tables.sorted_keys(value)) do
    key_path[#key_path + 1] = key
    local new, old = value[key], base[key]
    if old == nil then
      local meant = meant_key(linter, key_path, new, base, names)
      linter:warn(key_path, meant and ('a new key (did you mean "%s"?)'):format(meant))
    else
      linter:warn(key_path, change_of_kind(new, old, linter.sections[key_path[1]] ~= nil))
      if type(new) == "table" and type(old) == "table" then
        compare(linter, key_path, new, old)
      end
    end
    key_path[#key_path] = nil
  end
end

---@param linter wayfare.lint.Linter
---@param base wayfare.Rules
return function(linter, base)
  compare(linter, {}, linter.rules, base)
end
