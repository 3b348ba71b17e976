-- Life on a full board, against lifealg and the processor's limit.

local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

local CHECKED_GENERATIONS = 100

---@class benchmark.Board
---@field side integer
---@field generations integer
---@field threads integer

---@param board benchmark.Board
---@param source? benchmark.Command
---@return benchmark.Command
local function ours_on(board, source)
  source = source or soups.options(board.side, board.side)
  return peers.cellua_command(source, "-g", board.generations, "-j", board.threads, "--engine", "direct")
end

---@param board benchmark.Board
---@param algorithm string
---@param ... string Where the cells come from.
---@return benchmark.Command
local function lifealg_on(board, algorithm, ...)
  -- With threads, lifealg is right only at a generation a step.
  local step = board.threads == 1 and board.generations or 1
  local size = { "-w", board.side, "-h", board.side }
  local run = { "-m", board.generations, "-i", step, "-t", board.threads }
  return { peers.need(peers.lifealg), size, run, { ... }, algorithm }
end

---lifealg has no torus: its edges are dead, as are its first and last rows. Results are compared there.
---@param board benchmark.Board
---@param algorithm string
local function check(board, algorithm)
  local brief = { side = board.side, generations = CHECKED_GENERATIONS, threads = board.threads }
  local soup = soups.save(soups.pattern(board.side, board.side - 2))
  local ours = process.run(ours_on(brief, { soup, "--grid", "fit", "--json" }))
  peers.check_populations(ours, process.run(lifealg_on(brief, algorithm, "-f", soup)))
end

---lifealg makes its soup a cell at a time. Counting that would flatter cellua.
---@param timing benchmark.Timing
---@return number
local function stepping_seconds(timing)
  return timing.seconds - tonumber(timing.output:match "Initialized in (%S+)")
end

---@param board benchmark.Board
---@param target? number
local function against_lifealg(board, target)
  local commands = { ours_on(board), lifealg_on(board, "avx2", "-r"), lifealg_on(board, "avx23", "-r") }
  local ours, avx2, avx23 = process.race(table.unpack(commands))
  local seconds = { avx2 = stepping_seconds(avx2), avx23 = stepping_seconds(avx23) }
  local algorithm = seconds.avx2 < seconds.avx23 and "avx2" or "avx23"
  check(board, algorithm)
  report.faster {
    work = ("Life, %s, -j %d"):format(soups.describe(board.side, board.generations), board.threads),
    ours = ours.seconds,
    against = "lifealg " .. algorithm, theirs = seconds[algorithm], target = target,
  }
end

---@param board benchmark.Board
---@param target number
local function against_limit(board, target)
  local limit = tonumber(process.run { peers.need(peers.limit), board.threads })
  report.share {
    work = ("cell updates, %d x %d torus, -j %d"):format(board.side, board.side, board.threads),
    unit = report.CELL_RATE, ours = board.side ^ 2 * board.generations / process.race(ours_on(board)).seconds,
    against = peers.limit.name, theirs = limit, target = target,
  }
end

---@param board benchmark.Board
local function memory(board)
  report.within {
    work = "peak memory", unit = report.BYTES, ours = process.peak_memory(ours_on(board)),
    against = "1.1 bits a cell + 8 MiB", theirs = 1.1 * board.side ^ 2 / 8 + 8 * 2 ^ 20, target = 1,
  }
end

local small = { side = 4096, generations = 10000, threads = 1 }
local large = { side = 16384, generations = 1000, threads = process.cpus() }

return {
  {
    name = "D1",
    function() against_lifealg(small, 2) end,
    function() against_limit(small, 70) end,
  },
  {
    name = "D2",
    function() against_lifealg(large) end,
    function() against_limit(large, 65) end,
    function() memory(large) end,
  },
}
