local check = require("spec.support.check")
local files = require("spec.support.files")
local shell = require("spec.support.shell")
local wf = require("wayfare")

local HEADER = "type octile\nheight 2\nwidth 4\nmap\n"

describe("a Moving AI map", function()
  it("names its terrains", function()
    local map = files.load("a.map", HEADER .. ".GSW\nT@O.\n")
    assert.equal("ground ground swamp water/trees wall wall ground", files.picture(map))
    assert.equal("square", map.grid)
  end)

  it("takes its header in any order and case, and another grid or legend", function()
    local options = { grid = "hex", offset = "even-q", legend = { ["."] = "sand", T = false } }
    local map = files.load("a.map", "WIDTH\t2\n Height  1\nMap\n.T", options)
    assert.same({ "hex", "even-q", "sand -" }, { map.grid, map.offset, files.picture(map) })
  end)

  it("names the line of its fault", function()
    files.refuses("a.map:5", "3 cells, but the header's width is 4", HEADER .. "...\n....\n")
    files.refuses("a.map:6", "cut off: 2 cells", HEADER .. "....\n..")
    files.refuses("a.map:5", "cut off after 1 of its 2 rows", HEADER .. "....\n")
    files.refuses("a.map:2", "cut off before", "type octile\nheight 2\n")
    files.refuses("a.map:7", "more rows than", HEADER .. "....\n....\n....\n")
    files.refuses("a.map:6", '"x" at tile 2,1', HEADER .. "....\n..x.\n")
    files.refuses("a.map:5", '"é" at tile 2,0', HEADER .. "..é.\n..é.\n")
    local accented = { legend = { ["é"] = "sand" } }
    files.refuses("a.map:5", "2 cells, but the header's", HEADER .. "éé\néé\n", accented)
    files.refuses("a.map:2", "expected a whole number", "type octile\nheight -2\n")
    files.refuses("a.map:2", "gives no width", "height 2\nmap\n")
    files.refuses("a.map:1", "Moving AI header", "....\n....\n")
  end)

  it("refuses an absurd size", function()
    for _, side in ipairs({ "8193", "4294967297", ("9"):rep(400) }) do
      files.refuses("a.map:2", "too large", ("height %s\nwidth %s\nmap\n.\n"):format(side, side))
    end
    files.refuses("a.map:2", "at least one cell", "height 0\nwidth 0\nmap\n")
  end)

  it("holds what a published map holds", function()
    local path = check.data("movingai/Berlin_0_256.map")
    if not path then
      return pending("needs the outside test data")
    end
    local text, map = shell.read(path), assert(wf.load(path))
    local ground, wall = select(2, text:gsub("%.", "")), select(2, text:gsub("@", ""))
    assert.same({ ground = ground, wall = wall }, map:terrains())
  end)
end)
