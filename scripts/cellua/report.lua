-- Writes a sweep's rows as a table or a web page, and merges shards.
local check = require "cellua.check"
local native = require "cellua.native"
local results = require "cellua.results"

local report = {}

---@class cellua.Tally
---@field rows integer
---@field errors integer
---@field first_error string
---@field [string] integer By class.

---@param path string
---@return boolean
function report.is_page(path)
  return path:lower():find("%.html?$") ~= nil
end

---@param path string
function report.check_path(path)
  if not report.is_page(path) then
    check.fail("cannot write %s: the name of a report must end in .html", path)
  end
end

---@param values table<string, string>
---@return string head what comes before the rows
---@return string tail
local function fill_page(values)
  values.style = native.embedded "cellua/report/page.css"
  values.script = native.embedded "cellua/report/page.js"
  local head, tail = native.embedded("cellua/report/page.html"):match("^(.*){{rows}}(.*)$")
  return head:gsub("{{(%a+)}}", values), (tail:gsub("{{(%a+)}}", values))
end

---@param table_path string?
---@param page_path string?
---@param kept_rows integer?
---@return any ledger
function report.open(table_path, page_path, kept_rows)
  local head = fill_page {}
  return native.ledger { table = table_path, kept_rows = kept_rows, page = page_path, page_head = head }
end

---@param ledger any
---@param runs integer of the whole sweep
---@param notice string? for the top of the page
---@return cellua.Tally
function report.finish(ledger, runs, notice)
  local about = { fields = results.NAMES, classes = native.CLASSES, runs = runs, notice = notice }
  local _, tail = fill_page { about = require("cellua.json").encode(about):gsub("<", "\\u003c") }
  return ledger:finish(tail)
end

---@class cellua.Merged
---@field rows table<integer, string> Packed, by run.
---@field numbers integer[] Of those runs.
---@field shards integer What the files say of how many there were; 0 if nothing.
---@field runs? integer
---@field id? string
---@field first_path? string

---@param a integer
---@param b integer
---@return integer
local function common_divisor(a, b)
  while b ~= 0 do a, b = b, a % b end
  return math.abs(a)
end

---@param text string?
---@return integer?
local function whole_number(text)
  return math.tointeger(tonumber(text))
end

---Shard K/N has runs K, K + N and so on, which tells N even when the file has been renamed.
---@param merged cellua.Merged
---@param path string
local function add_file(merged, path)
  local first_run
  merged.shards = common_divisor(merged.shards, whole_number(path:match("%.%d+%-of%-(%d+)%.%a+$")) or 0)
  results.read(path, function(fields, line)
    local run, runs = whole_number(fields[results.AT.run]), whole_number(fields[results.AT.runs])
    if not (run and runs and run >= 1 and run <= runs) then
      check.fail("%s:%d: run must be a number from 1 to runs", path, line)
    end
    if not merged.id then merged.id, merged.runs, merged.first_path = fields[results.AT.sweep], runs, path end
    if fields[results.AT.sweep] ~= merged.id or runs ~= merged.runs then
      check.fail("%s:%d: this row is not from the same sweep as the first of %s", path, line,
        merged.first_path)
    end
    first_run = first_run or run
    merged.shards = common_divisor(merged.shards, run - first_run)
    if run and not merged.rows[run] then
      merged.rows[run] = results.pack(fields)
      table.insert(merged.numbers, run)
    end
  end)
end

local MOST_NAMED = 100

---@param merged cellua.Merged
---@return string[]
local function name_shards(merged)
  local counts, names = {}, {}
  for _, run in ipairs(merged.numbers) do
    local shard = (run - 1) % merged.shards + 1
    counts[shard] = (counts[shard] or 0) + 1
  end
  for shard = 1, math.min(merged.shards, merged.runs) do
    local count, whole = counts[shard], (merged.runs - shard) // merged.shards + 1
    if count ~= whole then
      names[#names + 1] = ("shard %d/%d%s"):format(shard, merged.shards,
        count and (" (it has %d of %d runs)"):format(count, whole) or "")
    end
    if #names > MOST_NAMED then break end
  end
  return names
end

---@param merged cellua.Merged
---@return string[]
local function name_runs(merged)
  local names, next_run = {}, 1
  for i = 1, #merged.numbers + 1 do
    local run = merged.numbers[i] or merged.runs + 1
    if run > next_run then
      names[#names + 1] = (run > next_run + 1 and "runs %d to %d" or "run %d"):format(next_run, run - 1)
    end
    next_run = run + 1
  end
  return names
end

---@param merged cellua.Merged
---@return string?
local function describe_gaps(merged)
  if #merged.numbers == merged.runs then return nil end
  local names = merged.shards > 1 and name_shards(merged) or name_runs(merged)
  return ("%d of %d runs are missing: %s%s"):format(merged.runs - #merged.numbers, merged.runs,
    table.concat(names, ", ", 1, math.min(#names, MOST_NAMED)), #names > MOST_NAMED and " and more" or "")
end

---Runs that are missing are named in a warning, and on the page.
---@param paths string[]
---@param table_path string?
---@param page_path string?
---@return cellua.Tally
function report.merge(paths, table_path, page_path)
  if table_path and table_path ~= "-" then results.check_path(table_path, ".html, .csv or .jsonl") end
  local merged = { rows = {}, numbers = {}, shards = 0 }
  for _, path in ipairs(paths) do add_file(merged, path) end
  if not merged.runs then check.fail("%s: no rows", table.concat(paths, ", ")) end
  table.sort(merged.numbers)
  local gaps = describe_gaps(merged)
  if gaps then native.warning(gaps) end
  local ledger <close> = report.open(table_path, page_path)
  for _, run in ipairs(merged.numbers) do ledger:add(merged.rows[run]) end
  return report.finish(ledger, merged.runs, gaps and gaps .. ".")
end

return report
