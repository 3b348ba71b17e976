-- cellua against itself: what starting, watching, growing and threads cost.

local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

---@param side integer
---@param generations integer
---@param ... string|number|table
---@return benchmark.Command
local function torus(side, generations, ...)
  return peers.cellua_command(soups.options(side, side), "-g", generations, "--engine", "direct", ...)
end

---@param side integer
---@param frames integer
---@return table command
local function filmed(side, frames)
  local folder = process.path "frames/"
  return { torus(side, frames - 1, "--cell", 1, "-o", folder), writes = folder }
end

---@param work string
---@param against string
---@param target number
---@param ours benchmark.Command
---@param theirs benchmark.Command
local function costs_at_most(work, against, target, ours, theirs)
  local our_time, their_time = process.race(ours, theirs)
  report.within {
    work = work, ours = our_time.seconds,
    against = against, theirs = their_time.seconds, target = target,
  }
end

local function start_up()
  local idle_lua = { peers.need(peers.lua), "-e", "" }
  local ours, bare = process.race(peers.cellua_command("glider", "-g", 1), idle_lua)
  report.within {
    work = "cellua glider -g 1", ours = ours.seconds,
    against = peers.lua.name .. " doing nothing + 5 ms", theirs = bare.seconds + 5e-3, target = 1,
  }
end

local function watching()
  local side, generations = 1024, 3000
  local work, unwatched = soups.describe(side, generations), torus(side, generations)
  local cycle, stats = { unwatched, "--until", "cycle" }, { unwatched, "--stats", process.path "stats.csv" }
  costs_at_most("--until cycle, " .. work, "cellua, unwatched", 2, cycle, unwatched)
  costs_at_most("--stats, " .. work, "cellua, unwatched", 2, stats, unwatched)
end

local function empty_hook()
  local side, steps = 16, 1000000
  local scenario = soups.scenario(side, side, 'engine = "direct", on_step = function() end')
  local hooked, unwatched = process.race(peers.cellua_command(scenario, "-g", steps), torus(side, steps))
  report.within {
    work = "what an empty on_step adds to a step", ours = (hooked.seconds - unwatched.seconds) / steps,
    against = "a microsecond", theirs = 1e-6, target = 1,
  }
end

local function growing()
  costs_at_most("10x the cells: 9715 x 9715", "cellua, 3072 x 3072", 12, torus(9715, 1000), torus(3072, 1000))
  costs_at_most("10x the generations: 100000", "cellua, 10000", 12, torus(1024, 100000), torus(1024, 10000))
  costs_at_most("10x the frames: 10000", "cellua, 1000", 12, filmed(256, 10000), filmed(256, 1000))
end

local function flat_memory()
  local few, many = process.peak_memory(filmed(64, 1000)), process.peak_memory(filmed(64, 100000))
  report.within {
    work = "peak memory over 100000 frames", unit = report.BYTES, ours = many,
    against = "cellua, 1000 frames", theirs = few, target = 1.2,
  }
end

local function two_threads()
  if process.cpus() < 2 then error { absent = "needs two CPUs" } end
  local function compare(work, command)
    local two = { command, "-j", 2, writes = command.writes }
    local one = { command, "-j", 1, writes = command.writes }
    costs_at_most("-j 2, " .. work, "cellua -j 1", 1.05, two, one)
  end
  for _, board in ipairs { { 64, 500000 }, { 256, 100000 }, { 1024, 20000 }, { 4096, 2000 } } do
    local side, generations = table.unpack(board)
    compare(soups.describe(side, generations), torus(side, generations))
  end
  compare("acorn on the plane, 20000 gens", peers.cellua_command("acorn", "-g", 20000, "--engine", "direct"))
  compare("2000 frames of 64 x 64", filmed(64, 2000))
end

return {
  { name = "T", start_up },
  { name = "watch", watching, empty_hook },
  { name = "scale", growing, flat_memory },
  { name = "threads", two_threads },
}
