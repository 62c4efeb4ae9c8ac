local command = require("spec.support.command")
local shell = require("spec.support.shell")

local function lines(...)
  return table.concat({ ... }, "\n") .. "\n"
end

describe("the terminal drawing", function()
  local folder

  local function draw(arguments, env)
    return command.text(arguments, { folder = folder, env = env })
  end

  local function grid(arguments)
    return draw(arguments):match("\n\n(.-\n)\n")
  end

  lazy_setup(function()
    folder = shell.folder({
      ["map.txt"] = "ab.\n.#c\n",
      ["large.lua"] = 'return { grid = "square", width = 500, height = 400, fill = "plain" }',
      ["names.lua"] = [[return { grid = "square", rows = { "abcd" }, origin = { -2, -10 },
        legend = { a = "sand", b = "snow", c = "\27[2Jx", d = false } }]],
      ["rules.lua"] = "return { movement = { foot = { default = 1 } } }",
    })
  end)

  lazy_teardown(function()
    shell.remove(folder)
  end)

  it("sets squares in a lattice", function()
    assert.equal(lines("   0  1  2", "0  a  b  .", "1  .  #  c"), grid("show map.txt"))
  end)

  it("pushes the rows of hexes and of staggered squares", function()
    local odd = lines("   0   1   2", "0  a   b   .", "1    .   #   c")
    assert.equal(odd, grid("show map.txt --grid hex"))
    assert.equal(odd, grid("show map.txt --offset odd-r"))
    local even = lines("   0   1   2", "0    a   b   .", "1  .   #   c")
    assert.equal(even, grid("show map.txt --grid hex --offset even-r"))
  end)

  it("pushes columns down by a line", function()
    local odd = lines("   0   1   2", "0  a       .", "       b", "1  .       c", "       #")
    assert.equal(odd, grid("show map.txt --grid hex --offset odd-q"))
    local even = lines("   0   1   2", "0      b", "   a       .", "1      #", "   .       c")
    assert.equal(even, grid("show map.txt --grid hex --offset even-q"))
  end)

  it("gives each terrain its own symbol, and a hole none", function()
    local text = draw("show names.lua")
    assert.matches("\n%-10  s  n  J\n", text)
    assert.matches("J ?[2Jx  s sand  n snow", text, 1, true)
  end)

  it("has color only where it is wanted", function()
    assert.not_matches("\27", draw("show map.txt"))
    assert.matches("\27%[38;5;%d+;48;5;%d+m a \27%[0m", draw("show map.txt", { FORCE_COLOR = "1" }))
    assert.matches(
      "48;2;%d+;%d+;%d+m",
      draw("show map.txt", { FORCE_COLOR = "1", COLORTERM = "truecolor" })
    )
    assert.not_matches("\27", draw("show map.txt", { FORCE_COLOR = "1", NO_COLOR = "1" }))
  end)

  it("has color on a terminal", function()
    local function on_terminal(no_color)
      local env = { TERM = "xterm", NO_COLOR = no_color, FORCE_COLOR = false, SHELL = "/bin/sh" }
      local line = ("script -qec %s typescript"):format(
        shell.quote(command.line .. " show map.txt")
      )
      return shell.must(line, { folder = folder, env = env })
    end
    assert.matches("\27%[38;", on_terminal(false))
    assert.matches("0  a  b  %.", on_terminal("1"))
  end)

  it("crops a large map to the result", function()
    local text = draw("reach large.lua --rules rules.lua --from 250,200 --budget 1")
    assert.matches("(tiles 246,196 to 254,204 of 500 x 400)", text, 1, true)
    assert.matches("\n200  .  .  .  1  @  1  .  .  .\n", text, 1, true)
  end)

  it("scales down what is still too wide, and loses no mark", function()
    local text =
      draw("path large.lua --rules rules.lua --from 1,1 --to 498,398", { COLUMNS = "64" })
    assert.matches("each symbol stands for 17 x 17 tiles", text, 1, true)
    assert.matches("\n  0 @ .*o.*X\n\n", text)
    for line in text:gmatch("[^\n]+") do
      assert.is_true(#line <= 64, line)
    end
  end)
end)
