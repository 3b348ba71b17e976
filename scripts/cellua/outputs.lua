-- The files of one run: `frames`, `stats`, `plot` and `save`. All are tried before the first step. As a
-- to-be-closed value it drops what is unfinished, which leaves earlier files as they were.
local check = require "cellua.check"
local native = require "cellua.native"

local filming = native.filming

---@class cellua.Outputs
---@field scenario cellua.CheckedScenario
---@field world cellua.World
---@field comments string[] Of the pattern's own file.
---@field format? string
---@field can_checkpoint? boolean
---@field is_resumed? boolean
---@field saved? "checkpoint"|"pattern" What was last written to `save`.
---@field recorder? cellua.Recorder
---@field films_steps? boolean False if only the last frame is kept.
---@field stats? table
---@field plot? table
local Outputs = {}
Outputs.__index = Outputs

local outputs = {}

---Of the run that was killed.
---@param scenario cellua.CheckedScenario
local function remove_temporary_files(scenario)
  for _, path in pairs { scenario.save, scenario.stats, scenario.plot } do native.remove_leftovers(path) end
  for _, path in ipairs(scenario.frames and scenario.frames.output --[=[@as string[]]=] or {}) do
    native.remove_leftovers(path)
    native.remove_leftovers(path .. "/")
  end
end

---@param scenario cellua.CheckedScenario
---@param facts cellua.PatternFacts
---@param options cellua.RunOptions
---@return cellua.Outputs
function outputs.new(scenario, facts, options)
  local self = setmetatable({ scenario = scenario, comments = facts.comments }, Outputs)
  if not scenario.save then return self end
  self.format = options.format or scenario.save == "-" and facts.format or nil
  self.can_checkpoint = native.probe_save(scenario.save, self.format)
  if (scenario.save_every or options.resume) and not self.can_checkpoint then
    check.fail("%s cannot be a checkpoint: save to an .rle or .mc file", check.show(scenario.save))
  end
  if options.resume then remove_temporary_files(scenario) end
  return self
end

---How many frames the run makes at most, or 0 if that cannot be told.
---@param scenario cellua.CheckedScenario
---@return integer
local function count_frames(scenario)
  local generations, step, from = scenario.stop.generations, scenario.step or 1, scenario.frames.from or 0
  if not generations or type(step) == "function" then return 0 end
  local skipped = -(-from // step)
  return math.min(-(-generations // step) - skipped, math.maxinteger - 1) + 1
end

---@param stop cellua.Stop
---@return boolean
local function stops_only_by_generations(stop)
  for key, value in pairs(stop) do
    if value and key ~= "generations" then return false end
  end
  return true
end

---Whether a silent run would go just as the real one.
---@param scenario cellua.CheckedScenario
---@return boolean
local function is_foreseeable(scenario)
  local stop = scenario.stop
  return stop.generations ~= nil
    and not (scenario.on_step or stop.when or stop.seconds or type(scenario.step) == "function")
end

---@param spec table for native.run
---@param state string? from a checkpoint
function Outputs:plan_frames(spec, state)
  local scenario = self.scenario
  local looks_ahead = self.films_steps and not state and is_foreseeable(scenario)
  filming.plan(self.recorder, self.world, spec, {
    start = spec.resume and spec.resume.start or self.world:generation(),
    frames = count_frames(scenario),
    is_certain = stops_only_by_generations(scenario.stop),
    look_ahead = looks_ahead and (scenario.frames.limit or filming.DEFAULT_LIMIT) or nil,
  })
  if state then filming.resume(self.recorder, self.world, state) end
end

---Opens the files, and adds them to `spec`.
---@param world cellua.World
---@param spec table for native.run
---@param options cellua.RunOptions
---@param states table<string, any>? from a checkpoint
function Outputs:open(world, spec, options, states)
  local scenario = self.scenario
  self.world, self.is_resumed = world, states ~= nil
  for _, key in ipairs { "frames", "stats", "plot" } do
    if states and scenario[key] and not states[key] then
      check.fail("cannot resume with %s: the run that wrote %s had none", key, scenario.save)
    end
  end
  states = states or {}
  if scenario.frames then
    local from, generations = scenario.frames.from or 0, scenario.stop.generations
    if from > (generations or from) then
      check.fail("frames.from is %d, but the run stops after %d generations", from, generations)
    end
    self.recorder = require("cellua.frames").recorder(scenario.frames)
    if options.resume then filming.resume(self.recorder, world) end
    self.films_steps = filming.watches_steps(self.recorder, world)
  end
  if scenario.plot then
    local theme = require("cellua.frames").theme(scenario.plot_theme or (scenario.frames or {}).theme)
    self.plot = native.plot(scenario.plot, theme, native.world_info(world).rule.name, states.plot)
  end
  if scenario.stats then self.stats = native.stats(scenario.stats, states.stats or 0) end
  spec.record_from = scenario.frames and scenario.frames.from
  if self.recorder then
    self:plan_frames(spec, states.frames)
    spec.record_from = require("cellua.frames").first_needed(scenario.frames, scenario.step)
  end

  spec.recorder, spec.stats, spec.plot = self.films_steps and self.recorder or nil, self.stats, self.plot
  if self.stats or self.plot then spec.record_from = 0 end
  spec.save = scenario.save and function(position) return self:save_unfinished(position) end
end

---@param position cellua.Position? makes the file a checkpoint
function Outputs:save(position)
  local lines = {}
  local checkpoint = (position or #self.comments > 0) and require "cellua.checkpoint" or {}
  for _, comment in ipairs(self.comments) do
    if not checkpoint.owns(comment) then lines[#lines + 1] = comment end
  end
  if position then
    -- Everything that the checkpoint counts is on disk before it is.
    lines[#lines + 1] = checkpoint.describe(self.world, position, self.scenario.stop.generations, {
      frames = self.recorder and filming.checkpoint(self.recorder),
      stats = self.stats and self.stats:checkpoint(),
      plot = self.plot and self.plot:checkpoint(),
    })
  end
  native.save_world(self.world, self.scenario.save, self.format, table.concat(lines, "\n"), position ~= nil)
  self.saved = position and "checkpoint" or "pattern"
end

---@param position cellua.Position? nil if a hook was cut short, so that the run cannot go on from here
---@return boolean is_saved
function Outputs:save_unfinished(position)
  if not position and (self.scenario.save_every or self.is_resumed) then
    native.warning(("a hook was cut short, so %s is left as it was"):format(self.scenario.save))
    return false
  end
  self:save(self.can_checkpoint and position or nil)
  return true
end

---@param is_interrupted boolean
---@param position cellua.Position?
---@return integer frames
function Outputs:finish(is_interrupted, position)
  local scenario = self.scenario
  if scenario.save and is_interrupted then
    self:save_unfinished(position)
  elseif scenario.save then
    self:save(scenario.save_every and position or nil)
  end
  if self.stats then self.stats:finish() end
  if self.plot then self.plot:finish() end
  if not self.recorder then return 0 end
  if not self.films_steps then self.recorder:add(self.world) end
  return filming.finish(self.recorder, is_interrupted)
end

function Outputs:__close()
  local _ <close> = self.stats
  local _ <close> = self.plot
  if self.recorder then filming.abandon(self.recorder) end
end

return outputs
