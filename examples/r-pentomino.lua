-- Five cells take 1,103 generations to settle. The camera stays on them and lets six gliders go.
return {
  pattern = "r-pentomino",
  step = 2,
  stop = { generations = 1200 },
  frames = {
    output = "out/r-pentomino.gif",
    view = "core",
    size = { width = 640, height = 360 },
    label = "generation {generation}   population {population}",
  },
  plot = "out/r-pentomino-population.png",
}
