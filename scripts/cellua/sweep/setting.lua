-- Turns a scenario into what all the runs of a sweep have in common.
local check = require "cellua.check"
local native = require "cellua.native"
local worlds = require "cellua.world"

local setting = {}

local LEFT_OUT = { "frames", "save", "stats", "plot", "expect" }
-- What keeps one run from holding up all the others. docs/testing-rules.md gives these numbers.
local MOST_GENERATIONS, MOST_GROWTH = 100000, 4
local MOST_NEW_CELLS = { open_ended = 250000, with_length = 5000000, each_generation = 10 }
local CURVE_STEPS, LONGEST_FIRST_STEP = 31, 1024

---@class cellua.Setting
---@field scenario cellua.CheckedScenario Its pattern has been read, and it writes no files.
---@field world table What native.world takes.
---@field hooks function[] The user's.
---@field stride? integer Generations between the points of the curve, if not every step has one.

---@param original table
---@return table
local function copy(original)
  local made = {}
  for key, value in pairs(original) do made[key] = value end
  return made
end

---@param scenario cellua.CheckedScenario
local function leave_out_files(scenario)
  local names = {}
  for _, key in ipairs(LEFT_OUT) do
    if scenario[key] then names[#names + 1] = key end
    scenario[key] = nil
  end
  scenario.save_every = nil
  if names[1] then native.warning("a sweep leaves out the scenario's " .. table.concat(names, ", ")) end
end

---@param entry cellua.RuleEntry
---@return boolean
local function names_grid(entry)
  return entry.rule ~= nil and native.suffix_grid(entry.rule) ~= nil
end

---Makes a first world, so that what is wrong for every rule is an error now and not in every row.
---@param world table
---@param entries cellua.RuleEntry[]
---@return number population
local function try_world(world, entries)
  local spec, problem = copy(world), nil
  for _, entry in ipairs(entries) do
    spec.rule = entry.rule or entry.lowest
    local is_made, made = pcall(native.world, spec)
    if is_made then
      local first <close> = made
      return first:population()
    end
    if names_grid(entry) then return 0 end
    native.check_interrupt()
    problem = problem or made
  end
  error(problem, 0)
end

---@param grid table?
---@return boolean
local function is_endless(grid)
  return not (grid and grid.width and grid.height)
end

---A run that was given a length may grow as a gun does for all of it.
---@param stop cellua.Stop
---@param grid table?
---@param population number at the start
local function add_limits(stop, grid, population)
  if stop.seconds then return end
  if is_endless(grid) and not (stop.population_above or stop.size_above) then
    local most = MOST_NEW_CELLS.open_ended
    if stop.generations then
      most = MOST_NEW_CELLS.with_length + MOST_NEW_CELLS.each_generation * (stop.generations + 0.0)
    end
    stop.population_above = math.tointeger(most + MOST_GROWTH * (population + 0.0))
  end
  stop.generations = stop.generations or MOST_GENERATIONS
end

---Steps that nothing watches can be as long as the population curve allows. Where a pattern can explode,
---very long ones are worked up to, so that the limit on its population is met in time.
---@param common cellua.Setting
local function lengthen_steps(common)
  local scenario = common.scenario
  for key, value in pairs(scenario.stop) do
    if value and key ~= "generations" and key ~= "seconds" then return end
  end
  if scenario.on_step or type(scenario.step) == "function" or not scenario.stop.generations then return end
  local stride = math.max(1, -(-scenario.stop.generations // CURVE_STEPS))
  scenario.step = stride
  if stride <= LONGEST_FIRST_STEP or not is_endless(common.world.grid) then return end
  common.stride = stride
  function scenario.step(world)
    local elapsed = world:generation() - common.world.generation
    return math.min(stride - elapsed % stride, math.max(elapsed, LONGEST_FIRST_STEP))
  end
end

---@param scenario cellua.CheckedScenario
---@return function[]
local function hooks_of(scenario)
  local hooks = {}
  for _, key in ipairs { "pattern", "step", "on_step", "on_finish" } do
    if type(scenario[key]) == "function" then hooks[#hooks + 1] = scenario[key] end
  end
  hooks[#hooks + 1] = scenario.stop.when
  return hooks
end

---@param checked cellua.CheckedScenario
---@param entries cellua.RuleEntry[]? nil for the scenario's own rule
---@return cellua.Setting
---@return cellua.RuleEntry[]
function setting.prepare(checked, entries)
  local scenario = copy(checked)
  scenario.stop = copy(scenario.stop)
  leave_out_files(scenario)
  if scenario.pattern and type(scenario.pattern) ~= "function" then
    scenario.pattern = require("cellua.patterns").resolve(scenario.pattern)
  end
  if entries then scenario.rule = entries[1].rule or entries[1].lowest end
  local world = worlds.describe(scenario)
  entries = entries or { { rule = world.rule } }
  local common = { scenario = scenario, world = world, hooks = hooks_of(scenario) }
  lengthen_steps(common)
  add_limits(scenario.stop, world.grid, try_world(world, entries))
  return common, entries
end

---What makes a run that needs Lua: one with hooks or changing steps, or with a grid of its rule's own.
---@param common cellua.Setting
---@param entries cellua.RuleEntry[]
---@return function? play
function setting.player(common, entries)
  local has_suffix = false
  for _, entry in ipairs(entries) do has_suffix = has_suffix or names_grid(entry) end
  if not (common.hooks[1] or common.stride or has_suffix) then return nil end
  local run, own = require "cellua.run", common.scenario
  return function(index, rule, seed, note_step)
    local scenario, outcome, last_world = copy(own), nil, nil
    scenario.rule, scenario.seed = entries[index].rule or rule, seed
    function scenario.on_step(world)
      if own.on_step then own.on_step(world) end
      if (world:generation() - common.world.generation) % (common.stride or 1) == 0 then note_step(world) end
    end
    function scenario.on_finish(world, result)
      outcome, last_world = copy(result), world:clone()
      if own.on_finish then own.on_finish(world, result) end
    end
    local world = run.execute(scenario).world
    world:close()
    return outcome, last_world
  end
end

---@param value any
---@return string
local function spelled(value)
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for i, key in ipairs(check.sorted_keys(value)) do parts[i] = key .. "=" .. tostring(value[key]) end
  return table.concat(parts, ",")
end

---Words that differ between settings that give different rows, as far as that can be seen from here.
---@param common cellua.Setting
---@return string[]
function setting.words(common)
  local scenario, stop = common.scenario, copy(common.scenario.stop)
  stop.when = nil
  local step = math.type(scenario.step) and tostring(scenario.step) or ""
  local words = { spelled(stop), spelled(common.world.grid), step }
  for _, hook in ipairs(common.hooks) do words[#words + 1] = select(2, pcall(string.dump, hook, true)) end
  -- A sample world has the cells of a soup that takes its size from the grid.
  local spec = copy(common.world)
  spec.seed = 0
  local is_made, made = pcall(native.world, spec)
  local world <close> = is_made and made or nil
  words[#words + 1] = world and tostring(native.pattern_digest(world:pattern()))
  return words
end

return setting
