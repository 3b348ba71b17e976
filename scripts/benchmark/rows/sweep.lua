-- One soup under every Life-like rule, against a bgolly process for each rule.

local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

local SIDE, GENERATIONS, RULES = 64, 256, 131072
-- bgolly runs one rule in so many, and its time is scaled. A prime keeps the sample's rules varied.
local SAMPLE_EVERY = 1021
local SUFFIX = (":T%d,%d"):format(SIDE, SIDE)

---@param soup string
---@param rules string
---@return table command
local function sweep(soup, rules)
  local output = process.path "sweep.jsonl"
  local options = { "--rules", rules, "--until", "cycle", "-g", GENERATIONS, "-o", output }
  return { peers.cellua_command("sweep", soup, options), writes = output }
end

---Checks a sample of the rows against bgolly, and gives their rules.
---@param soup string
---@param path string
---@return string[]
local function check_sample(soup, path)
  local rules, count = {}, 0
  for row in io.lines(path) do
    count = count + 1
    if count % SAMPLE_EVERY == 0 then
      local rule = row:match '"rule":%s*"([^":]*)' .. SUFFIX
      local generation = row:match '"generation":%s*(%d+)'
      local golly = peers.bgolly_command("QuickLife", generation, "-r", rule, soup)
      peers.check_populations(row, process.run(golly))
      table.insert(rules, rule)
    end
  end
  if count ~= RULES then error(("%d rows, not %d"):format(count, RULES), 0) end
  return rules
end

local function against_golly()
  local golly = peers.bgolly_command("QuickLife", GENERATIONS, "-q", "-q")
  local soup = soups.save(soups.torus(SIDE, SIDE))
  local command = sweep(soup, "all")
  local ours = process.race(command)

  local lines = check_sample(soup, command.writes)
  for index, rule in ipairs(lines) do
    lines[index] = process.quote { golly, "-r", rule, soup }
  end
  local theirs = process.race { "sh", "-e", process.write("sample.sh", table.concat(lines, "\n")) }
  report.faster {
    work = ("%d rules, %d x %d torus, to a cycle or %d gens"):format(RULES, SIDE, SIDE, GENERATIONS),
    ours = ours.seconds,
    against = peers.bgolly.name .. ", a run a rule", theirs = theirs.seconds * RULES / #lines, target = 200,
  }
end

local function memory()
  local soup = soups.save(soups.torus(SIDE, SIDE))
  local function peak(rules)
    os.remove(sweep(soup, rules).writes)
    return process.peak_memory(sweep(soup, rules))
  end
  report.within {
    work = "peak memory", unit = report.BYTES, ours = peak "all",
    against = "cellua, 8192 rules", theirs = peak "B/S..B12345/S01234567", target = 1.2,
  }
end

return { { name = "W", against_golly, memory } }
