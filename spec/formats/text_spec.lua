local files = require("spec.support.files")

local LEGEND = { ["."] = "plain", ["#"] = "wall", ["♣"] = "forest", ["🌊"] = false }

local function picture(name, text, options)
  return files.picture(files.load(name, text, options))
end

describe("a text map", function()
  it("has a cell for each UTF-8 character", function()
    assert.equal(". ♣/🌊 #", picture("a.txt", ".♣\n🌊#\n"))
    assert.equal("plain forest/- wall", picture("a.txt", ".♣\n🌊#\n", { legend = LEGEND }))
    assert.equal("é ♣ 🌊", picture("a.txt", "\255\254\233\0\99\38\60\216\10\223"))
  end)

  it("has one cell for an emoji or an accented letter, however many code points it is", function()
    local selector, joiner = "\239\184\143", "\226\128\141"
    for _, character in ipairs({
      "⛰" .. selector,
      "#" .. selector .. "\226\131\163", -- a keycap
      "🧙🏽" .. joiner .. "♀" .. selector,
      "🇫🇷",
      "e\204\129",
    }) do
      local text = (".XX\nX..\n"):gsub("X", character)
      assert.same({ [character] = 3, ["."] = 3 }, files.load("a.txt", text):terrains())
      local options = { legend = { ["."] = "a", [character] = "b" }, empty = "c" }
      assert.equal("a b b/b a a/b c c", picture("a.txt", text .. character, options))
    end
  end)

  it("has a cell for each code point if the legend names a part of an emoji", function()
    for _, parts in ipairs({ { "🇦", "🇧" }, { "🟩", "🏽" } }) do
      local row, legend = parts[1] .. parts[2], { [parts[1]] = "a", [parts[2]] = "b" }
      local map = require("wayfare").map { grid = "square", rows = { row }, legend = legend }
      assert.equal("a b", files.picture(map))
      local text = row .. "\n" .. parts[2]
      assert.equal("a b/b c", picture("a.txt", text, { legend = legend, empty = "c" }))
      text = "type octile\nheight 1\nwidth 2\nmap\n" .. row
      assert.equal("a b", picture("a.map", text, { legend = legend }))
    end
  end)

  it("takes an emoji for the same with or without its variation selector", function()
    local typed = "⛰\239\184\143"
    local text = typed .. "⛰"
    assert.same({ [typed] = 2 }, files.load("a.txt", text):terrains())
    assert.equal("peak peak", picture("a.txt", text, { legend = { ["⛰"] = "peak" } }))
    assert.equal("peak peak", picture("a.txt", text, { legend = { [typed] = "peak" } }))
  end)

  it("takes a grid, an offset and a wrap", function()
    local map = files.load("a.txt", "..\n..", { grid = "hex", offset = "odd-q", wrap = "x" })
    assert.same({ "hex", "odd-q", "x" }, { map.grid, map.offset, map.wraps })
  end)

  it("keeps spaces that are cells", function()
    local legend = { [" "] = "floor", ["#"] = "wall" }
    assert.equal("floor wall/floor floor", picture("a.txt", " #\n  \n", { legend = legend }))
    assert.same({ [" "] = 2, ["#"] = 4 }, files.load("a.txt", " ##\n## \n"):terrains())
    assert.same({ [" "] = 2, ["#"] = 4 }, files.load("a.txt", " # \n###\n"):terrains())
    assert.same({ [" "] = 2, ["#"] = 4 }, files.load("a.txt", "##\n  \n##\n"):terrains())
    files.refuses("a.txt:2", "2 cells, but the first row has 3", " ##\n## \n", { legend = LEGEND })
    assert.equal(2, files.load("a.txt", "##\n ##\n", { legend = LEGEND, grid = "hex" }).width)
  end)

  it("gets back the spaces that an editor stripped, if it is told what they are", function()
    local text = "\n #\n\n♣.#\n#\n\n"
    local expected = "- wall -/- - -/forest plain wall/wall - -"
    local legend = { [" "] = false, ["."] = "plain", ["#"] = "wall", ["♣"] = "forest" }
    assert.equal(expected, picture("a.txt", text, { legend = legend }))
    assert.equal(expected, picture("a.txt", text, { legend = LEGEND, empty = false }))
    assert.equal("wall - wall", picture("a.txt", "# #", { legend = LEGEND, empty = false }))
    assert.equal(
      "sea # sea/sea sea sea/♣ . #/# sea sea",
      picture("a.txt", text, { empty = "sea" })
    )
    local vast = ("#"):rep(9000) .. ("\n#"):rep(9000)
    files.refuses("a.txt:1", "too large", vast, { empty = false })
  end)

  it("says how to mend what it cannot read", function()
    files.refuses("a.txt:2", 'set the option "empty" or put " " in the legend', " ##\n# ##\n")
    files.refuses("a.txt:2", "with a legend, spaces only separate", ". . T .\n . ~ . .\n")
    files.refuses("a.txt", "needs characters as its keys", "##\n", { legend = { wall = "#" } })
  end)

  it("may have something between its cells that the legend lacks", function()
    for _, text in ipairs({ ". #\n # .\n", ".,#\n#,.\n", ".\t#\n#\t.\n", "  .#\n  #.\n" }) do
      assert.equal("plain wall/wall plain", picture("a.txt", text, { legend = LEGEND }), text)
    end
    assert.equal(". , #", picture("a.txt", ".,#"))
    assert.equal("plain wall", picture("a.txt", "plain\twall"))
  end)

  it("names the line of its fault", function()
    files.refuses("a.txt:4", "2 cells, but the first row has 3", "\n...\n...\n..\n")
    files.refuses("a.txt:2", '"x" at tile 1,1', "..\n.x\n", { legend = LEGEND })
    for _, bytes in ipairs({ "\233", "\192\128", "\237\160\128", "\244\144\128\128" }) do
      files.refuses("a.txt:2", "not UTF-8", "..\n." .. bytes .. "\n")
    end
    files.refuses("a.txt:1", "needs an even height", ".\n", { grid = "hex", wrap = "y" })
  end)
end)

