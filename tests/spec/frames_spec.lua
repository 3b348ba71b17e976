-- PNG frames: their names, sizes, notes and faults.
local cellua = require "cellua"
local pictures = require "support.pictures"
local scratch = require("support.scratch").each(before_each, after_each)

local function info(name)
  return pictures.describe(scratch:read(name))
end

local function size_of(name)
  return ("%dx%d"):format(info(name).width, info(name).height)
end

local function assert_refused(run, text)
  assert.equal(1, run.status, run.err)
  assert.truthy(run.err:find(text, 1, true), run.err)
end

describe("numbered frames", function()
  it("start with the starting state and pass pngcheck #threads", function()
    assert.equal(21, scratch:json("soup", "--grid", "65x33", "-g", 20, "-j", 4, "-o", "f").frames)
    local names = scratch:list("f")
    assert.same({ 21, "frame_000000.png", "frame_000020.png" }, { #names, names[1], names[21] })
    assert.equal(0, scratch:shell("pngcheck -q f/*").status)
  end)

  it("carry the rule, generation, seed, view and cell size", function()
    scratch:json("glider", "--grid", "8x6", "--edges", "torus", "--seed", 7, "--step", 3, "-g", 6, "-o", "f")
    local frame = info("f/frame_000002.png")
    assert.same(
      { "B3/S23:T8,6", "6", "7", "0,0,8,6", "16", 1 },
      { frame.Rule, frame.Generation, frame.Seed, frame.View, frame.Cell, frame.depth }
    )
  end)

  it("have the least depth that holds the states", function()
    for states, depth in pairs { [3] = 2, [4] = 2, [5] = 4, [16] = 4, [17] = 8, [256] = 8 } do
      scratch:json("glider", "-r", "23/3/" .. states, "-g", 1, "-o", "f.png")
      assert.equal(depth, info("f.png").depth)
    end
  end)

  it("start at `from`, numbered from 0", function()
    pictures.film(scratch, 'pattern = "glider", frames = { output = "f", from = 7 }', "-g", 9)
    assert.equal(3, #scratch:list("f"))
    assert.equal("7", info("f/frame_000000.png").Generation)
  end)

  it("follow a pattern of the user's, where any other percent sign is a character", function()
    scratch:json("glider", "-g", 1, "-o", "9%s/a_%03d.png", "-o", "9%s/50%done.png", "-o", "9%s/v1.2/")
    assert.same({ "50%done.png", "a_000.png", "a_001.png", "v1.2" }, scratch:list("9%s"))
    assert.equal("1", info("9%s/50%done.png").Generation)
  end)

  it("replace a longer run's, but spare files that are not cellua's or not of the pattern", function()
    scratch:json("glider", "-g", 5, "-o", "f")
    local frame = assert(scratch:read("f/frame_000004.png"))
    scratch:write("f/frame_000004.png", (frame:gsub("Software\0cellua", "Software\0others")))
    scratch:write("f/frame_000009.png", "not a picture")
    scratch:write("f/frame_7.png", frame)
    scratch:json("glider", "-g", 0, "-o", "f")
    local left = { "frame_000000.png", "frame_000004.png", "frame_000009.png", "frame_7.png" }
    assert.same(left, scratch:list("f"))
  end)

  it("stop at the limit, and leave an earlier run's alone after a failure", function()
    scratch:json("glider", "-g", 9, "-o", "f")
    scratch:write("a.lua", 'return { pattern = "blinker", frames = { output = "f", limit = 3 } }')
    assert_refused(scratch:cellua("a.lua"), "the limit of 3 frames")
    assert.equal(10, #scratch:list("f"))
  end)

  it("are not begun beside an animation that is sure to pass the limit", function()
    assert_refused(scratch:cellua("glider", "-g", "1e6", "-o", "f", "-o", "a.gif"),
      "a.gif would have 1000001 frames")
    assert.same({}, scratch:list("f"))
    assert.equal(3, scratch:json("blinker", "-g", "1e6", "--until", "cycle", "-o", "a.gif").frames)
  end)

  it("go on from a checkpoint with the same pixels, under a moving camera", function()
    scratch:write("a.lua", [[
      local p = require("cellua").params { output = "", break_at = -1 }
      return { pattern = "r-pentomino", stop = { generations = 150 },
        save = p.output .. ".rle", save_every = 0, plot = p.output .. "/plot.png",
        frames = { output = p.output, view = "core", size = { width = 160, height = 120 }, label = "{seed}" },
        on_step = function(world) assert(world:generation() ~= p.break_at) end }]])
    scratch:json("a.lua", "--set", "output=whole")
    assert.equal(1, scratch:cellua("a.lua", "--set", "output=parts", "--set", "break_at=70").status)
    assert.equal(151, scratch:json("a.lua", "--set", "output=parts", "--resume").frames)
    assert.equal("", scratch:shell("diff -r whole parts").out)
  end)
end)

describe("the size of frames", function()
  for _, case in ipairs {
    { "--grid 10x5", "160x80" },
    { "--grid 480x270", "1920x1080" },
    { "--grid 481x270", "1443x810" },
    { "--grid 4000x4000", "1000x1000" },
    { "--grid 101x51 --cell 0.25", "26x13" },
    { "--grid 100x100 --cell 0.3", "30x30" },
    { "--grid 10x5 --size 333x77", "333x77" },
    { "--view -3,-2,7,9 --cell 2", "14x18" },
    { "--view follow", "960x540" },
    { "", "128x128" }, -- the glider's 4 x 4 track and a margin of 2
  } do
    it(("is %s with `%s`"):format(case[2], case[1]), function()
      assert.equal(0, scratch:shell("cellua glider -g 4 -o f " .. case[1]).status)
      assert.same({ case[2], case[2] }, { size_of("f/frame_000000.png"), size_of("f/frame_000004.png") })
    end)
  end

  it("is a pixel for a grid with no cells", function()
    pictures.film(scratch, 'grid = { width = 0, height = 0 }, stop = { generations = 1 }, frames = "f"')
    assert.equal("1x1", size_of("f/frame_000001.png"))
  end)

  it("is fixed by the first view that a function gives", function()
    pictures.film(scratch, [[pattern = "glider", stop = { generations = 1 }, frames = { output = "f",
      view = function(world) return { x = 0, y = 0, width = 8 << world:generation(), height = 4 } end }]])
    assert.same({ "128x64", "8" }, { size_of("f/frame_000001.png"), info("f/frame_000001.png").Cell })
  end)
end)

describe("a bad `frames` table is refused before any frame:", function()
  for fields, message in pairs {
    ["cel = 2"] = "unknown key frames.cel (did you mean cell?)",
    ["cell = 1.5"] = "frames.cell must be a whole number of pixels",
    ["cell = 0"] = "frames.cell must be",
    ["cell = 0/0"] = "frames.cell must be",
    ["cell = 60000"] = "too large",
    ["size = { width = 10 }"] = "frames.size.height is missing",
    ["size = { width = 60000, height = 60000 }"] = "too large",
    ["view = 'folow'"] = "did you mean follow?",
    ["view = { x = 0, y = 0, width = 0, height = 1 }"] = "frames.view.width must be",
    ["view = { x = math.maxinteger, y = 0, width = 9, height = 1 }"] = "frames.view",
    ["view = function() end"] = "frames.view() must be a table",
    ["theme = 'drak'"] = "did you mean dark?",
    ["colors = { 'gren' }"] = "did you mean green?",
    ["colors = { '#12345' }"] = "frames.colors[1] must be a colour",
    ["colors = { [256] = 'red' }"] = "each key of frames.colors",
    ["label = '{generaton}'"] = "did you mean generation?",
    ["label = function() return {} end"] = "what frames.label returns",
    ["spacetime = 5"] = "needs a one-dimensional rule",
    ["fps = 0"] = "frames.fps must be",
    ["output = 'f/a.jpg'"] = "the extension must be",
    ["output = {}"] = "at least one path",
  } do
    it(fields, function()
      scratch:write("a.lua", ("return { pattern = 'glider', frames = { output = 'f', %s } }"):format(fields))
      assert_refused(scratch:cellua("a.lua"), message)
      assert.equal("", scratch:shell("find . -name '*.png'").out)
    end)
  end
end)

describe("a failed write", function()
  it("is found before the run when the folder cannot be made", function()
    scratch:write("f", "a file")
    assert_refused(scratch:cellua("glider", "-g", "1000000000000", "-o", "f/x"), "Not a directory")
  end)

  it("names the frame when its folder vanishes #threads", function()
    scratch:write("a.lua", [[return { pattern = "glider", frames = "f",
      on_step = function(world) if world:generation() == 20 then os.rename("f", "gone") end end }]])
    assert_refused(scratch:cellua("a.lua", "-j", 3), "cannot write f/frame_0000")
  end)

  for _, name in ipairs { "a.png", "a.gif", "a.apng", "a.npy" } do
    it("keeps the earlier " .. name, function()
      scratch:write(name, "earlier")
      local run = scratch:shell("ulimit -f 1; cellua soup --grid 200x200 --cell 1 -g 3 -o " .. name)
      assert_refused(run, "cannot write " .. name .. ": File too large")
      assert.same({ "earlier", { name } }, { scratch:read(name), scratch:list() })
    end)
  end
end)

describe("a recorder made by hand", function()
  it("refuses use after closing, also from its own label", function()
    local world, recorder = cellua.world { pattern = "glider" }, nil
    recorder = cellua.recorder { output = scratch:path("f"), label = function() return recorder:close() end }
    assert.error_matches(function() recorder:add(world) end, "the recorder is closed")
    recorder:close()
  end)

  it("refuses what is not a world, and a changing number of them", function()
    local world = cellua.world { pattern = "glider" }
    local recorder <close> = cellua.recorder(scratch:path("f"))
    assert.error_matches(function() recorder:add { world, 3 } end, "expected a world")
    assert.error_matches(function() recorder:add {} end, "from 1 to 4096 worlds")
    recorder:add { world, world }
    assert.error_matches(function() recorder:add(world) end, "as many worlds as the first")
  end)

  it("keeps its pictures when the script forgets to close it, but not when the script fails", function()
    local script = 'local c = require "cellua"; R = c.recorder "%s"; R:add(c.world { pattern = "glider" }) '
    scratch:write("a.lua", script:format("kept.gif"))
    scratch:write("b.lua", script:format("lost.gif") .. "error 'no'")
    assert.same({ 0, 1 }, { scratch:cellua("a.lua").status, scratch:cellua("b.lua").status })
    assert.same({ "a.lua", "b.lua", "kept.gif" }, scratch:list())
  end)
end)

describe("a frame loads back as its cells, rule and generation:", function()
  for name, case in pairs {
    ["on a torus"] = { grid = { width = 65, height = 9, edges = "torus" } },
    ["on a grid that Golly cannot name"] = { grid = { width = 20, height = 20, edges = "wrap-x" } },
    ["under a camera"] = {},
    ["with many states"] = { rule = "345/2/20", frames = { cell = 3 } },
    ["with a B0 rule"] = { rule = "B013/S2", grid = { width = 20, height = 20 } },
    ["with gridlines and a label"] = { frames = { gridlines = true, label = "{generation}" } },
    ["in a larger frame"] = {
      grid = { width = 20, height = 20 },
      frames = { size = { width = 99, height = 70 } },
    },
    ["as hexagons"] = { rule = "B2/S34H", frames = { gridlines = true } },
    ["as bricks"] = { rule = "B2/S34H", grid = { width = 20, height = 21 }, frames = { cell = 1 } },
    ["when transparent"] = { frames = { colors = { [0] = "transparent" } } },
  } do
    it(name, function()
      local soup = cellua.soup { width = 9, height = 9, seed = 3 }
      local world = cellua.world { rule = case.rule, grid = case.grid, pattern = soup }
      local frames = case.frames or {}
      frames.output = scratch:path("f")
      local recorder = cellua.recorder(frames)
      world:step(3)
      recorder:add(world)
      recorder:close()

      local loaded = cellua.world { pattern = scratch:path("f/frame_000000.png") }
      assert.equal(3, loaded:generation())
      assert.is_true(world:population() > 0 and world:pattern() == loaded:pattern())
      world:step(30)
      loaded:step(30)
      assert.is_true(world:pattern() == loaded:pattern())
    end)
  end

  it("but one that is cut short is an error", function()
    scratch:json("soup", "--grid", "99x99", "-g", 0, "-o", "a.png")
    scratch:write("b.png", assert(scratch:read("a.png")):sub(1, -100))
    assert_refused(scratch:cellua("b.png"), "b.png: bad PNG data: the file is cut short")
  end)
end)
