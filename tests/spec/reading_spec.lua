-- Each format, as people really save and paste it.
local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

local GLIDER = { { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1 } }
local RLE = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"

---@param bytes string
---@return cellua.Pattern
local function load_bytes(bytes)
  return cellua.pattern(scratch:write("input", bytes))
end

---@param text string
---@param format string how string.pack writes a character
---@return string
local function widen(text, format)
  return (text:gsub(utf8.charpattern, function(character) return format:pack(utf8.codepoint(character)) end))
end

local CLEAN = {
  rle = RLE,
  ["RLE without a header"] = "bo$2bo$\n3o!\n",
  plaintext = "!Name: glider\n.O\n..O\nOOO\n",
  ["Life 1.05"] = "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
  ["Life 1.06"] = "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
  mcell = "#MCell 4.00\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
  macrocell = "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
  json = "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
  csv = "0,1,0\n0,0,1\n1,1,1\n",
  ["CSV with empty cells"] = ";1;\n;;1\n1;1;1\n",
  tsv = "0\t1\t0\n0\t0\t1\n1\t1\t1\n",
  numpy = "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00\n",
  digits = "010\n001\n111\n",
  apgcode = "xq4_456\n",
}

---@type table<string, fun(text: string): string>
local MISHAPS = {
  ["nothing"] = function(text) return text end,
  ["a byte-order mark"] = function(text) return "\u{feff}" .. text end,
  ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
  ["CR"] = function(text) return (text:gsub("\n", "\r")) end,
  ["CR CR LF"] = function(text) return (text:gsub("\n", "\r\r\n")) end,
  ["UTF-16"] = function(text) return widen("\u{feff}" .. text:gsub("\n", "\r\n"), "<I2") end,
  ["big-endian UTF-16 with no mark"] = function(text) return widen(text, ">I2") end,
  ["UTF-32"] = function(text) return widen("\u{feff}" .. text, "<I4") end,
  ["no last line end"] = function(text) return text:sub(1, -2) end,
  ["a DOS end mark"] = function(text) return text .. "\26" end,
  ["blank lines around"] = function(text) return "\n \n" .. text .. "\n\n" end,
  ["indentation"] = function(text) return (text:gsub("[^\n]+", "    %0")) end,
  ["tabs for indentation"] = function(text) return (text:gsub("[^\n]+", "\t%0")) end,
  ["trailing spaces"] = function(text) return (text:gsub("\n", "  \n")) end,
  ["non-breaking spaces"] = function(text) return (text:gsub("\n", " \n"):gsub(" ", "\u{a0}")) end,
  ["Latin-1 spaces"] = function(text) return (text:gsub("\n", " \n"):gsub(" ", "\xa0")) end,
  ["a title"] = function(text) return "The glider, 1970\n" .. text end,
  ["an underlined title"] = function(text) return "Glider\n------\n\n" .. text end,
  ["a Markdown heading"] = function(text) return "# Glider\n\n" .. text end,
  ["a fence"] = function(text) return "Try this:\n```text\n" .. text .. "```\nIt flies!\n" end,
  ["forum tags"] = function(text) return "See [code]" .. text:sub(1, -2) .. "[/code] for more\n" end,
  ["mail quoting"] = function(text) return "You wrote:\n" .. text:gsub("[^\n]+", "> > %0") end,
}

describe("every text format", function()
  for format, text in pairs(CLEAN) do
    it("survives each mishap: " .. format, function()
      for name, mishap in pairs(MISHAPS) do
        assert.same(GLIDER, load_bytes(mishap(text)):rows(), name)
      end
      scratch:write("plain", text)
      scratch:shell("head -c 5 plain | gzip > two; tail -c +6 plain | gzip >> two")
      assert.same(GLIDER, cellua.pattern(scratch:path("two")):rows())
    end)
  end
end)

