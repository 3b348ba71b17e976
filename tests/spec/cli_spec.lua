local scratch = require("support.scratch").each(before_each, after_each)

---@param status integer
---@param text string
---@param run Transcript
local function assert_fails(status, text, run)
  assert.equal(status, run.status, run.err)
  assert.truthy(run.err:find(text, 1, true), run.err)
  assert.equal("", run.out)
end

describe("a run", function()
  it("prints its result as one line of JSON", function()
    local out = scratch:cellua("glider", "-g", 4, "--json").out:gsub('"seconds":[^,}]+', '"seconds":0')
    assert.equal('{"reason":"generations","generation":4,"population":5,'
      .. '"bounds":{"x":1,"y":1,"width":3,"height":3},"rule":"B3/S23","seed":0,"frames":0,"seconds":0}\n',
      out)
  end)

  it("says why it stopped and where the files are", function()
    local run = scratch:cellua("run", "blinker", "--until", "cycle", "-o", "f/", "--save", "end.rle")
    assert.equal("", run.out)
    assert.equal("Stopped at generation 2: cycle with period 2 since generation 0; population 3; "
      .. "3 frames in f/; pattern in end.rle", run.err:match("^(.*) %([%d.]+ s%)\n$"))
    assert.same({ status = 0, out = "", err = "" }, scratch:cellua("-q", "blinker"))
    assert.matches("^Ran 100 generations; population 3 .* add %-o NAME.gif\n$", scratch:cellua("blinker").err)
    scratch:write("later.rle", "#CXRLE Gen=40\nx = 3, y = 1\n3o!")
    assert.matches("^Stopped at generation 41: 1 generation done;", scratch:cellua("later.rle", "-g", 1).err)
  end)

  it("lasts 100 generations unless something else stops it", function()
    assert.equal(100, scratch:json("glider").generation)
    assert.equal(130, scratch:json("diehard", "--until", "extinct").generation)
  end)

  it("reads whole numbers exactly in every form", function()
    local forms = { ["1e12"] = 1000000000000, ["2^40"] = 1 << 40, ["2.5e3"] = 2500, ["007"] = 7 }
    for text, value in pairs(forms) do
      assert.equal(value, scratch:json("block", "-g", text).generation)
    end
    assert.matches('"seed":-9223372036854775807',
      scratch:cellua("block", "--seed", -math.maxinteger, "--json").out, 1, true)
  end)

  it("answers on standard output in the format of its input", function()
    local command = "echo '[[1,0,1],[1,0,1],[1,0,1]]' | cellua - --grid fit -g 1 --save - "
    assert.equal("[[0,0,0],[1,0,1],[0,0,0]]", (scratch:shell(command).out:gsub("%s", "")))
    assert.equal("000\n101\n000\n", scratch:shell(command .. "--format digits").out)
  end)

  it("makes soups", function()
    assert.equal(256, scratch:json("soup:1", "-g", 0).population)
    assert.equal(600, scratch:json("soup:1", "--grid", "20x30", "-g", 0).population)
    assert.equal(0, scratch:json("soup:0", "-g", 0).population)
  end)

  it("takes any characters in a path", function()
    scratch:write("-a %s 'b'.rle", "3o!")
    assert.equal(0, scratch:cellua("--save", "-c %d.rle", "--stats=-%n.csv", "--", "-a %s 'b'.rle").status)
    assert.same({ "-%n.csv", "-a %s 'b'.rle", "-c %d.rle" }, scratch:list())
  end)
end)

