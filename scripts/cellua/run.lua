-- Runs a scenario: makes its world or takes it from a checkpoint, opens its files, and starts the loop.
local check = require "cellua.check"
local native = require "cellua.native"
local outputs = require "cellua.outputs"
local worlds = require "cellua.world"

local run = {}

---What only the command line can ask for.
---@class cellua.RunOptions
---@field resume? boolean
---@field format? string Of `save`.
---@field shows_progress? boolean

---`cycle` and `settled` get their history back by a replay from the start, which must go as the run did.
---@param scenario cellua.CheckedScenario
---@param origin cellua.World
---@param position cellua.Position
local function check_replay(scenario, origin, position)
  local obstacle = position.is_edited and "a hook has changed cells"
    or type(scenario.step) == "function" and "the step is a function"
    or origin:generation() ~= position.start and "the pattern is not the one that the run began with"
  if obstacle then
    check.fail("cannot resume with stop.%s: its history cannot be restored, since %s",
      scenario.stop.cycle and "cycle" or "settled", obstacle)
  end
end

---Sets `spec` to go on from the checkpoint, if there is one that has got anywhere.
---@param scenario cellua.CheckedScenario
---@param origin cellua.World
---@param spec table
---@return cellua.Checkpoint?
local function resume(scenario, origin, spec)
  local saved = require("cellua.checkpoint").load(scenario.save, origin, scenario.engine)
  if not saved then return nil end
  local position = saved.position
  if scenario.has_default_stop and not saved.generations then
    check.fail("cannot resume from %s: give the stop conditions of the run that wrote it", scenario.save)
  end
  if scenario.has_default_stop then scenario.stop.generations = saved.generations end
  if position.step_end == position.start and not position.is_recorded then return nil end
  if (scenario.stop.generations or math.maxinteger) < saved.world:generation() - position.start then
    check.fail("cannot resume from %s: it is at generation %d, past this run's end", scenario.save,
      saved.world:generation())
  end
  spec.resume = position
  if scenario.stop.cycle or scenario.stop.settled then
    check_replay(scenario, origin, position)
    spec.origin = origin
  else
    origin:close()
  end
  return saved
end

---Until the value is closed, a signal leaves the process the time to finish its files.
---@param scenario cellua.CheckedScenario
---@return table
local function wind_up_on_signal(scenario)
  local may_wait_for_reader = scenario.save == "-" or scenario.stats == "-"
  local before = native.set_winding_up(not may_wait_for_reader)
  return setmetatable({}, { __close = function() native.set_winding_up(before) end })
end

---@param scenario cellua.CheckedScenario
---@param options cellua.RunOptions
---@return cellua.Result result with only what the loop knows
---@return string? saved
local function step_and_write(scenario, options)
  local world, facts = worlds.create(scenario)
  local _ <close> = wind_up_on_signal(scenario)
  local files <close> = outputs.new(scenario, facts, options)
  local spec = {
    step = scenario.step, stop = scenario.stop, when = scenario.stop.when, on_step = scenario.on_step,
    save_every = scenario.save_every, shows_progress = options.shows_progress,
  }
  local saved = options.resume and resume(scenario, world, spec) or nil
  world = saved and saved.world or world
  files:open(world, spec, options, saved and saved.outputs)
  local result, position = native.run(world, spec)
  result.frames = files:finish(result.reason == "interrupted", position)
  result.world = world
  return result, files.saved
end

---Everything but `expect`.
---@param scenario cellua.CheckedScenario
---@param options cellua.RunOptions?
---@return cellua.Result
---@return string digits the exact population
---@return string? saved what `save` now holds: a "checkpoint" or a "pattern"
function run.execute(scenario, options)
  native.check_interrupt()
  local result, saved = step_and_write(scenario, options or {})
  local world = result.world
  local info = native.world_info(world)
  result.generation, result.population, result.bounds = world:generation(), world:population(), world:bounds()
  result.rule, result.seed = info.rule.name, info.seed
  if scenario.on_finish then scenario.on_finish(world, result) end
  return result, info.digits, saved
end

---@param scenario cellua.CheckedScenario
---@param result cellua.Result
function run.verify(scenario, result)
  if scenario.expect and result.reason ~= "interrupted" then
    require("cellua.expect").verify(scenario.expect, result)
  end
end

---@param value cellua.Scenario
---@return cellua.Result
function run.run(value)
  local scenario = require("cellua.scenario").check(value)
  local result = run.execute(scenario, { shows_progress = true })
  run.verify(scenario, result)
  return result
end

return run
