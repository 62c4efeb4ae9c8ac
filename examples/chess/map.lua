-- A chessboard, with a8 at tile 0,0.
return {
  grid = "square",
  legend = { ["."] = "light", [":"] = "dark" },
  rows = {
    ".:.:.:.:",
    ":.:.:.:.",
    ".:.:.:.:",
    ":.:.:.:.",
    ".:.:.:.:",
    ":.:.:.:.",
    ".:.:.:.:",
    ":.:.:.:.",
  },
}
