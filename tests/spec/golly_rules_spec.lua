-- Random rules and soups, run by cellua and by bgolly (the one in BGOLLY, or else on the PATH).
local cellua = require "cellua"
local lfs = require "lfs"
local support = require "support.scratch"
local scratch = support.each(before_each, after_each)

local BGOLLY = support.quote(os.getenv("BGOLLY") or "bgolly")
local RULES = "/usr/share/golly/Rules"
local ROUNDS = tonumber(os.getenv("CELLUA_TEST_ROUNDS")) or 1

local version
do
  local banner <close> = assert(io.popen(BGOLLY .. " 2>&1"))
  version = tonumber(banner:read("a"):match("This is bgolly (%d+)")) or 0
end

local random = math.random

local function pick(list)
  return list[random(#list)]
end

local function some_of(characters)
  return (characters:gsub(".", function() return random(2) == 1 and "" or nil end))
end

local function digits_of(alphabet, count)
  local digits = {}
  for i = 1, count do
    local at = random(#alphabet)
    digits[i] = alphabet:sub(at, at)
  end
  return table.concat(digits)
end

local function hensel()
  local LETTERS = { "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce" }
  return (some_of("1234567"):gsub(".", function(count)
    local letters = some_of(LETTERS[tonumber(count)])
    return count .. (letters ~= "" and pick { "", "-" } or "") .. letters
  end))
end

local function map()
  local BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return "MAP" .. digits_of(BASE64:sub(1, 32), 1) .. digits_of(BASE64, pick { 84, 20, 4 }) .. "A"
end

---@param with_states string such as "/4", or ""
local function base(with_states)
  local kind = random(5)
  if kind == 5 then return map() .. with_states end
  if kind == 4 then return ("B%s/S%s%s"):format(hensel(), hensel(), with_states) end
  local counts, letter = ({ "12345678", "123456", "1234" })[kind], ({ "", "H", "V" })[kind]
  return ("B%s/S%s%s%s"):format(some_of(counts), some_of("0" .. counts), with_states, letter)
end

local function b0()
  return ("B0%s/S%s"):format(some_of("12345678"), some_of("012345678"))
end

local function span(most, between)
  local lowest = random(most // 2 + 1)
  return lowest .. between .. math.min(most, lowest + random(0, most // 3))
end

local function larger()
  local range = random(6)
  local most = 2 * range * (range + 1)
  return ("R%d,C%d,M%d,S%s,B%s,N%s"):format(range, pick { 0, 0, 3, 9 }, random(0, 1), span(most, ".."),
    span(most, ".."), pick { "M", "N", "C" })
end

local function hrot()
  local range, states = random(3), pick { 2, 2, 4 }
  local area = (2 * range + 1) ^ 2 // 1 | 0
  local weights = "W7" .. digits_of("00112379", area - 2) .. "7"
  local shape, most = table.unpack(pick {
    { digits_of("MNC2+X*#BDHA3", 1), 3 * range },
    { digits_of("MNC2+X*#BDHA3", 1), 3 * range },
    { "L", 6 * range * (range + 1) },
    { "G", (range + 1) ^ 4 // 1 | 0 },
    { "@" .. digits_of("7BDE", area // 4) .. pick { "", "H", "L" }, area // 2 },
    { weights .. pick { "", ",0" .. digits_of("123", states - 1) } .. pick { "", "L" }, 14 },
    { "W" .. weights:sub(2):gsub(".", { ["9"] = "83", ["7"] = "11", ["0"] = "00", ["1"] = "01", ["2"] = "02",
      ["3"] = "03" }), 34 },
  })
  local limits = ("M%d,S%s,B%s"):format(random(0, 1), span(most, ".."), span(most, ".."))
  local lists = ("S%s%s,B%s,%s"):format(pick { "", "0," }, span(most, "-"), span(most, "-"), span(most, "-"))
  return ("R%d,C%d,%s,N%s"):format(range, states, pick { limits, lists, lists }, shape)
end

local EVERY_GRID = { "", ":P23,17", ":T23,17", ":T23+5,17", ":T23,17-2", ":K22*,17", ":K23,18*+1", ":C23,17",
  ":S21", ":T0,17", ":P23,0" }
local PLAIN_GRIDS = { "", ":P23,17", ":T23,17", ":T22,18", ":P22,17", ":T20,18" }

local FAMILIES = {
  { "two-state rules", "QuickLife", function() return base("") end },
  { "Wolfram's rules", "QuickLife", function() return "W" .. 2 * random(0, 127) end },
  { "B0 rules", "QuickLife", b0, grids = { "", ":T23,17", ":K22*,17", ":T0,17" } },
  { "Generations", "Generations", function() return base("/" .. random(3, 24)) end },
  { "Larger than Life", "Larger than Life", larger, grids = PLAIN_GRIDS },
  { "HROT", "Larger than Life", hrot, grids = PLAIN_GRIDS, version = 5, trials = 40 },
  { "History", "Super", function() return base("") .. "History" end, version = 5 },
  { "Super", "Super", function() return base("") .. "Super" end, version = 5 },
  { "the built-in WireWorld", "RuleLoader", function() return "WireWorld" end, rules = true },
  { "the built-in ant", "RuleLoader", function() return "Langtons-Ant" end, rules = true },
}

---A 15 x 13 soup. Most of its live cells share a few states, so that Super's colours can agree.
local function soup_file(rule, states)
  local rows, usual = {}, { 1, 1, random(states - 1), random(states - 1) }
  if states == 26 then usual = { pick { 1, 3, 7, 9, 13 }, 2 * random(4, 12) + 1, 2 * random(4, 12) + 1 } end
  for y = 1, 13 do
    rows[y] = ("."):rep(15):gsub(".", function()
      local state = random(2) == 1 and 0 or random(6) == 1 and random(states - 1) or pick(usual)
      return state == 0 and "." or state == 25 and "pA" or string.char(64 + state)
    end)
  end
  return ("x = 15, y = 13, rule = %s\n%s!\n"):format(rule, table.concat(rows, "$\n"))
end

---The cells of an RLE file, wherever they lie, and its rule.
local function contents(name)
  local rule, body = assert(scratch:read(name), name):match("rule = (%S+)\n(.-!)")
  return body:gsub("\n", ""), rule
end

local function run_golly(algorithm, input, generations)
  os.remove(scratch:path("golly.rle"))
  local command = "%s -a '%s' -s %s/ -m %d -q -q -o golly.rle %s"
  local run = scratch:shell(command:format(BGOLLY, algorithm, RULES, generations, input))
  assert(run.status == 0, run.out .. run.err)
  return contents("golly.rle")
end

describe("cellua agrees with bgolly on", function()
  for _, family in ipairs(FAMILIES) do
    local title, algorithm, make_rule = table.unpack(family)
    local needed = family.version or 3
    it(title, function()
      if version < needed then return pending("needs bgolly " .. needed) end
      if family.rules and not lfs.attributes(RULES) then return pending("needs " .. RULES) end
      local grids = family.grids or EVERY_GRID
      for trial = 1, ROUNDS * (family.trials or math.max(#grids, 12)) do
        math.randomseed(trial)
        local rule, generations = make_rule() .. grids[trial % #grids + 1], random(7)
        local soup = scratch:write("soup.rle", soup_file(rule, cellua.rule(rule).states))
        local world <close> = cellua.world { pattern = soup }
        world:save(scratch:path("start.rle"))
        world:step(generations)
        world:save(scratch:path("end.rle"))
        local cells, name = contents("end.rle")
        local golly_cells, golly_name = run_golly(algorithm, "soup.rle", generations)
        assert.equal(golly_cells, cells, rule)
        if version >= 5 then assert.equal(golly_name, name) end
        assert.equal(cells, (run_golly(algorithm, "start.rle", generations)), "as saved: " .. rule)
      end
    end)
  end

  it("a Lua rule that a saved file carries", function()
    if version < 5 then return pending("needs bgolly 5") end
    local functions = {
      by_count = function(state, count) return count[0] < 5 and (state + count[2]) % 4 or state end,
      by_cells = function(state, n) return n.nw == 0 and state or (n.e + n.s + state) % 4 end,
    }
    for key, decide in pairs(functions) do
      local soup = cellua.pattern(soup_file("WireWorld", 4))
      local rule = cellua.rule { states = 4, [key] = decide }
      local world <close> = cellua.world { rule = rule, pattern = soup }
      world:save(scratch:path("start.rle"))
      world:step(6)
      world:save(scratch:path("end.rle"))
      assert.equal(run_golly("RuleLoader", "start.rle", 6), (contents("end.rle")))
    end
  end)
end)
