-- Valid calls of every function with every option, as lists of { name, operation } by subject.
for part in ("maps geometry movement realtime sight marches files rules"):gmatch("%S+") do
  require("spec.trust.inside.operations." .. part)
end

return require("spec.trust.inside.operations.catalog").operations
