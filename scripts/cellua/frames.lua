-- The `frames` table: checks it, and makes a recorder of it.
local check = require "cellua.check"
local colors = require "cellua.colors"
local native = require "cellua.native"
local themes = require "cellua.themes"

local frames = {}

local HIGHEST_STATE = 255
local SLOWEST_FPS, FASTEST_FPS = 0.01, 600

---What may stand between braces in a label.
---@type table<string, fun(world: cellua.World): any>
local LABEL_FIELDS = {
  generation = function(world) return world:generation() end,
  population = function(world) return native.world_info(world).digits end,
  rule = function(world) return native.world_info(world).rule.name end,
  seed = function(world) return native.world_info(world).seed end,
}
local LABEL_FIELD = "{([%a_]+)}"

---@type cellua.Checker
local function check_template(value, name)
  for field in value:gmatch(LABEL_FIELD) do
    if not LABEL_FIELDS[field] then
      check.fail("%s cannot show {%s}%s", name, field, check.hint(field, check.sorted_keys(LABEL_FIELDS)))
    end
  end
  return value
end

---@type cellua.Checker
local function check_outputs(value, name)
  local paths = type(value) == "table" and check.list(check.path)(value, name) or { check.path(value, name) }
  if #paths == 0 then check.fail("%s must name at least one path", name) end
  local is_named = {}
  for _, path in ipairs(paths) do
    if path == "-" then check.fail("%s cannot be standard output (a folder of that name is -/)", name) end
    if is_named[path] then check.fail("%s names %s twice", name, check.show(path)) end
    is_named[path] = true
  end
  return paths
end

---@type cellua.Checker
local function check_cell(value, name)
  local is_number = type(value) == "number"
  if is_number and value >= 1 and value % 1 == 0 then
    return check.integer(1, native.frame_max_side)(value, name)
  end
  if not (is_number and value > 0 and value < 1) then
    check.refuse(value, name, "a whole number of pixels, or between 0 and 1 to zoom out")
  end
  return value
end

---@type cellua.Checker
local function check_colors(value, name)
  if type(value) ~= "table" then check.refuse(value, name, "a table of colours by state") end
  local copy = {}
  for state, color in pairs(value) do
    check.integer(0, HIGHEST_STATE)(state, "each key of " .. name)
    copy[state] = colors.check(color, ("%s[%d]"):format(name, state))
  end
  return copy
end

local THEME_NAMES = {}
for i, theme in ipairs(themes.list()) do THEME_NAMES[i] = theme.name end

local SIDE = check.integer(1, native.frame_max_side)

local VIEW = check.fields(
  { x = check.integer(), y = check.integer(), width = check.integer(1), height = check.integer(1) },
  { "x", "y", "width", "height" }
)

---@type table<string, cellua.Checker>
frames.KEYS = {
  output = check_outputs,
  from = check.integer(0),
  cell = check_cell,
  size = check.fields({ width = SIDE, height = SIDE }, { "width", "height" }),
  view = check.by_type("a name, a rectangle or a function", {
    string = check.one_of { "auto", "follow", "core" },
    table = VIEW,
    ["function"] = check.callback,
  }),
  theme = check.one_of(THEME_NAMES),
  colors = check_colors,
  color_by = check.one_of { "state", "age", "trail" },
  gridlines = check.boolean,
  label = check.by_type("a string or a function", { string = check_template, ["function"] = check.callback }),
  columns = check.integer(1),
  spacetime = check.integer(1, 1 << 40),
  fps = check.number(SLOWEST_FPS, FASTEST_FPS),
  loop = check.boolean,
  compression = check.one_of { "fast", "small" },
  limit = check.integer(1),
}

local FRAMES = check.fields(frames.KEYS, { "output" })

---A copy in which `output` is a list. It touches no file.
---@param value string|cellua.Frames
---@return cellua.Frames
function frames.check(value)
  if type(value) == "string" then value = { output = value } end
  if type(value) ~= "table" then check.refuse(value, "frames", "a path or a table") end
  return FRAMES(value, "frames")
end

---From which generation a recorder must see the steps: ages and trails begin before the first frame.
---@param checked cellua.Frames
---@param step? integer|function
---@return integer
function frames.first_needed(checked, step)
  local from = checked.from or 0
  if (checked.color_by or "state") == "state" then return from end
  if type(step) == "function" or from // native.frame_memory <= (step or 1) then return 0 end
  return from - native.frame_memory * (step or 1)
end

---@param texts table<integer, string>
---@return table<integer, integer>
local function parse_colors(texts)
  local parsed = {}
  for key, text in pairs(texts) do parsed[key] = colors.parse(text) end
  return parsed
end

---The theme of that name, or the default, with its colours as the C side takes them.
---@param name string?
---@return table
function frames.theme(name)
  local theme = themes.named(name)
  return {
    background = colors.parse(theme.background),
    live = colors.parse(theme.live),
    text = colors.parse(theme.text),
    ramp = parse_colors(theme.ramp),
    accents = parse_colors(theme.accents),
  }
end

---@param label string|fun(world: cellua.World): any
---@param world cellua.World
---@return string
local function label_of(label, world)
  if type(label) == "string" then
    return (label:gsub(LABEL_FIELD, function(field) return tostring(LABEL_FIELDS[field](world)) end))
  end
  local text = label(world) or ""
  if type(text) ~= "string" and type(text) ~= "number" then
    check.refuse(text, "what frames.label returns", "a string")
  end
  return tostring(text)
end

---So that the function may give `world:bounds()`, an empty world may keep its last view.
---@param view fun(world: cellua.World): any
---@param world cellua.World
---@param last cellua.Rect?
---@return cellua.Rect
local function view_of(view, world, last)
  local given = view(world)
  if given == nil and last and world:population() == 0 then return last end
  return VIEW(given, "frames.view()")
end

---@param checked cellua.Frames
---@return fun(worlds: cellua.World[]): cellua.Rect[], string[]
local function describer(checked)
  local view, label, views = checked.view, checked.label, {}
  return function(worlds)
    local labels = {}
    for i, world in ipairs(worlds) do
      if type(view) == "table" then views[i] = view end
      if type(view) == "function" then views[i] = view_of(view, world, views[i]) end
      labels[i] = label and label_of(label, world)
    end
    return views, labels
  end
end

---@param value string|cellua.Frames
---@return cellua.Recorder
function frames.recorder(value)
  local checked = frames.check(value)
  local state_colors = parse_colors(checked.colors or {})
  return native.recorder(checked, frames.theme(checked.theme), state_colors, describer(checked))
end

return frames
