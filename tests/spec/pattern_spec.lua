local cellua = require "cellua"
local patterns = require "cellua.patterns"
local scratch = require("support.scratch").each(before_each, after_each)

describe("cellua.pattern", function()
  it("takes every kind of source", function()
    local glider = cellua.pattern "glider"
    local rows = { { 0, 1, 0 }, { 0, 0, 1 }, { 1, 1, 1.0 } }
    local file = scratch:write("a.rle", "bo$2bo$3o!")
    for _, source in ipairs { glider, rows, "bo$2bo$3o!", ".O\n..O\nOOO", file, "xq4_456", "Glider" } do
      assert.is_true(glider == cellua.pattern(source))
    end
  end)

  it("looks beside the script, then in the working folder, then among the built-in names", function()
    scratch:write("in/a.lua", 'print(require("cellua").pattern("glider"):population())')
    scratch:write("glider/frame.png", "")
    assert.equal("5\n", scratch:cellua("in/a.lua").out)
    scratch:shell("rm -r glider")
    scratch:write("glider", "2o!")
    assert.equal("2\n", scratch:cellua("in/a.lua").out)
    scratch:write("in/glider", "o!")
    assert.equal("1\n", scratch:cellua("in/a.lua").out)
  end)

  it("says what is wrong with a source", function()
    for source, message in pairs {
      ["glidr"] = "did you mean glider?",
      ["missing.rle"] = "missing.rle: no such file",
      [scratch.folder] = "is a folder",
      [7] = "must be a Pattern, rows or a string",
      [{ 0, 1 }] = "rows[1] must be a list",
      [{ { 0, 1 }, { 1 } }] = "rows[2] has 1 cells, not 2",
      [{ { 0, 256 } }] = "rows[1][2] must be a state",
      [{ { 0.5 } }] = "rows[1][1] must be a state",
      [{ { "1" } }] = "rows[1][1] must be a state",
      [{ { 1, nil, 1 } }] = "without gaps",
      [{ [0] = { 1 }, { 1 } }] = "numbered from 1",
      [{ width = 3 }] = "must be a list",
    } do
      assert.error_matches(function() cellua.pattern(source) end, message, 1, true)
    end
  end)
end)

