-- GIF, APNG, video and arrays, each against the PNG frames of the same run.
local cellua = require "cellua"
local pictures = require "support.pictures"
local scratch = require("support.scratch").each(before_each, after_each)

describe("an array", function()
  ---@return string shape
  ---@return string states
  local function load_array(name)
    local bytes = assert(scratch:read(name))
    local magic, header, start = string.unpack("<c8s2", bytes)
    assert.same({ "\x93NUMPY\1\0", 1, "\n" }, { magic, start % 64, header:sub(-1) })
    return header:match("^{'descr': '|u1', 'fortran_order': False, 'shape': %((.*)%), }"), bytes:sub(start)
  end

  it("holds the states of every frame, whatever the cell size", function()
    pictures.film(scratch, [[rule = "345/2/4", grid = { width = 67, height = 5 },
      pattern = cellua.soup {}, stop = { generations = 3 }, frames = { output = "a.npy", cell = 0.5 }]])
    local world = cellua.world { rule = "345/2/4:P67,5", pattern = cellua.soup {} }
    local expected = {}
    for _ = 0, 3 do
      for _, row in ipairs(world:rows()) do expected[#expected + 1] = string.char(table.unpack(row)) end
      world:step()
    end
    assert.same({ "4, 5, 67", table.concat(expected) }, { load_array("a.npy") })
  end)

  it("has an axis for the panels of a sheet", function()
    local recorder = cellua.recorder(scratch:path("a.npy"))
    recorder:add {
      cellua.world { grid = "fit", pattern = { { 1, 0, 0 } } },
      cellua.world { grid = "fit", pattern = { { 0, 1, 1 } } },
    }
    recorder:close()
    assert.same({ "1, 2, 1, 3", "\1\0\0\0\1\1" }, { load_array("a.npy") })
  end)

  it("moves with a ship under a camera, and refuses to cut a pattern", function()
    scratch:json("lwss", "--view", "follow", "--step", 40, "-g", 400, "-o", "a.npy")
    assert.equal(11 * 9, select(2, select(2, load_array("a.npy")):gsub("\1", "")))
    assert.truthy(scratch:cellua("acorn", "--view", "follow", "-g", 999, "-o", "a.npy").err:find("outgrown"))
  end)
end)

describe("a video", function()
  local function with_ffmpeg(script, arguments)
    scratch:write("bin/ffmpeg", "#!/bin/sh\n" .. script)
    scratch:write("out/a.mp4", "earlier")
    local run = scratch:shell("chmod +x bin/ffmpeg; PATH=bin:$PATH " .. arguments)
    assert.same({ "earlier", { "a.mp4" } }, { scratch:read("out/a.mp4"), scratch:list("out") })
    return run
  end

  it("is refused before the run when there is no ffmpeg", function()
    local run = scratch:shell('PATH=nowhere "$(command -v cellua)" glider -g 1000000000000 -o a.webm')
    assert.equal(1, run.status)
    assert.truthy(run.err:find("cannot write a.webm: ffmpeg is not on the PATH", 1, true), run.err)
  end)

  for script, message in pairs {
    ["echo 'Unknown encoder' >&2; exit 3"] = "ffmpeg stopped with status 3: Unknown encoder",
    ["cat >/dev/null; echo 'No space' >&2; exit 1"] = "ffmpeg stopped with status 1: No space",
    ["head -c 9999 >/dev/null; kill -9 $$"] = "ffmpeg was ended by a signal",
    ["cat >/dev/null"] = "ffmpeg wrote nothing",
  } do
    it("fails with: " .. message .. " #threads", function()
      local run = with_ffmpeg(script, "cellua glider -g 30 -j 2 -o out/a.mp4")
      assert.equal(1, run.status)
      assert.truthy(run.err:find("cannot write out/a.mp4: " .. message, 1, true), run.err)
    end)
  end

  it("does not keep a signal waiting when ffmpeg hangs", function()
    assert.equal(143, with_ffmpeg("kill $PPID; sleep 60", "cellua glider -o out/a.mp4").status)
  end)
end)

if not pictures.can_decode then return pending("needs ffmpeg") end

describe("GIF and APNG equal the PNG frames:", function()
  -- The colour of a transparent pixel is the decoder's choice.
  local function visible(picture)
    return (picture.bytes:gsub("...(.)", { ["\0"] = "\0\0\0\0" }))
  end

  for name, fields in pairs {
    ["a glider"] = 'pattern = "glider", frames = { cell = 3, %s }',
    ["a soup #threads"] = 'pattern = cellua.soup {}, rule = "B3/S23:T67,33", frames = { cell = 1, %s }',
    ["still cells between changes"] = [[frames = { cell = 2, loop = false, %s }, pattern = function(world)
      for i = 0, 24 do
        world:put(cellua.pattern(i %% 24 == 0 and "blinker" or "beehive"), i %% 5 * 7, i // 5 * 7)
      end end]],
    ["no change at all"] = 'pattern = "block", frames = { loop = false, %s }',
    ["256 states"] = 'rule = "/2/256", pattern = cellua.soup {}, frames = { cell = 2, gridlines = true, %s }',
    ["trails and a label"] = [[pattern = "acorn",
      frames = { cell = 2, color_by = "trail", label = "{generation}", %s }]],
    ["transparency"] = 'pattern = "glider", frames = { cell = 2, colors = { [0] = "transparent" }, %s }',
  } do
    it(name, function()
      pictures.film(scratch, fields:format('output = { "f", "a.gif", "a.apng" }'), "-g", 14, "-j", 3)
      local frames = pictures.decode(scratch, "f")
      for _, file in ipairs { "a.gif", "a.apng" } do
        local animation = pictures.decode(scratch, file)
        assert.equal(15, #animation)
        for i, frame in ipairs(frames) do
          local shown = animation[i]
          assert.is_true(frame.bytes == shown.bytes or visible(frame) == visible(shown), file .. " " .. i)
        end
      end
    end)
  end
end)

describe("an animation", function()
  local NAMES = { "a.gif", "a.apng", "a.mp4" }

  local function probe(name, entries)
    return scratch:shell(("ffprobe -v error -show_entries %s -of csv=p=0 file:%s"):format(entries, name)).out
  end

  it("leaves out a last frame that equals the first, if it loops", function()
    scratch:json("blinker", "-g", 4, "-o", "a.gif", "-o", "a.apng", "-o", "a.mp4")
    for _, name in ipairs(NAMES) do assert.equal(4, #pictures.decode(scratch, name)) end
    assert.truthy(assert(scratch:read("a.gif")):find("NETSCAPE2.0", 1, true))

    pictures.film(scratch, 'pattern = "blinker", frames = { output = "a.gif", loop = false }', "-g", 4)
    assert.equal(5, #pictures.decode(scratch, "a.gif"))
    assert.falsy(assert(scratch:read("a.gif")):find("NETSCAPE2.0", 1, true))
  end)

  it("keeps its rate", function()
    scratch:json("glider", "-g", 2, "--fps", 30, "-o", "a.gif", "-o", "a.apng", "-o", "a.mp4")
    assert.equal("0.030000\n0.040000\n0.030000\n", probe("a.gif", "packet=duration_time"))
    assert.equal("30/1\n", probe("a.apng", "stream=r_frame_rate"))
    assert.equal("30/1\n", probe("a.mp4", "stream=r_frame_rate"))
  end)

  it("stores only what changed", function()
    local fields = [[grid = { width = 300, height = 300 }, pattern = function(world)
        for i = 1, 899 do
          world:put(cellua.pattern "beehive", i % 30 * 10 + i * i % 3, i // 30 * 10 + i % 4)
        end
        world:put(cellua.pattern "blinker", 3, 3)
      end, frames = { output = { "a.gif", "a.apng" }, cell = 1 }]]
    pictures.film(scratch, fields, "-g", 0)
    local gif, apng = #scratch:read("a.gif"), #scratch:read("a.apng")
    pictures.film(scratch, fields, "-g", 20)
    assert.is_true(#scratch:read("a.gif") < gif + 20 * 50 and #scratch:read("a.apng") < apng + 20 * 150)
  end)

  for extension, codec in pairs { mp4 = "h264", webm = "vp9" } do
    it(("as %s has even sides, sharp cells and any name"):format(extension), function()
      local name = [[-a "b' %d:.]] .. extension
      scratch:json("soup", "--grid", "21x15", "--cell", 5, "-g", 7, "-o", "f", "--output=" .. name)
      os.rename(scratch:path(name), scratch:path("a." .. extension))
      local stream = probe("a." .. extension, "stream=codec_name,width,height,pix_fmt")
      assert.equal(codec .. ",106,76,yuv420p\n", stream)
      local frames, video = pictures.decode(scratch, "f"), pictures.decode(scratch, "a." .. extension)
      assert.equal(8, #video)
      for i, frame in ipairs(frames) do
        for pixel = 0, 105 * 75 - 1, 3 do
          local x, y = pixel % 105, pixel // 105
          local exact = tonumber(frame:at(x, y):sub(3, 4), 16)
          local lossy = tonumber(video[i]:at(x, y):sub(3, 4), 16)
          if math.abs(exact - lossy) > 48 then error(("frame %d is blurred at %d, %d"):format(i, x, y)) end
        end
      end
    end)
  end

  it("is playable after a signal, and absent after an error", function()
    local script = [[return { pattern = "glider", stop = { generations = 99999 },
      frames = { output = { "a.gif", "a.apng", "a.mp4" }, cell = 1 },
      on_step = function(world) if world:generation() == 9 then %s end end }]]
    scratch:write("a.lua", script:format("error 'no'"))
    assert.same({ 1, { "a.lua" } }, { scratch:cellua("a.lua").status, scratch:list() })
    scratch:write("a.lua", script:format("io.popen('kill $PPID'):close()"))
    assert.equal(143, scratch:cellua("a.lua", "--size", "32x32").status)
    for _, name in ipairs(NAMES) do assert.is_true(#pictures.decode(scratch, name) >= 9) end
  end)
end)
