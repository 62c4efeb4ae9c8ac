-- wf.load of Moving AI, text and CSV files. The first byte picks the name, the second the options.
local laws = require("spec.fuzz.laws")

local NAMES = { [0] = "a.txt", "a.csv", "a.map", "a" }
local LEGEND =
  { ["."] = "plain", ["#"] = "wall", ["♣"] = false, forest = "forest", ["12"] = "sea" }
local OPTIONS = {
  [0] = {},
  { legend = LEGEND },
  { legend = LEGEND, grid = "hex" },
  { legend = { [" "] = "air", [","] = "grass", ["."] = "plain", [""] = "sea" } },
  { empty = "sea", offset = "even-q" },
  { empty = false },
  { grid = "hex", wrap = "xy" },
  { legend = {} },
}

local function run(input, measure)
  local options = OPTIONS[(input:byte(2) or 0) % 8]
  function options.read()
    return input:sub(3)
  end
  return laws.loads(measure, input, NAMES[(input:byte(1) or 0) % 4], options)
end

local words = laws.words([[type octile height width map sep= " "" , ; | forest Forest. 12,00 1.2E+01
  ♣ é 𝄞 return <map {"format":1]])
for _, word in ipairs({
  "\r\n",
  "\r",
  "\t",
  "\239\187\191",
  "\255\254",
  "\254\255",
  "\26",
  "\194\160",
}) do
  words[#words + 1] = word
end

return {
  run = run,
  words = words,
  seeds = {
    "00.#♣\r\n..#\r\n",
    "00\255\254.\0#\0\n\0\52\216\30\221.\0",
    "01. # .\n# . ♣\n",
    "02 . # .\n  # . .\n",
    "03. ,\n,. \n",
    "05 #\n\n###\n",
    '10\239\187\191forest,"a ""b""",12.0,\nForest,,1.2E+01,\n,,,\n',
    "11sep=;\nFOREST;12,00\n.;#\n",
    "14a\t\tb\n\tc\t\n",
    "20type octile\nheight 2\nwidth 4\nmap\n.G@O\nTSW.\n",
    "36type octile\nheight 2\nwidth 2\nmap\n..\n@.\n",
    '30{"grid":"square","rows":["ab"]}',
    '30return { grid = "hex", rows = { "ab" } }',
    '30<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>',
  },
}
