local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

describe("skirmish, from a .love,", function()
  stage.cases(it, "skirmish", function(set)
    set:copy("examples/skirmish", ".")
    return true
  end)
end)
