-- Splits CSV, in any of a spreadsheet's dialects, or flat JSON Lines into records of strings.
local check = require "cellua.check"
local native = require "cellua.native"

local records = {}

local DELIMITERS = { ",", ";", "\t", "|" }
local LONGEST_RECORD, MOST_RECORD_LINES = 1 << 16, 100
local QUOTE, SPACE, NEWLINE = ("\" \n"):byte(1, 3)

---@param line string
---@param delimiter string
---@return string[]? cells nil if a quoted cell goes on in the next line
local function split(line, delimiter)
  local cells, at = {}, 1
  repeat
    local _, open = line:find('^ *=?"', at)
    local close = open
    while close and (close == open or line:byte(close + 1) == QUOTE) do
      close = line:find('"', close + (close == open and 1 or 2), true)
    end
    if open and not close then return nil end
    local stop = line:find(delimiter, close or at, true) or #line + 1
    local cell = open and line:sub(open + 1, close - 1):gsub('""', '"') or line:sub(at, stop - 1)
    local is_padded = cell:byte(1) == SPACE or cell:byte(-1) == SPACE
    cells[#cells + 1] = is_padded and (cell:match("^ *(.*[^ ])") or "") or cell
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
    local is_text = line:byte(start) == QUOTE
    local value
    value, mark, at = line:match(is_text and '^"([^"]*)"%s*([,}])()' or "^([%w.+-]+)%s*([,}])()", start)
    record[key] = is_text and value and unescape(value) or value ~= "null" and value or nil
  end
  return at and line:find("^[%s,]*$", at) and record or nil
end

---@class cellua.Header
---@field delimiter string
---@field names string[] Of the columns, in lower case.

---@param cells string[]
---@return string[] names
---@return table<string, boolean> has
local function column_names(cells)
  local names, has = {}, {}
  for i, cell in ipairs(cells) do
    names[i] = cell:lower():match("^%s*(.*%S)") or ""
    has[names[i]] = true
  end
  return names, has
end

---@param line string
---@param needed string[]
---@return cellua.Header? header nil for another line, such as a title
---@return string? absent a column that it lacks, if it has most of them
function records.header(line, needed)
  for _, delimiter in ipairs(DELIMITERS) do
    local names, has = column_names(split(line, delimiter) or {})
    local absent = {}
    for _, name in ipairs(needed) do absent[#absent + 1] = not has[name] and name or nil end
    if #absent == 0 then return { delimiter = delimiter, names = names } end
    if #absent <= #needed // 2 then return nil, absent[1] end
  end
end

---@class cellua.LineSource
---@field path string
---@field next fun(): string? The next line, with its line end if it has one.
---@field number integer Of the last line read.
---@field is_cut? boolean The file ends in that line, with no line end.

---@param source cellua.LineSource
---@return string?
local function next_line(source)
  local line = source.next()
  if not line then return nil end
  source.number, source.is_cut = source.number + 1, line:byte(-1) ~= NEWLINE
  return source.is_cut and line or line:sub(1, -2)
end

---@param source cellua.LineSource
---@param problem string
local function refuse(source, problem)
  check.fail("%s:%d: %s", source.path, source.number, problem)
end

---@param source cellua.LineSource
local function leave_out_last(source)
  native.warning(("%s:%d: the last line is cut short, and is left out"):format(source.path, source.number))
end

---@alias cellua.RecordVisitor fun(record: table<string, string>, line: integer)

---Whether a line is more than blank, a comment or a Markdown fence.
---@param line string
---@return boolean
local function has_content(line)
  return line:find("%S") ~= nil and not (line:find("^%s*#") or line:find("^%s*//") or line:find("^%s*```"))
end

---@param source cellua.LineSource
---@param line string? the first
---@param visit cellua.RecordVisitor
local function read_json(source, line, visit)
  while line do
    local record = parse_object(line)
    if record then
      visit(record, source.number)
    elseif has_content(line) then
      if source.is_cut then return leave_out_last(source) end
      refuse(source, "this is not a row of JSON")
    end
    line = next_line(source)
  end
end

---@param source cellua.LineSource
---@param line string? the first
---@param needed string[]
---@return cellua.Header
local function find_header(source, line, needed)
  while line do
    local header, absent = records.header(line, needed)
    if header then return header end
    if absent then refuse(source, ("the column %s is missing"):format(absent)) end
    line = next_line(source)
  end
  error(("%s: no line names the columns %s"):format(source.path, table.concat(needed, ", ")), 0)
end

---A quoted cell may go on over several lines.
---@param source cellua.LineSource
---@param line string
---@param delimiter string
---@return string[]? cells nil if the file is cut short within a quote
local function read_cells(source, line, delimiter)
  local cells, first = split(line, delimiter), source.number
  while not cells and not source.is_cut do
    local more = #line < LONGEST_RECORD and source.number - first < MOST_RECORD_LINES and next_line(source)
    if not more then check.fail("%s:%d: a quote is never closed", source.path, first) end
    line = line .. "\n" .. more
    cells = split(line, delimiter)
  end
  return cells
end

---@param source cellua.LineSource
---@param header cellua.Header
---@param key string a column whose name marks the header again, in files that have been joined end to end
---@param visit cellua.RecordVisitor
local function read_csv(source, header, key, visit)
  local names = header.names
  for line in next_line, source do
    local cells, record = read_cells(source, line, header.delimiter), {}
    if not cells or source.is_cut and #cells < #names then return leave_out_last(source) end
    for i = #names, 1, -1 do record[names[i]] = cells[i] end
    if (record[key] or ""):lower() ~= key then visit(record, source.number) end
  end
end

---@param path string for messages
---@param lines fun(): string? the next line, with its line end if it has one
---@param needed string[] columns, by which the header of CSV is known
---@param visit cellua.RecordVisitor
function records.read(path, lines, needed, visit)
  local source = { path = path, next = lines, number = 0 }
  for line in next_line, source do
    if line:find("^%s*{") then return read_json(source, line, visit) end
    if has_content(line) then return read_csv(source, find_header(source, line, needed), needed[1], visit) end
  end
end

---@param text string
---@return fun(): string? lines for records.read
function records.lines(text)
  local at = 1
  return function()
    local first = at
    at = (text:find("\n", at, true) or #text) + 1
    return first <= #text and text:sub(first, at - 1) or nil
  end
end

return records
