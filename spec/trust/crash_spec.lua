-- Each of these runs a program of spec/trust/inside, which says what it checks.
local child = require("spec.trust.support.child")

local function count(output, what)
  return tonumber(output:match("(%d+) " .. what))
end

describe("a fault at an allocation leaves a clean error or the right answer, in", function()
  -- How many allocations of each operation are all tried, before some are skipped.
  for _, subject in ipairs({
    { "maps", 100 },
    { "geometry", 30 },
    { "movers", 100 },
    { "fields", 100 },
    { "live", 100 },
    { "crowds", 30 },
    { "routes", 6 },
    { "sight", 100 },
    { "marches", 100 },
    { "files", 20 },
    { "rules", 30 },
  }) do
    it(subject[1], function()
      local output = child.run(120, "faults", subject[1], subject[2])
      assert.is_true(count(output, "clean errors") > 20, output)
      assert.is_true(count(output, "intrusions") > 10, output)
    end)
  end
end)

describe("a script at its memory limit", function()
  it("leaves every table whole, whichever allocation is the first not to fit", function()
    assert.is_true(count(child.run(30, "full"), "halts") > 200)
  end)

  it("can fail to return very many functions, and be called again", function()
    assert.equal("not enough memory, then 1 and 30000\n", child.run(30, "closures"))
  end)
end)

describe("a finalizer", function()
  it("can make objects and run queries while the state closes", function()
    assert.equal("16\t32\n", child.run(30, "closing"))
  end)
end)

describe("every function", function()
  it("survives bad arguments, finalizers and metamethods", function()
    local output = child.run(120, "stress", 20000)
    assert.is_true(count(output, "functions") > 200, output)
    assert.is_true(count(output, "intrusions") > 500, output)
  end)

  it(
    "is among the operations with each of its options, and survives a bad value in each",
    function()
      local output = child.run(120, "each_input")
      assert.is_true(count(output, "names") > 500, output)
    end
  )
end)

describe("every stated limit", function()
  it("is reached, and refused beyond, within bounds on time and memory", function()
    assert.is_true(count(child.run(60, "limits"), "limits") > 40)
  end)
end)

describe("dropped objects give their memory back in time:", function()
  for _, case in ipairs({
    { "maps", 300 },
    { "layers", 200 },
    { "results", 60000 },
    { "movers", 150 },
    { "searches", 600 },
    { "fogs", 300 },
  }) do
    it(case[1], function()
      local bytes = tonumber(child.run(60, "peak_memory", case[1], case[2]))
      assert.is_true(bytes > 0 and bytes < 8e6, bytes .. " bytes")
    end)
  end
end)
