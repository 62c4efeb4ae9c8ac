-- What the sources ask of a compiler. Clang stands in for MSVC: for those targets it defines MSVC's
-- macros in place of GCC's, and has its intrinsics.
local shell = require("spec.support.shell")

local function assemble(compiler, source)
  local line = "printf %%s %s | %s -std=c11 -Wall -Werror -Icsrc -S -o - -xc -"
  return shell.run(line:format(shell.quote(source), compiler))
end

-- The optimizer can prove this only if both scans are right, and then it drops the call.
local SCANS = [[
#include "core/base/bits.h"
_Static_assert(WF_SSE2 == %d && WF_NEON == %d, "vectors");
void wrong_answer(void);
void check(void) {
#pragma unroll
    for (int bit = 0; bit < 64; bit++) {
        if (wf_lowest_bit(UINT64_MAX << bit) != bit ||
            wf_highest_bit(UINT64_MAX >> bit) != 63 - bit) {
            wrong_answer();
        }
    }
}
int lowest(uint64_t word) { return wf_lowest_bit(word); }
int highest(uint64_t word) { return wf_highest_bit(word); }
]]

describe("#install bit scans and vectors", function()
  for _, case in ipairs {
    { "x86_64-pc-windows-msvc", sse2 = 1, scans = "bsf.*bsr" },
    { "i686-pc-windows-msvc -msse2", sse2 = 1, scans = "bsf.*bsr" },
    { "aarch64-pc-windows-msvc", neon = 1, scans = "rbit.*clz" },
    { "x86_64-linux-gnu", sse2 = 1, scans = "bsf.*bsr" },
    { "aarch64-linux-gnu", neon = 1, scans = "rbit.*clz" },
    { "x86_64-linux-gnu -DWF_PORTABLE", scans = "bsf.*bsr" },
    { "aarch64-linux-gnu -DWF_PORTABLE", scans = "rbit.*clz" },
  } do
    it("are the processor's own on " .. case[1], function()
      -- MSVC never defines __SSE2__, but clang does.
      local options = case[1]:gsub("msvc", "msvc -U__SSE2__")
      local source = SCANS:format(case.sse2 or 0, case.neon or 0)
      local result = assemble("clang -O2 -ffreestanding -target " .. options, source)
      assert.equal(0, result.status, result.err)
      assert.matches(case.scans, result.out)
      assert.not_matches("wrong_answer", result.out)
    end)
  end
end)

describe("#install arithmetic", function()
  -- Compiles for a Lua 5.4 whose luaconf.h has LUA_32BITS set to `bits32`.
  local function compile(options, bits32)
    local luaconf = shell.read("/usr/include/lua5.4/luaconf.h")
    local folder = shell.folder()
    shell.must("cp /usr/include/lua5.4/*.h .", { folder = folder })
    shell.write(folder .. "/luaconf.h", (luaconf:gsub("(#define LUA_32BITS%s+)0", "%1" .. bits32)))
    local compiler = ("gcc %s -isystem %s"):format(options, shell.quote(folder))
    local result = assemble(compiler, '#include "bind/compat.h"')
    shell.remove(folder)
    return result
  end

  it("is accepted as it usually is", function()
    assert.equal("", compile("", 0).err)
  end)

  it("is refused in a Lua with 32-bit numbers", function()
    assert.matches("error: [^\n]*build Lua without LUA_32BITS", compile("", 1).err)
  end)

  local on_x86 = shell.must("uname -m") == "x86_64\n" and it or pending
  on_x86("is refused on the x87", function()
    assert.matches("error: [^\n]*add %-msse2", compile("-mfpmath=387", 0).err)
  end)

  it("is refused with fast math", function()
    assert.matches("error: [^\n]*without fast math", compile("-ffast-math", 0).err)
    assert.matches("error: [^\n]*without fast math", compile("-ffinite-math-only", 0).err)
  end)
end)