describe("a glider", function()
  for name, text in pairs {
    ["with an upper-case header"] = "X = 3, Y = 3, RULE = B3/S23\nbo$2bo$3o!",
    ["on its header's line"] = "x=3,y=3,rule=B3/S23 bo$2bo$3o!",
    ["with a header that is wrong"] = "x = 1, y = 99\nbo$2bo$3o!",
    ["with other keys in its header"] = "x = 3, y = 3, rule = B3/S23, color = red\nbo$2bo$3o!",
    ["with a break in a run"] = "x = 3, y = 3\nbo$\n#C here\n2bo$3\no!",
    ["with remarks and another pattern after it"] = RLE .. "```\n3 more!\nx = 1, y = 1\no!\n",
    ["under a position that Golly ignores"] = "#P 4 4\n" .. RLE,
    ["in marked cells"] = "x = 3, y = 3\nbx$2by$3z!",
    ["in backticks"] = "`bo$2bo$3o!`",
    ["of stars"] = ".*.\n..*\n***",
    ["of hashes"] = ".#.\n..#\n###",
    ["of squares"] = "□■□\n□□■\n■■■",
    ["on blanks"] = "   O\n    O\n  OOO",
    ["spaced out"] = ". O .\n. . O\nO O O",
    ["with counts"] = "!\n.O\n2.O\n3O",
    ["with a source below"] = ".O.\n..O\nOOO\n\nFound in 1970\n",
    ["as numpy prints it"] = "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
    ["as Python prints it"] = "array([[False, True, False], [0, 0, True], [1, 1, 1]], dtype=bool)",
    ["as a Lua table"] = "{{0,1,0},{0,0,1},{1,1,1},}",
    ["as JSON Lines"] = "[0,1,0]\n[0,0,1]\n[1,1,1]",
    ["with decimal commas"] = "sep=;\n0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
    ["quoted"] = '"0","1","0"\n"0","0","1"\n"1","1","1"',
    ["in the middle of a sheet"] = ",,,,\n,0,1,0,\n,0,0,1,\n,1,1,1,\n,,,,",
    ["under a title in a sparse sheet"] = "Glider,,\n,,\n,1,\n\n,,1\n1,1,1",
    ["in crosses"] = ",x,\n,,x\nx,x,x",
    ["in a sparse TSV"] = "\t1\n\t\t1\n1\t1\t1",
    ["under column names"] = "left,middle,right\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
    ["from pandas"] = ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
    ["from R"] = '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1',
  } do
    it("is read " .. name, function() assert.same(GLIDER, load_bytes(text):rows()) end)
  end
end)

