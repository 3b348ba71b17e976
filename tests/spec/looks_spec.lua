-- What frames show, pixel by pixel.
local cellua = require "cellua"
local pictures = require "support.pictures"
local scratch = require("support.scratch").each(before_each, after_each)

if not pictures.can_decode then return pending("needs ffmpeg") end

local BLACK, WHITE, RED = "000000ff", "ffffffff", "ff0000ff"
local KEY = { [BLACK] = ".", [WHITE] = "o", [RED] = "r" }
local PLAIN = 'output = "f", colors = { [0] = "black", "#fff" }, '

local function film(fields, frames)
  pictures.film(scratch, ("%s, frames = { %s }"):format(fields, frames))
  return pictures.decode(scratch, "f")
end

local function view_of(number)
  local view = pictures.describe(scratch:read(("f/frame_%06d.png"):format(number))).View
  local x, y, width, height = view:match("(.*),(.*),(.*),(.*)")
  return { x = tonumber(x), y = tonumber(y), width = tonumber(width), height = tonumber(height) }
end

local function brightness(color)
  return tonumber(color:sub(1, 2), 16) + tonumber(color:sub(3, 4), 16) + tonumber(color:sub(5, 6), 16)
end

local function assert_darkens(shown, frame, x, y)
  assert.is_true(brightness(shown[frame]:at(x, y)) < brightness(shown[frame - 1]:at(x, y)))
end

describe("views", function()
  it("show just their rectangle, in the middle of a larger size", function()
    local shown = film(
      "pattern = { { 1, 1, 1 }, { 0, 1, 1 } }, stop = { generations = 0 }",
      PLAIN .. "view = { x = 0, y = 0, width = 2, height = 2 }, size = { width = 8, height = 4 }"
    )
    assert.equal("..oooo../..oooo../....oo../....oo..", shown[1]:sketch(KEY))
  end)

  it("light a pixel for any of its cells when zoomed out", function()
    local shown = film([[grid = { width = 9, height = 8 }, stop = { generations = 0 },
      pattern = function(world) world:set(3, 3, 1); world:set(8, 4, 1) end]], PLAIN .. "cell = 0.25")
    assert.equal("o../..o", shown[1]:sketch(KEY))
  end)

  for _, view in ipairs { "auto", "follow", "core" } do
    it("keep a glider in sight with " .. view, function()
      local shown = film('pattern = "glider", step = 8, stop = { generations = 160 }',
        PLAIN .. ("view = %q, cell = 2, size = { width = 96, height = 96 }"):format(view))
      for _, picture in ipairs(shown) do assert.equal(20, picture:census()[WHITE]) end
    end)
  end

  it("never move on an oscillator that starts in a small phase", function()
    pictures.film(scratch, [[pattern = "galaxy", stop = { generations = 80 },
      frames = { output = "f", view = "follow", size = { width = 160, height = 90 } }]])
    for number = 1, 80 do assert.same(view_of(0), view_of(number)) end
  end)

  it("stay where they were when a function finds no bounds", function()
    film('pattern = "dot", stop = { generations = 1 }',
      PLAIN .. "view = function(world) return world:bounds() end")
    assert.same({ x = 0, y = 0, width = 1, height = 1 }, view_of(1))
  end)

  it("lose no cell however far the camera pulls out", function()
    local shown = film([[pattern = cellua.pattern("glider") + cellua.pattern("block"):translate(-9, -9),
      step = function(world) return math.max(1, 3 * world:generation()) end,
      stop = { generations = 1 << 40 }]], PLAIN .. "size = { width = 64, height = 48 }")
    for _, picture in ipairs(shown) do assert.is_true(picture:census()[WHITE] >= 2) end
  end)

  it("hold the R-pentomino's ash, and not its gliders, with core", function()
    pictures.film(scratch, [[pattern = "r-pentomino", step = 4, stop = { generations = 1400 },
      frames = { output = "f", view = "core", size = { width = 320, height = 180 } }]])
    local view = view_of(350)
    local ash = cellua.pattern("r-pentomino"):evolve(1400)
    local world = cellua.world { pattern = ash }
    assert.equal(116 - 6 * 5, world:pattern(view):population())
    assert.is_true(view.width < 200)
  end)

  it("stay on a gun with core", function()
    pictures.film(scratch, [[pattern = "gosper-gun", step = 15, stop = { generations = 1800 },
      frames = { output = "f", view = "core", size = { width = 320, height = 180 } }]])
    assert.same(view_of(60), view_of(120))
    assert.is_true(view_of(120).width < 100)
  end)
end)

