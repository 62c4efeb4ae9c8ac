local command = require("spec.support.command")
local shell = require("spec.support.shell")

local FILES = {
  ["map.txt"] = ".f~\n",
  ["base.lua"] = [[return {
    movement = { foot = {
      cost = { plain = 1, forest = 2, water = false }, steps = { { to = "forest", add = 1 } },
    } },
    vision = { foot = { opaque = { "forest" } } },
    damage = { sword = 3 },
  }]],
  ["syntax.lua"] = "return {\n  movement = { foot = 1\n",
  ["runtime.lua"] = "return function(rules)\n  rules.magic.fire = 1\nend",
  ["spin.lua"] = "\nwhile true do end",
  ["nothing.lua"] = "local x = 1",
  ["typos.lua"] = [[return function(rules)
    local foot = rules.movement.foot
    foot.zco, foot.corners, foot.cost["deep water"] = "stop", "nevr", -1
    foot.steps[2] = { edge = "river", drian = true }
    rules.vision.foot.opaqe = {}
  end]],
  ["walls.lua"] = [[return { movement = { foot = { walls = "door", zoc_cost = -1, steps = {
    { edge = "door", add = 1 }, { to = { layer = "owner", is = 2, min = 1 } },
  } } } }]],
  ["boat.lua"] = "return { movement = { boat = { cots = { watr = 1, plain = false } } } }",
  ["asks.lua"] = "return { movement = { bird = { cost = function(terrain)\n"
    .. "if terrain == 'water' then error('splash') end "
    .. "return terrain == 'plain' and 1 or nil end } } }",
  ["shapes.lua"] = "return { movement = { foot = 5, { cost = {} } }, vision = 'all' }",
  ["giant.lua"] = [[local wf = require "wayfare"
    return { movement = { giant = { default = 1, footprint = { wf.hex(0, 0), wf.hex(1, 0) } } } }]],
  ["slips.lua"] = "return { movement = { foot = { cost = { forrest = 1 } } },"
    .. " damage = { swrod = 4, axe = 5 } }",
  ["moovement.lua"] = "return { movment = {} }",
  ["ice.lua"] = "return { movement = { foot = { cost = { water = 1 } } }, damage = { sword = 4 } }",
  ["swim.lua"] = "return { movement = { foot = { cost = { water = 3 } } }, damage = {sword = 4} }",
  ["talks.lua"] = "print('level', difficulty(), '\\27[2J') return {}",
  ["versioned.lua"] = "return { version = '2.0' }",
  ["mods/ice/mod.lua"] = "return { movement = { foot = { cost = { water = 1 } } } }",
  ["mods/skate/about.lua"] = "return { needs = { 'ice' }, afetr = { 'snow' } }",
  ["mods/skate/mod.lua"] = "return function(rules) local cost = rules.movement.foot.cost "
    .. "cost.plain = cost.water / 4 end",
  ["mods/loop/about.lua"] = "return { after = { 'loop' } }",
  ["mods/loop/mod.lua"] = "return {}",
  ["game.lua"] = "return { difficulty = function() return 2 end }",
}
local MAP = " --map map.txt --legend .=plain,f=forest,~=water"

