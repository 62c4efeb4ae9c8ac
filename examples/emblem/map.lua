-- A bridge between a fort and a castle wall.
return {
  grid = "square",
  legend = {
    ["."] = "plain",
    ["="] = "road",
    ["+"] = "bridge",
    ["~"] = "river",
    ["^"] = "mountain",
    ["#"] = "wall",
    T = "forest",
    F = "fort",
  },
  rows = {
    "^^^TT...~..T..####",
    "^^T.....~.....#..#",
    "^T..F...~~..T.#..#",
    "T......T.~....#=##",
    "..====...~.=====..",
    "===..====+==...T..",
    ".....T...~....TT..",
    ".TT.TT..~~..F...^.",
    ".T......~......^^^",
    "....^^..~..T..^^^^",
  },
}
