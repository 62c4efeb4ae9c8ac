local check = require("spec.support.check")
local save = require("wayfare.cli.save")
local shell = require("spec.support.shell")

describe("saving a file", function()
  local folder

  local function run(line)
    return shell.must(line, { folder = folder })
  end

  before_each(function()
    folder = shell.folder({ ["old.txt"] = "old" })
  end)

  after_each(function()
    shell.remove(folder)
  end)

  it("makes or replaces it, and leaves nothing else", function()
    save(folder .. "/it's $new", "new")
    save(folder .. "/old.txt", "changed")
    assert.equal("it's $new\nold.txt\n", run("ls -A"))
    assert.equal("newchanged", run("cat ./*"))
  end)

  it("keeps its permissions, and a link to it", function()
    run("chmod 640 old.txt && ln -s old.txt link")
    save(folder .. "/link", "changed")
    assert.equal("changed", shell.read(folder .. "/old.txt"))
    assert.matches("^l.*\n%-rw%-r%-%-%-%-%-", run("ls -ld link old.txt"))
  end)

  it("keeps the old text if the new does not fit", function()
    local script = [[print(pcall(require("wayfare.cli.save"), "old.txt", ("x"):rep(100000)))]]
    local said = run(("trap '' XFSZ; ulimit -f 8; %s -e %s"):format(shell.lua, shell.quote(script)))
    assert.equal("false\told.txt: File too large\n", said)
    assert.equal("old.txt\nold", run("ls -A && cat old.txt"))
  end)

  it("writes into a pipe, which stays a pipe", function()
    local script = shell.quote('require("wayfare.cli.save")("pipe", "text")')
    assert.equal(
      "text",
      run(
        ("mkfifo pipe; %s -e %s & timeout 60 cat pipe; wait; test -p pipe"):format(
          shell.lua,
          script
        )
      )
    )
  end)

  it("names a path that cannot be written", function()
    check.fails("/absent/a.txt: No such file or directory", save, folder .. "/absent/a.txt", "")
    check.fails(folder .. ": Is a directory", save, folder, "")
    assert.equal("old.txt\n", run("ls -A"))
  end)

  it("removes what a killed run left, but not the draft of one that is running", function()
    local script = shell.quote([[require("wayfare.cli.save")("old.txt", ("x"):rep(100000))]])
    local program = shell.lua .. " -e " .. script
    run("exec 2>/dev/null; ulimit -c 0; ulimit -f 8; " .. program .. " || true")
    assert.matches("^old%.txt\n.*%.tmp\n$", run("ls -A"))
    run("live=old.txt.wayfare-$$.tmp; touch old.txt.1.tmp $live; " .. program .. " && rm $live")
    assert.equal("old.txt\nold.txt.1.tmp\n", run("ls -A"))
  end)
end)
