-- Reads the rows of a sweep back. A row is a list of strings in the order of NAMES, as a sweep spells them.
local check = require "cellua.check"
local native = require "cellua.native"
local records = require "cellua.records"

local results = {}

---Of the format. It goes up only if a column changes its meaning; unknown columns are skipped.
results.VERSION = 1
---@type string[]
results.NAMES = {}
---@type table<string, integer>
results.AT = {}
for i, field in ipairs(native.FIELDS) do results.NAMES[i], results.AT[field.name] = field.name, i end

local NEEDED = { "rule", "seed", "reason", "run", "runs", "sweep" }
local LAST_PUBLIC = results.AT.error

---@param path string
---@param endings string?
function results.check_path(path, endings)
  if not (path:lower():find("%.csv$") or path:lower():find("%.jsonl$")) then
    check.fail("cannot write %s: the name must end in %s", path, endings or ".csv or .jsonl")
  end
end

---@param fields string[]
---@return string
function results.pack(fields)
  return table.concat(fields, "\0") .. "\0"
end

---@param fields string[]
---@return cellua.SweepResult
function results.as_table(fields)
  local result = {}
  for i = 1, LAST_PUBLIC do
    local field, text = native.FIELDS[i], fields[i]
    if text ~= "" then result[field.name] = field.is_number and tonumber(text) or text end
  end
  result.bounds = result.width
    and { x = result.x, y = result.y, width = result.width, height = result.height }
  result.x, result.y, result.width, result.height = nil, nil, nil, nil
  return result
end

---@param text string
---@return string?
local function read_share(text)
  if text:find("^[01]$") or text:find("^0%.%d*[1-9]$") then return text end
  local digits, percent = text:gsub("%s", ""):gsub(",", "."):gsub("^'", ""):match("^(.-)(%%?)$")
  local number = not digits:find("[xX]") and tonumber(digits)
  if not number then return nil end
  return (("%.6f"):format(percent == "" and number or number / 100):gsub(",", "."):gsub("%.?0+$", ""))
end

---Takes a spreadsheet's thousands separators and idle decimals, but not a number that it has rounded.
---@param text string
---@return string?
local function read_integer(text)
  if text == "0" or text:find("^%-?[1-9]%d*$") then return text end
  local sign, digits = text:gsub("^'", ""):gsub("^%((.*)%)$", "-%1"):match("^([-+]?)(%d.*)$")
  if not sign then return nil end
  digits = digits:match("^(.*)[.,]00?$") or digits
  local head, groups = digits:match("^(%d+)(.*)$")
  if groups ~= "" and (#head > 3 or groups:gsub("[,.' ]%d%d%d", "") ~= "") then return nil end
  digits = digits:gsub("%D", ""):gsub("^0+", "")
  return digits == "" and "0" or (sign == "-" and sign or "") .. digits
end

---@param text string
---@return string
local function read_text(text)
  return text:match("^'([-=+@%d].*)$") or text
end

---@type (fun(text: string): string?)[]
local READERS = {}
for i, field in ipairs(native.FIELDS) do READERS[i] = field.is_number and read_integer or read_text end
READERS[results.AT.density], READERS[results.AT.activity] = read_share, read_share
READERS[results.AT.reason], READERS[results.AT.class] = string.lower, string.lower

---@param record table<string, string>
---@param place string
---@return string[]
local function read_row(record, place)
  local fields = {}
  for i, read in ipairs(READERS) do
    local text = record[results.NAMES[i]] or ""
    fields[i] = text == "" and text or read(text)
    if not fields[i] then
      check.fail("%s: %s is %s, which is not an exact number", place, results.NAMES[i], check.show(text))
    end
  end
  for _, name in ipairs(NEEDED) do
    if fields[results.AT[name]] == "" then check.fail("%s: the row has no %s", place, name) end
  end
  local version = tonumber(fields[results.AT.sweep]:match("^v(%d+)%-"))
  if (version or 0) > results.VERSION then
    check.fail("%s: these results need a later release of cellua", place)
  end
  return fields
end

---@param path string
---@param lines fun(): string?
---@param visit fun(fields: string[], line: integer)
local function read_lines(path, lines, visit)
  records.read(path, lines, NEEDED, function(record, line)
    -- Below the rows, a spreadsheet may have totals or notes.
    local is_row = (record.sweep or "") ~= "" or (record.reason or "") ~= ""
    if is_row then visit(read_row(record, ("%s:%d"):format(path, line)), line) end
  end)
end

---CSV or JSON Lines, by content, also as a spreadsheet has saved it.
---@param path string
---@param visit fun(fields: string[], line: integer)
function results.read(path, visit)
  read_lines(path, records.lines(native.read_text(path)), visit)
end

---The whole rows of a file that is just as a sweep left it, if there is one. Memory stays flat.
---@param path string
---@param visit fun(fields: string[], line: integer)
function results.read_own(path, visit)
  if not native.path_kind(path) then return end
  local file <close>, problem = io.open(path, "rb")
  if not file then return check.fail("cannot resume %s", problem) end
  local start = path:lower():find("%.csv$") and table.concat(results.NAMES, ",") .. "\n" or '{"rule":'
  local found = file:read(#start) or ""
  if found ~= start:sub(1, #found) then
    check.fail("cannot resume %s: it is not as a sweep wrote it (has a spreadsheet saved it?)", path)
  end
  file:seek("set")
  read_lines(path, function()
    local line = file:read("L")
    return line and line:sub(-1) == "\n" and line or nil
  end, visit)
end

return results
