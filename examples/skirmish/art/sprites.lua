-- Everything that stands on the board, as lists of convex shapes. Each stands at (0, 0), and the
-- light comes from the left.
local function polygon(color, ...)
  return { color = color, points = { ... } }
end

local function ellipse(color, x, y, width, height)
  return { color = color, points = { x, y, width, height or width } }
end

local function line(color, width, ...)
  return { color = color, width = width, points = { ... } }
end

local function box(color, x1, y1, x2, y2)
  return polygon(color, x1, y1, x2, y1, x2, y2, x1, y2)
end

local function shadow(x, width, height)
  return { color = "ink", alpha = 0.18, points = { x, 0, width, height } }
end

local function join(...)
  local parts = {}
  for _, list in ipairs { ... } do
    for _, part in ipairs(list) do
      table.insert(parts, part)
    end
  end
  return parts
end

local function bough(y, width, height)
  return {
    polygon("pine_shade", -width, y, 0, y - height, width, y, 0, y + 2),
    polygon("pine", -width, y, 0, y - height, 1, y + 2),
  }
end

local function tower(x, y, width, height)
  local top = y - height
  return {
    box("stone", x - width, top, x + width, y),
    box("stone_shade", x + width / 3, top, x + width, y),
    box("ink", x - 2, top + 5, x, top + 10),
    polygon("roof", x - width - 2, top, x, top - 14, x + width + 2, top),
    polygon("roof_shade", x + width / 3, top, x, top - 14, x + width + 2, top),
  }
end

local sprites = {}

sprites.pine = join(
  { shadow(3, 10, 3.5), box("timber", -1.5, -6, 1.5, 1) },
  bough(-5, 10, 15),
  bough(-12, 8, 13),
  bough(-19, 5.5, 11)
)

sprites.oak = {
  shadow(3, 11, 4),
  box("timber", -1.7, -8, 1.7, 1),
  ellipse("leaf_shade", 4, -12, 7.5),
  ellipse("leaf_shade", -4, -12, 7.5),
  ellipse("leaf_shade", 1, -18, 8),
  ellipse("leaf", -4.5, -13.5, 6),
  ellipse("leaf", -0.5, -19.5, 6),
}

sprites.mountain = {
  shadow(6, 28, 8),
  polygon("rock", -27, 2, -2, -42, 4, 8, -14, 7),
  polygon("rock_shade", -2, -42, 27, 2, 16, 7, 4, 8),
  polygon("rock_shade", -10, -14, -3, 7.6, -13, 7),
  polygon("rock", -10, -14, -4, -20, 1, 7.8, -3, 7.6),
  polygon("snow", -2, -42, -0.3, -28, -5, -23),
  polygon("snow", -2, -42, -4.5, -28, -12, -24.5),
  polygon("snow_shade", -2, -42, 4, -23, -0.3, -28),
  polygon("snow_shade", -2, -42, 8.5, -26, 2, -29),
}

sprites.hill = {
  polygon("hill_shade", -19, 2, -12, -8, -5, -13, 1, -14, 7, -12, 13, -7, 20, 2, 10, 5, -8, 5),
  polygon("hill", -19, 2, -12, -8, -5, -13, 1, -14, 4, -7, 1, 5, -8, 5),
}

sprites.house = {
  shadow(5, 15, 4.5),
  polygon("wall", -11, 0, -11, -9, -5, -16, 1, -7, 1, 3),
  polygon("wall_shade", 1, 3, 1, -7, 13, -10, 13, -1),
  polygon("timber", -7, 1, -7, -5.5, -3.5, -4.7, -3.5, 1.9),
  polygon("gold", 5, -2, 5, -5.5, 8.5, -6.4, 8.5, -3),
  polygon("roof_shade", -13, -8, -5, -18, -4, -16, -11.5, -7),
  polygon("roof", -5, -18, 8, -21, 15, -10, 1.5, -6),
  box("stone_shade", 3, -23, 6, -17),
}

sprites.keep = join({ shadow(5, 25, 7) }, tower(0, -6, 8, 25), {
  line("timber", 1.2, 0, -44, 0, -54),
  polygon("gold", 0, -54, 10, -51, 0, -48),
  box("stone", -14, -13, 14, 3),
  box("stone_shade", -14, -10, 14, -9),
  box("stone", -8, -16, -4.5, -13),
  box("stone", -1.7, -16, 1.7, -13),
  box("stone", 4.5, -16, 8, -13),
  ellipse("timber", 0, -3, 4),
  box("timber", -4, -3, 4, 3),
}, tower(-15, 4, 5.5, 20), tower(15, 4, 5.5, 20))

