-- The command ./dev bundle. A script stands in for zig, so nothing is compiled.
local shell = require("spec.support.shell")
local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

-- It writes its target into the output, which is its last argument, and cannot build for $BROKEN.
local ZIG = [[#!/bin/sh
for output; do :; done
case $3 in *$BROKEN*) echo "zig: broken" && exit 1 ;; esac
printf %s "$3" >"$output"
]]

describe("./dev bundle", function()
  local folder

  -- The only programs in reach are these, so there is no dpkg and no mingw-w64.
  before_each(function()
    folder = shell.folder { ["bin/zig"] = ZIG, ["tmp/.keep"] = "" }
    local programs = "bash basename cat cp cut dirname find getconf mkdir mktemp mv rm sed sort"
    local link = 'chmod +x zig && for name in %s; do ln -s "$(command -v $name)" .; done'
    shell.must(link:format(programs), { folder = folder .. "/bin" })
  end)

  after_each(function()
    assert.same({}, shell.glob("tmp/* game/wayfare.*", folder))
    shell.remove(folder)
  end)

  local function bundle(arguments, broken)
    local line = 'PATH="$PWD/bin" TMPDIR="$PWD/tmp" BROKEN=%s %s bundle %s'
    line = line:format(broken or "nothing", shell.quote(shell.root .. "/dev"), arguments)
    return shell.run(line, { folder = folder })
  end

  local function binaries()
    return table.concat(shell.glob("*", folder .. "/game/wayfare/native"), " ")
  end

  for arguments, made in pairs {
    ["game --only linux-arm64"] = "linux-arm64.so",
    ["--only macos game"] = "osx-arm64.so osx-x64.so",
    ["game --only=linux,linux-x64 --only osx-x64"] = "linux-arm64.so linux-x64.so osx-x64.so",
  } do
    it("says what it made for " .. arguments, function()
      local result, said = bundle(arguments), {}
      for name in result.err:gmatch("dev: built (%S+)") do
        table.insert(said, name)
      end
      table.sort(said)
      assert.same({ 0, "game/wayfare\n" }, { result.status, result.out })
      assert.same({ made, made }, { binaries(), table.concat(said, " ") })
    end)
  end

  it("names every binary that it could not make, and writes nothing", function()
    local result = bundle("game", "aarch64-macos")
    assert.equal(2, result.status)
    assert.matches("this needs mingw-w64", result.err, 1, true)
    assert.matches("could not build windows-x64 osx-arm64,", result.err, 1, true)
    assert.same({}, shell.glob("game", folder))
  end)

  it("leaves the earlier bundle as it was after a failure", function()
    bundle("game --only linux")
    shell.write(folder .. "/game/wayfare/native/linux-x64.so", "earlier")
    shell.must("cp -R game before", { folder = folder })
    assert.equal(2, bundle("game --only linux", "aarch64").status)
    shell.must("diff -r before game", { folder = folder })
  end)

  it("updates in place, and says which binaries it kept", function()
    bundle("game --only linux")
    shell.write(folder .. "/game/wayfare/native/linux-x64.so", "earlier")
    shell.write(folder .. "/game/wayfare/native/bsd-x64.so", "mine")
    shell.write(folder .. "/game/wayfare/retired.lua", "")
    assert.matches("kept native/bsd-x64.so", bundle("game --only linux-x64").err, 1, true)
    assert.equal("bsd-x64.so linux-arm64.so linux-x64.so", binaries())
    assert.equal("x86_64-linux-gnu.2.17", shell.read(folder .. "/game/wayfare/native/linux-x64.so"))
    assert.is_nil(shell.read(folder .. "/game/wayfare/retired.lua"))
  end)

  it("does not write over a folder that is something else", function()
    shell.write(folder .. "/game/wayfare/notes.lua", "mine")
    local result = bundle("game")
    assert.equal(2, result.status)
    assert.matches("is not a bundle", result.err)
    assert.equal("mine", shell.read(folder .. "/game/wayfare/notes.lua"))
  end)

  it("has help", function()
    local result = bundle("--help")
    assert.equal(0, result.status)
    assert.matches("^usage: ./dev bundle.*osx%-arm64", result.out)
  end)

  for arguments, cause in pairs {
    ["game --only amiga"] = "no system 'amiga'",
    ["game --only"] = "--only: expected some of",
    ["game --olny linux"] = "no option '--olny'",
    ["game other"] = "expected one folder",
  } do
    it("refuses " .. arguments, function()
      local result = bundle(arguments)
      assert.equal(2, result.status)
      assert.matches(cause, result.err, 1, true)
      assert.same({}, shell.glob("game", folder))
    end)
  end
end)
