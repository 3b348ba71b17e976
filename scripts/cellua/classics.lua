-- The built-in patterns, in the order that `cellua list patterns` shows them.

---@class cellua.Classic
---@field name string
---@field description string
---@field rle string

---@type cellua.Classic[]
local classics = {}

---@param name string
---@param description string
---@param rle string
local function add(name, description, rle)
  classics[#classics + 1] = { name = name, description = description, rle = rle }
end

add("block", "still life of 4 cells", "2o$2o!")
add("beehive", "still life of 6 cells", "b2o$o2bo$b2o!")
add("loaf", "still life of 7 cells", "b2o$o2bo$bobo$2bo!")
add("boat", "still life of 5 cells", "2o$obo$bo!")
add("eater", "still life that can swallow a glider", "2o$obo$2bo$2b2o!")

add("blinker", "oscillator of period 2", "3o!")
add("toad", "oscillator of period 2", "b3o$3o!")
add("beacon", "oscillator of period 2", "2o$2o$2b2o$2b2o!")
add("pulsar", "oscillator of period 3", [[
  2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!]])
add("galaxy", "Kok's galaxy, an oscillator of period 8", [[
  6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!]])
add("pentadecathlon", "oscillator of period 15", "2bo4bo$2ob4ob2o$2bo4bo!")
add("queen-bee-shuttle", "oscillator of period 30", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!")

add("glider", "spaceship, c/4 diagonal", "bo$2bo$3o!")
add("lwss", "lightweight spaceship, c/2", "bo2bo$o$o3bo$4o!")
add("mwss", "middleweight spaceship, c/2", "3bo$bo3bo$o$o4bo$5o!")
add("hwss", "heavyweight spaceship, c/2", "3b2o$bo4bo$o$o5bo$6o!")
add("loafer", "spaceship, c/7", "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!")
add("copperhead", "spaceship, c/10", "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!")

add("r-pentomino", "5 cells that settle at generation 1103", "b2o$2o$bo!")
add("acorn", "7 cells that settle at generation 5206", "bo$3bo$2o2b3o!")
add("diehard", "7 cells that vanish at generation 130", "6bo$2o$bo3b3o!")
add("b-heptomino", "7 cells that settle at generation 148", "ob2o$3o$bo!")
add("pi-heptomino", "7 cells that settle at generation 173", "3o$obo$obo!")
add("thunderbird", "6 cells that settle at generation 243", "3o2$bo$bo$bo!")
add("rabbits", "9 cells that settle at generation 17331", "o3b3o$3o2bo$bo!")

add("gosper-gun", "fires a glider every 30 generations", [[
  24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!]])
add("simkin-gun", "fires a glider every 120 generations", [[
  2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!]])
add("switch-engine", "10 cells that lay blocks for ever", "6bo$4bob2o$4bobo$4bo$2bo$obo!")
add("breeder", "Riley's breeder: 38 cells that grow with the square of time", [[
  133bo$134bo$130bo3bo$131b4o3$130bo$131bo$132bo$132bo$131b2o4$133bo$134bo$130bo3bo$131b4o9$
  96bo$97bo$93bo3bo$94b4o8$3bo$4bo$o3bo$b4o!]])
add("replicator", "copies itself every 12 generations in HighLife", [[
  x = 5, y = 5, rule = B36/S23
  2b3o$bo2bo$o3bo$o2bo$3o!]])

add("dot", "one cell, from which rules such as ECA30 grow", "o!")
add("ant", "Langton's ant, which builds a road after 10,000 generations", [[
  x = 1, y = 1, rule = Langtons-Ant
  B!]])

return classics
