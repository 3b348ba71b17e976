-- cellua.params: a script's defaults, overridden by `--set`.
local check = require "cellua.check"
local context = require "cellua.context"

local params = {}

local BOOLEANS = { ["true"] = true, yes = true, ["1"] = true, ["false"] = false, no = false, ["0"] = false }

---Settings come only from the command line, so a bad one is wrong usage.
---@param format string
local function refuse(format, ...)
  require("cellua.console").usage(format, ...)
end

---@param name string
---@param text string
---@param default any
---@return any
local function convert(name, text, default)
  if type(default) == "string" then return text end
  if type(default) == "boolean" then
    local value = BOOLEANS[text:lower()]
    if value == nil then refuse("--set %s must be true or false, not %s", name, check.show(text)) end
    return value
  end
  if type(default) ~= "number" then refuse("--set cannot set %s, which is %s", name, check.show(default)) end
  local number = tonumber(text)
  if not number then refuse("--set %s must be a number, not %s", name, check.show(text)) end
  return math.type(default) == "float" and number + 0.0 or math.tointeger(number) or number
end

---@generic T: table
---@param defaults T
---@return T
function params.read(defaults)
  if type(defaults) ~= "table" then check.refuse(defaults, "the defaults", "a table") end
  context.has_params = true
  local values = {}
  for name, value in pairs(defaults) do values[name] = value end
  for _, name in ipairs(check.sorted_keys(context.settings)) do
    if values[name] == nil then
      refuse("--set %s: the script has no such parameter%s", name,
        check.hint(name, check.sorted_keys(values)))
    end
    values[name] = convert(name, context.settings[name], values[name])
  end
  return values
end

return params