describe("an option", function()
  before_each(function()
    scratch:write("a.lua", [[return { pattern = "glider", grid = { width = 8, height = 8, edges = "torus" },
      stop = { generations = 50, population_above = 99 }, frames = { output = "f/", cell = 2 } }]])
  end)

  it("replaces only its own key", function()
    assert.equal(24, scratch:json("a.lua", "--grid", "6x6", "--until", "cycle").period)
    assert.equal("generations", scratch:json("a.lua", "--grid", "20x20", "--until", "cycle").reason)
    assert.equal(4, scratch:json("a.lua", "--edges", "dead").population)
    assert.equal(4, scratch:json("a.lua", "--grid", "infinite", "--until", "cycle").period)
    scratch:json("a.lua", "-o", "last.png")
    assert.equal(16, (string.unpack(">I4", assert(scratch:read "last.png"), 17)))
  end)

  it("gives the frames that the same keys give", function()
    scratch:write("b.lua", [[return { pattern = "glider", stop = { generations = 3 },
      frames = { output = "b.apng", from = 2, gridlines = true, label = "{rule}", colors = { "red" },
        theme = "light", limit = 2 } }]])
    scratch:json("b.lua")
    scratch:json("glider", "-g", 3, "-o", "c.apng", "--from", 2, "--gridlines", "--label", "{rule}",
      "--colors", ",red", "--theme", "light", "--frame-limit", 2)
    assert.is_true(scratch:read "b.apng" == scratch:read "c.apng")
  end)

  it("themes a plot that has no frames", function()
    scratch:json("glider", "--plot", "alone.png", "--theme", "print")
    scratch:write("b.lua",
      [[return { pattern = "glider", plot = "p.png", frames = { output = "f.png", theme = "print" } }]])
    scratch:json("b.lua")
    assert.is_true(scratch:read "alone.png" == scratch:read "p.png")
  end)

  it("keeps the keys that a scenario inherits", function()
    scratch:write("b.lua", [[local stop = setmetatable({}, { __index = { extinct = true } })
      return setmetatable({ stop = stop }, { __index = { pattern = "diehard", frames = "f/" } })]])
    assert.equal(130, scratch:json("b.lua", "-g", 200, "--no-frames").generation)
    assert.same({ "a.lua", "b.lua" }, scratch:list())
  end)

  it("drops the frames", function()
    assert.equal(0, scratch:json("a.lua", "--no-frames").frames)
    assert.same({ "a.lua" }, scratch:list())
  end)

  it("keeps the size of a grid that the rule names", function()
    assert.equal(32,
      scratch:json("glider", "-r", "B3/S23:P8,8", "--edges", "torus", "--until", "cycle").period)
    assert_fails(1, "grid.edges needs a size", scratch:cellua("glider", "--edges", "torus"))
  end)

  it("is refused by a script that returns no table", function()
    scratch:write("b.lua", "local _ = 1")
    assert.equal(0, scratch:cellua("b.lua", "-j", 1).status)
    assert_fails(2, "--generations changes a scenario, but b.lua returns none",
      scratch:cellua("b.lua", "-g", 1))
  end)
end)

describe("a script", function()
  it("gets its arguments, and modules and files from its own folder", function()
    scratch:write("in ?;/helper.lua", 'return "row.rle"')
    scratch:write("in ?;/row.rle", "5o!")
    scratch:write("in ?;/a.lua", [[print(arg[0], arg[2], ...) return { pattern = (require "helper") }]])
    assert.equal("in ?;/a.lua\t-y\tx\t-y\n", scratch:cellua("in ?;/a.lua", "x", "-q", "--", "-y").out)
  end)

  it("gets --set converted to the type of each default", function()
    scratch:write("a.lua",
      [[local p = require("cellua").params { n = 1, x = 0.5, s = "a", b = true, kept = 3 }
      print(p.n, p.x, p.s, p.b, p.kept)]])
    assert.equal("1000\t2.0\t7=8\tfalse\t3\n",
      scratch:cellua("a.lua", "--set", "n=1e3", "--set", "x=2", "--set", "s=7=8", "--set", "b=false").out)
    assert_fails(2, "no such parameter (did you mean kept?)", scratch:cellua("a.lua", "--set", "kpet=1"))
    assert_fails(2, '--set n must be a number, not "x"', scratch:cellua("a.lua", "--set", "n=x"))
    scratch:write("b.lua", "return {}")
    assert_fails(2, "b.lua does not call cellua.params", scratch:cellua("b.lua", "--set", "n=1"))
  end)

  it("has a mistyped key named", function()
    scratch:write("scenario.lua", "return { stop = { generatoins = 5 } }")
    assert.same(
      { status = 1, out = "",
        err = "cellua: scenario.lua: unknown key stop.generatoins (did you mean generations?)\n" },
      scratch:cellua("scenario.lua"))
  end)

  it("has an error shown with a traceback of its own code, and damages no earlier output", function()
    scratch:write("a.lua",
      'local function boom()\n error("no")\nend\nreturn { save = "s.rle", stats = "s.csv",\n'
      .. "on_step = function(w)\n if w:generation() == 3 then boom() end end }")
    scratch:write("s.rle", "old")
    scratch:write("s.csv", "old")
    assert.equal("cellua: a.lua:2: no\nstack traceback:\n\ta.lua:2: in function 'boom'\n"
      .. "\ta.lua:6: in the function of line 5\n", scratch:cellua("a.lua").err)
    assert.same({ "old", "old" }, { scratch:read "s.rle", (scratch:read "s.csv") })
    assert.same({ "a.lua", "s.csv", "s.rle" }, scratch:list())
  end)

  it("may end by returning a result, and is warned if it returns a pattern", function()
    scratch:write("a.lua", 'return require("cellua").run { pattern = "glider" }')
    assert.same({ status = 0, out = "", err = "" }, scratch:cellua("a.lua"))
    scratch:write("a.lua", 'return require("cellua").pattern "glider"')
    assert_fails(0, "which is no scenario", scratch:cellua("a.lua"))
  end)

  it("must exist and compile", function()
    assert_fails(1, "missing.lua", scratch:cellua("missing.lua"))
    scratch:write("a.lua", "\nreturn {{")
    assert_fails(1, "a.lua:2:", scratch:cellua("a.lua"))
  end)

  it("fails on an unmet expect, after printing its result", function()
    scratch:write("a.lua",
      'return { pattern = "glider", stop = { cycle = true }, expect = { period = 5, dx = 1 } }')
    local run = scratch:cellua("a.lua", "--json", "-q")
    assert.equal(1, run.status)
    assert.matches('"period":4', run.out)
    assert.equal("cellua: the result is not as expected (B3/S23, stopped by `cycle` at generation 4):\n"
      .. "  period: expected 5, got 4\n", run.err)
  end)
end)

