-- cellua convert IN OUT
local arguments = require "cellua.command.arguments"
local patterns = require "cellua.patterns"

---@param request cellua.Request
return function(request)
  local input, output = table.unpack(request.operands)
  patterns.resolve(arguments.pattern(input)):save(output, request.options.format)
end
