local command = require("spec.support.command")
local files = require("spec.support.files")
local shell = require("spec.support.shell")
local wf = require("wayfare")

describe("wayfare convert", function()
  local here

  before_each(function()
    here = {
      folder = shell.folder({
        ["a.txt"] = ".#\n..\n",
        ["bad.txt"] = "..\n.\n",
        ["old.lua"] = "old",
      }),
    }
  end)

  after_each(function()
    shell.remove(here.folder)
  end)

  it("writes a save as Lua or JSON, or prints it", function()
    local start = "convert a.txt --grid hex --offset odd-q --legend '.=plain,#=wall' "
    for _, name in ipairs({ "old.lua", "new.json" }) do
      assert.equal("", command.text(start .. name, here))
      local map = assert(wf.load(here.folder .. "/" .. name))
      assert.same({ "odd-q", "plain wall/plain plain" }, { map.offset, files.picture(map) })
      assert.equal(shell.read(here.folder .. "/old.lua"), map:serialize())
    end
    assert.equal(shell.read(here.folder .. "/old.lua"), command.text("convert new.json -", here))
  end)

  it("takes --rules like the other commands", function()
    shell.write(here.folder .. "/rules.lua", "return {}")
    local save = command.text("convert a.txt -", here)
    assert.equal(save, command.text("convert a.txt - --rules rules.lua", here))
    command.refuses("old.lua:1: ", "convert a.txt - --rules old.lua", here)
  end)

  it("leaves the folder as it was when it fails", function()
    command.refuses("bad.txt:2: 1 cells", "convert bad.txt old.lua", here)
    command.refuses("must end in .lua or .json", "convert a.txt bad.txt", here)
    command.refuses("gone/a.lua: No such file", "convert a.txt gone/a.lua", here)
    shell.write(here.folder .. "/a.txt", (("ab"):rep(50) .. "\n"):rep(100))
    local full =
      shell.run("trap '' XFSZ; ulimit -f 2; " .. command.line .. " convert a.txt old.lua", here)
    assert.same({ 2, "wayfare: old.lua: File too large\n" }, { full.status, full.err })
    assert.equal("old", shell.read(here.folder .. "/old.lua"))
    assert.same({ "a.txt", "bad.txt", "old.lua" }, shell.glob("*", here.folder))
  end)
end)
