-- Writes JSON, on one line.
local check = require "cellua.check"
local native = require "cellua.native"

local json = {}

local DIGITS = {}

---A whole number of any size.
---@param text string
---@return table
function json.digits(text)
  return setmetatable({ text }, DIGITS)
end

---@param number number
---@return string
local function encode_number(number)
  if math.type(number) == "integer" then return tostring(number) end
  if number ~= number or math.abs(number) == math.huge then return "null" end
  local short = ("%.15g"):format(number)
  -- The comma is a locale's.
  return ((tonumber(short) == number and short or ("%.17g"):format(number)):gsub(",", "."))
end

---@param map table<string, any>
---@param order string[]
---@return string[]
local function ordered_keys(map, order)
  local keys, is_listed = {}, {}
  for _, list in ipairs { order, check.sorted_keys(map) } do
    for _, key in ipairs(list) do
      if map[key] ~= nil and not is_listed[key] then keys[#keys + 1], is_listed[key] = key, true end
    end
  end
  return keys
end

---A table with a first item is an array, and any other an object.
---@param value any
---@param order string[]? the keys that come first, at every depth; the rest are sorted
---@return string
function json.encode(value, order)
  if type(value) == "string" then return native.json_string(value) end
  if type(value) == "number" then return encode_number(value) end
  if type(value) ~= "table" then return value == nil and "null" or tostring(value) end
  if getmetatable(value) == DIGITS then return value[1] end
  local parts = {}
  for i, item in ipairs(value) do parts[i] = json.encode(item, order) end
  if #parts > 0 then return "[" .. table.concat(parts, ",") .. "]" end
  for i, key in ipairs(ordered_keys(value, order or {})) do
    parts[i] = native.json_string(key) .. ":" .. json.encode(value[key], order)
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return json
