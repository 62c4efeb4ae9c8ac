-- peak_memory.lua NAME COUNT: makes and drops objects, and prints their peak in bytes.
local injector = require("spec.trust.inside.injector")

local make = require("spec.support.garbage")[arg[1]]()
make(0)
collectgarbage()
injector.cap()
for i = 1, tonumber(arg[2]) do
  make(i)
end
print(("%.0f"):format(injector.cap()))
