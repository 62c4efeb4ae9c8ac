-- A pass between woods and a lake, on flat hexes, with a village on each side.
return {
  grid = "hex",
  offset = "odd-q",
  legend = {
    ["."] = "grass",
    [","] = "swamp",
    ["~"] = "shallows",
    ["^"] = "mountain",
    w = "deep water",
    T = "forest",
    n = "hill",
    v = "village",
    C = "castle",
  },
  rows = {
    "TTT..nn^^^n..TT",
    "TT.v..nn^n...TT",
    "T.....Tnn...v.T",
    ".C...TT........",
    ".CC........nn..",
    "......,~~..n.C.",
    "..T..,~ww~..CC.",
    "TTT.,~wwww~,...",
  },
}
