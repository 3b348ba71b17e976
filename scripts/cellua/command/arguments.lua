-- Builds a scenario from a command line: the script's or a pattern's, with the options laid over it.
local check = require "cellua.check"
local console = require "cellua.console"
local native = require "cellua.native"
local values = require "cellua.command.values"

local arguments = {}

local NOT_FOR_SCENARIOS =
  { set = true, json = true, quiet = true, threads = true, memory = true, ["rules-dir"] = true }

---@param word string an operand
---@return boolean
function arguments.is_script(word)
  return word:sub(-4):lower() == ".lua"
end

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

---A copy of `base`, with what it inherits, and `changes` laid over it. Whatever is no table is left
---for the checker to refuse.
---@param base any
---@param changes table
---@return any
local function overlay(base, changes)
  if base == nil then return next(changes) and changes end
  if type(base) ~= "table" then return base end
  local parent = (getmetatable(base) or {}).__index
  local copy = type(parent) == "table" and overlay(parent, {}) or {}
  for key, value in pairs(base) do copy[key] = value end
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

---@param key string of `frames`
---@return string
local function option_for(key)
  return key == "limit" and "frame-limit" or (key:gsub("_", "-"))
end

---@param request cellua.Request
---@return cellua.Frames
local function read_frames(request)
  local options = request.options
  local frames = {
    output = request.command == "run" and options.output or nil,
    from = values.integer(request, "from", 0),
    cell = values.number(request, "cell"),
    size = values.size(request, "size", "WxH"),
    view = (options.view or ""):match("^%a+$")
      or values.rect(request, "view", "auto, follow, core or X,Y,W,H"),
    theme = options.theme,
    colors = values.by_state(options.colors),
    color_by = options["color-by"],
    gridlines = options.gridlines,
    label = options.label,
    fps = values.number(request, "fps"),
    limit = values.integer(request, "frame-limit", 1),
  }
  for _, key in ipairs(check.sorted_keys(frames)) do
    values.checked(option_for(key), frames[key], require("cellua.frames").KEYS[key])
  end
  return frames
end

---@param scenario table
---@param frames cellua.Frames from the options
---@param is_dropped boolean?
local function change_frames(scenario, frames, is_dropped)
  local old = type(scenario.frames) == "string" and { output = scenario.frames } or scenario.frames
  if scenario.plot and frames.theme then scenario.plot_theme = frames.theme end
  if is_dropped then
    scenario.frames = nil
  elseif old ~= nil or frames.output then
    scenario.frames = overlay(old, frames)
  else
    for _, key in ipairs(check.sorted_keys(frames)) do
      if key ~= "theme" or not scenario.plot then
        console.usage("--%s needs frames to write: add -o PATH", option_for(key))
      end
    end
  end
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
    changes.grid, changes.stop = change_grid(scenario.grid), overlay(scenario.stop, stop)
    local result = overlay(scenario, changes)
    change_frames(result, frames, options["no-frames"])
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
  if not arguments.is_script(first) then
    if #request.operands > 1 then
      console.usage("unexpected %s after the pattern %s", check.show(request.operands[2]), check.show(first))
    end
    if request.options.set then console.usage("--set needs a script that calls cellua.params") end
    return check_scenario(apply { pattern = arguments.pattern(first) })
  end
  local scenario = require("cellua.command.script").run(request)
  if not scenario then return refuse_scenario_options(request) end
  local is_valid, checked = pcall(check_scenario, apply(scenario))
  if not is_valid then check.fail("%s: %s", first, checked) end
  return checked
end

return arguments
