-- Runs inside the sandbox, and lays each script over the rules so far.
--
-- The rules stay one live table there, so a function that reads them sees what later mods changed.
-- Like the runner, this function can use no local of this file.

---@param run fun(text: string, name: string, find: function): any
---@return fun(text: string, name: string, find: function): table, table? apply gives the rules, and
---the keys that the script stated: a tree with `true` wherever a value was replaced
return function(run)
  local native = _G --[[@as table<string, any>]]
  local REMOVE, MAX_NESTING = native.wayfare.remove, 200
  local rules
  local keys, open = {}, {} -- the way to the value at hand, and the tables along it

  local function refuse(depth, cause)
    local place = ""
    for i = 1, math.min(depth, 6) do
      local named = type(keys[i]) == "string"
      local key = type(keys[i]) == "table" and "a table" or tostring(keys[i])
      place = place .. (named and (i > 1 and "." or "") .. key or "[" .. key .. "]")
    end
    error(place .. (depth > 6 and "...: " or ": ") .. cause, 0)
  end

  local function is_list(value)
    local count = 0
    for _ in next, value do
      count = count + 1
      if rawget(value, count) == nil then
        return false
      end
    end
    return count > 0
  end

  -- Makes a tree of the table, so that changing a value in one place changes it in no other: a
  -- table that is in `seen` is copied. Unless `is_patch`, it also carries out wf.remove.
  local function untangle(value, depth, seen, is_patch)
    if open[value] then
      refuse(depth, "a table contains itself")
    elseif depth == MAX_NESTING then
      refuse(depth, "tables are nested too deeply (the limit is " .. MAX_NESTING .. ")")
    end
    local tree, listed = seen[value] and {} or value, is_list(value)
    seen[value], open[value] = true, true
    for key, item in native.raw_pairs(value) do
      keys[depth + 1] = key
      if type(item) == "table" then
        rawset(tree, key, untangle(item, depth + 1, seen, is_patch))
      elseif item ~= REMOVE or (is_patch and not listed) then
        rawset(tree, key, item)
      elseif listed then
        refuse(depth + 1, "wf.remove cannot take an item out of a list: state the whole list")
      else
        rawset(tree, key, nil)
      end
    end
    open[value] = nil
    return tree
  end

  local function merge(target, patch)
    local stated = {}
    for key, value in next, patch do
      local old = rawget(target, key)
      if
        type(old) == "table"
        and type(value) == "table"
        and not (is_list(old) or is_list(value))
      then
        stated[key] = merge(old, value)
      else
        stated[key] = true
        rawset(target, key, value)
      end
    end
    return stated
  end

  return function(text, name, find)
    local patch, stated = run(text, name, find), nil
    if type(patch) == "function" then
      rules = rules or {}
      patch = patch(rules)
    elseif type(patch) ~= "table" then
      local got = patch == nil and "nothing" or "a " .. type(patch)
      error("a rule script must return a table or a function, but this one returns " .. got, 0)
    end
    native.count_instructions(false)
    if type(patch) == "table" and not rawequal(patch, rules) then
      local seen = {}
      if rules then
        untangle(rules, 0, seen, false)
        stated = merge(rules, untangle(patch, 0, seen, true))
      else
        rules = patch
      end
    end
    return untangle(rules, 0, {}, false), stated
  end
end
