local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

local function failure_of(...)
  local ok, message = pcall(...)
  assert.is_false(ok)
  return message
end

local function assert_has(text, part)
  assert(text:find(part, 1, true), ("%q lacks %q"):format(text, part))
end

describe("a rule string", function()
  local MAP_LIFE = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
  local SPELLINGS = {
    ["B3/S23"] = { "b3s23", "S23/B3", "s23b3", "23/3", "B3/23", "3/S23", "23/B3", "B33/S32", " B3 / S23 ",
      "B3_S23", "B3aceijknqry/S2-3", "Life", "B3/S23:", "B3/S23:T0,0", "Conway's Game of Life" },
    ["B2/S"] = { "/2", "B2", "seeds" },
    ["B/S"] = { "/" },
    ["B/S23"] = { "S23" },
    ["B2/S34H"] = { "b2s34h", "34/2H" },
    ["B1/S0V"] = { "0/1v" },
    ["B2-a/S12"] = { "B2nkiec_S12", "Just Friends" },
    ["B2ace/S2-n"] = { "B2-ikn/S2aceik" },
    ["B2/S345c"] = { "B2S345C4" },
    [MAP_LIFE] = { MAP_LIFE .. "==" },
    ["MAPAAD//w/4"] = { "MAPAAD//x==/4" },
    ["W30"] = { "w30" },
    ["ECA45"] = { "eca45" },
    ["345/2/4"] = { "B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "G4/B2/S345", "B2S345G4",
      "star_wars" },
    ["34/2/4H"] = { "B2/S34H/C4", "34/2H/4" },
    ["12/2-a/256"] = { "B2-a/S12/256" },
    ["/2/3"] = { "Brian's Brain", "BriansBrain" },
    ["B3678/S34678"] = { "Day & Night", "DAYANDNIGHT" },
    ["R5,C0,M1,S34..58,B34..45,NM"] = { "5,34,45,34,58", "r5b34t45s34t58",
      "r5,c2,m1,s34..58,b34..45,nm", "bosco", "Bosco's Rule" },
    ["R5,C3,M1,S34..58,B34..45,NM"] = { "g3r5b34t45s34t58" },
    ["R2,C3,S6-9,12,B7-8,10,NN"] = { "R2,C3,S12,6-7,8-9,B10,7,8,NN" },
    ["R2,C0,S2-3,B3"] = { "r2b000004s000006", "R2,C2,S2,3,B3,NM" },
    ["R1,C0,S,B1,N@A5H"] = { "r1,c2,s,b1,n@a5h" },
    ["R1,C3,S,B,NW12340132F,01AL"] = { "R1,C3,S,B,NW12340132f,01al" },
    ["LifeHistory"] = { "B3/S23History", "lifehistory" },
    ["B36/S23Super"] = { "HighLifeSuper", "23/36super" },
    ["B2/S34HHistory"] = { "b2s34hhistory" },
    ["B3/S23:T10,10"] = { "life:t10", "B3/S23 : T10, 10" },
    ["B3/S23:T10-3,20"] = { "B3/S23:T10-13,20" },
    ["B3/S23:K10,10*"] = { "B3/S23:K10" },
    ["B3/S23:K10*+1,20"] = { "B3/S23:K10*+3,20" },
    ["B3/S23:K11*,20"] = { "B3/S23:K11*+1,20" },
    ["B3/S23:P0,7"] = {},
    ["B3/S23:S30"] = {},
    ["WireWorld"] = { "wire world" },
    ["Langtons-Ant"] = { "Langton's ant" },
  }

  it("has one canonical form", function()
    for canonical, others in pairs(SPELLINGS) do
      assert.equal(canonical, tostring(cellua.rule(canonical)))
      for _, text in ipairs(others) do assert.equal(canonical, tostring(cellua.rule(text)), text) end
    end
  end)

  it("is refused with the place and what was expected", function()
    for text, part in pairs {
      ["B9/S23"] = [[bad rule "B9/S23": expected a count from 0 to 8 at character 2, not '9']],
      ["B1k/S"] = "a letter that the count 1 has (ce) at character 3, not 'k'",
      ["B2a2-c/S"] = "all with or all without a minus",
      ["B5/S1V"] = "a count from 0 to 4 at character 2",
      ["B2a/S1H"] = "no letters",
      ["B3/S23x"] = "the end of the rule at character 7",
      ["B3/S2 3"] = "at character 6",
      ["23"] = "B, S or a slash at the end",
      ["23/3/257"] = "a number of states from 2 to 256",
      ["MAPabc"] = "86, 22 or 6",
      ["W31"] = "even",
      ["ECA256"] = "from 0 to 255",
      ["B03/S23History"] = "B0",
      ["R501,C0,S,B"] = "a range from 1 to 500",
      ["R51,C0,S,B,NG"] = "at most 50",
      ["R1,C0,S9,B3"] = "S has the count 9",
      ["R2,C0,S5-3,B3"] = "an upper limit from 5",
      ["R2,C0,M1,S2..3,B3..3"] = "a neighbourhood at the end",
      ["R1,C0,S,B,NQ"] = "a neighbourhood (one of",
      ["R2,C0,S,B,N@12"] = "6 hexadecimal digits",
      ["R1,C3,S,B,NW111101111,01"] = "3 hexadecimal digits",
      ["B3/S23:Q5"] = "a kind of grid",
      ["B3/S23:S10,10"] = "the end of the grid",
      ["B3/S23:K4*,4*"] = "star",
      ["B3/S23:T4+1,4+1"] = "only one side",
      ["B3/S23:P4+1,4"] = "shift",
      ["B3/S23:C0,4"] = "infinite",
      [""] = "empty",
      ["Rule 110"] = "did you mean ECA110",
      ["B3/S23Investigator"] = "built into Golly",
      ["JvN29"] = "built into Golly",
      ["hihglife"] = [[unknown rule "hihglife" (did you mean highlife]],
    } do
      assert_has(failure_of(cellua.rule, text), part)
    end
  end)

  it("widens a Larger than Life grid as Golly does, with a warning", function()
    local run = scratch:cellua("o!", "-r", "bosco:T4,30", "-g", 0, "--save", "-")
    assert_has(run.out, ":T10,30")
    assert_has(run.err, "warning")
  end)

  it("runs for every listed name", function()
    local names = 0
    for name in scratch:cellua("list", "rules").out:gmatch("(%S+)[^\n]*\n") do
      cellua.world { rule = name, pattern = "3o!" }:step(2)
      names = names + 1
    end
    assert.is_true(names >= 30)
  end)

  it("moves Langton's ant onto its highway", function()
    local world = cellua.world { rule = "langtons-ant", pattern = "B!" }
    world:step(11000)
    local before = world:population()
    world:step(104)
    assert.equal(before + 12, world:population())
  end)
end)

describe("a rule file", function()
  local HEAD = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
  -- Everything moves east.
  local DRIFT = HEAD .. "var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar w={a}\na,b,c,d,w,w # a remark\n"
  local PATTERN = "x = 2, y = 1, rule = Drift\nAB!\n"

  local function assert_drifts(...)
    local result = scratch:json("-g", 5, ...)
    assert.same({ "Drift", { x = 5, y = 0, width = 2, height = 1 } }, { result.rule, result.bounds })
  end

  it("is found beside the pattern, in --rules-dir and in CELLUA_RULES", function()
    scratch:write("here/Drift.rule", DRIFT)
    scratch:write("here/a.rle", PATTERN)
    scratch:write("a.rle", PATTERN)
    assert_drifts("here/a.rle")
    assert_drifts("a.rle", "--rules-dir", "here")
    assert_drifts("a.rle", "-r", "here/Drift.rule")
    assert.equal(0, scratch:shell("CELLUA_RULES=nowhere:here cellua a.rle").status)
    local run = scratch:cellua("a.rle")
    assert.equal(1, run.status)
    assert_has(run.err, "/usr/share/golly/Rules")
  end)

  it("travels with a saved pattern", function()
    scratch:write("here/Drift.rule", DRIFT)
    scratch:json("AB!", "-r", "here/Drift.rule", "-g", 0, "--save", "saved.rle")
    assert_drifts("saved.rle")
  end)

  it("is read however it was saved", function()
    scratch:write("a.rle", PATTERN)
    local windows, utf16 = "\u{feff}" .. DRIFT:gsub("\n", " \r\n"), "\255\254" .. DRIFT:gsub(".", "%0\0")
    for _, text in ipairs { windows, utf16, (DRIFT:gsub("\n", "\r")), (DRIFT:gsub("[^\n]+", "  %0")) } do
      scratch:write("Drift.rule", text)
      assert_drifts("a.rle")
    end
  end)

  it("is saved as Golly can read it, whatever its name and blanks", function()
    scratch:write("R2 D2.rule", (DRIFT:gsub("@TABLE", " %0 ")))
    local saved = scratch:cellua("AB!", "-r", "R2 D2:T0,4", "-g", 0, "--save", "-").out
    assert_has(saved, "rule = R2_D2:T0,4\nAB!\n@RULE R2_D2\n@TABLE\n")
  end)

  it("is never a path in a pattern file", function()
    scratch:write("here/Drift.rule", DRIFT)
    for _, name in ipairs { "here/Drift", "here/Drift.rule", scratch:path("here/Drift") } do
      scratch:write("a.rle", (PATTERN:gsub("Drift", name)))
      local run = scratch:cellua("a.rle")
      assert.equal(1, run.status)
      assert_has(run.err, "not a path")
    end
  end)

  it("is refused with its line", function()
    local TREE = "@RULE Drift\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n"
    for text, part in pairs {
      [HEAD .. "0,1,0,0,3,1"] = 'Drift.rule:6: expected a state from 0 to 2, not "3"',
      [HEAD .. "\n0,1,0,0,x,1"] = 'Drift.rule:7: expected a state or a declared variable, not "x"',
      [HEAD .. "0,1,0"] = ":6: a transition has 6 entries here, not 3",
      [HEAD .. "var a={1,2}\n0,1,0,0,0,a"] = ":7: the new state",
      [HEAD:gsub("none", "rotate8")] = ":5: expected a symmetry of vonNeumann",
      [HEAD:gsub("n_states:3\n", "") .. "010001"] = ":5: a @TABLE starts with",
      [TREE .. "2 0 1"] = ":7: expected an earlier node",
      [TREE .. "3 0 0"] = ":7: node 0 is not of level 2",
      [TREE .. "2 0 0"] = ":7: the last node must be the root",
      [TREE] = "has 1 nodes, but num_nodes is 2",
      ["@RULE Drift\n"] = "@TABLE or @TREE",
    } do
      assert_has(failure_of(cellua.rule, scratch:write("Drift.rule", text)), part)
    end
  end)
end)
