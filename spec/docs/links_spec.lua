local shell = require("spec.support.shell")

local function prose(page)
  return (shell.read(page):gsub("```.-```", ""))
end

local function anchors(page)
  local found = {}
  for heading in ("\n" .. prose(page)):gmatch("\n#+ ([^\n]+)") do
    found[heading:lower():gsub("Ö", "ö"):gsub("[^%w\128-\255 _-]", ""):gsub(" ", "-")] = true
  end
  return found
end

describe("the manual", function()
  for _, page in ipairs(shell.glob("README.md docs/*.md examples/*/README.md")) do
    it("links only to what exists in " .. page, function()
      local broken = {}
      for link in prose(page):gsub("`[^`\n]*`", "x"):gmatch("%]%(([^)%s]+)%)") do
        local name, anchor = link:match("^([^#]*)#?(.*)$")
        local path = name == "" and page or (page:match("^.*/") or "") .. name
        local exists = require("lfs").attributes(path) and (anchor == "" or anchors(path)[anchor])
        if not exists and not link:find("^%a+:") then
          broken[#broken + 1] = link
        end
      end
      assert.same({}, broken)
    end)
  end
end)
