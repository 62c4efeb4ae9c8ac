-- Runs inside the sandbox, and lays each script over the rules so far.
--
-- The rules stay one live table there, so a function that reads them sees what later mods changed.
-- Like the runner, this function can use no local of this file.

---@param run fun(text: string, name: string, find: function): any
---@param memory number the limit, in bytes
---@return fun(text: string, name: string, find: function, is_last: boolean): table, table?, boolean
---apply gives the rules; the keys that the script stated, as a tree with `true` wherever a value
---was replaced and "append" wherever wf.append put one; and whether the first holds only those
---values, so that a small mod costs little
return function(run, memory)
  local native = _G --[[@as table<string, any>]]
  local REMOVE, MAX_NESTING = native.wayfare.remove, 200
  local TABLE_BYTES, ITEM_BYTES = 48.0, 8.0
  local REMOVE_IN_LIST = "wf.remove cannot take an item out of a list: state the whole list"
  local APPEND_ASSIGNED = "wf.append works only in a table that is returned: use table.insert here"
  local APPEND_IN_LIST = "wf.append cannot be an item of a list: take away the braces around it"
  local appended = native.appended -- the set of what wf.append has made
  local rules
  local seen = {} -- the tables that are, or lately were, part of the rules
  local keys, open = {}, {} -- the keys that lead to the current value, and the tables they are in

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
  --
  -- A wf.append outside a patch is an error: its assignment has overwritten the list to add to.
  local function unshare(value, depth, is_patch)
    if open[value] then
      refuse(depth, "a table contains itself")
    elseif depth == MAX_NESTING then
      refuse(depth, "tables are nested too deeply (the limit is " .. MAX_NESTING .. ")")
    elseif appended[value] and not is_patch then
      refuse(depth, APPEND_ASSIGNED)
    end
    local tree, listed = seen[value] and {} or value, is_list(value)
    seen[value], open[value], appended[tree] = true, true, appended[value]
    for key, item in native.raw_pairs(value) do
      keys[depth + 1] = key
      if type(item) == "table" then
        rawset(tree, key, unshare(item, depth + 1, is_patch))
      elseif item ~= REMOVE or is_patch then
        rawset(tree, key, item)
      elseif listed then
        refuse(depth + 1, REMOVE_IN_LIST)
      else
        rawset(tree, key, nil)
      end
    end
    open[value] = nil
    return tree
  end

  -- The fewest bytes that the value takes as a tree. Shared tables can make that exponential in the
  -- number of tables, so each one's size is memoized.
  local function tree_bytes(value, depth, sizes)
    if not sizes[value] and depth < MAX_NESTING then
      local size = TABLE_BYTES
      sizes[value] = size
      for _, item in next, value do
        size = size
          + ITEM_BYTES
          + (type(item) == "table" and tree_bytes(item, depth + 1, sizes) or 0)
      end
      sizes[value] = size
    end
    return sizes[value] or 0
  end

  local function tree_of(value, is_patch)
    if tree_bytes(value, 0, {}) > memory then
      error("not enough memory for the rules, where a table counts each time that it is used", 0)
    end
    return unshare(value, 0, is_patch)
  end

  local function unshare_rules()
    seen = {}
    return tree_of(rules, false)
  end

  -- `{ [1] = 10 }` looks like a list, but over `{ [1] = 0, [5] = 100 }` it means one key.
  local function is_merged(old, value)
    if type(old) ~= "table" or type(value) ~= "table" or is_list(old) then
      return false
    elseif not is_list(value) then
      return true
    end
    for key in next, old do
      if type(key) == "number" then
        return true
      end
    end
    return false
  end

  -- Carries out wf.remove and wf.append in a value that has nothing to merge with.
  local function apply_markers(value, depth)
    if rawequal(value, REMOVE) then
      return nil
    elseif type(value) ~= "table" then
      return value
    end
    local listed = is_list(value)
    appended[value] = nil
    for key, item in native.raw_pairs(value) do
      keys[depth + 1] = key
      if listed and item == REMOVE then
        refuse(depth + 1, REMOVE_IN_LIST)
      elseif listed and appended[item] then
        refuse(depth + 1, APPEND_IN_LIST)
      end
      rawset(value, key, apply_markers(item, depth + 1))
    end
    return value
  end

  local function append(list, items, depth)
    if type(list) ~= "table" or next(list) ~= nil and not is_list(list) then
      local got = type(list) == "table" and "table of keys" or type(list)
      refuse(depth, "wf.append adds to a list, but the rules so far have a " .. got .. " here")
    end
    local changes, stated, length = {}, {}, 0
    while rawget(list, length + 1) ~= nil do
      length = length + 1
    end
    for i, item in native.raw_pairs(apply_markers(items, depth)) do
      changes[length + i], stated[length + i] = item, "append"
      rawset(list, length + i, item)
    end
    return changes, stated
  end

  local function merge(target, patch, depth)
    local changes, stated = {}, {}
    for key, value in native.raw_pairs(patch) do
      local old = rawget(target, key)
      keys[depth + 1] = key
      local how = appended[value] and "append" or true
      if how == "append" and old ~= nil then
        changes[key], stated[key] = append(old, value, depth + 1)
      elseif is_merged(old, value) then
        changes[key], stated[key] = merge(old, value, depth + 1)
      else
        changes[key], stated[key] = apply_markers(value, depth + 1), how
        rawset(target, key, changes[key])
      end
    end
    return changes, stated
  end

  return function(text, name, find, is_last)
    local patch, changes, stated = run(text, name, find), nil, nil
    local is_edited = type(patch) == "function"
    if is_edited then
      rules = rules or {}
      patch = patch(rules)
    elseif type(patch) ~= "table" then
      local got = patch == nil and "nothing" or "a " .. type(patch)
      error("a rule script must return a table or a function, but this one returns " .. got, 0)
    end
    native.count_instructions(false)
    if appended[patch] then
      error("wf.append needs a key, as in `return { on_turn = wf.append(hook) }`", 0)
    elseif not rules then
      rules = patch
      for list in next, appended do
        appended[list] = nil -- in the first script, each starts a list
      end
    elseif type(patch) == "table" and not rawequal(patch, rules) then
      if is_edited then
        unshare_rules()
      end
      changes, stated = merge(rules, tree_of(patch, true), 0)
    end
    if changes and not (is_edited or is_last) then
      return changes, stated, true
    end
    unshare_rules()
    seen = is_last and {} or seen
    return rules, stated, false
  end
end
