-- Each colour is eaten by the next one round. Noise turns into droplets, and then into spirals.
local cellua = require "cellua"
local p = cellua.params { states = 12, threshold = 1 }

local WIDTH, HEIGHT = 240, 135

local colors = {}
for state = 0, p.states - 1 do
  local wave = (1 - math.cos(2 * math.pi * state / p.states)) / 2
  local red, green, blue = 20 + 235 * wave, 30 + 180 * wave ^ 2, 90 + 40 * wave
  colors[state] = ("#%02x%02x%02x"):format(red // 1, green // 1, blue // 1)
end

return {
  rule = cellua.rule {
    states = p.states,
    neighborhood = "vonneumann",
    by_count = function(state, count)
      local successor = (state + 1) % p.states
      return count[successor] >= p.threshold and successor or state
    end,
  },
  grid = { width = WIDTH, height = HEIGHT, edges = "torus" },
  pattern = function(world)
    for y = 0, HEIGHT - 1 do
      for x = 0, WIDTH - 1 do world:set(x, y, math.floor(world:random() * p.states)) end
    end
  end,
  stop = { generations = 400 },
  frames = { output = "out/cyclic.png", cell = 4, colors = colors },
}
