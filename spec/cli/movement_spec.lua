local command = require("spec.support.command")
local shell = require("spec.support.shell")

local FILES = {
  ["map.txt"] = ".f..#.\n.#..#.\n....#.\n",
  ["far.lua"] = [[return { grid = "square", origin = { -16, -32 }, rows = { "..f" } }]],
  ["rules.lua"] = [[return { movement = { foot = {
    cost = { ["."] = 1, f = 3, ["#"] = false }, zoc = "stop" } } }]],
  ["tank.lua"] = "return { movement = { foot = { pivot = { back = 2 } } } }",
  ["open.txt"] = "...\n...\n...\n",
  ["king.lua"] = "return { movement = { foot = { diagonal = 1 } } }",
  ["mod.lua"] = "return { movement = { foot = { cost = { f = 9 } } } }",
}

-- The tiles of a list in JSON, each with the value of one more field if that is named.
local function tiles(cells, field)
  local words = {}
  for i, cell in ipairs(cells) do
    words[i] = cell.col .. "," .. cell.row .. (field and "=" .. tostring(cell[field]) or "")
  end
  return table.concat(words, " ")
end

describe("movement on the command line", function()
  local here

  lazy_setup(function()
    here = { folder = shell.folder(FILES) }
    local heat = require("wayfare").map({ grid = "square", rows = { "...", "..." } })
    heat:layer("heat"):set(heat:cell(1, 0), 1)
    shell.write(here.folder .. "/heat.lua", heat:serialize())
  end)

  lazy_teardown(function()
    shell.remove(here.folder)
  end)

  describe("reach", function()
    local REACH = "reach map.txt --rules rules.lua --from 0,0 "

    it("counts several turns", function()
      local arguments = REACH .. "--budget 1 --turns 2 --per-turn 2"
      local cells = command.json(arguments, here).cells
      assert.equal("0,0=1 0,1=1 0,2=2 1,2=2", tiles(cells, "turn"))
      local text = command.run(arguments, here).out
      assert.matches("reaches 4 cells in 2 turns.*\n2 2 2 %..*N first turn", (text:gsub(" +", " ")))
    end)

    it("starts with a full turn if there is no --budget", function()
      local answer = command.json(REACH .. "--per-turn 1 --turns 2", here)
      assert.same({ 1, "0,0=1 0,1=1 0,2=2" }, { answer.budget, tiles(answer.cells, "turn") })
    end)

    it("rounds numbers the same way on every runtime", function()
      local texts = { ["0.125"] = "0.13", ["0.001"] = "0", ["1e30"] = "1e+30" }
      texts["1700000000000123"] = "1700000000000123"
      for budget, text in pairs(texts) do
        assert.equal(text, command.text(REACH .. "--budget " .. budget, here):match("with (%S+)"))
      end
    end)

    it("draws each tile's cost", function()
      assert.equal(
        [[
foot at 0,0 with 3 points reaches 5 cells

   0  1  2  3  4  5
0  @  3  .  .  #  .
1  1  #  .  .  #  .
2  2  3  .  .  #  .

@ foot  N cost, rounded up
]],
        command.text(REACH .. "--budget 3", here)
      )
    end)

    it("prints the same JSON on every runtime", function()
      assert.equal(
        '{"budget":1.5,"cells":[{"can_stop":true,"col":0,"cost":0,"left":1.5,"row":0},'
          .. '{"can_stop":true,"col":0,"cost":1,"left":0.5,"row":1}],'
          .. '"from":{"col":0,"row":0},"unit":"foot"}\n',
        command.text(REACH .. "--budget 1.5 --json", here)
      )
    end)

    it("heeds what is around the unit", function()
      local function cells(around, field)
        return tiles(command.json(REACH .. "--budget 3 " .. around, here).cells, field)
      end
      assert.equal("0,0", cells("--blocked 0,1 --blocked 1,0"))
      assert.equal("0,0=true 1,0=true 0,1=false 0,2=true 1,2=true", cells("--ally 0,1", "can_stop"))
      assert.equal("0,0=3 1,0=0 0,1=0", cells("--enemy 0,2", "left"))
      assert.equal("0,0=3 1,0=0 0,1=2 0,2=0", cells("--drain-on 0,2", "left"))
      assert.equal("0,0=3 1,0=0 0,1=2", cells("--enemy 0,2 --no-zoc 0,1", "left"))
      assert.equal("0,0", cells("--solid 0,1 --solid 1,0"))
    end)

    it("adds a route and an attack range", function()
      local answer = command.json(REACH .. "--budget 1 --to 0,1 --attack 2,2", here)
      assert.equal("0,0 0,1", tiles(answer.path.cells))
      assert.equal("1,0 2,0 1,1 2,1 0,2 1,2", tiles(answer.attack))
      local function attack(range)
        return tiles(command.json(REACH .. "--budget 0 --attack " .. range, here).attack)
      end
      assert.same({ "1,0 2,0 0,1 1,1 0,2", "2,0 1,1 0,2" }, { attack("2"), attack("2,2") })
      command.refuses("--attack: expected a range", REACH .. "--budget 0 --attack 0", here)
    end)

    it("ends with 1 if --to is out of reach", function()
      local result = command.run(REACH .. "--budget 1 --to 2,2", here)
      assert.same({ 1, "wayfare: 2,2 is out of reach\n" }, { result.status, result.err })
    end)

    it("explains its border", function()
      local border = command.json(REACH .. "--budget 1 --explain", here).border
      assert.equal("1,0 1,1 0,2", tiles({ border[1].to, border[2].to, border[3].to }))
      assert.same({ 3, nil, 1 }, { border[1].cost, border[2].cost, border[3].cost })
      assert.matches("#", border[2].forbidden_by)
      assert.matches(
        "0,0 > 1,0 [^\n]*cost.f[^\n]*; 1 left\n",
        command.text(REACH .. "--budget 1 --explain", here)
      )
    end)
  end)

  describe("path", function()
    local PATH = "path map.txt --rules rules.lua --from 0,0 "

    it("draws the route, and where each turn ends", function()
      assert.equal(
        [[
foot from 0,0 to 3,0: 3 steps, cost 5, 2 turns

   0  1  2  3  4  5
0  @  1  o  X  #  .
1  .  #  .  .  #  .
2  .  .  .  .  #  .

@ foot  X goal  N end of turn N  o route
]],
        command.text(PATH .. "--to 3,0 --per-turn 3", here)
      )
    end)

    it("goes around the corner of a --solid tile, but not of a --blocked one", function()
      local king = "path open.txt --rules rules.lua --rules king.lua --from 0,0 --to 1,1 "
      assert.equal("0,0 1,1", tiles(command.json(king .. "--blocked 1,0", here).cells))
      assert.equal("0,0 0,1 1,1", tiles(command.json(king .. "--solid 1,0", here).cells))
      assert.matches("0  @  %%  %..*%% solid", command.text(king .. "--solid 1,0", here))
      command.refuses("--solid: 9,9 is off the map", king .. "--solid 9,9", here)
    end)

    it("chooses among equal routes by --ties, as reach does", function()
      local query = " open.txt --rules rules.lua --from 0,0 --to 2,2 --explain --ties "
      local routes = { bends = "0,0 0,1 0,2 1,2 2,2", straight = "0,0 1,0 1,1 2,1 2,2" }
      for ties, route in pairs(routes) do
        assert.equal(route, tiles(command.json("path" .. query .. ties, here).cells))
        assert.equal(
          route,
          tiles(command.json("reach --budget 4" .. query .. ties, here).path.cells)
        )
      end
      command.refuses("'--ties' must be one of", "path" .. query .. "curly", here)
    end)

    it("takes rules in layers", function()
      assert.equal(4, command.json(PATH .. "--to 2,0", here).cost)
      assert.equal(6, command.json(PATH .. "--to 2,0 --rules mod.lua", here).cost)
    end)

    it("names the option that --left needs", function()
      command.refuses("--left: needs --per-turn", PATH .. "--to 0,2 --left 1", here)
    end)

    it("takes and gives the facings of a unit that pivots", function()
      local tank = PATH .. "--rules tank.lua --to 0,1 "
      local path = command.json(tank .. "--facing 0,-1 --arrive -1,0 --explain", here)
      assert.same({ 3, { 0, -1 }, { -1, 0 } }, { path.cost, path.cells[2].facing, path.facing })
      assert.equal("pivot.back", path.steps[1].priced_by[2])
      local march = "march map.txt --rules rules.lua --rules tank.lua --from 0,0 --to 0,1 --speed 1"
      assert.equal(2, command.json(march .. " --facing 1,0", here).distance)
      command.refuses("--facing: needed by a unit that pivots", tank, here)
      command.refuses("--facing: expected one of 1,0 0,1 -1,0 0,-1", tank .. "--facing 1,1", here)
      command.refuses("--arrive: the unit has no `pivot`", PATH .. "--to 0,1 --arrive 1,0", here)
    end)

    it("takes negative tiles", function()
      local path = command.json("path far.lua --rules rules.lua --from -16,-32 --to=-14,-32", here)
      assert.equal("-16,-32 -15,-32 -14,-32", tiles(path.cells))
    end)

    it("counts turns from the points left", function()
      local path = command.json(PATH .. "--to 1,2 --per-turn 3 --left 1", here)
      assert.equal("0,0=1 0,1=1 0,2=2 1,2=2", tiles(path.cells, "turn"))
    end)

    it("keeps within --limit or --turns", function()
      assert.equal(4, command.json(PATH .. "--to 2,0 --limit 4", here).cost)
      local result = command.run(PATH .. "--to 2,0 --limit 3", here)
      assert.equal("wayfare: no path for foot from 0,0 to 2,0: too far\n", result.err)
      local first = command.json(PATH .. "--to 1,2 --per-turn 1 --turns 1 --partial", here)
      assert.equal("0,0 0,1", tiles(first.cells))
      command.refuses("--turns: needs --per-turn", PATH .. "--to 0,2 --turns 1", here)
      command.refuses("--limit: cannot be used", PATH .. "--to 0,2 --limit 1 --per-turn 1", here)
    end)

    it("goes to the nearest goal, near one, or as far as it can", function()
      assert.equal("0,0 0,1 0,2", tiles(command.json(PATH .. "--to 3,0 --to 0,2", here).cells))
      assert.equal("0,0 0,1", tiles(command.json(PATH .. "--to 0,2 --near 1", here).cells))
      local partial = command.json(PATH .. "--to 5,0 --partial", here)
      assert.same({ false, "0,0 1,0 2,0 3,0" }, { partial.complete, tiles(partial.cells) })
    end)

    it("adds a layer of costs", function()
      local hot = "path heat.lua --rules rules.lua --from 0,0 --to 2,0 --extra-cost heat"
      assert.equal(3, command.json(hot, here).cost)
      assert.equal(4, command.json(hot .. " --extra-weight 5", here).cost)
    end)

    it("ends with 1 if there is none, and can say why", function()
      local result = command.run(PATH .. "--to 5,0 --json --explain", here)
      assert.equal(1, result.status)
      assert.equal("wayfare: no path for foot from 0,0 to 5,0: unreachable\n", result.err)
      local answer = require("dkjson").decode(result.out)
      assert.same({ "unreachable", {} }, { answer.reason, answer.cells })
      assert.equal("3,0 4,0", tiles({ answer.border[1].from, answer.border[1].to }))
    end)

    it("explains each step", function()
      local steps = command.json(PATH .. "--to 2,0 --explain", here).steps
      assert.same({ 2, 3, { "cost.f" } }, { #steps, steps[1].cost, steps[1].priced_by })
    end)
  end)
end)
