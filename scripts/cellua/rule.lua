-- cellua.rule and cellua.chance.
local check = require "cellua.check"
local context = require "cellua.context"
local native = require "cellua.native"

local rule = { chance = native.chance, named = native.named_rules }

local MAX_RANGE = 500

-- The letters that Larger than Life gives these neighbourhoods.
local SHAPES = { moore = "M", vonneumann = "N", hex = "H" }

local check_offset = check.list(check.integer(-MAX_RANGE, MAX_RANGE))

---@type cellua.Checker
local function check_offsets(value, name)
  local offsets, seen = check.list(check_offset)(value, name), {}
  if #offsets == 0 then check.fail("%s must have at least one {dx, dy}", name) end
  for i, offset in ipairs(offsets) do
    if #offset ~= 2 then check.fail("%s[%d] must be {dx, dy}", name, i) end
    local shown = ("{%d, %d}"):format(offset[1], offset[2])
    if seen[shown] then check.fail("%s has %s twice", name, shown) end
    seen[shown] = true
  end
  return offsets
end

local check_definition = check.fields {
  states = check.integer(2, 256),
  neighborhood = check.by_type("a name or a list of {dx, dy}", {
    string = check.one_of(check.sorted_keys(SHAPES)),
    table = check_offsets,
  }),
  range = check.integer(1, MAX_RANGE),
  by_count = check.callback,
  by_cells = check.callback,
}

---@param value table
---@return cellua.Rule
local function from_function(value)
  local definition = check_definition(value, "rule")
  if (definition.by_count == nil) == (definition.by_cells == nil) then
    check.fail("a rule needs one function: either by_count or by_cells")
  end
  local offsets = type(definition.neighborhood) == "table" and definition.neighborhood or nil
  if offsets and definition.range then check.fail("rule.range widens a named neighborhood, not a list") end
  return native.rule_from_function {
    decide = definition.by_count or definition.by_cells,
    by_count = definition.by_count ~= nil,
    states = definition.states,
    shape = SHAPES[definition.neighborhood],
    range = definition.range,
    offsets = offsets,
  }
end

local last_text, last_rule

---A script may make thousands of worlds under one rule. Only what cannot come from a file is remembered.
---@param text string
---@param folder string?
---@return cellua.Rule
local function from_text(text, folder)
  if text == last_text then return last_rule end
  local made = native.rule_from_text(text, folder)
  if text:find("^[%w-]*/[%w/-]*$") then last_text, last_rule = text, made end
  return made
end

---@param value string|table|cellua.Rule
---@param folder string? where a rule file is looked for first; by default, beside the script
---@return cellua.Rule
function rule.new(value, folder)
  if type(value) == "string" then return from_text(value, folder or context.folder) end
  if type(value) == "table" then return from_function(value) end
  if getmetatable(value) ~= "rule" then check.refuse(value, "a rule", "a string or a table") end
  return value
end

return rule