sprites.tuft = {
  polygon("tuft", -3.5, -3.5, -0.5, 0, -2, 0),
  polygon("tuft", 0, -5, 0.9, 0, -0.9, 0),
  polygon("tuft", 3.5, -3.5, 2, 0, 0.5, 0),
}

sprites.flowers = {
  ellipse("flower", -3, 0, 1.2),
  ellipse("gold", 1, -2, 1.2),
  ellipse("flower", 3, 1.5, 1.2),
}

local body = {
  box("mane", -5, -5, -1, 1),
  box("mane", 1, -5, 5, 1),
  polygon("side", -8.5, -4, -5.5, -19, 5.5, -19, 8.5, -4, 0, -2.5),
  polygon("side_shade", 2.5, -19, 5.5, -19, 8.5, -4, 3.5, -3),
  box("gold", -7, -11, 7, -9.4),
  ellipse("skin", 0, -23, 6.2),
}

local eyes = { ellipse("ink", 0.5, -22.3, 0.8, 1.2), ellipse("ink", 4, -22.3, 0.8, 1.2) }

sprites.spearman = join(
  { line("plank", 1.8, 11, 0, 11, -33), polygon("steel", 11, -42, 13.6, -34, 11, -31, 8.4, -34) },
  body,
  eyes,
  {
    polygon("steel", -7, -24.5, -5.5, -29, 0, -33, 5.5, -29, 7, -24.5),
    polygon("steel_shade", 2, -24.5, 0, -33, 5.5, -29, 7, -24.5),
    ellipse("skin", 10, -13, 2.3),
    ellipse("steel", -6.5, -11, 6.5, 7),
    ellipse("side_shade", -6.5, -11, 5, 5.5),
    ellipse("gold", -6.5, -11, 1.8),
  }
)

sprites.archer = join(
  { line("timber", 4, -4, -10, -10, -23), line("paper", 2.6, -10, -23, -12, -27.5) },
  body,
  eyes,
  {
    polygon("side_shade", -9, -24, -3, -33, 3, -30, 9, -25),
    line("gold", 1.6, -2, -28, -8, -35),
    line("paper", 0.5, 9, -28, 9, -1),
    line("plank", 2, 9, -28, 13.5, -22, 15.5, -14.5, 13.5, -7, 9, -1),
    ellipse("skin", 14, -14, 2.3),
  }
)

sprites.scout = join({ polygon("side_shade", -4, -20, 2, -18, -4, -3, -14, -5) }, body, {
  ellipse("side", -0.5, -24, 7.5),
  polygon("side", -5, -29.5, -12, -22, -5, -19),
  ellipse("skin", 2, -22.7, 4.6),
  polygon("steel", 8.5, -13, 16, -21, 11, -11),
  ellipse("skin", 9, -11.5, 2.3),
}, eyes)

sprites.knight = {
  line("mane", 3, -12, -15, -17, -12, -18, -5),
  box("horse", -11, -9, -7.5, 1),
  box("horse", 6, -9, 9.5, 1),
  ellipse("horse", -1, -12, 13, 6.5),
  line("mane", 3, 5, -18, 8.5, -26, 12, -28.5),
  polygon("horse", 4, -15, 10, -27, 14.5, -25, 12, -11),
  polygon("horse", 10, -27, 14, -28, 21, -21, 19, -17.5, 12, -20),
  ellipse("ink", 14.5, -24, 0.9),
  polygon("side", -10, -18, 5, -18, 6, -6, -11, -6),
  box("gold", -11, -7.5, 6, -5.8),
  polygon("steel_shade", -6.5, -16, -6, -27, 2, -27, 2.5, -16),
  line("side", 3.4, -2, -37, -5, -41, -10, -39.5),
  ellipse("steel", -2, -31.5, 5.6),
  box("ink", -1.5, -32.4, 3.2, -30.8),
  line("plank", 1.7, 1, -14, 9, -46),
  polygon("side", 9, -46, 19, -42, 7.3, -39.5),
  polygon("side_shade", -9, -25, -1, -25, -1, -18, -5, -13.5, -9, -18),
  ellipse("gold", -5, -20.5, 1.6),
}

return sprites
