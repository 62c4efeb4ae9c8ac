-- Every query against the naive search, on seeded scenes.
local agreement = require("spec.support.agreement")

local each_scene, expect = agreement.each_scene, agreement.expect
local path_query, same_cells = agreement.path_query, agreement.same_cells

describe("against the naive search", function()
  it("reach and paths in turns agree on 2,000 scenes that mix every rule", function()
    each_scene(1, 2000, nil, function(scene)
      agreement.reach(scene)
      agreement.turns(scene)
    end)
  end)

  it("paths, fields and drawn routes agree, before and after edits", function()
    each_scene(2001, 2400, nil, function(scene)
      for _ = 1, 2 do
        agreement.path(scene)
        agreement.field(scene)
        agreement.follow(scene)
        scene:edit()
      end
    end)
  end)

  it("plain movers agree on larger maps, with edits between queries", function()
    each_scene(3001, 3060, { plain = true, least = 7, most = 13 }, function(scene)
      for _ = 1, 3 do
        agreement.reach(scene)
        agreement.path(scene)
        scene:edit()
      end
      agreement.field(scene)
      agreement.turns(scene)
    end)
  end)

  it("prepared movers agree under every rule, with landmarks and through edits", function()
    local with_landmarks = agreement.count_with_landmarks(3301, 3330, { least = 18, most = 24 })
    assert.is_true(with_landmarks >= 20)
  end)

  it("queries agree where steps have more prices than a byte can name", function()
    each_scene(3401, 3406, { plain = true, least = 14, most = 16 }, function(scene)
      for i, cell in ipairs(scene.cells) do
        scene.map:layer("height"):set(cell, i * i % 509 / 256)
      end
      scene.rules.climb = { layer = "height", cost = 1 }
      scene.mover = scene.map:mover(scene.rules)
      for _ = 1, 2 do
        agreement.path(scene)
        agreement.reach(scene)
        agreement.field(scene)
        scene.mover:prepare()
      end
    end)
  end)

  it("paths agree where steps bought on credit outrun the points", function()
    each_scene(3101, 3200, { plain = true, least = 8, most = 11 }, function(scene)
      scene.rules.shortfall = scene.random:pick { "any_left", "first_step" }
      scene.rules.cost.road = 1
      scene.mover = scene.map:mover(scene.rules)
      agreement.turns(scene, scene.random:pick { 0.25, 1.125, 2.125 })
    end)
  end)
end)

describe("ties between routes", function()
  it("are broken alike with landmarks and without, and by a search through edits", function()
    each_scene(4201, 4260, { least = 25, most = 45 }, function(scene)
      scene.rules.step = nil
      local prepared = scene.map:mover(scene.rules)
      function scene.rules.step(_, _, cost)
        return cost
      end
      local asking = scene.map:mover(scene.rules)
      prepared:prepare()
      for _ = 1, 6 do
        local from, goals, options = path_query(scene)
        options.per_turn = scene:maybe(0.5, scene.random:pick { 2, 3, 6 })
        local search = prepared:search(from, goals, options)
        search:advance(scene.random:int(1, 100))
        scene:edit()
        local wanted = asking:path(from, goals, options)
        same_cells(wanted, prepared:path(from, goals, options), "path")
        same_cells(wanted, (search:advance(math.huge)), "search")
      end
    end)
  end)

  it("are broken alike by path, reach:path and a search over frames", function()
    for _, plain in ipairs { true, false } do
      each_scene(4001, 4150, { plain = plain, least = 2, most = 16 }, agreement.ties)
    end
  end)
end)

-- A step function keeps a mover off every fast path.
describe("the fast paths of plain movers", function()
  it("give the cells, costs and routes of a mover that asks for each step", function()
    each_scene(5001, 5060, { plain = true, least = 20, most = 70 }, function(scene)
      local rules, from, around = scene.rules, scene:cell(), scene:around()
      rules.zoc, rules.shortfall = "stop", scene.random:pick { "strict", "any_left" }
      rules.diagonal = scene:maybe(0.4, rules.diagonal)
      rules.zoc_cost, around.allies = scene:maybe(0.3, 1), nil
      local fast = scene.map:mover(rules)
      function rules.step(_, _, cost)
        return cost
      end
      local slow = scene.map:mover(rules)
      local budget = scene.random:pick { 5, 14, 28, 29, 30 }
      for _, query in ipairs { "reach", "field" } do
        local second = query == "reach" and budget or around
        local ours, theirs =
          fast[query](fast, from, second, around), slow[query](slow, from, second, around)
        expect(#theirs, #ours, "count", query)
        for cell, cost in theirs:each() do
          expect(cost, ours:cost(cell), "cost", cell)
          if scene.random:chance(0.02) then
            same_cells(theirs:path(cell), ours:path(cell), query)
          end
        end
      end
    end)
  end)
end)
