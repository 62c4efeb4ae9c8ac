-- lua type_problems.lua REPORT FILE...: prints what lua-language-server's report says of the files,
-- and fails if it says anything.
local json = require("dkjson")

local file = assert(io.open(arg[1]))
local report = assert(json.decode(file:read("*a")))
file:close()

local clean = true
for i = 2, #arg do
  for address, problems in pairs(report) do
    if address:sub(-#arg[i] - 1) == "/" .. arg[i] then
      for _, problem in ipairs(problems) do
        local line = problem.range.start.line + 1
        print(("%s:%d: %s [%s]"):format(arg[i], line, problem.message, problem.code))
        clean = false
      end
    end
  end
end
os.exit(clean and 0 or 1)
