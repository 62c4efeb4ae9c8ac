local command = require("spec.support.command")
local shell = require("spec.support.shell")

describe("wayfare view", function()
  local VIEW = "view map.txt --grid square --rules rules.lua --unit guard "
  local here

  lazy_setup(function()
    here = {
      folder = shell.folder({
        ["map.txt"] = "...#.f.\n",
        ["rules.lua"] = [[return { vision = {
          guard = { opaque = "#", hinder = { f = 1.5 } }, bad = { opaqe = {} } } }]],
      }),
    }
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  local function columns(arguments)
    local list = {}
    for i, cell in ipairs(command.json(VIEW .. arguments, here).cells) do
      list[i] = cell.col
    end
    return list
  end

  it("draws the view in the terminal", function()
    local text = command.text(VIEW .. "--from 1,0 --radius 5", here)
    assert.matches("^guard at 1,0 with radius 5 sees 4 cells\n", text)
    assert.matches("%. *@ *%. *# *\n", text)
  end)

  it("lists the cells as JSON", function()
    assert.same({
      unit = "guard",
      from = { col = 4, row = 0 },
      radius = 1,
      cells = {
        { col = 3, row = 0, terrain = "#" },
        { col = 4, row = 0, terrain = "." },
        { col = 5, row = 0, terrain = "f" },
      },
    }, command.json(VIEW .. "--from 4,0 --radius 1", here))
  end)

  it("takes a cone, across a seam too, and blocked tiles", function()
    assert.same({ 1, 2, 3 }, columns("--from 1,0 --toward 2,0 --arc 60"))
    assert.same({ 0, 1, 5, 6 }, columns("--from 1,0 --toward 6,0 --wrap x"))
    assert.same({ 0, 1 }, columns("--from 0,0 --blocked 1,0"))
  end)

  it("traces the line to a tile", function()
    local text = command.text(VIEW .. "--from 0,0 --to 6,0", here)
    local heading =
      "guard at 0,0 does not see 6,0: blocked by # at 3,0\n5 cells between, hindrance 1.5"
    assert.equal(heading, text:match("^.-\n[^\n]*"))
    assert.matches("@ *%* *%* *! *%* *%* *X", text)
    assert.matches("^guard at 4,0 sees 6,0\n", command.text(VIEW .. "--from 4,0 --to 6,0", here))
    assert.matches(
      "it is out of the radius\n",
      command.text(VIEW .. "--from 4,0 --to 6,0 --radius 1", here)
    )
    assert.matches(
      "it is out of the cone\n",
      command.text(VIEW .. "--from 4,0 --to 6,0 --toward 0,0", here)
    )
    local wall = { col = 3, row = 0 }
    assert.same(
      { seen = false, hindrance = 0, cells = { wall }, blocker = wall },
      command.json(VIEW .. "--from 2,0 --to 4,0", here).trace
    )
    assert.matches(
      "<svg.*blocker.*</svg>",
      command.text(VIEW .. "--from 0,0 --to 6,0 --svg -", here)
    )
    command.refuses("--to: 9,0 is off the map", VIEW .. "--from 0,0 --to 9,0", here)
  end)

  it("writes a picture", function()
    local picture = command.text(VIEW .. "--from 1,0 --svg -", here)
    assert.matches("<svg.*guard at 1,0 sees 4 cells.*</svg>", picture)
  end)

  it("refuses bad input in one line", function()
    command.refuses(
      "--radius: expected a number of at least 0",
      VIEW .. "--from 0,0 --radius=-1",
      here
    )
    command.refuses("--radius: expected", VIEW .. "--from 0,0 --radius nan", here)
    command.refuses("--from: 9,0 is off the map", VIEW .. "--from 9,0", here)
    command.refuses("--arc: needs --toward", VIEW .. "--from 0,0 --arc 90", here)
    command.refuses("--toward: expected a tile other", VIEW .. "--from 0,0 --toward 0,0", here)
    command.refuses("opaqe: unknown key", VIEW:gsub("guard", "bad") .. "--from 0,0", here)
  end)
end)
