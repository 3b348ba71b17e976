local cellua = require "cellua"
local support = require "support.scratch"
local scratch = support.each(before_each, after_each)

-- It sends itself the signal `p.signal` at generation `p.at`.
local SCENARIO = [[
local cellua = require "cellua"
local p = cellua.params { signal = "", at = -1, chance = false, rain = false, frames = true }
local function signal_at(world)
  if world:generation() == p.at then io.popen("kill -" .. p.signal .. " $PPID"):close() end
end
return {
  pattern = p.chance and cellua.soup() or "r-pentomino",
  grid = p.chance and { width = 40, height = 30, edges = "torus" } or nil,
  rule = p.chance and cellua.rule { by_count = function(state, count)
    return (count[1] == 3 or count[1] + state == 3) and cellua.chance(0.98, 1, 0) or 0
  end } or nil,
  step = 3, stop = { generations = 100 }, save = "out/end.rle", stats = "out/stats.csv",
  plot = "out/plot.png",
  frames = p.frames and { output = "out/f/", size = { width = 64, height = 48 } } or nil,
  on_step = function(world)
    if p.rain then world:put("blinker", world:random() * 30 // 1, 3) end
    signal_at(world)
    return world:generation() > 40 and { late = "a,\nb" } or nil
  end,
}]]

---Every file under out/, less the time that a checkpoint records; then removes them.
---@return table<string, string>
local function take_files()
  local files = {}
  for name in scratch:shell("find out -type f").out:gmatch("[^\n]+") do
    files[name] = assert(scratch:read(name)):gsub("#C cellua%-checkpoint milliseconds %d+", "")
  end
  scratch:shell("rm -r out")
  return files
end

describe("a resumed run", function()
  before_each(function() scratch:write("a.lua", SCENARIO) end)

  for name, options in pairs {
    ["under a following camera"] = "",
    ["under chance"] = "--set chance=true",
    ["whose hook draws random numbers"] = "--set rain=true",
  } do
    it(name .. " equals an unbroken one after kill -9", function()
      local command = "cellua a.lua --save-every 0 --resume " .. options
      assert.equal(0, scratch:shell(command).status)
      local unbroken = take_files()
      for _, at in ipairs { 0, 3, 42, 45, 100 } do
        assert.equal(137, scratch:shell(command .. " --set signal=KILL --set at=" .. at).status)
      end
      assert.equal(0, scratch:shell(command).status)
      assert.same(unbroken, take_files())
    end)
  end

  it("equals an unbroken one after SIGINT and SIGTERM, with no save_every", function()
    scratch:json("a.lua")
    local unbroken = take_files()
    local run = scratch:cellua("a.lua", "--set", "signal=INT", "--set", "at=30", "--json")
    assert.equal(130, run.status)
    assert.matches('^{"reason":"interrupted","generation":30,.*"frames":11,', run.out)
    assert.equal(143, scratch:cellua("a.lua", "--resume", "--set", "signal=TERM", "--set", "at=60").status)
    assert.equal(35, scratch:json("a.lua", "--resume").frames)
    assert.same(unbroken, take_files())
  end)

  it("equals an unbroken one after kills at any moment", function()
    local command = "cellua acorn -g 400 -o out/f/ --cell 1 --stats out/s.jsonl --save out/end.mc "
      .. "--save-every 0.001 --resume"
    assert.equal(0, scratch:shell(command).status)
    local unbroken = take_files()
    for milliseconds = 4, 40, 2 do
      scratch:shell(("timeout --foreground -s KILL %.3f %s"):format(milliseconds / 1000, command))
    end
    assert.equal(0, scratch:shell(command).status)
    assert.same(unbroken, take_files())
  end)

  it("finds a cycle that began before the checkpoint", function()
    local command =
      "cellua glider --grid 16x16 --edges torus --until cycle --save a.rle --save-every 9 --resume --json"
    scratch:shell(command .. " -g 40")
    for _ = 1, 2 do
      assert.matches('"generation":64,.*"period":64,.*"since":0', scratch:shell(command).out)
    end
  end)

  it("keeps the cells under every kind of rule and grid", function()
    for _, options in ipairs {
      "-r B013/S2", "-r B013/S2 --grid 9x7", "-r B0123478/S01234678 --grid 9x7 --edges wrap-x",
      "-r '345/2/4:K9*,7'", "-r B3/S23:T0,20", "-r ECA45 --grid 9x2", "-r bosco",
      "-r LifeHistory --engine hashlife",
    } do
      for _, name in ipairs { "a.rle", "a.mc.gz" } do
        local run = "cellua soup -q " .. options
        local resumed = ("%s --save %s --save-every 9 --resume"):format(run, name)
        assert.equal("", scratch:shell(("rm -f a.*; %s -g 7; %s -g 20"):format(resumed, resumed)).err)
        assert.equal(scratch:shell(run .. " -g 20 --save -").out,
          scratch:cellua(name, "-g", 0, "--save", "-", "--format", "rle").out, options)
      end
    end
  end)

  it("goes to the original end if it is given none", function()
    scratch:cellua("a.lua", "-g", 150, "--set", "signal=INT", "--set", "at=30")
    assert.equal(150, scratch:json("r-pentomino", "--save", "out/end.rle", "--resume").generation)
  end)

  it("starts afresh over a file that is no checkpoint", function()
    scratch:json("glider", "-g", 8, "--save", "a.rle")
    assert.equal(4, scratch:json("glider", "-g", 4, "--save", "a.rle", "--resume").generation)
  end)

  it("reads a checkpoint of version 1", function()
    scratch:shell(("cp %s/tests/fixtures/checkpoint-1/* ."):format(support.quote(support.root)))
    local result =
      scratch:json("glider", "--step", 4, "--stats", "stats.csv", "-o", "f/", "--save", "run.rle", "--resume")
    assert.same({ 20, 6 }, { result.generation, result.frames })
    assert.is_true(cellua.pattern(scratch:path "run.rle") == cellua.pattern("glider"):translate(5, 5))
    assert.same({ "frame_000003.png", "frame_000004.png", "frame_000005.png" }, scratch:list "f")
    assert.equal("generation,population,x,y,width,height\n0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n"
      .. "12,5,3,3,3,3\n16,5,4,4,3,3\n20,5,5,5,3,3\n", scratch:read "stats.csv")
  end)
end)

describe("--resume refuses", function()
  it("a rule file that has been edited", function()
    local command = "cellua block -r Mine.rule --save a.rle --save-every 9 --resume"
    local header = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"
    scratch:write("Mine.rule", header .. "1,1,1,1,1,2\n")
    assert.equal(0, scratch:shell(command).status)
    scratch:write("Mine.rule", header .. "1,1,1,1,1,0\n")
    assert.matches("its rule is Mine %(checksum %x+%), but", scratch:shell(command).err)
  end)

  for message, command in pairs {
    ["its rule is B3/S23, but this run's is B36/S23"] = "cellua a.lua --resume -r highlife",
    ["its grid is infinite, but this run's is 99x99 dead"] = "cellua a.lua --resume --grid 99x99",
    ["its seed is 0, but this run's is 1"] = "cellua a.lua --resume --seed 1",
    ["a.gif"] = "cellua a.lua --resume -o a.gif",
    ["a hook has changed cells"] = "cellua a.lua --resume --until cycle",
    ["past this run's end"] = "cellua a.lua --resume -g 5",
    ["it has only 2 of its 11 rows"] = "sed -i 4,99d out/stats.csv; cellua a.lua --resume",
    ['has version "2"'] =
      "sed 's/version 1/version 2/' out/end.rle > b.rle; cellua a.lua --resume --save b.rle",
    ["damaged at `step-end`"] = "sed '/step-end/d' out/end.rle > b.rle; cellua a.lua --resume --save b.rle",
    ["cannot resume with stats"] = "sed '/ stats /d' out/end.rle > b.rle; cellua a.lua --resume --save b.rle",
    ["cannot be a checkpoint"] = "cellua a.lua --resume --save a.cells",
  } do
    it(message, function()
      scratch:write("a.lua", SCENARIO)
      scratch:cellua("a.lua", "--set", "rain=true", "--set", "signal=INT", "--set", "at=30")
      local checkpoint = scratch:read "out/end.rle"
      local run = scratch:shell(command)
      assert.equal(1, run.status)
      assert.matches(message, run.err, 1, true)
      assert.equal(checkpoint, scratch:read "out/end.rle")
    end)
  end
end)
