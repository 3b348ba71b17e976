-- Input past each limit of docs/reliability.md, given to a process that has one CPU second and 100 MB.
local scratch = require("support.scratch").each(before_each, after_each)

local CAPS = "ulimit -t 1; ulimit -d 97656; "

local function table_file(states, body)
  return ("@RULE A\n@TABLE\nn_states:%d\nneighborhood:Moore\nsymmetries:none\n%s"):format(states, body)
end

local function lines(count, line_at)
  local all = {}
  for i = 1, count do all[i] = line_at(i) .. "\n" end
  return table.concat(all)
end

local function script(source, says)
  return { "a.lua", file = { "a.lua", 'local cellua = require "cellua"\n' .. source }, says = says }
end

local ALL_STATES = "{" .. lines(256, function(i) return i - 1 end):gsub("\n", ","):sub(1, -2) .. "}"

local CASES = {
  ["a grid's side"] = { "dot --grid 2000000001x1" },
  ["a grid's side in a file"] = { "a", file = { "a", "x = 1, y = 1, rule = B3/S23:T9999999999,1\no!" },
    says = "2000000000" },
  ["a grid's cells"] = { "dot --grid 2000000000x2000000000", says = "out of memory" },
  ["a soup's side"] = script("cellua.soup { width = 3e9, height = 1 }", "2000000000"),
  ["a B0 grid in a file"] = { "convert a a.cells",
    file = { "a", "x = 1, y = 1, rule = B0/S8:T999999,999999\no!" } },
  ["a coordinate"] = { "a", file = { "a", "#Life 1.06\n4611686018427387904 0\n" } },
  ["a run in RLE"] = { "'99999999999999999999o!'" },
  ["the generation"] = { "a -g 9", file = { "a", "#CXRLE Gen=9223372036854775800\nx = 1, y = 1\no!" } },
  ["a frame's side"] = { "dot --grid 5000x1 --cell 16 -o f/" },
  ["a frame's pixels"] = { "dot --size 40000x40000 -o f/" },
  ["the number of frames"] = { "blinker -g 1e9 --view 0,0,3,3 -o a.gif" },
  ["the runs of a sweep"] = { "sweep dot --rules all --seeds 0..9999999999 -o a.csv" },
  ["a file's size"] = { "a", prepare = "truncate -s 5G a" },
  -- The last four bytes give the size, as those of one large member would.
  ["an unpacked size"] = { "a", prepare = [[head -c 9M /dev/zero | gzip > b
    for i in $(seq 70); do cat b; done > a; printf '\0\0\0\41' >> a]] },
  ["a macrocell's depth"] = { "a", file = { "a", "[M2]\n*$\n" .. lines(5000, function(i)
    return ("%d %d 0 0 0"):format(i + 3, i)
  end) } },
  ["a matrix that is written"] = { "convert 'o99999$99999bo!' a.csv" },
  ["cells that are listed"] = { "convert '9999999999o!' a.lif" },
  ["rows in Lua"] = script 'cellua.pattern("o99999$99999bo!"):rows()',
  ["a rule's range"] = { "dot -r R501,C0,S1,B1", says = "1 to 500" },
  ["a rule's states"] = { "dot -r B3/S23/257", says = "2 to 256" },
  ["a rule file's size"] = { "dot -r A.rule", prepare = "truncate -s 33M A.rule" },
  ["a table's transitions"] = { "dot -r A.rule", file = { "A.rule", table_file(256,
    ("var a=%s\nvar b=a\nvar c=a\nvar d=a\n1,a,a,b,b,c,c,d,d,1\n"):format(ALL_STATES)) } },
  ["a table's variables"] = { "dot -r A.rule", file = { "A.rule", table_file(2, lines(70000, function(i)
    return ("var a%d={0,1}"):format(i)
  end)) } },
  ["the neighbours of by_cells"] = script "cellua.rule { range = 32, by_cells = function() return 0 end }",
}

describe("a refusal is quick and small #unsanitized, for", function()
  for name, case in pairs(CASES) do
    it(name, function()
      if case.file then scratch:write(table.unpack(case.file)) end
      if case.prepare then scratch:shell(case.prepare) end
      local before, run = scratch:list(), scratch:shell(CAPS .. "cellua " .. case[1])
      scratch:shell "rmdir f"
      assert.equal(1, run.status, run.err)
      assert.matches(case.says or "limit", run.err)
      assert.equal(case.says == "out of memory", run.err:find("out of memory") ~= nil, run.err)
      assert.same(before, scratch:list())
    end)
  end
end)
