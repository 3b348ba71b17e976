local cellua = require "cellua"
local fates = require "support.fates"
local scratch = require("support.scratch").each(before_each, after_each)

local function assert_has(expected, actual)
  local found = {}
  for key in pairs(expected) do found[key] = actual[key] or false end
  assert.same(expected, found)
end

local function soup(seed, side)
  return cellua.soup { width = side, height = side, seed = seed }
end

describe("identify knows", function()
  for _, case in ipairs {
    { "block", nil, { kind = "still life", period = 1, apgcode = "xs4_33", population = 4 } },
    { "eater", nil, { kind = "still life", apgcode = "xs7_178c" } },
    { "blinker", nil, { kind = "oscillator", period = 2, apgcode = "xp2_7", min_rule = "B3i/S2i" } },
    { "pulsar", nil, { kind = "oscillator", period = 3, since = 0 } },
    { "pentadecathlon", nil, { kind = "oscillator", period = 15, apgcode = "xp15_4r4z4r4" } },
    { "queen-bee-shuttle", nil, { kind = "oscillator", period = 30 } },
    { "glider", nil, { kind = "spaceship", period = 4, dx = 1, dy = 1, speed = "c/4 diagonal",
      apgcode = "xq4_153", min_rule = "B3aijn/S2ae3jnr", max_rule = "B2ikn34-r5-n678/S0234-k5678" } },
    { "lwss", nil, { kind = "spaceship", period = 4, dx = -2, speed = "c/2 orthogonal",
      apgcode = "xq4_6frc" } },
    { "loafer", nil, { kind = "spaceship", speed = "c/7 orthogonal", apgcode = "xq7_3nw17862z6952" } },
    { "copperhead", nil, { kind = "spaceship", period = 10, speed = "c/10 orthogonal" } },
    { "gosper-gun", nil, { kind = "gun", period = 30, since = 0 } },
    { "simkin-gun", nil, { kind = "gun", period = 120 } },
    { "switch-engine", nil, { kind = "grows", proved = true, period = false } },
    { "diehard", nil, { kind = "extinct", since = 130, population = 0 } },
    { "r-pentomino", nil, { kind = "settles", since = 1103, population = 116, escaped = 6, period = 2 } },
    { "thunderbird", nil, { kind = "settles", since = 243, escaped = 0, apgcode = false } },
    { "o$bo!", "seeds", { kind = "oscillator", period = 2, apgcode = "xp2_12" } },
    { "b2o$o2bo!", "seeds", { kind = "spaceship", period = 1, dy = -1, speed = "c orthogonal" } },
    { "2A$2B!", "brians-brain", { kind = "spaceship", period = 1, apgcode = false, min_rule = false } },
    { "glider", "B0123478/S01234678", { kind = "spaceship", speed = "c/4 diagonal" } },
    { "ant", nil, { kind = "grows", proved = true } },
    { "dot", "B12345678/S012345678", { kind = "grows", proved = false } },
    { "!", nil, { kind = "extinct", since = 0 } },
  } do
    local pattern, rule, expected = table.unpack(case)
    it(("%s in %s"):format(pattern, rule or "its own rule"), function()
      assert_has(expected, cellua.identify(pattern, { rule = rule, limit = 30000 }))
    end)
  end

  it("an oblique speed", function()
    local knight = cellua.rule { neighborhood = { { -2, -1 } }, by_cells = function(_, n) return n[1] end }
    assert_has({ dx = 2, dy = 1, speed = "(2,1)c" }, cellua.identify("dot", { rule = knight }))
  end)

  it("that a glider on a torus is an oscillator, with no apgcode", function()
    local grid = { width = 8, height = 6, edges = "torus" }
    assert_has({ kind = "oscillator", period = 96, apgcode = false },
      cellua.identify("glider", { grid = grid }))
  end)

  it("that two ships flying apart are not one", function()
    local glider = cellua.pattern "glider"
    local pair = glider + glider:rotate(2):translate(-9, -9)
    assert_has({ kind = "settles", escaped = 2, since = 0 }, cellua.identify(pair))
  end)

  it("that a gun is an oscillator within its own box", function()
    local within = { x = 0, y = 0, width = 36, height = 9 }
    assert_has({ kind = "oscillator", period = 30 }, cellua.identify("gosper-gun", { within = within }))
  end)
end)

