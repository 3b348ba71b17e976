-- Reads the rules of a sweep: a list, a file, MIN..MAX or "all".
local check = require "cellua.check"
local context = require "cellua.context"
local native = require "cellua.native"
local records = require "cellua.records"

local rules = {}

---One rule, or a range.
---@class cellua.RuleEntry
---@field rule? cellua.Rule
---@field text? string As the user wrote it.
---@field spelling? string The same, as a word of a command.
---@field lowest? cellua.Rule
---@field highest? cellua.Rule

local ALL = "B/S..B12345678/S012345678"
local MOST_PARTS = 200 -- of one rule, between its commas

---@param text string
---@return string
local function trimmed(text)
  return text:match("^%s*(.*%S)") or ""
end

---@param text string
---@param folder string?
---@return cellua.RuleEntry?
---@return string? problem
local function read_entry(text, folder)
  local new_rule = require("cellua.rule").new
  text = trimmed(text):lower() == "all" and ALL or trimmed(text)
  local is_rule, rule = pcall(new_rule, text, folder)
  if is_rule then return { rule = rule, text = text } end
  native.check_interrupt()
  local low, high = text:match("^([^,.]*%S)%s*%.%.%s*([^,.]+)$")
  if not low or text:find("%.rule$") then return nil, tostring(rule) end
  local range = {}
  for _, limit in ipairs { { "lowest", low }, { "highest", high } } do
    is_rule, rule = pcall(new_rule, limit[2], folder)
    if not is_rule then return nil, tostring(rule) end
    if native.suffix_grid(rule) then
      return nil, "a range of rules cannot name a grid: give the scenario one (--grid)"
    end
    range[limit[1]] = rule
  end
  return range
end

---Larger than Life and grid suffixes have commas of their own, so the longest reading wins.
---@param parts string[]
---@param first integer
---@param folder string?
---@return cellua.RuleEntry?
---@return integer|string last the part that ends it, or the problem
local function read_across_commas(parts, first, folder)
  local has_commas = parts[first]:find(":") or parts[first]:find("^%s*[Rr]?%d+%s*$")
  local problem
  for last = has_commas and math.min(#parts, first + MOST_PARTS) or first, first, -1 do
    local entry, failure = read_entry(table.concat(parts, ",", first, last), folder)
    if entry then return entry, last end
    problem = problem or failure
  end
  return nil, problem
end

---@param entries cellua.RuleEntry[]
---@param text string rules with commas, semicolons or spaces between them
---@param folder string?
---@return string? problem
local function add_list(entries, text, folder)
  local parts, first = {}, 1
  for part in text:gmatch("[^,;\n]+") do parts[#parts + 1] = part:find("%S") and part or nil end
  while parts[first] do
    local entry, last = read_across_commas(parts, first, folder)
    entries[#entries + 1] = entry
    if not entry then
      local words = trimmed(parts[first])
      if not words:find("%s") or add_list(entries, (words:gsub("%s+", ";")), folder) then
        return tostring(last)
      end
    end
    first = (entry and last or first) + 1
  end
end

---Where a table with a column of rules has its header.
---@param text string
---@return integer? line
---@return boolean? has_other_columns
local function find_header(text)
  local number = 0
  for line in records.lines(text) do
    number = number + 1
    local header = not line:find("^%s*#") and records.header(line, { "rule" })
    if header then return number, table.concat(header.names) ~= "rule" end
    if line:lower():find('^[%s"]*rules[%s",;]*$') then return number, false end
  end
end

---Visits the rules of a file: a list, in which `#` starts a comment, or the column `rule` of a table.
---@param path string
---@param visit fun(text: string, line: integer)
local function each_in_file(path, visit)
  local text = native.read_text(path)
  local header_line, has_other_columns = find_header(text)
  if has_other_columns or text:find("^%s*{") then
    -- The results of a sweep name a rule once for each seed.
    local is_seen = {}
    return records.read(path, records.lines(text), { "rule" }, function(record, line)
      if record.rule and not is_seen[record.rule] then visit(record.rule, line) end
      is_seen[record.rule or ""] = true
    end)
  end
  local number = 0
  for line in records.lines(text) do
    number = number + 1
    if number > (header_line or 0) then visit(((" " .. line):gsub("%s#.*", ""):gsub('"', "")), number) end
  end
end

---@param entries cellua.RuleEntry[]
---@param path string
local function add_file(entries, path)
  local folder = path:match("^(.*)/") or "."
  each_in_file(path, function(text, line)
    local problem = add_list(entries, (trimmed(text):gsub("^'", "")), folder)
    if problem then check.fail("%s:%d: %s", path, line, problem) end
  end)
  -- The command for one run would not look beside the list.
  for _, entry in ipairs(folder ~= "." and entries or {}) do
    local beside = ("%s/%s.rule"):format(folder, (entry.text or ""):gsub("%.rule$", ""))
    if entry.text and native.path_kind(beside) == "file" then entry.text = beside end
  end
end

---@param name string
---@return string? path
local function find_list(name)
  if name == "all" or name:lower():find("%.rule$") then return nil end
  local path = name == "-" and name or require("cellua.patterns").find_file(name, context.folder)
  if not path and name:lower():find("%.[ct][sx][tv]$") then check.fail("%s: no such file", name) end
  return path
end

---@param source string|cellua.Rule|cellua.RuleSource[]
---@return cellua.RuleEntry[]
function rules.read(source)
  local entries, folder, problem = {}, context.folder, nil
  local path = type(source) == "string" and find_list(source)
  if path then
    add_file(entries, path)
  elseif type(source) == "string" then
    problem = add_list(entries, source, folder)
  else
    for i, item in ipairs(type(source) == "table" and source or { source }) do
      entries[i], problem = { rule = item }, nil
      if type(item) == "string" then entries[i], problem = read_entry(item, folder) end
      if problem then break end
    end
  end
  if problem then error(problem, 0) end
  if #entries == 0 then check.fail("%s names no rule", path or "the list of rules") end
  return entries
end

return rules
