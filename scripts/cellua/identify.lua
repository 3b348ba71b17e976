-- cellua.identify: what a pattern does under a rule.
local check = require "cellua.check"
local native = require "cellua.native"
local worlds = require "cellua.world"

local identify = {}

identify.DEFAULT_LIMIT = 100000

local OPTIONS = check.fields {
  rule = worlds.KEYS.rule,
  grid = worlds.KEYS.grid,
  limit = check.integer(0),
  within = check.rect,
}

---@param setting cellua.WorldOptions checked
---@param options { limit: integer?, within: cellua.Rect? } checked
---@return cellua.Identity
function identify.examine(setting, options)
  local world <close> = worlds.create(setting)
  return native.identify(world, options.limit or identify.DEFAULT_LIMIT, options.within)
end

---@param pattern cellua.PatternSource
---@param options cellua.IdentifyOptions?
---@return cellua.Identity
function identify.identify(pattern, options)
  local checked = OPTIONS(options == nil and {} or options, "")
  local source = worlds.KEYS.pattern(pattern, "the pattern")
  local setting = { pattern = source, rule = checked.rule, grid = checked.grid }
  return identify.examine(setting, checked)
end

return identify
