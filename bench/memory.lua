-- How large the process grows while objects are made and dropped. Each row runs in a process of its
-- own, and reads its peak from Linux's /proc.
local garbage = require("spec.support.garbage")
local measure = require("bench.support.measure")

local ROWS = {
  { "maps", 10000, "maps of 512 x 512" },
  { "results", 1000000, "paths, reaches, fields and views" },
  { "layers", 2000, "maps of 256 x 256 with a layer" },
  { "movers", 500, "prepared movers on 64 x 64" },
  { "searches", 5000, "unfinished searches" },
  { "fogs", 5000, "fogs and visions on 512 x 512" },
  { "rulesets", 500, "rule sets of 300 KB" },
}

---@return number
local function peak_megabytes()
  local file = assert(io.open("/proc/self/status"))
  local kilobytes = file:read("*a"):match("VmHWM:%s*(%d+)")
  file:close()
  return kilobytes / 1024
end

local chosen = ROWS[tonumber(arg[1])]
if chosen then
  local make = garbage[chosen[1]]()
  for i = 1, chosen[2] do
    make(i)
  end
  measure.target(("MB for %d %s"):format(chosen[2], chosen[3]), peak_megabytes(), "at most", 64)
else
  measure.section("Peak memory of the process")
  for row = 1, #ROWS do
    local child = assert(io.popen(("%s %s %d"):format(arg[-1], arg[0], row)))
    io.write(child:read("*a"))
    child:close()
  end
end
