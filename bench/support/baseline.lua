-- The last release's native module, which `./dev bench` builds from the history, so that both can
-- be timed in one run. False without it.
local path = os.getenv("WAYFARE_BASELINE")

---@type wayfare|false
return path and assert(package.loadlib(path, "luaopen_wayfare_core"))() or false
