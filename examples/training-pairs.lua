-- 10,000 seeded soups and their next generations, as two NumPy arrays of shape (10000, 32, 32).
local cellua = require "cellua"
local before <close> = cellua.recorder "out/before.npy"
local after <close> = cellua.recorder "out/after.npy"
local grid = { width = 32, height = 32, edges = "torus" }

for seed = 1, 10000 do
  local world <close> = cellua.world { grid = grid, pattern = cellua.soup { density = 0.4 }, seed = seed }
  before:add(world)
  world:step()
  after:add(world)
end
