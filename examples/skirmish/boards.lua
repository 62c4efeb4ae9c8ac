-- One battlefield, and three ways to lay it out. The game cannot tell them apart.
local wf = require("wayfare")

local ROWS = {
  "  ffMMMMh~fffhMMMM  ",
  " fffhMMh.~~ff.hMMMh ",
  "fff..hh...~.f...hhff",
  "ff.ww.fff.~~..v.K..f",
  "f.vww.ff...~....=.ff",
  "..f..f..===b=====ww.",
  ".f=======..~.f.=.ww.",
  "ff=.fhh.ff~~ff.=.v.f",
  "f.K..hMh..~fff.=...f",
  "f.=...h...~.f..=.hhf",
  "..========b=====hMMh",
  "~..v.ww..~~~..ff.hM~",
  " ~~..ww.~~~~~.fff~~ ",
  "  ~~~~~~~~~~~~~~~~  ",
}

local LEGEND = {
  [" "] = false,
  ["."] = "plain",
  ["="] = "road",
  ["~"] = "water",
  b = "bridge",
  f = "forest",
  h = "hill",
  K = "keep",
  M = "mountain",
  v = "village",
  w = "farm",
}

local ARMIES = {
  { side = "blue", kind = "knight", col = 7, row = 6 },
  { side = "blue", kind = "spearman", col = 3, row = 2 },
  { side = "blue", kind = "archer", col = 9, row = 2 },
  { side = "blue", kind = "scout", col = 7, row = 11 },
  { side = "blue", kind = "spearman", col = 1, row = 9 },
  { side = "red", kind = "spearman", col = 12, row = 5 },
  { side = "red", kind = "archer", col = 13, row = 3 },
  { side = "red", kind = "knight", col = 13, row = 10 },
  { side = "red", kind = "scout", col = 16, row = 4 },
}

local function board(name, grid, layout)
  local map = wf.map { grid = grid, rows = ROWS, legend = LEGEND, layout = wf.layout(layout) }
  return { name = name, map = map, armies = ARMIES }
end

return {
  board("hex", "hex", { kind = "pointy", width = 64, height = 58, side = 30 }),
  board("isometric", "square", { kind = "isometric", width = 88, height = 48 }),
  board("square", "square", { kind = "orthogonal", width = 60, height = 46 }),
}