describe("colours", function()
  it("come from the user, then the rule file, then the theme", function()
    scratch:write("Still.rule", "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n"
      .. "@COLORS\n0 0 0 0\n1 0 0 255\n2 255 0 0\n")
    local fields = 'rule = "Still.rule", grid = "fit", pattern = { { 0, 1, 2 } }, stop = { generations = 0 }'
    assert.equal(".or", film(fields, 'output = "f", cell = 1, colors = { "white" }')[1]:sketch(KEY))
    assert.equal("o.?", film(fields, 'output = "f", cell = 1, theme = "print"')[1]:sketch(KEY))
  end)

  it("tell every state apart in every theme", function()
    for _, theme in ipairs(require("cellua.themes").list()) do
      for _, rule in ipairs { "/2/7", "/2/60", "LifeHistory", "WireWorld" } do
        local world = cellua.world { rule = rule }
        local recorder = cellua.recorder { output = scratch:path("a.png"), theme = theme.name, cell = 1 }
        recorder:add(world)
        recorder:close()
        local colors, seen = assert(scratch:read("a.png")):match("PLTE(.-)........tEXt"), {}
        for color in colors:gmatch("...") do
          assert.is_nil(seen[color], theme.name)
          seen[color] = true
        end
      end
    end
  end)

  it("keep cells visible on a background of the user's", function()
    local shown = film('grid = "fit", pattern = { { 0, 1 } }, stop = { generations = 0 }',
      'output = "f", cell = 1, colors = { [0] = "white" }')
    assert.equal("o.", shown[1]:sketch(KEY))
  end)

  local BLINKER = 'pattern = { { 0, 0, 0 }, { 1, 1, 1 }, { 0, 0, 0 } }, grid = "fit"'

  it("that were meant to start at state 0 get a warning", function()
    scratch:write("a.lua", 'return { frames = { output = "a.png", colors = { "white", "black" } } }')
    assert.matches("warning: frames.colors[2] is unused", scratch:cellua("a.lua").err, 1, true)
  end)

  it("darken with age", function()
    local shown = film(BLINKER, 'output = "f", cell = 1, color_by = "age"')
    for frame = 2, 24 do assert_darkens(shown, frame, 1, 1) end
    assert.equal(shown[1]:at(1, 1), shown[6]:at(1, 0))
    assert.equal(shown[6]:at(0, 0), shown[6]:at(0, 1))
  end)

  it("leave a trail that fades to nothing", function()
    local shown = film('pattern = { { 1 } }, grid = "fit", stop = { generations = 41 }',
      PLAIN .. 'cell = 1, color_by = "trail"')
    assert.same({ WHITE, BLACK }, { shown[1]:at(0, 0), shown[42]:at(0, 0) })
    for frame = 2, 42, 5 do assert_darkens(shown, frame, 0, 0) end
  end)

  it("have their past in a first frame that is not the run's first", function()
    local fields = 'pattern = "glider", grid = { width = 6, height = 6, edges = "torus" }'
    local frames = PLAIN .. "cell = 1, "
    for _, color_by in ipairs { 'color_by = "age"', 'color_by = "trail"' } do
      local whole = film(fields, frames .. color_by)
      assert.same(whole[91], film(fields, frames .. color_by .. ", from = 90")[1])
    end
  end)

  it("keep a cell's age while the camera moves", function()
    local shown = film([[pattern = cellua.pattern("glider") + cellua.pattern("block"):translate(-5, 0),
      stop = { generations = 150 }]],
      PLAIN .. 'color_by = "age", view = "follow", size = { width = 80, height = 60 }')
    assert.truthy(shown[151]:census()["666666ff"])
  end)
end)

