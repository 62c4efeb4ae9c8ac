local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

describe("towers", function()
  stage.cases(it, "towers", function(set)
    set:copy("examples/towers", ".")
  end)
end)
