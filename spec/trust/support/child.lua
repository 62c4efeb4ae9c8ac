-- Runs the programs of spec/trust/inside, each in a Lua of its own, where a crash is one failure.
local shell = require("spec.support.shell")

local child = {}

local SOURCE = "spec/trust/inside/allocator.c"

-- Builds the module `allocator` beside wayfare's, from the same headers.
local function build()
  local folder = assert(package.cpath:match("([^;]*/build/[^;]*)/%?%.so"), "run this by ./dev")
  local headers = shell.read(folder .. "/CMakeCache.txt"):match("\nLUA_INCLUDE_DIR:%u+=([^\n]*)")
  local line = "[ MODULE -nt SOURCE ] && [ MODULE -nt CORE ] || "
    .. "{ cc -std=c11 -O1 -shared -fPIC -I csrc -I HEADERS -o MODULE.$$ SOURCE && "
    .. "mv MODULE.$$ MODULE; }"
  shell.must((line:gsub("%u%u+", {
    MODULE = shell.quote(folder .. "/allocator.so"),
    CORE = shell.quote(folder .. "/wayfare/core.so"),
    SOURCE = SOURCE,
    HEADERS = shell.quote(headers),
  })))
end

-- What the program prints. It must succeed within so many seconds of processor time.
function child.run(seconds, program, ...)
  build()
  local words =
    { ("ulimit -t %d; %s spec/trust/inside/%s.lua"):format(seconds, shell.lua, program) }
  for _, word in ipairs({ ... }) do
    words[#words + 1] = shell.quote(word)
  end
  return shell.must(table.concat(words, " "))
end

return child
