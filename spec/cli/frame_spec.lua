local command = require("spec.support.command")
local shell = require("spec.support.shell")
local wf = require("wayfare")

describe("the command", function()
  local here

  lazy_setup(function()
    here = {
      folder = shell.folder({
        ["map.txt"] = "..f\n.#.\n",
        ["ragged.txt"] = "...\n..\n",
        ["rules.lua"] = "return { movement = { foot = { default = 1 }, horse = { default = 2 } } }",
        ["empty.lua"] = "return {}",
        ["broken.lua"] = "return {\n  movement = = }",
        ["raises.lua"] = 'error("one\\ntwo \\27[2J")',
        ["typo.lua"] = "return { movement = { foot = { default = 1, diagonals = 2 } } }",
        ["mod.lua"] = 'return { movement = { foot = { corners = "round" } } }',
        ["chatty.lua"] = 'print("hello", 1) return {}',
        ["argparse.lua"] = 'error("loaded from the current folder")',
      }),
    }
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  it("prints its version", function()
    assert.equal("wayfare " .. wf.version .. "\n", command.text("--version"))
  end)

  it("has help and a section of the manual for every subcommand", function()
    local help, manual = command.text("--help"), shell.read("docs/command.md")
    for _, path in ipairs(shell.glob("lua/wayfare/cli/commands/*.lua")) do
      local name = path:match("(%w+)%.lua$")
      assert.matches("\n +" .. name .. " +%u", help)
      assert.matches("\n## " .. name .. "\n", manual)
      for option in command.text(name .. " --help"):gmatch("%s(%-%-%l[%l-]*)") do
        assert(
          manual:find("`" .. option:gsub("%-", "%%-") .. "[` ]"),
          "not in the manual: " .. option
        )
      end
    end
  end)

  it("loads no module from the current folder", function()
    assert.equal(3, command.json("show map.txt", here).width)
  end)

  it("says what to install when a rock is missing", function()
    local path = ("%s/lua/?.lua;%s/lua/?/init.lua"):format(shell.root, shell.root)
    command.refuses("luarocks install argparse", "--help", { env = { LUA_PATH = path } })
  end)

  local REACH = "reach map.txt --rules rules.lua --unit foot "
  for _, case in ipairs({
    { "a command is required", "" },
    { "unknown command 'pth'; did you mean 'path'?", "pth" },
    { "unknown option '--jsn'; did you mean '--json'?", "show map.txt --jsn" },
    { "missing argument 'map'", "show" },
    { "absent.txt: No such file", "show absent.txt" },
    { "ragged.txt:2: ", "show ragged.txt" },
    { "--legend: expected pairs", "show map.txt --legend plain" },
    { "must be one of 'square', 'hex'", "show map.txt --grid round" },
    { "missing option '--budget'", REACH .. "--from 0,0" },
    { "--budget: expected a number of at least 0, got '-1'", REACH .. "--from 0,0 --budget -1" },
    { "got 'nan'", REACH .. "--from 0,0 --budget nan" },
    { "got '1e999'", REACH .. "--from 0,0 --budget 1e999" },
    {
      "--from: expected two whole numbers such as 3,4, got '1.5,0'",
      REACH .. "--from 1.5,0 --budget 1",
    },
    { "--from: 3,0 is off the map, which runs from 0,0 to 2,1", REACH .. "--from 3,0 --budget 1" },
    { "is off the map", REACH .. "--from 99999999999999999999,0 --budget 1" },
    { "--enemy: -1,0 is off the map", REACH .. "--from 0,0 --budget 1 --enemy -1,0" },
    {
      "--extra-cost: the map has no layer 'heat'",
      REACH .. "--from 0,0 --budget 1 --extra-cost heat",
    },
    {
      "wayfare: --near: expected a whole number",
      "path map.txt --rules rules.lua --unit foot --from 0,0 --to 1,0 --near 0.5",
    },
    { "missing option '--rules'", "path map.txt --from 0,0 --to 1,0" },
    { "'--unit': one of foot, horse", "path map.txt --rules rules.lua --from 0,0 --to 1,0" },
    { "did you mean 'horse'?", "path map.txt --rules rules.lua --unit hors --from 0,0 --to 1,0" },
    { "no `movement` table", "path map.txt --rules empty.lua --from 0,0 --to 1,0" },
    { "broken.lua:2: ", "path map.txt --rules broken.lua --from 0,0 --to 1,0" },
    { "raises.lua:1: one two ", "path map.txt --rules raises.lua --from 0,0 --to 1,0" },
    {
      "mod.lua: movement.foot: corners: ",
      REACH .. "--rules mod.lua --rules empty.lua --from 0,0 --budget 1",
    },
    { "diagonals", "path map.txt --rules typo.lua --from 0,0 --to 1,0" },
  }) do
    it("refuses in one line: " .. case[2], function()
      command.refuses(case[1], case[2], here)
    end)
  end

  it("passes no control character from a script to the terminal", function()
    local result = command.run("path map.txt --rules raises.lua --from 0,0 --to 1,0", here)
    assert.not_matches("\27", result.err)
  end)

  it("keeps what a script prints out of the answer", function()
    local result = command.run(REACH .. "--rules chatty.lua --from 0,0 --budget 0 --json", here)
    assert.equal("chatty.lua: hello 1\n", result.err)
    assert.matches("^%b{}\n$", result.out)
  end)

  it("reports output that cannot be written", function()
    command.refuses("standard output: ", "show map.txt >&-", here)
  end)
end)
