-- Trees grow at random, lightning strikes, and fire spreads.
local cellua = require "cellua"
local p = cellua.params { growth = 0.01, lightning = 1e-5 }

local EMPTY, TREE, FIRE = 0, 1, 2

return {
  rule = cellua.rule {
    states = 3,
    neighborhood = "vonneumann",
    by_count = function(state, count)
      if state == FIRE then return EMPTY end
      if state == EMPTY then return cellua.chance(p.growth, TREE, EMPTY) end
      return count[FIRE] > 0 and FIRE or cellua.chance(p.lightning, FIRE, TREE)
    end,
  },
  grid = { width = 240, height = 135, edges = "torus" },
  stop = { generations = 400 },
  frames = {
    output = { "out/forest-fire.gif", "out/forest-fire.png" },
    from = 200,
    cell = 4,
    colors = { [EMPTY] = "#1a1410", [TREE] = "#2f7d46", [FIRE] = "#ffb02e" },
  },
}
