-- A checkpoint is a pattern file with comments of the form "cellua-checkpoint KEY VALUE". A long value runs
-- over several of them. The file's own rule, position and generation serve for the cells.
local check = require "cellua.check"
local native = require "cellua.native"
local patterns = require "cellua.patterns"

local checkpoint = {}

local VERSION = "1"
local MARK = "cellua-checkpoint "
local LINE_WIDTH = 200

---@class cellua.Position
---@field start integer
---@field step_end integer
---@field is_recorded boolean
---@field is_edited boolean
---@field seconds number

---@class cellua.Checkpoint
---@field world cellua.World
---@field position cellua.Position
---@field generations? integer The run's stop.generations.
---@field outputs table<string, string> What the frames, stats and plot need in order to go on.

local OUTPUTS = { "frames", "stats", "plot" }

---@param grid table
---@return string
local function describe_grid(grid)
  if not grid.width and not grid.height then return "infinite" end
  local words = { ("%sx%s"):format(grid.width or "infinite", grid.height or "infinite"), grid.edges }
  for _, key in ipairs { "shift_x", "shift_y", "mirrors_x", "distinct" } do
    if grid[key] then words[#words + 1] = grid[key] == true and key or key .. "=" .. grid[key] end
  end
  return table.concat(words, " ")
end

---What a resumed run must share with the one that it continues.
---@param info table from native.world_info
---@return table<string, string>
local function identity(info)
  local checksum = native.rule_checksum(info.rule)
  local rule = checksum and ("%s (checksum %08x)"):format(info.rule.name, checksum) or info.rule.name
  return { rule = rule, grid = describe_grid(info.grid), seed = tostring(info.seed) }
end

---@param comment string
---@return boolean
function checkpoint.owns(comment)
  return comment:sub(1, #MARK) == MARK
end

---@param world cellua.World
---@param position cellua.Position
---@param generations integer?
---@param outputs { frames: string?, stats: integer?, plot: string? }
---@return string comments
function checkpoint.describe(world, position, generations, outputs)
  local lines = {}
  local function add(key, value)
    local text, from = tostring(value), 1
    while value ~= nil and from <= #text do
      local space = text:find(" ", from + LINE_WIDTH, true) or #text + 1
      lines[#lines + 1] = ("%s%s %s"):format(MARK, key, text:sub(from, space - 1))
      from = space + 1
    end
  end
  local info = native.world_info(world)
  local same = identity(info)
  add("version", VERSION)
  for _, key in ipairs(check.sorted_keys(same)) do add(key, same[key]) end
  add("start", position.start)
  add("generations", generations)
  add("step-end", position.step_end)
  add("recorded", position.is_recorded and 1 or 0)
  add("edited", position.is_edited and 1 or 0)
  add("milliseconds", math.floor(position.seconds * 1000))
  add("draws", info.draws)
  for _, key in ipairs(OUTPUTS) do add(key, outputs[key]) end
  return table.concat(lines, "\n")
end

---@param comments string[]
---@return table<string, string>
local function read_fields(comments)
  local parts, fields = {}, {}
  for _, comment in ipairs(comments) do
    local key, value = comment:match("^(%S+) (.*)", #MARK + 1)
    if checkpoint.owns(comment) and key then
      parts[key] = parts[key] or {}
      table.insert(parts[key], value)
    end
  end
  for key, list in pairs(parts) do fields[key] = table.concat(list, " ") end
  return fields
end

---@param path string
---@param fields table<string, string>
---@param info table about the scenario's world
local function check_same_run(path, fields, info)
  if fields.version ~= VERSION then
    check.fail("cannot resume from %s: its checkpoint has version %s, and this cellua reads version %s", path,
      check.show(fields.version), VERSION)
  end
  local same = identity(info)
  for _, key in ipairs { "rule", "grid", "seed" } do
    if fields[key] ~= same[key] then
      check.fail("cannot resume from %s: its %s is %s, but this run's is %s", path, key, fields[key],
        same[key])
    end
  end
end

---@param path string
---@param origin cellua.World as the scenario starts
---@param engine string?
---@return cellua.Checkpoint? checkpoint nil if there is no file, or it is no checkpoint
function checkpoint.load(path, origin, engine)
  if native.path_kind(path) ~= "file" then return nil end
  local pattern = native.load_pattern(path)
  local facts = patterns.describe(pattern)
  local fields = read_fields(facts.comments)
  if not next(fields) then return nil end
  local info = native.world_info(origin)
  check_same_run(path, fields, info)

  local function integer(key, least, most)
    local value = fields[key] and fields[key]:find("^-?%d+$") and math.tointeger(tonumber(fields[key]))
    if not value or value < least or value > (most or value) then
      check.fail("cannot resume from %s: its checkpoint is damaged at `%s`", path, key)
    end
    return value
  end
  local position = {
    start = integer("start", 0, facts.generation),
    step_end = integer("step-end", facts.generation),
    is_recorded = integer("recorded", 0, 1) == 1,
    is_edited = integer("edited", 0, 1) == 1,
    seconds = integer("milliseconds", 0) / 1000,
  }
  local generations = fields.generations and integer("generations", 0)
  local outputs = { frames = fields.frames, plot = fields.plot, stats = fields.stats and integer("stats", 0) }
  local world = native.world {
    rule = info.rule, grid = info.grid, seed = info.seed, engine = engine,
    pattern = pattern, generation = facts.generation,
  }
  native.world_set_draws(world, integer("draws", 0))
  return { world = world, position = position, generations = generations, outputs = outputs }
end

return checkpoint
