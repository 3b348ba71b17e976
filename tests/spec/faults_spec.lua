local scratch = require("support.scratch").each(before_each, after_each)

-- `timeout` only keeps a broken build from hanging the tests.
local CELLUA = "timeout -s KILL 20 cellua "
local PRELUDE = [[
local cellua = require "cellua"
local function terminate() io.popen("kill -TERM $PPID"):close() end
local function spin() while true do end end
]]

---@param source string
---@param options string?
---@return Transcript
local function run_script(source, options)
  scratch:write("a.lua", PRELUDE .. source)
  return scratch:shell(CELLUA .. "a.lua " .. (options or ""))
end

describe("a signal", function()
  for name, source in pairs {
    ["a loop"] = "terminate() spin()",
    ["pcall"] = "terminate() while true do pcall(spin) end",
    ["coroutines"] = [[coroutine.wrap(function()
      terminate() while true do coroutine.resume(coroutine.create(spin)) end
    end)()]],
    ["runs"] = "terminate() while true do pcall(cellua.run, {}) end",
    ["steps"] = "local w = cellua.world() terminate() while true do pcall(w.step, w) end",
  } do
    it("ends a script that loops through " .. name, function()
      local run = run_script(source)
      assert.equal(143, run.status)
      assert.matches("interrupted", run.err)
    end)
  end

  it("ends a script that no hook can reach", function()
    assert.equal(143, run_script('terminate() string.rep("a", 99):find(("a*"):rep(99) .. "b")').status)
  end)

  it("ends a hook, with the frames flushed and a checkpoint to go on from", function()
    local run = run_script([[return { pattern = "glider", frames = "f/", save = "a.rle",
      on_finish = function(_, result) print(result.reason) end,
      on_step = function(world)
        if arg[1] and world:generation() == 7 then terminate() while true do pcall(spin) end end
      end }]], "hang")
    assert.same({ 143, "interrupted\n", 7 }, { run.status, run.out, #scratch:list "f" })
    assert.matches('"frames":101', scratch:cellua("a.lua", "--resume", "--json").out)
  end)

  it("keeps the last checkpoint if the hook had changed cells", function()
    local run =
      run_script [[return { pattern = "block", save = "a.rle", save_every = 0, on_step = function(world)
      if world:generation() == 7 then world:set(9, 9, 1) terminate() spin() end
    end }]]
    assert.matches("a.rle is left as it was", run.err)
    local saved = scratch:json("a.rle", "-g", 0)
    assert.same({ 6, 4 }, { saved.generation, saved.population })
  end)

  it("ends a huge step at a whole generation", function()
    local soup = "soup -r B2/S --grid 200x200 --edges torus "
    local run = scratch:shell(CELLUA .. soup .. [[-g 1e15 --save a.rle --save-every 0.01 &
      until [ -e a.rle ]; do sleep 0.01; done; kill -INT $!; wait $!]])
    assert.equal(130, run.status)
    local saved = scratch:json("a.rle", "-g", 0)
    assert.matches(('"population":%d,'):format(saved.population),
      scratch:shell(CELLUA .. soup .. "--json -g " .. saved.generation).out)
  end)
end)

describe("a closed pipe", function()
  it("ends a script that prints, quietly", function()
    scratch:write("a.lua", "while true do print(1) end")
    assert.same({ status = 0, out = "1\n141\n", err = "" },
      scratch:shell("{ " .. CELLUA .. "a.lua; echo $? > status; } | head -n 1; cat status"))
  end)

  it("ends the saving of a pattern, quietly", function()
    assert.equal("", scratch:shell(CELLUA .. "soup --grid 2000x2000 -g 0 --save - | head -c 1").err)
  end)
end)

describe("a failed write", function()
  for _, option in ipairs { "--save file/a.rle", "--stats file/a.csv", "--plot file/a.png", "-o file/a/" } do
    it("is found before the run: " .. option, function()
      scratch:write("file", "")
      local run = run_script("return { on_step = function() print(1) end }", option)
      assert.same({ 1, "" }, { run.status, run.out })
      assert.matches("file.*Not a directory", run.err)
    end)
  end

  for _, option in ipairs { "--save a.rle", "--stats a.csv" } do
    it("past a file-size limit leaves the earlier file: " .. option, function()
      local name = option:match("%S+$")
      scratch:write(name, "old")
      local run = scratch:shell("ulimit -f 4; cellua soup --grid 400x400 -g 500 " .. option)
      assert.same({ 1, ("cellua: cannot write %s: File too large\n"):format(name) }, { run.status, run.err })
      assert.same({ { name }, "old" }, { scratch:list(), (scratch:read(name)) })
    end)
  end

  it("leaves checkpointed stats ending in a whole row", function()
    assert.equal(1,
      scratch:shell("ulimit -f 1; cellua glider -g 999 --stats a.csv --save a.rle --save-every 0").status)
    assert.matches("\n%d+,5,%d+,%d+,3,3\n$", scratch:read "a.csv")
    assert.equal(999, scratch:json("glider", "--stats", "a.csv", "--save", "a.rle", "--resume").generation)
  end)

  it("to a folder that has vanished is reported", function()
    local run = run_script [[return { stats = "d/a.csv", on_step = function()
      os.execute "rm -rf d"
    end, step = 99 }]]
    assert.equal(1, run.status)
    assert.matches("cannot write d/a.csv", run.err)
  end)

  it("to a full standard output is reported", function()
    for _, words in ipairs { "glider --json", "glider --save -", "--help", "list rules" } do
      local run = scratch:shell("cellua " .. words .. " > /dev/full")
      assert.same({ 1, "cellua: cannot write standard output: No space left on device\n" },
        { run.status, run.err })
    end
  end)
end)

describe("--memory", function()
  it("bounds Lua", function()
    local run = run_script("local t = {} for i = 1, 1e9 do t[i] = { i } end", "--memory 8M")
    assert.same({ 1, "cellua: out of memory in Lua: the limit is 8 MiB (see --memory)\n" },
      { run.status, run.err })
  end)

  it("is not used up by worlds that are garbage", function()
    local run = run_script("for _ = 1, 200 do cellua.world { grid = { width = 4096, height = 4096 } } end",
      "--memory 16M")
    assert.equal(0, run.status, run.err)
  end)

  it("ends an exploding rule, with its last whole generation saved", function()
    local run = scratch:shell(CELLUA .. "soup -r B2/S -g 1e9 --engine direct --memory 2M --save a.mc")
    assert.equal(1, run.status)
    local generation = run.err:match("out of memory.* the run got to generation (%d+), which is saved\n$")
    local saved, again = scratch:json("a.mc", "-g", 0), scratch:json("soup", "-r", "B2/S", "-g", generation)
    assert.same({ again.generation, again.population }, { saved.generation, saved.population })
  end)

  it("of any size gives the right result or a clear error", function()
    for kibibytes = 8, 900, 37 do
      local run =
        scratch:shell("cellua '3o$bo!' --until cycle --stats a.csv --json -q --memory " .. kibibytes .. "K")
      assert.matches(run.status == 0 and '"since":9' or "^1cellua: .*memory",
        run.status .. run.err .. run.out)
    end
  end)
end)

describe("os.exit", function()
  it("still writes queued frames", function()
    local run = run_script [[local recorder, world = cellua.recorder "f/", cellua.world { pattern = "glider" }
      for _ = 1, 20 do recorder:add(world:step()) end
      os.exit(3)]]
    assert.same({ 3, 20 }, { run.status, #scratch:list "f" })
  end)

  it("is safe in a hook", function()
    assert.equal(3,
      run_script('return { frames = "f/", stats = "a.csv", on_step = function() os.exit(3) end }').status)
    assert.is_nil(scratch:read "a.csv")
  end)
end)
