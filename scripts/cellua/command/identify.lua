-- cellua identify PATTERN
local arguments = require "cellua.command.arguments"
local console = require "cellua.console"
local identify = require "cellua.identify"
local values = require "cellua.command.values"

local KEYS = {
  "kind", "proved", "period", "dx", "dy", "speed", "since", "population", "escaped", "apgcode", "min_rule",
  "max_rule",
}

---@param identity cellua.Identity
---@return string
local function as_lines(identity)
  local lines = {}
  for _, key in ipairs(KEYS) do
    local is_idle = (key == "dx" or key == "dy") and not identity.speed
    if identity[key] ~= nil and not is_idle then
      lines[#lines + 1] = ("%-11s %s\n"):format(key, identity[key])
    end
  end
  return table.concat(lines)
end

---@param request cellua.Request
return function(request)
  local options = { limit = values.integer(request, "limit", 0), within = values.rect(request, "within") }
  local scenario = arguments.scenario(request)
  if not scenario then console.usage("%s returns no scenario to identify", request.operands[1]) end
  local identity = identify.examine(scenario --[[@as cellua.WorldOptions]], options)
  local as_json = request.options.json and require("cellua.json").encode(identity, KEYS) .. "\n"
  console.write(as_json or as_lines(identity))
  if identity.kind == "undecided" then
    local limit = options.limit or identify.DEFAULT_LIMIT
    console.note(("Nothing was proved in %d generations; a higher --limit watches for longer"):format(limit))
  end
end
