local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

local function assert_fails(part, ...)
  local ok, message = pcall(...)
  assert.is_false(ok)
  assert(message:find(part, 1, true), ("%q lacks %q"):format(message, part))
end

local function life(state, alive)
  return (alive == 3 or alive == 2 and state == 1) and 1 or 0
end

local function count_of(cells, state)
  local count = 0
  for _, cell in pairs(cells) do count = count + (cell == state and 1 or 0) end
  return count
end

local function square(range, keep)
  local offsets = {}
  for dy = -range, range do
    for dx = -range, range do
      if (dx ~= 0 or dy ~= 0) and (not keep or keep(dx, dy)) then offsets[#offsets + 1] = { dx, dy } end
    end
  end
  return offsets
end

local KNIGHT = square(2, function(dx, dy) return dx * dx + dy * dy == 5 end)

describe("a Lua rule that equals a standard one", function()
  local function life_by_count(state, count)
    return life(state, count[1])
  end

  local function life_by_cells(state, n)
    return life(state, count_of(n, 1))
  end

  local function star_wars(state, alive)
    if state == 0 then return alive == 2 and 1 or 0 end
    return state == 1 and alive >= 3 and alive <= 5 and 1 or (state + 1) % 4
  end

  for name, definitions in pairs {
    ["B3/S23"] = {
      { by_count = life_by_count },
      { by_count = function(state, count) return life(state, 8 - count[0]) end },
      { by_cells = life_by_cells },
      { by_cells = function(state, n)
        return life(state, n.nw + n.n + n.ne + n.w + n.e + n.sw + n.s + n.se)
      end },
      { neighborhood = { { 0, 0 }, table.unpack(square(1)) },
        by_count = function(state, count) return life(state, count[1] - state) end },
    },
    ["B3/S23H"] = { { neighborhood = "hex", by_count = life_by_count } },
    ["B3/S23V"] = {
      { neighborhood = "vonneumann",
        by_cells = function(state, n) return life_by_cells(state, { table.unpack(n) }) end },
    },
    ["B1e/S"] = {
      { by_cells = function(state, n)
        return state == 0 and count_of(n, 1) == 1 and n.n + n.e + n.s + n.w or 0
      end },
    },
    ["ECA30"] = {
      { neighborhood = { { -1, 0 }, { 1, 0 } },
        by_cells = function(state, n) return n[1] ~ (state | n[2]) end },
    },
    ["345/2/4"] = {
      { states = 4, by_count = function(state, count) return star_wars(state, count[1]) end },
      { states = 4,
        by_count = function(state, count) return star_wars(state, 8 - count[3] - count[0] - count[2]) end },
    },
    ["R2,C0,S2-3,B3,NN"] = {
      { neighborhood = "vonneumann", range = 2, by_count = life_by_count },
    },
    ["R2,C0,S2-3,B3,N@54422A"] = {
      { neighborhood = KNIGHT, by_cells = life_by_cells },
    },
  } do
    it("becomes " .. name, function()
      for _, definition in ipairs(definitions) do assert.equal(name, tostring(cellua.rule(definition))) end
    end)
  end
end)

describe("a Lua rule runs as its function says", function()
  local WIDTH, HEIGHT = 19, 11

  -- Calls the function for each cell of a torus, with plain tables.
  local function step(rows, definition, offsets)
    local next_rows, decide = {}, definition.by_count or definition.by_cells
    for y = 1, HEIGHT do
      next_rows[y] = {}
      for x = 1, WIDTH do
        local cells, counts = {}, {}
        for i, offset in ipairs(offsets) do
          cells[i] = rows[(y + offset[2] - 1) % HEIGHT + 1][(x + offset[1] - 1) % WIDTH + 1]
        end
        for state = 0, definition.states - 1 do counts[state] = count_of(cells, state) end
        next_rows[y][x] = decide(rows[y][x], definition.by_count and counts or cells)
      end
    end
    return next_rows
  end

  local function mix(states)
    return function(state, values)
      for i, value in ipairs(values) do state = state * 3 + value * (i % 5 + 1) end
      return state % 7 % states
    end
  end

  local function cyclic(state, count)
    return count[(state + 1) % 14] > 0 and (state + 1) % 14 or state
  end

  local CASES = {
    { "by counts", square(1), { states = 4, by_count = mix(4) }, is_portable = true },
    { "by one count", square(1), { states = 14, by_count = cyclic }, is_portable = true },
    { "by cells", square(1), { states = 3, by_cells = mix(3) }, is_portable = true },
    { "on a lopsided list", { { 3, -1 }, { 0, 0 }, { -1, 2 } },
      { states = 5, by_cells = mix(5) }, is_listed = true },
    { "on a wider hexagon", square(2, function(dx, dy) return math.abs(dx - dy) <= 2 end),
      { states = 3, neighborhood = "hex", range = 2, by_count = mix(3) } },
    { "with too many cells to list", square(2), { states = 2, range = 2, by_cells = mix(2) } },
    { "with too many counts to list", square(1), { states = 40, by_count = mix(40) } },
  }

  for seed, case in ipairs(CASES) do
    local title, offsets, definition = table.unpack(case)
    it(title, function()
      if case.is_listed then definition.neighborhood = offsets end
      math.randomseed(seed)
      local rows = {}
      for y = 1, HEIGHT do
        rows[y] = {}
        for x = 1, WIDTH do rows[y][x] = math.random(0, definition.states - 1) end
      end
      local grid = { width = WIDTH, height = HEIGHT, edges = "torus" }
      local world = cellua.world { rule = cellua.rule(definition), grid = grid, pattern = rows }
      world:save(scratch:path("start.rle"))
      collectgarbage()
      for _ = 1, 3 do rows = step(rows, definition, offsets) end
      coroutine.wrap(function() world:step(3) end)()
      assert.same(rows, world:rows())
      if not case.is_portable then return end
      local reloaded = cellua.world { pattern = scratch:path("start.rle") }
      reloaded:step(3)
      assert.same(rows, reloaded:rows())
    end)
  end
end)

describe("a Lua rule's name", function()
  it("follows what the rule does", function()
    local function name(states, threshold)
      return tostring(cellua.rule { states = states, by_count = function(state, count)
        for _, value in ipairs(count) do state = state + value // threshold end
        return state % 3
      end })
    end
    for _, states in ipairs { 3, 30 } do
      assert.matches("^Lua%-%x+$", name(states, 2))
      assert.equal(name(states, 2), name(states, 2))
      assert.not_equal(name(states, 2), name(states, 3))
    end
  end)
end)

describe("cellua.chance", function()
  local GRID = { width = 400, height = 250 }

  local function world_of(outcome, seed)
    local rule = cellua.rule { states = 4, by_count = function() return outcome end }
    local world = cellua.world { rule = rule, grid = GRID, seed = seed }
    world:step(1)
    return world
  end

  it("gives each state its share, also when nested", function()
    local counts = { 0, 0, 0 }
    local chance = cellua.chance
    local outcome = chance(0.5, chance(0.2, 1, 2), chance(0.1, 3, chance(0.5, 1, 0)))
    for _, _, state in world_of(outcome):cells() do counts[state] = counts[state] + 1 end
    for state, expected in ipairs { 32500, 40000, 5000 } do assert.near(expected, counts[state], 600) end
  end)

  it("is certain at 0 and 1", function()
    assert.equal(0, world_of(cellua.chance(0, 1, 0)):population())
    assert.equal(100000, world_of(cellua.chance(1, 1, 0)):population())
  end)

  it("depends on the seed", function()
    local coin = cellua.chance(0.5, 1, 0)
    assert.is_true(world_of(coin, 1):pattern() == world_of(coin, 1):pattern())
    assert.is_false(world_of(coin, 1):pattern() == world_of(coin, 2):pattern())
  end)

  it("draws the same on any threads, instruction set and step #threads", function()
    scratch:write("fire.lua", [[
      local cellua = require "cellua"
      local rule = cellua.rule { states = 3, by_count = function(state, count)
        if state == 0 then return cellua.chance(0.3, 1, 0) end
        return state == 2 and 0 or count[2] > 0 and 2 or cellua.chance(0.01, 2, 1)
      end }
      return { rule = rule, grid = { width = 1100, height = 1000 }, stop = { generations = 6 },
        on_step = function() end }
    ]])
    local run = scratch:shell([[
      cellua fire.lua -j 1 --save a.rle && CELLUA_ISA=portable cellua fire.lua -j 3 --step 6 --save b.rle &&
      cmp a.rle b.rle]])
    assert.equal(0, run.status, run.err)
  end)

  it("draws the same on the plane, on a grid and in a rule that is filled in as it runs", function()
    local function run(grid, reads)
      local rule = cellua.rule { range = 2, by_cells = function(_, n)
        for i = 1, reads do local _ = n[i] end
        return n.n + n.w > 0 and cellua.chance(0.7, 1, 0) or 0
      end }
      local world = cellua.world { rule = rule, grid = grid, seed = 5 }
      world:put(cellua.pattern("9o!"), 3, 3)
      world:step(20)
      return world:pattern()
    end
    local on_plane = run(nil, 0)
    assert.is_true(on_plane:population() > 0)
    assert.is_true(on_plane == run(GRID, 0))
    assert.is_true(on_plane == run(GRID, 24))
  end)

  it("needs a grid for births from nothing", function()
    local rule = cellua.rule { by_count = function() return cellua.chance(0.1, 1, 0) end }
    assert_fails("grid", cellua.world, { rule = rule })
  end)

  it("refuses bad arguments", function()
    assert_fails("probability from 0 to 1", cellua.chance, 1.5, 1, 0)
    assert_fails("probability from 0 to 1", cellua.chance, 0 / 0, 1, 0)
    assert_fails("not nil", cellua.chance, 0.5, 1)
    assert_fails("not 256", cellua.chance, 0.5, 256, 0)
  end)
end)

describe("a faulty Lua rule", function()
  it("is shown the neighbourhood that it failed in", function()
    assert_fails("state 1 with count[1] = 4: it returned 7, not a state from 0 to 1", cellua.rule,
      { by_count = function(state, count) return state == 1 and count[1] == 4 and 7 or 0 end })
    assert_fails("state 0 with n.se = 2, n.w = 1: boom", cellua.rule,
      { states = 3, by_cells = function(_, n) return n.se == 2 and n.w == 1 and error("boom", 0) or 0 end })
    for shown, value in pairs { ["nil"] = {}, ["true"] = { true }, ["0.5"] = { 0.5 }, ["a string"] = { "1" },
      ["-1"] = { -1 }, ["2"] = { cellua.chance(0.5, 0, 2) } } do
      assert_fails("it returned " .. shown, cellua.rule, { by_count = function() return value[1] end })
    end
  end)

  it("fails the step that first meets the fault", function()
    local function decide(_, n) return count_of(n, 1) == 24 and "full" or 0 end
    local rule = cellua.rule { range = 2, by_cells = decide }
    local world = cellua.world { rule = rule, pattern = "5o$5o$5o$5o$5o!" }
    assert_fails("n[24] = 1: it returned a string", world.step, world, 1)
    assert.same({ 0, 25 }, { world:generation(), world:population() })
  end)

  it("cannot use math.random, under any name", function()
    local random = math.random
    assert_fails("cellua.chance", cellua.rule, { by_count = function() return random(0, 1) end })
  end)

  it("cannot misuse its neighbours", function()
    local kept
    cellua.rule { by_count = function(_, count) kept = count return 0 end }
    assert_fails("only while its rule is being called", function() return kept[1] end)
    assert_fails("no cell n.ne", cellua.rule,
      { neighborhood = "hex", by_cells = function(_, n) return n.ne end })
    assert_fails("cannot change", cellua.rule, { by_cells = function(_, n) n[1] = 1 end })
  end)

  it("has its definition checked", function()
    local function zero() return 0 end
    for part, definition in pairs {
      ["either by_count or by_cells"] = { by_count = zero, by_cells = zero },
      ["did you mean neighborhood?"] = { by_count = zero, neighbourhood = "hex" },
      ["from 2 to 256"] = { by_count = zero, states = 1 },
      ["{1, 0} twice"] = { by_count = zero, neighborhood = { { 1, 0 }, { 1, 0 } } },
      ["must be {dx, dy}"] = { by_count = zero, neighborhood = { { 1 } } },
      ["not a list"] = { by_count = zero, neighborhood = { { 1, 0 } }, range = 2 },
      ["limit of 4096"] = { by_cells = zero, range = 32 },
    } do
      assert_fails(part, cellua.rule, definition)
    end
  end)
end)
