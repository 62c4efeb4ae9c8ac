-- Runs inside the sandbox, and decides what scripts can reach.
--
-- The function is carried over as bytecode, so it can use no local of this file. Its globals are
-- those that csrc/bind/script/library.c sets up, which no script ever sees.

---@param print_line fun(line: string, script: string) where `print` leads
---@param exposed table<string, any> more globals
---@param field_of fun(map: wayfare.Map, key: string): any reads a field in the game's state
---@param undefined? fun(name: string) is called with each undefined global that a script reads
---@return fun(text: string, name: string, find: function): any run runs a script's text
---@return fun(saved: table) set_state replaces the content of wf.state
return function(print_line, exposed, field_of, undefined)
  local native = _G --[[@as table<string, any>]]
  local PRINT_INSTRUCTIONS = 500
  native.count_instructions(false)
  native.fetch_map_fields(field_of)

  local function pick(library, names)
    local picked = {}
    for _, name in ipairs(names) do
      picked[name] = library[name]
    end
    return picked
  end

  local function copy(from, to)
    for key, value in next, from do
      to[key] = value
    end
    return to
  end

  -- stylua: ignore
  local basics = pick(native, {
    "assert", "error", "getmetatable", "ipairs", "next", "pairs", "rawequal", "rawget",
    "rawset", "select", "setmetatable", "tonumber", "tostring", "type", "_VERSION",
  })
  -- stylua: ignore
  local libraries = {
    string = pick(string, {
      "byte", "char", "find", "format", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse",
      "sub", "upper",
    }),
    math = pick(math, {
      "abs", "acos", "asin", "ceil", "cos", "deg", "exp", "floor", "fmod", "huge", "max", "min",
      "modf", "pi", "rad", "sin", "sqrt", "tan",
    }),
    table = table,
    coroutine = pick(coroutine, { "create", "status" }),
  }
  basics.unpack = native.table.unpack

  local string_metatable = getmetatable("")
  string_metatable.__index, string_metatable.__metatable = libraries.string, "string"

  function libraries.math.atan(y, x)
    return (native.math.atan2 or math.atan)(y, x or 1)
  end

  function libraries.math.log(x, base)
    return base and math.log(x) / math.log(base) or math.log(x)
  end

  -- LuaJIT's own overruns the stack if it is made to call itself, as `__call = pcall` does.
  function basics.pcall(...)
    return pcall(...)
  end

  local function call_handler(handler, ok, ...)
    if ok then
      return true, ...
    end
    return false, (select(2, pcall(handler, (...))))
  end

  -- Lua's own would run the handler of a halted script unmetered.
  function basics.xpcall(action, handler, ...)
    return call_handler(handler, pcall(action, ...))
  end

  local function resume(thread, ...)
    if coroutine.status(thread) ~= "suspended" then
      local state = coroutine.status(thread) == "dead" and "dead" or "non-suspended"
      return false, "cannot resume " .. state .. " coroutine"
    end
    native.make_room(thread, ...)
    return coroutine.resume(thread, ...)
  end
  libraries.coroutine.resume = resume

  function libraries.coroutine.yield(...)
    native.keep_room()
    return coroutine.yield(...)
  end

  local function rethrow(ok, ...)
    if not ok then
      error((...), 0)
    end
    return ...
  end

  -- Lua's own would close the variables of a halted coroutine unmetered.
  function libraries.coroutine.wrap(action)
    local thread = coroutine.create(action)
    return function(...)
      return rethrow(resume(thread, ...))
    end
  end

  local function new_print(script)
    return function(...)
      local words = { ... }
      for i = 1, select("#", ...) do
        words[i] = tostring(words[i])
      end
      local line = table.concat(words, "\t")
      native.spend(PRINT_INSTRUCTIONS + #line)
      print_line(line, script)
    end
  end

  -- The marks are for `inside.merge`. A marked table is a list like any other to a script.
  native.appended = setmetatable({}, { __mode = "k" })
  function native.wayfare.append(...)
    local items = { ... }
    for i = 1, select("#", ...) do
      if items[i] == nil then
        error(("wf.append: item %d is nil"):format(i), 2)
      end
    end
    native.appended[items] = true
    return items
  end

  -- An assignment would give one script a table that no other sees, and that is never saved.
  local module_metatable = { __index = { state = native.state }, __metatable = "wayfare" }
  function module_metatable.__newindex(module, key, value)
    if key ~= "state" then
      rawset(module, key, value)
    elseif not rawequal(value, native.state) then
      error("wf.state cannot be replaced: set its keys, as in wf.state.turn = 1", 2)
    end
  end

  local function set_state(saved)
    native.count_instructions(false)
    for key in next, native.state do
      rawset(native.state, key, nil)
    end
    for key, value in next, saved do
      rawset(native.state, key, value)
    end
  end

  local function new_require(globals, find)
    local LOADING = {}
    local loaded = { wayfare = setmetatable(copy(native.wayfare, {}), module_metatable) }
    return function(name)
      if type(name) ~= "string" then
        error("require: expected the name of a module, got a " .. type(name), 2)
      elseif loaded[name] == LOADING then
        error(('require: "%s" requires itself, or failed to load before'):format(name), 2)
      elseif loaded[name] == nil then
        local text, path = find(name)
        if not text then
          error(path, 2)
        end
        loaded[name] = LOADING
        local module = native.compile(text, path, globals)(name)
        loaded[name] = module == nil or module
      end
      return loaded[name]
    end
  end

  local function watch(globals)
    local reported = {}
    local function report(_, name)
      if type(name) == "string" and not reported[name] and undefined then
        reported[name] = true
        undefined(name)
      end
    end
    setmetatable(globals, { __index = report })
  end

  -- Each script has globals and libraries of its own, so that none can break another's.
  local function run(text, name, find)
    native.count_instructions(false)
    local globals = copy(basics, {})
    for library, functions in next, libraries do
      globals[library] = copy(functions, {})
    end
    globals._G, globals.print, globals.require =
      globals, new_print(name), new_require(globals, find)
    local script = native.compile(text, name, copy(exposed, globals))
    if undefined then
      watch(globals)
    end
    native.count_instructions(true)
    return (script())
  end

  return run, set_state
end