describe("a CSV map", function()
  it("finds its separator", function()
    for _, text in ipairs({
      "a,b\nc,d\n",
      "a;b\nc;d\n",
      "a\tb\nc\td\n",
      "a|b\nc|d\n",
      "sep=:\na:b\nc:d\n",
      ' "a" , b\n\nc,\t"d"\n',
      "a,\tb\t\nc,\td\t\n",
      "a,b,\nc,d,\n,,\n,,\n",
      "a,b,\nc,d\n",
    }) do
      assert.equal("a b/c d", picture("a.csv", text), text)
    end
    assert.equal("a/b", picture("a.csv", "a\nb\n"))
  end)

  it("finds it after a quoted field of several lines", function()
    local map = files.load("a.csv", '"a;\n""b""|\n",c\nc,c\n')
    assert.same({ ['a;\n"b"|\n'] = 1, c = 3 }, map:terrains())
    assert.equal('5" a/6" b', picture("a.csv", '5";a\n6";b\n'))
  end)

  it("may have only spaces between numbers, but words are one name", function()
    assert.equal(3, files.load("a.csv", "1 2 12\n1  12 3\n").width)
    assert.equal(2, files.load("a.csv", "1 2\n-1 12\n").width)
    assert.equal(1, files.load("a.csv", "very deep water\nvery high hill\n").width)
    files.refuses("a.csv:2", "2 cells, but the first row has 3", "1 2 12\n1 12\n")
    files.refuses("a.csv:2", "3 cells, but the first row has 1", "Cave\n1 2 12\n")
    assert.equal("sea", picture("a.csv", "1 2", { legend = { ["1 2"] = "sea" } }))
  end)

  it("may end every row but the last with a comma", function()
    local text = "1,0,1,\n0,1,0,\n1,0,1"
    assert.equal("1 0 1/0 1 0/1 0 1", picture("a.csv", text, { empty = "sea" }))
    assert.equal("1 0 1/0 1 0/1 0 1", picture("a.csv", text))
    assert.equal(4, files.load("a.csv", text .. ",", { empty = "sea" }).width)
    files.refuses("a.csv:2", "2 cells, but the first row has 3", "a,b,c\na,b", { empty = "sea" })
  end)

  it("sees through no-break spaces, and leaves those inside a name", function()
    local text = ('forest,forest~,"~forest"\n~,deep~sea,deep~sea\ndeep sea,,'):gsub("~", "\194\160")
    assert.same({ forest = 3, ["deep\194\160sea"] = 3 }, files.load("a.csv", text):terrains())
    local options = { legend = { forest = "f", ["deep sea"] = "d" }, empty = "e" }
    assert.equal("f f f/e d d/d e e", picture("a.csv", text, options))
  end)

  it("keeps quoted text as it is", function()
    local map = files.load("a.csv", '"a;b","say ""hi"""\n"two\nlines"," "\n')
    assert.same({ ["a;b"] = 1, ['say "hi"'] = 1, ["two\nlines"] = 1, [" "] = 1 }, map:terrains())
  end)

  it("makes holes of empty fields, or what `empty` says", function()
    assert.equal("a - b/- c -", picture("a.csv", "a,,b\n,c,\n"))
    assert.equal("sea sea/sea a", picture("a.csv", ",\n,a\n", { empty = "sea" }))
    assert.equal("- -/- a/- -", picture("a.csv", ",\n,a\n,\n", { empty = false }))
    assert.equal("sea x", picture("a.csv", ",a\n", { legend = { [""] = "sea", a = "x" } }))
  end)

  it("sees through what a spreadsheet respells", function()
    assert.equal("12 12 12 12 1.5 007", picture("a.csv", "12;12.0;12,00;1.2E+01;1.5;007"))
    assert.equal("1E+20 -1E+99", picture("a.csv", "1E+20;-1E+99"))
    local legend = { ["1"] = "one", plain = "grass", a = "small", A = "large", x = false }
    local found = picture("a.csv", "1.0,Plain,plain.,a,A,x", { legend = legend })
    assert.equal("one grass grass small large -", found)
    assert.equal("Hill Hill Hill sea sea a A", picture("a.csv", "HILL,Hill,Hill,Sea.,sea,a,A"))
  end)

  it("does not guess where a row or column may be padding", function()
    files.refuses("a.csv:1", "the row is empty", ",\na,b\n")
    files.refuses("a.csv:2", "the row is empty", "a,b\n,\na,b\n")
    files.refuses("a.csv:1", "the first column is empty", ",a\n,b\n")
    files.refuses("a.csv:1", "looks like a title", "Level one,\na,b\n")
    files.refuses("a.csv:1", "no cells", ",,\n")
  end)

  it("names the line of its fault", function()
    files.refuses("a.csv:3", "1 cells, but the first row has 2", "a,b\n\nc\n")
    files.refuses("a.csv:2", "3 cells, but the first row has 2", "a,b\nc,d,e\n")
    files.refuses("a.csv:2", "never closed", 'a,b\n"c,d\ne,f\n')
    files.refuses("a.csv:2", "follows a closing quote", 'a,b\n"c"x,d\n')
    files.refuses("a.csv:2", '"c" is not in the legend', "a\nc\n", { legend = { a = "a" } })
    files.refuses("a.csv:2", "not UTF-8", "a\ncaf\233\n")
  end)
end)