describe("a Pattern", function()
  local ell = cellua.pattern { { 1, 0 }, { 1, 0 }, { 2, 3 } }:translate(-5, 7)

  it("tells its cells", function()
    assert.equal(4, ell:population())
    assert.same({ x = -5, y = 7, width = 2, height = 3 }, ell:bounds())
    local cells = {}
    for x, y, state in ell:cells() do cells[#cells + 1] = { x, y, state } end
    assert.same({ { -5, 7, 1 }, { -5, 8, 1 }, { -5, 9, 2 }, { -4, 9, 3 } }, cells)
    assert.is_nil(cellua.pattern {}:bounds())
  end)

  it("turns and flips about its top-left corner", function()
    assert.same({ { 2, 1, 1 }, { 3, 0, 0 } }, ell:rotate(1):rows())
    assert.same({ x = -5, y = 7, width = 3, height = 2 }, ell:rotate(1):bounds())
    assert.is_true(ell:rotate(-1) == ell:rotate(3))
    assert.same({ { 0, 1 }, { 0, 1 }, { 3, 2 } }, ell:flip "left-right":rows())
    assert.same({ { 2, 3 }, { 1, 0 }, { 1, 0 } }, ell:flip "top-bottom":rows())
  end)

  it("adds and compares", function()
    local one = cellua.pattern "o!"
    assert.same({ { 1, 0, 1 } }, (one + one:translate(2, 0)):rows())
    assert.is_false(one == one:translate(1, 0))
    assert.is_false(one == io.stdout)
  end)

  it("evolves under its own rule and grid, or another", function()
    local glider = cellua.pattern "glider"
    assert.is_true(glider:evolve(4) == glider:translate(1, 1))
    assert.same({ { 1, 1 }, { 0, 0 }, { 1, 1 } }, cellua.pattern "2o!":evolve(1, "seeds"):rows())
    assert.equal("B2/S", glider:evolve(1, "seeds").rule)
    local looped = cellua.pattern "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!"
    assert.is_true(looped:evolve(32) == looped)
    local strobe = cellua.pattern "x = 3, y = 3, rule = B013/S23\nbo$2bo$3o!"
    assert.is_true(strobe:evolve(1):evolve(2) == strobe:evolve(3))
  end)

  it("is pasted by the corner of its own rows", function()
    local world = cellua.world {}
    world:put(cellua.pattern { { 0, 0 }, { 0, 1 } }:translate(50, 50), 3, 4)
    assert.same({ x = 4, y = 5, width = 1, height = 1 }, world:bounds())
  end)

  it("refuses misuse", function()
    for _, misuse in ipairs {
      function() ell.rule = "B2/S" end,
      function() ell:translate(0.5, 0) end,
      function() ell:translate(math.maxinteger, 0) end,
      function() ell:rotate(0 / 0) end,
      function() ell:flip "up" end,
      function() ell:evolve(-1) end,
      function() ell:evolve(1) end,
      function() ell:encode "bmp" end,
      function() ell.population() end,
      function() return ell + 1 end,
    } do
      assert.has_error(misuse)
    end
  end)
end)

describe("cellua.soup", function()
  it("is a Pattern once it has a size and a seed", function()
    local soup = cellua.soup { width = 100, height = 50, density = 0.2, seed = 1, symmetry = "D2" }
    assert.near(1000, soup:population(), 150)
    assert.is_true(soup == soup:flip "left-right")
    assert.is_true(soup == cellua.world { pattern = soup, seed = 9 }:pattern())
  end)

  it("takes what it lacks from the world", function()
    local world = cellua.world { grid = { width = 7, height = 5 }, pattern = cellua.soup {}, seed = 4 }
    assert.same(cellua.soup { width = 7, height = 5, seed = 4 }:rows(), world:rows())
    assert.equal(256, cellua.world { pattern = cellua.soup { density = 1 } }:population())
    assert.error_matches(function() cellua.soup { seed = 1 }:rows() end, "without a size")
    assert.error_matches(function() cellua.soup { width = 1, height = 1 }:rows() end, "without a seed")
  end)

  it("refuses what it cannot be", function()
    assert.error_matches(function() cellua.soup { densty = 1 } end, "did you mean density")
    assert.error_matches(function() cellua.soup { density = 1.5 } end, "from 0 to 1")
    assert.error_matches(function() cellua.soup { width = 2, height = 3, symmetry = "C4" } end, "square")
  end)
end)

describe("the built-in patterns", function()
  ---@param pattern cellua.Pattern
  ---@return integer? period
  ---@return integer? distance
  local function first_return(pattern)
    local start = assert(pattern:bounds())
    for period = 1, 30 do
      local later = pattern:evolve(period)
      local dx, dy = later:bounds().x - start.x, later:bounds().y - start.y
      if later == pattern:translate(dx, dy) then return period, math.max(math.abs(dx), math.abs(dy)) end
    end
  end

  local REPEATING = {
    block = { 1, 0 }, beehive = { 1, 0 }, loaf = { 1, 0 }, boat = { 1, 0 }, eater = { 1, 0 },
    blinker = { 2, 0 }, toad = { 2, 0 }, beacon = { 2, 0 }, pulsar = { 3, 0 }, galaxy = { 8, 0 },
    pentadecathlon = { 15, 0 }, ["queen-bee-shuttle"] = { 30, 0 },
    glider = { 4, 1 }, lwss = { 4, 2 }, mwss = { 4, 2 }, hwss = { 4, 2 },
    loafer = { 7, 1 }, copperhead = { 10, 1 },
  }

  -- A generation, and the population that Golly finds then.
  local POPULATIONS = {
    ["r-pentomino"] = { 1103, 116 },
    acorn = { 5206, 633 },
    diehard = { 130, 0 },
    ["b-heptomino"] = { 148, 28 },
    ["pi-heptomino"] = { 173, 55 },
    thunderbird = { 243, 46 },
    rabbits = { 17331, 1744 },
    ["gosper-gun"] = { 300, 86 },
    ["simkin-gun"] = { 1200, 86 },
    ["switch-engine"] = { 5000, 646 },
    breeder = { 5000, 12278 },
    replicator = { 12, 24 },
    dot = { 0, 1 },
    ant = { 11000, 834 },
  }

  for _, classic in ipairs(patterns.list()) do
    it("include " .. classic.name, function()
      local pattern = cellua.pattern(classic.name)
      if REPEATING[classic.name] then
        assert.same(REPEATING[classic.name], { first_return(pattern) })
      else
        local generation, population = table.unpack(POPULATIONS[classic.name])
        assert.equal(population, pattern:evolve(generation):population())
      end
    end)
  end
end)
