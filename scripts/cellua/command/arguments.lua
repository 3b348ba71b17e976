-- Builds a scenario from a command line: the script's or a pattern's, with the options laid over it.
local check = require "cellua.check"
local console = require "cellua.console"
local native = require "cellua.native"
local values = require "cellua.command.values"

local arguments = {}

arguments.integer = values.integer

local NAMED_VIEWS = { auto = true, follow = true, core = true }
local NOT_FOR_SCENARIOS =
  { set = true, json = true, quiet = true, threads = true, memory = true, ["rules-dir"] = true }

---@param word string an operand
---@return cellua.PatternSource
function arguments.pattern(word)
  local density = word:match("^soup:(.*)$")
  if word ~= "soup" and not density or native.path_kind(word) == "file" then return word end
  local number = density and tonumber(density)
  if density and not (number and number >= 0 and number <= 1) then
    console.usage("the density in %s must be a number from 0 to 1", check.show(word))
  end
  return require("cellua.patterns").soup { density = number }
end

---A copy of `base` with `changes` laid over it. Whatever is no table is left for the checker to refuse.
---@param base any
---@param changes table
---@return any
local function overlay(base, changes)
  if not next(changes) or base ~= nil and type(base) ~= "table" then return base end
  local copy = {}
  for key, value in pairs(base or {}) do copy[key] = value end
  for key, value in pairs(changes) do copy[key] = value end
  return copy
end

---@param request cellua.Request
---@return fun(grid: any): any change
local function read_grid(request)
  local text, edges = request.options.grid, values.choice("edges", request.options.edges, native.EDGES)
  if text == "infinite" and edges then console.usage("an infinite grid has no --edges") end
  if text == "infinite" then return function() return text end end
  local size = text == "fit" and { fit = true } or values.size(request, "grid", "WxH, fit or infinite")
  return function(grid)
    if size then
      grid = overlay(size, type(grid) == "table" and { edges = grid.edges, distinct = grid.distinct } or {})
    end
    if edges and type(grid) == "string" then grid = { fit = grid == "fit" or nil } end
    return overlay(grid, { edges = edges })
  end
end

---@param request cellua.Request
---@return cellua.Stop
local function read_stop(request)
  local stop = { generations = values.integer(request, "generations", 0) }
  for _, text in ipairs(request.options["until"] or {}) do
    stop[values.choice("until", text, { "extinct", "cycle", "settled" })] = true
  end
  return stop
end

---@param request cellua.Request
---@return cellua.Frames
local function read_frames(request)
  local options = request.options
  return {
    output = request.command == "run" and options.output or nil,
    cell = values.number(request, "cell"),
    size = values.size(request, "size", "WxH"),
    view = NAMED_VIEWS[options.view] and options.view
      or values.rect(request, "view", "auto, follow, core or X,Y,W,H"),
    theme = options.theme,
    color_by = values.choice("color-by", options["color-by"], { "state", "age", "trail" }),
    fps = values.number(request, "fps"),
  }
end

---Reads every option at once, so that a bad one is found before the script runs.
---@param request cellua.Request
---@return fun(scenario: table): table apply
local function read_options(request)
  local options = request.options
  local change_grid, stop, frames = read_grid(request), read_stop(request), read_frames(request)
  local changes = {
    rule = options.rule,
    seed = values.integer(request, "seed"),
    step = values.integer(request, "step", 1),
    engine = values.choice("engine", options.engine, native.ENGINES),
    save = options.save,
    save_every = values.number(request, "save-every", true),
    stats = options.stats,
    plot = options.plot,
  }
  return function(scenario)
    if not options["no-frames"] and next(frames) and not (frames.output or scenario.frames) then
      console.usage("--%s needs frames to write: add -o PATH", (check.sorted_keys(frames)[1]:gsub("_", "-")))
    end
    changes.grid, changes.stop = change_grid(scenario.grid), overlay(scenario.stop, stop)
    local old_frames = type(scenario.frames) == "string" and { output = scenario.frames } or scenario.frames
    changes.frames = overlay(old_frames, frames) or options["no-frames"]
    local result = overlay(scenario, changes)
    if options["no-frames"] then result.frames = nil end
    return result
  end
end

---@param request cellua.Request
local function refuse_scenario_options(request)
  for _, name in ipairs(check.sorted_keys(request.options)) do
    if not NOT_FOR_SCENARIOS[name] then
      console.usage("--%s changes a scenario, but %s returns none", name, request.operands[1])
    end
  end
end

---@param request cellua.Request
---@return cellua.CheckedScenario? scenario nil for a script that returns no table, which has now been run
function arguments.scenario(request)
  local first, apply = request.operands[1], read_options(request)
  local check_scenario = require("cellua.scenario").check
  if first:sub(-4):lower() ~= ".lua" then
    if #request.operands > 1 then
      console.usage("unexpected %s after the pattern %s", check.show(request.operands[2]), check.show(first))
    end
    if request.options.set then console.usage("--set needs a script that calls cellua.params") end
    return check_scenario(apply { pattern = arguments.pattern(first) })
  end
  local scenario = require("cellua.command.script").run(request)
  if type(scenario) ~= "table" then return refuse_scenario_options(request) end
  local is_valid, checked = pcall(check_scenario, apply(scenario))
  if not is_valid then check.fail("%s: %s", first, checked) end
  return checked
end

return arguments
