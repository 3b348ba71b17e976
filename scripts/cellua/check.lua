-- Checks the tables that users write. A checker takes a value and its name, such as "stop.cycle", and gives
-- back the value in its normal form or raises an error.
local native = require "cellua.native"

local check = {}

---@alias cellua.Checker fun(value: any, name: string): any

local LONGEST_SHOWN = 60

---Raises an error at the nearest line of the user's own code.
---@param format string
function check.fail(format, ...)
  native.fail(format:format(...))
end

---A value as a message shows it.
---@param value any
---@return string
function check.show(value)
  local kind = type(value)
  if kind == "string" then
    return '"' .. (#value > LONGEST_SHOWN and value:sub(1, LONGEST_SHOWN) .. "..." or value) .. '"'
  elseif kind == "table" or kind == "function" or kind == "thread" then
    return "a " .. kind
  elseif kind == "userdata" then
    return type(getmetatable(value)) == "string" and "a " .. getmetatable(value) or "a userdata"
  end
  return value ~= value and "nan" or tostring(value)
end

---@param value any
---@param name string
---@param wanted string such as "a path"
function check.refuse(value, name, wanted)
  check.fail("%s must be %s, not %s", name, wanted, check.show(value))
end

---@param map table<string, any>
---@return string[]
function check.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

---" (did you mean ...?)", or failing that the choices.
---@param word any
---@param choices string[]
---@return string
function check.hint(word, choices)
  local nearest = type(word) == "string" and native.nearest(word, choices)
  if nearest then return (" (did you mean %s?)"):format(nearest) end
  return #choices > 0 and (" (the choices are %s)"):format(table.concat(choices, ", ")) or ""
end

---@param least number?
---@param most number?
---@return string
local function range(least, most)
  if least and most then return (" from %s to %s"):format(least, most) end
  return least and (" of %s or more"):format(least) or ""
end

---A float with a whole value, such as 1e6, becomes an integer.
---@param least integer?
---@param most integer?
---@return cellua.Checker
function check.integer(least, most)
  return function(value, name)
    local integer = type(value) == "number" and math.tointeger(value)
    if not integer or integer < (least or integer) or integer > (most or integer) then
      local is_vast = not integer and type(value) == "number" and math.abs(value) >= 2 ^ 63
      check.refuse(value, name, "a whole number" .. (is_vast and " that fits 64 bits" or range(least, most)))
    end
    return integer
  end
end

---A finite number.
---@param least number?
---@param most number?
---@return cellua.Checker
function check.number(least, most)
  return function(value, name)
    local is_finite = type(value) == "number" and math.abs(value) < math.huge
    if not is_finite or value < (least or value) or value > (most or value) then
      check.refuse(value, name, "a number" .. range(least, most))
    end
    return value
  end
end

---@param kind type
---@param wanted string
---@return cellua.Checker
local function of_type(kind, wanted)
  return function(value, name)
    if type(value) ~= kind then check.refuse(value, name, wanted) end
    return value
  end
end

check.boolean = of_type("boolean", "true or false")
check.string = of_type("string", "a string")
check.callback = of_type("function", "a function")

---@type cellua.Checker
function check.any(value)
  return value
end

---@type cellua.Checker
function check.path(value, name)
  if type(value) ~= "string" or value == "" or value:find("\0", 1, true) then
    check.refuse(value, name, "a path")
  end
  return value
end

---@param choices string[]
---@return cellua.Checker
function check.one_of(choices)
  return function(value, name)
    for _, choice in ipairs(choices) do
      if value == choice then return value end
    end
    check.fail("%s cannot be %s%s", name, check.show(value), check.hint(value, choices))
  end
end

---Picks a checker by the value's Lua type.
---@param wanted string such as "a path or a table"
---@param checkers table<type, cellua.Checker>
---@return cellua.Checker
function check.by_type(wanted, checkers)
  return function(value, name)
    local checker = checkers[type(value)]
    if not checker then check.refuse(value, name, wanted) end
    return checker(value, name)
  end
end

---@param name string of a table, or "" for one whose keys are named bare
---@param key string
---@return string
local function path_of(name, key)
  return name == "" and key or name .. "." .. key
end

---@param value table
---@param name string
---@param checkers table<string, cellua.Checker>
local function refuse_unknown_key(value, name, checkers)
  for _, key in ipairs(check.sorted_keys(value)) do
    if not checkers[key] then
      local shown = type(key) == "string" and path_of(name, key)
        or ("%s[%s]: each value needs a name"):format(name, check.show(key))
      check.fail("unknown key %s%s", shown, check.hint(key, check.sorted_keys(checkers)))
    end
  end
end

---A table with only these keys, its own or inherited, given back as a copy.
---@param checkers table<string, cellua.Checker>
---@param required string[]?
---@return cellua.Checker
function check.fields(checkers, required)
  local keys = check.sorted_keys(checkers)
  return function(value, name)
    if type(value) ~= "table" then check.refuse(value, name == "" and "the argument" or name, "a table") end
    for key in pairs(value) do
      if not checkers[key] then refuse_unknown_key(value, name, checkers) end
    end
    local copy = {}
    for _, key in ipairs(keys) do
      if value[key] ~= nil then copy[key] = checkers[key](value[key], path_of(name, key)) end
    end
    for _, key in ipairs(required or {}) do
      if copy[key] == nil then check.fail("%s is missing", path_of(name, key)) end
    end
    return copy
  end
end

---A list with no gaps and no other keys, given back as a copy.
---@param checker cellua.Checker
---@return cellua.Checker
function check.list(checker)
  return function(value, name)
    if type(value) ~= "table" then check.refuse(value, name, "a list") end
    local copy = {}
    for i, item in ipairs(value) do copy[i] = checker(item, ("%s[%d]"):format(name, i)) end
    for key in pairs(value) do
      if copy[key] == nil then check.fail("%s must be a list, but has the key %s", name, check.show(key)) end
    end
    return copy
  end
end

check.rect = check.fields(
  { x = check.integer(), y = check.integer(), width = check.integer(0), height = check.integer(0) },
  { "x", "y", "width", "height" }
)

return check
