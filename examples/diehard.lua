-- A scenario as a test: it exits with status 1 unless the diehard vanishes at generation 130.
-- On the way it writes a row for each generation, with a column of its own.
local previous

return {
  pattern = "diehard",
  stop    = { extinct = true, generations = 1000 },
  stats   = "out/diehard.csv",
  expect  = { reason = "extinct", generation = 130 },

  ---@param world cellua.World
  on_step = function(world)
    local change = world:population() - (previous or world:population())
    previous = world:population()
    return { change = change }
  end,
}
