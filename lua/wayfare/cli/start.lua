-- The script that the command `wayfare` runs.

-- The current folder may be a stranger's mod, so no module is ever loaded from it.
for _, key in ipairs({ "path", "cpath" }) do
  package[key] = (";" .. package[key]):gsub(";%.[/\\]%?[^;]*", ""):sub(2)
end

-- LuaRocks leaves its own tree off the search paths of a command installed with --deps-mode=none.
local tree, version = arg[0]:match("^(.*)/lib/luarocks/rocks%-(%d%.%d)/wayfare/")
if tree then
  local modules = ("%s/share/lua/%s"):format(tree, version)
  package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(modules, modules, package.path)
  package.cpath = ("%s/lib/lua/%s/?.so;%s"):format(tree, version, package.cpath)
end

os.exit(require("wayfare.cli.main")(arg))
