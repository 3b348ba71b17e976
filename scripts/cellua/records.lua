-- Splits CSV, in any of a spreadsheet's dialects, or flat JSON Lines into records of strings.
local check = require "cellua.check"
local native = require "cellua.native"

local records = {}

local DELIMITERS = { ",", ";", "\t", "|" }

---@param line string
---@param delimiter string
---@return string[]? cells nil if a quoted cell goes on in the next line
local function split(line, delimiter)
  local cells, at = {}, 1
  repeat
    local _, open = line:find('^ *=?"', at)
    local close = open
    while close and (close == open or line:byte(close + 1) == 34) do
      close = line:find('"', close + (close == open and 1 or 2), true)
    end
    if open and not close then return nil end
    local stop = line:find(delimiter, close or at, true) or #line + 1
    local cell = open and line:sub(open + 1, close - 1):gsub('""', '"') or line:sub(at, stop - 1)
    cells[#cells + 1] = (cell:byte(1) == 32 or cell:byte(-1) == 32) and (cell:match("^ *(.*[^ ])") or "") or cell
    at = stop + 1
  until at > #line + 1
  return cells
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

---@param text string with its escaped backslashes and quotes hidden as \1 and \2
---@return string
local function unescape(text)
  if not text:find("[\\\1\2]") then return text end
  text = text:gsub("[\1\2]", { ["\1"] = "\\\\", ["\2"] = '\\"' })
  text = text:gsub("\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", function(high, low)
    return utf8.char(0x10000 + (tonumber(high, 16) - 0xd800 << 10) + tonumber(low, 16) - 0xdc00)
  end)
  return (text:gsub("\\(.)(%x?%x?%x?%x?)", function(letter, digits)
    local code = letter == "u" and tonumber(digits, 16)
    return code and utf8.char(code == 0 and 0xfffd or code) or (ESCAPES[letter] or letter) .. digits
  end))
end

---@param line string
---@return table<string, string>? record nil unless the line is an object of strings, numbers and nulls
local function parse_object(line)
  if line:find("\\", 1, true) then line = line:gsub('\\[\\"]', { ["\\\\"] = "\1", ['\\"'] = "\2" }) end
  local record, at, mark = {}, line:match("^%s*{()"), ","
  while at and mark == "," do
    local key, start = line:match('^%s*"([^"]*)"%s*:%s*()', at)
    if not key then return nil end
    local is_text = line:byte(start) == 34
    local value
    value, mark, at = line:match(is_text and '^"([^"]*)"%s*([,}])()' or "^([%w.+-]+)%s*([,}])()", start)
    record[key] = is_text and value and unescape(value) or value ~= "null" and value or nil
  end
  return at and line:find("^%s*$", at) and record or nil
end

---@class cellua.Header
---@field delimiter string
---@field columns table<string, integer>
---@field width integer

---@param line string
---@param needed string[]
---@param place string
---@return cellua.Header? header nil for a line above it, such as a title
local function read_header(line, needed, place)
  for _, delimiter in ipairs(DELIMITERS) do
    local cells, columns, absent = split(line, delimiter) or {}, {}, {}
    for i = #cells, 1, -1 do columns[cells[i]:lower():match("^%s*(.-)%s*$")] = i end
    for _, name in ipairs(needed) do absent[#absent + 1] = not columns[name] and name or nil end
    if #absent == 0 then return { delimiter = delimiter, columns = columns, width = #cells } end
    if #absent <= #needed // 2 then check.fail("%s: the column %s is missing", place, absent[1]) end
  end
end

---@param path string for messages
---@param lines fun(): string?, boolean? the next line, and whether the file ends in it with no line end
---@param needed string[] columns, by which the header of CSV is known
---@param visit fun(record: table<any, string>, columns: table<string, integer>?, line: integer)
function records.read(path, lines, needed, visit)
  local number, header, is_json, has_text, unfinished = 0, nil, nil, false, nil
  for text, is_cut in lines do
    number = number + 1
    local line = unfinished and unfinished .. "\n" .. text or text
    if is_json == nil and line:find("%S") then is_json, has_text = line:find("^%s*{") ~= nil, true end
    local record = is_json and parse_object(line) or header and split(line, header.delimiter)
    unfinished = header and not record and #line < 1 << 16 and line or nil
    if is_cut and line ~= "" and (header or is_json) and not (record and (is_json or #record >= header.width)) then
      return native.warning(("%s:%d: the last line is cut short, and is left out"):format(path, number))
    elseif record then
      -- Files that have been joined end to end repeat the header.
      local is_header = header and (record[header.columns[needed[1]]] or ""):lower() == needed[1]
        and (record[header.columns[needed[2]]] or ""):lower() == needed[2]
      if not is_header then visit(record, header and header.columns, number) end
    elseif not (header or is_json) then
      header = read_header(line, needed, ("%s:%d"):format(path, number))
    elseif not unfinished and line:find("%S") then
      check.fail("%s:%d: %s", path, number, is_json and "this is not a row of JSON" or "a quote is never closed")
    end
  end
  if unfinished then check.fail("%s:%d: a quote is never closed", path, number) end
  if has_text and not (header or is_json) then
    check.fail("%s: no line names the columns of a sweep's results (%s)", path, table.concat(needed, ", "))
  end
end

return records
