local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

describe("a camera", function()
  stage.cases(it, "camera")
end)

describe("a painter", function()
  stage.cases(it, "painter")
end)
