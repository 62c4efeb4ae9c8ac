local data = require("wayfare.script.data")

local function problem_of(text)
  local result, problem = data(text, "map.lua")
  assert.is_nil(result)
  return problem
end

describe("a Lua data file", function()
  it("gives its table, and may compute it", function()
    local text = "\239\187\191local row = ('.'):rep(3)\r\nreturn { rows = { row }, n = 1.5 }\r\n"
    assert.same({ rows = { "..." }, n = 1.5 }, data(text, "map.lua"))
  end)

  it("is contained like a rule script", function()
    assert.matches("^map.lua:2: too many instructions", problem_of("\nwhile true do end"))
    assert.matches("^map.lua:1: not enough memory", problem_of("local s = ('x'):rep(1e9)"))
    assert.matches("^map.lua:1: attempt to index", problem_of("io.open('x')"))
    assert.matches('^map.lua:1: require: .* not "other"', problem_of("require 'other'"))
    assert.matches("^map.lua:1: compiled Lua", problem_of(string.dump(function() end)))
    assert.equal("map.lua: a: a table contains itself", problem_of("local t = {} t.a = t return t"))
  end)

  it("says where it is cut off, or that it returns no table", function()
    assert.matches("^map.lua:2: ", problem_of("return {\n1, 2"))
    assert.equal("map.lua: the file must return a table", problem_of(""))
    assert.equal("map.lua: the file must return a table", problem_of("return 1"))
  end)

  it("may be larger than the limits of a rule script, however densely it is written", function()
    assert.equal(1.2e6, #assert(data("return {" .. ("0,"):rep(1.2e6) .. "}", "map.lua")))
    local tables = ("(function() return {" .. ("{},"):rep(3e4) .. "} end)(),"):rep(10)
    assert.equal(10, #assert(data("return {" .. tables .. "}", "map.lua")))
    assert.equal(2e7, #data("return {'" .. ("x"):rep(2e7) .. "'}", "map.lua")[1])
  end)

  it("may nest tables 160 deep", function()
    assert.is_table(data("return " .. ("{"):rep(160) .. ("}"):rep(160), "map.lua"))
  end)
end)
