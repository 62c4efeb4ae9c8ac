-- The script that the command `wayfare` runs.

-- The current folder may be a stranger's mod, so no module is ever loaded from it.
for _, key in ipairs({ "path", "cpath" }) do
  package[key] = (";" .. package[key]):gsub(";%.[/\\]%?[^;]*", ""):sub(2)
end

os.exit(require("wayfare.cli.main")(arg))