describe("a frame", function()
  it("has gridlines on the last pixel of each cell", function()
    local shown = film('grid = "fit", pattern = { { 1, 0 } }, stop = { generations = 0 }',
      PLAIN .. "cell = 3, gridlines = true")
    assert.equal("oo?..?/oo?..?/??????", shown[1]:sketch(KEY))
  end)

  it("has its label under the cells, or over them when there is no room", function()
    local fields = 'grid = { width = 40, height = 20 }, pattern = "block", stop = { generations = 1 }'
    local plain = film(fields, PLAIN .. "cell = 4")
    local shown = film(fields, PLAIN .. 'cell = 4, label = "g {generation}"')
    assert.equal(plain[1].bytes, shown[1].bytes:sub(1, #plain[1].bytes))
    assert.not_equal(shown[1].bytes, shown[2].bytes)
    local by_function = 'cell = 4, label = function(world) return "g " .. world:generation() end'
    assert.same(shown, film(fields, PLAIN .. by_function))

    local tight = film(fields, PLAIN .. 'size = { width = 160, height = 80 }, label = "g"')
    assert.equal(64, tight[1]:census()[WHITE])
    assert.not_equal(plain[1].bytes, tight[1].bytes)
  end)

  it("has ASCII in its label for accents and curly quotes, and every digit of a population", function()
    local function labelled(fields, label)
      return film(fields, PLAIN .. ("size = { width = 200, height = 40 }, label = %q"):format(label))
    end
    local still = 'pattern = "block", stop = { generations = 0 }'
    assert.same(labelled(still, [[E's "2x3" - n]]), labelled(still, "É’s “2×3” – ñ"))
    assert.not_same(labelled(still, "a"), labelled(still, "α"))

    local tree = { "[M2]", ("********$"):rep(8) }
    for level = 4, 33 do tree[level - 1] = level .. (" " .. level - 3):rep(4) end
    scratch:write("vast.mc", table.concat(tree, "\n") .. "\n")
    local vast = 'pattern = "vast.mc", stop = { generations = 0 }'
    assert.same(labelled(vast, "73786976294838206464"), labelled(vast, "{population}"))
  end)

  it("shifts each row of a hexagonal rule by half a cell", function()
    local shown = film([[rule = "B2/S34H", grid = "fit", pattern = { { 1, 1, 0 }, { 1, 0, 1 }, { 0, 1, 1 } },
      stop = { generations = 0 }]], PLAIN .. "cell = 2")
    assert.equal("..oooo../..oooo../.oo..oo./.oo..oo./..oooo../..oooo..", shown[1]:sketch(KEY))
  end)

  it("of several worlds has a panel for each, in rows", function()
    local worlds = {}
    for i = 1, 5 do worlds[i] = cellua.world { grid = "fit", pattern = { { i % 2 } } } end
    local colors = { [0] = "black", "white" }
    local recorder = cellua.recorder { output = scratch:path("f"), cell = 2, colors = colors }
    recorder:add(worlds)
    recorder:close()
    local sheet, seen = pictures.decode(scratch, "f")[1], {}
    for i = 0, 5 do seen[i + 1] = KEY[sheet:at(8 + i % 3 * 10, 8 + i // 3 * 10)] or "?" end
    assert.same({ 38, 28, "o.o.o?" }, { sheet.width, sheet.height, table.concat(seen) })
  end)
end)

describe("spacetime", function()
  local RULE_30 = [[rule = "ECA30", grid = { width = 7, height = 1 }, pattern = { { 1 } },
    stop = { generations = 3 }]]

  it("stacks the whole run from the top", function()
    local shown = film(RULE_30, PLAIN .. "cell = 1")
    assert.equal("...o.../..ooo../......./.......", shown[2]:sketch(KEY))
    assert.equal("...o.../..ooo../.oo..o./oo.oooo", shown[4]:sketch(KEY))
  end)

  it("scrolls once it has its number of rows", function()
    assert.equal(".oo..o./oo.oooo", film(RULE_30, PLAIN .. "cell = 1, spacetime = 2")[4]:sketch(KEY))
  end)

  it("is as high as the run was long in a single picture", function()
    pictures.film(scratch, [[rule = "ECA90", pattern = { { 1 } }, stop = { population_above = 3 },
      frames = { output = "a.png", cell = 1, colors = { [0] = "black", "white" } }]])
    local shown = pictures.decode(scratch, "a.png")[1]
    assert.equal(".....o...../....o.o..../...o...o.../..o.o.o.o..", shown:sketch(KEY))
  end)
end)

describe("any other image is read a pixel a cell", function()
  for name, case in pairs {
    ["dark on light"] = { "gray", "\255\0\255\255\255\20", { { 0, 1, 0 }, { 0, 0, 1 } } },
    ["light on dark"] = { "gray", "\0\200\0\0\0\0", { { 0, 1, 0 }, { 0, 0, 0 } } },
    ["light on nothing"] = { "ya8", "\0\0" .. ("\255"):rep(9) .. "\0", { { 0, 1, 1 }, { 1, 1, 0 } } },
  } do
    it(name, function()
      scratch:write("pixels", case[2])
      for _, form in ipairs { "-pix_fmt rgba", "-pix_fmt rgba64be -flags +ildct" } do
        scratch:shell(("ffmpeg -y -f rawvideo -pix_fmt %s -s 3x2 -i pixels %s a.png"):format(case[1], form))
        assert.same(case[3], cellua.world { pattern = scratch:path("a.png"), grid = "fit" }:rows())
      end
    end)
  end
end)

describe("a plot", function()
  local function line_height(plot, x)
    for y = 0, plot.height - 1 do
      if plot:at(x, y) == "5cc8ffff" then return plot.height - y end
    end
  end

  it("keeps a spike of one generation in a long run", function()
    pictures.film(scratch, [[pattern = "block", stop = { generations = 20000 }, plot = "p.png",
      on_step = function(world)
        if world:generation() == 10001 then for i = 1, 90 do world:set(3 * i, 9, 1) end end
      end]])
    local plot, highest, where = pictures.decode(scratch, "p.png")[1], 0, nil
    for x = 560, 660 do
      if line_height(plot, x) > highest then highest, where = line_height(plot, x), x end
    end
    assert.same({ 1200, 600 }, { plot.width, plot.height })
    assert.is_true(highest > 480 and math.abs(where - 608) < 10 and line_height(plot, 300) < 130)
  end)

  it("can be of one empty generation, but must be a PNG", function()
    pictures.film(scratch, 'stop = { generations = 0 }, plot = "p.png"')
    assert.equal(0, scratch:shell("pngcheck -q p.png").status)
    assert.truthy(scratch:cellua("glider", "--plot", "p.svg").err:find("must be .png", 1, true))
  end)
end)
