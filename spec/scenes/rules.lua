-- The rules of the scenes' movers and visions.
local rules = {}

local EVEN = { plain = 1, road = 1, forest = 1, hill = 1, water = false, wall = false }
local ROUGH = { plain = 1, road = 1 / 3, forest = 2, hill = 2.75, water = false, wall = false }

local STEPS = {
  { edge = "bridge", cost = 1 },
  { edge = "river", drain = true, add = 0.1 },
  { from = "road", to = { "road", "plain" }, cost = 1 / 7 },
  { from = "hill", to = "forest", forbid = true },
  { to = { layer = "height" }, add = 0.35 },
}

local function slanted(from, to, cost)
  local a, b = to:unpack()
  local kind = (a * 3 + b * 5 + from:unpack()) % 7
  return kind ~= 0 and cost * (1 + kind / 10)
end

local function for_grid(grid, list)
  for _, mover in ipairs(list) do
    mover.default = 4
    if grid == "hex" then
      mover.diagonal, mover.corners = nil, nil
    end
  end
  return list
end

-- Movers that pay for terrain alone. Octile ones on even ground search by jump points.
function rules.plain_movers(grid)
  return for_grid(grid, {
    { cost = EVEN, diagonal = "octile" },
    { cost = EVEN, diagonal = 1.5, corners = "one" },
    { cost = EVEN, diagonal = "octile", corners = "always" },
    { cost = EVEN, diagonal = 1 },
    { cost = EVEN },
    { cost = ROUGH, diagonal = "octile" },
    { cost = ROUGH },
  })
end

-- `origin` is the grid's cell (0, 0).
function rules.movers(origin)
  local climb = { layer = "height", up = 1.5, down = 2, cost = 0.7 }
  return for_grid(origin.grid, {
    { cost = EVEN, diagonal = "octile" },
    { cost = ROUGH, diagonal = 0.75, corners = "always" },
    { cost = ROUGH, diagonal = "alternating", corners = "one", zoc = "stop" },
    { cost = ROUGH, steps = STEPS, zoc = "forbid", shortfall = "any_left" },
    { cost = EVEN, diagonal = "octile", climb = climb, zoc = "same_enemy" },
    { cost = ROUGH, steps = STEPS, links = { "stairs", "ferry" }, shortfall = "first_step" },
    { cost = EVEN, diagonal = 1, footprint = { origin, origin:neighbor(1) } },
    { cost = ROUGH, diagonal = 1.5, step = slanted },
  })
end

-- Movers with the rules that 0.1.0 lacks.
function rules.later_movers(origin)
  local steps = {
    { edge = { "ford", "bridge" }, add = 0.4 },
    { to = { layer = "height", is = { 1, 2 } }, forbid = true },
    { from = { layer = "height", min = 0.5, max = 1.5 }, cost = 0.6 },
  }
  return for_grid(origin.grid, {
    { cost = EVEN, diagonal = "octile", walls = "river", zoc = "stop", zoc_cost = 0.7 },
    {
      cost = ROUGH,
      diagonal = 1.5,
      corners = "one",
      steps = steps,
      no_stop = "road",
      zoc_cost = 1,
    },
    { cost = EVEN, walls = { "river", "bridge" }, footprint = { origin:neighbor(1) } },
  })
end

-- Movers for the parts that are named after a rule.
function rules.named_movers(origin)
  local ahead, aside = origin:neighbor(1), origin:neighbor(2)
  local knight = { by = ahead * 2 + aside, symmetric = true }
  local vault = { by = ahead * 2, symmetric = true, over = { "water", "wall" }, cost = 2.5 }
  local slide = { by = aside, symmetric = true, slide = 4, cost = 1.2 }
  local named = {}
  named.leaps = for_grid(origin.grid, {
    { cost = ROUGH, walk = false, leaps = { knight }, links = { "ferry" }, zoc = "stop" },
    { cost = EVEN, diagonal = "octile", leaps = { vault, slide }, walls = "river", ties = "bends" },
    { cost = ROUGH, steps = STEPS, leaps = { knight, slide }, footprint = { ahead } },
  })
  named.pivot = for_grid(origin.grid, {
    { cost = EVEN, diagonal = "octile", pivot = { cost = 0.3 }, zoc = "stop" },
    { cost = ROUGH, steps = STEPS, links = { "ferry" }, pivot = { back = 1.7 }, zoc_cost = 1 },
    { cost = ROUGH, diagonal = "alternating", pivot = { cost = 0.5, back = 2, in_place = false } },
  })
  local rail = { plain = 1, road = 0, forest = 2, water = false, wall = false }
  named.free = for_grid(origin.grid, {
    { cost = rail, diagonal = "octile", zoc = "stop", zoc_cost = 0.5 },
    { cost = rail, diagonal = "alternating", links = { "ferry" }, shortfall = "first_step" },
    { cost = EVEN, steps = { { to = { layer = "height" }, cost = 0 } }, leaps = { knight } },
  })
  return named
end

function rules.visions(grid)
  local height = { layer = "height", ground = { hill = 1 }, above = { forest = 0.7 }, eye = 0.3 }
  return {
    { opaque = { "wall" } },
    { opaque = { "wall", "forest" }, edges = "river", metric = "euclidean" },
    { height = height, cover = { forest = 2.5 } },
    { model = "radius", cover = { hill = 1 } },
    { model = "flood", cost = ROUGH, default = 1, diagonal = grid == "square" and "octile" or nil },
  }
end

return rules
