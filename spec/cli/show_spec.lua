local command = require("spec.support.command")
local shell = require("spec.support.shell")

-- The text that an SVG picture shows. It must be well-formed.
local function words_in(svg)
  local words = {}
  local parser = require("lxp").new({
    CharacterData = function(_, text)
      words[#words + 1] = text
    end,
  })
  assert(parser:parse(svg))
  assert(parser:parse())
  return table.concat(words)
end

describe("on the command line", function()
  local here

  lazy_setup(function()
    here = {
      folder = shell.folder({
        ["map.txt"] = "..,\n=#.\n",
        ["rules.lua"] = [[return { movement = {
          ["<a&b>"] = { cost = { ["#"] = false, [","] = 2.5 }, default = 1 } } }]],
      }),
    }
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  describe("show", function()
    it("reads a text map as its options say", function()
      assert.same(
        {
          grid = "hex",
          offset = "even-q",
          origin = { col = 0, row = 0 },
          width = 3,
          height = 2,
          terrains = {
            { name = "plain", count = 3 },
            { name = "road", count = 1 },
            { name = "swamp", count = 1 },
          },
        },
        command.json(
          "show map.txt --grid hex --offset even-q --legend .=plain,,=swamp,#= --legend ==road",
          here
        )
      )
    end)

    it("lists what each terrain costs a unit", function()
      assert.matches(
        "# # (impassable)  , , (2.5)  . . (1)",
        command.text("show map.txt --rules rules.lua", here),
        1,
        true
      )
    end)
  end)

  describe("--svg", function()
    it("writes a picture beside the usual output", function()
      for name, query in pairs({
        reach = "--budget 2 --to 0,1 --attack 1",
        path = "--to 2,1 --per-turn 3",
      }) do
        local arguments = name .. " map.txt --rules rules.lua --from 0,0 " .. query
        assert.equal(
          command.text(arguments, here),
          command.text(arguments .. " --svg out.svg", here)
        )
        local words = words_in(shell.read(here.folder .. "/out.svg"))
        assert.matches(command.text(arguments, here):match("^<a&b>[^\n]*"), words, 1, true)
        assert.matches("route", words)
      end
    end)

    it("writes to standard output for -", function()
      assert.matches("3 x 2 squares", words_in(command.text("show map.txt --svg -", here)))
      command.refuses("cannot both", "show map.txt --svg - --json", here)
    end)

    it("never overwrites an input", function()
      command.refuses("./map.txt is an input", "show map.txt --svg ./map.txt", here)
      command.refuses(
        "rules.lua is an input",
        "show map.txt --rules rules.lua --svg rules.lua",
        here
      )
      assert.equal("..,\n=#.\n", shell.read(here.folder .. "/map.txt"))
    end)

    it("names a file that cannot be written", function()
      command.refuses("absent/a.svg: No such file", "show map.txt --svg absent/a.svg", here)
    end)
  end)
end)
