-- Woods and a pond, in columns of hexes with flat tops.
return {
  grid = "hex",
  offset = "odd-q",
  legend = { ["."] = "clear", [":"] = "rough", t = "woods", T = "heavy_woods", ["~"] = "water" },
  rows = {
    "......tt.....",
    "..:...tTt....",
    ".......t...:.",
    "...........:.",
    "......~~.....",
    ".t...~~~..t..",
    ".tt...~...tT.",
    ".............",
  },
}
