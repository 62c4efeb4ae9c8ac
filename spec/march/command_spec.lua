local command = require("spec.support.command")
local shell = require("spec.support.shell")
local wf = require("wayfare")

describe("wayfare march", function()
  local here = {}

  lazy_setup(function()
    here.folder = shell.folder({
      ["map.txt"] = "..f.#.\n",
      ["rules.lua"] = [[
        return { movement = { foot = { cost = { f = 3, ["#"] = false }, default = 1 } } }]],
    })
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  it("prints the distance, the arrival and a progress bar", function()
    local lines = {
      "march from 0,0 to 3,4",
      "distance  5",
      "duration  25",
      "depart    100",
      "arrive    125",
      "[############------------------] 40% at time 110: on 1,2, 15 left\n",
    }
    local text = command.text("march --from 0,0 --to 3,4 --speed 0.5,0.2 --depart 100 --at 110")
    assert.equal(table.concat(lines, "\n"), text)
  end)

  it("prints JSON that loses no digit, with a dump", function()
    local json = command.json("march --from -3,-4 --to 0,0 --speed 2 --arrive 1798200000123.456")
    assert.same({ 1798200000123.456, 5, 0 }, { json.arrive, json.distance, json.progress })
    assert.same({ col = -3, row = -4 }, json.cell)
    assert.equal(json.depart, wf.march(json.dump).depart)
  end)

  it("knows hexes, metrics, rounding and round worlds", function()
    local hexes = "march --grid hex --metric steps --from 3,1 --to 4,2 --speed 0.3 --round 1"
    assert.equal(3, command.json(hexes).duration)
    assert.equal(7, command.json(hexes .. " --offset even-r").duration)
    local torus = "march --world 801,0 --origin -400,0 --from 399,0 --to -399,4 --speed 1"
    assert.equal(5, command.json(torus).distance)
  end)

  it("follows the path with a map and rules, and goes straight without rules", function()
    local line = "march map.txt --from 0,0 --to 3,0 --speed 0.5 --at 8"
    local json = command.json(line .. " --rules rules.lua", here)
    assert.same({ 5, 10, { col = 2, row = 0 } }, { json.distance, json.arrive, json.cell })
    assert.equal(6, command.json(line, here).arrive)
  end)

  it("ends with 1 if there is no path", function()
    local result =
      command.run("march map.txt --rules rules.lua --from 0,0 --to 5,0 --speed 1", here)
    assert.same(
      { status = 1, out = "", err = "wayfare: no path for foot from 0,0 to 5,0: unreachable\n" },
      result
    )
  end)

  it("refuses bad input in one line", function()
    local trip = "march --from 0,0 --to 1,0 "
    for _, speed in ipairs { "0", "-1", "nan", "1,", "1,0" } do
      command.refuses("--speed: expected numbers above 0", trip .. "--speed " .. speed)
    end
    command.refuses("--speed", trip)
    command.refuses("--arrive", trip .. "--speed 1 --depart 0 --arrive 5")
    command.refuses("--rules: this needs a map", trip .. "--speed 1 --rules rules.lua", here)
    for _, option in ipairs({ "--wang", "--level", "--options", "--facing" }) do
      command.refuses(option .. ": this needs a map", trip .. "--speed 1 " .. option .. " 1,0")
    end
    command.refuses("metric: expected", trip .. "--speed 1 --metric steps")
    command.refuses("--to: 99999999,0 is past", "march --from 0,0 --to 99999999,0 --speed 1")
  end)
end)