describe("wrong usage", function()
  for words, message in pairs {
    [""] = "too few arguments",
    ["glider --gen 5"] = "unknown option --gen (did you mean --generations?)",
    ["glider --jso"] = "did you mean --json?",
    ["glider -z"] = "unknown option -z",
    ["glider -g"] = "--generations needs a value",
    ["glider --json=1"] = "--json takes no value",
    ["glider -g -1"] = "--generations must be a whole number from 0",
    ["glider -g 1.5"] = "--generations must be a whole number",
    ["glider -g 9223372036854775808"] = "--generations must be a whole number",
    ["glider -g 2^63"] = "--generations must be a whole number",
    ["glider --step 0"] = "--step must be",
    ["glider --grid 8"] = "--grid must be WxH, fit or infinite",
    ["glider --until cylce"] = "did you mean cycle?",
    ["glider -o f/ --view 1,2,3"] = "--view must be",
    ["glider -o f/ --view folow"] = "did you mean follow?",
    ["glider -o f/ --theme drak"] = "did you mean dark?",
    ["glider -o f/ --cell 1.5"] = "--cell must be a whole number of pixels",
    ["glider -o f/ --colors red,blu"] = "did you mean blue?",
    ["glider -o f/ -o f/"] = '--output names "f/" twice',
    ["glider -o -"] = "cannot be standard output",
    ["identfy glider"] = "unknown command identfy (did you mean identify?)",
    ["glider --cell 4"] = "--cell needs frames to write",
    ["glider --resume"] = "--resume needs --save",
    ["glider --save - --json"] = "cannot share standard output",
    ["glider -j 0"] = "--threads must be",
    ["glider --memory lots"] = "--memory must be",
    ["glider --rules all"] = "the command run has no option --rules",
    ["glider blinker"] = 'unexpected "blinker"',
    ["soup:2"] = "must be a number from 0 to 1",
    ["list rule"] = "did you mean rules?",
    ["convert a b c"] = "too many arguments",
  } do
    it("exits 2: cellua " .. words, function()
      assert_fails(2, message, scratch:shell("cellua " .. words))
    end)
  end
end)

describe("the program", function()
  it("has help, for each command too", function()
    assert.matches("Examples:\n  cellua glider %-o glider.gif", scratch:cellua("--help").out)
    local convert = scratch:cellua("convert", "-h").out
    assert.matches("%-%-format", convert)
    assert.is_nil(convert:find("--seed", 1, true))
    assert.equal(convert, scratch:cellua("help", "convert").out)
    assert.matches("%-%-output FILE +a .csv", scratch:cellua("sweep", "-h").out)
  end)

  it("names its version and instruction set", function()
    assert.matches("^cellua %d+%.%d+%.%d+ %(portable%)\n$",
      scratch:shell("CELLUA_ISA=portable cellua --version").out)
    assert_fails(1, "CELLUA_ISA", scratch:shell("CELLUA_ISA=abacus cellua glider"))
  end)

  it("lists what is built in", function()
    assert.matches("\ngosper%-gun ", scratch:cellua("list", "patterns").out)
    assert.matches("\nhighlife +B36/S23 ", scratch:cellua("list", "rules").out)
    assert.matches("\nlight ", scratch:cellua("list", "themes").out)
  end)

  it("lets no control character reach the terminal", function()
    scratch:write("a.lua", [[error("\27]0;title\7 \155 \u{9b} é\r", 0)]])
    assert_fails(1, [[\x1b]0;title\x07 \x9b \xc2\x9b é\x0d]], scratch:cellua("a.lua"))
  end)
end)
