-- Inspects what `./dev test-release` has made and unzipped.
local shell = require("spec.support.shell")
local wf = require("wayfare")

local FOLDER = shell.root .. "/build/test-release"
local NATIVE = FOLDER .. "/lib/wayfare/native"

local function run(line, folder)
  return shell.must(line, { folder = folder or NATIVE })
end

-- Every match, sorted and joined by spaces.
local function all(text, pattern)
  local found = {}
  for word in text:gmatch(pattern) do
    table.insert(found, word)
  end
  table.sort(found)
  return table.concat(found, " ")
end

describe("#release the downloads", function()
  it("match their checksums", function()
    assert.equal(
      ("wayfare-V.zip: OK\nwayfare-V-1.src.rock: OK\n"):gsub("V", wf.version),
      run("sha256sum --check SHA256SUMS", FOLDER)
    )
  end)

  it("have one folder, with the license and a binary for each desktop", function()
    assert.equal("wayfare\n", run("ls -A lib", FOLDER))
    assert.equal(shell.read("LICENSE"), shell.read(FOLDER .. "/lib/wayfare/LICENSE"))
    assert.same(
      { "linux-arm64.so", "linux-x64.so", "osx-arm64.so", "osx-x64.so", "windows-x64.dll" },
      shell.glob("*", NATIVE)
    )
  end)
end)

for file, machine in pairs { ["linux-x64.so"] = "X86-64", ["linux-arm64.so"] = "AArch64" } do
  describe("#release " .. file, function()
    it("is for its processor, and exports only the entry point", function()
      assert.matches(machine, run("llvm-readelf --file-header " .. file), 1, true)
      assert.equal("luaopen_wayfare_core\n", run("llvm-nm -D --defined-only -j " .. file))
    end)

    it("needs only Lua and glibc 2.17", function()
      assert.equal("libc.so.6 libm.so.6", all(run("llvm-objdump -p " .. file), "NEEDED +(%S+)"))
      for symbol in run("llvm-nm -D --undefined-only -j " .. file):gmatch("%S+") do
        local minor = tonumber(symbol:match("@GLIBC_2%.(%d+)") or math.huge)
        assert(symbol:find("^lua") or minor <= 17, symbol)
      end
    end)
  end)
end

describe("#release windows-x64.dll", function()
  it("is for x86-64, and exports only the entry point", function()
    local exports = run("llvm-readobj --coff-exports windows-x64.dll")
    assert.matches("Arch: x86_64", exports)
    assert.equal("luaopen_wayfare_core", all(exports, "Name: (%S+)"))
  end)

  it("needs only LÖVE's Lua and Windows' own libraries", function()
    local headers = run("llvm-objdump -p windows-x64.dll")
    assert.equal("KERNEL32.dll lua51.dll msvcrt.dll", all(headers, "DLL Name: (%S+)"))
  end)
end)

local function headers_of(file)
  return run("llvm-objdump --macho --private-headers " .. file)
end

for file, expected in pairs {
  ["osx-x64.so"] = { cpu = "X86_64", oldest = "version 10.11" },
  ["osx-arm64.so"] = { cpu = "ARM64", oldest = "minos 11.0" },
} do
  describe("#release " .. file, function()
    it("is a library for its processor and the oldest system", function()
      assert.matches("MH_MAGIC_64 +" .. expected.cpu .. " [^\n]* DYLIB ", headers_of(file))
      assert.matches(expected.oldest, headers_of(file), 1, true)
    end)

    it("exports only the entry point, and the linker's own two names", function()
      local exports = run("llvm-objdump --macho --exports-trie " .. file)
      assert.equal(
        "___dso_handle __mh_dylib_header _luaopen_wayfare_core",
        all(exports, "0x%x+ +(%S+)")
      )
    end)

    it("takes Lua from the host, and all else from libSystem", function()
      local imports = run("llvm-objdump --macho --bind --lazy-bind " .. file)
      assert.matches("flat%-namespace +_lua_newuserdata\n", imports)
      for library, symbol in imports:gmatch("0x%x+[^\n]- (%S+) +(%S+)\n") do
        assert.equal(symbol:find("^_lua") and "flat-namespace" or "libSystem", library, symbol)
      end
    end)

    it("has room for the command that codesign adds", function()
      local headers = headers_of(file)
      local commands_end = 32 + headers:match("DYLIB +%d+ +(%d+)")
      assert.is_true(headers:match("\n +offset (%d+)") - commands_end >= 16)
    end)
  end)
end

describe("#release osx-arm64.so", function()
  -- Apple's processors run no unsigned code. The signature is a big-endian list of blobs, of which
  -- the first is the code directory: a SHA-256 of each page of the file, up to the signature.
  it("has an ad-hoc signature that matches every page", function()
    local bytes = shell.read(NATIVE .. "/osx-arm64.so")
    local function hex(offset, size)
      return (("%02x"):rep(size)):format(bytes:byte(offset + 1, offset + size))
    end
    local function number(offset, size)
      return tonumber(hex(offset, size or 4), 16)
    end
    local start = tonumber(headers_of("osx-arm64.so"):match("LC_CODE_SIGNATURE.-dataoff (%d+)"))
    local directory = start + number(start + 16)
    assert.same({ "fade0cc0", "fade0c02" }, { hex(start, 4), hex(directory, 4) })
    assert.equal(2, number(directory + 12) % 4, "the ad-hoc flag")
    assert.equal(start, number(directory + 32), "the signed length")

    local signed = {}
    for page = 1, number(directory + 28) do
      signed[page] = hex(directory + number(directory + 16) + 32 * (page - 1), 32) .. "  -\n"
    end
    local line = "head -c %d osx-arm64.so | split -b %d --filter=sha256sum"
    assert.equal(run(line:format(start, 2 ^ number(directory + 39, 1))), table.concat(signed))
  end)
end)
