local shell = require("spec.support.shell")

local RUNNER = [[
local page, text = os.getenv("PAGE"), io.open(os.getenv("PAGE_FILE"), "rb"):read("*a")
io.stderr:write(table.concat(require("spec.support.snippets").run(page, text), "\n"))
]]

-- Runs a page in a process and a folder of its own, and returns its problems as text.
local function problems_of(page, text)
  local folder = shell.folder({ [".page"] = text })
  shell.must("cp -R examples " .. shell.quote(folder))
  local result = shell.run(shell.quote(shell.lua) .. " -e " .. shell.quote(RUNNER), {
    folder = folder,
    env = { PAGE = page, PAGE_FILE = ".page", WAYFARE_ROOT = shell.root },
  })
  shell.remove(folder)
  assert.equal(0, result.status, page .. ": " .. result.err)
  return result.err
end

describe("the manual", function()
  for _, page in ipairs(shell.glob("README.md docs/*.md examples/*/README.md")) do
    it("has true examples in " .. page, function()
      local problems = problems_of(page, shell.read(page))
      assert(problems == "", problems)
    end)
  end
end)

describe("the runner of examples", function()
  local function page(...)
    return problems_of("page.md", table.concat({ ... }, "\n"))
  end

  it("carries locals over, and names the line of a false claim", function()
    assert.equal(
      "page.md:7: the page says '3', but it printed '2'",
      page(
        "```lua",
        "local x = 1",
        "```",
        "",
        "```lua",
        "print(x, nil) --> 1 nil",
        "print(x + 1) --> 3",
        "```"
      )
    )
  end)

  it("fails a claim whose line never runs", function()
    assert.matches(
      "^page.md:2: .* nothing was printed",
      page("```lua", "if false then print(1) end --> 1", "```")
    )
  end)

  it("checks claims that follow a loop", function()
    local loop = "for i = 1, 2 do\n  print(i)\nend"
    assert.equal("", page("```lua", loop, "--> 1", "--> 2", "```"))
    assert.matches("^page.md:5: ", page("```lua", loop, "--> 1", "```"))
  end)

  it("names the line of an error", function()
    assert.matches("^page.md:3: ", page("text", "```lua", "local = 1", "```"))
    assert.equal("page.md:3: boom", page("text", "```lua", "error('boom', 0)", "```"))
  end)

  it("writes files in order", function()
    local read = "```lua\nprint(dofile('a/b.lua')) --> %d\n```"
    local write = "```lua\n-- file: a/b.lua\nreturn %d\n```"
    assert.equal("", page(write:format(1), read:format(1), write:format(2), read:format(2)))
  end)

  it("checks what commands print", function()
    assert.equal("", page("```console", "$ wayfare --help", "...", "Commands:", "...", "```"))
    assert.matches("^page.md:2: ", page("```console", "$ wayfare --version", "wayfare 0", "```"))
  end)
end)
