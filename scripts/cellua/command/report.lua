-- cellua report RESULTS.csv... -o REPORT.html
local console = require "cellua.console"
local report = require "cellua.report"

---@param request cellua.Request
return function(request)
  local outputs, paths = request.options.output or {}, {}
  if not outputs[1] then console.usage("a report needs -o REPORT.html, or -o ALL.csv for the merged rows") end
  for _, path in ipairs(outputs) do
    local kind = report.is_page(path) and "page" or "table"
    if paths[kind] then console.usage("a report takes one -o for the %s", kind) end
    paths[kind] = path
  end
  local tally = report.merge(request.operands, paths.table, paths.page)
  local written = table.concat(outputs, " and ")
  console.note(("Wrote %d run%s to %s"):format(tally.rows, tally.rows == 1 and "" or "s", written))
end