describe("wayfare check", function()
  local folder
  lazy_setup(function()
    folder = shell.folder(FILES)
  end)
  lazy_teardown(function()
    shell.remove(folder)
  end)

  -- Asserts the status, and that each line of the output starts with the given text.
  local function reports(arguments, status, starts)
    local result, lines = command.run("check " .. arguments, { folder = folder }), {}
    for line in result.out:gmatch("[^\n]+") do
      local start = starts[#lines + 1] or ""
      lines[#lines + 1] = line:sub(1, #start) == start and start or line
    end
    assert.same({ status, starts, "" }, { result.status, lines, result.err })
  end

  it("passes sound rules", function()
    reports("base.lua ice.lua" .. MAP, 0, { "no problems found" })
    reports("--rules base.lua --rules ice.lua", 0, { "no problems found" })
  end)

  it("names the keys that contradict each other", function()
    reports("base.lua walls.lua", 1, {
      "walls.lua: error: movement.foot.zoc_cost: expected a cost from 0 to 10000",
      'walls.lua: error: movement.foot.steps[1].edge: "door" is also in `walls`',
      "walls.lua: error: movement.foot.steps[2].to.is: give either `is`, or `min` and `max`",
      "3 errors, 0 warnings",
    })
  end)

  it("gives the file and line of a script that fails", function()
    reports(
      "base.lua syntax.lua",
      1,
      { "syntax.lua:3: error: '}' expected", "1 error, 0 warnings" }
    )
    reports("base.lua runtime.lua", 1, { "runtime.lua:2: error: attempt to index", "1 error" })
    reports(
      "spin.lua --instructions 1e5",
      1,
      { "spin.lua:2: error: too many instructions (the limit is 100000)", "1 error" }
    )
    reports(
      "nothing.lua base.lua",
      1,
      { "nothing.lua:1: error: a rule script must return", "1 error" }
    )
  end)

  it("lists every bad key and value, each with the file that set it", function()
    reports("base.lua typos.lua ice.lua", 1, {
      'typos.lua: error: movement.foot.zco: unknown key (did you mean "zoc"?)',
      'typos.lua: error: movement.foot.cost["deep water"]: expected a cost',
      "typos.lua: error: movement.foot.corners: expected",
      'typos.lua: error: movement.foot.steps[2].drian: unknown key (did you mean "drain"?)',
      'typos.lua: error: vision.foot.opaqe: unknown key (did you mean "opaque"?)',
      "5 errors, 0 warnings",
    })
    reports("base.lua shapes.lua", 1, {
      "shapes.lua: error: movement.foot: expected a table",
      "shapes.lua: error: movement[1]: a unit needs a name",
      "shapes.lua: error: vision: expected a table of units",
      "3 errors",
    })
  end)

  it("lists every terrain of the map that has no cost", function()
    reports("base.lua boat.lua" .. MAP, 1, {
      "boat.lua: error: movement.boat.cots: unknown key",
      'boat.lua: error: movement.boat.cost: no cost for the map\'s terrain "forest"',
      'boat.lua: error: movement.boat.cost: no cost for the map\'s terrain "water" (the rules',
      "3 errors",
    })
    reports("asks.lua" .. MAP, 1, {
      'asks.lua: error: movement.bird.cost: the function gave no cost for the terrain "forest"',
      'asks.lua:2: error: splash (asked for the cost of "water")',
      "2 errors",
    })
  end)

  it("takes rules for either grid unless it is told which", function()
    reports("giant.lua", 0, { "no problems found" })
    reports(
      "giant.lua --grid square",
      1,
      { "giant.lua: error: movement.giant.footprint", "1 error" }
    )
  end)

  it("warns of a new key that is nearly an old one", function()
    reports("base.lua slips.lua", 0, {
      'slips.lua: warning: damage.swrod: a new key (did you mean "sword"?)',
      'slips.lua: warning: movement.foot.cost.forrest: a new key (did you mean "forest"?)',
      "0 errors, 2 warnings",
    })
    reports("moovement.lua", 0, { "moovement.lua: warning: movment: ", "0 errors, 1 warning" })
  end)

  it("takes a key of another kind for no misspelling", function()
    reports("base.lua versioned.lua", 0, { "no problems found" })
    reports("versioned.lua", 0, { "no problems found" })
  end)

  it("orders mods' folders, as --rules does", function()
    reports("base.lua mods/skate/ mods/ice", 0, {
      'mods/skate/about.lua: warning: afetr: a key that wayfare does not read (did you mean "after',
      "0 errors, 1 warning",
    })
    local show =
      "show map.txt --legend .=plain,f=forest,~=water --rules base.lua --rules mods/skate"
    local text = command.text(show .. " --rules mods/ice", { folder = folder })
    assert.matches("plain (0.25)", text, 1, true)
    command.refuses('"skate" needs "ice"', show, { folder = folder })
  end)

  it("reads a script from a pipe, as --rules does", function()
    local pipe = "echo 'return { movement = { foot = { default = 7 } } }' | " .. command.line
    local checked = shell.run(pipe .. " check /dev/stdin", { folder = folder })
    assert.equal("no problems found\n", checked.out)
    local shown = shell.run(pipe .. " show map.txt --rules /dev/stdin", { folder = folder })
    assert.matches("(7)", shown.out, 1, true)
  end)

  it("reports a missing need and a cycle", function()
    reports("base.lua mods/skate", 1, { 'mods/skate/about.lua: error: "skate" needs', "1 error" })
    reports("mods/loop", 1, { "mods/loop/about.lua: error: the mods form a cycle", "1 error" })
    command.refuses("a mod's folder with a mod.lua", "check base.lua mods", { folder = folder })
  end)

  it("warns of values that two mods both change, and fails on them if strict", function()
    local lines = {
      "swim.lua: warning: movement.foot.cost.water: sets 3, overruling ice.lua, which sets 1",
      "0 errors, 1 warning",
    }
    reports("base.lua ice.lua swim.lua", 0, lines)
    reports("base.lua ice.lua swim.lua --strict", 1, lines)
  end)

  it("prints JSON, apart from what scripts print", function()
    local result = command.run("check talks.lua --expose game.lua --json", { folder = folder })
    local out = '{"errors":0,"findings":[],"warnings":0}\n'
    assert.same({ status = 0, out = out, err = "talks.lua: level 2 ?[2J\n" }, result)
    local finding = command.json("check base.lua slips.lua", { folder = folder }).findings[1]
    assert.same(
      { "warning", "slips.lua", "damage.swrod" },
      { finding.level, finding.script, finding.key }
    )
  end)

  it("refuses files that are not there", function()
    command.refuses("missing argument", "check", { folder = folder })
    command.refuses("gone.lua: No such file", "check base.lua gone.lua", { folder = folder })
    command.refuses("gone.txt", "check base.lua --map gone.txt", { folder = folder })
  end)
end)

describe("wayfare check, on a mod of the example game", function()
  local realm = shell.must("pwd"):gsub("%s+$", "") .. "/examples/realm/"

  local function findings(mod, arguments)
    local folder = shell.folder { ["mod.lua"] = mod, ["part.lua"] = "\nreturn { zoc = stop }" }
    local base, map = shell.quote(realm .. "base.lua"), shell.quote(realm .. "map.lua")
    local line = ("check %s mod.lua --map %s %s"):format(base, map, arguments or "")
    local result = command.run(line, { folder = folder })
    shell.remove(folder)
    return result.out .. result.err
  end

  local function foot(section, text)
    return ("return { %s = { infantry = { %s } } }"):format(section, text)
  end

  local FOREST = ': unknown terrain "forrest" (did you mean "forest"?)'
  -- stylua: ignore
  local WARNINGS = {
    { foot("vision", 'opaque = { "hills", "forrest" }'), "vision.infantry.opaque[2]" .. FOREST },
    { foot("vision", 'opaque = "forrest"'), "vision.infantry.opaque" .. FOREST },
    { foot("vision", "cover = { forrest = 1 }"), "vision.infantry.cover.forrest" .. FOREST },
    { foot("vision", "height = { above = { forrest = 1 } }"), "above.forrest" .. FOREST },
    { foot("movement", 'steps = { { to = "forrest", drain = true } }'), "steps[1].to" .. FOREST },
    { foot("movement", 'leaps = { { by = require("wayfare").hex(2, 0), over = "forrest" } }'),
      "leaps[1].over" .. FOREST },
    { foot("movement", 'no_stop = { "forrest" }'), "movement.infantry.no_stop[1]" .. FOREST },
    { "return { movement = { elf = { cost = { forrest = 1 }, default = 2 } } }", FOREST },
    { foot("movement", "step = function() end"), "mod.lua: warning: movement.infantry.step: exp" },
    { foot("movement", "step = function(_, to)\nreturn to.x + 1 end"),
      "mod.lua:2: warning: movement.infantry.step: attempt to perform arithmetic" },
    { foot("movement", "pivot = {}, step = function() end"), "movement.infantry.step: expected" },
    { foot("movement", "zoc = stop"), "mod.lua:1: warning: zoc: stop is not defined, so it is" },
    { foot("movement", "cost = {\nwater = False -- no\n}"),
      "mod.lua:2: warning: water: False is not defined, so it is nil (did you mean false?)" },
    { foot("vision", 'opaque = { "hills", forest }'), "mod.lua:1: warning: forest is not defined" },
    { "return function(rules) rules.x = stop end", "mod.lua:1: warning: x: stop is not defined" },
    { 'return { extra = require("part") }', "part.lua:2: warning: zoc: stop is not defined" },
    { "return { points = 4 }", "mod.lua: warning: points: a number, where the base game has a t" },
    { 'return { points = { cavalry = "4" } }', "points.cavalry: a string, where the base game" },
    { foot("vision", "opaque = { keep = true }"), 'list whole, so "forest" is dropped' },
    { "return { infantry = { cost = { water = 1 } } }", '(did you mean "movement.infantry"?)' },
    { "return { infantry = { opaque = {} } }", '(did you mean "vision.infantry"?)' },
    { "return { infantry = 4 }", 'infantry: a new key (did you mean "points.infantry"?)' },
    { 'return { grid = "hex", rows = { ".." } }', "mod.lua: warning: rows: this is a map, not a" },
  }
  for _, case in ipairs(WARNINGS) do
    it("warns of " .. case[1]:gsub("\n", " "), function()
      local text = findings(case[1])
      assert.matches(case[2], text, 1, true)
      assert.matches("\n0 errors, 1 warning\n$", text)
    end)
  end

  it("raises no false alarm", function()
    local mod = [[
      local runtime = jit -- zoc = jit,
      count = count or 0
      total = total
        or 3
      if jit == nil and select(2, 1, jit, 2) == nil then note = "a = jit, \"b = jit, " end
      return {
        blast_radius = false,
        points = { boat = 2 },
        movement = { boat = {
          cost = { swamp = 1, tower = 2 }, default = 1,
          steps = { { from = { layer = "roads" }, to = "tower", add = 1 } },
          step = function(_, _, cost) return cost end,
        } },
        vision = {
          infantry = { opaque = { forest = true, hills = false, lava = true } },
          cavalry = { opaque = {} },
        },
      }]]
    assert.equal("no problems found\n", findings(mod))
  end)

  it("names a misspelled unit before the errors that follow from it", function()
    local text = findings("return { movement = { infantery = { cost = { water = 1 } } } }")
    assert.matches("^mod.lua: warning: movement.infantery: .*\n6 errors, 1 warning", text)
  end)

  it("refuses a map in place of a script", function()
    assert.matches("isle.TMX: this is a map, not a rule script", findings("return {}", "isle.TMX"))
  end)
end)

describe("the example of a game with mods", function()
  local function play(mods)
    return shell.must(shell.quote(shell.lua) .. " examples/realm/main.lua " .. mods)
  end

  it("runs the hooks of two mods in order, through a save and a reload", function()
    local news = play("fire winter"):match("snow.*"):gsub(" +mods/(%a+)/mod.lua\n", " (%1) ")
    local turns = {
      "snow: 5 cm (winter) fire, day 1: 1 burning (fire) ",
      "snow: 10 cm (winter) fire, day 2: 3 burning (fire) ",
      "snow: 15 cm (winter) fire, day 3: 2 burning (fire) ",
    }
    assert.equal(table.concat(turns), news)
  end)

  it("plays differently with each", function()
    assert.matches("cavalry: at the gate in turn 1.*burns 7 cells +base.lua\n.*red wins", play(""))
    assert.matches("cavalry: at the gate in turn 2 +mods/winter/mod.lua", play("winter"))
    assert.matches(
      "catapult.*burns 13 cells +mods/siege/mod.lua\n.*play goes on",
      play("winter siege")
    )
  end)
end)
