-- Prints the table, a line as soon as it is measured. It is Markdown, padded to read well in a terminal.

local report = {}

---A list of trials. Each prints lines of the table, or raises an error if results differ.
---@class benchmark.Row
---@field name string
---@field [integer] fun()

---The name of the row that is running.
report.row = ""

local LINE = "| %-7s | %-52s | %12s | %-31s | %12s | %7s | %8s | %-7s |"

---@param ... string
local function print_line(...)
  print(LINE:format(...))
  io.stdout:flush()
end

---Three significant digits, without an exponent.
---@param value number
---@return string
local function round(value)
  local size = math.abs(value)
  return (size >= 99.95 and "%.0f" or size >= 9.995 and "%.1f" or "%.2f"):format(value)
end

---@param ... [number, string] Units, from the largest down.
---@return fun(value: number): string
local function units(...)
  local list = { ... }
  return function(value)
    local index = 1
    while index < #list and math.abs(value) < list[index][1] do
      index = index + 1
    end
    return round(value / list[index][1]) .. " " .. list[index][2]
  end
end

report.SECONDS = units({ 1, "s" }, { 1e-3, "ms" }, { 1e-6, "us" })
report.BYTES = units({ 2 ^ 20, "MiB" }, { 2 ^ 10, "KiB" })
report.CELL_RATE = units { 1e9, "G/s" }
report.FRAME_RATE = units { 1, "fps" }

---@param heading string
function report.start(heading)
  print(heading .. "\n")
  print_line("Row", "Work", "cellua", "Against", "Its figure", "Ratio", "Target", "Result")
  print((LINE:format("", "", "", "", "", "", "", ""):gsub(" ", "-")))
end

---@class benchmark.Comparison
---@field work string
---@field ours? number
---@field against string
---@field theirs? number
---@field unit? fun(value: number): string Seconds by default.
---@field target? number

---@param line benchmark.Comparison
---@param ratio string
---@param target string|nil
---@param is_met boolean|nil
local function print_comparison(line, ratio, target, is_met)
  local unit = line.unit or report.SECONDS
  local ours, theirs = line.ours and unit(line.ours) or "", line.theirs and unit(line.theirs) or ""
  local result = not target and "" or is_met and "met" or "missed"
  print_line(report.row, line.work, ours, line.against, theirs, ratio, target or "", result)
end

---How many times faster cellua is; the target is the least.
---@param line benchmark.Comparison
---@param ratio? number In place of theirs over ours.
---@return number ratio
function report.faster(line, ratio)
  ratio = ratio or line.theirs / line.ours
  local shown, target = round(ratio) .. "x", line.target
  print_comparison(line, shown, target and (">= %gx"):format(target), target and ratio >= target)
  return ratio
end

---How many times as much cellua takes; the target is the most.
---@param line benchmark.Comparison
function report.within(line)
  local ratio = line.ours / line.theirs
  print_comparison(line, round(ratio) .. "x", ("<= %gx"):format(line.target), ratio <= line.target)
end

---What percentage of another rate cellua reaches; the target is the least.
---@param line benchmark.Comparison
function report.share(line)
  local percent, target = 100 * line.ours / line.theirs, line.target
  local shown = ("%.0f%%"):format(percent)
  print_comparison(line, shown, target and (">= %g%%"):format(target), target and percent >= target)
end

---@param result string
---@param text string
function report.remark(result, text)
  print_line(report.row, text:gsub("[%s|]+", " "), "", "", "", "", "", result)
end

return report
