-- Compares the scenes with pinned.lua after every history, on any Lua and with no rocks.
--
--   run.lua --pin                     rewrites pinned.lua
--   run.lua --values PART [HISTORY]   prints a part's values, to compare two builds with diff
local scenes = require("spec.scenes.all")

local function pin()
  local digests = scenes.run("cold")
  local file = assert(io.open("spec/scenes/pinned.lua", "wb"))
  file:write("-- Written by `./dev lua spec/scenes/run.lua --pin`.\nreturn {\n")
  for _, name in ipairs(scenes.parts) do
    file:write(('  %s = "%s",\n'):format(name, digests[name]))
  end
  file:write(('  all = "%s",\n}\n'):format(digests.all))
  assert(file:close())
end

local function print_value(value)
  if type(value) == "number" then
    print(("%.17g"):format(value))
  elseif type(value) ~= "table" then
    print(value)
  end
end

local function compare()
  local pinned, same = require("spec.scenes.pinned"), true
  for _, history in ipairs(scenes.histories) do
    local digests, others = scenes.run(history), {}
    for _, name in ipairs(scenes.parts) do
      others[#others + 1] = digests[name] ~= pinned[name] and name or nil
    end
    if #others > 0 or digests.all ~= pinned.all then
      print(
        ("%s: %s, with other answers in: %s"):format(
          history,
          digests.all,
          table.concat(others, " ")
        )
      )
      same = false
    end
  end
  if same then
    local jit = rawget(_G, "jit")
    print(pinned.all .. "  " .. (jit and jit.version or _VERSION))
  end
  return same
end

if arg[1] == "--pin" then
  pin()
elseif arg[1] == "--values" then
  assert(require("spec.scenes.pinned")[arg[2]], "--values: expected the name of a part")
  scenes.run(arg[3] or "cold", { [arg[2]] = print_value })
else
  assert(not arg[1], "expected --pin, --values or no argument")
  os.exit(compare() and 0 or 1)
end