describe("reading", function()
  it("takes the rule as it is written", function()
    for text, rule in pairs {
      ["x = 1, y = 1, rule = B36 / S23\no!"] = "B36/S23",
      ["x = 1, y = 1, rule = 23/36:t8,6,\no!"] = "B36/S23:T8,6",
      ["x = 1, y = 1, rule = B2/S (Seeds)\no!"] = "B2/S",
      ["#r 23/36\nx = 1, y = 1\no!"] = "B36/S23",
      ["x = 1, y = 1, rule = NoSuchRule\no!"] = "NoSuchRule",
      ["#Life 1.05\n#R 23/36\n*"] = "B36/S23",
    } do
      assert.equal(rule, load_bytes(text).rule)
    end
    assert.is_nil(load_bytes("3o!").rule)
  end)

  it("takes many states", function()
    assert.same({ { 1, 24, 25, 255, 0, 49 } }, load_bytes("x = 6, y = 1\nAXpAyO.q\nA!"):rows())
    assert.same({ { 25, 1, 2 } }, load_bytes("#MCell\n#RULE /2/26\n#L aAaBB"):rows())
    assert.same({ { 0, 1 }, { 200, 3 } }, load_bytes("[M2]\n1 0 1 200 3"):rows())
  end)

  it("keeps empty rows and margins", function()
    assert.same({ { 0, 0 }, { 1, 0 }, { 0, 0 }, { 1, 0 } }, load_bytes("!c\n\nO.\n\nO\n\n"):rows())
    assert.same({ { 1, 1 }, { 0, 1 } }, load_bytes("##\n.#"):rows())
    assert.same({ { 0, 0 }, { 0, 1 }, { 0, 0 } }, load_bytes(",\n,1\n,\n"):rows())
    assert.same({ { 1, 0 }, { 0, 0 }, { 0, 1 } }, load_bytes("1\t\n\n\t1\t\n"):rotate(0):rows())
    assert.same({ {} }, load_bytes("[[]]"):rows())
  end)

  it("keeps positions", function()
    for text, corner in pairs {
      ["#C first\n#CXRLE Pos=-7,5000000000\no!"] = { -7, 5000000000 },
      ["#Life 1.06\n  \u{2212}7 3\n"] = { -7, 3 },
      ["#P 4 -2\n.*\n"] = { 5, -2 },
      ["[M2]\n*$\n4 1 0 0 0"] = { -8, -7 },
      ["x = 3, y = 3, rule = B3/S23:P9,8\no!"] = { 3, 3 },
      ["x = 0, y = 0, rule = B3/S23:P9,8\no!"] = { 0, 0 },
      ["#CXRLE Pos=-4,-4\nx = 1, y = 1, rule = B3/S23:P9,8\no!"] = { 0, 0 },
      ["#MCell\n#BOARD 10x9\n#L A"] = { 5, 4 },
    } do
      assert.same({ x = corner[1], y = corner[2], width = 1, height = 1 }, load_bytes(text):bounds(), text)
    end
  end)

  it("never expands a long run or a macrocell", function()
    assert.equal(1 << 50, load_bytes((1 << 50) .. "o!"):population())
    local lines = { "[M2]", "1 1 1 1 1" }
    for level = 2, 40 do lines[#lines + 1] = level .. (" " .. level - 1):rep(4) end
    assert.equal(2.0 ^ 80, load_bytes(table.concat(lines, "\n")):population())
  end)
end)

describe("a bad file", function()
  for _, case in ipairs {
    { "", "input: the file is empty" },
    { "#C nothing\n", "empty" },
    { "\n<!DOCTYPE html>\n<p>" .. RLE, "input:2:1: not a pattern: this is an HTML" },
    { "404: Not Found", "input:1:1: not a pattern" },
    { '{"error": "no such pattern"}', "not a JSON object" },
    { "PK\3\4\0\0", "zip archive" },
    { "\127ELF\2\1\1\0\0\0\200\201\202\203\204\205", "binary" },
    { "\31\139\8\0\0\0\0\0\0\3abc", "gzip" },
    { "é\r\n```\r\nx = 3, y = 3\r\nbo$2b%o!", "input:4:6: expected a count, a cell, '$' or '!', not '%'" },
    { "x = 3, y = 3\nbo\27[2J!", "input:2:3: expected a count, a cell, '$' or '!', not the byte 0x1b" },
    { "x = 3, y = 3\nbo$2bo$3o\nenjoy", "input:3:1:" },
    { "x = 3, y = \no!", "input:1:11: expected a number" },
    { "x = 1, y = 1\nyP!", "input:2:1: state 256" },
    { "x = 1, y = 1, rule = B3/S23:Q4\no!", "input:1:22:" },
    { "x = 1, y = 1\n99999999999999999999o!", "input:2:1: the count is too large" },
    { "x = 1, y = 1\n5000000000000000000bo!", "input:2:21:" },
    { "#CXRLE Gen=99999999999999999999\no!", "input:1:12: the number is too large" },
    { ".Oq\n..O\nOOO", "input:1:" },
    { "OXO\nOOX\nXXX", "input:1:2: either 'O' or 'X'" },
    { "bob\nbbo\nooo", "input:1:1: not a pattern" },
    { ".O.\n.?O\nOOO", "input:2:2:" },
    { "0,abc,0\n0,0,1", "input:1:3: expected a state from 0 to 255, not 'abc'" },
    { "#DIV/0!,1,0\n0,0,1", "input:1:1: expected a state" },
    { "0,1,0\n#N/A,0,1", "input:2:1: expected a state" },
    { ",NaN,1\n,,1", "input:1:2: expected a state" },
    { "0,1\n0,0.5", "input:2:3:" },
    { "0,1\n0,256", "input:2:3:" },
    { "0,1\n0,-1", "input:2:3:" },
    { "0,1,0\n0,1\n", "input:2:1: the rows differ in length" },
    { "010\n01\n", "input:2:1: the rows differ in length" },
    { "[[0,1],[1]]", "input:1:8: the rows differ in length" },
    { "[[0,1],[1,0]", "the text ends" },
    { "[[0,null]]", "input:1:5:" },
    { "#Life 1.06\n1 2\n3\n", "input:3:2:" },
    { "#MCell\n#L 3A?", "input:2:6:" },
    { "[M2]\n.*$\n5 1 0 0 0\n", "input:3:1:" },
    { "[M2]\n4 1 0 0 0\n", "input:2:1:" },
    { "[M2]\n.........*$\n", "input:2:9:" },
    { "xq4_15Y", "input:1:7:" },
  } do
    it(("is refused: %q"):format(case[2]), function()
      assert.error_matches(function() load_bytes(case[1]) end, case[2], 1, true)
    end)
  end

  it("is blamed for a state or a rule at the right line", function()
    scratch:write("a.rle", "x = 2, y = 2, rule = /2/3\nA$\n.C!")
    assert.matches("a.rle:3:2: the pattern has state 3", scratch:cellua("a.rle").err, 1, true)
    scratch:write("b.rle", "#C\nx = 1, y = 1, rule = B9\no!")
    assert.matches("b.rle:2:22: ", scratch:cellua("b.rle").err, 1, true)
  end)

  it("loads with a warning if only its end mark is missing", function()
    scratch:write("a.rle", RLE:sub(1, -3))
    local run = scratch:cellua("convert", "a.rle", "-")
    assert.equal(RLE, run.out)
    assert.matches("warning.*does not end with '!'", run.err)
  end)

  it("is refused in little memory if it is endless or unpacks without end", function()
    assert.matches("binary", scratch:cellua("/dev/zero", "--memory", "100M").err)
    scratch:shell("yes | head -c 10000000 | gzip > part; for i in $(seq 30); do cat part; done > bomb")
    assert.matches("limit of 256 MiB", scratch:cellua("bomb", "--memory", "100M").err)
  end)
end)
