local cellua = require "cellua"
local scratch = require("support.scratch").each(before_each, after_each)

---@param scenario table
---@return integer[]
local function generations_seen(scenario)
  local seen = {}
  scenario.on_step = function(world) seen[#seen + 1] = world:generation() end
  cellua.run(scenario)
  return seen
end

describe("steps", function()
  it("start at the start, and the last is cut short", function()
    assert.same({ 0, 30, 60, 90, 100 }, generations_seen { step = 30 })
    assert.same({ 0 }, generations_seen { stop = { generations = 0 } })
    assert.same({ 40, 41 },
      generations_seen { pattern = "#CXRLE Gen=40\nx=1,y=1\no!", stop = { generations = 1 } })
  end)

  it("may come from a function", function()
    local function doubling(world) return math.max(1, world:generation()) end
    assert.same({ 0, 1, 2, 4, 8, 10 }, generations_seen { step = doubling, stop = { generations = 10 } })
  end)

  it("call on_step, then the frame, then the stop conditions, then the step", function()
    local calls = {}
    local function note(name, value) return function() calls[#calls + 1] = name; return value end end
    cellua.run {
      on_step = note "on_step", step = note("step", 1), on_finish = note "on_finish",
      frames = { output = scratch:path "f/", label = note("frame", "") },
      stop = { when = note "when", generations = 1 },
    }
    assert.equal("on_step frame when step on_step frame when on_finish", table.concat(calls, " "))
  end)

  it("that nothing watches are taken as one", function()
    local far = { pattern = "glider", stop = { generations = 4e15 } }
    assert.equal(1000000000000000, cellua.run(far).bounds.x)
    far.frames = scratch:path "last.png"
    assert.equal(1, cellua.run(far).frames)
    far.frames = { output = scratch:path "f/", from = 4e15 - 2 }
    assert.equal(3, cellua.run(far).frames)
  end)

  it("never pass the last generation", function()
    assert.error_matches(function()
      cellua.run { step = math.maxinteger, stop = { population_above = 1 } }
    end, "the generation would pass the limit")
  end)
end)

describe("stop", function()
  -- The R-pentomino's populations start 5, 6, 7, 9, 8, and its longer side 3, 3, 4.
  for _, case in ipairs {
    { { population_above = 7 }, "population_above", 3 },
    { { population_below = 6 }, "population_below", 0 },
    { { population_below = 5, generations = 4 }, "generations", 4 },
    { { size_above = 3 }, "size_above", 2 },
    { { population_above = 7, generations = 3 }, "population_above", 3 },
    { { when = function(world) return world:population() == 8 and 0 end }, "when", 4 },
    { { seconds = 0 }, "seconds", 0 },
    { { cycle = false }, "generations", 100 },
  } do
    it(("by %s at generation %d"):format(case[2], case[3]), function()
      local result = cellua.run { pattern = "r-pentomino", stop = case[1] }
      assert.same({ case[2], case[3] }, { result.reason, result.generation })
    end)
  end

  it("by seconds cuts a long step short", function()
    local grid = { width = 999, height = 999, edges = "torus" }
    local result = cellua.run {
      pattern = cellua.soup(), rule = "B2/S", grid = grid, step = 1e15, stop = { seconds = 0.02 },
    }
    assert.equal("seconds", result.reason)
  end)

  it("reports an empty world as extinct", function()
    local result = cellua.run { pattern = "diehard", stop = { cycle = true } }
    assert.same({ "extinct", 130 }, { result.reason, result.generation, result.period, result.bounds })
  end)

  it("finds the exact cycle whatever the step", function()
    for _, step in ipairs { 1, 2, 7, 12, 1000, 4099 * 4111, 2305843009213693951 // 8 } do
      local late = cellua.run { pattern = "3o$bo!", step = step, stop = { cycle = true } }
      assert.same({ 2, 9, 0, 0 }, { late.period, late.since, late.dx, late.escaped })
      local ship = cellua.run { pattern = "glider", step = step, stop = { cycle = true } }
      assert.same({ 4, 0, 1, 1 }, { ship.period, ship.since, ship.dx, ship.dy })
    end
  end)

  it("counts a strobing background as part of the state", function()
    -- Every cell is inverted each generation, so what differs from the background never changes.
    local result = cellua.run { pattern = "glider", rule = "B012345678/S", stop = { cycle = true } }
    assert.same({ 2, 0, 2 }, { result.period, result.since, result.generation })
  end)

  it("forgets the history when a hook changes cells", function()
    local function add_block(world)
      if world:generation() == 1 then world:put("block", 10, 10) end
    end
    local result = cellua.run { pattern = "blinker", on_step = add_block, stop = { cycle = true } }
    assert.same({ 2, 1, 3 }, { result.period, result.since, result.generation })
  end)

  it("refuses cycle and settled under chance", function()
    local rule = cellua.rule { by_count = function(state) return cellua.chance(0.5, state, 0) end }
    for _, key in ipairs { "cycle", "settled" } do
      assert.error_matches(function()
        cellua.run { pattern = "block", rule = rule, stop = { [key] = true } }
      end, "stop." .. key .. " cannot be used with a chance rule")
    end
  end)
end)

describe("stats", function()
  ---@param name string
  ---@param rows table[] what on_step returns
  ---@return string?
  local function write(name, rows)
    cellua.run {
      pattern = "2o$o2$5bo!", rule = "B/S01", stats = scratch:path(name), stop = { generations = 2 },
      on_step = function(world)
        if world:generation() == 2 then world:clear() end
        return rows[world:generation() + 1]
      end,
    }
    return scratch:read(name)
  end

  it("in CSV keep text as text, and gain columns", function()
    assert.equal("generation,population,x,y,width,height,a,b,'=c\n"
      .. '0,4,0,0,6,4,-1,"\'=1+""x"",\n2",\n1,1,5,3,1,1,,,\n2,0,,,,,0.1,,true\n',
      write("s.csv", { { b = '=1+"x",\n2', a = -1 }, [3] = { ["=c"] = true, a = 0.1, b = 0 / 0 } }))
  end)

  it("in JSON Lines are valid whatever the text", function()
    assert.equal('{"generation":0,"population":4,"bounds":{"x":0,"y":0,"width":6,"height":4},'
      .. '"a":"\\"\\u000a\\ufffdé","b":null}\n'
      .. '{"generation":1,"population":1,"bounds":{"x":5,"y":3,"width":1,"height":1}}\n'
      .. '{"generation":2,"population":0,"bounds":null}\n',
        write("s.jsonl", { { a = '"\n\255é', b = 1 / 0 } }))
  end)

  it("refuse what a row cannot hold", function()
    assert.error_matches(function() write("s.csv", { { x = 1 } }) end, "every row has already")
    assert.error_matches(function()
      write("s.csv", { { a = {} } })
    end, "must be a number, a string or a boolean")
    assert.error_matches(function() write("s.csv", { { 1 } }) end, "names for keys")
    assert.error_matches(function() write("s.txt", {}) end, "must end in .csv or .jsonl")
    assert.same({}, scratch:list())
  end)
end)

describe("the automatic view", function()
  it("is one window that holds every frame", function()
    cellua.run { pattern = "glider", stop = { generations = 40 },
      frames = { output = scratch:path "f/", cell = 1 } }
    local glider = cellua.pattern "glider"
    assert.is_true(cellua.pattern(scratch:path "f/frame_000000.png") == glider)
    assert.is_true(cellua.pattern(scratch:path "f/frame_000040.png") == glider:translate(10, 10))
    local function size(name) return assert(scratch:read(name)):sub(17, 24) end
    assert.equal(size "f/frame_000000.png", size "f/frame_000040.png")
  end)
end)

describe("expect", function()
  it("takes part of the bounds, and any spelling of the rule", function()
    cellua.run { pattern = "glider", expect = { rule = "23/3", bounds = { x = 25 }, population = 5.0 } }
    cellua.run { expect = { bounds = false } }
  end)

  it("shows every mismatch", function()
    assert.error_matches(function()
      cellua.run { pattern = "block", expect = { bounds = { width = 3 }, period = 1, reason = "cycle" } }
    end, "  bounds: expected {width = 3}, got {x = 0, y = 0, width = 2, height = 2}\n"
      .. '  period: expected 1, got none\n  reason: expected "cycle", got "generations"', 1, true)
  end)
end)

describe("a bad scenario", function()
  for message, scenario in pairs {
    ["unknown key patern (did you mean pattern?)"] = { patern = "glider" },
    ["unknown key [1]: each value needs a name"] = { "glider" },
    ["unknown key generations (did you mean stop.generations?)"] = { generations = 5 },
    ["unknown key edges (did you mean grid.edges?)"] = { edges = "torus" },
    ["unknown key output (did you mean frames.output?)"] = { output = "never/" },
    ['frames and plot are both "never.png"'] = { frames = "never.png", plot = "never.png" },
    ["plot_theme needs `plot`"] = { plot_theme = "print" },
    ["unknown key grid.w (the choices are distinct, edges, fit, height, width)"] = { grid = { w = 1 } },
    ["grid.height is missing"] = { grid = { width = 4 } },
    ["grid has both `fit` and a size"] = { grid = { fit = true, width = 4, height = 4 } },
    ['grid.edges cannot be "tours" (did you mean torus?)'] = { grid = { fit = true, edges = "tours" } },
    ["a grid can fit only a pattern that has a size"] = { grid = "fit" },
    ['seed must be a whole number, not "7"'] = { seed = "7" },
    ["step must be a whole number of 1 or more, not 0"] = { step = 0 },
    ["the step function gave nil"] = { step = function() end },
    ["the step function gave 1.5"] = { step = function() return 1.5 end },
    ["stop.generations must be a whole number of 0 or more, not nan"] = { stop = { generations = 0 / 0 } },
    ["stop.generations must be a whole number that fits 64 bits"] = { stop = { generations = 1e30 } },
    ["stop.cycle must be true or false, not 1"] = { stop = { cycle = 1 } },
    ["stop must be a table, not 5"] = { stop = 5 },
    ["on_step must be a function, not true"] = { on_step = true },
    ["rule must be a rule, not a pattern"] = { rule = cellua.pattern "glider" },
    ["save must be a path"] = { save = "a\0.rle" },
    ["save_every needs `save`"] = { save_every = 1 },
    ["frames.from is 101, but the run stops after 100"] = { frames = { output = "never/", from = 101 } },
    ["unknown key expect.perod (did you mean period?)"] = { expect = { perod = 1 } },
  } do
    it("says: " .. message, function()
      assert.error_matches(function() cellua.run(scenario) end, message, 1, true)
    end)
  end
end)
