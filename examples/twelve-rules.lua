-- One soup under twelve rules, side by side.
local cellua = require "cellua"
local grid, soup = { width = 80, height = 60, edges = "torus" }, cellua.soup { width = 36, height = 36 }
local worlds, names = {}, {}
for i, name in ipairs { "Life", "HighLife", "Day and Night", "Seeds", "Maze", "Coral", "Amoeba", "Anneal",
  "Walled Cities", "Brian's Brain", "Star Wars", "Frogs" } do
  worlds[i] = cellua.world { rule = name, grid = grid, pattern = soup }
  names[worlds[i]] = name
end
local function label(world) return names[world] end
local sheet <close> = cellua.recorder { output = "out/twelve-rules.gif", cell = 2, label = label, fps = 12 }
for _ = 0, 40 do
  sheet:add(worlds)
  for _, world in ipairs(worlds) do world:step() end
end
