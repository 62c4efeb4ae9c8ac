-- The chart of docs/performance.md, drawn from the table under its heading "Paths beside peers".
local picture = require("picture")

local COLORS = { "#b9b2a3", "#8aa1b8", "#d9a441", "#2f8f5b" }
local LEFT, DECADE, BAR, DECADES = 130, 100, 15, 5

---@return string[][] rows The heading first.
local function read_table()
  local rows, inside = {}, false
  for line in io.lines("docs/performance.md") do
    inside = line == "## Paths beside peers" or (inside and not line:find("^#"))
    if inside and line:find("^| ") then
      local row = {}
      for cell in line:gmatch("| ([^|]+) ") do
        row[#row + 1] = cell
      end
      rows[#rows + 1] = row
    end
  end
  return rows
end

local rows, parts = read_table(), {}
local function add(format, ...)
  parts[#parts + 1] = format:format(...)
end

local group = #COLORS * BAR + 14
local width, bottom = LEFT + DECADES * DECADE + 60, 60 + (#rows - 1) * group
add('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d"', width, bottom + 44)
add(' font-family="sans-serif" font-size="12" fill="#2b2b2b">\n')
add('<rect width="100%%" height="100%%" rx="8" fill="#fbf9f4"/>\n')
add('<text x="16" y="24" font-size="14" font-weight="bold">')
add("Microseconds a path: shorter is better</text>\n")
for decade = 0, DECADES do
  local x = LEFT + decade * DECADE
  add('<path d="M%d 56V%d" stroke="#ddd8cc"/>', x, bottom - 8)
  add('<text x="%d" y="%d" text-anchor="middle">%.0f</text>\n', x, bottom + 8, 10 ^ decade)
end
add('<text x="%d" y="%d">each line is ten times the last</text>\n', LEFT, bottom + 30)
for i, color in ipairs(COLORS) do
  local x = LEFT + (i - 1) * 120
  add('<rect x="%d" y="36" width="12" height="12" fill="%s"/>', x, color)
  add('<text x="%d" y="46">%s</text>\n', x + 17, rows[1][i + 1])
end
for n = 2, #rows do
  local top = 60 + (n - 2) * group
  add('<text x="%d" y="%d" text-anchor="end">%s</text>\n', LEFT - 8, top + 2 * BAR + 3, rows[n][1])
  for i, color in ipairs(COLORS) do
    local text, y = rows[n][i + 1], top + (i - 1) * BAR
    local length = math.floor(math.log(tonumber((text:gsub(",", "")))) / math.log(10) * DECADE)
    add('<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>', LEFT, y, length, BAR - 2, color)
    add('<text x="%d" y="%d">%s</text>\n', LEFT + length + 4, y + BAR - 4, text)
  end
end
add("</svg>\n")

picture("performance", table.concat(parts))
