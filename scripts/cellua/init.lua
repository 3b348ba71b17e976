-- The public face of the module. Each part is compiled on first use, which keeps start-up short.

---@param module string
---@param name string
---@return function
local function lazy(module, name)
  local target
  return function(...)
    target = target or require(module)[name]
    return target(...)
  end
end

---@class cellua
local cellua = {}

---@type string
cellua.version = require("cellua.native").version

---@type fun(source: cellua.PatternSource): cellua.Pattern
cellua.pattern = lazy("cellua.patterns", "pattern")

---@type fun(options?: cellua.SoupOptions): cellua.Pattern
cellua.soup = lazy("cellua.patterns", "soup")

---@type fun(rule: string|cellua.RuleDefinition|cellua.Rule): cellua.Rule
cellua.rule = lazy("cellua.rule", "new")

---@type fun(probability: number, a: any, b: any): any
cellua.chance = lazy("cellua.rule", "chance")

---@type fun(options?: cellua.WorldOptions): cellua.World
cellua.world = lazy("cellua.world", "new")

---Advances a table of rows one generation in place, with dead edges, and returns it.
---@type fun(rows: integer[][], rule?: string|cellua.Rule): integer[][]
cellua.advance = lazy("cellua.world", "advance")

---@type fun(scenario: cellua.Scenario): cellua.Result
cellua.run = lazy("cellua.run", "run")

---The defaults, overridden by `--set NAME=VALUE`.
---@generic T: table
---@param defaults T
---@return T
function cellua.params(defaults)
  return require("cellua.params").read(defaults)
end

return cellua
