-- Other rules than Life, against Golly's algorithm for each and against plain Lua.

local peers = require "benchmark.peers"
local process = require "benchmark.process"
local report = require "benchmark.report"
local soups = require "benchmark.soups"

local SIDE = 1024

---@param job { rule: string, title: string?, algorithm: string, generations: integer, target: number }
---@return fun()
local function against_golly(job)
  return function()
    local soup = soups.save(soups.torus(SIDE, SIDE, job.rule))
    local ours = peers.cellua_command(soup, "-g", job.generations)
    -- On a torus bgolly would count the population at every generation unless told twice to be quiet.
    local theirs = peers.bgolly_command(job.algorithm, job.generations, "-q", "-q")
    local our_time, their_time = process.race(ours, { theirs, soup })
    peers.check_cells(ours, theirs, soup)
    report.faster {
      work = (job.title or job.rule) .. ", " .. soups.describe(SIDE, job.generations),
      ours = our_time.seconds,
      against = peers.bgolly.name .. " " .. job.algorithm, theirs = their_time.seconds, target = job.target,
    }
  end
end

---@return string
local function random_counts()
  return (("12345678"):gsub(".", function() return math.random(2) == 1 and "" end))
end

local function any_life_like_rule()
  local side, generations, sample = 4096, 2000, 12
  local function rate(rule)
    local options = { "-r", rule, "-g", generations, "-j", 1, "--engine", "direct" }
    local timing = process.race(peers.cellua_command(soups.options(side, side), options))
    return side ^ 2 * generations / timing.seconds
  end

  math.randomseed(1)
  local slowest, lowest_rate = "", math.huge
  for _ = 1, sample do
    local rule = "B" .. random_counts() .. "/S" .. ("0"):rep(math.random(0, 1)) .. random_counts()
    local its_rate = rate(rule)
    if its_rate < lowest_rate then slowest, lowest_rate = rule, its_rate end
  end
  report.share {
    work = ("slowest of %d random rules as D1: %s"):format(sample, slowest), unit = report.CELL_RATE,
    ours = lowest_rate, against = "cellua, B3/S23", theirs = rate "B3/S23", target = 40,
  }
end

local FOREST = [[
  local cellua = require "cellua"
  local EMPTY, TREE, FIRE = 0, 1, 2
  local function next_state(state, count)
    if state == FIRE then return EMPTY end
    if state == EMPTY then return cellua.chance(0.01, TREE, EMPTY) end
    return count[FIRE] > 0 and FIRE or cellua.chance(1e-4, FIRE, TREE)
  end
  return { rule = cellua.rule { states = 3, neighborhood = "vonneumann", by_count = next_state } }
]]

---Plain Lua would take minutes, so it runs a few generations and its time is scaled.
local function forest_fire()
  local generations, sampled = 1000, 20
  local forest = { process.write("forest.lua", FOREST), "--grid", SIDE .. "x" .. SIDE, "--edges", "torus" }
  local plain = { peers.need(peers.lua), package.searchpath("benchmark.forest", package.path), SIDE, sampled }
  local ours, theirs = process.race(peers.cellua_command(forest, "-g", generations), plain)

  -- The two draw different random numbers, so they can agree only roughly.
  local population = peers.population(process.run(peers.cellua_command(forest, "-g", sampled, "--json")))
  local ratio = tonumber(population) / tonumber(peers.population(theirs.output))
  if math.abs(ratio - 1) > 0.02 then error("the populations differ by more than 2%", 0) end
  report.faster {
    work = "forest fire, " .. soups.describe(SIDE, generations), ours = ours.seconds,
    against = peers.lua.name .. ", a call a cell", theirs = theirs.seconds * generations / sampled,
    target = 100,
  }
end

local function function_against_string()
  local options = { "-g", 10000, "--json" }
  local scenario = soups.scenario(SIDE, SIDE, [[
    rule = cellua.rule { by_count = function(state, count)
      return (count[1] == 3 or count[1] == (state == 1 and 2 or 6)) and 1 or 0
    end }]])
  local by_function, by_string = process.race(
    peers.cellua_command(scenario, options),
    peers.cellua_command(soups.options(SIDE, SIDE), "-r", "B36/S23", options)
  )
  peers.check_populations(by_function.output, by_string.output)
  report.within {
    work = "HighLife as a Lua function", ours = by_function.seconds,
    against = "cellua, B36/S23", theirs = by_string.seconds, target = 1.1,
  }
end

local R1 = { rule = "B357/S1358", algorithm = "QuickLife", generations = 1000, target = 25 }
local R2 = { rule = "B2-a3/S12", algorithm = "QuickLife", generations = 1000, target = 6 }
local R3 = { rule = "345/2/4", algorithm = "Generations", generations = 100, target = 300 }
local R4 = {
  rule = "R5,C0,M1,S34..58,B34..45,NM", title = "Bosco's rule",
  algorithm = "Larger than Life", generations = 300, target = 5,
}

return {
  { name = "R1", against_golly(R1), any_life_like_rule },
  { name = "R2", against_golly(R2) },
  { name = "R3", against_golly(R3) },
  { name = "R4", against_golly(R4) },
  { name = "R5", forest_fire, function_against_string },
}
