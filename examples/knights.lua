-- A cell's neighbours are the eight cells a knight's move away. Exactly one live neighbour gives birth.
local cellua = require "cellua"

return {
  rule = cellua.rule {
    neighborhood = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } },
    by_count = function(state, count) return count[1] == 1 and 1 or state end,
  },
  pattern = "o!",
  stop = { generations = 30 },
  frames = { output = "out/knights.png", color_by = "age" },
}
