-- cellua.sweep: one scenario under many rules and seeds.
local check = require "cellua.check"
local native = require "cellua.native"
local report = require "cellua.report"
local results = require "cellua.results"
local setting = require "cellua.sweep.setting"
local share = require "cellua.sweep.share"

local sweep = {}

---@class cellua.SweepJob
---@field rules? string|cellua.Rule|cellua.RuleSource[]
---@field seeds? { first: integer, last: integer }[]
---@field shard? cellua.Shard
---@field output? string Before the shard is put in the name, as is `report`.
---@field report? string
---@field resume? boolean
---@field command? string[] The words of the command for one run, but for its length, rule and seed.
---@field see_row? fun(fields: string[])

---@param word string
---@return string
local function shell_word(word)
  return word:find("^[%w/:.,=+@%%_-]+$") and word or "'" .. word:gsub("'", [['\'']]) .. "'"
end

---Tells this sweep's rows from another's. It is an FNV-1a hash, after the version of the format.
---@param common cellua.Setting
---@param entries cellua.RuleEntry[]
---@param seeds { first: integer, last: integer }[]
---@param command string[]?
---@return string
local function sweep_id(common, entries, seeds, command)
  local words = setting.words(common)
  for _, entry in ipairs(entries) do
    words[#words + 1] = entry.rule and tostring(entry.rule) or ("%s..%s"):format(entry.lowest, entry.highest)
  end
  for _, range in ipairs(seeds) do words[#words + 1] = ("%d..%d"):format(range.first, range.last) end
  -- The path of the scenario is left out, since each machine may have its own.
  words[#words + 1] = table.concat(command or {}, " ", 3)
  local text, hash = table.concat(words, "\n"), 0xcbf29ce484222325
  for i = 1, #text do hash = (hash ~ text:byte(i)) * 0x100000001b3 end
  return ("v%d-%012x"):format(results.VERSION, hash >> 16)
end

---Shows `visit` the rows that an earlier try at this sweep has left.
---@param path string
---@param spec table
---@param visit fun(fields: string[])?
---@return integer count
local function read_earlier_rows(path, spec, visit)
  local count = 0
  results.read_own(path, function(fields, line)
    local expected = spec.shard + count * spec.shards
    if fields[results.AT.sweep] ~= spec.id then
      check.fail("cannot resume %s: it comes from another scenario, or other rules, seeds or options", path)
    elseif fields[results.AT.run] ~= tostring(expected) then
      check.fail("cannot resume %s: line %d should hold run %d; is it another shard's, or edited?",
        path, line, expected)
    end
    count = count + 1
    if visit then visit(fields) end
  end)
  return count
end

---@param scenario cellua.CheckedScenario
---@param job cellua.SweepJob
---@return any plan
---@return table spec for native.sweep
local function prepare(scenario, job)
  local listed = job.rules and require("cellua.sweep.rules").read(job.rules)
  local common, entries = setting.prepare(scenario, listed)
  for _, entry in ipairs(entries) do entry.spelling = entry.text and shell_word(entry.text) end
  local seeds = job.seeds or { { first = scenario.seed or 0, last = scenario.seed or 0 } }
  local plan, runs = native.plan(entries, seeds)
  local command = {}
  for i, word in ipairs(job.command or {}) do command[i] = shell_word(word) end
  local shard = job.shard or { number = 1, count = 1 }
  return plan, {
    world = common.world, step = common.scenario.step, stop = common.scenario.stop, runs = runs,
    isolates = common.hooks[1] ~= nil, play = setting.player(common, entries),
    shard = shard.number, shards = shard.count, see_row = job.see_row,
    id = sweep_id(common, entries, seeds, job.command), command = command[1] and table.concat(command, " "),
  }
end

---@param scenario cellua.CheckedScenario
---@param job cellua.SweepJob
---@return cellua.Tally
---@return string[] paths that were written
function sweep.execute(scenario, job)
  if job.output and job.output ~= "-" then results.check_path(job.output) end
  if job.report then report.check_path(job.report) end
  local output, page = share.own_path(job.output, job.shard), share.own_path(job.report, job.shard)
  local plan <close>, spec = prepare(scenario, job)
  for _, path in pairs(job.resume and { output, page } or {}) do native.remove_leftovers(path) end
  spec.done = job.resume and output and read_earlier_rows(output, spec) or 0

  local ledger <close> = report.open(output, page, spec.done)
  if output and spec.done > 0 then
    read_earlier_rows(output, spec, function(fields) ledger:add(results.pack(fields)) end)
  end
  native.sweep(plan, ledger, spec)
  local notice = spec.shards > 1 and ("This is shard %d/%d alone."):format(spec.shard, spec.shards) or nil
  local tally = report.finish(ledger, spec.runs, notice)
  if tally.errors > 0 then
    native.warning(
      ("%d of %d runs failed; the first was %s"):format(tally.errors, tally.rows, tally.first_error))
  end
  return tally, output and { output, page } or { page }
end

---@param read fun(value: any): any
---@param wanted string
---@return cellua.Checker
local function read_with(read, wanted)
  return function(value, name) return read(value) or check.refuse(value, name, wanted) end
end

local RULE, SEEDS = require("cellua.world").KEYS.rule, "a list of seeds, or A..B"
local read_seeds = read_with(share.seeds, SEEDS)

local OPTIONS = check.fields {
  rules = check.by_type('a list, a file, MIN..MAX or "all"',
    { string = check.any, userdata = RULE, table = check.list(RULE) }),
  seeds = check.by_type(SEEDS, {
    string = read_seeds,
    table = function(value, name) return read_seeds(check.list(check.integer())(value, name), name) end,
  }),
  shard = check.by_type('K/N or "auto"',
    { string = read_with(share.shard, 'K/N with K from 1 to N, or "auto"') }),
  output = check.path,
  report = check.path,
}

---@param scenario cellua.Scenario
---@param options cellua.SweepOptions?
---@return cellua.SweepResult[]
function sweep.sweep(scenario, options)
  local job, rows = OPTIONS(options == nil and {} or options, ""), {}
  function job.see_row(fields) rows[#rows + 1] = results.as_table(fields) end
  sweep.execute(require("cellua.scenario").check(scenario), job)
  return rows
end

return sweep
