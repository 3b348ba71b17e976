local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

describe("a world", function()
  it("is read and changed cell by cell", function()
    local world = cellua.world { rule = "/2/3" }
    world:set(-5, 1e12, 2)
    world:set(7, -1, 1)
    assert.same({ 2, 1, 0 }, { world:get(-5, 1e12), world:get(7, -1), world:get(math.mininteger, 0) })
    local cells = {}
    for x, y, state in world:cells() do cells[#cells + 1] = { x, y, state } end
    assert.same({ { 7, -1, 1 }, { -5, 1000000000000, 2 } }, cells)
    world:clear { x = 0, y = -1, width = 8, height = 1 }
    assert.same({ x = -5, y = 1000000000000, width = 1, height = 1 }, world:bounds())
    world:clear()
    assert.same({ 0, {} }, { world:population(), world:rows(), world:bounds() })
  end)

  it("centres its pattern on a grid, whose rows cover it all", function()
    local world = cellua.world { pattern = { { 1, 1, 1 } }, grid = { width = 4, height = 3 } }
    assert.same({ { 0, 0, 0, 0 }, { 0, 1, 1, 1 }, { 0, 0, 0, 0 } }, world:rows())
    assert.same({ { 0, 0, 1, 0 }, { 0, 0, 1, 0 }, { 0, 0, 1, 0 } }, world:step():rows())
  end)

  it("takes patterns at a place, or where they lie", function()
    local glider = cellua.pattern "glider"
    local world = cellua.world { pattern = function(blank) blank:put("glider", 10, 20) end }
    world:put(glider:translate(-9, -9))
    assert.is_true(world:pattern() == glider:translate(10, 20) + glider:translate(-9, -9))
    assert.is_true(world:pattern { x = 0, y = 0, width = 50, height = 50 } == glider:translate(10, 20))
  end)

  it("has clones that go their own way", function()
    local world = cellua.world { pattern = "r-pentomino", seed = 3 }
    local clone = world:clone():step(1103)
    assert.same({ 0, 5, 1103, 116 },
      { world:generation(), world:population(), clone:generation(), clone:population() })
    assert.equal(world:random(), clone:random())
  end)

  it("is saved with its rule, grid and generation", function()
    local world = cellua.world { pattern = "glider", rule = "highlife",
      grid = { width = 8, height = 8, edges = "torus" } }
    world:step(5):save(scratch:path "a.rle")
    local result = cellua.run { pattern = scratch:path "a.rle", stop = { cycle = true } }
    assert.same({ "B36/S23", 5, 32 }, { result.rule, result.since, result.period })
    assert.same(world:rows(), result.world:rows())
  end)

  it("has a background under B0 on the plane", function()
    local world = cellua.world { rule = "B0/S" }
    assert.same({ 0, 1 }, { world:background(), world:step():background() })
  end)
end)

describe("cellua.advance", function()
  it("changes the very tables that it is given", function()
    local middle = { 1, 0, 1 }
    local board = { { 1, 0, 1 }, middle, { 1, 0, 1 } }
    assert.equal(board, cellua.advance(board))
    assert.same({ { 0, 0, 0 }, { 1, 0, 1 }, { 0, 0, 0 } }, board)
    assert.equal(middle, board[2])
  end)

  it("takes empty boards, shared rows and other rules", function()
    assert.same({}, cellua.advance {})
    assert.same({ {} }, cellua.advance { {} })
    local row = { 1, 0, 1 }
    assert.same({ { 0, 0, 0 }, { 1, 0, 1 }, { 0, 0, 0 } }, cellua.advance { row, row, row })
    assert.same({ { 1, 0, 1 } }, cellua.advance({ { 0, 1, 0 } }, "B1/S"))
  end)

  it("leaves a bad board as it was", function()
    for _, board in ipairs { { { 1, 1 }, { 1 } }, { { 1, 2 } }, { { 1, "x" } } } do
      assert.has_error(function() cellua.advance(board) end)
      assert.equal(1, board[1][1])
    end
  end)
end)

describe("misuse", function()
  local METHODS = {
    "step", "get", "set", "put", "clear", "generation", "population", "bounds", "cells", "rows", "pattern",
    "background", "random", "clone", "save",
  }

  it("of a closed world is an error", function()
    local world
    do
      local closing <close> = cellua.world { pattern = "glider" }
      world = closing
    end
    world:close()
    for _, name in ipairs(METHODS) do
      local _, message = pcall(world[name], world)
      assert.matches("world_spec.lua:%d+: the world is closed", message)
    end
  end)

  it("with any odd argument leaves the world usable", function()
    local odd = {
      0 / 0, 1 / 0, 1e300, 0.5, -1, math.mininteger, "", "1", true, {}, { x = 1 }, print, io.stdout,
      coroutine.create(print), { x = 0, y = 0, width = math.maxinteger, height = -1 },
    }
    local world = cellua.world { pattern = "block" }
    for _, name in ipairs(METHODS) do
      for _, value in ipairs(odd) do
        assert.is_false(pcall(world[name], value))
        pcall(world[name], world, value, value, value)
        pcall(world[name], world, 0, value, value)
      end
    end
    assert.equal(4, world:step():population())
  end)

  it("is explained", function()
    local world = cellua.world { grid = { width = 4, height = 4 } }
    for message, call in pairs {
      ["methods are called with a colon"] = function() world.get(1, 2) end,
      ["x must be a whole number that fits 64 bits, not 0.5"] = function() world:get(0.5, 0) end,
      ["the number of generations must be at least 0, not -1"] = function() world:step(-1) end,
      ["rect.y must be a whole number"] = function() world:clear { x = 1 } end,
      ["takes no arguments"] = function() world:random(6) end,
      ["unknown key size"] = function() cellua.world { size = 1 } end,
    } do
      assert.error_matches(call, message, 1, true)
    end
  end)

  it("by a hook is an error", function()
    for message, hook in pairs {
      ["cannot step a world that is in use"] = function(world) world:step() end,
      ["cannot close a world that is in use"] = function(world) world:close() end,
      ["yield"] = function() coroutine.yield() end,
      ["table: "] = function() error {} end,
    } do
      for _, scenario in ipairs { { on_step = hook }, { step = hook }, { stop = { when = hook } } } do
        assert.matches(message, select(2, coroutine.resume(coroutine.create(cellua.run), scenario)))
      end
    end
  end)

  it("by hooks that start runs without end is an error", function()
    local scenario = {}
    function scenario.on_step() cellua.run(scenario) end
    assert.error_matches(function() cellua.run(scenario) end, "stack overflow")
  end)

  it("by a rule that touches its own world is an error", function()
    local world
    local rule = cellua.rule {
      states = 200, range = 2,
      by_cells = function(state, neighbours)
        if world then world:close() end
        local sum = state
        for i = 1, 24 do sum = sum + neighbours[i] end
        return sum % 200
      end,
    }
    world = cellua.world { rule = rule, pattern = { { 199, 57, 3 }, { 101, 0, 77 } } }
    assert.error_matches(function() world:step() end, "cannot close a world that is in use")
    assert.equal(5, world:population())
  end)

  it("leaves the world of a failed run free", function()
    local kept
    assert.has_error(function() cellua.run { on_step = function(world) kept = world; error "stop" end } end)
    assert.equal(1, kept:step():generation())
  end)

  it("cannot reach cells through an iterator whose world is gone", function()
    local world = cellua.world { pattern = "glider" }
    local next_cell = world:cells()
    world:close()
    collectgarbage()
    assert.same({ 1, 0, 1 }, { next_cell() })
  end)
end)
