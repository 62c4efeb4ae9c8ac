-- Calls that a newcomer is likely to get wrong must say so, and not give a plausible answer.
local check = require("spec.support.check")
local wf = require("wayfare")

describe("a likely slip", function()
  local map = wf.map { grid = "square", rows = { "..", ".." } }
  local layer, rng = map:scratch_layer(), wf.random(1)
  local a, b, all = wf.square(0, 0), wf.square(1, 1), map:find()
  local mover, eye = map:mover { default = 1 }, map:vision()
  local march = wf.march { from = a, to = b, speed = 1, depart = 0 }

  it("of one argument too many is refused, though a nil is not", function()
    for usage, call in pairs {
      ["rng:float()"] = { rng, "float", 10 },
      ["layer:scale(factor)"] = { layer, "scale", 0.5, all },
      ["layer:diffuse(rate, within)"] = { layer, "diffuse", 0.5, all, 8 },
      ["map:scratch_layer()"] = { map, "scratch_layer", 5 },
      ["map:line(a, b)"] = { map, "line", a, b, "supercover" },
      ["map:tiles()"] = { map, "tiles", { floor = 0 } },
      ["mover:crowd()"] = { mover, "crowd", { blocked = b } },
      ["crowd:set(id, at, goals)"] = { mover:crowd(), "set", "id", a, b, { speed = 2 } },
      ["crowd:step()"] = { mover:crowd(), "step", 0.1 },
      ["list:add(march)"] = { wf.march_list(), "add", march, "payload" },
    } do
      local object, method = call[1], call[1][call[2]]
      local message = usage .. ": expected no more arguments"
      check.fails(message, method, object, call[3], call[4], call[5], call[6])
      call[#call] = nil
      method(object, call[3], call[4], call[5], call[6])
    end
  end)

  it("is answered with the remedy", function()
    check.fails("as in map:fill(cells, terrain)", map.fill, map, "wall", all)
    check.fails("as in layer:fill(1, cells)", layer.fill, layer, all, 1)
    check.fails("int needs both min and max", rng.int, rng, 6)
    check.fails("seed: expected a whole number, such as os.time()", wf.random)
    check.fails("got a list of rows", layer.set_values, layer, { { 1, 2 }, { 3, 4 } })
    check.fails("use the key tiles", wf.map, { grid = "square", rows = { { 0, 1 } } })
    check.fails("got one rule", wf.load, "town.tmx", { paint = { terrain = "wall" } })
    local _, problem = wf.ruleset("dice.lua", {
      read = function()
        return "return { roll = math.random(6) }"
      end,
    })
    assert.matches("use wf.random(seed)", problem, 1, true)
    local hexes = wf.map { grid = "hex", rows = { ".." } }
    check.fails("got Region(4 cells) of the square grid", hexes.region, hexes, all)
  end)

  it("of options in the place of an optional number is told to pass nil", function()
    local reach, options = mover:reach(a, 1), { metric = "euclidean" }
    local function refuses(place, ...)
      local remedy = "(to leave it out, pass nil before the options)"
      check.fails(place .. ": expected a number, got a table " .. remedy, ...)
    end
    refuses("max", reach.attack, reach, 2, options)
    refuses("max", reach.attack_from, reach, b, 2, options)
    refuses("radius", eye.view, eye, a, options)
    refuses("radius", eye.sees, eye, a, b, options)
    refuses("radius", eye.trace, eye, a, b, options)
    refuses("radius", eye.light, eye, layer, a, options)
    refuses("strength", eye.light, eye, layer, a, 2, options)
    assert.equal(4, #reach:attack(2, nil, options))
    assert.is_true(eye:sees(a, b, nil, options))
  end)

  it("of a field as a crowd's goals is refused", function()
    local crowd = mover:crowd()
    for _, live in ipairs { false, true } do
      local field = mover:field(b, { live = live })
      check.fails("pass the goals that the field was made from", crowd.set, crowd, 1, a, field)
    end
    assert.equal(0, #crowd)
  end)

  it("of a crowd's goals that are all off the map changes nothing", function()
    local crowd, outside = mover:crowd(), wf.square(88, 0)
    assert.same({ nil, "off map" }, { crowd:set(1, a, outside) })
    assert.equal(0, #crowd)
    assert.is_true(crowd:set(1, a, { outside, b }))
    assert.same({ nil, "off map" }, { crowd:set(1, b, { outside }) })
    assert.equal(a, crowd:at(1))
    assert.same({ 1, 0 }, { crowd:step(), (crowd:step()) })
    assert.is_true(crowd:set(1, b, {}))
    check.fails("id: expected", crowd.set, crowd, nil, outside)
  end)

  it("of steering into the positions is refused", function()
    local field, xs, ys = mover:field(b), { 0 }, { 0 }
    local same = ": expected a table of its own, got the same one as "
    check.fails("dxs" .. same .. "xs", field.steer, field, xs, ys, xs, ys)
    check.fails("dxs" .. same .. "ys", field.steer, field, xs, ys, ys)
    check.fails("dys" .. same .. "xs", field.steer, field, xs, ys, nil, xs)
    check.fails("dys" .. same .. "ys", field.steer, field, xs, ys, {}, ys)
    assert.same({ { 0 }, { 0 } }, { xs, ys })
    assert.same({ field:steer(xs, ys) }, { field:steer(xs, xs) })
  end)

  it("of a writable map in `expose` is refused", function()
    local message = "expose.game.map: wf.writable(map) can only be an argument"
    check.fails(message, wf.ruleset, {}, { expose = { game = { map = wf.writable(map) } } })
  end)

  it("of a legend with text keys for numbered tiles, as JSON has them, still loads", function()
    local legend = { ["0"] = "floor", ["1"] = "ignored", [1] = "wall", ["2"] = false }
    local level = wf.map { grid = "square", tiles = { { 0, 1, 2 } }, legend = legend }
    assert.same({ { "floor", "wall", false } }, level:tiles())
    check.fails("0.5 is not in the legend", wf.map, {
      grid = "square",
      tiles = { { 0.5 } },
      legend = legend,
    })
  end)
end)
