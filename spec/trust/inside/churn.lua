-- churn.lua NAME COUNT: makes and drops objects, and prints the most bytes that they took at once.
local trouble = require("spec.trust.inside.trouble")

local make = require("spec.support.churn")[arg[1]]()
make(0)
collectgarbage()
trouble.cap()
for i = 1, tonumber(arg[2]) do
  make(i)
end
print(("%.0f"):format(trouble.cap()))
