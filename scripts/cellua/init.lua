-- The public face of the module; scripts/types/cellua.lua describes it. Each part is compiled on first use,
-- which keeps start-up short.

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

return {
  advance = lazy("cellua.world", "advance"),
  chance = lazy("cellua.rule", "chance"),
  identify = lazy("cellua.identify", "identify"),
  params = lazy("cellua.params", "read"),
  pattern = lazy("cellua.patterns", "pattern"),
  recorder = lazy("cellua.frames", "recorder"),
  rule = lazy("cellua.rule", "new"),
  run = lazy("cellua.run", "run"),
  soup = lazy("cellua.patterns", "soup"),
  sweep = lazy("cellua.sweep", "sweep"),
  world = lazy("cellua.world", "new"),
}
