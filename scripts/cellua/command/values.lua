-- Reads the values of options. Each reader gives nil for an option that is absent; a bad one is wrong usage.
local check = require "cellua.check"
local console = require "cellua.console"

local values = {}

---@class cellua.Request
---@field command string
---@field operands string[]
---@field options table<string, any> By long name: a string, true for a flag, or a list if it may be repeated.

---@param name string
---@param text string
---@param wanted string
local function refuse(name, text, wanted)
  console.usage("--%s must be %s, not %s", name, wanted, check.show(text))
end

---@param factor integer?
---@param base integer?
---@param exponent integer?
---@return integer? product nil past 64 bits
local function times_power(factor, base, exponent)
  if not (factor and base and exponent) or exponent > 63 then return nil end
  for _ = 1, exponent do
    if base > 0 and factor > math.maxinteger // base then return nil end
    factor = factor * base
  end
  return factor
end

---@param digits string
---@return integer?
local function plain_integer(digits)
  local number = digits:find("^[-+]?%d+$") and tonumber(digits)
  return number and math.type(number) == "integer" and number --[[@as integer]] or nil
end

---Digits, or the forms 1e12, 2.5e6 and 2^30, all exactly.
---@param text string
---@return integer?
local function parse_integer(text)
  local base, power = text:match("^(%d+)^(%d+)$")
  if base then return times_power(1, plain_integer(base), plain_integer(power)) end
  local whole, fraction, exponent = text:match("^(%d+)%.?(%d*)[eE]%+?(%d%d?)$")
  if not whole then return plain_integer(text) end
  local zeros = plain_integer(exponent) - #fraction
  return zeros >= 0 and times_power(plain_integer(whole .. fraction), 10, zeros) or nil
end

---@param request cellua.Request
---@param name string
---@param least integer?
---@return integer?
function values.integer(request, name, least)
  local text = request.options[name]
  local value = text and parse_integer(text)
  if text and not (value and value >= (least or value)) then
    refuse(name, text, ("a whole number from %d to %d"):format(least or math.mininteger, math.maxinteger))
  end
  return value
end

---Above 0, or with `allows_zero` from 0.
---@param request cellua.Request
---@param name string
---@param allows_zero boolean?
---@return number?
function values.number(request, name, allows_zero)
  local text = request.options[name]
  local value = text and tonumber(text)
  if text and not (value and value < math.huge and (value > 0 or allows_zero and value == 0)) then
    refuse(name, text, allows_zero and "a number of 0 or more" or "a number above 0")
  end
  return value
end

---Holds an option to the checker of the key that it sets.
---@param name string
---@param value any
---@param checker cellua.Checker
---@return any
function values.checked(name, value, checker)
  if value == nil then return nil end
  local is_valid, result = pcall(checker, value, "--" .. name)
  if not is_valid then console.usage("%s", result) end
  return result
end

---@param name string
---@param text string?
---@param choices string[]
---@return string?
function values.choice(name, text, choices)
  return values.checked(name, text, check.one_of(choices))
end

---A list between commas, numbered from 0. An empty place is left out.
---@param text string?
---@return table<integer, string>?
function values.by_state(text)
  if not text then return nil end
  local items, state = {}, 0
  for item in (text .. ","):gmatch("%s*(.-)%s*,") do
    items[state], state = item ~= "" and item or nil, state + 1
  end
  return items
end

---@param request cellua.Request
---@param name string
---@param wanted string
---@return { width: integer, height: integer }?
function values.size(request, name, wanted)
  local text = request.options[name]
  if not text then return nil end
  local width, height = text:match("^(%d+)[xX](%d+)$")
  local size = { width = plain_integer(width or ""), height = plain_integer(height or "") }
  if not (size.width and size.height) then refuse(name, text, wanted) end
  return size
end

---@param request cellua.Request
---@param name string
---@param wanted string?
---@return cellua.Rect?
function values.rect(request, name, wanted)
  local text = request.options[name]
  if not text then return nil end
  local parts, rect = { text:gsub(" ", ""):match("^(-?%d+),(-?%d+),(%d+),(%d+)$") }, {}
  for i, key in ipairs { "x", "y", "width", "height" } do
    rect[key] = plain_integer(parts[i] or "") or refuse(name, text, wanted or "X,Y,W,H")
  end
  return rect
end

return values