describe("identify never guesses:", function()
  it("what the limit is too short for is undecided", function()
    assert.same({ kind = "undecided" }, cellua.identify("r-pentomino", { limit = 1000 }))
  end)

  it("a glider on its way to a far block has not settled", function()
    local pair = cellua.pattern "glider" + cellua.pattern("block"):translate(1000, 1000)
    assert.same({ kind = "undecided" }, cellua.identify(pair, { limit = 2000 }))
    assert.is_true(cellua.identify(pair).since > 3900)
  end)

  it("chance is refused", function()
    local rule = cellua.rule { by_count = function(state) return cellua.chance(0.5, state, 0) end }
    assert.error_matches(function() cellua.identify("block", { rule = rule }) end, "chance")
  end)
end)

describe("the lowest and highest rule", function()
  it("give the same evolution", function()
    for seed = 1, 30 do
      local pattern = soup(seed, 4)
      local identity = cellua.identify(pattern)
      for _, generations in ipairs { 1, identity.since, identity.since + 61 } do
        local expected = pattern:evolve(generations)
        assert.is_true(pattern:evolve(generations, identity.min_rule) == expected, "seed " .. seed)
        assert.is_true(pattern:evolve(generations, identity.max_rule) == expected, "seed " .. seed)
      end
    end
  end)
end)

describe("stop.settled", function()
  for _, rule in ipairs { "B3/S23", "B36/S125", "B368/S245", "B2-a/S12" } do
    it("agrees with the parts run alone in " .. rule, function()
      for seed = 1, 8 do
        local start = soup(seed, 8)
        local step = seed % 3 * 3 + 1
        local result = cellua.run { pattern = start, rule = rule, step = step, stop = { settled = true } }
        if result.reason ~= "extinct" then
          local is_as_foretold, ships, period = fates.take_apart(start, rule, result.since + 2000)
          assert.equal(ships, result.escaped, "seed " .. seed)
          assert.is_true(is_as_foretold(result.since), "seed " .. seed)
          assert.is_false(result.since > 0 and is_as_foretold(result.since - 1), "seed " .. seed)
          if result.dx == 0 and result.dy == 0 then assert.equal(period, result.period, "seed " .. seed) end
        end
      end
    end)
  end

  it("counts ships that Life does not have", function()
    assert_has({ reason = "settled", since = 5, escaped = 2 },
      cellua.run { pattern = "2o!", rule = "seeds", stop = { settled = true } })
  end)

  it("never stops a gun", function()
    local scenario = { pattern = "gosper-gun", stop = { settled = true, generations = 900 } }
    assert.equal("generations", cellua.run(scenario).reason)
  end)
end)

describe("cellua identify", function()
  it("prints a line for each fact", function()
    assert.matches("^kind +spaceship\nperiod +4\n.*speed +c/4 diagonal\n.*apgcode +xq4_153\n",
      scratch:cellua("identify", "glider").out)
  end)

  it("prints JSON, under any rule and within any box", function()
    assert_has({ kind = "oscillator", period = 2 }, scratch:json("identify", "xp2_12", "-r", "seeds"))
    assert_has({ period = 30, population = 36 },
      scratch:json("identify", "gosper-gun", "--within", "0,0,36,9"))
  end)

  it("says how to go on when it is undecided", function()
    local run = scratch:cellua("identify", "acorn", "--limit", 10)
    assert.same({ 0, "kind        undecided\n" }, { run.status, run.out })
    assert.matches("a higher --limit", run.err, 1, true)
  end)
end)
