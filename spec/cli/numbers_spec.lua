local rounded = require("wayfare.strings").rounded

describe("a number for people", function()
  it("has at most two decimals, and keeps its digits however large it is", function()
    for value, text in pairs {
      [0] = "0",
      [100] = "100",
      [0.125] = "0.13",
      [-0.004] = "0",
      [-2.5] = "-2.5",
      [9.999] = "10",
      [20.05] = "20.05",
      [900000000000000.5] = "900000000000000.5",
    } do
      assert.equal(text, rounded(value))
    end
  end)
end)
