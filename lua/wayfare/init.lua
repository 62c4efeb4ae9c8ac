-- The module `wayfare`: the native module, and the parts written in Lua, which load when they
-- are first called.
local core = require("wayfare.core")

---@class wayfare
local wf = {}

for name, value in pairs(core) do
  if name ~= "internal" then
    wf[name] = value
  end
end

---@param module string
---@param name? string of one of its functions, unless the module is the function
---@return function
local function on_first_call(module, name)
  return function(...)
    return (name and require(module)[name] or require(module))(...)
  end
end

wf.load = on_first_call("wayfare.formats.load")
wf.order_mods = on_first_call("wayfare.script.mods", "order")
wf.ruleset = on_first_call("wayfare.script.rulesets", "load")
wf.reload_rules = on_first_call("wayfare.script.rulesets", "reload")
wf.rule_state = on_first_call("wayfare.script.rulesets", "state")
wf.rule_source = on_first_call("wayfare.script.rulesets", "source")
wf.rule_conflicts = on_first_call("wayfare.script.rulesets", "conflicts")
core.internal.map_methods.serialize = on_first_call("wayfare.formats.serialize")

-- The FFI is slower than the C API unless it is compiled, and LuaJIT 2.0 cannot compile its checks.
local jit = rawget(_G, "jit")
if jit and jit.version_num >= 20100 and jit.status() then
  require("wayfare.luajit")
end

return wf
