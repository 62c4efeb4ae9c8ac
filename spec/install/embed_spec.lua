local shell = require("spec.support.shell")

describe("#install examples/embed", function()
  local folder

  lazy_setup(function()
    folder = shell.folder()
    -- An engine's own flags reach a subdirectory, and fast math is a common one.
    local line = "cmake -S %s -B build -DCMAKE_C_FLAGS=-ffast-math -DWAYFARE_WERROR=ON "
      .. "-DCMAKE_DISABLE_FIND_PACKAGE_wayfare=ON && cmake --build build --parallel 2"
    shell.must(line:format(shell.quote(shell.root .. "/examples/embed")), { folder = folder })
  end)

  lazy_teardown(function()
    shell.remove(folder)
  end)

  it("prints what the manual says, with no file beside it", function()
    local line = "mkdir alone && cp build/embed alone && cd alone && "
      .. "LUA_PATH= LUA_CPATH= ./embed"
    local claimed = shell.read("docs/embedding.md"):match("```text\n(path: .-)```")
    assert.equal(claimed, shell.must(line, { folder = folder }))
  end)

  it("is told if wayfare_preload was compiled for another Lua", function()
    local line = 'cc -o "$AT/mixed" -Icsrc -Icsrc/embed/include -I/usr/include/lua5.3 '
      .. "csrc/embed/preload.c examples/embed/main.c "
      .. '"$AT/build/wayfare/csrc/embed/libwayfare.a" -llua5.4 -lm'
    shell.must(line, { env = { AT = folder } })
    assert.matches("version mismatch", shell.run("ulimit -c 0 && ./mixed", { folder = folder }).err)
  end)

  it("gets no module, build type, shared library or install rule from wayfare", function()
    local function run(line)
      return shell.must(line, { folder = folder })
    end
    assert.equal("", run("find build -name core.so"))
    assert.matches("\nCMAKE_BUILD_TYPE:STRING=\n", run("cat build/CMakeCache.txt"))
    assert.not_matches("zstd", run("readelf -d build/embed"))
    assert.not_matches("Installing", run("cmake --install build --prefix installed"))
  end)
end)
