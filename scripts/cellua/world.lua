-- Makes a World from `pattern`, `rule`, `grid`, `seed` and `engine`, as a scenario gives them.
local check = require "cellua.check"
local context = require "cellua.context"
local native = require "cellua.native"
local patterns = require "cellua.patterns"

local world = {}

---@type table<string, cellua.Checker>
world.GRID_KEYS = {
  width = check.integer(0),
  height = check.integer(0),
  fit = check.boolean,
  edges = check.one_of(native.EDGES),
  distinct = check.boolean,
}
local GRID_FIELDS = check.fields(world.GRID_KEYS)

---@type cellua.Checker
local function check_grid_table(value, name)
  local grid = GRID_FIELDS(value, name)
  if grid.fit and (grid.width or grid.height) then check.fail("%s has both `fit` and a size", name) end
  if (grid.width == nil) ~= (grid.height == nil) then
    check.fail("%s.%s is missing", name, grid.width and "height" or "width")
  end
  return grid
end

---@param kind string
---@return cellua.Checker
local function userdata(kind)
  return function(value, name)
    if tostring(getmetatable(value)):lower() ~= kind then check.refuse(value, name, "a " .. kind) end
    return value
  end
end

---@type table<string, cellua.Checker>
world.KEYS = {
  pattern = check.by_type("a Pattern, rows, a string or a function",
    { string = check.any, table = check.any, ["function"] = check.any, userdata = userdata "pattern" }),
  rule = check.by_type("a string or a cellua.rule{}", { string = check.any, userdata = userdata "rule" }),
  grid = check.by_type('a table, "fit" or "infinite"',
    { string = check.one_of { "fit", "infinite" }, table = check_grid_table }),
  seed = check.integer(),
  engine = check.one_of(native.ENGINES),
}

---@param wanted cellua.Grid with no size
---@param named table? the grid that the rule or the file names
---@return table?
local function adjust_named_grid(wanted, named)
  if wanted.edges == nil and wanted.distinct == nil then return named end
  named = named or {}
  if not (named.width or named.height) then
    check.fail("grid.%s needs a size: give grid.width and grid.height (--grid WxH), or fit",
      wanted.edges and "edges" or "distinct")
  end
  local keeps_edges = (wanted.edges or named.edges) == named.edges
  local grid = keeps_edges and named or { width = named.width, height = named.height, edges = wanted.edges }
  if wanted.distinct ~= nil then grid.distinct = wanted.distinct end
  return grid
end

---@param wanted cellua.Grid|string|nil
---@param named table?
---@param facts cellua.PatternFacts
---@return table? grid nil for the plane
---@return boolean? is_fitted
local function choose_grid(wanted, named, facts)
  if wanted == nil then return named end
  if wanted == "infinite" then return nil end
  local grid = wanted == "fit" and { fit = true } or wanted --[[@as cellua.Grid]]
  if grid.width then return grid end
  if not grid.fit then return adjust_named_grid(grid, named) end
  if not facts.width then check.fail("a grid can fit only a pattern that has a size of its own") end
  return { width = facts.width, height = facts.height, edges = grid.edges, distinct = grid.distinct }, true
end

---@param source cellua.RuleSource?
---@param pattern cellua.Pattern?
---@param facts cellua.PatternFacts
---@return cellua.Rule
local function choose_rule(source, pattern, facts)
  local own = not source and pattern and patterns.own_rule(pattern)
  return own or require("cellua.rule").new(source or "B3/S23", context.folder or facts.folder)
end

---@param options cellua.WorldOptions checked
---@return table spec for native.world
---@return cellua.PatternFacts facts about its pattern
function world.describe(options)
  local source = options.pattern
  local pattern = source and type(source) ~= "function" and patterns.resolve(source) or nil
  local facts = pattern and patterns.describe(pattern) or { generation = 0, comments = {}, format = "rle" }
  local rule = choose_rule(options.rule, pattern, facts)
  local grid, is_fitted =
    choose_grid(options.grid, options.rule and native.suffix_grid(rule) or facts.grid, facts)
  return {
    rule = rule, grid = grid, seed = options.seed, engine = options.engine,
    pattern = pattern, generation = facts.generation, is_fitted = is_fitted,
  }, facts
end

---@param options cellua.WorldOptions checked
---@return cellua.World
---@return cellua.PatternFacts facts about its pattern
function world.create(options)
  local spec, facts = world.describe(options)
  local made, draw = native.world(spec), options.pattern
  if type(draw) == "function" then draw(made) end
  return made, facts
end

local OPTIONS = check.fields(world.KEYS)

---@param options cellua.WorldOptions?
---@return cellua.World
function world.new(options)
  return (world.create(OPTIONS(options == nil and {} or options, "")))
end

---@param rows cellua.Rows
---@param rule cellua.RuleSource?
---@return cellua.Rows
function world.advance(rows, rule)
  if type(rows) ~= "table" then check.refuse(rows, "the board", "a table of rows") end
  local board <close> = world.new { pattern = rows, rule = rule, grid = "fit" }
  for y, row in ipairs(rows) do
    if #row ~= #rows[1] then check.fail("row %d has %d cells, but row 1 has %d", y, #row, #rows[1]) end
  end
  board:step()
  local is_written = {}
  for y, row in ipairs(board:rows()) do
    -- One table may stand for several equal rows, which need not stay equal.
    rows[y] = is_written[rows[y]] and row or table.move(row, 1, #row, 1, rows[y])
    is_written[rows[y]] = true
  end
  return rows
end

return world
