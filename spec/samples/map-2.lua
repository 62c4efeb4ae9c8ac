return {
  format = 2,
  grid = "square",
  origin = { 0, 0 },
  width = 2,
  height = 2,
  layout = {
    kind = "isometric",
    origin = { 0, 0 },
    width = 64,
    height = 32,
    rise = 16,
    rotate = 3,
  },
  legend = { P = "pond", p = "plain", w = "wall" },
  rows = {
    "pP",
    "wp",
  },
  layers = {
    {
      name = "height",
      rows = {
        "0 0",
        "2 0",
      },
    },
  },
}
