-- Calls the module with wrong and stale values. Any call may fail, but with a message, and none may crash.
local scratch = require("support.scratch").each(before_each, after_each)

local ROUNDS = tonumber(os.getenv "CELLUA_TEST_ROUNDS") or 1

local MONKEY = [=[
local cellua = require "cellua"
math.randomseed(tonumber(arg[1]))
local function pick(list) return list[math.random(#list)] end

local world, closed = cellua.world { pattern = "glider" }, cellua.world()
closed:close()
local board = cellua.world { pattern = "blinker", grid = { width = 9, height = 5, edges = "torus" } }
local pattern, recorder = cellua.pattern "glider", cellua.recorder { output = "f/", limit = 50, cell = 1 }
local loop = {}
loop[1] = loop

local values = {
  0, 1, -1, 2, 7, 256, 0.5, -0.0, 0 / 0, 1 / 0, -1 / 0, 1e300, math.mininteger, true, false, "", "\0", "7",
  "glider", "B2/S", "rle", "left-right", "a.rle", "torus", "follow", "{", "\xff\x1b[2J", {}, { {} }, loop,
  { { 1, 0 }, { 1 } }, { 1, 2 }, { x = 0, y = 0, width = 3, height = 3 }, { width = 4, height = 4 },
  { x = 1 << 62, y = math.mininteger, width = math.maxinteger, height = 1 }, { generations = 3 },
  setmetatable({}, { __index = error, __len = function() return 3 end, __pairs = error }),
  world, closed, board, pattern, recorder, cellua.soup(), cellua.rule "seeds", cellua.chance(0.5, 1, 0),
  io.stdout, coroutine.create(print), error, coroutine.yield, collectgarbage, function() end,
}
local KEYS = {
  "pattern", "rule", "grid", "seed", "step", "stop", "frames", "on_step", "on_finish", "expect", "engine",
  "width", "height", "density", "symmetry", "edges", "output", "view", "label", "colors", "cell", "size",
  "columns", "states", "by_count", "by_cells", "neighborhood", "range", "within", "x", "y", "when",
}

local calls = { cellua.run, cellua.world, cellua.pattern, cellua.soup, cellua.advance, cellua.recorder,
  cellua.rule, cellua.chance, cellua.params, function(a, b) return a + b end, function(a, b) return a == b
  end, tostring }
for _, name in ipairs { "step", "get", "set", "put", "clear", "generation", "population", "bounds", "cells",
  "rows", "pattern", "background", "random", "clone", "save", "close" } do
  calls[#calls + 1] = world[name]
end
for _, name in ipairs { "population", "bounds", "cells", "rows", "translate", "rotate", "flip", "evolve",
  "encode", "save" } do
  calls[#calls + 1] = pattern[name]
end
table.move({ recorder.add, recorder.close }, 1, 2, #calls + 1, calls)

local depth, successes, call = 0, 0, nil
local function hook(...)
  if depth < 3 and math.random(20) == 1 then call(...) end
  return pick(values)
end

local function value(level)
  local kind = math.random(10)
  if kind == 1 then return hook end
  if kind > 4 or level > 2 then return pick(values) end
  local fields = {}
  for _ = 1, math.random(3) do fields[pick(KEYS)] = value(level + 1) end
  return fields
end

function call(subject)
  depth = depth + 1
  local first = subject or math.random(2) == 1 and pick { world:clone(), board:clone(), pattern, recorder }
    or value(1)
  local arguments = { first ~= world and first ~= board and first or closed, value(1), value(1), value(1) }
  local callee = coroutine.create(pick(calls))
  local is_done, result = coroutine.resume(callee, table.unpack(arguments, 1, math.random(0, 4)))
  if is_done then successes = successes + 1 end
  if is_done and type(result) == "function" then pcall(result) end
  depth = depth - 1
end

for _ = 1, 4000 do call() end
print(successes, cellua.world({ pattern = "glider" }):step(4):population())
]=]

local function run_script(source, ...)
  scratch:write("a.lua", source)
  return scratch:cellua("a.lua", "--memory", "200M", ...)
end

describe("the module survives", function()
  for seed = 1, 3 * ROUNDS do
    it("random calls with seed " .. seed, function()
      local run = run_script(MONKEY, seed)
      assert.equal(0, run.status, run.err)
      assert.matches("^%d%d%d+\t5\n$", run.out)
    end)
  end

  for name, case in pairs {
    ["a hook that steps its world"] = { "cellua.run { on_step = function(w) w:step() end }", "in use" },
    ["a hook that closes its world"] = { "cellua.run { stop = { when = function(w) w:close() end } }",
      "in use" },
    ["a hook that yields"] = { "coroutine.wrap(cellua.run) { on_step = coroutine.yield }", "yield" },
    ["runs nested without end"] = { "local s = {} function s.on_step() cellua.run(s) end cellua.run(s)",
      "overflow" },
    ["a label that closes its recorder"] = { [[local r
      r = cellua.recorder { output = "f/", label = function() r:close() return "" end }
      r:add(cellua.world())]], "closed" },
    ["a view that closes its world"] = { [[cellua.recorder { output = "f/", view = function(w)
      w:close() return { x = 0, y = 0, width = 1, height = 1 } end }:add(cellua.world())]], "closed" },
    ["a world that was collected"] = { [[local kept
      setmetatable({}, { __gc = function(holder) kept = holder.world end }).world = cellua.world()
      collectgarbage() kept:step()]], "closed" },
  } do
    it(name, function()
      local run = run_script('local cellua = require "cellua"\n' .. case[1])
      assert.equal(1, run.status)
      assert.matches(case[2], run.err)
    end)
  end
end)
