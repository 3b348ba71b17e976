local cellua = require "cellua"
local support = require "support.scratch"
local scratch = support.each(before_each, after_each)

local SOUPS = "cellua sweep soup --grid 16x16 --edges torus --until cycle -g 60 -q "
local SWEEP = SOUPS .. "--rules B3/S23..B368/S238 --seeds 1..3 "

local function succeed(script)
  local run = scratch:shell(script)
  assert.equal(0, run.status, run.err)
  return run
end

local function column(rows, name)
  local values = {}
  for i, row in ipairs(rows) do values[i] = row[name] or false end
  return values
end

describe("a sweep", function()
  it("has the result of a single run in each row, by rule and then by seed", function()
    local scenario = { pattern = cellua.soup(), grid = { width = 20, height = 12, edges = "torus" },
      stop = { cycle = true, generations = 150 } }
    local rules, seeds = { "B3/S23", "B2-a/S12", "345/2/4", "B0/S8", "R2,C0,S5-9,B7-8" }, { 7, -1 }
    local rows = cellua.sweep(scenario, { rules = rules, seeds = seeds })
    assert.equal(10, #rows)
    for i, row in ipairs(rows) do
      scenario.rule, scenario.seed = rules[(i + 1) // 2], seeds[2 - i % 2]
      local result = cellua.run(scenario)
      for key in ("rule seed reason generation population period since bounds"):gmatch("%a+") do
        assert.same(result[key], row[key], key .. " of row " .. i)
      end
    end
  end)

  it("measures density and activity, and gives each class", function()
    local rows = cellua.sweep({ pattern = "blinker", stop = { generations = 40 } },
      { rules = { "B/S", "B/S12", "B3/S23", "B1/S12345678" } })
    assert.same({ "dies", "still", "periodic", "grows" }, column(rows, "class"))
    local row = cellua.sweep({ pattern = "blinker", grid = { width = 10, height = 5 } }, { seeds = { 0 } })[1]
    assert.same({ 3 / 50, 4 / 50 }, { row.density, row.activity })
    assert.equal("chaotic", cellua.sweep({ pattern = cellua.soup(), grid = { width = 64, height = 64 } },
      { rules = "seeds" })[1].class)
  end)

  it("writes the same bytes on any number of threads", function()
    assert.equal(succeed(SWEEP .. "-j 1").out, succeed(SWEEP .. "-j 5").out)
  end)

  it("gives a command that makes each run again", function()
    succeed(SOUPS .. "--rules 'life; R2,C0,S5-9,B7-8' --seeds 4,9 -o a.jsonl")
    for _, row in ipairs(scratch:rows "a.jsonl") do
      local expected = ('"generation":%d,"population":%d,'):format(row.generation, row.population)
      assert.matches(expected, succeed(row.command .. " --json").out)
    end
  end)

  it("starts the hooks of each run afresh, and leaves out the scenario's files", function()
    scratch:write("a.lua", [[local steps = 0
      return { pattern = "glider", frames = "f/", on_step = function() steps = steps + 1 end,
        stop = { when = function() return steps > 5 end } }]])
    assert.matches("leaves out the scenario's frames",
      succeed("cellua sweep a.lua --seeds 1..4 -o a.jsonl").err)
    assert.same({ 5, 5, 5, 5 }, column(scratch:rows "a.jsonl", "generation"))
    assert.same({ "a.jsonl", "a.lua" }, scratch:list())
  end)
end)

describe("the rules of a sweep", function()
  local function rules_of(source)
    return column(cellua.sweep({ stop = { generations = 0 } }, { rules = source }), "rule")
  end

  it("may be a range", function()
    assert.same({ "B3/S23", "B3/S238", "B36/S23", "B36/S238" }, rules_of "B3/S23..B36/S238")
    assert.equal(128, #rules_of "B3/S23..B3678/S234678")
  end)

  it("may be all", function()
    assert.matches(",131072,131072,", succeed(SOUPS .. "--rules all --shard 131072/131072").out)
  end)

  for name, text in pairs {
    ["a list with comments"] = "# mine\nlife\n\nB36/S23  # HighLife\n",
    ["Windows text"] = "\xef\xbb\xbfB3/S23\r\nB36/S23\r\n",
    ["a sheet with a title"] = 'My rules;\n\nname;Rule\nConway;"B3/S23"\nHighLife;B36/S23\n',
  } do
    it("may be in a file: " .. name, function()
      assert.same({ "B3/S23", "B36/S23" }, rules_of(scratch:write("rules.txt", text)))
    end)
  end

  it("are checked before anything is written", function()
    scratch:write("rules.txt", "B3/S23\nB3/S29\n")
    local run = scratch:shell(SOUPS .. "--rules rules.txt -o a.csv")
    assert.equal(1, run.status)
    assert.matches("rules.txt:2: ", run.err)
    assert.same({ "rules.txt" }, scratch:list())
  end)
end)

describe("a run costs only its own row when", function()
  for name, case in pairs {
    ["a hook raises an error"] = { "error 'no good'", "no good" },
    ["its process dies"] = { "io.popen('kill -KILL $PPID'):close()", "signal 9" },
    ["it runs out of memory"] = { "local t = {} for i = 1, 1e9 do t[i] = { i } end", "out of memory" },
  } do
    it(name, function()
      scratch:write("a.lua", ("return { pattern = 'blinker', on_step = function(world)\n"
        .. "if world:population() == 0 then %s end end }"):format(case[1]))
      local run = succeed "cellua sweep a.lua --rules life,B/S,highlife --memory 20M -o a.jsonl"
      assert.matches("1 of 3 runs failed", run.err)
      local rows = scratch:rows "a.jsonl"
      assert.same({ "generations", "error", "generations" }, column(rows, "reason"))
      assert.matches(case[2], rows[2].error)
    end)
  end

  it("its rule explodes", function()
    local rows = cellua.sweep({ pattern = "dot", stop = { cycle = true } },
      { rules = "B12345678/S012345678, B/S0" })
    assert.same({ { "population_above", "cycle" }, { "grows", "still" } },
      { column(rows, "reason"), column(rows, "class") })
  end)
end)

describe("--resume", function()
  for _, name in ipairs { "a.csv", "a.jsonl" } do
    it("loses and repeats no row of " .. name .. ", wherever it was cut", function()
      local command = SWEEP .. "--resume --report a.html -o " .. name
      succeed(command)
      local rows, page = assert(scratch:read(name)), scratch:read "a.html"
      for size = 0, #rows, #rows // 7 - 1 do
        scratch:write(name, rows:sub(1, size))
        succeed(command)
        assert.same({ rows, page }, { scratch:read(name), (scratch:read "a.html") })
      end
    end)
  end

  it("goes on after kills and signals", function()
    local command = SOUPS .. "--rules B3/S23..B34678/S0123458 --resume -o "
    succeed(command .. "whole.csv")
    for i = 1, 9 do
      local signal = i % 3 == 0 and "TERM" or "KILL"
      scratch:shell(("timeout --foreground -s %s %.3f %sa.csv"):format(signal, i / 200, command))
    end
    succeed(command .. "a.csv")
    assert.equal(scratch:read "whole.csv", (scratch:read "a.csv"))
    assert.same({ "a.csv", "whole.csv" }, scratch:list())
  end)

  it("refuses the rows of another sweep", function()
    succeed(SWEEP .. "-o a.csv")
    local before, run = scratch:read "a.csv", scratch:shell(SWEEP .. "--step 2 --resume -o a.csv")
    assert.matches("cannot resume a.csv: it comes from another", run.err)
    assert.same({ 1, before }, { run.status, (scratch:read "a.csv") })
  end)
end)

describe("shards", function()
  local function assert_whole(launch)
    succeed(("%s-o whole.csv && %s && cellua report part.*.csv -o merged.csv"):format(SWEEP, launch))
    assert.equal(scratch:read "whole.csv", (scratch:read "merged.csv"))
  end

  it("merge into the rows of the whole sweep", function()
    assert_whole("for k in 3 1 5 2 4; do " .. SWEEP .. "--shard $k/5 -o part.csv; done")
    assert.truthy(scratch:read "part.2-of-5.csv")
  end)

  it("come from a Slurm array", function()
    assert_whole("for k in 4 6 8; do SLURM_ARRAY_TASK_ID=$k SLURM_ARRAY_TASK_MIN=4 SLURM_ARRAY_TASK_MAX=8 "
      .. "SLURM_ARRAY_TASK_STEP=2 " .. SWEEP .. "--shard auto -o part.csv; done")
  end)

  it("come from mpirun #unsanitized", function()
    if not support.has "mpirun" then return pending "needs mpirun" end
    assert_whole("OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
      .. "OMPI_MCA_rmaps_base_oversubscribe=1 "
      .. "OMPI_MCA_plm_rsh_agent=false mpirun -n 2 " .. SWEEP .. "--shard auto -o part.csv")
    assert.same({ "merged.csv", "part.1-of-2.csv", "part.2-of-2.csv", "whole.csv" }, scratch:list())
  end)

  it("come from GNU parallel #unsanitized", function()
    if not support.has "parallel" then return pending "needs GNU parallel" end
    assert_whole("HOME=$PWD parallel " .. SWEEP .. "--shard {}/3 -o part.csv ::: 1 2 3")
  end)

  it("cannot be auto with no launcher", function()
    assert.matches("neither Slurm nor MPI", scratch:shell(SWEEP .. "--shard auto -o a.csv").err)
  end)

  it("are named when they are missing or unfinished", function()
    succeed("for k in 1 3; do " .. SWEEP .. "--shard $k/3 -o a.csv; done; sed -i '$d' a.3-of-3.csv")
    assert.matches("9 of 24 runs are missing: shard 2/3, shard 3/3 (it has 7 of 8 runs)",
      succeed("cellua report a.*.csv -o a.html").err, 1, true)
  end)

  it("of different sweeps are not mixed", function()
    succeed(SWEEP .. "--shard 1/2 -o a.csv;" .. SWEEP .. "--shard 2/2 --step 2 -o a.csv")
    local run = scratch:shell "cellua report a.*.csv -o a.html"
    assert.equal(1, run.status)
    assert.matches("a.2%-of%-2.csv:2: this row is not from the same sweep", run.err)
  end)
end)

describe("results", function()
  before_each(function()
    succeed(("cp %s/tests/fixtures/results-1/* ."):format(support.quote(support.root)))
  end)

  it("of version 1 open whole", function()
    for _, name in ipairs { "rows.csv", "rows.jsonl" } do
      succeed("cellua report -o a.jsonl " .. name)
      local rows = scratch:rows "a.jsonl"
      for i, stored in ipairs(scratch:rows "rows.jsonl") do
        for key, value in pairs(stored) do assert.equal(value, rows[i][key], key) end
      end
      assert.same({ "periodic", "dies", "still" }, column(rows, "class"))
    end
  end)

  it("of version 1 can be resumed", function()
    succeed "head -n 2 rows.csv > a.csv"
    succeed("cellua sweep glider --rules life,B/S,B/S012345678 --until cycle -o a.csv --resume")
    assert.equal("4\n", succeed("wc -l < a.csv").out)
  end)

  it("are read as a spreadsheet saves them", function()
    succeed(SOUPS .. "--rules life,seeds -o a.csv")
    local saved = scratch:read("a.csv"):gsub(",", ";"):gsub(";0%.(%d)", ";0,%1"):gsub("\n", "\r\n")
    scratch:write("b.csv", "\xef\xbb\xbfMy sweep\r\n\r\n" .. saved)
    succeed "cellua report b.csv -o c.csv"
    assert.equal(scratch:read "a.csv", (scratch:read "c.csv"))
  end)

  it("are read from a Markdown fence", function()
    scratch:write("a.jsonl", "# Results\n```json\n" .. scratch:read "rows.jsonl" .. "```\n")
    assert.equal(succeed("cellua report rows.csv -o -").out, succeed("cellua report a.jsonl -o -").out)
  end)

  it("keep a name that looks like a formula as text", function()
    scratch:write("=A1.rule", "@RULE =A1\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n")
    succeed "cellua sweep block --rules ./=A1.rule -o a.csv && cellua report a.csv -o a.jsonl"
    assert.matches("\n'=A1,0,", (scratch:read "a.csv"))
    assert.equal("=A1", scratch:rows("a.jsonl")[1].rule)
  end)
end)
