-- What docs/architecture.md says of the source.
local lfs = require("lfs")
local shell = require("spec.support.shell")

describe("the architecture page", function()
  it("names only files that exist", function()
    local count, missing = 0, {}
    for name, kind in shell.read("docs/architecture.md"):gmatch("`([%w_/]+%.(%a+))`") do
      local root = ({ c = "csrc/", h = "csrc/", lua = "lua/wayfare/" })[kind]
      if root and not lfs.attributes((name:find("^spec/") and "" or root) .. name) then
        missing[#missing + 1] = name
      end
      count = count + (root and 1 or 0)
    end
    assert.same({}, missing)
    assert.is_true(count > 40)
  end)

  -- A source and its header count as one module.
  it("is right that no modules include each other in a cycle, and the core no binding", function()
    local includes = {}
    for _, path in ipairs(shell.glob("csrc/core/*/*.[ch] csrc/bind/*.[ch] csrc/bind/*/*.[ch]")) do
      local module = path:match("^csrc/(.*)%.[ch]$")
      includes[module] = includes[module] or {}
      for other in shell.read(path):gmatch('#include "([^"]+)%.h"') do
        assert.is_false(module:find("^core/") ~= nil and other:find("^core/") == nil, path)
        includes[module][other] = other ~= module or nil
      end
    end
    local open, done = {}, {}
    local function visit(module, trail)
      assert.is_nil(open[module], trail)
      open[module] = true
      for other in pairs(not done[module] and includes[module] or {}) do
        visit(other, trail .. " -> " .. other)
      end
      open[module], done[module] = nil, true
    end
    for module in pairs(includes) do
      visit(module, module)
    end
    assert.is_true(done["core/search/astar"] and done["bind/luaopen"])
  end)
end)
