-- A hook that changes cells: every 20 generations a glider drops into a torus at a random place.
local cellua = require "cellua"

local WIDTH, HEIGHT = 96, 54
local glider = cellua.pattern "glider"

return {
  grid   = { width = WIDTH, height = HEIGHT, edges = "torus" },
  stop   = { generations = 400 },
  frames = { output = "out/rain.gif", cell = 6 },

  ---@param world cellua.World
  on_step = function(world)
    if world:generation() % 20 ~= 0 then return end
    local function below(limit) return math.floor(world:random() * limit) end
    world:put(glider:rotate(below(4)), below(WIDTH - 2), below(HEIGHT - 2))
  end,
}
