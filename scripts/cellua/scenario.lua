-- Checks a scenario, touching no file.
local check = require "cellua.check"
local world = require "cellua.world"

local scenario = {}

local DEFAULT_GENERATIONS = 100

local STOP_KEYS = {
  generations = check.integer(0),
  extinct = check.boolean,
  cycle = check.boolean,
  settled = check.boolean,
  population_above = check.integer(0),
  population_below = check.integer(0),
  size_above = check.integer(0),
  seconds = check.number(0),
  when = check.callback,
}

local KEYS = {
  step = check.by_type("a whole number or a function",
    { number = check.integer(1), ["function"] = check.any }),
  stop = check.fields(STOP_KEYS),
  frames = function(value) return require("cellua.frames").check(value) end,
  save = check.path,
  save_every = check.number(0),
  stats = check.path,
  plot = check.path,
  plot_theme = function(value, name) return require("cellua.frames").KEYS.theme(value, name) end,
  on_step = check.callback,
  on_finish = check.callback,
  expect = function(value, name) return require("cellua.expect").check(value, name) end,
}
for key, checker in pairs(world.KEYS) do KEYS[key] = checker end

local SCENARIO = check.fields(KEYS)

---@param value table
local function refuse_misplaced_keys(value)
  for _, key in ipairs(check.sorted_keys(value)) do
    local home = not KEYS[key] and (STOP_KEYS[key] and "stop" or world.GRID_KEYS[key] and "grid"
      or require("cellua.frames").KEYS[key] and "frames")
    if home then check.fail("unknown key %s (did you mean %s.%s?)", key, home, key) end
  end
end

---@param stop cellua.Stop
---@return boolean
local function has_condition(stop)
  for _, value in pairs(stop) do
    if value then return true end
  end
  return false
end

---@param checked cellua.Scenario
local function check_files(checked)
  if checked.save_every and not checked.save then check.fail("save_every needs `save`, the file to write") end
  if checked.plot_theme and not checked.plot then check.fail("plot_theme needs `plot`, the file to write") end
  local key_of = {}
  local function claim(key, path)
    if key_of[path] then check.fail("%s and %s are both %s", key_of[path], key, check.show(path)) end
    if path then key_of[path] = key end
  end
  for _, path in ipairs(checked.frames and checked.frames.output --[=[@as string[]]=] or {}) do
    claim("frames", path)
  end
  for _, key in ipairs { "save", "stats", "plot" } do claim(key, checked[key]) end
end

---@class cellua.CheckedScenario: cellua.Scenario
---@field stop cellua.Stop
---@field frames? cellua.Frames
---@field has_default_stop boolean

---A copy, in which `stop` has at least one condition and `frames` is a table.
---@param value any
---@return cellua.CheckedScenario
function scenario.check(value)
  if type(value) ~= "table" then check.refuse(value, "a scenario", "a table") end
  refuse_misplaced_keys(value)
  local checked = SCENARIO(value, "")
  check_files(checked)
  checked.has_default_stop = not has_condition(checked.stop or {})
  if checked.has_default_stop then checked.stop = { generations = DEFAULT_GENERATIONS } end
  return checked
end

return scenario
