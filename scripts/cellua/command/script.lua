-- Runs the script that a command line names.
local check = require "cellua.check"
local console = require "cellua.console"
local context = require "cellua.context"
local native = require "cellua.native"

local script = {}

---@param settings string[]
local function take_settings(settings)
  for _, setting in ipairs(settings) do
    local name, value = setting:match("^([^=]+)=(.*)$")
    if not name then console.usage("--set must be NAME=VALUE, not %s", check.show(setting)) end
    context.settings[name] = value
  end
end

---Lets `require` find modules beside the script, whatever characters its folder has.
---@param folder string
local function search_beside(folder)
  table.insert(package.searchers, 3, function(name)
    for _, ending in ipairs { ".lua", "/init.lua" } do
      local path = folder .. "/" .. name:gsub("%.", "/") .. ending
      local file <close> = io.open(path)
      if file then return assert(loadfile(path, "t")), path end
    end
  end)
end

---@param value any what a script returns
---@param path string
---@return table?
local function scenario_in(value, path)
  if type(value) == "userdata" then
    native.warning(("%s returns %s, which is no scenario: return { pattern = ..., rule = ... }")
      :format(path, check.show(value)))
  end
  if type(value) ~= "table" then return nil end
  local is_result = type(rawget(value, "world")) == "userdata" and rawget(value, "reason") ~= nil
  return not is_result and value or nil
end

---@param request cellua.Request
---@return table? scenario not yet checked
function script.run(request)
  local path = request.operands[1]
  local chunk, problem = loadfile(path, "t")
  if not chunk then check.fail("%s", problem) end
  take_settings(request.options.set or {})
  context.folder = path:match("^(.*)/")
  search_beside(context.folder or ".")
  _G.arg = table.move(request.operands, 1, #request.operands, 0, {})
  local result = assert(chunk)(table.unpack(request.operands, 2))
  if request.options.set and not context.has_params then
    console.usage("--set %s: %s does not call cellua.params", next(context.settings), path)
  end
  return scenario_in(result, path)
end

return script
