return {
  format = 1,
  grid = "hex",
  offset = "even-r",
  origin = { -1, 2 },
  width = 4,
  height = 2,
  wrap = "x",
  layout = { kind = "pointy", origin = { 0, 0 }, width = 14, height = 12, rise = 6, side = 6 },
  legend = { P = "pond", _ = false, a = "é", f = "forest", p = "plain", w = "wall" },
  rows = {
    "pP_a",
    "fppw",
  },
  layers = {
    {
      name = "height",
      rows = {
        "0 6004799503160661p-54 0 0",
        "0 0 0 -2.5",
      },
    },
  },
  edges = {
    {
      name = "river",
      rows = {
        ".d.a",
        "....",
      },
    },
  },
  links = {
    {
      name = "ferry",
      rows = {
        "-1,2>1,3=0.3333333",
        "",
      },
    },
  },
  objects = { { name = "start", cell = { ["$hex"] = { -2, 3 } } } },
  properties = {
    far = { ["$number"] = "inf" },
    key = { ["$bytes"] = "ff" },
    owners = { ["$pairs"] = { { { ["$square"] = { 1, 2 } }, 7 } } },
  },
}
