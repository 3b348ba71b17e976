-- cellua sweep SCENARIO.lua|PATTERN
local arguments = require "cellua.command.arguments"
local check = require "cellua.check"
local console = require "cellua.console"
local native = require "cellua.native"
local share = require "cellua.sweep.share"
local sweep = require "cellua.sweep"

-- The options that the command for a single run needs too.
local RUN_OPTIONS = { "rule", "rules-dir", "grid", "edges", "engine", "set", "until", "step" }

---@param request cellua.Request
---@return string[]
local function run_command(request)
  local words = { "cellua", table.unpack(request.operands) }
  if words[2]:find("^%-.") then words[2] = "./" .. words[2] end
  local has_dashes = table.concat(words, "\0", 2):find("\0%-")
  for _, name in ipairs(RUN_OPTIONS) do
    local given = request.options[name]
    for _, value in ipairs(type(given) == "table" and given or { given }) do
      table.move({ "--" .. name, value }, 1, 2, #words + 1, words)
    end
  end
  -- No option could follow the `--` that such an argument needs.
  return has_dashes and {} or words
end

---@param request cellua.Request
---@param name string
---@param read fun(text: string): any
---@param wanted string
---@return any
local function read_option(request, name, read, wanted)
  local text = request.options[name]
  return text and (read(text) or console.usage("--%s must be %s, not %s", name, wanted, check.show(text)))
end

---@param request cellua.Request
---@return cellua.SweepJob
local function read_job(request)
  local options, outputs = request.options, request.options.output or {}
  for one, many in pairs { rule = "rules", seed = "seeds" } do
    if options[one] and options[many] then console.usage("give --%s or --%s, not both", one, many) end
  end
  if not (options.rules or options.seeds) then console.usage("a sweep needs --rules, --seeds or both") end
  if outputs[2] then console.usage("a sweep takes one -o; --report writes a page as well") end
  local output = outputs[1] or not options.report and "-" or nil
  if options.resume and (output or "-") == "-" then console.usage("--resume needs -o FILE") end
  if options.json and output == "-" then
    console.usage("--json needs -o FILE, or the rows take standard output")
  end
  return {
    rules = options.rules, output = output, report = options.report, resume = options.resume,
    seeds = read_option(request, "seeds", share.seeds, "A..B with A up to B, or a list"),
    shard = read_option(request, "shard", share.shard, "K/N with K from 1 to N, or auto"),
    command = run_command(request),
  }
end

---@param tally cellua.Tally
---@param paths string[]
---@return string
local function closing_line(tally, paths)
  local counts = {}
  for _, class in ipairs(native.CLASSES) do
    counts[#counts + 1] = tally[class] > 0 and ("%s %d"):format(class, tally[class]) or nil
  end
  return ("Swept %d run%s%s%s"):format(tally.rows, tally.rows == 1 and "" or "s",
    counts[1] and ": " .. table.concat(counts, ", ") or "",
    paths[1] ~= "-" and "; results in " .. table.concat(paths, " and ") or "")
end

---@param request cellua.Request
return function(request)
  local job, scenario = read_job(request), arguments.scenario(request)
  if not scenario then console.usage("%s returns no scenario to sweep", request.operands[1]) end
  local tally, paths = sweep.execute(scenario --[[@as cellua.CheckedScenario]], job)
  if request.options.json then
    local summary = { runs = tally.rows, errors = tally.errors, files = paths }
    for _, class in ipairs(native.CLASSES) do summary[class] = tally[class] end
    console.write(require("cellua.json").encode(summary, { "runs", table.unpack(native.CLASSES) }) .. "\n")
  end
  console.note(closing_line(tally, paths))
  if tally.errors > 0 and tally.errors == tally.rows and tally.grows == 0 and not job.shard then
    check.fail("every run failed")
  end
end
