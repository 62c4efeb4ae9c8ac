-- Finds misspelled terrains in the units' rules. The library ignores a name that is not on the map,
-- since one set of rules serves many maps.
local core = require("wayfare.core")
local keys = require("wayfare.script.keys")
local tables = require("wayfare.tables")

local MOST_NAMES = 1000

-- Where the units of each section name terrains. "*" is each item of a list.
local PLACES = {
  { "movement", "cost" },
  { "movement", "leaps", "*", "over" },
  { "movement", "no_stop" },
  { "movement", "steps", "*", "from" },
  { "movement", "steps", "*", "to" },
  { "vision", "cost" },
  { "vision", "cover" },
  { "vision", "height", "above" },
  { "vision", "height", "ground" },
  { "vision", "hinder" },
  { "vision", "opaque" },
}

---@alias wayfare.lint.Visit fun(key_path: any[], name: string)

---@param value any
---@param key_path any[] that leads to it
---@param place string[]
---@param depth integer the part of the place that comes next
---@param visit wayfare.lint.Visit
local function walk(value, key_path, place, depth, visit)
  local key = place[depth]
  local function with_key(inner)
    local longer = tables.copy(key_path)
    longer[#longer + 1] = inner
    return longer
  end
  if type(value) == "string" and not key then
    visit(key_path, value)
  elseif type(value) ~= "table" then
    return
  elseif key and key ~= "*" then
    walk(value[key], with_key(key), place, depth + 1, visit)
  else
    for i, item in ipairs(value) do
      walk(item, with_key(i), place, depth + 1, visit)
    end
    for _, name in ipairs(not key and place[2] ~= "steps" and tables.sorted_keys(value) or {}) do
      visit(with_key(name), name)
    end
  end
end

---@param rules wayfare.Rules
---@param visit wayfare.lint.Visit
local function each_terrain(rules, visit)
  for _, place in ipairs(PLACES) do
    local units = rules[place[1]]
    for _, name in ipairs(type(units) == "table" and tables.sorted_keys(units) or {}) do
      walk(units[name], { place[1], name }, place, 2, visit)
    end
  end
end

---@param key_path any[]
---@return boolean
local function is_price(key_path)
  return key_path[1] == "movement" and key_path[3] == "cost"
end

---Adds the terrains that some unit has a cost for.
---@param rules wayfare.Rules
---@param set table<string, any>
---@return table<string, any> set
local function add_priced(rules, set)
  each_terrain(rules, function(key_path, name)
    set[name] = set[name] or is_price(key_path) or nil
  end)
  return set
end

---@param linter wayfare.lint.Linter
---@param base wayfare.Rules What the first script alone gives.
return function(linter, base)
  local known, priced = add_priced(base, {}), add_priced(linter.rules, {})
  for name in pairs(linter.terrains) do
    known[name] = true
  end
  local names = tables.sorted_keys(known)
  each_terrain(#names <= MOST_NAMES and linter.rules or {}, function(key_path, name)
    -- An error about a missing cost names the near spelling itself.
    local is_reported = linter.reported[keys.place { key_path[1], key_path[2], key_path[3] }]
    if not (known[name] or is_reported or priced[name] and not is_price(key_path)) then
      local near = core.internal.suggest(name, names)
      linter:warn(
        key_path,
        near and ('unknown terrain "%s" (did you mean "%s"?)'):format(name, near)
      )
    end
  end)
end
