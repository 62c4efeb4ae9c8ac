local shell = require("spec.support.shell")
local stage = require("spec.love.support.stage")
if not stage.wanted then
  return
end

describe("the game in docs/love.md", function()
  stage.cases(it, "manual", function(set)
    set:write("main.lua", shell.read("docs/love.md"):match("%-%- file: first/main.lua(.-)```"))
  end)
end)
