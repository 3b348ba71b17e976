-- Saving, converting, and the way between Golly's coordinates and a world's.
local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

local GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"

describe("encode", function()
  it("writes each format", function()
    local glider = cellua.pattern "glider"
    assert.equal(GLIDER, glider:encode())
    assert.equal(".O.\n..O\nOOO\n", glider:encode "plaintext")
    assert.equal("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", glider:encode "life106")
    assert.equal("[[0,1,0],[0,0,1],[1,1,1]]\n", glider:encode "json")
    assert.equal("0,1,0\n0,0,1\n1,1,1\n", glider:encode "csv")
    assert.equal("0\t1\t0\n0\t0\t1\n1\t1\t1\n", glider:encode "tsv")
    assert.equal("0 1 0\n0 0 1\n1 1 1\n", glider:encode "numpy")
    assert.equal("010\n001\n111\n", glider:encode "digits")
    assert.matches("\n#R B3/S23\n.*$..*$***$\n", glider:translate(0, 1):encode "mc", 1, true)
  end)

  it("keeps RLE lines to 70 characters", function()
    for line in cellua.soup { width = 300, height = 9, seed = 1 }:encode():gmatch("[^\n]+") do
      assert.is_true(#line <= 70 and not line:find("%d$") or line:find("^x") ~= nil)
    end
  end)

  it("breaks a comment that is too long for Golly, between characters", function()
    local text = cellua.pattern("#C a" .. ("é"):rep(3000) .. "\no!"):encode()
    assert.equal("#C a" .. ("é"):rep(2000) .. "\n#C " .. ("é"):rep(1000), text:match("^(.*)\nx ="))
  end)

  it("gives a two-state rule file the macrocell leaves that Golly's RuleLoader takes", function()
    scratch:write("Keep.rule", "@RULE Keep\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n")
    local pattern = cellua.pattern(scratch:write("a.rle", "x = 1, y = 1, rule = Keep\no!"))
    assert.matches("#R Keep\n1 0 0 0 1\n", pattern:translate(1, 0):encode "mc", 1, true)
  end)

  it("refuses to lose states", function()
    for _, format in ipairs { "plaintext", "life106", "digits" } do
      assert.error_matches(function() cellua.pattern { { 1, 10 } }:encode(format) end, "lose cell states")
    end
  end)

  it("refuses what would fill a disk", function()
    local far = cellua.pattern "block" + cellua.pattern "block":translate(1e6, 1e6)
    for _, format in ipairs { "plaintext", "json", "csv" } do
      assert.error_matches(function() far:encode(format) end, "limit")
    end
    assert.error_matches(function() far:rows() end, "limit")
    assert.error_matches(function() cellua.pattern "1000000000000o!":encode "life106" end, "limit")
  end)
end)

describe("convert", function()
  local FULL = "#CXRLE Pos=-3,2 Gen=7\n#N Pair\n#O Nobody\n#C Two cells\n"
    .. "x = 2, y = 1, rule = B36/S23:T8,6\n2o!\n"

  it("keeps position, generation, rule, grid and comments", function()
    scratch:write("a.rle", FULL)
    assert.equal(0, scratch:cellua("convert", "a.rle", "deep/b.MC.gz").status)
    assert.matches("^%[M2%]", scratch:shell("gzip -dc deep/b.MC.gz").out)
    assert.equal(FULL, scratch:cellua("convert", "deep/b.MC.gz", "-", "--format", "rle").out)
  end)

  it("gives the pattern another rule", function()
    local run = scratch:cellua("convert", "glider", "-", "--rule", "highlife")
    assert.equal((GLIDER:gsub("B3", "B36")), run.out)
  end)

  it("covers the whole grid in a matrix", function()
    scratch:write("a.rle", "x = 2, y = 1, rule = B3/S23:P4,3\n2o!")
    assert.equal("0000\n0110\n0000\n", scratch:cellua("convert", "a.rle", "-", "--format", "digits").out)
  end)

  it("answers standard input in its own format", function()
    assert.equal("0,1\n1,1\n", scratch:shell("printf '0;1\\r\\n1;1' | cellua convert - -").out)
  end)

  it("leaves an earlier file alone when it fails", function()
    scratch:write("old.cells", "O\n")
    assert.equal(1, scratch:cellua("convert", "2B!", "old.cells").status)
    assert.matches("%.rle, %.cells", scratch:cellua("convert", "glider", "new.xyz").err)
    assert.equal("O\n", scratch:read("old.cells"))
    assert.same({ "old.cells" }, scratch:list())
  end)
end)

describe("a world", function()
  it("centres a pattern that has no position", function()
    local grid = { width = 9, height = 8 }
    local world = cellua.world { pattern = "glider", grid = grid }
    assert.same({ x = 3, y = 3, width = 3, height = 3 }, world:bounds())
    local corner = cellua.world { pattern = { { 1, 0, 0, 0 }, { 0, 0, 0, 0 } }, grid = grid }
    assert.equal(1, corner:get(2, 3))
  end)

  it("takes a file's position from the middle, and a script's from the corner", function()
    local grid = { width = 9, height = 8 }
    assert.equal(1, cellua.world { pattern = "#CXRLE Pos=1,2\no!", grid = grid }:get(5, 6))
    assert.equal(1, cellua.world { pattern = cellua.pattern "o!":translate(1, 2), grid = grid }:get(1, 2))
  end)

  it("clips only a file that overflows its own grid", function()
    scratch:write("a.rle", "x = 6, y = 1, rule = B3/S23:P4,4\n6o!")
    assert.equal(4, scratch:json("a.rle", "-g", 0).population)
    assert.matches("warning.*clipped: 2", scratch:cellua("a.rle", "-g", 0).err)
    assert.equal(6, scratch:json("a.rle", "-g", 0, "--grid", "infinite").population)
    assert.matches("does not fit", scratch:cellua("a.rle", "--grid", "5x5").err)
  end)

  it("comes back from a file on a grid that Golly has no name for", function()
    for _, grid in ipairs {
      { width = 5, height = 4, edges = "wrap-x" },
      { width = 5, height = 4, edges = "wrap-y" },
      { width = 2, height = 4, edges = "torus", distinct = true },
      { width = 0, height = 0 },
    } do
      local world = cellua.world { grid = grid, pattern = cellua.soup {}, seed = 3 }
      world:save(scratch:path("a.rle"))
      local copy = cellua.world { pattern = scratch:path("a.rle") }
      world:step(2)
      copy:step(2)
      assert.same(world:rows(), copy:rows())
    end
  end)

  it("widens a narrow Larger than Life grid as Golly does, unless it saved that grid itself", function()
    local rule = "R3,C0,M1,S3..9,B4..6,NM"
    scratch:write("a.rle", ("x = 1, y = 1, rule = %s:T4,9\no!"):format(rule))
    assert.equal(rule .. ":T6,9", scratch:cellua("convert", "a.rle", "-").out:match("rule = (%S+)"))
    cellua.world { rule = rule, grid = { width = 4, height = 9 } }:save(scratch:path("b.rle"))
    assert.equal(4, #cellua.world { pattern = scratch:path("b.rle") }:rows()[1])
  end)

  it("is saved against the background under a B0 rule, but only in a file that names it", function()
    local world = cellua.world { rule = "B0/S:T4,4" }
    world:step(1)
    world:save(scratch:path("a.rle"))
    world:save(scratch:path("a.csv"))
    assert.matches("Gen=1\nx = 0, y = 0, rule = B0/S:T4,4\n!\n", scratch:read("a.rle"), 1, true)
    assert.equal(("1,1,1,1\n"):rep(4), scratch:read("a.csv"))
    assert.equal(16, cellua.world { pattern = scratch:path("a.rle") }:population())
    assert.equal(16, cellua.pattern(scratch:path("a.rle")):population())
  end)
end)

describe("Golly", function()
  ---@param name string
  ---@return string
  local function body(name)
    return (scratch:read(name):match("rule = [^\n]*\n(.*)"):gsub("\n", ""))
  end

  for _, case in ipairs {
    { "B36/S23", "HashLife", { "rle", "mc", "lif", "rle.gz", "mc.gz" } },
    { "B3/S23", "QuickLife", { "cells" } },
    { "B3/S23:P21,18", "HashLife", { "rle", "mc", "lif" } },
    { "B013/S23:T21,18", "QuickLife", { "rle" } },
    { "B0123/S01238:T21,18", "QuickLife", { "rle" } },
    { "345/2/30:P21,18", "Generations", { "rle", "mc" } },
  } do
    local rule, algorithm, extensions = table.unpack(case)
    it("goes on from what we write under " .. rule, function()
      if scratch:shell("command -v bgolly").status ~= 0 then return pending("needs bgolly") end
      local world = cellua.world { rule = rule, pattern = cellua.soup { width = 16, height = 16 } }
      world:step(27)
      for _, extension in ipairs(extensions) do world:save(scratch:path("start." .. extension)) end
      world:step(20)
      world:save(scratch:path("ours.rle"))
      for _, extension in ipairs(extensions) do
        local last = (extension == "lif" or extension == "cells") and 20 or 47
        local command = "rm -f end.rle; bgolly -a %s -m %d -o end.rle start.%s"
        scratch:shell(command:format(algorithm, last, extension))
        assert.equal(body("ours.rle"), body("end.rle"), extension)
      end
    end)
  end
end)
