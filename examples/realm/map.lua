-- A river valley with one bridge, and a keep on the far bank.
return {
  grid = "hex",
  rows = {
    "..ff..~..hh.",
    ".fff..~~.h..",
    "..f....~..K.",
    "=======B===.",
    "..h....~.f..",
    ".hh...~~.ff.",
    "......~...f.",
  },
  legend = {
    ["."] = "plain",
    ["="] = "road",
    ["~"] = "water",
    B = "bridge",
    K = "keep",
    f = "forest",
    h = "hills",
  },
}
