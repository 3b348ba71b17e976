-- The infinite plane: sparse patterns, very long runs, and the choice between their engines.

local cellua = require "cellua"
local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

local MEMORY_MB = 2048

---@class benchmark.Job
---@field work string
---@field file fun(): string
---@field generations integer
---@field algorithm string Golly's.

---@type benchmark.Job[]
local SPARSE = {
  {
    work = "1024 x 1024 soup on the plane, 10000 gens", generations = 10000, algorithm = "QuickLife",
    file = function() return soups.save(soups.pattern(1024, 1024)) end,
  },
  {
    work = "lidka-predecessor, 30000 gens", generations = 30000, algorithm = "QuickLife",
    -- Saved again, because lifealg reads only the plainest RLE.
    file = function()
      return soups.save(cellua.pattern(peers.golly_pattern "Life/Methuselahs/lidka-predecessor.rle"))
    end,
  },
}

---@param name string
---@param path string
---@param power integer
---@param algorithm? string
---@return benchmark.Job
local function long_run(name, path, power, algorithm)
  return {
    work = ("%s, 2^%d gens"):format(name, power), generations = 1 << power,
    algorithm = algorithm or "HashLife",
    file = function() return peers.golly_pattern(path) end,
  }
end

local LONG = {
  long_run("metapixel-galaxy", "HashLife/metapixel-galaxy.mc.gz", 20),
  long_run("gotts-dots", "HashLife/gotts-dots.mc", 40),
  long_run("demonoid-c512", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 21),
  long_run("jagged", "HashLife/jagged.mc", 24),
  long_run("unlimited-novelty", "HashLife/unlimited-novelty.mc", 20),
  long_run("WireWorld primes", "WireWorld/primes.mc", 18, "RuleLoader"),
}

---@param job benchmark.Job
---@param engine string
---@return benchmark.Command
local function ours_on(job, engine)
  local options = { "-g", job.generations, "--engine", engine, "--memory", MEMORY_MB .. "M", "--json" }
  return peers.cellua_command(job.file(), options)
end

---@param job benchmark.Job
---@param engine string
---@param peer { name: string, command: benchmark.Command, target: number }
---@return number ratio
local function compare(job, engine, peer)
  local ours, theirs = process.race(ours_on(job, engine), peer.command)
  peers.check_populations(ours.output, theirs.output)
  return report.faster {
    work = job.work, ours = ours.seconds, against = peer.name, theirs = theirs.seconds, target = peer.target,
  }
end

---@param job benchmark.Job
---@param engine string
---@param target number
---@return number ratio
local function against_golly(job, engine, target)
  local rules = peers.golly_folder .. "/Rules/"
  local golly = peers.bgolly_command(job.algorithm, job.generations, "-M", MEMORY_MB, "-s", rules)
  -- WireWorld's population never changes, so it proves nothing.
  if job.algorithm == "RuleLoader" then peers.check_cells(ours_on(job, engine), golly, job.file()) end
  local name = peers.bgolly.name .. " " .. job.algorithm
  return compare(job, engine, { name = name, command = { golly, job.file() }, target = target })
end

---@param name string
---@param job benchmark.Job
---@return benchmark.Row
local function sparse_row(name, job)
  local function against_lifelib()
    local run = { "-m", job.generations, "-i", job.generations }
    local command = { peers.need(peers.lifealg), run, "-f", job.file(), "ulifelib" }
    compare(job, "direct", { name = "lifealg ulifelib", command = command, target = 2 })
  end
  return { name = name, function() against_golly(job, "direct", 4) end, against_lifelib }
end

local function long_runs()
  local product = 1
  for _, job in ipairs(LONG) do
    product = product * against_golly(job, "hashlife", 1)
  end
  report.faster({ work = "geometric mean", against = peers.bgolly.name, target = 2.5 }, product ^ (1 / #LONG))
end

---@param job benchmark.Job
---@param engines string[] Those that can finish the job.
---@return fun()
local function auto_against(job, engines)
  return function()
    local commands = { ours_on(job, "auto") }
    for index, engine in ipairs(engines) do
      commands[index + 1] = ours_on(job, engine)
    end
    local timings = { process.race(table.unpack(commands)) }
    local auto, best = table.remove(timings, 1), 1
    for index, timing in ipairs(timings) do
      peers.check_populations(auto.output, timing.output)
      if timing.seconds < timings[best].seconds then best = index end
    end
    report.within {
      work = job.work, ours = auto.seconds,
      against = "cellua --engine " .. engines[best], theirs = timings[best].seconds, target = 1.5,
    }
  end
end

local auto_row = { name = "A" }
for _, job in ipairs(SPARSE) do
  table.insert(auto_row, auto_against(job, { "direct", "hashlife" }))
end
for _, job in ipairs(LONG) do
  table.insert(auto_row, auto_against(job, { "hashlife" }))
end

return { sparse_row("S1", SPARSE[1]), sparse_row("S2", SPARSE[2]), { name = "H", long_runs }, auto_row }
