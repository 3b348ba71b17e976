-- A random soup under HighLife on a torus, as a PNG for each generation.
-- Try: cellua examples/soup.lua --set density=0.5 --seed 8
local cellua = require "cellua"
local p = cellua.params { density = 0.35 }

return {
  rule    = "B36/S23",
  grid    = { width = 256, height = 256, edges = "torus" },
  pattern = cellua.soup { density = p.density },
  seed    = 7,
  stop    = { generations = 2000, cycle = true },
  frames  = { output = "out/soup", cell = 4 },
}
