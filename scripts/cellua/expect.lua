-- A scenario's `expect`: fields that its result must have.
local check = require "cellua.check"
local native = require "cellua.native"

local expect = {}

local BOUNDS_KEYS = { "x", "y", "width", "height" }
local integer = check.integer()

local BOUNDS = check.fields { x = integer, y = integer, width = integer, height = integer }

expect.check = check.fields {
  reason = check.one_of(native.REASONS),
  generation = integer,
  population = check.number(0),
  bounds = function(value, name) return value ~= false and BOUNDS(value, name) end,
  rule = check.string,
  seed = integer,
  frames = integer,
  seconds = check.number(0),
  period = integer,
  dx = integer,
  dy = integer,
  since = integer,
  escaped = integer,
}

---@param value any
---@return string
local function show(value)
  if not value then return "none" end
  if type(value) ~= "table" then
    return type(value) == "string" and ('"%s"'):format(value) or tostring(value)
  end
  local parts = {}
  for _, key in ipairs(BOUNDS_KEYS) do
    if value[key] then parts[#parts + 1] = ("%s = %d"):format(key, value[key]) end
  end
  return "{" .. table.concat(parts, ", ") .. "}"
end

---@param key string
---@param wanted any
---@param got any
---@return boolean
local function matches(key, wanted, got)
  if wanted == (got or false) then return true end
  if key == "rule" then
    local is_rule, rule = pcall(require("cellua.rule").new, wanted)
    return is_rule and rule --[[@as table]].name == got
  end
  if type(wanted) ~= "table" or not got then return false end
  for side, value in pairs(wanted) do
    if got[side] ~= value then return false end
  end
  return true
end

---Raises an error that shows every mismatch.
---@param expected table<string, any>
---@param result cellua.Result
function expect.verify(expected, result)
  local lines = {}
  for _, key in ipairs(check.sorted_keys(expected)) do
    if not matches(key, expected[key], result[key]) then
      lines[#lines + 1] = ("  %s: expected %s, got %s"):format(key, show(expected[key]), show(result[key]))
    end
  end
  if #lines == 0 then return end
  check.fail("the result is not as expected (%s, stopped by `%s` at generation %d):\n%s",
    result.rule, result.reason, result.generation, table.concat(lines, "\n"))
end

return expect
