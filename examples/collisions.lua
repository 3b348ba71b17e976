-- A script with no scenario to return: it crashes two gliders in twelve ways and prints what is left.
local cellua = require "cellua"

local glider = cellua.pattern "glider"

for offset = 0, 11 do
  local result = cellua.run {
    pattern = glider + glider:rotate(1):translate(12, offset - 6),
    stop    = { cycle = true, generations = 500 },
  }
  print(("offset %2d: %-11s at generation %3d, %3d cells"):format(
    offset, result.reason, result.generation, result.population))
end
