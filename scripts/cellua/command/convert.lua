-- cellua convert IN OUT
local arguments = require "cellua.command.arguments"
local patterns = require "cellua.patterns"

---@param request cellua.Request
return function(request)
  local input, output = table.unpack(request.operands)
  local pattern, rule = patterns.resolve(arguments.pattern(input)), request.options.rule
  if rule then
    pattern = pattern:evolve(0, require("cellua.rule").new(rule, patterns.describe(pattern).folder))
  end
  pattern:save(output, request.options.format)
end
